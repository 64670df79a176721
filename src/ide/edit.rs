//! Edits that change a board, or the whole text, and disturb as little as they can.

use std::time::Duration;

use similar::{DiffTag, TextDiff};

use crate::board::{Board, Color, Point};
use crate::lint::{Context, Mode, fix};
use crate::syntax::{Edit, Entry, Sheet, Span};

/// Makes a board's rows show another position, in the layout that they have.
pub(super) fn rewrite(sheet: &Sheet, entry: &Entry, board: &Board) -> Vec<Edit> {
    let (text, mut edits) = (sheet.text(), Vec::new());
    for (row, wanted) in sheet.rows(entry).zip(board.rows()) {
        if !row.has_independent_cells() {
            let gap = if text[row.body].contains(' ') { " " } else { "" };
            let spelled = wanted.chars().map(String::from).collect::<Vec<_>>().join(gap);
            edits.extend((text[row.body] != spelled).then(|| Edit::replace(row.body, spelled)));
            continue;
        }
        let mut rest = wanted.as_str();
        for cells in row.cells.chunk_by(|one, next| one.span == next.span) {
            let (symbols, later) = rest.split_at(cells.len().min(rest.len()));
            let current = cells.iter().map(|cell| sheet.game.symbol(cell.meaning.stone().flatten()));
            edits.extend((!symbols.chars().eq(current)).then(|| Edit::replace(cells[0].span, symbols)));
            rest = later;
        }
    }
    edits
}

/// Places a stone on an empty point, or removes the one that is there.
pub(crate) fn toggle_stone(sheet: &Sheet, entry: &Entry, point: Point, color: Color) -> Vec<Edit> {
    let toggled = entry.board.map(|board| board.with(point, board.get(point).is_none().then_some(color)));
    toggled.map(|board| rewrite(sheet, entry, &board)).unwrap_or_default()
}

/// What [`fix`] does, as edits of whole lines.
pub(crate) fn fix_all(context: &Context, mode: Mode) -> Vec<Edit> {
    let text = context.text();
    let fixed = fix(text, context.sheet.game, context.settings, context.facts, mode);
    if fixed.fixes == 0 {
        return Vec::new();
    }
    // Past the time limit the edits are still right, only coarser.
    let diff = TextDiff::configure().timeout(Duration::from_millis(200)).diff_lines(text, &*fixed.text);
    let start = |line: usize| diff.old_slice(line).map_or(text.len(), |line| Span::of(line, text).start);
    let changes =
        diff.ops().iter().map(similar::DiffOp::as_tag_tuple).filter(|(tag, ..)| *tag != DiffTag::Equal);
    changes
        .map(|(_, old, new)| {
            Edit::replace(
                Span::new(start(old.start), start(old.end)),
                new.filter_map(|line| diff.new_slice(line)).collect::<String>(),
            )
        })
        .collect()
}
