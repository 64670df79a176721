//! The work that goes on beside the message loop. Each job has one task, which keeps its messages in order.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tower_lsp::Client;
use tower_lsp::lsp_types::Url;

use super::features::diagnostics;
use super::snapshot::{Workers, failure};
use super::state::Shared;
use crate::solver::search::Outcome;

/// How often the disk and the editor's process are looked at.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

/// How long searches run before their results are shown, and the queues are looked at again.
const SEARCH_SLICE: Duration = Duration::from_millis(100);

/// The pauses after which a refresh of hints is repeated.
static REMINDERS: [Duration; 3] =
    [Duration::from_millis(500), Duration::from_secs(2), Duration::from_secs(8)];

pub(super) fn start(shared: &Arc<Shared>, client: &Client, editor_process: Option<u32>) {
    tokio::spawn(publish(Arc::clone(shared), client.clone()).boxed());
    tokio::spawn(search(Arc::clone(shared)).boxed());
    tokio::spawn(refresh(Arc::clone(shared), client.clone()).boxed());
    // An editor outside this container has a process that was never visible.
    tokio::spawn(watch(Arc::clone(shared), editor_process.filter(|&id| is_running(id))).boxed());
}

/// Each document that is dirty gets a task of its own, so that none waits for another.
async fn publish(shared: Arc<Shared>, client: Client) {
    loop {
        shared.publish.notified().await;
        let closed = std::mem::take(&mut shared.lock().closed);
        for uri in closed {
            shared.publisher.document(&client, uri, Vec::new(), None).await;
        }
        let mut state = shared.lock();
        // A document that was opened again must wait for its old diagnostics to be cleared.
        if state.closed.is_empty() {
            for (uri, document) in state.documents.iter_mut().filter(|(_, document)| document.is_dirty) {
                if !std::mem::replace(&mut document.is_being_published, true) {
                    let workers = Arc::clone(&document.workers);
                    tokio::spawn(
                        publish_document(Arc::clone(&shared), client.clone(), uri.clone(), workers).boxed(),
                    );
                }
            }
        }
    }
}

/// Goes on until the document is no longer dirty, or is closed. Its `workers` tell it from one opened in its place.
async fn publish_document(
    shared: Arc<Shared>,
    client: Client,
    uri: Url,
    workers: Arc<Workers>,
) -> Option<()> {
    loop {
        let (snapshot, version) = {
            let mut state = shared.lock();
            let document = state.document(&uri, &workers)?;
            document.is_being_published = document.is_dirty;
            let snapshot = document.is_dirty.then(|| document.snapshot())?;
            document.is_dirty = false;
            (snapshot, document.version)
        };
        let found = AssertUnwindSafe(diagnostics::all(&snapshot)).catch_unwind().await;
        let (found, searches) = found.unwrap_or_else(|_| (vec![failure()], Vec::new()));
        if !searches.is_empty() {
            shared.search.notify_one();
        }
        shared.lock().document(&uri, &workers)?.wanted_by_diagnostics = searches;
        shared.publisher.document(&client, uri.clone(), found, Some(version)).await;
    }
}

/// Runs one search at a time, on another thread, so that a core stays free for typing.
async fn search(shared: Arc<Shared>) {
    loop {
        shared.search.notified().await;
        while let Ok(true) = tokio::task::spawn_blocking({
            let shared = Arc::clone(&shared);
            move || search_for_a_while(&shared)
        })
        .await
        {}
    }
}

/// Says whether there was anything to do.
fn search_for_a_while(shared: &Shared) -> bool {
    let start = Instant::now();
    let (mut to_publish, mut is_news, mut was_busy) = (Vec::new(), false, false);
    while start.elapsed() < SEARCH_SLICE {
        let job = {
            // What is in view comes first, and then the document that is nearest to being done.
            let mut state = shared.lock();
            let waiting = state.documents.iter_mut().filter(|(_, document)| {
                !document.wanted_by_hints.is_empty() || !document.wanted_by_diagnostics.is_empty()
            });
            let next = waiting.min_by_key(|(_, document)| {
                (document.wanted_by_hints.is_empty(), document.wanted_by_diagnostics.len())
            });
            next.and_then(|(uri, document)| {
                let in_view = document.wanted_by_hints.pop().map(|search| (search, None));
                let (search, uri) =
                    in_view.or_else(|| Some((document.wanted_by_diagnostics.pop()?, Some(uri.clone()))))?;
                Some((search, uri, Arc::clone(&document.workers)))
            })
        };
        let Some((search, uri, workers)) = job else { break };
        let outcome = workers.searches.wait_for(&search, &workers.closed);
        is_news |= matches!(outcome, Some(Outcome::Success(_))) || uri.is_some();
        was_busy = true;
        to_publish.extend(uri);
    }
    let mut state = shared.lock();
    for uri in &to_publish {
        state.documents.get_mut(uri).into_iter().for_each(|document| document.is_dirty = true);
        shared.publish.notify_one();
    }
    if is_news {
        shared.refresh.notify_one();
    }
    was_busy
}

/// A request to the editor must be neither awaited in a handler nor given up on, so it has a task of its own.
///
/// VS Code misses a refresh that comes before it has drawn a file's first hints, as a quick search's does. So one
/// that is not followed by a request for hints is repeated.
async fn refresh(shared: Arc<Shared>, client: Client) {
    let mut reminders = [].iter();
    loop {
        let is_news = match reminders.next() {
            Some(&pause) => tokio::time::timeout(pause, shared.refresh.notified()).await.is_ok(),
            None => {
                shared.refresh.notified().await;
                true
            }
        };
        if is_news {
            (reminders, shared.lock().has_stale_hints) = (REMINDERS.iter(), true);
        }
        let (capabilities, has_stale_hints) = {
            let state = shared.lock();
            (state.preferences.capabilities, state.has_stale_hints)
        };
        // A refresh that the editor refuses is not an error.
        if capabilities.hint_refresh && has_stale_hints {
            _ = client.inlay_hint_refresh().await;
        }
        if capabilities.token_refresh && is_news {
            _ = client.semantic_tokens_refresh().await;
        }
    }
}

/// Polls, because some editors watch no files.
async fn watch(shared: Arc<Shared>, editor_process: Option<u32>) {
    while editor_process.is_none_or(is_running) {
        tokio::time::sleep(WATCH_INTERVAL).await;
        shared.follow_disk();
    }
    shared.exit.notify_one();
}

#[cfg(unix)]
fn is_running(id: u32) -> bool {
    let process = i32::try_from(id).ok().and_then(rustix::process::Pid::from_raw);
    process.is_some_and(|process| rustix::process::test_kill_process(process) != Err(rustix::io::Errno::SRCH))
}

/// Elsewhere, only the end of standard input tells that the editor is gone.
#[cfg(not(unix))]
fn is_running(_: u32) -> bool {
    false
}
