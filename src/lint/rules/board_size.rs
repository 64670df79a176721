use crate::board::{Board, Size};
use crate::lint::Applicability::Editor;
use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Finding};
use crate::syntax::{BoardNode, Edit, Span};

pub(super) static RULE: Rule = Rule {
    name: "board-size",
    summary: "A whole board of another size.",
    explanation: "\
A size is declared and never guessed, since a guess could hide lost rows. The board is left unread, and the error
cannot be silenced. `# size:`, the configuration, `--size` or the file's extension declares a size.

An editor offers to add the directive.",
    example: Example::go("xo.\n...\n...", "# size: 3\nxo.\n...\n..."),
    ..Rule::BASE
};

pub(super) fn explain(context: &Context, node: &BoardNode, span: Span, found: Size) -> Finding {
    let (parsed, expected) = (context.parsed, node.grid.size);
    let article = if [8, 11, 18].contains(&found.width()) { "an" } else { "a" };
    let finding = Finding::new(span, format!("this is {article} {found} board, expected {expected}"));
    if context.settings.is_judge() {
        return finding;
    }
    let (line, line_end) = (format!("# size: {}", found.written()), parsed.line_ending());
    // The directive holds for all later boards, so one that is read now needs its own.
    let next = parsed.boards.get(parsed.board_from(node.outer.end) + 1);
    let keeps = next.filter(|next| next.board.as_ref().map(Board::grid) == Some(node.grid));
    let back =
        keeps.map(|next| Edit::insert(next.outer.start, format!("# size: {}{line_end}", expected.written())));
    let edits = [Edit::insert(node.outer.start, format!("{line}{line_end}"))].into_iter().chain(back);
    finding.help(format!("if that is meant, put `{line}` above it")).fix(
        Editor,
        format!("Add `{line}`"),
        edits,
    )
}
