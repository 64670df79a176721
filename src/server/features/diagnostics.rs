//! Diagnostics.

use tower_lsp::lsp_types::{Diagnostic, DiagnosticSeverity};

use crate::lint::words::counted;
use crate::lint::{self, SHOWN_LIMIT, Searcher, keep_shown};
use crate::server::document::Snapshot;
use crate::server::publisher::{about_the_file, convert};

pub(crate) fn all(snapshot: &Snapshot, searcher: Searcher) -> Vec<Diagnostic> {
    if snapshot.is_excluded {
        return Vec::new();
    }
    let found = lint::lint(&snapshot.context(searcher));
    let mut shown: Vec<Diagnostic> = snapshot.faults.clone();
    let room = SHOWN_LIMIT - shown.len();
    // The note on what is left out counts towards the limit.
    let room = if found.len() > room { room - 1 } else { room };
    shown.extend(keep_shown(&found, room).map(|found| convert(&snapshot.uri, &snapshot.buffer, found)));
    if found.len() > room {
        let message = format!("{} not shown", counted(found.len() - room, "more diagnostic"));
        shown
            .push(Diagnostic { severity: Some(DiagnosticSeverity::INFORMATION), ..about_the_file(&message) });
    }
    shown
}
