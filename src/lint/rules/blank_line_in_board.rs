use crate::lint::rule::{Example, Rule};
use crate::lint::{Applicability, Context, Finding, Severity};
use crate::syntax::{Edit, Problem, ProblemKind, with_line_end};

pub(super) static RULE: Rule = Rule {
    name: "blank-line-in-board",
    default: Some(Severity::Warning),
    summary: "A blank line between the rows of one board.",
    explanation: "\
Pieces that are shorter than a board are read as one when they add up to exactly one.

The fix removes the blank lines. It is safe if every row is double-spaced. Otherwise it is unsafe, because the
pieces may be two half-typed boards.",
    example: Example::go(".......xo\n3 empty rows\n\n5 empty rows", ".......xo\n8 empty rows"),
    judge_forbids: true,
    formats: true,
    explain,
    ..Rule::BASE
};

fn explain(context: &Context, problem: &Problem) -> Option<Finding> {
    let ProblemKind::BlankLines { ref lines, double_spaced } = problem.kind else { return None };
    let message = if double_spaced {
        "board has a blank line after every row"
    } else {
        "board has a blank line inside it"
    };
    let edits = lines.iter().map(|&blank| Edit::delete(with_line_end(context.text(), blank)));
    let in_doubt = !double_spaced || context.is_beside_unread_board(context.entry(problem)?.span);
    let finding = Finding::new(with_line_end(context.text(), problem.span), message);
    Some(finding.fix(Applicability::safe_unless(in_doubt), "Remove the blank lines", edits))
}
