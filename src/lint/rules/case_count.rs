use crate::lint::Applicability::Unsafe;
use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Finding};
use crate::syntax::{Edit, Span};
use crate::words::counted;

pub(super) static RULE: Rule = Rule {
    name: "case-count",
    summary: "The count at the top differs from the number of boards.",
    explanation: "\
A program that trusts the count would skip boards or read past the end. The count is optional, and an unread
board counts as found. `solve` refuses such a file even if the rule is off.

The fix rewrites the count. It is unsafe, because the count may be right and a board lost.",
    example: Example::go("2\n\n.......xo\n8 empty rows", "1\n\n.......xo\n8 empty rows"),
    judge_forbids: true,
    ..Rule::BASE
};

pub(super) fn explain(context: &Context, span: Span, found: usize) -> Finding {
    let declared =
        context.text()[span].parse::<usize>().map_or("too large".to_owned(), |count| count.to_string());
    let finding =
        Finding::new(span, format!("the count is {declared}, but the file has {}", counted(found, "board")));
    finding.fix(Unsafe, format!("Change the count to {found}"), [Edit::replace(span, found.to_string())])
}
