//! Diagnostics.

use std::sync::Arc;

use tower_lsp::lsp_types::{Diagnostic, DiagnosticSeverity};

use crate::ide::incremental::{FileDiagnostics, Version};
use crate::lint::{SHOWN_LIMIT, keep_shown};
use crate::server::publisher::{about_the_file, convert};
use crate::server::snapshot::{BUDGET, Snapshot, failure};
use crate::solver::search::Search;
use crate::words::counted;

/// Expectations whose searches have not run are left out, and those searches given too.
pub(crate) async fn all(snapshot: &Arc<Snapshot>) -> (Vec<Diagnostic>, Vec<Search>) {
    let version = match snapshot.reading().await {
        Ok(_) if snapshot.environment.is_excluded => return Default::default(),
        Ok(version) => version,
        Err(refusal) => return (vec![*refusal], Vec::new()),
    };
    if let Some(found) = within_budget(snapshot, &version, BUDGET) {
        return found;
    }
    let later = Arc::clone(snapshot);
    let found = snapshot.workers.reading.run(move |_| within_budget(&later, &version, usize::MAX)).await;
    found.flatten().unwrap_or_else(|| (vec![failure()], Vec::new()))
}

fn within_budget(
    snapshot: &Snapshot,
    version: &Version,
    budget: usize,
) -> Option<(Vec<Diagnostic>, Vec<Search>)> {
    let mut shown = snapshot.environment.faults.clone();
    let (room, searcher) = (SHOWN_LIMIT - shown.len(), |search: &_| snapshot.workers.searches.peek(search));
    let FileDiagnostics { diagnostics, left_out, searches } =
        snapshot.with_text(budget, |text| version.diagnostics(room, &searcher, text))?;
    // The note on what is left out counts towards the limit.
    let kept = keep_shown(&diagnostics, room - usize::from(left_out > 0));
    shown.extend(kept.map(|found| convert(&snapshot.uri, &snapshot.buffer, found)));
    if left_out > 0 {
        let message = format!("{} not shown", counted(left_out + 1, "more diagnostic"));
        shown
            .push(Diagnostic { severity: Some(DiagnosticSeverity::INFORMATION), ..about_the_file(&message) });
    }
    Some((shown, searches))
}
