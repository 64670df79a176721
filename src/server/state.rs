//! What the handlers and the tasks share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;
use tower_lsp::lsp_types::{Range, Url};

use super::document::{Document, Preferences, Snapshot};
use super::publisher::Publisher;
use crate::ide::searches_within;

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

/// A document's reading, with what else an answer depends on.
pub(super) struct Request {
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) preferences: Preferences,
    pub(super) view: Option<Range>,
}

impl std::ops::Deref for Request {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}

impl Shared {
    /// The lock is never held across an `await`, so each message sees all that came before it.
    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Nothing for a document that is not open, or is over a limit.
    pub(super) fn request(&self, uri: &Url) -> Option<Request> {
        let mut state = self.lock();
        let preferences = state.preferences;
        let document = state.documents.get_mut(uri)?;
        Some(Request { snapshot: document.snapshot().ok()?, preferences, view: document.view })
    }

    /// Has the boards on these lines searched for their hints, in place of those that were in view before.
    pub(super) fn search_in_view(&self, request: &Request, view: Range) {
        // An editor that cannot be told of the results would show them only by chance.
        if !request.preferences.hints.tactics || !request.preferences.abilities.hint_refresh {
            return;
        }
        let mut wanted = searches_within(&request.sheet, request.buffer.span(view));
        wanted.retain(|search| request.searches.peek(search).is_none());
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
