//! Text to boards, with spans and reading problems. Never fails, and knows only `board`.
//!
//! The passes, in order: `scan` says what each line is, `settle` lets neighbours decide the doubtful ones,
//! `group` and `cut` find the boards, `cells` and `habits` judge each board's characters, and `build` ties
//! them together with the directives.

mod build;
mod carry;
mod cells;
mod clean;
mod cut;
mod directive;
mod glyph;
mod group;
mod guess;
mod habits;
mod labels;
mod peel;
mod problem;
mod scan;
mod settle;
mod shape;
mod span;
mod split;
#[cfg(test)]
pub(crate) mod tests;

use std::borrow::Cow;
use std::ops::Range;

use build::{Extent, build};
use carry::Carry;
pub(crate) use directive::{Directive, DirectiveFault, Key, would_be_directive};
pub(crate) use glyph::{Doubt, Meaning, is_invisible};
pub(crate) use guess::{certain_rows, guess_game};
pub(crate) use peel::{Layout, Row, split_comment};
pub(crate) use problem::{Problem, ProblemKind};
pub use span::Location;
pub(crate) use span::{
    Edit, LineIndex, Span, content_start, line_at, line_ending, lines, next_line, with_line_end,
};
pub(crate) use split::Cell;

use crate::board::{Board, Game, Point, Position, Variant};

/// A text and all that was read from it.
#[derive(Debug)]
pub(crate) struct Sheet<'a> {
    text: Cow<'a, str>,
    pub(crate) game: Game,
    /// How many lines of the file stand before this text.
    pub(crate) lines_before: usize,
    pub(crate) boards: Vec<Entry>,
    pub(crate) count: Option<Count>,
    /// The directives that belong to a board, in order.
    pub(crate) directives: Vec<Directive>,
    /// Each `# allow-file:`.
    pub(crate) file_directives: Vec<Directive>,
    pub(crate) problems: Vec<Problem>,
    /// The value of each `# name:`, in order.
    names: Vec<Span>,
}

/// The number of boards that a file declares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count {
    /// The digits; empty if they stand in an earlier part of the file.
    pub(crate) span: Span,
    pub(crate) value: usize,
}

/// A board as it stands in the text, or a run of rows that could not be cut into boards.
#[derive(Debug)]
pub(crate) struct Entry {
    /// From the start of the first row's line to the end of the last row's.
    pub(crate) span: Span,
    /// The same, with the frame and labels above and below.
    pub(crate) outer: Span,
    /// The first row's line, from 0.
    pub(crate) line: usize,
    /// Nothing if the board is unread.
    pub(crate) board: Option<Board>,
    pub(crate) variant: Variant,
    directives: Range<usize>,
    /// Nothing if the span holds clean rows and no other line.
    loose: Option<Box<LooseRows>>,
}

#[derive(Debug)]
struct LooseRows {
    lines: Vec<Span>,
    /// How many rows the lines count for.
    rows: usize,
    numbered: bool,
    is_other_game: bool,
}

impl Entry {
    /// Nothing if the board is unread.
    #[inline]
    pub(crate) fn position(&self) -> Option<Position> {
        Some(Position { board: self.board?, variant: self.variant, to_move: None })
    }

    pub(crate) fn is_other_game(&self) -> bool {
        self.loose.as_ref().is_some_and(|loose| loose.is_other_game)
    }
}

/// Reads a whole file. `variant` holds until a directive names another.
pub(crate) fn read(text: &str, game: Game, variant: Variant) -> Sheet<'_> {
    build(text, &mut Carry::new(game, variant), Extent::Last)
}

/// Reads a whole file into a sheet that owns the text.
pub(crate) fn read_owned(text: String, game: Game, variant: Variant) -> Sheet<'static> {
    let without_text = read(&text, game, variant).with_text(Cow::Borrowed(""));
    without_text.with_text(Cow::Owned(text))
}

/// The boards as the judge's format has them, with their count.
pub(crate) fn judge_text(boards: &[Board]) -> String {
    let written = boards
        .iter()
        .map(|board| format!("{}{board}", "\n".repeat(Game::of(board.grid()).judge_blank_lines())));
    std::iter::once(format!("{}\n", boards.len())).chain(written).collect()
}

/// Reads a file of any length, a part at a time.
///
/// A run of boards with nothing between them is given out before its end is seen. If its rows then do not
/// add up, a later part has the problem, and the boards given out must not be trusted.
pub(crate) struct Stream(Carry);

impl Stream {
    /// A part of this size is read whole even if no board ends in it, which bounds the memory.
    const LONGEST_PART: usize = 8 << 20;

    pub(crate) fn new(game: Game, variant: Variant) -> Self {
        Self(Carry::new(game, variant))
    }

    pub(crate) fn lines_read(&self) -> usize {
        self.0.lines
    }

    /// Reads as far into these whole lines as is certain. The sheet's text is what was read: the next call
    /// must begin with the rest.
    pub(crate) fn read<'a>(&mut self, text: &'a str, is_last: bool) -> Sheet<'a> {
        let sheet = build(text, &mut self.0, if is_last { Extent::Last } else { Extent::Open });
        if !is_last && sheet.text.is_empty() && text.len() > Self::LONGEST_PART {
            return build(text, &mut self.0, Extent::Closed);
        }
        sheet
    }
}

impl<'t> Sheet<'t> {
    fn with_text<'new>(self, text: Cow<'new, str>) -> Sheet<'new> {
        let Self { game, lines_before, boards, count, directives, file_directives, problems, names, .. } =
            self;
        Sheet { text, game, lines_before, boards, count, directives, file_directives, problems, names }
    }

    pub(crate) fn into_text(self) -> Cow<'t, str> {
        self.text
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn directives_of(&self, entry: &Entry) -> &[Directive] {
        &self.directives[entry.directives.clone()]
    }

    pub(crate) fn name_of(&self, entry: &Entry) -> Option<&str> {
        let above = self.directives_of(entry).first()?.span.start;
        let name = *self.names.get(self.names.partition_point(|name| name.start < above))?;
        (name.end <= entry.span.start && !name.is_empty()).then(|| &self.text()[name])
    }

    /// The lines of a board's rows.
    pub(crate) fn row_lines<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = Span> + 'a {
        let listed = entry.loose.iter().flat_map(|loose| loose.lines.iter().copied());
        listed.chain(lines(self.text(), if entry.loose.is_some() { Span::empty(0) } else { entry.span }))
    }

    /// Whether other lines stand among a board's rows.
    pub(crate) fn is_in_pieces(&self, entry: &Entry) -> bool {
        let is_gap = |pair: &[Span]| next_line(self.text(), pair[0].end) != pair[1].start;
        entry.loose.as_ref().is_some_and(|loose| loose.lines.windows(2).any(is_gap))
    }

    /// How many rows a board has. An unread one may have any number.
    pub(crate) fn row_count(&self, entry: &Entry) -> usize {
        entry.loose.as_ref().map_or(self.game.size(), |loose| loose.rows)
    }

    pub(crate) fn row(&self, entry: &Entry, line: Span) -> Row {
        peel::peel(self.text(), line, self.game, entry.loose.as_ref().is_some_and(|loose| loose.numbered))
    }

    pub(crate) fn rows<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = Row> + 'a {
        self.row_lines(entry).map(|line| self.row(entry, line))
    }

    /// Where a point is written.
    pub(crate) fn cell_span(&self, entry: &Entry, point: Point) -> Option<Span> {
        let line = self.row_lines(entry).nth(point.row())?;
        match entry.loose {
            Some(_) => self.row(entry, line).cells.get(point.column()).map(|cell| cell.span),
            None => Some(Span::new(line.start + point.column(), line.start + point.column() + 1)),
        }
    }

    /// The place of the board that holds this offset, or else of the next board; past the last, their number.
    pub(crate) fn board_from(&self, offset: usize) -> usize {
        self.boards.partition_point(|entry| entry.outer.end < offset)
    }
}
