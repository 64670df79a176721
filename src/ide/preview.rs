//! What a preview says beside the drawing of a board.

use super::describe;
use crate::syntax::{BoardNode, ParsedFile};
use crate::words::printable;

pub(crate) struct Preview {
    pub(crate) title: String,
    pub(crate) verdict: String,
    pub(crate) details: Vec<String>,
}

impl Preview {
    pub(crate) fn new(parsed: &ParsedFile, index: usize, node: &BoardNode) -> Self {
        let name = parsed.name_of(node).map(|name| format!(": {}", printable(name))).unwrap_or_default();
        Self {
            title: format!("Board {} of {}{name}", parsed.number_of(index), parsed.file.boards),
            verdict: describe::status(node),
            details: describe::reasons(parsed, index),
        }
    }
}
