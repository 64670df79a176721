use crate::board::Board;
use crate::lint::Applicability::Editor;
use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Finding, Storage};
use crate::syntax::{Edit, Problem, ProblemKind, content_start, line_ending};

pub(super) static RULE: Rule = Rule {
    name: "no-boards",
    summary: "A file without a board.",
    explanation: "\
An empty file, one with only comments and a binary file all test nothing, and would otherwise pass.

An editor offers to insert an empty board.",
    example: Example::go("# name: corner", "# name: corner\n.......xo\n8 empty rows"),
    judge_forbids: true,
    explain,
    ..Rule::BASE
};

fn explain(context: &Context, problem: &Problem) -> Option<Finding> {
    let ProblemKind::NoBoards = problem.kind else { return None };
    let (text, game) = (context.text(), context.sheet.game);
    if context.facts.storage == Storage::Binary {
        return Some(Finding::new(problem.span, "found binary data, expected a text file of boards"));
    }
    let is_open = text.len() > content_start(text) && !text.ends_with(['\n', '\r']);
    let board = format!("{}{}", if is_open { "\n" } else { "" }, Board::empty(game.grid()))
        .replace('\n', line_ending(text));
    let count =
        context.sheet.count.filter(|count| count.value != 1).map(|count| Edit::replace(count.span, "1"));
    let message = format!("found no board, expected {0} rows of {0} cells", game.size());
    Some(Finding::new(problem.span, message).fix(
        Editor,
        "Insert an empty board",
        count.into_iter().chain([Edit::insert(text.len(), board)]),
    ))
}
