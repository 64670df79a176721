//! Applies fixes until none is left.

use std::borrow::Cow;

use super::{Applicability, Context, Diagnostic, Facts, Fix, RULES, Settings, Storage, lint};
use crate::board::Game;
use crate::syntax::{Edit, Entry, Sheet, Span, read, read_owned};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The safe fixes for characters and layout.
    Format,
    Safe,
    Unsafe,
}

impl Mode {
    /// The fix that this mode would apply for a diagnostic.
    pub(crate) fn pick(self, diagnostic: &Diagnostic) -> Option<&Fix> {
        let boldest = if self == Self::Unsafe { Applicability::Unsafe } else { Applicability::Safe };
        diagnostic.fixes.iter().find(|fix| fix.applicability <= boldest)
    }
}

pub(crate) struct Fixed<'a> {
    pub(crate) text: Cow<'a, str>,
    /// How the file is to be written.
    pub(crate) storage: Storage,
    pub(crate) fixes: usize,
}

/// Fixes that overlap wait for the next pass. A board has only a few, so this is never reached in practice.
const MOST_PASSES: usize = 24;

pub(crate) fn fix<'a>(
    text: &'a str,
    game: Game,
    settings: &Settings,
    facts: &Facts,
    mode: Mode,
) -> Fixed<'a> {
    let mut settings = settings.clone();
    if mode == Mode::Format {
        RULES.into_iter().filter(|rule| !rule.formats).for_each(|rule| settings.set(rule, None));
    }
    let mut facts = facts.clone();
    let (mut sheet, mut fixes_made) = (read(text, game, settings.variant), 0);
    for _ in 0..MOST_PASSES {
        // No fix that is applied in bulk depends on a search.
        let diagnostics =
            lint(&Context { sheet: &sheet, settings: &settings, facts: &facts, searcher: &|_| None });
        let mut fixes: Vec<&Fix> = diagnostics
            .iter()
            .filter_map(|diagnostic| mode.pick(diagnostic))
            .filter(|fix| !fix.rewrites_answers)
            .collect();
        if let Some(conversion) = fixes.iter().position(|fix| fix.converts_encoding) {
            fixes.swap_remove(conversion);
            (facts.storage, fixes_made) = (Storage::Utf8, fixes_made + 1);
        }
        // Writing in a guessed encoding could garble the comments.
        if fixes.is_empty() || matches!(facts.storage, Storage::Guessed(_)) {
            break;
        }
        let chosen = without_overlaps(fixes);
        let text = Edit::apply(sheet.text(), chosen.iter().flat_map(|fix| &fix.edits));
        let next = read_owned(text, game, settings.variant);
        if !keeps_boards(&sheet, &next, mode) {
            break;
        }
        (sheet, fixes_made) = (next, fixes_made + chosen.len());
    }
    Fixed { text: sheet.into_text(), storage: facts.storage, fixes: fixes_made }
}

/// Each rule takes care that its own fix changes no board. This also holds them to it together, so that no
/// layout is odd enough to cost a verdict. An unsafe fix may make an unread board readable, or set the variant.
fn keeps_boards(before: &Sheet, after: &Sheet, mode: Mode) -> bool {
    let position =
        |entry: &Entry| entry.board.map(|board| (board, (mode != Mode::Unsafe).then_some(entry.variant)));
    mode == Mode::Unsafe && before.boards.iter().any(|entry| entry.board.is_none())
        || before.boards.iter().map(position).eq(after.boards.iter().map(position))
}

fn without_overlaps(fixes: Vec<&Fix>) -> Vec<&Fix> {
    let mut placed: Vec<_> = fixes
        .into_iter()
        .filter_map(|fix| Some((fix.edits.first()?.span.to(fix.edits.last()?.span), fix)))
        .collect();
    // Of two that start together the longer goes first: a board's layout fix makes smaller ones needless.
    placed.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
    let mut end = None;
    let fits = |(span, _): &(Span, &Fix)| {
        let is_free = end.is_none_or(|end| span.start > end);
        end = if is_free { Some(span.end) } else { end };
        is_free
    };
    placed.into_iter().filter(fits).map(|(_, fix)| fix).collect()
}
