//! LSP positions to byte offsets and back, in the encoding that was agreed.

use ropey::Rope;
use tower_lsp::lsp_types::{Position, PositionEncodingKind, Range};

use crate::ide::incremental::Change;
use crate::syntax::Span;

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub(super) const ALL: [Self; 3] = [Self::Utf8, Self::Utf16, Self::Utf32];

    pub(super) fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    pub(super) fn width_of(self, text: &str) -> usize {
        if text.is_ascii() { text.len() } else { text.chars().map(|character| self.width(character)).sum() }
    }

    fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

/// A document's text. Cloning it is cheap.
#[derive(Clone)]
pub(super) struct Buffer {
    rope: Rope,
    pub(super) encoding: Encoding,
}

impl Buffer {
    pub(super) fn new(text: &str, encoding: Encoding) -> Self {
        Self { rope: Rope::from_str(text), encoding }
    }

    pub(super) fn len(&self) -> usize {
        self.rope.len_bytes()
    }

    pub(super) fn text(&self) -> String {
        String::from(&self.rope)
    }

    /// The whole lines that cover a span, as far as the text goes.
    pub(super) fn whole_lines(&self, span: Span) -> Span {
        let last = self.rope.byte_to_line(span.end.min(self.len()));
        Span::new(span.start, self.rope.line_to_byte(last + 1))
    }

    pub(super) fn slice(&self, span: Span) -> String {
        self.rope.get_byte_slice(span.range()).map(String::from).unwrap_or_default()
    }

    pub(super) fn count_characters(&self, range: Range) -> usize {
        let span = self.span(range);
        self.rope.byte_to_char(span.end) - self.rope.byte_to_char(span.start)
    }

    /// Without a range, the whole text is replaced.
    pub(super) fn edit(&mut self, range: Option<Range>, text: &str) -> Change {
        let span = range.map_or(Span::new(0, self.len()), |range| self.span(range));
        let (start, end) = (self.rope.byte_to_char(span.start), self.rope.byte_to_char(span.end));
        self.rope.remove(start..end);
        self.rope.insert(start, text);
        Change { start: span.start, old_end: span.end, new_end: span.start + text.len() }
    }

    /// A column past the end means the end of the line, and one inside a character means its start.
    pub(super) fn offset(&self, position: Position) -> usize {
        let line = position.line as usize;
        let Some(content) = self.rope.get_line(line) else { return self.len() };
        let (mut offset, mut column) = (self.rope.line_to_byte(line), 0);
        for character in content.chars().take_while(|character| !matches!(character, '\n' | '\r')) {
            column += self.encoding.width(character);
            if column > position.character as usize {
                break;
            }
            offset += character.len_utf8();
        }
        offset
    }

    pub(super) fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Span::new(start.min(end), start.max(end))
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let offset = offset.min(self.len());
        let line = self.rope.byte_to_line(offset);
        let before = self.rope.get_byte_slice(self.rope.line_to_byte(line)..offset);
        let column = before.map_or(0, |before| match self.encoding {
            Encoding::Utf8 => before.len_bytes(),
            Encoding::Utf16 => before.len_utf16_cu(),
            Encoding::Utf32 => before.len_chars(),
        });
        Position::new(line as u32, column as u32)
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::fixture::seeded;

    /// Every offset that a cursor can have, with its position, by a walk through the text.
    fn places(text: &str, encoding: Encoding) -> Vec<(usize, Position)> {
        let (mut found, mut position) = (vec![(0, Position::default())], Position::default());
        for (offset, character) in text.char_indices() {
            match character {
                '\r' if text[offset + 1..].starts_with('\n') => continue,
                '\r' | '\n' => position = Position::new(position.line + 1, 0),
                _ => position.character += encoding.width(character) as u32,
            }
            found.push((offset + character.len_utf8(), position));
        }
        found
    }

    #[test]
    fn positions_out_of_range_are_clamped() {
        let buffer = Buffer::new("a😀\r\nb", Encoding::Utf16);
        let offsets = [(0, 2), (0, 99), (1, 99), (99, 0)]
            .map(|(line, column)| buffer.offset(Position::new(line, column)));
        assert_eq!(offsets, [1, 5, 8, 8]);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn edits_give_what_a_plain_string_gives(
            encoding in prop::sample::select(&Encoding::ALL[..]),
            edits in prop::collection::vec((any::<prop::sample::Index>(), 0..6usize, "[.x\r\n…😀\u{2028}\u{c}\u{feff}]{0,12}"), 1..20),
        ) {
            let (mut text, mut buffer) = (String::new(), Buffer::new("", encoding));
            for (start, length, new) in edits {
                let places = places(&text, encoding);
                let first = start.index(places.len());
                let (from, to) = (places[first], places[(first + length).min(places.len() - 1)]);
                buffer.edit(Some(Range::new(from.1, to.1)), &new);
                text.replace_range(from.0..to.0, &new);
            }
            prop_assert_eq!(&buffer.text(), &text);
            for (offset, position) in places(&text, encoding) {
                prop_assert_eq!((buffer.offset(position), buffer.position(offset)), (offset, position));
            }
        }
    }
}
