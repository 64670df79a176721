//! Ways round a file: the outline, go-to-definition, and the boards as tests.

use super::cursor::{extent, nearest_board};
use super::describe;
use crate::lint::{Context, Settings, Severity, lint_part};
use crate::syntax::{Key, ParsedFile, ProblemKind, Span};
use crate::words::printable;

/// A board in the outline.
#[derive(Debug)]
pub(crate) struct Symbol {
    pub(crate) name: String,
    pub(crate) verdict: String,
    pub(crate) span: Span,
    pub(crate) first_row: Span,
}

pub(crate) fn outline(parsed: &ParsedFile) -> Vec<Symbol> {
    let numbered = parsed.boards.iter().zip(parsed.number_of(0)..);
    numbered
        .map(|(node, number)| Symbol {
            name: parsed
                .name_of(node)
                .map_or_else(|| format!("Board {number}"), |name| printable(name).into_owned()),
            verdict: describe::status(node),
            span: extent(parsed, node),
            first_row: parsed.first_row(node),
        })
        .collect()
}

/// What folds: each board with its directives.
pub(crate) fn folds<'a>(parsed: &'a ParsedFile) -> impl Iterator<Item = Span> + 'a {
    parsed.boards.iter().map(|node| extent(parsed, node))
}

/// The cell that a coordinate in a comment names.
pub(crate) fn definition(parsed: &ParsedFile, offset: usize) -> Option<Span> {
    let (text, line) = (parsed.text(), parsed.line_at(offset));
    let comment = &text[line][text[line].find('#')?..];
    let word = comment
        .split(|c: char| !c.is_ascii_alphanumeric())
        .find(|word| !word.is_empty() && Span::of(word, text).touches(Span::empty(offset)))?;
    let (_, node) = nearest_board(parsed, offset)?;
    parsed.cell_span(node, node.grid.parse_point(word)?)
}

/// A board that has expectations.
#[derive(Debug)]
pub(crate) struct Test {
    /// The board's place in the file.
    pub(crate) index: usize,
    pub(crate) span: Span,
    pub(crate) failures: Vec<(Span, String)>,
}

/// A test fails on any error in its board or its directives, whatever the settings.
pub(crate) fn tests(context: &Context) -> Vec<Test> {
    let parsed = context.parsed;
    let mistyped = parsed.problems.iter().filter_map(|problem| match &problem.kind {
        ProblemKind::Directive(directive, _) => Some(directive),
        _ => None,
    });
    let expectations =
        parsed.directives.iter().chain(mistyped).filter(|directive| directive.key == Key::Expect);
    let mut indices: Vec<usize> =
        expectations.filter_map(|directive| Some(nearest_board(parsed, directive.span.start)?.0)).collect();
    indices.sort_unstable();
    indices.dedup();
    if indices.is_empty() {
        return Vec::new();
    }

    let test = |&index: &usize| {
        let node = &parsed.boards[index];
        let unread =
            node.board.is_none().then(|| (parsed.line_at(node.span.start), "the board is unread".to_owned()));
        Test { index, span: extent(parsed, node), failures: unread.into_iter().collect() }
    };
    let mut tests: Vec<Test> = indices.iter().map(test).collect();
    for found in
        lint_part(&Context { settings: &Settings::default().allowing(context.settings.allowed), ..*context })
    {
        let is_about_the_test =
            found.leaves_unread || found.severity == Severity::Error && found.rule.judges_expectations();
        let board = found.board.or(nearest_board(parsed, found.span.start).map(|(index, _)| index));
        if let Some(at) =
            board.filter(|_| is_about_the_test).and_then(|board| indices.binary_search(&board).ok())
        {
            tests[at].failures.push((found.span, found.message_with_help()));
        }
    }
    tests
}
