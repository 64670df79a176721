use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Finding, Place, Severity};
use crate::syntax::line_at;

pub(super) static RULE: Rule = Rule {
    name: "duplicate-board",
    default: Some(Severity::Warning),
    summary: "A board that repeats an earlier one in the same file.",
    explanation: "\
It tests nothing new, and is often a copy that was meant to be changed. A turned or mirrored board is not a
repeat, nor is the same board under another variant.",
    example: Example::go(
        ".......xo\n8 empty rows\n\n.......xo\n8 empty rows",
        ".......xo\n8 empty rows\n\nox.......\n8 empty rows",
    ),
    check,
    ..Rule::BASE
};

fn check(context: &Context, findings: &mut Vec<Finding>) {
    let boards = &context.sheet.boards;
    let first_row = |index: usize| line_at(context.text(), boards[index].span.start);
    let mut seen = FxHashMap::with_capacity_and_hasher(boards.len(), FxBuildHasher);
    for (index, entry) in boards.iter().enumerate() {
        let Some(board) = &entry.board else { continue };
        let first = *seen.entry((board, entry.variant)).or_insert(index);
        if first != index {
            let message = format!(
                "board {} repeats board {}, on line {}",
                index + 1,
                first + 1,
                boards[first].line + 1
            );
            findings.push(
                Finding::new(first_row(index), message)
                    .on_board(index)
                    .related(Place::Here(first_row(first)), "first here"),
            );
        }
    }
}
