//! The layout of a board's rows, so that new cells and rows can be written like those around them.

use crate::syntax::{BoardNode, Meaning, ParsedFile, Row, Span};

/// How many rows are sampled to find the separator. An unread run of boards may have a thousand.
const SAMPLE: usize = 25;

/// What most often stands between two cells.
pub(crate) fn separator<'a>(parsed: &'a ParsedFile, node: &BoardNode) -> &'a str {
    let mut gaps: Vec<&str> =
        parsed.rows(node).take(SAMPLE).map(|row| row.separator(parsed.text())).collect();
    gaps.sort_unstable();
    gaps.chunk_by(|one, next| one == next).max_by_key(|alike| alike.len()).map_or("", |alike| alike[0])
}

/// How many cells of a row are not certainly empty.
pub(crate) fn stones(row: &Row) -> usize {
    row.cells.iter().filter(|cell| cell.meaning != Meaning::Empty).count()
}

/// What stands before a row's cells and after them, less any note or comment.
pub(crate) fn margins<'a>(text: &'a str, row: &Row) -> [&'a str; 2] {
    let Some((first, last)) = row.cells.first().zip(row.cells.last()) else { return ["", ""] };
    let end = row.note.map_or(row.content.end, |note| note.start).max(last.span.end);
    [&text[Span::new(row.line.start, first.span.start)], text[Span::new(last.span.end, end)].trim_end()]
}

fn digits(margin: &str) -> Option<&str> {
    margin.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())
}

/// The number that a row is labelled with.
pub(crate) fn label(text: &str, row: &Row) -> Option<isize> {
    margins(text, row).into_iter().find_map(digits)?.parse::<u16>().ok()?.try_into().ok()
}

/// Empty rows to stand above the row with the index `at`, with the spacing, frame and numbering of the others.
pub(crate) fn empty_rows(parsed: &ParsedFile, node: &BoardNode, at: usize, count: usize) -> Vec<String> {
    let (text, notation) = (parsed.text(), parsed.notation(node));
    let rows: Vec<Row> = parsed.rows(node).collect();
    let cells = vec![notation.symbol(None).to_string(); notation.width()].join(separator(parsed, node));
    let label_of = |index: usize| label(text, rows.get(index)?);
    let step = if label_of(0).zip(label_of(1)).is_some_and(|(one, next)| one < next) { 1 } else { -1 };
    let first = match at.checked_sub(1) {
        Some(above) => label_of(above).map(|number| number + step),
        None => label_of(0).map(|number| number - step * count as isize),
    };
    let row = |offset: usize| {
        let number = first.map(|first| (first + step * offset as isize).max(0));
        let length = |number: Option<isize>| number.map(|number| number.max(1).ilog10());
        let mismatch = |row: &&Row| {
            let is_whole = row.cells.len() == notation.width();
            (!is_whole, !row.has_independent_cells(), length(label(text, row)) != length(number))
        };
        // The margins are copied from the most similar row.
        let model = rows.iter().min_by_key(mismatch).map_or(["", ""], |row| margins(text, row));
        let [before, after] = model.map(|margin| match digits(margin).zip(number) {
            Some((old, new)) => margin.replacen(old, &format!("{new:>0$}", old.len()), 1),
            None => margin.to_owned(),
        });
        format!("{before}{cells}{after}")
    };
    (0..count).map(row).collect()
}
