//! Wins in one move, and victory by continuous fours.

use super::fours::Search;
use super::lines::Lines;
use crate::board::{Board, Color, Game, Point, PointSet, Variant};

/// Whether a colour, to move, wins by making a four at every move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Vcf {
    /// Both sides' moves, attacker first, up to a five or to a four that Black is forbidden to block.
    Win(Vec<Point>),
    None,
    /// The budget ran out.
    Unknown,
}

/// The empty points that make a winning line at once.
pub(crate) fn winning_points(board: &Board, color: Color, variant: Variant) -> PointSet {
    if board.game() != Game::Gomoku {
        return PointSet::EMPTY;
    }
    winning_points_on(&Lines::new(board), color, variant)
}

fn winning_points_on(lines: &Lines, color: Color, variant: Variant) -> PointSet {
    let overline_wins = variant.overline_wins(color);
    lines
        .all(color)
        .flat_map(|line| line.winning_cells(overline_wins).map(move |cell| line.point(cell)))
        .collect()
}

pub(crate) fn vcf(board: &Board, attacker: Color, variant: Variant) -> Vcf {
    if board.game() != Game::Gomoku {
        return Vcf::None;
    }
    let lines = Lines::new(board);
    if let Some(five) = winning_points_on(&lines, attacker, variant).first() {
        return Vcf::Win(vec![five]);
    }
    let counters = winning_points_on(&lines, attacker.opponent(), variant);
    if counters.len() > 1 {
        return Vcf::None;
    }
    Search::new(lines, attacker, variant).run(counters.first())
}
