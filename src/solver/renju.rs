//! The moves that Renju forbids to Black.

use super::lines::{Line, Lines};
use crate::board::{Board, Color, Game, Point};

/// Why Black may not play on a point. Where several hold, the first one here is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl Foul {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        }
    }
}

/// The foul that a black stone on this point would be. An occupied point has none.
pub(crate) fn foul(board: &Board, point: Point) -> Option<Foul> {
    let playable = board.game() == Game::Gomoku && board.empty_points().contains(point);
    playable.then(|| foul_on(&mut Lines::new(board), point)).flatten()
}

/// Every forbidden point, in reading order.
pub(crate) fn forbidden_points(board: &Board) -> Vec<(Point, Foul)> {
    if board.game() != Game::Gomoku {
        return Vec::new();
    }
    let mut lines = Lines::new(board);
    board.empty_points().iter().filter_map(|point| Some((point, foul_on(&mut lines, point)?))).collect()
}

/// The foul on an empty point. The lines are left as they were.
#[inline]
pub(super) fn foul_on(lines: &mut Lines, point: Point) -> Option<Foul> {
    match judge(lines, point) {
        Ruling::Foul(foul) => Some(foul),
        Ruling::Five | Ruling::Allowed => None,
    }
}

#[derive(PartialEq, Eq)]
enum Ruling {
    Five,
    Foul(Foul),
    Allowed,
}

fn judge(lines: &mut Lines, point: Point) -> Ruling {
    let through = lines.through(Color::Black, point);
    let (mut overline, mut fours) = (false, 0);
    let (mut threes, mut three_count) = (through, 0);
    for line in through.into_iter().filter(|line| line.is_lively()) {
        if line.has_five(false) {
            return Ruling::Five;
        }
        overline |= line.has_five(true);
        let ends = line.winning_cells(false);
        // `B.BBB.B` is two fours on one line, but `.BBBB.` is one.
        fours += if ends.flank_a_straight_four() { 1 } else { ends.count() };
        if ends.is_empty() && !line.straight_four_cells().is_empty() {
            threes[three_count] = line;
            three_count += 1;
        }
    }
    if overline {
        Ruling::Foul(Foul::Overline)
    } else if fours > 1 {
        Ruling::Foul(Foul::DoubleFour)
    } else if three_count > 1 && two_are_real(lines, point, &threes[..three_count]) {
        Ruling::Foul(Foul::DoubleThree)
    } else {
        Ruling::Allowed
    }
}

/// A three is real if a move that is neither a foul nor a five makes it a straight four.
fn two_are_real(lines: &mut Lines, point: Point, threes: &[Line]) -> bool {
    lines.toggle(Color::Black, point);
    let mut missing = 2;
    for (index, line) in threes.iter().enumerate() {
        if missing == 0 || missing > threes.len() - index {
            break;
        }
        let real = line.straight_four_cells().any(|cell| judge(lines, line.point(cell)) == Ruling::Allowed);
        missing -= usize::from(real);
    }
    lines.toggle(Color::Black, point);
    missing == 0
}
