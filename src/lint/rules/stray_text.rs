use crate::lint::rule::{Example, Rule};
use crate::lint::words::quote;
use crate::lint::{Applicability, Context, Finding, Severity};
use crate::syntax::{Edit, Problem, ProblemKind, Span, lines, would_be_directive};

pub(super) static RULE: Rule = Rule {
    name: "stray-text",
    default: Some(Severity::Warning),
    summary: "Text that is neither a row, the count nor a comment.",
    explanation: "\
Titles, `Case 1:` lines, Markdown fences and pasted answers are skipped, but a program would read them as input.

The fix makes the text a comment. It is unsafe beside an unread board, where the text may be a damaged row, and
where the comment would be a directive or the file has no board.",
    example: Example::go("Sample Input\n.......xo\n8 empty rows", "# Sample Input\n.......xo\n8 empty rows"),
    judge_forbids: true,
    explain,
    ..Rule::BASE
};

fn explain(context: &Context, problem: &Problem) -> Option<Finding> {
    let ProblemKind::StrayText = problem.kind else { return None };
    let text = context.text();
    let stray: Vec<Span> = lines(text, problem.span).collect();
    let more = match stray.len() {
        0 | 1 => String::new(),
        2 => " and one more line of text".to_owned(),
        count => format!(" and {} more lines of text", count - 1),
    };
    let message = format!("found {}{more}, expected a row or a comment", quote(text[*stray.first()?].trim()));
    let in_doubt = context.sheet.boards.is_empty()
        || context.is_beside_unread_board(problem.span)
        || stray.iter().any(|&line| would_be_directive(&text[line]));
    let edits = stray.iter().map(|line| Edit::insert(line.start, "# "));
    Some(Finding::new(problem.span, message).fix(
        Applicability::safe_unless(in_doubt),
        "Make it a comment",
        edits,
    ))
}
