//! The diagnostics of a file that is being edited. Each part keeps its own until they may have changed.

use std::cell::RefCell;
use std::sync::{Arc, PoisonError};

use super::part::{Conditions, FileConditions, Linted, PlacedPart};
use super::version::{TextSource, Version};
use crate::lint::{Comparisons, Diagnostic, Severity, keep_shown, lint_part};
use crate::solver::search::{Search, Searcher};
use crate::syntax::{ParsedFile, Span};

/// What an editor is to show. The places are those of the whole file, and there are no fixes.
pub(crate) struct FileDiagnostics {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// How many more there are.
    pub(crate) left_out: usize,
    /// The searches whose expectations could not be judged yet.
    pub(crate) searches: Vec<Search>,
}

impl Version {
    /// At most `limit` diagnostics, errors first. If `text` gives nothing, so does this, but the
    /// parts that were linted stay cached.
    pub(crate) fn diagnostics(
        &self,
        limit: usize,
        searcher: Searcher,
        text: TextSource,
    ) -> Option<FileDiagnostics> {
        let (mut found, mut searches, mut errors, mut all) = (Vec::new(), Vec::new(), 0, 0);
        for placed in &self.parts {
            let is_shown = |part_errors: usize| all < limit || part_errors > 0 && errors < limit;
            let linted = self.linted(placed, &is_shown, searcher, text)?;
            if is_shown(linted.errors) {
                found.extend(
                    linted.diagnostics.iter().flatten().map(|own| own.clone().in_file(placed.offset)),
                );
            }
            searches.extend_from_slice(&linted.searches);
            (errors, all) = (errors + linted.errors, all + linted.all);
        }
        let before = found.len();
        let (_, skipped) = self.compare(self.summary.length, limit, text, &mut |own| found.push(own))?;
        all += found.len() - before + skipped;
        Diagnostic::sort(&mut found);
        let diagnostics: Vec<Diagnostic> = keep_shown(&found, limit).cloned().collect();
        Some(FileDiagnostics { left_out: all - diagnostics.len(), diagnostics, searches })
    }

    /// The diagnostics of a window, with their fixes and the window's own offsets.
    pub(crate) fn diagnostics_in(
        &self,
        window: &ParsedFile,
        limit: usize,
        searcher: Searcher,
        text: TextSource,
    ) -> Option<Vec<Diagnostic>> {
        let (context, parts) = (
            self.context(window, searcher),
            self.part_at(window.start.offset)..=self.part_at(window.end.offset),
        );
        let has_repeated = self.parts[parts].iter().any(|placed| placed.has_repeated);
        let (mut comparisons, _) =
            self.compare(if has_repeated { window.start.offset } else { 0 }, limit, text, &mut drop)?;
        let mut found = lint_part(&context);
        found.extend(comparisons.lint(&context));
        Diagnostic::sort(&mut found);
        Some(found)
    }

    /// A part's findings, from its cache if that is still valid. `is_shown` says whether a part with so many errors
    /// is within the limit, so that its diagnostics must be kept.
    fn linted(
        &self,
        placed: &PlacedPart,
        is_shown: &dyn Fn(usize) -> bool,
        searcher: Searcher,
        text: TextSource,
    ) -> Option<Arc<Linted>> {
        let (span, file) = (placed.span(), &self.summary);
        let within = |offset: usize| offset.clamp(span.start, span.end) - span.start;
        let broken =
            file.broken_segments(span).map(|broken| Span::new(within(broken.start), within(broken.end)));
        // Findings about the whole file stand at its ends, on its count and on its first carriage return.
        let has_file_findings = span.start == 0
            || span.end == file.length
            || placed.part.overview.summary.count.is_some()
            || file.carriage_returns.is_some_and(|(_, first)| span.range().contains(&first));
        let conditions = Conditions {
            allowed: self.settings.allowed,
            has_boards: file.boards > 0,
            file: has_file_findings.then(|| {
                Box::new(FileConditions {
                    is_first_part: span.start == 0,
                    is_last_part: span.end == file.length,
                    summary: file.without_length(),
                })
            }),
            broken: broken.collect(),
        };
        let kept = || placed.part.linted.lock().unwrap_or_else(PoisonError::into_inner);
        let still_holds = |linted: &Arc<Linted>| {
            linted.conditions == conditions
                && (linted.diagnostics.is_some() || !is_shown(linted.errors))
                && linted.searches.iter().all(|search| searcher(search).is_none())
        };
        if let Some(linted) = kept().clone().filter(still_holds) {
            return Some(linted);
        }
        let (parsed, searches) = (self.read(std::slice::from_ref(placed), text)?, RefCell::new(Vec::new()));
        let noting = |search: &Search| {
            let outcome = searcher(search);
            searches.borrow_mut().extend(outcome.is_none().then_some(*search));
            outcome
        };
        let found = lint_part(&self.context(&parsed, &noting));
        let (all, errors) =
            (found.len(), found.iter().filter(|found| found.severity == Severity::Error).count());
        let diagnostics = (all == 0 || is_shown(errors))
            .then(|| found.into_iter().map(Diagnostic::without_fixes).collect());
        let linted =
            Arc::new(Linted { conditions, errors, all, diagnostics, searches: searches.into_inner() });
        *kept() = Some(Arc::clone(&linted));
        Some(linted)
    }

    /// Compares the boards before `end` with each other and with their answers, reading only the parts where that
    /// can find something. Each rule stops after `limit` findings. Also says how many more boards it would report.
    fn compare(
        &self,
        end: usize,
        limit: usize,
        text: TextSource,
        each: &mut dyn FnMut(Diagnostic),
    ) -> Option<(Comparisons, usize)> {
        let mut comparisons = Comparisons::new(&self.overview, &self.settings, &self.file_info);
        let wrong: Vec<usize> = comparisons.answers.boards().collect();
        let (mut repeats, mut answers, mut skipped) = (0, 0, 0);
        let end = if self.repeats == 0 && wrong.is_empty() { 0 } else { end };
        for placed in self.parts.iter().take_while(|placed| placed.offset < end) {
            let before = |board| wrong.partition_point(|&wrong| wrong < board);
            let wrong_here = before(placed.board + placed.boards()) - before(placed.board);
            if let Some(duplicates) = comparisons.duplicates.take_if(|_| repeats >= limit) {
                skipped += self.repeats - duplicates.repeats;
            }
            if !(placed.has_repeated && comparisons.duplicates.is_some() || wrong_here > 0 && answers < limit)
            {
                skipped += wrong_here;
                continue;
            }
            let parsed = self.read(std::slice::from_ref(placed), text)?;
            for found in comparisons.lint(&self.context(&parsed, &|_| None)) {
                *if found.is_about_answers() { &mut answers } else { &mut repeats } += 1;
                each(found.without_fixes().in_file(placed.offset));
            }
        }
        Some((comparisons, skipped))
    }
}
