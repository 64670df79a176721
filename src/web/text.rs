//! A text, and the conversion between its byte offsets and JavaScript's UTF-16 units.

use crate::syntax::{Span, next_line, rest_of_line};

#[derive(Default)]
pub(super) struct Text {
    text: String,
    /// The end of each character that is not ASCII, in bytes and in units.
    non_ascii: Vec<(usize, usize)>,
}

impl Text {
    pub(super) fn new(text: String) -> Self {
        let mut new = Self { text, non_ascii: Vec::new() };
        new.index_from(0);
        new
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    pub(super) fn len(&self) -> usize {
        self.text.len()
    }

    pub(super) fn replace(&mut self, span: Span, insert: &str) {
        self.text.replace_range(span.range(), insert);
        self.index_from(span.start);
    }

    fn index_from(&mut self, start: usize) {
        self.non_ascii.truncate(self.non_ascii.partition_point(|&(end, _)| end <= start));
        if self.text[start..].is_ascii() {
            return;
        }
        let mut units = self.units(start);
        for (offset, character) in self.text[start..].char_indices() {
            units += character.len_utf16();
            if !character.is_ascii() {
                self.non_ascii.push((start + offset + character.len_utf8(), units));
            }
        }
    }

    /// From a byte offset to UTF-16 units.
    pub(super) fn units(&self, offset: usize) -> usize {
        let before = &self.non_ascii[..self.non_ascii.partition_point(|&(end, _)| end <= offset)];
        before.last().map_or(offset, |&(end, units)| units + (offset - end))
    }

    /// From UTF-16 units to a byte offset. It rounds down within a character, and stops at the end of the text.
    pub(super) fn offset(&self, units: usize) -> usize {
        let before = &self.non_ascii[..self.non_ascii.partition_point(|&(_, end)| end <= units)];
        let offset = before.last().map_or(units, |&(offset, end)| offset.saturating_add(units - end));
        (0..=offset.min(self.len())).rfind(|&offset| self.text.is_char_boundary(offset)).unwrap_or(0)
    }

    pub(super) fn span(&self, from: usize, to: usize) -> Span {
        Span::new(self.offset(from), self.offset(to.max(from)))
    }

    /// The text from the start of a span to the end of the line in which it ends.
    pub(super) fn lines(&self, span: Span) -> Option<String> {
        let end = (span.end..self.len()).find(|&end| self.text.is_char_boundary(end)).unwrap_or(self.len());
        let end = next_line(&self.text, rest_of_line(&self.text, end).end);
        self.text.get(span.start..end).map(str::to_owned)
    }
}
