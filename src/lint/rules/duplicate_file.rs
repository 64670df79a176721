use crate::lint::rule::{Example, Rule, Setup};
use crate::lint::{Context, Finding};
use crate::syntax::Span;
use crate::words::printable;

pub(crate) static RULE: Rule = Rule {
    name: "duplicate-file",
    default: None,
    summary: "A file with the same boards as an earlier one.",
    explanation: "\
It tests nothing new, and often comes from a generator that was run twice with one seed. Files are compared by
their boards, in order, however those are laid out.

Only the files of one `check` are compared, so the editor does not report this. Standard input and files with an
unread board are left out.",
    example: Example { setup: Setup::Duplicate, ..Example::go(".......xo\n8 empty rows", "ox.......\n8 empty rows") },
    ..Rule::BASE
};

pub(super) fn check(context: &Context, findings: &mut Vec<Finding>) {
    let message = |name: &String| format!("file has the same boards as {}", printable(name));
    findings.extend(
        context
            .file_info
            .duplicate_of
            .iter()
            .filter(|_| context.parsed.is_first())
            .map(|name| Finding::new(Span::empty(0), message(name))),
    );
}
