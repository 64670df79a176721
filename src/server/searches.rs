//! The results of a document's searches, by position.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::lane::Cancellation;
use crate::lint::{Outcome, Search};

/// How many results are kept beyond those that the document's expectations need.
const SPARE: usize = 1024;

type Results = FxHashMap<Search, Arc<OnceLock<Outcome>>>;

#[derive(Default)]
pub(super) struct Searches(Mutex<Results>);

impl Searches {
    fn results(&self) -> MutexGuard<'_, Results> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The result, if it is there. This never waits for a search.
    pub(super) fn peek(&self, search: &Search) -> Option<Outcome> {
        self.results().get(search)?.get().cloned()
    }

    /// Searches, or waits for whoever is already doing so. Not for the message loop.
    pub(super) fn wait_for(&self, search: &Search, cancellation: &Cancellation) -> Option<Outcome> {
        let result = Arc::clone(self.results().entry(*search).or_default());
        (!cancellation.is_set()).then(|| result.get_or_init(|| search.run()).clone())
    }

    /// Forgets everything once most of it must be for positions that have been edited away.
    pub(super) fn trim(&self, directives: usize) {
        let mut results = self.results();
        if results.len() > SPARE + 2 * directives {
            *results = Results::default();
        }
    }
}
