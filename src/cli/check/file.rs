//! Checks one file, and fixes it first if that is asked for.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::board::Game;
use crate::cli::output::Failure;
use crate::cli::report::{CheckedFile, Chunk, FileReport, ReportOptions, SendChunk, Totals};
use crate::cli::rewrite;
use crate::cli::unified_diff::UnifiedDiff;
use crate::lint::{File, FileInfo, FixKind, FixMode, Settings, Storage};
use crate::project::{BoardFile, Resolver, Source, WriteScope, answer_path, rewrite_answers};
use crate::solver::search::search_now;

pub(super) struct Checker<'a> {
    pub(super) resolver: &'a Resolver,
    pub(super) options: &'a ReportOptions,
    pub(super) scope: WriteScope<'a>,
    /// The paths on the command line.
    pub(super) named: FxHashSet<PathBuf>,
    /// Which fixes are applied, if any.
    pub(super) mode: Option<FixMode>,
    /// Whether they are shown instead, in place of the diagnostics.
    pub(super) is_diff: bool,
}

impl Checker<'_> {
    /// `duplicate_of` is the earlier file that has the same boards.
    pub(super) fn check(
        &self,
        source: &Source,
        duplicate_of: Option<String>,
        send: SendChunk,
    ) -> Result<Totals, Failure> {
        let is_named = !matches!(source, Source::File(path) if !self.named.contains(path));
        let mut file = source.load_with_answers(self.resolver.resolve(source.path())?.named(is_named))?;
        file.file_info.advice.take().into_iter().map(Chunk::Advice).for_each(&mut *send);
        file.file_info.duplicate_of = duplicate_of;
        match self.mode.filter(|_| self.is_diff || file.file_info.storage != Storage::Binary) {
            Some(mode) => self.fix(source, file, mode, send),
            None => {
                let checked = CheckedFile {
                    source,
                    text: &file.decoded.into_text(),
                    file_info: &file.file_info,
                    is_fixable: true,
                };
                self.report(checked, file.game, &file.settings, send)
            }
        }
    }

    fn report(
        &self,
        checked: CheckedFile,
        game: Game,
        settings: &Settings,
        send: SendChunk,
    ) -> Result<Totals, Failure> {
        let mut report = FileReport::new(checked, self.options, send);
        let file = File::read(checked.text, game, settings, checked.file_info);
        let boards = file.overview.summary.boards;
        file.lint(&search_now, |found| report.add(&found));
        report.finish(boards)
    }

    fn fix(
        &self,
        source: &Source,
        file: BoardFile,
        mode: FixMode,
        send: SendChunk,
    ) -> Result<Totals, Failure> {
        let (fixed, refusal) = rewrite::fix_if_allowed(source, &file, mode, &self.scope);
        let (mut file_info, mut fixes) =
            (FileInfo { storage: fixed.storage, ..file.file_info.clone() }, fixed.fixes);
        let is_fixable = refusal.is_none();
        refusal.into_iter().map(Chunk::Note).for_each(&mut *send);
        if self.is_diff {
            rewrite::send_diff(source, &file, &fixed, self.options.color, send);
        } else {
            rewrite::save(source, &file, &fixed)?;
        }
        // A fix of standard input writes nothing to the disk.
        if let (Source::File(path), FixMode::Unsafe, true) = (source, mode, is_fixable) {
            fixes += usize::from(self.fix_answers(path, &fixed.text, &file, &mut file_info, send)?);
        }
        if self.is_diff {
            return Ok(Totals::without_diagnostics(fixes));
        }
        let checked = CheckedFile { source, text: &fixed.text, file_info: &file_info, is_fixable };
        self.report(checked, file.game, &file.settings, send).map(|totals| totals.with_fixed(fixes))
    }

    /// Rewrites the answer file if a diagnostic has that fix, and says whether it did.
    fn fix_answers(
        &self,
        path: &Path,
        text: &str,
        file: &BoardFile,
        file_info: &mut FileInfo,
        send: SendChunk,
    ) -> Result<bool, Failure> {
        let Some((old, answer_path)) = file.file_info.answers.as_ref().zip(answer_path(path)) else {
            return Ok(false);
        };
        let (read, mut is_wanted) = (File::read(text, file.game, &file.settings, file_info), false);
        let new = read.overview.judge_output();
        read.lint(&|_| None, |found| is_wanted |= found.fixes.iter().any(|fix| fix.kind == FixKind::Answers));
        let Some(new) = new.filter(|_| is_wanted) else { return Ok(false) };
        if let Some(refusal) = self.scope.refuse_answer_file(path, &answer_path) {
            send(Chunk::Note(refusal));
            return Ok(false);
        } else if self.is_diff {
            let (name, converts_to_utf8) = (&answer_path.display().to_string(), old.storage != Storage::Utf8);
            UnifiedDiff { name, old: &old.text, new: &new, converts_to_utf8 }.send(self.options.color, send);
        } else {
            rewrite_answers(&answer_path, old, &new)?;
        }
        if let Some(answers) = &mut file_info.answers {
            (answers.text, answers.storage) = (new, Storage::Utf8);
        }
        Ok(true)
    }
}
