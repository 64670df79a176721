//! A board's verdict in words.

use crate::board::{Board, Game, Variant};
use crate::lint::why_unread;
use crate::lint::words::{self, counted};
use crate::solver::gomoku::Five;
use crate::solver::renju::{self, Foul};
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

pub(super) const NO_VERDICT: &str = "No verdict";

/// How far an unfinished board has come.
pub(super) fn progress(sheet: &Sheet, entry: &Entry) -> Option<String> {
    let (rows, size) = (sheet.row_count(entry), sheet.game.size());
    match rows {
        _ if rows.is_multiple_of(size) || entry.is_other_game() => None,
        _ if rows < size => Some(format!("{rows} of {size} rows")),
        _ => Some(format!("{} and {}", counted(rows / size, "board"), counted(rows % size, "row"))),
    }
}

/// A board's verdict, or what stands in its place.
pub(crate) fn status(sheet: &Sheet, entry: &Entry) -> String {
    match &entry.board {
        Some(board) => headline(board, entry.variant).to_owned(),
        None => progress(sheet, entry).unwrap_or_else(|| NO_VERDICT.to_owned()),
    }
}

/// What a drawing of a board marks, or else the first reason why it has no verdict.
pub(crate) fn reasons(sheet: &Sheet, index: usize) -> Vec<String> {
    let entry = &sheet.boards[index];
    match &entry.board {
        Some(board) => {
            let fouls = renju::forbidden_under(board, entry.variant).into_iter();
            let foul = |(point, foul): (_, Foul)| {
                format!("{} is forbidden: {}", sheet.game.point_name(point), foul.in_words())
            };
            details(board, entry.variant).into_iter().chain(fouls.map(foul)).collect()
        }
        None => why_unread(sheet, index).into_iter().collect(),
    }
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
        Game::Go9 => go::kills(board).iter().map(|kill| words::kill(game, kill)).collect(),
    }
}
