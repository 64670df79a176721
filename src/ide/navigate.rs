//! Ways round a file: the outline, go-to-definition, and the boards as tests.

use super::cursor::{extent, nearest_board};
use super::describe;
use crate::lint::words::printable;
use crate::lint::{Context, Severity, lint};
use crate::syntax::{Key, ProblemKind, Sheet, Span, line_at};

/// A board in the outline. Its span is also what folds.
#[derive(Debug)]
pub(crate) struct Symbol {
    pub(crate) name: String,
    pub(crate) verdict: String,
    pub(crate) span: Span,
    pub(crate) first_row: Span,
}

pub(crate) fn outline(sheet: &Sheet) -> Vec<Symbol> {
    let numbered = sheet.boards.iter().zip(1..);
    numbered
        .map(|(entry, number)| Symbol {
            name: sheet
                .name_of(entry)
                .map_or_else(|| format!("Board {number}"), |name| printable(name).into_owned()),
            verdict: describe::status(sheet, entry),
            span: extent(sheet, entry),
            first_row: line_at(sheet.text(), entry.span.start),
        })
        .collect()
}

/// The cell that a coordinate in a comment names.
pub(crate) fn definition(sheet: &Sheet, offset: usize) -> Option<Span> {
    let (text, line) = (sheet.text(), line_at(sheet.text(), offset));
    let comment = &text[line][text[line].find('#')?..];
    let word = comment
        .split(|c: char| !c.is_ascii_alphanumeric())
        .find(|word| !word.is_empty() && Span::of(word, text).touches(Span::empty(offset)))?;
    let (_, entry) = nearest_board(sheet, offset)?;
    sheet.cell_span(entry, entry.board.map_or(sheet.game.grid(), |board| board.grid()).parse_point(word)?)
}

/// A board that has expectations.
#[derive(Debug)]
pub(crate) struct Test {
    /// The board's place in the sheet.
    pub(crate) index: usize,
    pub(crate) span: Span,
    pub(crate) failures: Vec<(Span, String)>,
}

/// A test fails on any error in its board or its directives, whatever the settings.
pub(crate) fn tests(context: &Context) -> Vec<Test> {
    let sheet = context.sheet;
    let mistyped = sheet.problems.iter().filter_map(|problem| match &problem.kind {
        ProblemKind::Directive(directive, _) => Some(directive),
        _ => None,
    });
    let expectations =
        sheet.directives.iter().chain(mistyped).filter(|directive| directive.key == Key::Expect);
    let mut indices: Vec<usize> =
        expectations.filter_map(|directive| Some(nearest_board(sheet, directive.span.start)?.0)).collect();
    indices.sort_unstable();
    indices.dedup();

    let test = |&index: &usize| {
        let entry = &sheet.boards[index];
        let unread = entry
            .board
            .is_none()
            .then(|| (line_at(sheet.text(), entry.span.start), "the board is unread".to_owned()));
        Test { index, span: extent(sheet, entry), failures: unread.into_iter().collect() }
    };
    let mut tests: Vec<Test> = indices.iter().map(test).collect();
    for found in lint(&Context { settings: &Default::default(), ..*context }) {
        let is_about_the_test =
            found.leaves_unread || found.severity == Severity::Error && found.rule.judges_expectations();
        let board = found.board.or(nearest_board(sheet, found.span.start).map(|(index, _)| index));
        if let Some(at) =
            board.filter(|_| is_about_the_test).and_then(|board| indices.binary_search(&board).ok())
        {
            tests[at].failures.push((found.span, found.message_with_help()));
        }
    }
    tests
}
