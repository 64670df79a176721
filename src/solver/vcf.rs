//! Wins in one move, and victory by continuous fours.

use super::fours::{Scope, Search};
use super::lines::Lines;
use crate::board::{Board, Color, Game, Point, PointSet, Variant};

/// How many fours each stage of a search may try.
struct Budget {
    /// Deepening one four at a time, which finds the shortest line, but only a short one.
    shortest: u32,
    /// Following each line to its end, which finds long lines and proves that there is none.
    deep: u32,
    /// Deepening again, for when the deep stage got lost among the orders of useless fours.
    second_look: u32,
}

const BUDGET: Budget = Budget { shortest: 1_500, deep: 1_200_000, second_look: 300_000 };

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

/// Looks for a victory by continuous fours. Like a winning point, it disregards fives that stand already.
pub(crate) fn vcf(board: &Board, attacker: Color, variant: Variant) -> Vcf {
    vcf_within(board, attacker, variant, &BUDGET)
}

fn vcf_within(board: &Board, attacker: Color, variant: Variant, budget: &Budget) -> Vcf {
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
    let mut search = Search::new(lines, attacker, variant, counters.first());
    let mut answer = deepen(&mut search, budget.shortest);
    if answer == Vcf::Unknown {
        answer = dive(&mut search, budget.deep);
    }
    if answer == Vcf::Unknown {
        answer = deepen(&mut search, budget.second_look);
    }
    answer
}

fn deepen(search: &mut Search, budget: u32) -> Vcf {
    search.budget = budget;
    for fours in 1.. {
        match search.pass(Scope::Fours(fours)) {
            Some(line) => return Vcf::Win(line),
            None if search.exhaustive => return Vcf::None,
            None if search.budget == 0 => break,
            None => {}
        }
    }
    Vcf::Unknown
}

fn dive(search: &mut Search, budget: u32) -> Vcf {
    search.budget = budget;
    match search.pass(Scope::All) {
        Some(line) => Vcf::Win(without_idle_fours(search, line)),
        None if search.exhaustive => Vcf::None,
        None => Vcf::Unknown,
    }
}

/// Drops the fours that a line wins without. Later ones go first, since they may be all that needs an earlier one.
fn without_idle_fours(search: &mut Search, mut line: Vec<Point>) -> Vec<Point> {
    // A script has no branches, so the length of the line bounds this work.
    search.budget = u32::MAX;
    for idle in (0..line.len() / 2).rev() {
        let script: Vec<Point> = line
            .iter()
            .step_by(2)
            .enumerate()
            .filter(|&(index, _)| index != idle)
            .map(|(_, &four)| four)
            .collect();
        if let Some(shorter) = search.pass(Scope::Script(&script)).filter(|found| found.len() < line.len()) {
            line = shorter;
        }
    }
    line
}
