//! What the handlers and the tasks share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;
use tower_lsp::lsp_types::{Range, Url};

use super::document::Document;
use super::lane::Cancellation;
use super::publisher::Publisher;
use super::request::{Preferences, Request};
use super::snapshot::Workers;
use crate::ide::searches_within;
use crate::syntax::Span;

/// More text than any screen shows.
const LARGEST_SCREEN: usize = 32 << 10;

#[derive(Default)]
pub(super) struct Shared {
    state: Mutex<State>,
    /// A document is dirty or closed.
    pub(super) publish: Notify,
    /// A document wants searches.
    pub(super) search: Notify,
    /// Hints or tokens have changed without an edit.
    pub(super) refresh: Notify,
    pub(super) exit: Notify,
    pub(super) publisher: Publisher,
}

#[derive(Default)]
pub(super) struct State {
    pub(super) preferences: Preferences,
    pub(super) documents: HashMap<Url, Document>,
    /// Documents whose diagnostics have yet to be cleared.
    pub(super) closed: Vec<Url>,
    /// Whether hints have changed since the editor last asked for any.
    pub(super) has_stale_hints: bool,
    pub(super) is_shut_down: bool,
}

impl State {
    /// The open document that has these workers.
    pub(super) fn document(&mut self, uri: &Url, workers: &Arc<Workers>) -> Option<&mut Document> {
        self.documents.get_mut(uri).filter(|document| Arc::ptr_eq(&document.workers, workers))
    }
}

impl Shared {
    /// The lock is never held across an `await`, so each message sees all that came before it.
    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The document as it is when this is first polled. Nothing for one that is not open, or is over a limit.
    pub(super) async fn request(&self, uri: &Url) -> Option<Request> {
        let (snapshot, preferences, view) = {
            let mut state = self.lock();
            let preferences = state.preferences;
            let document = state.documents.get_mut(uri)?;
            (document.snapshot(), preferences, document.view)
        };
        let version = snapshot.reading().await.ok()?;
        Some(Request { snapshot, version, preferences, view, cancellation: Cancellation::default() })
    }

    /// Has the boards on these lines searched for their hints, in place of those that were in view before.
    pub(super) fn search_in_view(&self, request: &Request, view: Range) {
        // An editor that cannot be told of the results would show them only by chance.
        if !request.preferences.hints.tactics || !request.preferences.capabilities.hint_refresh {
            return;
        }
        let view = request.buffer.span(view);
        let screen = Span::new(view.start, view.end.min(view.start + LARGEST_SCREEN));
        let mut wanted = request
            .around(screen)
            .map(|(window, span)| searches_within(&window.parsed, span))
            .unwrap_or_default();
        wanted.retain(|search| request.peek(search).is_none());
        if let Some(document) = self.lock().documents.get_mut(&request.uri) {
            document.wanted_by_hints = wanted;
            self.search.notify_one();
        }
    }

    pub(super) fn follow_disk(&self) {
        let changed =
            self.lock().documents.values_mut().map(Document::follow_disk).filter(|&changed| changed).count();
        if changed > 0 {
            self.publish.notify_one();
            self.refresh.notify_one();
        }
    }
}
