//! Finds the nodes on the main line of each game in an SGF text.
//!
//! `sgf-parse` nests every move in the one before and frees them recursively, so a long game would overflow
//! the stack, and its errors have no place. It is therefore given one node at a time.

use super::error::{Cause, ImportError};

/// The properties of one node, as they are written.
#[derive(Clone, Copy)]
pub(super) struct NodeText<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
}

pub(super) fn is_sgf(text: &str) -> bool {
    text.trim_start().strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// The first value of a property. It needs no parsing, and so works on a text that is still wrongly decoded.
pub(crate) fn first_value<'a>(text: &'a str, property: &str) -> Option<&'a str> {
    let is_whole_name = |&(at, _): &(usize, &str)| text[..at].trim_end().ends_with([';', ']']);
    let (at, opening) = text
        .match_indices(&format!("{property}["))
        .find(is_whole_name)
        .map(|(at, found)| (at, found.len()))?;
    Some(text[at + opening..].split_once(']')?.0.trim())
}

/// The main lines of all games, each with at least its root. Prose may stand around the games.
pub(super) fn main_lines(text: &str) -> Result<Vec<Vec<NodeText<'_>>>, ImportError> {
    let mut scanner = Scanner { text, offset: 0, line: 1 };
    let mut games = Vec::new();
    while let Some(delimiter) = scanner.next_delimiter()? {
        if delimiter != b'(' {
            let found = char::from(delimiter).to_string();
            return Err(Cause::unexpected(&found, "`(;` to start a game").on_line(scanner.line));
        }
        games.push(scanner.game()?);
    }
    if games.is_empty() {
        return Err(Cause::Broken("found no game, expected `(;` to start one").anywhere());
    }
    Ok(games)
}

struct Scanner<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> Scanner<'a> {
    /// Reads from just after a game's `(` to its `)`.
    fn game(&mut self) -> Result<Vec<NodeText<'a>>, ImportError> {
        let first_line = self.line;
        let (mut nodes, mut depth, mut previous) = (Vec::new(), 1_usize, b'(');
        // The main line takes the first branch at every fork, so the first `)` ends it.
        let mut on_main_line = true;
        while depth > 0 {
            let (start, line) = (self.offset, self.line);
            let Some(delimiter) = self.next_delimiter()? else {
                return Err(
                    Cause::Broken("the game that starts here lacks a closing `)`").on_line(first_line)
                );
            };
            let text = &self.text[start..self.offset - 1];
            let expected = match (previous, delimiter) {
                (b';', _) => None,
                (b'(', b';') | (b')', b'(' | b')') if text.trim().is_empty() => None,
                (b'(', _) => Some("`;` after `(`"),
                _ => Some("`(` or `)` after a variation"),
            };
            if let Some(expected) = expected {
                return Err(Cause::unexpected(&self.text[start..self.offset], expected).on_line(self.line));
            }
            if previous == b';' && on_main_line {
                nodes.push(NodeText { line, text });
            }
            match delimiter {
                b'(' => depth += 1,
                b')' => (depth, on_main_line) = (depth - 1, false),
                _ => {}
            }
            previous = delimiter;
        }
        Ok(nodes)
    }

    /// Moves past the next `(`, `)` or `;` that is not inside a value.
    fn next_delimiter(&mut self) -> Result<Option<u8>, ImportError> {
        while let Some(byte) = self.next_byte() {
            match byte {
                b'(' | b')' | b';' => return Ok(Some(byte)),
                b'[' => self.skip_value()?,
                _ => {}
            }
        }
        Ok(None)
    }

    fn skip_value(&mut self) -> Result<(), ImportError> {
        let first_line = self.line;
        while let Some(byte) = self.next_byte() {
            match byte {
                b']' => return Ok(()),
                b'\\' => _ = self.next_byte(),
                _ => {}
            }
        }
        Err(Cause::Broken("the value that starts here lacks a closing `]`").on_line(first_line))
    }

    fn next_byte(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        let byte = *bytes.get(self.offset)?;
        self.offset += 1;
        self.line += usize::from(byte == b'\n' || byte == b'\r' && bytes.get(self.offset) != Some(&b'\n'));
        Some(byte)
    }
}
