//! Takes off whatever stands around a row's cells: comment, indentation, prefix, quotes, labels and frame.

use std::ops::BitOrAssign;

use super::Span;
use super::glyph::{
    Doubt, Meaning, is_bar, is_invisible, is_padding, is_quote, is_separator, meaning, narrow,
};
use super::split::{Cell, Style, split};
use crate::board::Game;

/// How many numbers on a line are tried as the repeat of its row number.
const MOST_NUMBERS: usize = 20;

/// The ways in which a board's layout departs from bare rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout(u16);

impl Layout {
    pub(super) const SPACES: Self = Self(1);
    pub(super) const SEPARATORS: Self = Self(1 << 1);
    pub(super) const ROW_NUMBERS: Self = Self(1 << 2);
    pub(super) const COLUMN_LABELS: Self = Self(1 << 3);
    pub(super) const FRAME: Self = Self(1 << 4);
    pub(super) const MARK: Self = Self(1 << 5);
    pub(super) const QUOTES: Self = Self(1 << 6);
    pub(super) const PREFIX: Self = Self(1 << 7);
    pub(super) const NOTE: Self = Self(1 << 8);
    pub(super) const INDENTATION: Self = Self(1 << 9);

    const NAMES: [(Self, &str); 10] = [
        (Self::SPACES, "spaces between cells"),
        (Self::SEPARATORS, "separators"),
        (Self::ROW_NUMBERS, "row numbers"),
        (Self::COLUMN_LABELS, "column labels"),
        (Self::FRAME, "a frame"),
        (Self::MARK, "a last-move mark"),
        (Self::QUOTES, "quotes"),
        (Self::PREFIX, "a prefix on its rows"),
        (Self::NOTE, "text beside it"),
        (Self::INDENTATION, "indentation"),
    ];

    pub(crate) fn is_bare(self) -> bool {
        self.0 == 0
    }

    /// Each departure, in words that can follow "board has".
    pub(crate) fn names(self) -> Vec<&'static str> {
        Self::NAMES.into_iter().filter(|(flag, _)| self.0 & flag.0 != 0).map(|(_, name)| name).collect()
    }
}

impl BitOrAssign for Layout {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A line, taken as a row.
#[derive(Debug, Default)]
pub(crate) struct Row {
    pub(crate) line: Span,
    pub(crate) cells: Vec<Cell>,
    pub(crate) layout: Layout,
    /// Everything before the comment, less white space at the end.
    pub(crate) content: Span,
    /// From the comment mark to the end of the line.
    pub(crate) comment: Option<Span>,
    /// Prose to the right of a repeated row number.
    pub(crate) note: Option<Span>,
    pub(super) number: Option<(Span, usize)>,
    /// Whether it has the `$$` of a Sensei's Library diagram.
    pub(super) diagram: bool,
    /// What is left for the cells and their separators.
    pub(crate) body: Span,
}

impl Row {
    /// Whether one cell's text can change alone. A mark belongs to its stone, and in a `$$` diagram the
    /// letter case of one stone changes the meaning of others.
    pub(crate) fn has_independent_cells(&self) -> bool {
        !self.diagram && self.layout.0 & Layout::MARK.0 == 0
    }

    /// The text that adds empty points after a cell, spaced as the row is.
    pub(crate) fn filling(&self, text: &str, game: Game, points: usize) -> String {
        format!("{}{}", self.separator(text), game.symbol(None)).repeat(points)
    }

    /// What stands between the last two cells.
    pub(crate) fn separator<'a>(&self, text: &'a str) -> &'a str {
        let gap = self.cells.last_chunk().and_then(|[one, next]| text.get(one.span.end..next.span.start));
        gap.filter(|gap| !gap.contains(['(', ')', '[', ']'])).unwrap_or_default()
    }

    pub(crate) fn invisible_characters<'a>(&self, text: &'a str) -> impl Iterator<Item = Span> + 'a {
        text[self.content].matches(is_invisible).map(|found| Span::of(found, text))
    }
}

/// `numbered` says whether digits at the ends of the line are a row number rather than cells.
pub(super) fn peel(text: &str, line: Span, game: Game, numbered: bool) -> Row {
    let (content, comment) = split_comment(&text[line]);
    let mut row = peel_content(text, content, game, numbered);
    if !comment.is_empty() {
        row.comment = Some(Span::of(comment, text));
        if row.cells.len() < game.size() {
            // In `. . # . .` the sign is a cell, which is worth saying rather than "row is short".
            let whole = peel_content(text, text[line].trim_end(), game, numbered);
            if whole.cells.len() == game.size() {
                row = whole;
            }
        }
    }
    Row { line, ..row }
}

/// Parts a line into what stands before its comment, less white space at the end, and the comment.
pub(crate) fn split_comment(line: &str) -> (&str, &str) {
    let starts_comment = |&at: &usize| {
        let before = &line[..at];
        before.ends_with(char::is_whitespace)
            && (line[at..].starts_with('#') || line[at..].starts_with("//") && !before.trim().is_empty())
    };
    let at = memchr::memchr2_iter(b'#', b'/', line.as_bytes()).find(starts_comment).unwrap_or(line.len());
    (line[..at].trim_end(), &line[at..])
}

fn peel_content(text: &str, content: &str, game: Game, numbered: bool) -> Row {
    let mut row = Row { content: Span::of(content, text), ..Row::default() };
    let mut rest = content.trim_matches(is_padding);
    let indented = content.trim_start_matches(is_invisible).starts_with(char::is_whitespace);

    if let Some(inner) = strip_prefix(rest) {
        row.diagram = rest.starts_with('$');
        row.layout |= Layout::PREFIX;
        rest = inner;
    }
    let mut quoted_fields = false;
    if let Some(inner) = strip_quotes(rest) {
        // A spreadsheet quotes each field. A list in source code looks the same but for its brackets, and
        // its symbols mean whatever that program says.
        quoted_fields = rest.starts_with(is_quote);
        row.layout |= Layout::QUOTES;
        rest = inner.trim_matches(is_padding);
    }
    if numbered {
        rest = strip_numbers(text, rest, game, &mut row);
    }
    if indented && row.number.is_none() {
        row.layout |= Layout::INDENTATION;
    }
    let inside = rest.trim_matches(|c| is_bar(c) || is_padding(c));
    if inside.len() != rest.trim_matches(is_padding).len() {
        row.layout |= Layout::FRAME;
    }
    row.body = Span::of(inside, text);
    row.cells = split(text, row.body, Style { game, quoted_fields }, &mut row.layout);
    row
}

/// Removes the `$$` of a diagram or the `>` of a quotation.
pub(super) fn strip_prefix(line: &str) -> Option<&str> {
    let quoted = || line.strip_prefix('>')?.trim_start_matches('>').strip_prefix(' ');
    line.strip_prefix("$$").or_else(quoted).map(|rest| rest.trim_start_matches(is_padding))
}

/// Removes what a string has around it in source code, as in `["...",` or `b"...\n" +`.
fn strip_quotes(line: &str) -> Option<&str> {
    let opened = line.trim_start_matches(['[', '{', '(', ' ']);
    let inner = opened.strip_prefix(['b', 'r']).unwrap_or(opened).strip_prefix(is_quote)?;
    let inner =
        inner.trim_end_matches([']', '}', ')', ',', ';', '+', '\\', ' ', '\t']).strip_suffix(is_quote)?;
    Some(inner.strip_suffix("\\n").unwrap_or(inner))
}

fn is_digit(character: char) -> bool {
    narrow(character).is_ascii_digit()
}

/// The number that the text begins with, and the rest.
fn leading_number(text: &str) -> Option<(&str, usize, &str)> {
    let (digits, rest) = text.split_at(text.find(|c| !is_digit(c)).unwrap_or(text.len()));
    let value = digits.chars().map(narrow).collect::<String>().parse().ok()?;
    Some((digits, value, rest))
}

/// Removes a row number from the left, the right or both, with any prose after a repeated one.
fn strip_numbers<'a>(text: &str, line: &'a str, game: Game, row: &mut Row) -> &'a str {
    let is_edge = |c| is_bar(c) || is_padding(c);
    let Some((digits, value, rest)) = leading_number(line.trim_start_matches(is_edge)) else {
        let cells = line.trim_end_matches(is_edge).trim_end_matches(is_digit);
        let Some((digits, value, _)) = leading_number(&line[cells.len()..]) else { return line };
        row.number = Some((Span::of(digits, text), value));
        row.layout |= Layout::ROW_NUMBERS;
        return cells;
    };
    row.number = Some((Span::of(digits, text), value));
    row.layout |= Layout::ROW_NUMBERS;

    // The dot of `1. ` is a cell if the cells are spaced.
    let after_dot = rest.strip_prefix(". ").filter(|cells| !cells.trim().contains(is_padding));
    let rest = after_dot.or_else(|| rest.strip_prefix([':', ')', '：'])).unwrap_or(rest);
    // A digit among the cells is a slip, and what looks like cells to the right may be a second board.
    let repeated =
        rest.split(|c| !is_digit(c)).filter(|digits| !digits.is_empty()).take(MOST_NUMBERS).find_map(
            |digits| {
                let (cells, from_digits) = rest.split_at(Span::of(digits, rest).start);
                let (_, again, after) = leading_number(from_digits)?;
                let note = after.trim_matches(|c| is_edge(c) || is_separator(c));
                let stands_apart = after.is_empty() || after.starts_with(is_edge);
                (again == value && stands_apart && !looks_like_cells(note, game)).then_some((cells, note))
            },
        );
    let Some((cells, note)) = repeated else { return rest };
    if !note.is_empty() {
        row.note = Some(Span::of(note, text));
        row.layout |= Layout::NOTE;
    }
    cells
}

/// Whether a text begins mostly with cells, or has nothing but digits.
fn looks_like_cells(note: &str, game: Game) -> bool {
    let symbols =
        note.chars().filter(|&c| !is_padding(c) && !is_separator(c) && !is_digit(c)).take(game.size());
    let cells = symbols.clone().filter(|&c| meaning(c, game).0 != Meaning::Doubtful(Doubt::Unknown));
    match symbols.count() {
        0 => !note.is_empty(),
        count => cells.count() * 2 > count,
    }
}
