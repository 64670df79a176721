//! Checks one file, and fixes it first if that is asked for.

use std::path::Path;

use crate::board::Game;
use crate::cli::output::Failure;
use crate::cli::report::{FileReport, Piece, SendPiece, Style, Subject, Tally};
use crate::cli::rewrite;
use crate::lint::{Context, Diagnostic, Facts, Mode, Settings, Storage, judge_output, lint, search_now};
use crate::project::{BoardFile, Resolver, Scope, Source, answer_path, has_host_extension, rewrite_answers};
use crate::syntax::read;

/// Hands over a text's diagnostics in order, and gives the number of its boards.
fn diagnose(
    text: &str,
    game: Game,
    settings: &Settings,
    facts: &Facts,
    each: &mut dyn FnMut(Diagnostic),
) -> usize {
    let sheet = read(text, game, settings.variant);
    lint(&Context { sheet: &sheet, settings, facts, searcher: &search_now }).into_iter().for_each(each);
    sheet.boards.len()
}

pub(super) struct Checker<'a> {
    pub(super) resolver: &'a Resolver,
    pub(super) style: &'a Style,
    pub(super) scope: Scope<'a>,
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
        let mut file = source.load(self.resolver.resolve(source.path())?, true)?;
        file.facts.repeats = repeats;
        match self.mode.filter(|_| self.is_diff || file.facts.storage != Storage::Binary) {
            Some(mode) => self.fix(source, file, mode, send),
            None => {
                let is_fixable = !source.path().is_some_and(has_host_extension);
                let subject =
                    Subject { source, text: &file.decoded.into_text(), facts: &file.facts, is_fixable };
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
        let boards = diagnose(subject.text, game, settings, subject.facts, &mut |found| report.add(&found));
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
        let mut is_wanted = false;
        diagnose(text, file.game, &file.settings, facts, &mut |found| {
            is_wanted |= found.fixes.iter().any(|fix| fix.rewrites_answers);
        });
        let new = is_wanted.then(|| judge_output(&read(text, file.game, file.settings.variant)));
        let Some(new) = new.flatten() else { return Ok(false) };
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
