//! A set of points as 256 bits.

use std::array;
use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use wide::u64x2;

use super::point::STRIDE;
use super::{Direction, Point};

const WORDS: usize = 4;
const ROWS_IN_WORD: usize = 64 / STRIDE;

/// A set of points. A move of one step may take a point just off the board: intersect the result with a set
/// that is on it. A longer move can wrap round an edge, so it suits only points known to start a longer line.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct PointSet([u64; WORDS]);

impl PointSet {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    /// The most rows that a set can hold.
    pub(crate) const ROWS: usize = WORDS * ROWS_IN_WORD;

    pub(super) const fn square(size: usize) -> Self {
        let mut words = [0; WORDS];
        let mut row = 0;
        while row < size {
            words[row / ROWS_IN_WORD] |= ((1 << size) - 1) << (row % ROWS_IN_WORD * STRIDE);
            row += 1;
        }
        Self(words)
    }

    /// Adds points of one row: bit 0 of `columns` is the leftmost.
    #[inline]
    pub(crate) fn insert_row(&mut self, row: usize, columns: u16) {
        self.0[row % Self::ROWS / ROWS_IN_WORD] |= u64::from(columns) << (row % ROWS_IN_WORD * STRIDE);
    }

    #[inline]
    pub(crate) fn insert(&mut self, point: Point) {
        self.0[point.index() / 64] |= 1 << (point.index() % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, point: Point) {
        self.0[point.index() / 64] &= !(1 << (point.index() % 64));
    }

    #[inline]
    pub(crate) fn contains(self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) == 0
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The first point in reading order.
    #[inline]
    pub(crate) fn first(self) -> Option<Point> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(Point::from_index(word * 64 + self.0[word].trailing_zeros() as usize))
    }

    /// The point of a set that has exactly one.
    #[inline]
    pub(crate) fn only(self) -> Option<Point> {
        self.first().filter(|&point| (self - point.into()).is_empty())
    }

    /// The points in reading order.
    pub(crate) fn iter(self) -> Points {
        Points(self)
    }

    /// Every point moved forwards along a direction, by one to three steps.
    #[inline]
    #[must_use]
    pub(crate) fn forwards(self, direction: Direction, steps: usize) -> Self {
        let (bits, carries) = (Self::distance(direction, steps), direction != Direction::Horizontal);
        Self(array::from_fn(|i| {
            self.0[i] << bits | if i > 0 && carries { self.0[i - 1] >> (64 - bits) } else { 0 }
        }))
    }

    /// Every point moved backwards along a direction, by one to three steps.
    #[inline]
    #[must_use]
    pub(crate) fn backwards(self, direction: Direction, steps: usize) -> Self {
        let (bits, carries) = (Self::distance(direction, steps), direction != Direction::Horizontal);
        Self(array::from_fn(|i| {
            self.0[i] >> bits | self.0.get(i + 1).filter(|_| carries).map_or(0, |next| next << (64 - bits))
        }))
    }

    #[inline]
    fn distance(direction: Direction, steps: usize) -> usize {
        debug_assert!((1..=3).contains(&steps));
        let (down, right) = direction.delta();
        (down * STRIDE as isize + right) as usize * steps
    }

    /// Whether five points of this set follow each other in some direction. No line wraps round an edge, since
    /// the last column is never on a board.
    #[inline]
    pub(crate) fn has_five_in_line(self) -> bool {
        const ROW: u32 = STRIDE as u32;
        // `top` holds eight rows, in two words of four. Each `below` holds what stands that many rows lower.
        let starts = |top: u64x2, below_4: u64x2| -> u64x2 {
            let below = |rows: u32| -> u64x2 { (top >> (rows * ROW)) | (below_4 << (64 - rows * ROW)) };
            let (below_1, below_2, below_3) = (below(1), below(2), below(3));
            let horizontal = (top >> 1) & (top >> 2) & (top >> 3) & (top >> 4);
            let vertical = below_1 & below_2 & below_3 & below_4;
            let diagonal = (below_1 >> 1) & (below_2 >> 2) & (below_3 >> 3) & (below_4 >> 4);
            let anti_diagonal = (below_1 << 1) & (below_2 << 2) & (below_3 << 3) & (below_4 << 4);
            top & (horizontal | vertical | diagonal | anti_diagonal)
        };
        let from = |word: usize| u64x2::new([self.0[word], self.0.get(word + 1).copied().unwrap_or(0)]);
        let [upper, lower] = (starts(from(0), from(1)) | starts(from(2), from(3))).to_array();
        upper | lower != 0
    }

    /// This set moved one step left, right, up and down.
    #[inline]
    pub(crate) fn sides(self) -> [Self; 4] {
        [
            self.backwards(Direction::Horizontal, 1),
            self.forwards(Direction::Horizontal, 1),
            self.backwards(Direction::Vertical, 1),
            self.forwards(Direction::Vertical, 1),
        ]
    }

    /// The points that touch a point of this set along a row or a column.
    #[inline]
    #[must_use]
    pub(crate) fn neighbours(self) -> Self {
        let [left, right, up, down] = self.sides();
        left | right | up | down
    }

    /// The points of `within` that a chain of neighbours in `within` joins to this set.
    #[inline]
    #[must_use]
    pub(crate) fn flood(self, within: Self) -> Self {
        let mut reached = self & within;
        loop {
            let added = (reached.neighbours() & within) - reached;
            if added.is_empty() {
                return reached;
            }
            reached |= added;
        }
    }
}

impl BitAnd for PointSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for PointSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Sub for PointSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}

impl BitOrAssign for PointSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for PointSet {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl From<Point> for PointSet {
    #[inline]
    fn from(point: Point) -> Self {
        Self(array::from_fn(|i| u64::from(i == point.index() / 64) << (point.index() % 64)))
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::EMPTY;
        points.into_iter().for_each(|point| set.insert(point));
        set
    }
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Points;

    fn into_iter(self) -> Points {
        self.iter()
    }
}

pub(crate) struct Points(PointSet);

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let point = self.0.first()?;
        self.0.remove(point);
        Some(point)
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..Self::ROWS {
            let mark = |column| if self.contains(Point::new(row, column)) { '#' } else { '.' };
            write!(f, "\n{}", (0..STRIDE).map(mark).collect::<String>())?;
        }
        Ok(())
    }
}
