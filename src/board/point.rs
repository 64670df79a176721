//! Points and the lines through them.

use std::fmt;

use super::Game;

/// Points are numbered row by row, this many to a row. It exceeds every board's size, so an unused column
/// stands between the rows, and no line wraps round an edge.
pub(super) const STRIDE: usize = 16;

/// A place on a board. Points sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point(u8);

impl Point {
    /// Both count from 0 at the top left.
    #[inline]
    pub(crate) const fn new(row: usize, column: usize) -> Self {
        Self::from_index(row * STRIDE + column)
    }

    #[inline]
    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    /// A number below 256, for tables.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn row(self) -> usize {
        self.index() / STRIDE
    }

    #[inline]
    pub(crate) const fn column(self) -> usize {
        self.index() % STRIDE
    }

    /// The point this many steps along a direction (backwards if negative), if it is on the board.
    #[inline]
    pub(crate) fn step(self, game: Game, direction: Direction, steps: isize) -> Option<Self> {
        let (down, right) = direction.delta();
        let row = self.row().checked_add_signed(down * steps)?;
        let column = self.column().checked_add_signed(right * steps)?;
        (row < game.size() && column < game.size()).then(|| Self::new(row, column))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row(), self.column())
    }
}

/// One of the four lines through a point. Each runs forwards in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    /// `-`
    Horizontal,
    /// `|`
    Vertical,
    /// `\`
    Diagonal,
    /// `/`
    AntiDiagonal,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Horizontal, Self::Vertical, Self::Diagonal, Self::AntiDiagonal];

    /// One step, as rows down and columns to the right.
    #[inline]
    pub(crate) const fn delta(self) -> (isize, isize) {
        match self {
            Self::Horizontal => (0, 1),
            Self::Vertical => (1, 0),
            Self::Diagonal => (1, 1),
            Self::AntiDiagonal => (1, -1),
        }
    }
}
