//! A board's verdict in words.

use crate::board::{Board, Game, Variant};
use crate::lint::words::{counted, listed_points};
use crate::solver::gomoku::Five;
use crate::solver::{Verdict, go, gomoku, verdict};
use crate::syntax::{Entry, Sheet};

/// The verdict in two words.
pub(crate) fn headline(board: &Board, variant: Variant) -> &'static str {
    match verdict(board, variant) {
        Verdict::Black => "Black wins",
        Verdict::White => "White wins",
        Verdict::Both => "Both win",
        Verdict::None => "No winner",
        Verdict::Kill => "Black kills",
        Verdict::NoKill => "No kill",
    }
}

/// What stands in place of an unread board's verdict.
pub(crate) fn unread(sheet: &Sheet, entry: &Entry) -> String {
    let (rows, size) = (sheet.row_count(entry), sheet.game.size());
    match rows {
        _ if rows.is_multiple_of(size) => "unread".to_owned(),
        _ if rows < 2 * size => format!("{rows} of {size} rows"),
        _ => format!("{} and {}", counted(rows / size, "board"), counted(rows % size, "row")),
    }
}

/// A board's verdict, or what stands in its place.
pub(crate) fn status(sheet: &Sheet, entry: &Entry) -> String {
    entry.board.map_or_else(|| unread(sheet, entry), |board| headline(&board, entry.variant).to_owned())
}

/// The two ends of a five, such as `D6-H10`.
pub(super) fn ends(game: Game, five: &Five) -> String {
    let points = five.points();
    game.point_names(points.first().into_iter().chain(points.last()).copied()).join("-")
}

/// A line for each five or killing point.
pub(crate) fn details(board: &Board, variant: Variant) -> Vec<String> {
    let game = board.game();
    match game {
        Game::Gomoku => (gomoku::fives(board, variant).iter())
            .map(|five| {
                format!(
                    "{} has {} in a row: {}",
                    five.color,
                    five.stones.len(),
                    game.point_names(five.points()).join(" ")
                )
            })
            .collect(),
        Game::Go9 => (go::kills(board).iter())
            .map(|kill| {
                format!("{} captures {}", game.point_name(kill.point), listed_points(game, kill.captures))
            })
            .collect(),
    }
}
