use crate::lint::Applicability::Safe;
use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Finding, Severity};
use crate::syntax::{Edit, Span};

pub(super) static RULE: Rule = Rule {
    name: "trailing-whitespace",
    default: Some(Severity::Warning),
    summary: "White space at the end of a line.",
    explanation: "\
It cannot be seen, and a program that reads whole lines takes it for a cell. It is reported once for a board
and the lines above it. One space at the end of a comment is not reported, since a comment has one after each word
while it is typed. Formatting removes that too.

The safe fix removes it.",
    example: Example::go(".......xo  \n8 empty rows", ".......xo\n8 empty rows"),
    judge_forbids: true,
    formats: true,
    ..Rule::BASE
};

pub(super) fn explain(context: &Context, places: &[Span]) -> Option<Finding> {
    let is_reported = |place: &Span| context.settings.is_formatting || !is_between_words(context, *place);
    let places: Vec<Span> = places.iter().copied().filter(is_reported).collect();
    let message = match places.len() {
        1 => "line ends in white space".to_owned(),
        count => format!("{count} lines end in white space, from this one on"),
    };
    let finding = Finding::new(*places.first()?, message);
    Some(finding.fix(Safe, "Remove the white space", places.into_iter().map(Edit::delete)))
}

/// Whether this is one space at the end of a comment, as after each word that is typed there.
fn is_between_words(context: &Context, place: Span) -> bool {
    let (parsed, text, line) = (context.parsed, context.text(), context.parsed.line_at(place.start));
    if &text[place] != " " || !text[line].contains('#') {
        return false;
    }
    // `#` may be a stone.
    let node = parsed.boards.get(parsed.board_from(place.start));
    node.filter(|node| parsed.row_lines(node).any(|row| row == line))
        .is_none_or(|node| parsed.row(node, line).comment.is_some())
}
