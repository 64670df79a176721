//! What a preview says beside the drawing of a board.

use super::cursor::nearest_board;
use super::describe;
use crate::syntax::{BoardNode, ParsedFile};
use crate::words::printable;

pub(crate) struct Preview<'a> {
    pub(crate) node: &'a BoardNode,
    /// The board's number in the file, counted from 1.
    pub(crate) number: usize,
    pub(crate) title: String,
    pub(crate) verdict: String,
    pub(crate) details: Vec<String>,
}

/// The preview of the board that is nearest to an offset.
pub(crate) fn preview<'a>(parsed: &'a ParsedFile, offset: usize) -> Option<Preview<'a>> {
    let (index, node) = nearest_board(parsed, offset)?;
    let number = parsed.number_of(index);
    let name = parsed.name_of(node).map(|name| format!(": {}", printable(name))).unwrap_or_default();
    Some(Preview {
        node,
        number,
        title: format!("Board {number} of {}{name}", parsed.file.boards),
        verdict: describe::status(node),
        details: describe::reasons(parsed, index),
    })
}
