//! Takes the size of a board from its rows, where `size` is `square` or `any`.

use super::glyph::Meaning;
use super::line::{Line, LineKind, column_labels, peel, without_color_codes};
use super::notation::{Notation, SizeRule};
use super::segment::{Cursor, ends_paragraph};
use super::span::Span;
use super::thresholds::{LABELS, SLICE_MARGIN, SMALLEST_PRINTED_BOARD, is_most};
use crate::board::{Color, Grid, Size};

/// The size of the first board before the next blank line or directive. The size in `notation` is only a stand-in.
pub(super) fn measure(cursor: &mut Cursor, notation: Notation, rule: SizeRule) -> Option<Size> {
    let mut widths = Vec::new();
    while let Some(line) =
        cursor.next(notation).filter(|line| !ends_paragraph(line) && widths.len() < SLICE_MARGIN)
    {
        if line.kind != LineKind::Comment {
            widths.push(width_of(cursor.text, &line, notation));
        } else if with_hash_stones(&cursor.text[line.span], notation).is_some() {
            widths.push(Width { is_row: false, ..width_of(cursor.text, &line, notation) });
        } else if rule == SizeRule::Any {
            break;
        }
    }
    // A digit at the end of a bare row is a slip, unless most rows have one: `9..x......`.
    let having_one = |test: fn(&Width) -> bool| widths.iter().filter(|width| test(width)).count();
    let are_labels = is_most(having_one(|width| width.touches_number), having_one(|width| width.is_row));
    let lines: Vec<(usize, bool)> = (widths.iter())
        .map(|width| (width.cells + usize::from(width.touches_number && !are_labels), width.is_row))
        .collect();
    // The width that most of the first rows have. Lines with other symbols count only if they make a square.
    let rows = lines.iter().position(|&(_, is_row)| is_row).map(|first| {
        let is_in_board = |&&(width, is_row): &&(usize, bool)| is_row || width == lines[first].0;
        let above = lines[..first].iter().rev().take_while(is_in_board).count();
        &lines[first - above..first + lines[first..].iter().take_while(is_in_board).count()]
    });
    let having = |lines: &[(usize, bool)], width| lines.iter().filter(|line| line.0 == width).count();
    let is_square = |&side: &usize| {
        let alike = widths.iter().filter(|width| width.cells == side || width.fields == side).count();
        side >= SMALLEST_PRINTED_BOARD && is_most(alike, side.max(widths.len())) && alike <= side + LABELS
    };
    let (width, height) = match rows {
        Some(rows) => {
            let widths = rows.iter().rev().map(|&(width, _)| width);
            (widths.max_by_key(|&width| (having(rows, width), width == rows.len()))?, rows.len())
        }
        None => widths
            .iter()
            .flat_map(|width| [width.cells, width.fields])
            .find(is_square)
            .map(|side| (side, side))?,
    };
    let side = |cells: usize| cells.clamp(Size::MIN_SIDE, Size::MAX_SIDE);
    Size::new(side(width), side(if rule == SizeRule::Any { height } else { width }))
}

#[derive(Default)]
struct Width {
    cells: usize,
    /// Its words, or the characters of its one word: what its width would be in other symbols.
    fields: usize,
    /// Whether a number stands hard against its cells, and may be one more.
    touches_number: bool,
    /// Whether the line is a row whatever the size.
    is_row: bool,
}

fn width_of(text: &str, line: &Line, notation: Notation) -> Width {
    let text = without_color_codes(&text[line.span]);
    let text = with_hash_stones(&text, notation).map_or(text, Into::into);
    let words = text.split_whitespace().count();
    let fields = if words == 1 { text.trim().chars().count() } else { words };
    let row = peel(&text, Span::new(0, text.len()), notation, true);
    let touches =
        row.number.is_some_and(|(number, _)| number.end == row.body.start || number.start == row.body.end);
    let touches_number = touches && !is_labelled(&text);
    let (width, certain) = (row.cells.len() + usize::from(touches_number), row.certain_cells());
    let has_empty = row.cells.iter().any(|cell| cell.meaning == Meaning::Empty);
    let is_standard = row.cells.iter().all(|cell| cell.is_standard(&text, notation.alphabet));
    // The stand-in for the size could not tell labels of any other width.
    let are_labels_of = |count| {
        Size::new(count, count)
            .is_some_and(|size| column_labels(&text, Grid { size, ..notation.grid }).is_some())
    };
    if !is_standard && (line.is_decoration() || [width, words].into_iter().any(are_labels_of)) {
        return Width { fields, ..Width::default() };
    }
    let is_row = line.kind == LineKind::Row || is_most(certain, width) && (has_empty || is_standard);
    Width { cells: row.cells.len(), fields, touches_number, is_row: width >= Size::MIN_SIDE && is_row }
}

/// The line with a black stone for each `#`, if that makes it a row. Else a `#` stone would cut it short as a comment.
pub(super) fn with_hash_stones(line: &str, notation: Notation) -> Option<String> {
    let is_prose = |c: char| c.is_alphabetic() && !notation.alphabet.meaning(c).0.is_certain();
    if !line.contains('#') || line.contains(is_prose) || line.chars().all(|c| c == '#' || c.is_whitespace()) {
        return None;
    }
    let row = line.replace('#', &notation.symbol(Some(Color::Black)).to_string());
    let cells = peel(&row, Span::new(0, row.len()), notation, true).cells;
    (cells.len() >= Size::MIN_SIDE && cells.iter().all(|cell| cell.meaning.is_certain())).then_some(row)
}

/// Whether a line has more than its cells, so that a number that touches them may well be a label.
fn is_labelled(line: &str) -> bool {
    line.trim().contains(' ')
}
