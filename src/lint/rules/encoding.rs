use crate::lint::rule::{Example, Rule, Setup};
use crate::lint::{Applicability, Context, Finding, FixKind, Severity, Storage};
use crate::syntax::Span;

pub(super) static RULE: Rule = Rule {
    name: "encoding",
    default: Some(Severity::Warning),
    summary: "A file that is not UTF-8.",
    explanation: "\
UTF-16 is what `>` writes in Windows PowerShell. Legacy encodings such as GBK and Windows-1252 are guessed from
the bytes. Both are read, but most programs will see garbage.

The fix converts the file. It is safe where a byte order mark names the encoding. A file in a guessed encoding
is not rewritten at all without `--unsafe-fixes`, since a wrong guess would garble its comments.",
    example: Example { setup: Setup::Utf16, ..Example::go(".......xo\n8 empty rows", ".......xo\n8 empty rows") },
    judge_forbids: true,
    ..Rule::BASE
};

pub(super) fn check(context: &Context, findings: &mut Vec<Finding>) {
    let (message, applicability) = match context.file_info.storage {
        _ if !context.parsed.is_first() => return,
        Storage::Marked(name) => (format!("file is in {name}, expected UTF-8"), Applicability::Safe),
        Storage::Guessed(name) => {
            (format!("file seems to be in {name}, expected UTF-8"), Applicability::Unsafe)
        }
        Storage::Utf8 | Storage::Binary => return,
    };
    let finding = Finding::new(Span::empty(0), message);
    findings.push(finding.fix(applicability, "Convert the file to UTF-8", []).of_kind(FixKind::Encoding));
}
