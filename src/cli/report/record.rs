//! A diagnostic with lines and columns, as the JSON output has it.

use std::path::Path;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::lint::{Applicability, Diagnostic, Fix, Severity};
use crate::project::Source;
use crate::syntax::{LineIndex, Location, Sheet};

#[derive(Serialize)]
pub(super) struct Record {
    #[serde(serialize_with = "lossy")]
    pub(super) file: Arc<Path>,
    pub(super) rule: &'static str,
    #[serde(serialize_with = "in_words")]
    pub(super) severity: Severity,
    pub(super) message: String,
    #[serde(with = "Place")]
    pub(super) start: Location,
    #[serde(with = "Place")]
    pub(super) end: Location,
    fixes: Vec<FixRecord>,
}

#[derive(Serialize)]
struct FixRecord {
    title: String,
    applicability: Applicability,
    edits: Vec<EditRecord>,
}

#[derive(Serialize)]
struct EditRecord {
    #[serde(with = "Place")]
    start: Location,
    #[serde(with = "Place")]
    end: Location,
    text: String,
}

/// A twin of `Location`, which is public and so should not promise serde's traits.
#[derive(Serialize)]
#[serde(remote = "Location")]
struct Place {
    line: usize,
    column: usize,
}

fn lossy<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

fn in_words<S: Serializer>(severity: &Severity, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(severity)
}

impl Record {
    pub(super) fn all(source: &Source, sheet: &Sheet, diagnostics: &[Diagnostic]) -> Vec<Self> {
        let file: Arc<Path> = source.path().map_or_else(|| Path::new(&source.to_string()).into(), Arc::from);
        let index = LineIndex::new(sheet.text(), sheet.lines_before);
        let fix = |fix: &Fix| FixRecord {
            title: fix.title.clone(),
            applicability: fix.applicability,
            edits: (fix.edits.iter())
                .map(|edit| EditRecord {
                    start: index.locate(edit.span.start),
                    end: index.locate(edit.span.end),
                    text: edit.text.clone(),
                })
                .collect(),
        };
        let record = |found: &Diagnostic| Self {
            file: Arc::clone(&file),
            rule: found.rule.name,
            severity: found.severity,
            message: found.message_with_help(),
            start: index.locate(found.span.start),
            end: index.locate(found.span.end),
            fixes: found.fixes.iter().map(fix).collect(),
        };
        diagnostics.iter().map(record).collect()
    }

    /// The path with forward slashes, as CI services want it.
    pub(super) fn portable_path(&self) -> String {
        let path = self.file.strip_prefix(".").unwrap_or(&self.file);
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}
