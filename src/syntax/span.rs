//! Places in a text, edits to it, and its lines. A line ends at LF, CRLF or CR.

use std::iter;
use std::ops::{Index, Range};

/// A range of bytes, on character boundaries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub(crate) fn empty(at: usize) -> Self {
        Self::new(at, at)
    }

    /// Where `part`, which must be a slice of `text`, stands in it.
    pub(crate) fn of(part: &str, text: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Self::new(start, start + part.len())
    }

    /// From the start of this span to the end of a later one.
    #[must_use]
    pub(crate) fn to(self, later: Self) -> Self {
        Self::new(self.start, later.end)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Whether the spans overlap or meet.
    pub(crate) fn touches(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

impl Index<Span> for str {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.range()]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub(crate) span: Span,
    pub(crate) text: String,
}

impl Edit {
    pub(crate) fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub(crate) fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::empty(at), text)
    }

    pub(crate) fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }

    /// Merges edits that are in order into one for each line. One for each cell would take many times the memory
    /// of the text.
    pub(crate) fn by_lines(text: &str, edits: &[Self]) -> Vec<Self> {
        let between = |one: &Self, next: &Self| &text[one.span.end..next.span.start];
        let merged = |line: &[Self]| {
            let later = line.windows(2).flat_map(|pair| [between(&pair[0], &pair[1]), &pair[1].text]);
            Self::replace(
                line[0].span.to(line[line.len() - 1].span),
                later.fold(line[0].text.clone(), |all, part| all + part),
            )
        };
        edits.chunk_by(|one, next| !between(one, next).contains(['\n', '\r'])).map(merged).collect()
    }

    /// Applies edits that are in order and do not overlap.
    pub(crate) fn apply<'a>(text: &str, edits: impl IntoIterator<Item = &'a Self>) -> String {
        let (mut result, mut done) = (String::with_capacity(text.len()), 0);
        for edit in edits {
            result.extend([&text[done..edit.span.start], &edit.text]);
            done = edit.span.end;
        }
        result + &text[done..]
    }
}

/// Where the first line starts: after the byte order mark, if there is one.
pub(crate) fn content_start(text: &str) -> usize {
    if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 }
}

/// The rest of the line from this offset, without its line end.
#[inline]
pub(crate) fn rest_of_line(text: &str, start: usize) -> Span {
    let rest = &text.as_bytes()[start..];
    let length =
        if rest.starts_with(b"\n") { 0 } else { memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()) };
    Span::new(start, start + length)
}

/// The line that holds this offset, without its line end or a byte order mark.
pub(crate) fn line_at(text: &str, offset: usize) -> Span {
    let before = &text.as_bytes()[..offset];
    rest_of_line(text, memchr::memrchr2(b'\n', b'\r', before).map_or(content_start(text), |end| end + 1))
}

/// The start of the line after the one that ends here.
#[inline]
pub(crate) fn next_line(text: &str, line_end: usize) -> usize {
    match text.as_bytes()[line_end..] {
        [b'\r', b'\n', ..] => line_end + 2,
        [] => line_end,
        _ => line_end + 1,
    }
}

/// The lines that start within a span, without their line ends.
pub(crate) fn lines(text: &str, within: Span) -> impl Iterator<Item = Span> {
    let mut start = within.start;
    iter::from_fn(move || {
        let line = (start < within.end).then(|| rest_of_line(text, start))?;
        start = next_line(text, line.end);
        Some(line)
    })
}

/// Lines together with the last one's line end: what to delete to be rid of them.
pub(crate) fn with_line_end(text: &str, lines: Span) -> Span {
    Span::new(lines.start, next_line(text, lines.end))
}

/// The line end that new lines should have: the text's first.
pub(crate) fn line_ending(text: &str) -> &str {
    let end = rest_of_line(text, 0).end;
    if end == text.len() { "\n" } else { &text[end..next_line(text, end)] }
}

/// A place in a text. Both numbers count from 1, and columns count characters.
///
/// ```
/// let found = boardlint::lint(".........\n....?....\n", boardlint::Game::Go9, &Default::default());
/// let start = found.iter().find(|found| found.rule == "invalid-character").unwrap().start;
/// assert_eq!((start.line, start.column), (2, 5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Location {
    /// The line.
    pub line: usize,
    /// The column. A byte order mark takes none.
    pub column: usize,
}

/// Turns offsets into lines and columns.
pub(crate) struct LineIndex<'a> {
    text: &'a str,
    starts: Vec<usize>,
    lines_before: usize,
}

impl<'a> LineIndex<'a> {
    /// `lines_before` is for a text that is a later part of its file.
    pub(crate) fn new(text: &'a str, lines_before: usize) -> Self {
        let later = lines(text, Span::new(0, text.len())).filter(|line| line.end < text.len());
        let starts = iter::once(content_start(text)).chain(later.map(|line| next_line(text, line.end)));
        Self { text, starts: starts.collect(), lines_before }
    }

    pub(crate) fn locate(&self, offset: usize) -> Location {
        let line = self.starts.partition_point(|&start| start <= offset).max(1);
        let before = self.text.get(self.starts[line - 1]..offset).unwrap_or_default();
        Location { line: self.lines_before + line, column: before.chars().count() + 1 }
    }
}
