//! Checks one file, and fixes it first if that is asked for.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::board::Game;
use crate::cli::output::Failure;
use crate::cli::report::{FileReport, Piece, SendPiece, Style, Subject, Tally};
use crate::cli::rewrite;
use crate::lint::{Facts, File, FixKind, Mode, Settings, Storage};
use crate::project::{BoardFile, Resolver, Scope, Source, answer_path, rewrite_answers};
use crate::solver::search::search_now;

pub(super) struct Checker<'a> {
    pub(super) resolver: &'a Resolver,
    pub(super) style: &'a Style,
    pub(super) scope: Scope<'a>,
    /// The paths on the command line.
    pub(super) named: FxHashSet<PathBuf>,
    /// Which fixes are applied, if any.
    pub(super) mode: Option<Mode>,
    /// Whether they are shown instead, in place of the diagnostics.
    pub(super) is_diff: bool,
}

impl Checker<'_> {
    /// `repeats` is the earlier file that has the same boards.
    pub(super) fn check(
        &self,
        source: &Source,
        repeats: Option<String>,
        send: SendPiece,
    ) -> Result<Tally, Failure> {
        let is_named = !matches!(source, Source::File(path) if !self.named.contains(path));
        let mut file = source.load(self.resolver.resolve(source.path())?.named(is_named), true)?;
        file.facts.advice.take().into_iter().map(Piece::Advice).for_each(&mut *send);
        file.facts.repeats = repeats;
        match self.mode.filter(|_| self.is_diff || file.facts.storage != Storage::Binary) {
            Some(mode) => self.fix(source, file, mode, send),
            None => {
                let subject =
                    Subject { source, text: &file.decoded.into_text(), facts: &file.facts, is_fixable: true };
                self.report(subject, file.game, &file.settings, send)
            }
        }
    }

    fn report(
        &self,
        subject: Subject,
        game: Game,
        settings: &Settings,
        send: SendPiece,
    ) -> Result<Tally, Failure> {
        let mut report = FileReport::new(subject, self.style, send);
        let file = File::read(subject.text, game, settings, subject.facts);
        let boards = file.overview.summary.boards;
        file.lint(&search_now, |found| report.add(&found));
        report.finish(boards)
    }

    fn fix(&self, source: &Source, file: BoardFile, mode: Mode, send: SendPiece) -> Result<Tally, Failure> {
        let (fixed, refusal) = rewrite::fix_if_allowed(source, &file, mode, &self.scope);
        let (mut facts, mut fixes) = (Facts { storage: fixed.storage, ..file.facts.clone() }, fixed.fixes);
        let is_fixable = refusal.is_none();
        refusal.into_iter().map(Piece::Note).for_each(&mut *send);
        if self.is_diff {
            send(Piece::Text(rewrite::diff(source, &file, &fixed, self.style.color).into()));
        } else {
            rewrite::save(source, &file, &fixed)?;
        }
        // A fix of standard input writes nothing to the disk.
        if let (Source::File(path), Mode::Unsafe, true) = (source, mode, is_fixable) {
            fixes += usize::from(self.fix_answers(path, &fixed.text, &file, &mut facts, send)?);
        }
        if self.is_diff {
            return Ok(Tally::of_diff(fixes));
        }
        let subject = Subject { source, text: &fixed.text, facts: &facts, is_fixable };
        self.report(subject, file.game, &file.settings, send).map(|tally| tally.with_fixed(fixes))
    }

    /// Writes the answer file anew if a diagnostic has that fix, and says whether it did.
    fn fix_answers(
        &self,
        path: &Path,
        text: &str,
        file: &BoardFile,
        facts: &mut Facts,
        send: SendPiece,
    ) -> Result<bool, Failure> {
        let Some((old, answer_path)) = file.facts.answers.as_ref().zip(answer_path(path)) else {
            return Ok(false);
        };
        let (read, mut is_wanted) = (File::read(text, file.game, &file.settings, facts), false);
        let new = read.overview.judge_output();
        read.lint(&|_| None, |found| is_wanted |= found.fixes.iter().any(|fix| fix.kind == FixKind::Answers));
        let Some(new) = new.filter(|_| is_wanted) else { return Ok(false) };
        if let Some(refusal) = rewrite::refusal_of_link(path, &answer_path, &self.scope) {
            send(Piece::Note(refusal));
            return Ok(false);
        } else if self.is_diff {
            let (name, is_converted) = (answer_path.display().to_string(), old.storage != Storage::Utf8);
            send(Piece::Text(
                rewrite::unified(&name, &old.text, &new, is_converted, self.style.color).into(),
            ));
        } else {
            rewrite_answers(&answer_path, old, &new)?;
        }
        if let Some(answers) = &mut facts.answers {
            (answers.text, answers.storage) = (new, Storage::Utf8);
        }
        Ok(true)
    }
}
