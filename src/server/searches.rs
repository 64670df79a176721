//! The results of a document's searches, by position.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::lane::Cancellation;
use crate::solver::Effort;
use crate::solver::search::{Outcome, Search};

/// How many results are kept beyond those that the document's expectations need.
const SPARE: usize = 1024;

/// How long a request waits for another's search before it looks at whether it is cancelled itself.
const WAIT_BETWEEN_CHECKS: Duration = Duration::from_millis(10);

type Results = FxHashMap<Search, Arc<Entry>>;

#[derive(Default)]
pub(super) struct Searches(Mutex<Results>);

impl Searches {
    fn results(&self) -> MutexGuard<'_, Results> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The result, if it is there. This never waits for a search.
    pub(super) fn peek(&self, search: &Search) -> Option<Outcome> {
        self.results().get(search)?.progress().outcome.clone()
    }

    /// Searches, or waits for whoever is already doing so and takes over if they give up. Nothing once it is
    /// cancelled. Not for the message loop.
    pub(super) fn wait_for(&self, search: &Search, cancellation: &Cancellation) -> Option<Outcome> {
        let entry = Arc::clone(self.results().entry(*search).or_default());
        let is_cancelled = || cancellation.is_set();
        entry.get_or_run(&is_cancelled, || {
            search.run_with(Effort { moves: None, is_cancelled: &is_cancelled })
        })
    }

    /// Forgets everything once most of it must be for positions that have been edited away.
    pub(super) fn trim(&self, directives: usize) {
        let mut results = self.results();
        if results.len() > SPARE + 2 * directives {
            *results = Results::default();
        }
    }
}

#[derive(Default)]
struct Entry {
    progress: Mutex<SearchState>,
    stopped: Condvar,
}

#[derive(Default)]
struct SearchState {
    is_running: bool,
    outcome: Option<Outcome>,
}

/// Lets another thread take a search over, also after a panic.
struct Running<'a>(&'a Entry);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.progress().is_running = false;
        self.0.stopped.notify_all();
    }
}

impl Entry {
    fn progress(&self) -> MutexGuard<'_, SearchState> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get_or_run(&self, is_cancelled: &dyn Fn() -> bool, run: impl FnOnce() -> Outcome) -> Option<Outcome> {
        let mut progress = self.progress();
        loop {
            if is_cancelled() {
                return None;
            } else if progress.outcome.is_some() {
                return progress.outcome.clone();
            } else if !progress.is_running {
                break;
            }
            let woken = self.stopped.wait_timeout(progress, WAIT_BETWEEN_CHECKS);
            progress = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        progress.is_running = true;
        drop(progress);
        let _running = Running(self);
        let outcome = Some(run()).filter(|_| !is_cancelled());
        self.progress().outcome.clone_from(&outcome);
        outcome
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_waiting_request_takes_over_from_a_cancelled_one() {
        let (entry, is_cancelled, (waiting, is_waiting)) = (&Entry::default(), Cell::new(false), channel());
        std::thread::scope(|scope| {
            let mut second = None;
            let first = entry.get_or_run(&|| is_cancelled.get(), || {
                second = Some(
                    scope.spawn(move || entry.get_or_run(&|| waiting.send(()).is_err(), || Outcome::Failure)),
                );
                is_waiting.recv().unwrap();
                is_cancelled.set(true);
                Outcome::Unknown
            });
            assert_eq!((first, second.unwrap().join().unwrap()), (None, Some(Outcome::Failure)));
        });
        assert_eq!(entry.get_or_run(&|| false, || Outcome::Unknown), Some(Outcome::Failure));
    }

    #[test]
    fn a_waiting_request_can_leave_a_running_search() {
        let (entry, checks) = (Entry::default(), Cell::new(0));
        let first = entry.get_or_run(&|| false, || {
            assert_eq!(entry.get_or_run(&|| checks.replace(1) == 1, || Outcome::Unknown), None);
            Outcome::Failure
        });
        assert_eq!(first, Some(Outcome::Failure));
    }
}
