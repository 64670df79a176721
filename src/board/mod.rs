//! Games, points, sets of points, boards and symmetries. Knows no files and no I/O.

#[cfg(test)]
pub(crate) mod fixture;
mod game;
mod point;
mod set;
mod symmetry;

use std::fmt;

pub use game::{Color, Game, Variant};
pub(crate) use point::{Direction, Point};
pub(crate) use set::PointSet;
pub(crate) use symmetry::Symmetry;

/// A position whose every cell is certain. Any arrangement of stones is valid, also one that play cannot reach.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    black: PointSet,
    white: PointSet,
    game: Game,
}

impl Board {
    pub(crate) fn empty(game: Game) -> Self {
        Self { black: PointSet::EMPTY, white: PointSet::EMPTY, game }
    }

    /// Points off the board are dropped, and a point in both sets is black.
    #[inline]
    pub(crate) fn new(game: Game, black: PointSet, white: PointSet) -> Self {
        Self { black: black & game.points(), white: (white & game.points()) - black, game }
    }

    pub(crate) fn game(&self) -> Game {
        self.game
    }

    #[inline]
    pub(crate) fn stones(&self, color: Color) -> PointSet {
        match color {
            Color::Black => self.black,
            Color::White => self.white,
        }
    }

    #[inline]
    pub(crate) fn occupied(&self) -> PointSet {
        self.black | self.white
    }

    #[inline]
    pub(crate) fn empty_points(&self) -> PointSet {
        self.game.points() - self.occupied()
    }

    pub(crate) fn get(&self, point: Point) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.stones(color).contains(point))
    }

    /// This board with one cell overwritten. Nothing is captured.
    #[must_use]
    pub(crate) fn with(&self, point: Point, stone: Option<Color>) -> Self {
        let (rest, added) = (self.without(point.into()), PointSet::from(point));
        match stone {
            Some(Color::Black) => Self::new(self.game, rest.black | added, rest.white),
            Some(Color::White) => Self::new(self.game, rest.black, rest.white | added),
            None => rest,
        }
    }

    #[must_use]
    pub(crate) fn without(&self, points: PointSet) -> Self {
        Self { black: self.black - points, white: self.white - points, game: self.game }
    }

    #[must_use]
    pub(crate) fn with_colors_swapped(&self) -> Self {
        Self { black: self.white, white: self.black, game: self.game }
    }

    #[must_use]
    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Self {
        let moved = |set: PointSet| set.iter().map(|point| symmetry.apply(self.game, point)).collect();
        Self::new(self.game, moved(self.black), moved(self.white))
    }

    /// The rows from the top, in the game's own alphabet.
    pub(crate) fn rows(&self) -> impl Iterator<Item = String> + use<> {
        let (board, size) = (*self, self.game.size());
        (0..size).map(move |row| {
            (0..size).map(|column| board.game.symbol(board.get(Point::new(row, column)))).collect()
        })
    }
}

/// The rows, each with a line feed after it.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
