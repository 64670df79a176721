use crate::lint::Applicability::Editor;
use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Finding};
use crate::syntax::{BoardNode, Edit, Meaning, Notation, Row, Span};
use crate::words::counted;

pub(crate) static RULE: Rule = Rule {
    name: "row-length",
    summary: "A row with too many or too few cells, two rows on one line, one row on two, or boards side by side.",
    explanation: "\
Nothing tells where in the row the slip is, so the board is left unread and the error cannot be silenced.

An editor offers to add or remove empty points at the cursor or at the end of the row, and to split or join the lines.",
    example: Example::go("......xo\n8 empty rows", ".......xo\n8 empty rows"),
    ..Rule::BASE
};

pub(super) fn one_row(context: &Context, node: &BoardNode, span: Span, found: usize) -> Finding {
    let (parsed, size) = (context.parsed, node.grid.width());
    let (row, notation) = (parsed.row(node, parsed.line_at(span.start)), parsed.notation(node));
    let finding = Finding::new(span, format!("row has {}, expected {size}", counted(found, "cell")));
    if found < size {
        offer_filling(context, notation, &row, finding)
    } else {
        offer_trimming(notation, &row, finding)
    }
}

pub(super) fn most_rows(node: &BoardNode, span: Span, rows: usize, found: usize) -> Finding {
    let (cells, size) = (counted(found, "cell"), node.grid.width());
    Finding::new(
        span,
        format!("row has {cells}, expected {size}; {rows} rows of this board have a wrong length"),
    )
}

pub(super) fn joined(
    context: &Context,
    node: &BoardNode,
    span: Span,
    found: usize,
    breaks: &[Span],
) -> Finding {
    let size = node.grid.width();
    let finding = Finding::new(
        span,
        format!("row has {found} cells, expected {size}: {} rows are joined on one line", found / size),
    );
    let edits = breaks.iter().map(|&gap| Edit::replace(gap, context.parsed.line_ending()));
    if breaks.is_empty() { finding } else { finding.fix(Editor, "Split the line into rows", edits) }
}

pub(super) fn split(context: &Context, node: &BoardNode, span: Span, first: usize, gap: Span) -> Finding {
    let size = node.grid.width();
    let message =
        format!("row is split over two lines, of {first} and {} cells; expected {size} on one", size - first);
    let finding = Finding::new(span, message);
    if context.text()[gap].trim().is_empty() {
        finding.fix(Editor, "Join the lines", [Edit::delete(gap)])
    } else {
        finding
    }
}

pub(super) fn side_by_side(span: Span, boards: usize) -> Finding {
    Finding::new(span, format!("found {boards} boards side by side, expected each under the one before"))
}

fn offer_filling(context: &Context, notation: Notation, row: &Row, finding: Finding) -> Finding {
    let end = row.cells.last().map_or(row.content.end, |cell| cell.span.end);
    let missing = notation.width().saturating_sub(row.cells.len());
    let filling = row.filling(context.text(), notation, missing);
    finding.fix(
        Editor,
        format!("Add {} at the end", counted(missing, "empty point")),
        [Edit::insert(end, filling)],
    )
}

fn offer_trimming(notation: Notation, row: &Row, finding: Finding) -> Finding {
    let Some([kept, surplus @ ..]) = row.cells.get(notation.width() - 1..) else { return finding };
    match surplus {
        // The cells of an ellipsis share one character.
        [first, ..] if first.span == kept.span => finding,
        [.., last] if surplus.iter().all(|cell| cell.meaning == Meaning::Empty) => finding.fix(
            Editor,
            format!("Remove {} at the end", counted(surplus.len(), "empty point")),
            [Edit::delete(Span::new(kept.span.end, last.span.end))],
        ),
        _ => finding,
    }
}
