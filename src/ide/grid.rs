//! The cells of the rows in the text, for a client that draws them as a board.

use super::cursor::boards_within;
use super::marks::{Role, tokens};
use crate::board::Color;
use crate::syntax::{ParsedFile, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridCell {
    pub(crate) span: Span,
    /// Nothing if the cell is in doubt, or if its character stands for several cells.
    pub(crate) content: Option<Option<Color>>,
    pub(crate) role: Option<Role>,
}

/// The cells of each row that a span touches. Unread boards are included, so that a slip moves nothing.
pub(crate) fn grid(parsed: &ParsedFile, span: Span) -> Vec<Vec<GridCell>> {
    let marked: Vec<_> = tokens(parsed, span).into_iter().filter(|token| token.role.is_some()).collect();
    let role = |cell: Span| {
        let at = marked.binary_search_by_key(&cell.start, |token| token.span.start).ok()?;
        marked[at].role
    };
    let mut rows = Vec::new();
    for node in boards_within(parsed, span) {
        for line in parsed.row_lines(node).filter(|line| line.touches(span)) {
            let cells = parsed.row(node, line).cells;
            let characters = cells.chunk_by(|one, next| one.span == next.span).map(|cells| GridCell {
                span: cells[0].span,
                content: cells[0].meaning.stone().filter(|_| cells.len() == 1),
                role: role(cells[0].span),
            });
            rows.push(characters.collect());
        }
    }
    rows
}
