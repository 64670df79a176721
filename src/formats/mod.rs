//! Game records and drawings: SGF, Piskvork, move lists and SVG. Knows only `board` and `solver`.

mod error;
mod move_list;
mod psq;
mod replay;
mod sgf;
mod sgf_outline;
pub(crate) mod svg;

pub(crate) use error::ImportError;
pub(crate) use sgf::to_sgf;
pub(crate) use sgf_outline::first_value as sgf_value;

use crate::board::{Board, Game};

/// A board taken from a record, or on its way into one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) board: Board,
    /// An imported name is one line, and never empty.
    pub(crate) name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordFormat {
    Sgf,
    /// The Gomoku records of Piskvork and the Gomocup.
    Psq,
    /// Coordinates in the order of play, such as `h8 i9`.
    Moves,
}

impl RecordFormat {
    /// The format of a file with this extension, which has no dot and may be in any letter case.
    pub(crate) fn from_extension(extension: &str) -> Option<Self> {
        [("sgf", Self::Sgf), ("psq", Self::Psq), ("moves", Self::Moves)]
            .into_iter()
            .find_map(|(known, format)| known.eq_ignore_ascii_case(extension).then_some(format))
    }

    /// The format that a text is meant to be in, even if it has mistakes. A board file has none.
    pub(crate) fn detect(text: &str) -> Option<Self> {
        let text = without_byte_order_mark(text);
        if sgf_outline::is_sgf(text) {
            Some(Self::Sgf)
        } else if psq::is_psq(text) {
            Some(Self::Psq)
        } else {
            move_list::is_move_list(text).then_some(Self::Moves)
        }
    }
}

/// One position for each game of a record: the last, or the one after `moves` moves. All are of one game.
pub(crate) fn import(
    format: RecordFormat,
    text: &str,
    game: Option<Game>,
    moves: Option<usize>,
) -> Result<Vec<Position>, ImportError> {
    let text = without_byte_order_mark(text);
    let board = match format {
        RecordFormat::Sgf => return sgf::import(text, game, moves),
        RecordFormat::Psq => psq::import(text, game, moves)?,
        RecordFormat::Moves => move_list::import(text, game, moves)?,
    };
    Ok(vec![Position { board, name: None }])
}

fn without_byte_order_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The lines of a text with their numbers, whether they end in LF, CRLF or CR.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

#[cfg(test)]
mod tests;
