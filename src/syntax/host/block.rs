//! Decides which lines around a row are a board. In source code, a false board is worse than a missed partial one.

use std::collections::VecDeque;

use super::row::HostRow;
use crate::board::{Grid, Size};
use crate::syntax::line::is_frame;
use crate::syntax::notation::{Notation, SizeRule};
use crate::syntax::span::{Span, line_at, next_line, rest_of_line};
use crate::syntax::thresholds::{
    FEWEST_HOST_ROWS, LABELS, LONGEST_HOST_LINE, MOST_SLIPS, SMALLEST_EMPTY_HOST_BOARD, is_most,
};

/// How many lines below a block may have been looked at: a board with a line between all its rows, and a few more.
pub(super) const LOOKAHEAD: usize = 2 * Size::MAX_SIDE + 2 * MOST_SLIPS + 2;

#[derive(Clone, Copy)]
pub(super) struct BlockSearch<'a> {
    pub(super) text: &'a str,
    pub(super) notation: Notation<'a>,
    pub(super) size: SizeRule,
    /// Whether the configured `start` stands just above, so that a board is expected.
    pub(super) is_announced: bool,
    /// The start of the first line that may be looked at.
    pub(super) search_start: usize,
}

pub(super) struct HostBlock {
    /// Never empty. Any line between two of them is a comment, a rule or blank.
    pub(super) rows: VecDeque<HostRow>,
    pub(super) is_board: bool,
}

impl BlockSearch<'_> {
    /// The block around a line, if that is a row.
    pub(super) fn block(mut self, line: Span) -> Option<HostBlock> {
        if let (SizeRule::Square | SizeRule::Any, Some(widest)) =
            (self.size, Size::new(Size::MAX_SIDE, Size::MAX_SIDE))
        {
            self.notation.grid = Grid::new(self.notation.grid.rules, widest);
        }
        let first = self.row_on(line).filter(HostRow::is_row)?;
        let mut rows = VecDeque::from([first]);
        self.add_touching(&mut rows, usize::MAX);
        let width = usual_width(&rows);
        // `...` above a board is no row of it.
        while rows.len() > 1 && !fits(&rows[0], width) {
            rows.pop_front();
        }
        let height = match self.size {
            SizeRule::Fixed(size) => Some(size.height()),
            SizeRule::Square => Some(width),
            SizeRule::Any => None,
        };
        while rows.len() > 1 && !rows.back().is_some_and(|last| fits(last, width)) {
            rows.pop_back();
        }
        self.add_later_pieces(&mut rows, width, height);
        self.add_slips_at_ends(&mut rows, width, height);
        self.drop_margin(&mut rows);
        let is_board = self.is_board(&rows);
        Some(HostBlock { rows, is_board })
    }

    fn row_on(&self, line: Span) -> Option<HostRow> {
        HostRow::of_line(self.text, line, self.notation)
    }

    fn below(&self, line: Span) -> Option<Span> {
        let start = next_line(self.text, line.end);
        (start < self.text.len()).then(|| rest_of_line(self.text, start))
    }

    fn above(&self, line: Span) -> Option<Span> {
        let before = self.text.get(self.search_start..line.start).filter(|before| !before.is_empty())?;
        Some(line_at(self.text, line.start - if before.ends_with("\r\n") { 2 } else { 1 }))
    }

    /// Adds the rows directly below the last, up to `most` in all. It stops after a few in a row of quite another
    /// width.
    fn add_touching(&self, rows: &mut VecDeque<HostRow>, most: usize) {
        let (mut width, mut odd) = (rows.back().map_or(0, |last| last.width), 0);
        while let Some(next) = rows.back().and_then(|last| self.row_on(self.below(last.line)?))
            && next.is_row()
            && rows.len() < most
        {
            if fits(&next, width) || rows.len() <= MOST_SLIPS {
                width = if rows.len() <= MOST_SLIPS { width.max(next.width) } else { width };
                odd = 0;
            } else if odd < MOST_SLIPS {
                odd += 1;
            } else {
                break;
            }
            rows.push_back(next);
        }
    }

    /// A line that is no row by itself, but stands where one does and is written as its neighbour is: `"??-??",`.
    fn damaged_row(&self, line: Span, neighbour: &HostRow) -> Option<HostRow> {
        let written = &self.text[line];
        let margin = &self.text[neighbour.line.start..neighbour.span.start];
        let is_code = |c: char| c.is_alphanumeric() || "=([{".contains(c);
        let inner = if neighbour.is_quoted && !self.text[neighbour.span].starts_with(['"', '\'']) {
            let (lead, rest) = written.split_once(margin.trim_end().chars().next_back()?)?;
            let inner = rest.split(['"', '\'', '\\']).next()?;
            Some(inner).filter(|_| !lead.contains(is_code) || margin.starts_with(lead))?
        } else {
            written.strip_prefix(margin)?
        };
        let inner = inner.trim();
        let expected = self.text[neighbour.span].chars().count();
        let row = (inner.len() <= LONGEST_HOST_LINE)
            .then(|| HostRow::at(self.text, line, Span::of(inner, self.text), self.notation))?;
        let is_as_long = inner.chars().count() == expected && row.width == neighbour.width;
        (!is_frame(inner) && (is_as_long || row.width > 0 && row.is_clean())).then_some(row)
    }

    /// Whether a line may stand inside a board without being a row: a comment, a rule or nothing.
    fn is_comment_or_rule(&self, line: Span) -> bool {
        let written = self.text[line].trim();
        is_frame(written.trim_matches(['"', '*', '>', '/', '#', ',']).trim_end_matches("\\n"))
            || ["#", "//", "/*", "*", "--", ";", "%"].iter().any(|mark| written.starts_with(mark))
    }

    /// Continues past a damaged row, a comment or a rule, but only if the rows then have about a board's height.
    fn add_later_pieces(&self, rows: &mut VecDeque<HostRow>, width: usize, height: Option<usize>) {
        let certain = rows.len();
        let most = height.unwrap_or(Size::MAX_SIDE).min(Size::MAX_SIDE);
        while let Some(last) = rows.back().copied().filter(|_| rows.len() < most)
            && let Some(gap) = self.below(last.line)
            && let Some(next) = self.below(gap).and_then(|line| self.row_on(line))
            && next.is_row()
            && next.width == width
        {
            match self.damaged_row(gap, &next) {
                Some(row) if height.is_some() || row.is_quoted || row.cells() > 0 => rows.push_back(row),
                _ if height.is_some() && self.is_comment_or_rule(gap) => {}
                _ => break,
            }
            rows.push_back(next);
            self.add_touching(rows, most + 2);
        }
        if height.is_some_and(|height| rows.len() > height || rows.len() + 1 < height) {
            rows.truncate(certain);
        }
    }

    /// Adds a first or last row that is too damaged to be found by itself.
    fn add_slips_at_ends(&self, rows: &mut VecDeque<HostRow>, width: usize, height: Option<usize>) {
        let slip = |line: Option<Span>, rows: &VecDeque<HostRow>, neighbour: HostRow| {
            let found = self.row_on(line?).filter(|row| row.is_row() && fits(row, width));
            let is_lacking = height.is_some_and(|height| rows.len() + 1 == height);
            let damaged = self.damaged_row(line?, &neighbour);
            // Column labels can pass for stones (`B`, `O`, `W`, `X`), so an unquoted row needs an empty point.
            found.or(damaged.filter(|row| is_lacking && (row.is_quoted || row.empties > 0)))
        };
        for _ in 0..MOST_SLIPS {
            if let Some(row) = slip(self.above(rows[0].line), rows, rows[0]) {
                rows.push_front(row);
            }
        }
        let last = rows[rows.len() - 1];
        rows.extend(slip(self.below(last.line), rows, last));
    }

    /// Takes off a first column that only looks like cells: letters that label the rows, or comment marks.
    fn drop_margin(&self, rows: &mut VecDeque<HostRow>) {
        let first = |row: &HostRow| self.text[row.span].chars().next().unwrap_or_default();
        let steps = rows.iter().zip(rows.iter().skip(1)).map(|(one, next)| (first(one), first(next)));
        let is_step = |&(one, next): &(char, char)| {
            one.is_ascii_alphabetic()
                && next.is_ascii_alphabetic()
                && u32::from(one).abs_diff(next.into()) == 1
        };
        let is_lettered = is_most(steps.filter(is_step).count(), rows.len());
        let is_repeated = |row: &&HostRow| self.text[row.span].ends_with(first(row));
        let is_lettered_twice = is_lettered && is_most(rows.iter().filter(is_repeated).count(), rows.len());
        let (mark, width) = (first(&rows[0]), usual_width(rows));
        let is_whole = match self.size {
            SizeRule::Fixed(size) => width == size.width(),
            SizeRule::Square | SizeRule::Any => width == rows.len(),
        };
        let is_comment = "#*;%-/".contains(mark)
            && !(is_whole && rows.iter().any(HostRow::is_clean))
            && rows.iter().all(|row| !row.is_quoted && first(row) == mark);
        for row in rows.iter_mut().filter(|_| is_lettered || is_comment) {
            let label = first(row);
            let rest = self.text[row.span][label.len_utf8()..].trim_start_matches([':', ' ', '\t']);
            let rest = rest.strip_suffix(label).filter(|_| is_lettered_twice).unwrap_or(rest);
            *row = HostRow::at(self.text, row.line, Span::of(rest.trim_end(), self.text), self.notation);
        }
    }

    /// Whether these are only some rows of a board, as in a comment on a shape, or where code makes the empty ones:
    /// `''' + EMPTY_ROW * 4`.
    fn is_partial_board(&self, rows: &VecDeque<HostRow>, width: usize) -> bool {
        let height = match self.size {
            SizeRule::Fixed(size) if size.width() == width => size.height(),
            SizeRule::Fixed(_) | SizeRule::Square => width,
            SizeRule::Any => return false,
        };
        let repeats = |code: &str| {
            let is_count = |after: &str| after.trim_start().starts_with(|c: char| c.is_ascii_digit());
            let is_product = |(before, after): (&str, &str)| !before.trim().is_empty() && is_count(after);
            let code = code.split("/*").next().unwrap_or_default();
            code.contains("repeat(") || code.rsplit_once('*').is_some_and(is_product)
        };
        let (first, last) = (rows[0], rows[rows.len() - 1]);
        let around = [
            self.above(first.line),
            Some(Span::new(first.line.start, first.span.start)),
            Some(Span::new(last.span.end, last.line.end)),
            self.below(last.line),
        ];
        let is_completed = || around.into_iter().flatten().any(|code| repeats(&self.text[code]));
        !is_most(rows.len(), height) || rows.len() < height && is_completed()
    }

    /// Whether these rows are a board, to be read or reported. If not, they are ignored like any other code.
    fn is_board(&self, rows: &VecDeque<HostRow>) -> bool {
        let (width, height) = (usual_width(rows), rows.len());
        let count = |test: &dyn Fn(&HostRow) -> bool| rows.iter().filter(|row| test(row)).count();
        let has_stones = count(&|row| row.stones > 0) > 0;
        let is_mostly_rows = is_most(count(&|row| row.width == width && row.is_clean()), height);
        if width > Size::MAX_SIDE
            || count(&|row| row.has_second_row) > 0
            || is_most(count(&|row| row.has_wide_gap), height)
            || self.is_partial_board(rows, width)
        {
            return false;
        } else if self.is_announced {
            return height >= Size::MIN_SIDE && 2 * count(&|row| row.is_clean()) >= height;
        }
        // Strings that only happen to follow each other do not stand in one column.
        let column = |row: &HostRow| row.span.start - row.line.start;
        let is_in_column =
            |model: &HostRow| is_most(count(&|row| column(row).abs_diff(column(model)) <= LABELS), height);
        if !rows.iter().take(FEWEST_HOST_ROWS).any(is_in_column) {
            return false;
        }
        // Boxes, and rules of `+` or `x`, are made of characters that could be cells.
        let has_own_symbols = count(&|row| row.standard > 0) > 0 || has_stones;
        if height < FEWEST_HOST_ROWS
            || !is_mostly_rows
            || !has_own_symbols
            || count(&|row| row.empties > 0) == 0
        {
            return false;
        }
        let is_wide = width >= SMALLEST_EMPTY_HOST_BOARD;
        // Short words and paths such as `BOM` and `.b.` are nearly rows, so a narrow board needs a plain stone.
        let has_plain_stone = count(&|row| row.stones > 0 && row.is_clean() && !row.has_initials) > 0;
        let has_stones = has_stones && (is_wide || has_plain_stone);
        let is_square = width == height && (has_stones && width >= FEWEST_HOST_ROWS || is_wide);
        match self.size {
            SizeRule::Fixed(size) if width == size.width() => {
                is_wide
                    || has_stones && height.abs_diff(size.height()) <= 1
                    || height == size.height() && width > FEWEST_HOST_ROWS
            }
            // Every row is one too short or too long, or it is a whole board of another size.
            SizeRule::Fixed(size) => {
                has_stones
                    && is_wide
                    && (is_square || height == size.height() && width.abs_diff(size.width()) == 1)
            }
            SizeRule::Square => {
                is_square
                    || is_wide && (height.abs_diff(width) == 1 || has_stones && height > FEWEST_HOST_ROWS)
            }
            SizeRule::Any => {
                height <= Size::MAX_SIDE
                    && (has_stones && width >= FEWEST_HOST_ROWS
                        || is_wide && height >= SMALLEST_EMPTY_HOST_BOARD)
            }
        }
    }
}

/// The width that most of the first rows have, and of two the greater.
fn usual_width(rows: &VecDeque<HostRow>) -> usize {
    let widths = || rows.iter().take(Size::MAX_SIDE).map(|row| row.width);
    widths().max_by_key(|&width| (widths().filter(|&other| other == width).count(), width)).unwrap_or(0)
}

/// Whether a line is a row of a board this wide, perhaps with a slip, or two such rows.
fn fits(row: &HostRow, width: usize) -> bool {
    let is_near = row.width.abs_diff(width) <= MOST_SLIPS || row.is_clean() && row.width <= 2 * width;
    is_near && is_most(row.cells(), width)
}
