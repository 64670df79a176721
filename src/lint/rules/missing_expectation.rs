use crate::lint::Applicability::Unsafe;
use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Expectation, Finding};
use crate::syntax::{Edit, Key, ProblemKind, line_at, line_ending};

pub(super) static RULE: Rule = Rule {
    name: "missing-expectation",
    default: None,
    summary: "A board with no `# expect:` and no answer file.",
    explanation: "\
Without either, a slip of one stone changes the answer and nothing notices. Turn the rule on where every board
is a test.

The fix writes down today's verdict. It is unsafe, because nobody has checked that this is the one intended.",
    example: Example::go(".......xo\n8 empty rows", "# expect: kill J8\n.......xo\n8 empty rows"),
    check,
    ..Rule::BASE
};

fn check(context: &Context, findings: &mut Vec<Finding>) {
    let (text, sheet) = (context.text(), context.sheet);
    if context.facts.answers.is_some() {
        return;
    }
    // A misspelled or misplaced expectation is reported as that.
    let attempted: Vec<usize> = (sheet.problems.iter())
        .filter(|problem| matches!(problem.kind, ProblemKind::Directive(directive, _) if directive.key == Key::Expect))
        .map(|problem| sheet.board_from(problem.span.start))
        .collect();
    for (index, entry, position) in context.read_boards() {
        let has_one = sheet.directives_of(entry).iter().any(|directive| directive.key == Key::Expect);
        if !has_one && attempted.binary_search(&index).is_err() {
            let line = format!("# expect: {}", Expectation::of(&position).written(position.board.grid()));
            let edit = Edit::insert(entry.outer.start, format!("{line}{}", line_ending(text)));
            let finding =
                Finding::new(line_at(text, entry.span.start), "board has no expectation and no answer file");
            findings.push(finding.on_board(index).fix(Unsafe, format!("Add `{line}`"), [edit]));
        }
    }
}
