use crate::lint::rule::{Example, Rule};
use crate::lint::{Applicability, Context, Finding, Severity, words};
use crate::syntax::{Edit, Entry, Problem, ProblemKind, Row, Span, lines, with_line_end, would_be_directive};

pub(super) static RULE: Rule = Rule {
    name: "nonstandard-layout",
    default: Some(Severity::Warning),
    summary: "Separators, labels, frames, marks, quotes or indentation around the cells.",
    explanation: "\
The board is read, but a program that expects bare rows will not read it. It is reported once for a board.

The fix leaves bare rows, and turns any prose beside them into comments. It is safe, unless the labels are not
the game's coordinates: then the board may have been meant the other way up.",
    example: Example::go("  . . . . . . . x o\n8 empty rows", ".......xo\n8 empty rows"),
    judge_forbids: true,
    formats: true,
    explain,
    ..Rule::BASE
};

fn explain(context: &Context, problem: &Problem) -> Option<Finding> {
    let text = context.text();
    let (layout, decorations, has_other_labels) = match &problem.kind {
        ProblemKind::Layout { layout, decorations, has_other_labels } => {
            (layout, decorations, *has_other_labels)
        }
        ProblemKind::PaddedCount => {
            let bare = Edit::replace(problem.span, &text[context.sheet.count?.span]);
            let finding = Finding::new(problem.span, "the count has padding around it, expected bare digits");
            return Some(finding.fix(Applicability::Safe, "Remove the padding", [bare]));
        }
        _ => return None,
    };
    let entry = context.entry(problem)?;
    let mut finding = Finding::new(
        problem.span,
        format!("board has {}, expected bare rows", words::listed(layout.names(), "and")),
    );
    if has_other_labels {
        finding = finding
            .help("its labels are not the game's coordinates; it was read as it stands, top row first");
    }
    let (mut edits, mut makes_directive) = (Vec::new(), false);
    let mut comment = |note: &str| {
        let prose = note.strip_prefix('#').or(note.strip_prefix("//")).map_or(note, str::trim_start);
        makes_directive |= would_be_directive(prose);
        format!("# {prose}").trim_end().to_owned()
    };
    for row in context.sheet.rows(entry) {
        let mut line = bare_row(text, &row);
        let remark =
            row.note.into_iter().chain(row.comment).reduce(Span::to).map(|remark| text[remark].trim_end());
        match remark {
            Some(kept) if kept.starts_with('#') => line += &format!("  {kept}"),
            Some(note) => line += &format!("  {}", comment(note)),
            None => {}
        }
        edits.extend((line != text[row.line]).then(|| Edit::replace(row.line, line)));
    }
    let keeps_border = !decorations.is_empty() && needs_border(context, entry);
    let removable = decorations.iter().filter(|(line, _)| !keeps_border || entry.span.touches(*line));
    edits.extend(removable.map(|&(line, note)| match &text[note] {
        "" => Edit::delete(with_line_end(text, line)),
        note => Edit::replace(line, comment(note)),
    }));
    if edits.is_empty() {
        return Some(finding);
    }
    Some(finding.fix(
        Applicability::safe_unless(has_other_labels || makes_directive),
        "Leave bare rows",
        edits,
    ))
}

/// The cells as they are written, for their spelling is another rule's business. A comma is the exception:
/// it is a star point only among spaces.
fn bare_row(text: &str, row: &Row) -> String {
    let symbols = row.cells.chunk_by(|one, next| one.span == next.span).map(|cells| &text[cells[0].span]);
    symbols.map(|symbol| if symbol == "," { "." } else { symbol }).collect()
}

/// Whether the frame around a board is all that parts it from rows that it could be mixed up with.
fn needs_border(context: &Context, entry: &Entry) -> bool {
    let text = context.text();
    context.neighbours(entry.span).any(|other| {
        let between = Span::new(entry.span.end.min(other.span.end), entry.span.start.max(other.span.start));
        let has_blank_line = lines(text, between).skip(1).any(|line| text[line].trim().is_empty());
        // Pieces can be joined across a blank line, also to an unread board's.
        let is_enough = has_blank_line && (other.board.is_some() || !context.sheet.is_in_pieces(entry));
        context.holds_boards_apart(between) && !is_enough
    })
}
