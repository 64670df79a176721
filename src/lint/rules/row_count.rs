use crate::lint::Applicability::Editor;
use crate::lint::rule::{Example, Rule};
use crate::lint::words::counted;
use crate::lint::{Context, Finding};
use crate::syntax::{Edit, Entry, Problem, ProblemKind, Span, line_ending};

pub(super) static RULE: Rule = Rule {
    name: "row-count",
    summary: "A board with too many or too few rows.",
    explanation: "\
The board is left unread, and the error cannot be silenced. Where nothing stands between boards, a lost or
extra row hides where they begin, so the whole run gets this one error and no verdicts. A blank line between
boards confines a slip to its own board.

An editor offers to fill the board with empty rows, or to remove the rows too many.",
    example: Example::go(".......xo\n7 empty rows", ".......xo\n8 empty rows"),
    explain,
    ..Rule::BASE
};

fn explain(context: &Context, problem: &Problem) -> Option<Finding> {
    let ProblemKind::RowCount { found } = problem.kind else { return None };
    let (entry, size) = (context.entry(problem)?, context.sheet.game.size());
    let finding = if found.is_multiple_of(size) && found > 0 {
        Finding::new(
            problem.span,
            format!("cannot tell where boards begin: these {found} rows have a gap where none ends"),
        )
        .help("remove the blank lines inside boards")
    } else if found * 2 < size * 3 {
        Finding::new(problem.span, format!("board has {}, expected {size}", counted(found, "row")))
    } else {
        Finding::new(
            problem.span,
            format!("the boards that end here have {found} rows, expected a multiple of {size}"),
        )
        .help("nothing shows where each begins, so none gets a verdict; put blank lines between them")
    };
    Some(match found % size {
        0 => finding,
        surplus if found > size && surplus * 2 < size => remove_rows(context, entry, surplus, finding),
        present => fill(context, entry, size - present, finding),
    })
}

fn fill(context: &Context, entry: &Entry, missing: usize, finding: Finding) -> Finding {
    let (sheet, size) = (context.sheet, context.sheet.game.size());
    let rows = format!("{}{}", line_ending(context.text()), sheet.game.symbol(None).to_string().repeat(size))
        .repeat(missing);
    let rest_of_row = sheet.row_lines(entry).last().and_then(|line| {
        let row = sheet.row(entry, line);
        let filling = row.filling(context.text(), sheet.game, size.checked_sub(row.cells.len())?);
        Some(Edit::insert(row.cells.last()?.span.end, filling))
    });
    let edits = match rest_of_row {
        Some(edit) if edit.span.end < entry.span.end => vec![edit, Edit::insert(entry.span.end, rows)],
        other => vec![Edit::insert(entry.span.end, other.map(|edit| edit.text).unwrap_or_default() + &rows)],
    };
    finding.fix(Editor, format!("Fill the board with {}", counted(missing, "empty row")), edits)
}

fn remove_rows(context: &Context, entry: &Entry, surplus: usize, finding: Finding) -> Finding {
    let lines: Vec<Span> = context.sheet.row_lines(entry).collect();
    let Some(kept) = lines.iter().rev().nth(surplus) else { return finding };
    let title = format!("Remove {} at the end", counted(surplus, "row"));
    finding.fix(Editor, title, [Edit::delete(Span::new(kept.end, entry.span.end))])
}
