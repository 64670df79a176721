use crate::board::Size;
use crate::lint::Applicability::Editor;
use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Finding, rows};
use crate::syntax::{BoardNode, Edit, Span};
use crate::words::counted;

pub(super) static RULE: Rule = Rule {
    name: "row-count",
    summary: "A board with too many or too few rows.",
    explanation: "\
The board is left unread, and the error cannot be silenced. Where nothing stands between boards, a lost or
extra row hides where they begin, so the whole run gets this one error and no verdicts. A blank line between
boards confines a slip to its own board.

An editor offers to insert empty rows at the cursor, or to remove empty or repeated ones there. Where the borders
of the board are known, it also offers to fill or cut it at the bottom.",
    example: Example::go(".......xo\n7 empty rows", ".......xo\n8 empty rows"),
    ..Rule::BASE
};

pub(super) fn explain(context: &Context, node: &BoardNode, span: Span, found: usize) -> Finding {
    let size = node.grid.height();
    let finding = if found.is_multiple_of(size) && found > 0 {
        Finding::new(
            span,
            format!("cannot tell where boards begin: these {found} rows have a gap inside a board"),
        )
        .help("put a blank line between boards, and none inside one")
    } else if found * 2 < size * 3 {
        Finding::new(span, format!("board has {}, expected {size}", counted(found, "row")))
    } else {
        Finding::new(
            span,
            format!("the boards that end here have {found} rows, expected a multiple of {size}"),
        )
        .help("nothing shows where each begins, so none gets a verdict; put blank lines between them")
    };
    match found.checked_sub(size) {
        None => fill(context, node, size - found, finding),
        Some(surplus @ 1..) if surplus * 2 < size => remove_rows(context, node, surplus, finding),
        // These are several boards, and the slip may be in any of them.
        Some(_) => finding,
    }
}

pub(super) fn too_high(span: Span, found: usize) -> Finding {
    Finding::new(span, format!("board has {found} rows, expected at most {}", Size::MAX_SIDE))
        .help("if these are several boards, put blank lines between them")
}

/// Offers to complete the last row and add the missing ones below it.
fn fill(context: &Context, node: &BoardNode, missing: usize, finding: Finding) -> Finding {
    let (parsed, notation) = (context.parsed, context.parsed.notation(node));
    let rows = rows::empty_rows(parsed, node, parsed.row_lines(node).count(), missing);
    let rows: String = rows.iter().flat_map(|row| [parsed.line_ending(), row]).collect();
    let rest_of_row = parsed.row_lines(node).last().and_then(|line| {
        let row = parsed.row(node, line);
        let filling = row.filling(context.text(), notation, notation.width().checked_sub(row.cells.len())?);
        Some(Edit::insert(row.cells.last()?.span.end, filling))
    });
    let edits = match rest_of_row {
        Some(edit) if edit.span.end < node.span.end => vec![edit, Edit::insert(node.span.end, rows)],
        other => vec![Edit::insert(node.span.end, other.map(|edit| edit.text).unwrap_or_default() + &rows)],
    };
    finding.fix(Editor, format!("Fill the board with {}", counted(missing, "empty row")), edits)
}

/// Offers to remove the last rows, if they hold no stone and no comment.
fn remove_rows(context: &Context, node: &BoardNode, surplus: usize, finding: Finding) -> Finding {
    let lines: Vec<Span> = context.parsed.row_lines(node).collect();
    let Some(kept) = lines.iter().rev().nth(surplus) else { return finding };
    let (text, removed) = (context.text(), Span::new(kept.end, node.span.end));
    let is_empty = |&line: &Span| rows::stones(&context.parsed.row(node, line)) == 0;
    if !lines[lines.len() - surplus..].iter().all(is_empty) || text[removed].contains(['#', '/']) {
        return finding;
    }
    let title = format!("Remove {} at the end", counted(surplus, "empty row"));
    finding.fix(Editor, title, [Edit::delete(removed)])
}
