//! A document at one version. It stays as it is while the document moves on.
//!
//! Work on it is first tried on the message loop, with a budget of text. What needs more goes to another thread.

use std::cell::Cell;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use tower_lsp::lsp_types::{Diagnostic, Url};

use super::lane::{Cancellation, Lane};
use super::positions::Buffer;
use super::publisher::about_the_file;
use super::searches::Searches;
use crate::board::Game;
use crate::ide::incremental::{Change, TextSource, Version};
use crate::lint::FileInfo;
use crate::project::{Resolved, limits};
use crate::syntax::{Span, guess_game, host_game};

/// How much text may be read on the message loop at a time.
pub(super) const BUDGET: usize = 128 << 10;

/// What the disk and the editor say about a document.
#[derive(Default)]
pub(super) struct Environment {
    /// The game as the editor has it, for a file whose path and configuration do not tell.
    pub(super) language: Option<Game>,
    pub(super) resolved: Resolved,
    pub(super) file_info: Arc<FileInfo>,
    pub(super) is_excluded: bool,
    /// Whether the configuration is broken, and no good one was seen before.
    pub(super) lacks_configuration: bool,
    /// What is wrong with the configuration, and then with the answer file.
    pub(super) faults: Vec<Diagnostic>,
}

/// Each document has its own, so that none waits for another.
#[derive(Default)]
pub(super) struct Workers {
    pub(super) searches: Searches,
    /// Ends the searches in the background. Those of a request go on, since it still needs a true answer.
    pub(super) closed: Cancellation,
    pub(super) reading: Lane,
    /// Hovers and test runs wait for searches, and must hold up neither each other nor the rest.
    pub(super) hovers: Lane,
    pub(super) test_runs: Lane,
    pub(super) others: Lane,
}

/// The reading, or why there is none.
type ReadResult = Result<Arc<Version>, Box<Diagnostic>>;

pub(super) struct Snapshot {
    pub(super) uri: Url,
    pub(super) buffer: Buffer,
    pub(super) environment: Arc<Environment>,
    pub(super) workers: Arc<Workers>,
    /// The version before and the edits since, until this one has been read.
    earlier: Mutex<Option<(Arc<Self>, Change)>>,
    reading: OnceLock<ReadResult>,
}

impl Snapshot {
    pub(super) fn new(
        uri: Url,
        buffer: Buffer,
        environment: Arc<Environment>,
        workers: Arc<Workers>,
        earlier: Option<(Arc<Self>, Change)>,
    ) -> Self {
        Self { uri, buffer, environment, workers, earlier: Mutex::new(earlier), reading: OnceLock::new() }
    }

    /// Gives some work at most `budget` bytes of the text.
    pub(super) fn with_text<T>(
        &self,
        budget: usize,
        work: impl FnOnce(TextSource) -> Option<T>,
    ) -> Option<T> {
        let left = Cell::new(budget);
        work(&|span| {
            let span = self.buffer.whole_lines(span);
            left.set(left.get().checked_sub(span.end - span.start)?);
            Some(self.buffer.slice(span))
        })
    }

    /// Waits for the reading, without holding up the message loop.
    pub(super) async fn reading(self: &Arc<Self>) -> ReadResult {
        if let Some(reading) = self.reading.get().cloned().or_else(|| self.read(BUDGET)) {
            return reading;
        }
        let snapshot = Arc::clone(self);
        let read = self.workers.reading.run(move |_| snapshot.read(usize::MAX)).await;
        read.flatten().unwrap_or_else(|| Err(Box::new(failure())))
    }

    /// Nothing if it takes more than the budget.
    fn read(&self, budget: usize) -> Option<ReadResult> {
        // Another thread may be reading this version. Only one that is not the message loop may wait for it.
        let mut earlier = match budget {
            usize::MAX => self.earlier.lock().unwrap_or_else(PoisonError::into_inner),
            _ => self.earlier.try_lock().ok()?,
        };
        if let Some(reading) = self.reading.get() {
            return Some(reading.clone());
        }
        let base = match &*earlier {
            Some((snapshot, change)) => {
                let reading = snapshot
                    .reading
                    .get()
                    .cloned()
                    .or_else(|| snapshot.read(Some(budget).filter(|&all| all == usize::MAX)?))?;
                reading.ok().map(|version| (version, *change))
            }
            None => None,
        };
        let reading = self.read_after(base, budget)?.map(Arc::new).map_err(Box::new);
        *earlier = None;
        Some(self.reading.get_or_init(|| reading).clone())
    }

    fn read_after(
        &self,
        base: Option<(Arc<Version>, Change)>,
        budget: usize,
    ) -> Option<Result<Version, Diagnostic>> {
        let Environment { language, resolved, file_info, .. } = &*self.environment;
        let refusal = |message: &str| Some(Err(about_the_file(message)));
        if let Some(fault) = self.environment.faults.first().filter(|_| self.environment.lacks_configuration)
        {
            return Some(Err(fault.clone()));
        } else if let Err(limit) = limits::check_editor_size(self.buffer.len()) {
            return refusal(&limit.to_string());
        }
        let too_long = Cell::new(None);
        let checked = |text: TextSource, span: Span| {
            let lines = text(span)?;
            let limit = limits::check_lines(&lines, self.buffer.position(span.start).line as usize)
                .err()
                .filter(|_| !resolved.is_host());
            too_long.set(limit);
            limit.is_none().then_some(lines)
        };
        let read = self.with_text(budget, |text| {
            let text: TextSource = &|span| checked(text, span);
            let mut settings = resolved.settings.clone();
            let game = match resolved.game.or(*language) {
                _ if resolved.is_host() && resolved.game.is_none() => {
                    Some(host_game(&text(Span::new(0, self.buffer.len()))?, &mut settings.reading))
                }
                None => guess_game(&text(Span::new(0, BUDGET / 2))?, &resolved.settings.reading),
                known => known,
            };
            let Some(game) = game else {
                return refusal("cannot tell which game this is; save it as .gomoku or .go9, or name it in boardlint.toml");
            };
            let version = match base.filter(|(version, _)| version.game == game && version.settings.reading == settings.reading) {
                Some((version, change)) => version.edited(change, text)?,
                None => Version::new(game, &settings, Arc::clone(file_info), self.buffer.len(), text)?,
            };
            self.workers.searches.trim(version.directives);
            Some(Ok(version))
        });
        read.or_else(|| refusal(&too_long.get()?.to_string()))
    }
}

/// What is shown in place of the diagnostics after a panic.
pub(super) fn failure() -> Diagnostic {
    about_the_file("boardlint failed on this text; its log says why")
}
