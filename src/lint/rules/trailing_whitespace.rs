use crate::lint::Applicability::Safe;
use crate::lint::rule::{Example, Rule};
use crate::lint::{Finding, Severity};
use crate::syntax::{Edit, Span};

pub(super) static RULE: Rule = Rule {
    name: "trailing-whitespace",
    default: Some(Severity::Warning),
    summary: "White space at the end of a line.",
    explanation: "\
It cannot be seen, and a program that reads whole lines takes it for a cell. It is reported once for a board
and the lines above it.

The safe fix removes it.",
    example: Example::go(".......xo  \n8 empty rows", ".......xo\n8 empty rows"),
    judge_forbids: true,
    formats: true,
    ..Rule::BASE
};

pub(super) fn explain(span: Span, places: &[Span]) -> Finding {
    let message = match places.len() {
        1 => "line ends in white space".to_owned(),
        count => format!("{count} lines end in white space, from this one on"),
    };
    Finding::new(span, message).fix(Safe, "Remove the white space", places.iter().copied().map(Edit::delete))
}
