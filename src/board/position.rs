//! Boards and positions.

use std::{array, fmt};

use super::grid::{Grid, Size};
use super::point::Point;
use super::rules::{Color, Variant};
use super::set::{NARROW, NarrowSet, PointSet, Set, WIDE};
use super::stones::Stones;
use super::symmetry::Symmetry;

const WORDS: usize = (Size::MAX_SIDE * Size::MAX_SIDE).div_ceil(64);

/// An arrangement of stones whose every cell is certain. Any is valid, also one that play cannot reach.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// Black's rows and White's, a bit for each point. A small board has the layout of a [`NarrowSet`], so that
    /// the solver takes it as it is. A large one has no room between its rows, which keeps this type small.
    words: [[u64; WORDS]; 2],
    grid: Grid,
}

#[inline(always)]
fn is_narrow(grid: Grid) -> bool {
    NarrowSet::holds(grid.width(), grid.height())
}

/// How many bits a row takes in a board's words.
#[inline(always)]
fn stride(grid: Grid) -> usize {
    if is_narrow(grid) { NarrowSet::STRIDE } else { Size::MAX_SIDE }
}

impl Board {
    #[inline]
    pub(crate) fn empty(grid: Grid) -> Self {
        Self { words: [[0; WORDS]; 2], grid }
    }

    /// Points off the board are dropped, and a point in both sets is black.
    #[inline]
    pub(crate) fn new<const WORDS: usize>(grid: Grid, black: Set<WORDS>, white: Set<WORDS>) -> Self {
        Self::from_rows(grid, (0..grid.height()).map(|row| (black.row(row), white.row(row))))
    }

    /// From the black and the white columns of each row, from the top. Bit 0 is the leftmost column. Points off
    /// the board are dropped, and a point in both is black.
    #[inline(always)]
    pub(crate) fn from_rows(grid: Grid, rows: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let (mut board, stride, on_board) = (Self::empty(grid), stride(grid), (1 << grid.width()) - 1);
        for (row, (black, white)) in (0..grid.height()).zip(rows) {
            let (word, bit) = (row * stride / 64, row * stride % 64);
            for (words, columns) in board.words.iter_mut().zip([black, white & !black]) {
                let columns = u64::from(columns & on_board);
                words[word] |= columns << bit;
                if bit + stride > 64 {
                    words[word + 1] |= columns >> (64 - bit);
                }
            }
        }
        board
    }

    #[inline]
    pub(crate) fn grid(&self) -> Grid {
        self.grid
    }

    /// The stones in narrow sets, if the board is small enough. See [`with_stones`](super::with_stones).
    #[inline(always)]
    pub(crate) fn narrow(&self) -> Option<Stones<NARROW>> {
        if !is_narrow(self.grid) {
            return None;
        }
        Some(self.with_empty_points(self.narrow_stones(Color::Black), self.narrow_stones(Color::White)))
    }

    /// The stones in sets that hold any board.
    #[inline]
    pub(crate) fn wide(&self) -> Stones<WIDE> {
        self.with_empty_points(self.stones(Color::Black), self.stones(Color::White))
    }

    #[inline(always)]
    fn with_empty_points<const WORDS: usize>(&self, black: Set<WORDS>, white: Set<WORDS>) -> Stones<WORDS> {
        Stones {
            black,
            white,
            empty: Set::rectangle(self.grid.width(), self.grid.height()) - (black | white),
        }
    }

    #[inline(always)]
    fn narrow_stones(&self, color: Color) -> NarrowSet {
        Set::from_words(array::from_fn(|word| self.words[color as usize][word]))
    }

    pub(crate) fn stones(&self, color: Color) -> PointSet {
        if is_narrow(self.grid) {
            return self.narrow_stones(color).resized();
        }
        let words = &self.words[color as usize];
        PointSet::from_rows(Size::MAX_SIDE, |row| {
            let (word, bit) = (row * Size::MAX_SIDE / 64, row * Size::MAX_SIDE % 64);
            let rest = if bit + Size::MAX_SIDE > 64 { words[word + 1] << (64 - bit) } else { 0 };
            (words[word] >> bit | rest) as u32 & ((1 << Size::MAX_SIDE) - 1)
        })
    }

    pub(crate) fn occupied(&self) -> PointSet {
        self.stones(Color::Black) | self.stones(Color::White)
    }

    pub(crate) fn empty_points(&self) -> PointSet {
        self.grid.points() - self.occupied()
    }

    /// The word that holds a point of the board, and its bit.
    #[inline]
    fn place_of(&self, point: Point) -> Option<(usize, u64)> {
        self.grid.point(point.row(), point.column())?;
        let index = point.row() * stride(self.grid) + point.column();
        Some((index / 64, 1 << (index % 64)))
    }

    #[inline]
    pub(crate) fn get(&self, point: Point) -> Option<Color> {
        let (word, bit) = self.place_of(point)?;
        Color::ALL.into_iter().find(|&color| self.words[color as usize][word] & bit != 0)
    }

    /// This board with one cell overwritten. Nothing is captured.
    #[must_use]
    pub(crate) fn with(&self, point: Point, stone: Option<Color>) -> Self {
        let mut board = *self;
        if let Some((word, bit)) = self.place_of(point) {
            board.words.iter_mut().for_each(|words| words[word] &= !bit);
            if let Some(color) = stone {
                board.words[color as usize][word] |= bit;
            }
        }
        board
    }

    #[must_use]
    pub(crate) fn without(&self, points: PointSet) -> Self {
        Self::new(self.grid, self.stones(Color::Black) - points, self.stones(Color::White) - points)
    }

    #[must_use]
    pub(crate) fn with_colors_swapped(&self) -> Self {
        let [black, white] = self.words;
        Self { words: [white, black], grid: self.grid }
    }

    /// A quarter turn swaps a rectangle's width and height.
    #[must_use]
    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Self {
        let [black, white]: [PointSet; 2] = Color::ALL
            .map(|color| self.stones(color).iter().map(|point| symmetry.apply(self.grid, point)).collect());
        Self::new(symmetry.grid(self.grid), black, white)
    }

    /// The rows from the top, in the game's own alphabet.
    pub(crate) fn rows(&self) -> impl Iterator<Item = String> + use<> {
        let (board, grid) = (*self, self.grid);
        (0..grid.height()).map(move |row| {
            (0..grid.width()).map(|column| grid.rules.symbol(board.get(Point::new(row, column)))).collect()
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

/// A board, with all else that its answers depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) board: Board,
    pub(crate) variant: Variant,
    /// Nothing unless it was declared. In Go, Black then moves; in Gomoku, the tactics of both sides matter.
    pub(crate) to_move: Option<Color>,
}

impl Position {
    /// The side that kills and gives ladders: the declared one, or else Black.
    #[inline]
    pub(crate) fn side_to_move(&self) -> Color {
        self.to_move.unwrap_or(Color::Black)
    }

    /// The sides whose Gomoku tactics matter: the declared one, or else both.
    pub(crate) fn attackers(&self) -> impl Iterator<Item = Color> + use<> {
        let to_move = self.to_move;
        Color::ALL.into_iter().filter(move |&color| to_move.is_none_or(|side| side == color))
    }
}

/// A board with nothing declared, as the judges have it.
impl From<Board> for Position {
    #[inline]
    fn from(board: Board) -> Self {
        Self { board, variant: Variant::default(), to_move: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;
    use crate::board::fixture::{all_sizes, board, grid};

    #[test]
    fn rows_sets_and_cells_agree_at_every_size() {
        let mut rng = fastrand::Rng::with_seed(1);
        for grid in all_sizes().map(|size| Grid::new(Rules::Go, size)) {
            let rows: Vec<(u32, u32)> = (0..30).map(|_| (rng.u32(..), rng.u32(..))).collect();
            let (board, mut by_cells) = (Board::from_rows(grid, rows.clone()), Board::empty(grid));
            for point in grid.points() {
                let (black, white) = rows[point.row()];
                let mut colors = Color::ALL.into_iter().zip([black, white]);
                let stone = colors.find(|(_, row)| row >> point.column() & 1 == 1).map(|(color, _)| color);
                assert_eq!(board.get(point), stone);
                by_cells = by_cells.with(point, stone);
            }
            assert_eq!(by_cells, board);
            assert_eq!(Board::new(grid, board.stones(Color::Black), board.stones(Color::White)), board);
            assert!(board.empty_points().iter().all(|point| board.get(point).is_none()));
        }
    }

    #[test]
    fn a_point_off_the_board_holds_no_stone() {
        let board = board(grid(Rules::Go, 25, 25), ". x");
        for point in [Point::new(0, 25), Point::new(0, 32), Point::new(33, 0), Point::new(999, 999)] {
            assert_eq!((board.get(point), board.with(point, Some(Color::White))), (None, board));
            assert!(!board.occupied().contains(point));
        }
    }

    #[test]
    fn a_turned_rectangle_changes_its_size() {
        let turned = board(grid(Rules::Go, 3, 2), "xo. ..x").transformed(Symmetry::CLOCKWISE);
        assert_eq!(turned, board(grid(Rules::Go, 2, 3), ".x .o x."));
    }
}
