use crate::lint::Applicability::{Safe, Unsafe};
use crate::lint::rule::{Example, Rule};
use crate::lint::words::counted;
use crate::lint::{Context, Finding};
use crate::syntax::{Edit, Span, content_start, line_at, lines, next_line, split_comment, with_line_end};

pub(crate) static RULE: Rule = Rule {
    name: "judge-format",
    default: None,
    summary: "Any byte that the judge's input format forbids.",
    explanation: "\
As strict as a contest's input validator. A Gomoku file is a count from 1 to 10 and then the rows, with no
blank line. A Go file is a count from 1 to 100, and one blank line before each board. Every line ends in one
line feed. There is no byte order mark, comment or padding.

`# allow:` does not silence it, and it takes over what other rules would only warn of. Its fixes are safe where
no text is lost.",
    example: Example::go("# corner\n1\n.......xo\n8 empty rows", "1\n\n.......xo\n8 empty rows"),
    check,
    ..Rule::BASE
};

/// Another rule's finding, as the judge sees it.
pub(crate) fn for_the_judge(context: &Context, rule: &Rule, finding: Finding) -> Finding {
    if rule != &super::stray_text::RULE {
        return finding;
    }
    let removal = Edit::delete(with_line_end(context.text(), finding.span));
    let finding =
        Finding::new(finding.span, "found text, but the judge's format has only the count and the rows");
    let is_needed = context.holds_boards_apart(finding.span);
    if is_needed { finding } else { finding.fix(Unsafe, "Remove the text", [removal]) }
}

fn check(context: &Context, findings: &mut Vec<Finding>) {
    let text = context.text();
    if content_start(text) > 0 {
        let mark = Span::new(0, content_start(text));
        findings.push(Finding::new(mark, "file starts with a byte order mark").fix(
            Safe,
            "Remove the mark",
            [Edit::delete(mark)],
        ));
    }
    findings.extend(carriage_returns(text));
    comments(context, findings);
    if context.sheet.boards.is_empty() {
        return;
    }
    findings.extend(count(context));
    blank_lines(context, findings);
    if !text.ends_with(['\n', '\r']) {
        let finding = Finding::new(Span::empty(text.len()), "the last line has no line feed");
        findings.push(finding.fix(Safe, "Add a line feed", [Edit::insert(text.len(), "\n")]));
    }
}

fn carriage_returns(text: &str) -> Option<Finding> {
    let ends = memchr::memchr_iter(b'\r', text.as_bytes()).map(|at| Span::new(at, next_line(text, at)));
    let edits: Vec<Edit> = ends.map(|end| Edit::replace(end, "\n")).collect();
    let message =
        format!("found a carriage return on {}, expected only line feeds", counted(edits.len(), "line"));
    let finding = Finding::new(Span::empty(edits.first()?.span.start), message);
    Some(finding.help("if Git adds them, set `eol=lf` for these files in `.gitattributes`").fix(
        Safe,
        "Use line feeds",
        edits,
    ))
}

fn comments(context: &Context, findings: &mut Vec<Finding>) {
    let text = context.text();
    let mut done = 0;
    for at in memchr::memchr_iter(b'#', text.as_bytes()) {
        if at < done {
            continue;
        }
        let line = line_at(text, at);
        done = line.end;
        let (content, comment) =
            if at == line.start { ("", &text[line]) } else { split_comment(&text[line]) };
        if comment.is_empty() {
            continue;
        }
        let finding =
            Finding::new(Span::of(comment, text), "found a comment, which the judge's format does not allow");
        let removal = if content.is_empty() {
            with_line_end(text, line)
        } else {
            Span::new(line.start + content.len(), line.end)
        };
        // A comment may be all that keeps doubtful rows apart, or may set the variant.
        let is_needed = context.holds_boards_apart(line) || comment.to_lowercase().contains("variant");
        findings.push(if is_needed {
            finding
        } else {
            finding.fix(Unsafe, "Remove the comment", [Edit::delete(removal)])
        });
    }
}

fn count(context: &Context) -> Option<Finding> {
    let (text, sheet, limit) = (context.text(), context.sheet, context.sheet.game.judge_limit());
    let boards = sheet.boards.len();
    let Some(count) = sheet.count else {
        let start = content_start(text);
        let finding = Finding::new(
            line_at(text, start),
            "found no count, expected the number of boards on the first line",
        );
        let is_known = sheet.boards.iter().all(|entry| entry.board.is_some());
        return Some(if is_known {
            finding.fix(Safe, "Add the count", [Edit::insert(start, format!("{boards}\n"))])
        } else {
            finding
        });
    };
    if boards > limit {
        Some(Finding::new(
            count.span,
            format!("file has {boards} boards, but the judge allows {limit} at most"),
        ))
    } else if count.value > 0 && text[count.span].starts_with('0') {
        let bare = Edit::replace(count.span, text[count.span].trim_start_matches('0'));
        Some(Finding::new(count.span, "the count has a leading zero").fix(Safe, "Remove the zero", [bare]))
    } else {
        None
    }
}

fn blank_lines(context: &Context, findings: &mut Vec<Finding>) {
    let (text, sheet) = (context.text(), context.sheet);
    let mut start = content_start(text);
    let count = sheet.count.map(|count| (line_at(text, count.span.start), 0, "before the count"));
    let boards =
        sheet.boards.iter().map(|entry| (entry.outer, sheet.game.judge_blank_lines(), "before this board"));
    for (part, expected, place) in
        count.into_iter().chain(boards).chain([(Span::empty(text.len()), 0, "after the last board")])
    {
        let gap = Span::new(start, part.start);
        start = next_line(text, part.end);
        let blanks: Vec<Span> = lines(text, gap).filter(|&line| text[line].trim().is_empty()).collect();
        let message = format!("found {} {place}, expected {expected}", counted(blanks.len(), "blank line"));
        let (finding, title, edits) = match blanks.get(expected..) {
            Some([]) => continue,
            Some(surplus) => {
                let edits: Vec<Edit> =
                    surplus.iter().map(|&line| Edit::delete(with_line_end(text, line))).collect();
                (Finding::new(edits[0].span, message), "Remove the blank lines", edits)
            }
            None => (
                Finding::new(line_at(text, part.start), message),
                "Add a blank line",
                vec![Edit::insert(part.start, "\n")],
            ),
        };
        let is_needed = context.holds_boards_apart(gap);
        findings.push(if is_needed { finding } else { finding.fix(Safe, title, edits) });
    }
}
