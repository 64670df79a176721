//! The counts that sum up a check.

use crate::lint::words::{counted, listed};
use crate::lint::{Diagnostic, Facts, Mode, Severity, Storage};
use crate::syntax::Sheet;

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(super) files: usize,
    pub(super) boards: usize,
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
    pub(crate) fixed: usize,
    pub(super) safely_fixable: usize,
    pub(super) fixable: usize,
}

impl Tally {
    pub(super) fn of(sheet: &Sheet, facts: &Facts, diagnostics: &[Diagnostic]) -> Self {
        let count =
            |holds: &dyn Fn(&Diagnostic) -> bool| diagnostics.iter().filter(|found| holds(found)).count();
        let is_writable = !matches!(facts.storage, Storage::Guessed(_));
        let can_be_converted =
            diagnostics.iter().flat_map(|found| &found.fixes).any(|fix| fix.converts_encoding);
        Self {
            files: 1,
            boards: sheet.boards.len(),
            errors: count(&|found| found.severity == Severity::Error),
            warnings: count(&|found| found.severity == Severity::Warning),
            fixed: 0,
            safely_fixable: count(&|found| is_writable && Mode::Safe.pick(found).is_some()),
            fixable: count(&|found| (is_writable || can_be_converted) && Mode::Unsafe.pick(found).is_some()),
        }
    }

    pub(crate) fn summary(&self, is_diff: bool) -> String {
        let files = counted(self.files, "file");
        if is_diff {
            return format!("Would apply {} in {files}.\n", counted(self.fixed, "fix"));
        }
        let some = |count, noun| (count > 0).then(|| counted(count, noun));
        let found =
            listed([some(self.errors, "error"), some(self.warnings, "warning")].into_iter().flatten(), "and");
        let found = if found.is_empty() { "no problems" } else { &found };
        let applied = some(self.fixed, "fix").map(|fixes| format!("Applied {fixes}. ")).unwrap_or_default();
        let advice = match (self.safely_fixable, self.fixable - self.safely_fixable) {
            (0, 0) => String::new(),
            (safe, 0) => format!(" `--fix` mends {safe}."),
            (0, bold) => format!(" `--fix --unsafe-fixes` mends {bold}."),
            (safe, bold) => format!(" `--fix` mends {safe}, and {bold} more with `--unsafe-fixes`."),
        };
        format!("{applied}Checked {} in {files}: {found}.{advice}\n", counted(self.boards, "board"))
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |all, one| Self {
            files: all.files + one.files,
            boards: all.boards + one.boards,
            errors: all.errors + one.errors,
            warnings: all.warnings + one.warnings,
            fixed: all.fixed + one.fixed,
            safely_fixable: all.safely_fixable + one.safely_fixable,
            fixable: all.fixable + one.fixable,
        })
    }
}
