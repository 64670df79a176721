//! The eight ways to turn and mirror a square board.

use super::{Game, Point};

/// Swaps rows with columns, then mirrors, as far as each is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    transpose: bool,
    left_right: bool,
    top_bottom: bool,
}

impl Symmetry {
    pub(crate) const CLOCKWISE: Self = Self::new(true, true, false);
    pub(crate) const ANTICLOCKWISE: Self = Self::new(true, false, true);
    pub(crate) const LEFT_RIGHT: Self = Self::new(false, true, false);
    pub(crate) const TOP_BOTTOM: Self = Self::new(false, false, true);

    /// The first changes nothing.
    pub(crate) const ALL: [Self; 8] = [
        Self::new(false, false, false),
        Self::CLOCKWISE,
        Self::new(false, true, true),
        Self::ANTICLOCKWISE,
        Self::LEFT_RIGHT,
        Self::TOP_BOTTOM,
        Self::new(true, false, false),
        Self::new(true, true, true),
    ];

    const fn new(transpose: bool, left_right: bool, top_bottom: bool) -> Self {
        Self { transpose, left_right, top_bottom }
    }

    pub(crate) fn apply(self, game: Game, point: Point) -> Point {
        let (row, column) =
            if self.transpose { (point.column(), point.row()) } else { (point.row(), point.column()) };
        let mirrored = |index, mirror| if mirror { game.size() - 1 - index } else { index };
        Point::new(mirrored(row, self.top_bottom), mirrored(column, self.left_right))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clockwise_takes_the_top_left_to_the_top_right() {
        assert_eq!(Symmetry::CLOCKWISE.apply(Game::Go9, Point::new(0, 1)), Point::new(1, 8));
    }

    #[test]
    fn the_eight_symmetries_differ() {
        let images: std::collections::HashSet<_> =
            Symmetry::ALL.iter().map(|symmetry| symmetry.apply(Game::Go9, Point::new(0, 1))).collect();
        assert_eq!(images.len(), 8);
    }
}
