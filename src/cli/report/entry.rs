//! A diagnostic with lines and columns, as the JSON output has it.

use serde::{Serialize, Serializer};

use crate::lint::{Applicability, Diagnostic, Fix, Severity};
use crate::syntax::{Edit, LineIndex, Location};

#[derive(Serialize)]
pub(super) struct ReportEntry<'a> {
    pub(super) file: &'a str,
    pub(super) rule: &'static str,
    #[serde(serialize_with = "in_words")]
    pub(super) severity: Severity,
    pub(super) message: String,
    #[serde(with = "SerializedLocation")]
    pub(super) start: Location,
    #[serde(with = "SerializedLocation")]
    pub(super) end: Location,
    fixes: Located<'a, Fix>,
}

/// Items that get their lines and columns only as they are written, since one fix may have very many edits.
struct Located<'a, T>(&'a [T], &'a LineIndex<'a>);

#[derive(Serialize)]
struct FixRecord<'a> {
    title: &'a str,
    applicability: Applicability,
    edits: Located<'a, Edit>,
}

#[derive(Serialize)]
struct EditRecord<'a> {
    #[serde(with = "SerializedLocation")]
    start: Location,
    #[serde(with = "SerializedLocation")]
    end: Location,
    text: &'a str,
}

/// Serializes a `Location`, which is in the library's interface and so does not implement serde's traits itself.
#[derive(Serialize)]
#[serde(remote = "Location")]
struct SerializedLocation {
    line: usize,
    column: usize,
}

fn in_words<S: Serializer>(severity: &Severity, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(severity)
}

impl Serialize for Located<'_, Fix> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|fix| FixRecord {
            title: &fix.title,
            applicability: fix.applicability,
            edits: Located(&fix.edits, self.1),
        }))
    }
}

impl Serialize for Located<'_, Edit> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|edit| EditRecord {
            start: self.1.locate(edit.span.start),
            end: self.1.locate(edit.span.end),
            text: &edit.text,
        }))
    }
}

impl<'a> ReportEntry<'a> {
    pub(super) fn new(file: &'a str, index: &'a LineIndex, found: &'a Diagnostic) -> Self {
        Self {
            file,
            rule: found.rule.name,
            severity: found.severity,
            message: found.message_with_help(),
            start: index.locate(found.span.start),
            end: index.locate(found.span.end),
            fixes: Located(&found.fixes, index),
        }
    }
}
