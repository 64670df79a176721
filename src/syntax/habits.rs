//! Finds how a board that was read departs from the clean form: one problem for each habit.

use super::cells::{Fault, Rows};
use super::labels::column_labels;
use super::peel::split_comment;
use super::scan::{Item, Kind};
use super::{Layout, ProblemKind, Span};
use crate::board::Game;

/// `items` are the board's lines of all kinds, with the frame and labels around it.
pub(super) fn habits(text: &str, game: Game, rows: &Rows, items: &[Item]) -> Vec<Fault> {
    [characters(text, game, rows), layout(text, game, rows, items), blank_lines(game, items)]
        .into_iter()
        .flatten()
        .collect()
}

fn characters(text: &str, game: Game, rows: &Rows) -> Option<Fault> {
    let first = rows.loose.iter().find_map(|(_, row)| {
        let cell = row.cells.iter().find(|cell| !cell.is_standard(text, game));
        cell.map(|cell| cell.span).into_iter().chain(row.invisible_characters(text).next()).min()
    })?;
    Some((first, ProblemKind::NonstandardCharacters))
}

fn layout(text: &str, game: Game, rows: &Rows, items: &[Item]) -> Option<Fault> {
    let (mut layout, mut decorations) = (Layout::default(), Vec::new());
    let mut has_other_labels = rows.have_other_numbers();
    for item in items.iter().filter(|item| item.is_decoration()) {
        let labels = column_labels(&text[item.span], game);
        layout |= if labels.is_some() { Layout::COLUMN_LABELS } else { Layout::FRAME };
        has_other_labels |= labels.as_ref().is_some_and(|labels| !labels.are_coordinates);
        let note = labels.map_or_else(|| split_comment(&text[item.span]).1, |labels| labels.note);
        decorations.push((item.span, Span::of(note, text)));
    }
    let is_foreign_comment = |comment: Span| !text[comment].starts_with('#');
    let mut first_row = None;
    for (_, row) in &rows.loose {
        let mut own = row.layout;
        if row.comment.is_some_and(is_foreign_comment) {
            own |= Layout::NOTE;
        }
        layout |= own;
        first_row = first_row.or((!own.is_bare()).then_some(row.content));
    }
    let span = first_row.or(decorations.first().map(|&(line, _)| line))?;
    Some((span, ProblemKind::Layout { layout, decorations, has_other_labels }))
}

fn blank_lines(game: Game, items: &[Item]) -> Option<Fault> {
    let is_blank = |item: &Item| matches!(item.kind, Kind::Blank(_));
    let lines: Vec<Span> = items.iter().filter(|item| is_blank(item)).map(|item| item.span).collect();
    let gaps = items.split(Item::is_row).filter(|gap| gap.iter().any(is_blank)).count();
    Some((*lines.first()?, ProblemKind::BlankLines { lines, double_spaced: gaps == game.size() - 1 }))
}
