use crate::lint::Applicability::Editor;
use crate::lint::rule::{Example, Rule};
use crate::lint::words::counted;
use crate::lint::{Context, Finding};
use crate::syntax::{Edit, Meaning, Problem, ProblemKind, Row, Span, line_at, line_ending};

pub(super) static RULE: Rule = Rule {
    name: "row-length",
    summary: "A row with too many or too few cells, two rows on one line, or one row on two.",
    explanation: "\
Nothing tells where in the row the slip is, so the board is left unread and the error cannot be silenced.

An editor offers to fill or cut the row at its end, to split or join the lines, and to let a stone that was
typed into a full row replace the cell after it.",
    example: Example::go("......xo\n8 empty rows", ".......xo\n8 empty rows"),
    explain,
    ..Rule::BASE
};

fn explain(context: &Context, problem: &Problem) -> Option<Finding> {
    let (text, size) = (context.text(), context.sheet.game.size());
    let finding = |message| Finding::new(problem.span, message);
    Some(match problem.kind {
        ProblemKind::RowLength { found } => {
            let row = context.sheet.row(context.entry(problem)?, line_at(text, problem.span.start));
            let finding = finding(format!("row has {}, expected {size}", counted(found, "cell")));
            if found < size { short(context, &row, finding) } else { long(context, &row, finding) }
        }
        ProblemKind::RowLengths { rows, found } => finding(format!(
            "row has {}, expected {size}; {rows} rows of this board have a wrong length",
            counted(found, "cell")
        )),
        ProblemKind::JoinedRows { found, ref breaks } => {
            let finding = finding(format!(
                "row has {found} cells, expected {size}: {} rows are joined on one line",
                found / size
            ));
            let edits = breaks.iter().map(|&gap| Edit::replace(gap, line_ending(text)));
            if breaks.is_empty() { finding } else { finding.fix(Editor, "Split the line into rows", edits) }
        }
        ProblemKind::SplitRow { first, gap } => {
            let finding = finding(format!(
                "row is split over two lines, of {first} and {} cells; expected {size} on one",
                size - first
            ));
            if text[gap].trim().is_empty() {
                finding.fix(Editor, "Join the lines", [Edit::delete(gap)])
            } else {
                finding
            }
        }
        _ => return None,
    })
}

fn short(context: &Context, row: &Row, finding: Finding) -> Finding {
    let end = row.cells.last().map_or(row.content.end, |cell| cell.span.end);
    let missing = context.sheet.game.size().saturating_sub(row.cells.len());
    let filling = row.filling(context.text(), context.sheet.game, missing);
    finding.fix(
        Editor,
        format!("Add {} at the end", counted(missing, "empty point")),
        [Edit::insert(end, filling)],
    )
}

fn long(context: &Context, row: &Row, mut finding: Finding) -> Finding {
    let game = context.sheet.game;
    let after =
        |from: usize, to: usize| Some(Span::new(row.cells.get(from)?.span.end, row.cells.get(to)?.span.end));
    let is_one_symbol =
        |index: usize| row.cells.iter().filter(|cell| cell.span == row.cells[index].span).count() == 1;
    if row.cells.len() == game.size() + 1 {
        for (column, cell) in row.cells.iter().enumerate().take(game.size()) {
            if let (Meaning::Stone(_), true, Some(next)) =
                (cell.meaning, is_one_symbol(column + 1), after(column, column + 1))
            {
                let title = format!(
                    "Let the stone in column {} replace the next cell",
                    &game.grid().columns()[column..=column]
                );
                finding = finding.guess(cell.span, title, Edit::delete(next));
            }
        }
    }
    match after(game.size() - 1, row.cells.len().saturating_sub(1))
        .filter(|surplus| surplus.start < surplus.end)
    {
        Some(surplus) => {
            let title = format!("Remove {} at the end", counted(row.cells.len() - game.size(), "cell"));
            finding.fix(Editor, title, [Edit::delete(surplus)])
        }
        None => finding,
    }
}
