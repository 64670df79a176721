//! Which lines of a text have changed.

use std::time::{Duration, Instant};

use similar::algorithms::{Capture, Compact, IdentifyDistinct, Replace, myers};
use similar::{DiffOp, DiffableStr};

/// Two texts as lines with their line ends, and the steps from one to the other.
///
/// It calls one algorithm of `similar`, whose `TextDiff` would put all of them into the binary: a megabyte.
pub(crate) struct LineDiff<'a> {
    pub(crate) old: Vec<&'a str>,
    pub(crate) new: Vec<&'a str>,
    pub(crate) steps: Vec<DiffOp>,
}

impl<'a> LineDiff<'a> {
    /// Past the time limit the steps are still right, only coarser. WebAssembly has no clock, and so no limit.
    pub(crate) fn new(old: &'a str, new: &'a str, limit: Duration) -> Self {
        let deadline = (!cfg!(target_family = "wasm")).then(|| Instant::now() + limit);
        let (old, new) = (old.tokenize_lines(), new.tokenize_lines());
        let ids = IdentifyDistinct::<u32>::new(&old, 0..old.len(), &new, 0..new.len());
        let (old_ids, new_ids) = (ids.old_lookup(), ids.new_lookup());
        let mut steps = Compact::new(Replace::new(Capture::new()), old_ids, new_ids);
        let Ok(()) =
            myers::diff_deadline(&mut steps, old_ids, ids.old_range(), new_ids, ids.new_range(), deadline);
        Self { steps: steps.into_inner().into_inner().into_ops(), old, new }
    }
}
