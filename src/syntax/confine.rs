//! What may be edited in a host: anything inside a Markdown fence, and elsewhere only one cell for another.

use super::glyph::Meaning;
use super::line::{EdgeDigits, Row, peel};
use super::parsed::{BoardNode, ParsedFile};
use super::span::{Edit, Span};

impl ParsedFile<'_> {
    /// These edits as they may be made in this file, or nothing if any of them may not.
    pub(crate) fn confine(&self, edits: Vec<Edit>) -> Option<Vec<Edit>> {
        if self.host().is_none() {
            return Some(edits);
        }
        let mut confined = Vec::new();
        for edit in edits {
            match self.places.fence(edit.span) {
                Some(fence) if !fence.has_margin => confined.push(edit),
                Some(_) => confined.push(self.within_line(edit)?),
                None => confined.extend(self.cell_by_cell(&edit)?),
            }
        }
        Some(confined)
    }

    /// How to write a symbol into a row whose other cells stay. In a `$$` diagram, lower-case letters among upper-case
    /// stones are labels, so a stone takes the case of the others. Nothing if it would mean something else in that case.
    pub(crate) fn in_fitting_case(&self, node: &BoardNode, row: &Row, symbol: char) -> Option<char> {
        if !row.diagram {
            return Some(symbol);
        }
        let alphabet = self.notation(node).alphabet;
        let may_be_label =
            |letter: char| letter.is_lowercase() && (alphabet.is_default() || !alphabet.has(letter));
        let cells = self.rows(node).flat_map(|row| row.cells);
        let mut stones = (cells.filter(|cell| matches!(cell.meaning, Meaning::Stone(_))))
            .filter_map(|cell| self.text()[cell.span].chars().next());
        let fitting = match alphabet.meaning(symbol).0 {
            Meaning::Stone(_) if may_be_label(symbol) && stones.any(char::is_uppercase) => {
                symbol.to_uppercase().next()?
            }
            Meaning::Stone(_) if symbol.is_uppercase() && stones.any(may_be_label) => {
                symbol.to_lowercase().next()?
            }
            _ => symbol,
        };
        (alphabet.meaning(fitting) == alphabet.meaning(symbol)).then_some(fitting)
    }

    /// In an indented or quoted fence, an edit must stay inside one line's content, since a new line would lack the
    /// margin.
    fn within_line(&self, edit: Edit) -> Option<Edit> {
        let content = self.places.row_text(edit.span)?;
        let is_inside = content.start <= edit.span.start && edit.span.end <= content.end;
        (is_inside && !edit.text.contains(['\n', '\r'])).then_some(edit)
    }

    /// An edit of one row, as one for each cell that it changes.
    fn cell_by_cell(&self, edit: &Edit) -> Option<Vec<Edit>> {
        let text = self.text();
        let node = self.boards.get(self.board_from(edit.span.start))?;
        let row = self.row(node, self.places.row_text(edit.span)?);
        let notation = self.notation(node);
        let old = text[edit.span].split_inclusive(|_| true);
        if old.clone().count() != edit.text.chars().count() {
            return None;
        }
        let changes = old.zip(edit.text.chars()).filter(|(old, new)| !old.starts_with(*new));
        let edits: Vec<Edit> = changes.map(|(old, new)| Edit::replace(Span::of(old, text), new)).collect();
        let symbols: Vec<char> = notation
            .alphabet
            .symbols()
            .filter_map(|symbol| self.in_fitting_case(node, &row, symbol))
            .collect();
        let is_cell = |edit: &Edit| {
            row.cells.iter().filter(|cell| cell.span == edit.span).count() == 1
                && edit.text.starts_with(&symbols[..])
        };
        if !edits.iter().all(is_cell) {
            return None;
        }
        // Refuse an edit that changes how the row is read: `X)` is one marked stone but `.)` is two cells.
        let new =
            [text.get(row.line.start..edit.span.start)?, &edit.text, text.get(edit.span.end..row.line.end)?]
                .concat();
        let digits = if row.number.is_some() { EdgeDigits::RowNumber } else { EdgeDigits::Cells };
        let after = peel(&new, Span::new(0, new.len()), notation, digits);
        (after.cells.len() == row.cells.len()).then_some(edits)
    }
}
