//! The work that goes on beside the message loop. Each job has one task, which keeps its messages in order.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tower_lsp::Client;
use tower_lsp::lsp_types::{Diagnostic, Url};

use super::document::Document;
use super::features::diagnostics;
use super::publisher::about_the_file;
use super::state::Shared;
use crate::lint::{Outcome, Search};

/// How often the disk and the editor's process are looked at.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

/// How long searches run before their results are shown, and newer wishes are heard.
const SEARCH_SLICE: Duration = Duration::from_millis(100);

/// The pauses after which a refresh of hints is repeated.
static REMINDERS: [Duration; 3] =
    [Duration::from_millis(500), Duration::from_secs(2), Duration::from_secs(8)];

pub(super) fn start(shared: &Arc<Shared>, client: &Client, editor_process: Option<u32>) {
    tokio::spawn(publish(Arc::clone(shared), client.clone()));
    tokio::spawn(search(Arc::clone(shared)));
    tokio::spawn(refresh(Arc::clone(shared), client.clone()));
    // An editor outside this container has a process that was never visible.
    tokio::spawn(watch(Arc::clone(shared), editor_process.filter(|&id| is_running(id))));
}

async fn publish(shared: Arc<Shared>, client: Client) {
    loop {
        shared.publish.notified().await;
        while let Some((uri, diagnostics, version)) = next_publication(&shared) {
            shared.publisher.document(&client, uri, diagnostics, version).await;
        }
    }
}

fn next_publication(shared: &Shared) -> Option<(Url, Vec<Diagnostic>, Option<i32>)> {
    let mut state = shared.lock();
    if let Some(uri) = state.closed.pop() {
        return Some((uri, Vec::new(), None));
    }
    let (uri, document) = state.documents.iter_mut().find(|(_, document)| document.is_dirty)?;
    let found = catch_unwind(AssertUnwindSafe(|| diagnose(document)));
    let found =
        found.unwrap_or_else(|_| vec![about_the_file("boardlint failed on this text; its log says why")]);
    document.is_dirty = false;
    if !document.wanted_by_diagnostics.is_empty() {
        shared.search.notify_one();
    }
    Some((uri.clone(), found, Some(document.version)))
}

/// Expectations whose searches have not run are left out, and the searches noted.
fn diagnose(document: &mut Document) -> Vec<Diagnostic> {
    let missing = RefCell::new(Vec::new());
    let found = match document.snapshot() {
        Ok(snapshot) => diagnostics::all(&snapshot, &|search| {
            let outcome = snapshot.searches.peek(search);
            missing.borrow_mut().extend(outcome.is_none().then_some(*search));
            outcome
        }),
        Err(refusal) => vec![*refusal],
    };
    document.wanted_by_diagnostics = missing.into_inner();
    found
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
        let job = shared.lock().documents.iter_mut().find_map(|(uri, document)| {
            let in_view = document.wanted_by_hints.pop().map(|search| (search, None));
            let (search, uri): (Search, _) =
                in_view.or_else(|| Some((document.wanted_by_diagnostics.pop()?, Some(uri.clone()))))?;
            Some((search, uri, Arc::clone(&document.searches)))
        });
        let Some((search, uri, searches)) = job else { break };
        is_news |= matches!(searches.wait_for(&search), Outcome::Success(_)) || uri.is_some();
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
        let (abilities, has_stale_hints) = {
            let state = shared.lock();
            (state.preferences.abilities, state.has_stale_hints)
        };
        // An editor that declines has only itself to update.
        if abilities.hint_refresh && has_stale_hints {
            _ = client.inlay_hint_refresh().await;
        }
        if abilities.token_refresh && is_news {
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
