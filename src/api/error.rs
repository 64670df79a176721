//! Why a call has no result.

use super::point::Point;

/// Why a call has no result. Rows and columns count from 1 at the top left, as in a text.
///
/// ```
/// use boardlint::{Error, Game, Options, Position};
///
/// let error = Position::from_rows(Game::Goban, ["x.", "o"], &Options::default()).unwrap_err();
/// assert!(matches!(error, Error::RowLength { row: 2, .. }));
/// assert_eq!(error.to_string(), "row 2 has a length of 1, expected 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A size is misspelled, or has a side outside 2 to 25.
    #[error("invalid size {found:?}: {cause}")]
    #[non_exhaustive]
    Size {
        /// The size, such as `26x26`.
        found: String,
        /// What was expected.
        cause: String,
    },
    /// Symbols are misspelled, or one stands for two kinds of cell.
    #[error("invalid symbols: {cause}")]
    #[non_exhaustive]
    Symbols {
        /// What is wrong with them.
        cause: String,
    },
    /// There are too many rows, or too few.
    #[error("the number of rows is {found}, expected {expected}")]
    #[non_exhaustive]
    RowCount {
        /// How many there are.
        found: usize,
        /// The height of the board.
        expected: usize,
    },
    /// A row is too long or too short.
    #[error("row {row} has a length of {found}, expected {expected}")]
    #[non_exhaustive]
    RowLength {
        /// Which row.
        row: usize,
        /// How many cells it has.
        found: usize,
        /// The width of the board.
        expected: usize,
    },
    /// A character is none of the symbols.
    #[error("row {row}, column {column}: found {found:?}, expected one of `{expected}`")]
    #[non_exhaustive]
    Character {
        /// Its row.
        row: usize,
        /// Its column, in characters.
        column: usize,
        /// The character.
        found: char,
        /// All the symbols.
        expected: String,
    },
    /// A ladder was asked of a point that holds no Go stone.
    #[error("there is no Go stone at {point}")]
    #[non_exhaustive]
    NoStone {
        /// The point.
        point: Point,
    },
    /// Whether Renju forbids a point depends on more moves than are ever judged.
    #[error("the search for a foul at {point} ran out of budget")]
    #[non_exhaustive]
    UnknownFoul {
        /// The first such point.
        point: Point,
    },
}
