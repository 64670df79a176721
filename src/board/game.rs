//! What differs between the games: size, alphabet, coordinates and the judge's limits.

use std::fmt;

use super::point::STRIDE;
use super::{Point, PointSet};

/// A kind of board file.
///
/// ```
/// use boardlint::Game;
///
/// assert_eq!(Game::from_name("GO9"), Some(Game::Go9));
/// assert_eq!(Game::Gomoku.size(), 15);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Five in a row on 15x15, written with `B`, `W` and `.`.
    Gomoku,
    /// Go on 9x9, written with `x`, `o` and `.`.
    Go9,
}

struct Facts {
    name: &'static str,
    title: &'static str,
    black: char,
    white: char,
    columns: &'static str,
    points: PointSet,
    /// How far the four outer star points are from the edges.
    star_inset: usize,
    judge_limit: usize,
    judge_blank_lines: usize,
}

const GOMOKU: Facts = Facts {
    name: "gomoku",
    title: "Gomoku",
    black: 'B',
    white: 'W',
    columns: "ABCDEFGHIJKLMNO",
    points: PointSet::square(15),
    star_inset: 3,
    judge_limit: 10,
    judge_blank_lines: 0,
};

const GO9: Facts = Facts {
    name: "go9",
    title: "Go",
    black: 'x',
    white: 'o',
    columns: "ABCDEFGHJ",
    points: PointSet::square(9),
    star_inset: 2,
    judge_limit: 100,
    judge_blank_lines: 1,
};

// A set of points has rows of 16 bits, and needs one column to spare.
const _: () = assert!(GOMOKU.columns.len() < STRIDE && GO9.columns.len() < STRIDE);

impl Game {
    pub(crate) const ALL: [Self; 2] = [Self::Gomoku, Self::Go9];

    #[inline]
    const fn facts(self) -> &'static Facts {
        match self {
            Self::Gomoku => &GOMOKU,
            Self::Go9 => &GO9,
        }
    }

    /// The file extension, which is also the language id and the value of `--game`.
    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    /// The game with this [name](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name().eq_ignore_ascii_case(name))
    }

    /// The number of rows, and of cells in a row.
    #[inline]
    pub const fn size(self) -> usize {
        self.facts().columns.len()
    }

    /// The name for use in a sentence.
    pub(crate) fn title(self) -> &'static str {
        self.facts().title
    }

    #[inline]
    pub(crate) const fn symbol(self, stone: Option<Color>) -> char {
        match stone {
            Some(Color::Black) => self.facts().black,
            Some(Color::White) => self.facts().white,
            None => '.',
        }
    }

    /// The column letters, from the left.
    pub(crate) fn columns(self) -> &'static str {
        self.facts().columns
    }

    /// The number of a row that is counted from 0 at the top.
    pub(crate) fn row_number(self, row: usize) -> usize {
        self.size().saturating_sub(row)
    }

    #[inline]
    pub(crate) fn points(self) -> PointSet {
        self.facts().points
    }

    pub(crate) fn star_points(self) -> PointSet {
        let (near, middle) = (self.facts().star_inset, self.size() / 2);
        let far = self.size() - 1 - near;
        [(near, near), (near, far), (middle, middle), (far, near), (far, far)]
            .into_iter()
            .map(|(row, column)| Point::new(row, column))
            .collect()
    }

    /// A coordinate such as `H8`.
    pub(crate) fn point_name(self, point: Point) -> String {
        let letter = self.columns().chars().nth(point.column()).unwrap_or('?');
        format!("{letter}{}", self.row_number(point.row()))
    }

    pub(crate) fn point_names(self, points: impl IntoIterator<Item = Point>) -> Vec<String> {
        points.into_iter().map(|point| self.point_name(point)).collect()
    }

    /// The point that a coordinate names, in either letter case.
    pub(crate) fn parse_point(self, name: &str) -> Option<Point> {
        let (letter, digits) = name.split_at_checked(1)?;
        let column = self.columns().find(&letter.to_ascii_uppercase())?;
        let number: usize = digits.parse().ok().filter(|_| !digits.starts_with(['+', '0']))?;
        Some(Point::new(self.size().checked_sub(number)?, column))
    }

    /// The most boards that the judge allows in one file.
    pub(crate) fn judge_limit(self) -> usize {
        self.facts().judge_limit
    }

    /// How many blank lines the judge's format has before each board.
    pub(crate) fn judge_blank_lines(self) -> usize {
        self.facts().judge_blank_lines
    }
}

/// The colour of a stone.
///
/// ```
/// assert_eq!(boardlint::Color::Black.to_string(), "Black");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// `B` in Gomoku, `x` in Go.
    Black,
    /// `W` in Gomoku, `o` in Go.
    White,
}

impl Color {
    pub(crate) const ALL: [Self; 2] = [Self::Black, Self::White];

    #[must_use]
    pub(crate) fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// In lower case, as in directives and JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// Which lines win at Gomoku. Go boards ignore it.
///
/// ```
/// assert_eq!(boardlint::Variant::default(), boardlint::Variant::Freestyle);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Five or more.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Exactly five for Black, five or more for White.
    Renju,
}

impl Variant {
    pub(crate) const ALL: [Self; 3] = [Self::Freestyle, Self::Standard, Self::Renju];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|variant| variant.name().eq_ignore_ascii_case(name))
    }

    /// Whether six or more in a row win for this colour.
    #[inline]
    pub(crate) fn overline_wins(self, color: Color) -> bool {
        matches!((self, color), (Self::Freestyle, _) | (Self::Renju, Color::White))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_survives_its_name() {
        for game in Game::ALL {
            for point in game.points() {
                assert_eq!(game.parse_point(&game.point_name(point).to_lowercase()), Some(point));
            }
        }
    }

    #[test]
    fn the_centres_are_h8_and_e5() {
        assert_eq!(Game::Gomoku.point_name(Point::new(7, 7)), "H8");
        assert_eq!(Game::Go9.point_name(Point::new(4, 4)), "E5");
    }

    #[test]
    fn names_off_the_board_are_refused() {
        for name in ["I5", "A0", "A10", "A+1", "A01", "K1", "A", "", "é1", "5"] {
            assert_eq!(Game::Go9.parse_point(name), None, "{name}");
        }
    }
}
