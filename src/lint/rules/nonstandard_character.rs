use crate::lint::Applicability::Safe;
use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Finding, words};
use crate::syntax::{Edit, Problem, ProblemKind};

pub(super) static RULE: Rule = Rule {
    name: "nonstandard-character",
    summary: "A character outside the game's alphabet that was read all the same.",
    explanation: "\
The other letter case, `●○`, `+` and `·`, look-alike and full-width letters, `…` for three dots and invisible
characters all have a certain meaning, so the board keeps its verdict. But a program that reads the file
will not know them. The message says what each was read as, once for a board.

The safe fix writes the game's own symbols.",
    example: Example::go("…….XO\n8 empty rows", ".......xo\n8 empty rows"),
    judge_forbids: true,
    formats: true,
    explain,
    ..Rule::BASE
};

/// How many different characters a message names.
const NAMED: usize = 3;

fn explain(context: &Context, problem: &Problem) -> Option<Finding> {
    let ProblemKind::NonstandardCharacters = problem.kind else { return None };
    let (text, game) = (context.text(), context.sheet.game);
    let mut edits = Vec::new();
    for row in context.sheet.rows(context.entry(problem)?) {
        for symbol in row
            .cells
            .chunk_by(|one, next| one.span == next.span)
            .filter(|cells| !cells[0].is_standard(text, game))
        {
            let spelled: String =
                symbol.iter().map(|cell| game.symbol(cell.meaning.stone().flatten())).collect();
            edits.push(Edit::replace(symbol[0].span, spelled));
        }
        edits.extend(row.invisible_characters(text).map(Edit::delete));
    }
    edits.sort_by_key(|edit| edit.span);

    let mut distinct: Vec<&Edit> = Vec::new();
    for edit in &edits {
        if distinct.len() <= NAMED && distinct.iter().all(|seen| text[seen.span] != text[edit.span]) {
            distinct.push(edit);
        }
    }
    let readings = distinct.iter().take(NAMED).map(|edit| {
        let character = words::character(text[edit.span].chars().next().unwrap_or_default());
        if edit.text.is_empty() {
            format!("{character} as nothing")
        } else {
            format!("{character} as `{}`", edit.text)
        }
    });
    let more = (distinct.len() > NAMED).then(|| "others".to_owned());
    let places =
        if edits.len() > 1 { format!(", in {} places on this board", edits.len()) } else { String::new() };
    let message = format!("read {}{places}", words::listed(readings.chain(more), "and"));
    Some(Finding::new(problem.span, message).fix(
        Safe,
        "Write the game's own symbols",
        Edit::by_lines(text, &edits),
    ))
}
