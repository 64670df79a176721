use crate::lint::rule::{Example, Rule, Setup};
use crate::lint::{Context, Finding};
use crate::syntax::Span;
use crate::words::quote;

pub(crate) static RULE: Rule = Rule {
    name: "missing-answer-file",
    default: None,
    summary: "A board file without an answer file.",
    explanation: "\
In a test set, every `NAME.in`, `NAME.gomoku` or `NAME.go9` needs a `NAME.ans` beside it. Without one,
`wrong-answer-file` has nothing to compare. `boardlint solve --write-answers PATH` writes them.",
    example: Example {
        setup: Setup::NoAnswers,
        ..Example::go(".......xo\n8 empty rows", ".......xo\n8 empty rows")
    },
    ..Rule::BASE
};

pub(super) fn check(context: &Context, findings: &mut Vec<Finding>) {
    findings.extend(context.file_info.missing_answers.iter().filter(|_| context.parsed.is_first()).map(
        |name| {
            Finding::new(Span::empty(0), format!("found no answer file, expected {}", quote(name)))
                .help("`boardlint solve` prints what it should hold")
        },
    ));
}
