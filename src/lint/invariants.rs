//! What must hold for any text. Property tests and the fuzzer both call this.

use super::{Context, Facts, Mode, Settings, Severity, fix, lint};
use crate::board::{Board, Game, Variant};
use crate::syntax::{Edit, judge_text, read};

fn boards(text: &str, game: Game) -> Vec<Option<(Board, Variant)>> {
    read(text, game, Variant::default())
        .boards
        .iter()
        .map(|entry| Some((entry.board?, entry.variant)))
        .collect()
}

/// The letters of a text's comments and stray lines that no row could account for.
fn prose(text: &str) -> String {
    text.chars().filter(|letter| "stuvy".contains(*letter)).collect()
}

/// Panics if a fix or a diagnostic breaks a promise on this text.
pub(crate) fn assert_invariants(text: &str, game: Game, judge: bool) {
    let (mut settings, facts) = (Settings::default(), Facts::default());
    settings.set_judge(judge);
    let sheet = read(text, game, Variant::default());
    let found = lint(&Context { sheet: &sheet, settings: &settings, facts: &facts, searcher: &|_| None });
    for diagnostic in &found {
        assert!(text.get(diagnostic.span.range()).is_some(), "{diagnostic:?} is not in the text");
        assert!(!diagnostic.message.contains(char::is_control), "{diagnostic:?} is not printable");
        // This panics on edits that overlap or are out of order.
        diagnostic.fixes.iter().for_each(|fix| _ = Edit::apply(text, &fix.edits));
    }
    let before = boards(text, game);
    for fix in found.iter().filter_map(|found| Mode::Safe.pick(found)).take(8) {
        assert_eq!(boards(&Edit::apply(text, &fix.edits), game), before, "{fix:?} changes the boards");
    }
    assert!(
        !before.contains(&None) || found.iter().any(|found| found.leaves_unread),
        "a board is unread in silence"
    );
    if judge && found.iter().all(|found| found.severity != Severity::Error) {
        let read: Vec<Board> = before.iter().flatten().map(|&(board, _)| board).collect();
        assert_eq!(text, judge_text(&read), "the judge's format has only one way to write these boards");
    }
    for mode in [Mode::Format, Mode::Safe, Mode::Unsafe] {
        let once = fix(text, game, &settings, &facts, mode).text;
        assert_eq!(
            fix(&once, game, &settings, &facts, mode).fixes,
            0,
            "{mode:?} does not converge on {once:?}"
        );
        if mode != Mode::Unsafe {
            assert_eq!(boards(&once, game), before, "{mode:?} changes the boards: {once:?}");
            assert_eq!(prose(&once), prose(text), "{mode:?} loses text: {once:?}");
        }
    }
}
