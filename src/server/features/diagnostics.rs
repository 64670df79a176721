//! Diagnostics.

use tower_lsp::lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString, Position, Range,
    Url,
};

use crate::lint::words::{counted, printable};
use crate::lint::{self, Place, SHOWN_LIMIT, Searcher, Severity, keep_shown};
use crate::project::answer_path;
use crate::server::client::Abilities;
use crate::server::document::Snapshot;

const SOURCE: &str = "boardlint";

/// An error at the top of a file that no rule stands behind: a limit, or a fault in the configuration.
pub(crate) fn about_the_file(message: &str) -> Diagnostic {
    Diagnostic {
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some(SOURCE.to_owned()),
        message: printable(message).into_owned(),
        ..Diagnostic::default()
    }
}

pub(crate) fn all(snapshot: &Snapshot, abilities: Abilities, searcher: Searcher) -> Vec<Diagnostic> {
    if snapshot.is_excluded {
        return Vec::new();
    }
    let found = lint::lint(&snapshot.context(searcher));
    let mut shown: Vec<Diagnostic> = snapshot.fault.iter().map(|fault| about_the_file(fault)).collect();
    let room = SHOWN_LIMIT - shown.len();
    // The note on what is left out counts towards the limit.
    let room = if found.len() > room { room - 1 } else { room };
    shown.extend(keep_shown(&found, room).map(|found| one(snapshot, abilities, found)));
    if found.len() > room {
        let message = format!("{} not shown", counted(found.len() - room, "more diagnostic"));
        shown
            .push(Diagnostic { severity: Some(DiagnosticSeverity::INFORMATION), ..about_the_file(&message) });
    }
    shown
}

pub(super) fn one(snapshot: &Snapshot, abilities: Abilities, found: &lint::Diagnostic) -> Diagnostic {
    let related = found.related.iter().filter_map(|(place, message)| {
        let location = match *place {
            Place::Here(span) => Location::new(snapshot.uri.clone(), snapshot.buffer.range(span)),
            Place::Answer(line) => {
                let uri = Url::from_file_path(answer_path(&snapshot.uri.to_file_path().ok()?)?).ok()?;
                Location::new(
                    uri,
                    Range::new(Position::new(line as u32, 0), Position::new(line as u32 + 1, 0)),
                )
            }
        };
        Some(DiagnosticRelatedInformation { location, message: message.clone() })
    });
    Diagnostic {
        range: snapshot.buffer.range(found.span),
        severity: Some(if found.severity == Severity::Error {
            DiagnosticSeverity::ERROR
        } else {
            DiagnosticSeverity::WARNING
        }),
        code: Some(NumberOrString::String(found.rule.name.to_owned())),
        source: Some(SOURCE.to_owned()),
        message: found.message_with_help(),
        related_information: (abilities.related_information && !found.related.is_empty())
            .then(|| related.collect()),
        ..Diagnostic::default()
    }
}
