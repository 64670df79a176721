//! The formats in which `check` prints diagnostics.

mod ci;
mod full;
mod record;
mod tally;

use std::io::{self, Write};

pub(super) use full::render_full;
use record::Record;
use serde::Serialize;
pub(super) use tally::Tally;

use super::output::{ERROR, STRONG, WARNING, styled};
use crate::lint::words::{counted, printable};
use crate::lint::{Diagnostic, Facts, SHOWN_LIMIT, Severity, keep_shown};
use crate::project::Source;
use crate::syntax::{LineIndex, Sheet};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    Full,
    Concise,
    Json,
    Github,
    Gitlab,
    Junit,
    Sarif,
}

/// What there is to say about one file: text for a person, or records for a program.
pub(super) struct Report {
    file: String,
    text: String,
    records: Vec<Record>,
    pub(super) tally: Tally,
}

impl Report {
    pub(super) fn of_diff(source: &Source, diff: String) -> Self {
        Self {
            file: source.to_string(),
            text: diff,
            records: Vec::new(),
            tally: Tally { files: 1, ..Tally::default() },
        }
    }
}

impl Format {
    pub(super) fn report(
        self,
        source: &Source,
        sheet: &Sheet,
        facts: &Facts,
        diagnostics: &[Diagnostic],
        color: bool,
    ) -> Report {
        let tally = Tally::of(sheet, facts, diagnostics);
        let mut report = Report { file: source.to_string(), text: String::new(), records: Vec::new(), tally };
        if diagnostics.is_empty() {
            return report;
        }
        let mut shown = keep_shown(diagnostics, SHOWN_LIMIT);
        report.text = match self {
            Self::Full => render_full(source, sheet, facts, &mut shown, color),
            Self::Concise => render_concise(&report.file, sheet, shown, color),
            _ => return Report { records: Record::all(source, sheet, diagnostics), ..report },
        };
        if diagnostics.len() > SHOWN_LIMIT {
            let more = counted(diagnostics.len() - SHOWN_LIMIT, "more diagnostic");
            report.text +=
                &format!("{}: {more} not shown; `--output-format json` has all\n", printable(&report.file));
        }
        report
    }

    pub(super) fn write(self, reports: &[Report], out: &mut dyn Write) -> io::Result<()> {
        let mut records = reports.iter().flat_map(|report| &report.records);
        match self {
            Self::Full | Self::Concise => {
                reports.iter().try_for_each(|report| out.write_all(report.text.as_bytes()))
            }
            Self::Json => write_array(records, out),
            Self::Github => records.try_for_each(|record| ci::github(record, out)),
            Self::Gitlab => write_array(ci::gitlab(records), out),
            Self::Junit => ci::junit(reports, out),
            Self::Sarif => ci::sarif(records, out),
        }
    }
}

fn render_concise<'a>(
    file: &str,
    sheet: &Sheet,
    diagnostics: impl Iterator<Item = &'a Diagnostic>,
    color: bool,
) -> String {
    let (index, file, strong) =
        (LineIndex::new(sheet.text(), sheet.lines_before), printable(file), styled(color, STRONG));
    let line = |found: &Diagnostic| {
        let (start, hue) = (
            index.locate(found.span.start),
            styled(color, if found.severity == Severity::Error { ERROR } else { WARNING }),
        );
        let place = format!("{strong}{file}{strong:#}:{}:{}", start.line, start.column);
        format!(
            "{place}: {hue}{}[{}]{hue:#}: {}\n",
            found.severity,
            found.rule.name,
            found.message_with_help()
        )
    };
    diagnostics.map(line).collect()
}

/// One line of JSON. JSON escapes the low control characters; this also escapes those that it leaves.
pub(super) fn to_json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_default();
    if !json.contains(char::is_control) {
        return json;
    }
    json.chars()
        .map(|c| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() })
        .collect()
}

/// A JSON array with an element on each line.
pub(super) fn write_array(
    elements: impl IntoIterator<Item = impl Serialize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut opener = "[\n";
    for element in elements {
        write!(out, "{}{}", std::mem::replace(&mut opener, ",\n"), to_json(&element))?;
    }
    out.write_all(if opener == "[\n" { b"[]\n" } else { b"\n]\n" })
}
