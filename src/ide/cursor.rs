//! From offsets to boards and points.

use crate::board::Point;
use crate::syntax::{Entry, Sheet, Span};

/// The cell under a cursor.
#[derive(Clone, Copy)]
pub(crate) struct CellAt<'a> {
    /// The board's place in the sheet.
    pub(crate) index: usize,
    pub(crate) entry: &'a Entry,
    pub(crate) point: Point,
    pub(crate) span: Span,
}

/// The cell that holds an offset, or else ends there. Cells of an unfinished board count from its top.
pub(crate) fn cell_at<'a>(sheet: &'a Sheet, offset: usize) -> Option<CellAt<'a>> {
    let (index, size) = (sheet.board_from(offset), sheet.game.size());
    let entry = sheet.boards.get(index)?;
    let (row, line) =
        sheet.row_lines(entry).take(size).enumerate().find(|(_, line)| line.touches(Span::empty(offset)))?;
    let cells = sheet.row(entry, line).cells;
    let holding = cells.iter().position(|cell| cell.span.range().contains(&offset));
    let column = holding
        .or_else(|| cells.iter().rposition(|cell| cell.span.end == offset))
        .filter(|&column| column < size)?;
    Some(CellAt { index, entry, point: Point::new(row, column), span: cells[column].span })
}

/// The board that an offset is in or above, or else the last one.
pub(crate) fn nearest_board<'a>(sheet: &'a Sheet, offset: usize) -> Option<(usize, &'a Entry)> {
    let index = sheet.board_from(offset).min(sheet.boards.len().checked_sub(1)?);
    Some((index, &sheet.boards[index]))
}

pub(crate) fn boards_within<'a>(sheet: &'a Sheet, span: Span) -> &'a [Entry] {
    let later = &sheet.boards[sheet.board_from(span.start)..];
    &later[..later.partition_point(|entry| entry.span.start <= span.end)]
}

/// A board with the directives above it.
pub(super) fn extent(sheet: &Sheet, entry: &Entry) -> Span {
    sheet.directives_of(entry).first().map_or(entry.outer, |first| first.span.to(entry.outer))
}
