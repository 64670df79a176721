use crate::board::Size;
use crate::lint::Applicability::Editor;
use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Finding};
use crate::syntax::{BoardNode, Edit, Key, Span};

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
    let own = match parsed.directive_of(node, Key::Size) {
        Some(directive) => Edit::replace(directive.value, found.written()),
        None => Edit::insert(node.outer.start, format!("{line}{line_end}")),
    };
    // The directive holds for all later boards, so the first that has the old size needs its own.
    let later = parsed.boards.iter().skip(parsed.board_from(node.outer.end) + 1);
    let old = if node.is_measured { "square".to_owned() } else { expected.written() };
    let restored = later
        .take_while(|next| parsed.directive_of(next, Key::Size).is_none() && next.bad_key != Some(Key::Size))
        .find(|next| !next.has_other_shape)
        .map(|next| Edit::insert(next.outer.start, format!("# size: {old}{line_end}")));
    let title = if own.span.is_empty() { format!("Add `{line}`") } else { format!("Change to `{line}`") };
    finding.help(format!("if that is meant, put `{line}` above it")).fix(
        Editor,
        title,
        [own].into_iter().chain(restored),
    )
}
