//! A line diff of two texts, whose memory is one byte a line.

use std::iter;
use std::time::{Duration, Instant};

use similar::algorithms::{Capture, Compact, IdentifyDistinct, Replace, myers};
use similar::{ChangeTag, DiffOp, DiffTag};

use crate::syntax::{Span, lines, next_line};

/// How many lines of each text are compared at a time.
const WINDOW: usize = 4096;

/// The time that each window still gets once the limit has passed. It is enough for a window with few changes.
const LEAST_TIME: Duration = Duration::from_millis(2);

pub(crate) struct LineDiff<'a> {
    old: &'a str,
    new: &'a str,
    /// One for each line of the diff: whether it is in both texts, only in the old one, or only in the new one.
    pub(crate) tags: Vec<ChangeTag>,
}

impl<'a> LineDiff<'a> {
    /// Past the time limit the diff is still correct, but may be longer than needed. WebAssembly has no clock, and
    /// so no limit.
    pub(crate) fn new(old: &'a str, new: &'a str, limit: Duration) -> Self {
        Self::in_windows(old, new, WINDOW, (!cfg!(target_family = "wasm")).then(|| Instant::now() + limit))
    }

    fn in_windows(old: &'a str, new: &'a str, window: usize, deadline: Option<Instant>) -> Self {
        let (mut old_lines, mut new_lines) = (lines_with_ends(old), lines_with_ends(new));
        let (mut old_window, mut new_window, mut tags) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            old_window.extend(old_lines.by_ref().take(window - old_window.len()));
            new_window.extend(new_lines.by_ref().take(window - new_window.len()));
            let is_last = old_window.len() < window && new_window.len() < window;
            let mut steps = diff_window(&old_window, &new_window, deadline);
            // The lines after the last match may have their partners beyond the window, so they go into the next.
            if !is_last && let Some(last_match) = steps.iter().rposition(|step| step.tag() == DiffTag::Equal)
            {
                steps.truncate(last_match + 1);
            }
            let (mut old_used, mut new_used) = (0, 0);
            for step in steps {
                let (old_count, new_count) = (step.old_range().len(), step.new_range().len());
                if step.tag() == DiffTag::Equal {
                    tags.extend(iter::repeat_n(ChangeTag::Equal, old_count));
                } else {
                    tags.extend(iter::repeat_n(ChangeTag::Delete, old_count));
                    tags.extend(iter::repeat_n(ChangeTag::Insert, new_count));
                }
                (old_used, new_used) = (old_used + old_count, new_used + new_count);
            }
            if is_last {
                return Self { old, new, tags };
            }
            old_window.drain(..old_used);
            new_window.drain(..new_used);
        }
    }

    /// Each line of the diff, with its line end.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (ChangeTag, &'a str)> {
        let (mut old, mut new) = (lines_with_ends(self.old), lines_with_ends(self.new));
        self.tags.iter().map_while(move |&tag| {
            let line = match tag {
                ChangeTag::Equal => new.next().and(old.next()),
                ChangeTag::Delete => old.next(),
                ChangeTag::Insert => new.next(),
            };
            Some((tag, line?))
        })
    }
}

fn lines_with_ends(text: &str) -> impl Iterator<Item = &str> {
    lines(text, Span::new(0, text.len())).map(|line| &text[line.start..next_line(text, line.end)])
}

/// Calls Myers's algorithm directly, since `similar::TextDiff` would put all algorithms into the binary: a megabyte.
fn diff_window(old: &[&str], new: &[&str], deadline: Option<Instant>) -> Vec<DiffOp> {
    let ids = IdentifyDistinct::<u32>::new(old, 0..old.len(), new, 0..new.len());
    let (old_ids, new_ids) = (ids.old_lookup(), ids.new_lookup());
    let mut steps = Compact::new(Replace::new(Capture::new()), old_ids, new_ids);
    let deadline = deadline.map(|deadline| deadline.max(Instant::now() + LEAST_TIME));
    let Ok(()) =
        myers::diff_deadline(&mut steps, old_ids, ids.old_range(), new_ids, ids.new_range(), deadline);
    steps.into_inner().into_inner().into_ops()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::fixture::seeded;

    #[test]
    fn a_removed_line_does_not_put_later_windows_out_of_step() {
        let new: String = (0..100).map(|number| format!("{number}\n")).collect();
        let old = format!("title\n{new}");
        let diff = LineDiff::in_windows(&old, &new, 8, None);
        let changed: Vec<_> = diff.lines().filter(|&(tag, _)| tag != ChangeTag::Equal).collect();
        assert_eq!(changed, [(ChangeTag::Delete, "title\n")]);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_diff_holds_both_texts(old in "[ab\r\n]{0,60}", new in "[ab\r\n]{0,60}", window in 1..12usize) {
            let diff = LineDiff::in_windows(&old, &new, window, None);
            let without = |other| diff.lines().filter(|&(tag, _)| tag != other).map(|(_, line)| line).collect::<String>();
            prop_assert_eq!((&without(ChangeTag::Insert), &without(ChangeTag::Delete)), (&old, &new));
        }
    }
}
