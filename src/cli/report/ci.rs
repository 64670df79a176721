//! The formats of CI services, each with its own escapes.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::{Record, Report, to_json, write_array};
use crate::lint::words::printable;
use crate::lint::{RULES, Severity};

/// A workflow command of GitHub Actions.
pub(super) fn github(record: &Record, out: &mut dyn Write) -> io::Result<()> {
    let data = |text: &str| {
        printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
    };
    let file = data(&record.portable_path()).replace(':', "%3A").replace(',', "%2C");
    let Record { start, end, rule, severity, .. } = record;
    // GitHub takes columns only within one line.
    let columns = if start.line == end.line {
        format!(",col={},endColumn={}", start.column, end.column)
    } else {
        String::new()
    };
    let place = format!("file={file},line={},endLine={}{columns}", start.line, end.line);
    // The log shows only the message, so it repeats the place.
    let message =
        data(&format!("{}:{}:{}: {}", record.portable_path(), start.line, start.column, record.message));
    writeln!(out, "::{severity} title=boardlint ({rule}),{place}::{message}")
}

/// The entries of a GitLab Code Quality report.
pub(super) fn gitlab<'a>(records: impl Iterator<Item = &'a Record>) -> impl Iterator<Item = Value> {
    let mut repeats = FxHashMap::<u64, usize>::default();
    records.map(move |record| {
        // Lines stay out of the fingerprint, so that a finding that only moves is not taken for a new one.
        let identity = fnv1a(&format!("{}\0{}\0{}", record.portable_path(), record.rule, record.message));
        let repeat = repeats.entry(identity).and_modify(|count| *count += 1).or_default();
        json!({
            "description": record.message,
            "check_name": record.rule,
            "fingerprint": format!("{identity:016x}{repeat:x}"),
            "severity": if record.severity == Severity::Error { "major" } else { "minor" },
            "location": {"path": record.portable_path(), "lines": {"begin": record.start.line, "end": record.end.line}},
        })
    })
}

/// A hash that is the same on every platform and in every release, which the standard one does not promise.
fn fnv1a(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// A test suite for each file: a failure for each diagnostic, or one test that passes.
pub(super) fn junit(reports: &[Report], out: &mut dyn Write) -> io::Result<()> {
    let suites = reports.iter().map(|report| {
        let file = printable(&report.file).into_owned();
        let failures = report.records.iter().map(|Record { start, rule, severity, message, .. }| {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_type(severity.to_string()).set_message(message.as_str());
            status.set_description(format!("{file}:{}:{}: {message}", start.line, start.column));
            TestCase::new(format!("{rule} at {}:{}", start.line, start.column), status)
        });
        let passed =
            report.records.is_empty().then(|| TestCase::new("no problems", TestCaseStatus::success()));
        let mut suite = TestSuite::new(file.as_str());
        for mut case in failures.chain(passed) {
            case.set_classname(file.as_str());
            suite.add_test_case(case);
        }
        suite
    });
    let mut document = quick_junit::Report::new("boardlint");
    document.add_test_suites(suites);
    out.write_all(document.to_string().map_err(io::Error::other)?.as_bytes())
}

const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A SARIF 2.1.0 log with one run.
pub(super) fn sarif<'a>(records: impl Iterator<Item = &'a Record>, out: &mut dyn Write) -> io::Result<()> {
    let rules = RULES.map(|rule| {
        json!({
            "id": rule.name,
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.explanation},
            "help": {"text": rule.explanation, "markdown": rule.explanation},
        })
    });
    let tool = json!({"driver": {"name": "boardlint", "version": env!("CARGO_PKG_VERSION"), "rules": rules}});
    let results = records.map(|record| {
        let Record { start, end, .. } = record;
        let path = percent_encode(record.portable_path().as_bytes(), ESCAPED_IN_URI).to_string();
        let uri = if record.file.is_absolute() { format!("file:///{}", path.trim_start_matches('/')) } else { path };
        // In a SARIF message, square brackets make a link and braces a placeholder.
        let text = record.message.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}");
        json!({
            "ruleId": record.rule,
            "level": record.severity.to_string(),
            "message": {"text": text},
            "locations": [{"physicalLocation": {
                "artifactLocation": {"uri": uri},
                "region": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
            }}],
        })
    });
    // The results are written one by one, since there may be very many.
    out.write_all(
        br#"{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":["#,
    )?;
    write!(out, "\n{{\"tool\":{},\"columnKind\":\"unicodeCodePoints\",\"results\":", to_json(&tool))?;
    write_array(results, out)?;
    out.write_all(b"}]}\n")
}
