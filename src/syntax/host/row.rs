//! Finds the part of a host's line that is most like a row, with any labels and frame.
//!
//! ```text
//! rows.add("5 . x o . .\n");  // the ko        * | . x o . . |   White to play
//!           ^^^^^^^^^^^                          ^^^^^^^^^^^^^
//! ```

use crate::board::{Grid, Size};
use crate::syntax::glyph::{self, Doubt, Meaning};
use crate::syntax::line::{EdgeDigits, peel};
use crate::syntax::notation::{Alphabet, Notation};
use crate::syntax::span::Span;
use crate::syntax::thresholds::{LONGEST_HOST_LINE, is_most};

/// Marks that end a row's text wherever they stand.
const DELIMITERS: [&str; 8] = ["\\n", "\\r", "//", "/*", "*/", "<!--", "-->", "<-"];

/// Comment marks and the like, at the start of a line.
const MARGIN: &str = "/*#;%!->:,";

/// A possible row on a line of a host.
#[derive(Clone, Copy, Debug)]
pub(super) struct HostRow {
    pub(super) line: Span,
    /// The part of the line that is the row.
    pub(super) span: Span,
    /// How many cells it has, with the doubtful ones.
    pub(super) width: usize,
    pub(super) stones: usize,
    pub(super) empties: usize,
    /// How many cells are standard symbols.
    pub(super) standard: usize,
    /// Whether it has a `b` or a `w` that is read only as the initial of a colour.
    pub(super) has_initials: bool,
    pub(super) is_quoted: bool,
    /// Whether a second row stands in another string on its line.
    pub(super) has_second_row: bool,
    /// Whether it has a wide gap inside, as between two boards side by side.
    pub(super) has_wide_gap: bool,
}

impl HostRow {
    /// Nothing for a line without any symbol.
    pub(super) fn of_line(text: &str, line: Span, notation: Notation) -> Option<Self> {
        if line.range().len() > LONGEST_HOST_LINE {
            return None;
        }
        let (mut best, mut has_second_row) = (None::<(isize, &str)>, false);
        for chunk in chunks(&text[line], notation.alphabet) {
            let score = score(chunk, notation.alphabet);
            let is_second_row = best.is_some_and(|(most, other)| {
                let between = Span::of(other, text).end..Span::of(chunk, text).start;
                most == score && text.get(between).is_some_and(starts_string)
            });
            if score > best.map_or(0, |(most, _)| most) {
                (best, has_second_row) = (Some((score, chunk)), false);
            }
            has_second_row |= is_second_row;
        }
        let row = Self::at(text, line, Span::of(best?.1, text), notation);
        Some(Self { has_second_row, ..row })
    }

    /// Counts the cells in this span of a line.
    pub(super) fn at(text: &str, line: Span, span: Span, notation: Notation) -> Self {
        let row = peel(text, span, notation, EdgeDigits::RowNumber);
        // In `X1.` the `1` is a last-move mark only if the row is whole without it. The board's width may not be
        // known yet, so try the number of certain cells as the width.
        let own_size = Size::new(row.certain_cells(), Size::MAX_SIDE)
            .filter(|size| size.width() < row.cells.len() && is_most(size.width(), row.cells.len()));
        let unmarked = own_size.map(|size| {
            peel(
                text,
                span,
                Notation { grid: Grid::new(notation.grid.rules, size), ..notation },
                EdgeDigits::RowNumber,
            )
        });
        let cells = unmarked.filter(|other| other.cells.len() == row.certain_cells()).unwrap_or(row).cells;
        let count = |test: fn(Meaning) -> bool| cells.iter().filter(|cell| test(cell.meaning)).count();
        let gaps = || cells.windows(2).filter_map(|pair| text.get(pair[0].span.end..pair[1].span.start));
        let narrowest = gaps().map(str::len).min().unwrap_or(0);
        let is_wide_gap = |gap: &str| gap.len() > narrowest + 1 && gap.contains("  ");
        Self {
            line,
            span,
            width: cells.len(),
            stones: count(|meaning| {
                matches!(meaning, Meaning::Stone(_) | Meaning::Doubtful(Doubt::EitherColor))
            }),
            empties: count(|meaning| meaning == Meaning::Empty),
            standard: cells.iter().filter(|cell| cell.is_standard(text, notation.alphabet)).count(),
            has_initials: text[span].contains(|c| "bBwW".contains(c) && !notation.alphabet.has(c)),
            is_quoted: text[line.start..span.start].trim_end().ends_with(['"', '\''])
                || text[span].starts_with(['"', '\'']),
            has_second_row: false,
            has_wide_gap: gaps().any(is_wide_gap) || text[span].trim().contains("   ") && narrowest == 0,
        }
    }

    pub(super) fn cells(&self) -> usize {
        self.stones + self.empties
    }

    /// Whether it has nothing but cells.
    pub(super) fn is_clean(&self) -> bool {
        self.cells() == self.width
    }

    /// Whether it could be a row of a board of some size.
    pub(super) fn is_row(&self) -> bool {
        self.width > 1 && is_most(self.cells(), self.width)
    }
}

/// Whether the text between two chunks leads into another string, or line of one, and not into a comment.
fn starts_string(gap: &str) -> bool {
    (gap.trim_end().ends_with(['"', '\'']) || gap.ends_with("\\n")) && !gap.contains(['/', '#'])
}

fn is_symbol(character: char, alphabet: &Alphabet) -> bool {
    match character {
        '.' | '+' | 'x' | 'X' | 'o' | 'O' | 'b' | 'B' | 'w' | 'W' => true,
        _ if character.is_ascii() => alphabet.has(character),
        _ => alphabet.meaning(character).0 != Meaning::Doubtful(Doubt::Unknown),
    }
}

/// How much a chunk looks like a row: symbols count for it, and other letters against it.
fn score(chunk: &str, alphabet: &Alphabet) -> isize {
    let weight = |c: char| if is_symbol(c, alphabet) { 2 } else { -isize::from(c.is_alphabetic()) };
    chunk.chars().map(weight).sum()
}

/// The parts of a line between quotes, brackets and comment marks.
fn chunks<'a>(line: &'a str, alphabet: &Alphabet) -> Vec<&'a str> {
    if let Some(list) = list_of_characters(line) {
        return vec![list];
    }
    let (mut chunks, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(character) = line[at..].chars().next() {
        let length = delimiter(line, at, alphabet);
        if length > 0 {
            chunks.push(Span::new(start, at));
            start = at + length;
        }
        at += length.max(character.len_utf8());
    }
    chunks.push(Span::new(start, line.len()));
    let trimmed = |span: Span| {
        // Inside a string nothing is a comment mark, so only white space is trimmed.
        if line[..span.start].ends_with(['"', '\'']) && line[span.end..].starts_with(['"', '\'', '\\']) {
            line[span].trim()
        } else {
            without_margins(&line[span], alphabet)
        }
    };
    chunks.into_iter().map(trimmed).filter(|chunk| !chunk.is_empty()).collect()
}

/// The cells of `{'.', 'x', '.'},` from the first quote to the last.
fn list_of_characters(line: &str) -> Option<&str> {
    let start = line.find(['"', '\''])?;
    let quote = char::from(line.as_bytes()[start]);
    let mut rest = &line[start..];
    let mut commas = 0;
    while let Some((content, after)) = rest.strip_prefix(quote).and_then(|inner| inner.split_once(quote)) {
        let next = after.strip_prefix(',').map(str::trim_start).filter(|next| next.starts_with(quote));
        match (content.chars().count(), next) {
            (2.., _) => return None,
            (_, Some(next)) => (rest, commas) = (next, commas + 1),
            (_, None) => return (commas > 0).then(|| &line[start..line.len() - after.len()]),
        }
    }
    None
}

/// The length in bytes of the delimiter at this offset, or 0 if there is none.
fn delimiter(line: &str, at: usize, alphabet: &Alphabet) -> usize {
    let (before, rest) = line.split_at(at);
    let (mut ahead, mut behind) = (rest.chars(), before.chars().rev());
    let is_cell = |c: Option<char>| c.is_some_and(|c| is_symbol(c, alphabet));
    let Some(character) = ahead.next() else { return 0 };
    let is_delimiter = match character {
        // A declared backtick or `*` is a cell, unless it is part of a longer mark.
        '\\' | '/' | '*' | '<' | '-' => {
            let is_foreign = |mark: &&str| !mark.chars().all(|c| alphabet.has(c));
            let found = DELIMITERS.into_iter().filter(is_foreign).find(|mark| rest.starts_with(mark));
            let is_comment = rest.starts_with("-- ") && before.ends_with(' ') && !alphabet.has('-');
            return found.map_or(2 * usize::from(is_comment), str::len);
        }
        _ if alphabet.has(character) => false,
        '"' | '\'' | '`' | '{' | '}' | '=' => true,
        // `(X)`, `[X]` and `X)O` mark the last move.
        '(' | '[' => !(is_cell(ahead.next()) && matches!(ahead.next(), Some(')' | ']'))),
        ')' | ']' => {
            let is_closing = is_cell(behind.next());
            !(is_closing
                && (matches!(behind.next(), Some('(' | '[')) || character == ')' && is_cell(ahead.next())))
        }
        // A comment, or words after a wide gap, end the row.
        '#' => before.ends_with(char::is_whitespace) && (before.ends_with("  ") || has_word(rest, alphabet)),
        ' ' | '\t' => {
            let apart = before.ends_with(char::is_whitespace) || character == '\t';
            apart && has_word(rest[1..].split(char::is_whitespace).next().unwrap_or_default(), alphabet)
        }
        _ => false,
    };
    if is_delimiter { character.len_utf8() } else { 0 }
}

/// Whether a text has more letters that are no symbols than a slip would bring.
fn has_word(text: &str, alphabet: &Alphabet) -> bool {
    text.chars().filter(|&c| c.is_alphabetic() && !is_symbol(c, alphabet)).nth(1).is_some()
}

/// Trims comment marks from the start of a chunk, and punctuation from its end.
fn without_margins<'a>(chunk: &'a str, alphabet: &Alphabet) -> &'a str {
    let is_margin = |signs: &str, c: char| glyph::is_padding(c) || signs.contains(c) && !alphabet.has(c);
    let inner = chunk.trim_end_matches(|c| is_margin(",;\\", c));
    let bare = inner.trim_start_matches(|c| is_margin(MARGIN, c));
    // In `#..x..` the `#` may be a cell or a comment mark. Keep it: `drop_margin` decides from the other rows.
    let marks = &inner[..inner.len() - bare.len()];
    let is_lone_sign = marks.trim_start().len() == 1 && marks.ends_with(['#', '*', '-', '%']);
    if is_lone_sign { inner.trim_start() } else { bare }
}
