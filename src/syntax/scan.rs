//! The first pass: says what each line is, looking at that line alone.

use super::clean::CleanBoard;
use super::glyph::{self, Doubt, Meaning, is_padding, is_separator};
use super::labels::column_labels;
use super::peel::{Row, peel, split_comment, strip_prefix};
use super::shape::{holds_a_row, is_case_line, is_shaped};
use super::span::{content_start, next_line, rest_of_line};
use super::{Cell, Span, clean, directive};
use crate::board::Game;

/// How many characters may stand between two rows on one line: quotes, a label or the sides of a frame.
const WIDEST_JOINT: usize = 8;

/// A line, or several lines that need no closer look.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    /// Without the last line end.
    pub(super) span: Span,
    /// The first line's number, from 0.
    pub(super) line: usize,
    pub(super) kind: Kind,
    /// How many rows this counts for: two for a joined row, none for the first half of a split one.
    pub(super) rows: u32,
    /// How many cells it has, if it is a row.
    pub(super) width: u32,
    /// Whether it is as wide as a board, in characters or in fields.
    pub(super) shaped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The rows of one clean board or several, by the first's place in [`Scan::clean`].
    Clean(u32),
    Row,
    /// A row, if the neighbours need one.
    PossibleRow,
    /// This many blank lines.
    Blank(u8),
    Comment,
    /// A directive, or a near miss of one.
    Directive,
    Number,
    Frame,
    ColumnLabels,
    Text,
}

impl Item {
    pub(super) fn new(span: Span, line: usize, kind: Kind) -> Self {
        Self { span, line, kind, rows: 0, width: 0, shaped: false }
    }

    pub(super) fn clean_row(span: Span, line: usize, game: Game) -> Self {
        Self { rows: 1, width: game.size() as u32, shaped: true, ..Self::new(span, line, Kind::Row) }
    }

    pub(super) fn is_row(&self) -> bool {
        matches!(self.kind, Kind::Clean(_) | Kind::Row)
    }

    pub(super) fn is_comment(&self) -> bool {
        matches!(self.kind, Kind::Comment | Kind::Directive)
    }

    pub(super) fn is_decoration(&self) -> bool {
        matches!(self.kind, Kind::Frame | Kind::ColumnLabels)
    }
}

pub(super) struct Scan {
    pub(super) items: Vec<Item>,
    pub(super) clean: Vec<CleanBoard>,
    /// The number that a further line would have.
    pub(super) end_line: usize,
}

/// `clean` is an earlier scan's list, whose memory is used again.
pub(super) fn scan(text: &str, game: Game, first_line: usize, mut clean: Vec<CleanBoard>) -> Scan {
    let (size, mut items) = (game.size(), Vec::<Item>::new());
    clean.clear();
    clean.reserve(text.len() / (size * (size + 1)) + 1);
    let (mut start, mut line) = (if first_line == 0 { content_start(text) } else { 0 }, first_line);
    // Where in a board this line seems to be. It only decides when the quick test is worth trying.
    let mut row_in_board = 0;
    while start < text.len() {
        let known = clean.len();
        if row_in_board == 0 {
            clean::boards(text, start, line, game, &mut clean);
        }
        if let Some(last) = clean[known..].last() {
            push_clean_boards(text, &clean, known, &mut items);
            (start, line) = (next_line(text, last.span.end), last.line + size);
            continue;
        }
        let span = rest_of_line(text, start);
        let item = if span.is_empty() {
            Item::new(span, line, Kind::Blank(1))
        } else {
            classify(text, span, line, game)
        };
        (start, line) = (next_line(text, span.end), line + 1);
        row_in_board = match item.kind {
            Kind::Row | Kind::Comment => (row_in_board + item.rows as usize) % size,
            _ => 0,
        };
        match (item.kind, items.last_mut()) {
            (Kind::Blank(_), Some(Item { kind: Kind::Blank(lines), span, .. })) if *lines < u8::MAX => {
                *lines += 1;
                span.end = item.span.end;
            }
            _ => items.push(item),
        }
    }
    Scan { items, clean, end_line: line }
}

/// Adds items for the evenly spaced boards from `first` on. Those in the middle are one item, since no
/// neighbour can treat them differently. The last two stay apart, for a stream to resume at.
fn push_clean_boards(text: &str, clean: &[CleanBoard], first: usize, items: &mut Vec<Item>) {
    let end = clean.len();
    let mut from = first;
    for to in [first + 1, end.saturating_sub(2), end - 1, end] {
        let Some(boards @ [head, ..]) = clean.get(from..to) else { continue };
        let game = Game::of(head.board.grid());
        if from > first && clean[from - 1].line + game.size() < head.line {
            let empty_line = Span::empty(next_line(text, clean[from - 1].span.end));
            items.push(Item::new(empty_line, head.line - 1, Kind::Blank(1)));
        }
        let item = Item::clean_row(head.span.to(clean[to - 1].span), head.line, game);
        items.push(Item {
            kind: Kind::Clean(from as u32),
            rows: (boards.len() * game.size()) as u32,
            ..item
        });
        from = to;
    }
}

pub(super) fn classify(text: &str, span: Span, line: usize, game: Game) -> Item {
    let item = |kind| Item::new(span, line, kind);
    if clean::row(&text[span], game).is_some() {
        return Item::clean_row(span, line, game);
    }
    let trimmed = text[span].trim_matches(is_padding);
    if trimmed.is_empty() {
        return item(Kind::Blank(1));
    } else if directive::recognise(trimmed).is_some() {
        return item(Kind::Directive);
    } else if trimmed.starts_with('#') {
        return item(Kind::Comment);
    } else if is_case_line(trimmed, game) {
        return item(Kind::Text);
    } else if column_labels(trimmed, game).is_some() {
        return item(Kind::ColumnLabels);
    } else if let Some(digits) = number(trimmed) {
        // A table's row with a label and no stones has only digits too. A count has no more fields than a row.
        let is_labelled_row = text[span].split([',', ';', '\t']).count() > game.size();
        return Item { shaped: digits.len() == game.size() || is_labelled_row, ..item(Kind::Number) };
    }
    let row = peel(text, span, game, true);
    let (kind, rows) = classify_row(text, &row, game);
    Item { rows, width: row.cells.len() as u32, shaped: is_shaped(text, &row, game), ..item(kind) }
}

/// What a line is by its share of cells and its width, and how many rows it counts for.
fn classify_row(text: &str, row: &Row, game: Game) -> (Kind, u32) {
    let (size, width) = (game.size(), row.cells.len());
    let is_cell = |meaning: Meaning| meaning.is_certain() || meaning == Meaning::Doubtful(Doubt::EitherColor);
    let cells = row.cells.iter().filter(|cell| is_cell(cell.meaning)).count();
    if (cells != size || width != size) && is_frame(&text[row.content]) {
        return (Kind::Frame, 0);
    }
    let has_empty = row.cells.iter().any(|cell| cell.meaning == Meaning::Empty);
    let is_spelled_right = || row.cells.iter().all(|cell| cell.is_standard(text, game));
    // Short words such as `box` and `Wow` are all cells, so a short line needs more to be a row.
    let is_row_being_typed = || width > 0 && row.number.is_none() && (has_empty || is_spelled_right());
    let is_letter = |cell: &Cell| !is_cell(cell.meaning) && text[cell.span].starts_with(char::is_alphabetic);
    let has_word = || row.cells.windows(2).any(|pair| pair.iter().all(is_letter)); // `Next......`
    let has_slips = cells * 2 > width && (width == size || width.abs_diff(size) <= 2 && !has_word()); // `..Q?.x...`
    let is_long_with_slips = cells * 4 >= width * 3 && width > size; // `.........Q.........`
    let is_row = if cells == width {
        width * 2 > size || is_row_being_typed()
    } else {
        has_slips || is_long_with_slips
    };

    let has_some_cells = cells > 0 && (cells == width || has_empty && cells * 3 >= width); // `Wow`, `..ab.`
    let is_one_word_of_the_width = width == size && !text[row.body].contains(' '); // `000120000`
    let joints = (cells / size).saturating_sub(1);
    if joints > 0 && cells.is_multiple_of(size) && width - cells <= joints * WIDEST_JOINT {
        (Kind::Row, joints as u32 + 1)
    } else if is_row {
        (Kind::Row, 1)
    } else if has_some_cells || is_one_word_of_the_width || holds_a_row(&text[row.content], game) {
        (Kind::PossibleRow, 0)
    } else {
        (Kind::Text, 0)
    }
}

/// The top or bottom of a frame, a rule between rows, or a spreadsheet's empty row.
fn is_frame(line: &str) -> bool {
    let line = line.trim_matches(is_padding);
    let line = strip_prefix(line).unwrap_or(line);
    let is_filler = |c| is_padding(c) || is_separator(c);
    let is_stroke = |c| is_filler(c) || glyph::is_dash(c) || glyph::is_junction(c) || matches!(c, '+' | ':');
    line.chars().all(is_filler) || line.chars().all(is_stroke) && line.matches(glyph::is_dash).count() >= 3
}

/// The digits of a line that holds a whole number and nothing else but padding and a comment.
pub(super) fn number(line: &str) -> Option<&str> {
    let content = split_comment(line).0.trim_start_matches(is_padding);
    let digits = strip_prefix(content)
        .unwrap_or(content)
        .trim_matches(|c| is_padding(c) || matches!(c, ',' | ';' | '"'));
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}
