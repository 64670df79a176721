//! An open document: its text, and what the disk says about it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tower_lsp::lsp_types::{Diagnostic, Range, TextDocumentContentChangeEvent, TextDocumentItem, Url};

use super::configuration;
use super::positions::{Buffer, Encoding};
use super::publisher::about_the_file;
use super::snapshot::{Environment, Snapshot, Workers};
use crate::board::Game;
use crate::ide::incremental::Change;
use crate::project::{self, ConfigChoice, Fingerprint, Flags, Resolver, game_by_extension, read_answers};
use crate::solver::search::Search;

pub(super) struct Document {
    pub(super) version: i32,
    /// Whether its diagnostics have to be published.
    pub(super) is_dirty: bool,
    /// Whether a task is doing so.
    pub(super) is_being_published: bool,
    /// The lines on screen, if the editor tells them.
    pub(super) view: Option<Range>,
    /// The searches that its expectations still need.
    pub(super) wanted_by_diagnostics: Vec<Search>,
    /// The searches that the boards in view still need.
    pub(super) wanted_by_hints: Vec<Search>,
    pub(super) workers: Arc<Workers>,
    uri: Url,
    path: Option<PathBuf>,
    buffer: Buffer,
    fingerprint: Fingerprint,
    environment: Arc<Environment>,
    /// The last one that was asked for, so that a burst of edits costs one reading.
    snapshot: Option<Arc<Snapshot>>,
    /// The edits since then.
    change: Option<Change>,
}

/// A broken configuration leaves the last good one in force, and never the defaults.
fn environment(path: &Path, last: &Environment, is_first: bool) -> Environment {
    let load = || -> Result<_, project::Error> {
        let resolver = Resolver::new(Flags::default(), ConfigChoice::Nearest)?;
        Ok((resolver.resolve(Some(path))?, resolver.is_excluded(path, false)?))
    };
    let mut new = Environment { language: last.language, ..Environment::default() };
    let mut faults: Vec<Diagnostic> = Vec::new();
    match load() {
        Ok(loaded) => (new.resolved, new.is_excluded) = loaded,
        Err(error) => {
            (new.resolved, new.is_excluded) = (last.resolved.clone(), last.is_excluded);
            new.lacks_configuration = is_first || last.lacks_configuration;
            faults.push(configuration::note(path, &error, !new.lacks_configuration));
        }
    }
    let file_info = Arc::make_mut(&mut new.file_info);
    match read_answers(path, 0) {
        _ if new.resolved.is_host() => {}
        Ok(None) if faults.is_empty() => file_info.missing_answers = project::answer_name(path),
        Ok(answers) => file_info.answers = answers,
        Err(error) => faults.push(about_the_file(&error.to_string())),
    }
    Environment { faults, ..new }
}

/// A document is dropped when it is closed, or when another is opened in its place.
impl Drop for Document {
    fn drop(&mut self) {
        self.workers.closed.set();
    }
}

impl Document {
    pub(super) fn open(item: TextDocumentItem, encoding: Encoding) -> Self {
        let path = configuration::path_of(&item.uri);
        // An address that is no path, such as an old revision's, still has an extension.
        let language = game_by_extension(Path::new(item.uri.path())).or(Game::from_name(&item.language_id));
        let unsaved = Environment { language, ..Environment::default() };
        Self {
            version: item.version,
            is_dirty: true,
            is_being_published: false,
            view: None,
            wanted_by_diagnostics: Vec::new(),
            wanted_by_hints: Vec::new(),
            workers: Arc::default(),
            buffer: Buffer::new(&item.text, encoding),
            fingerprint: path.as_deref().map(Fingerprint::of).unwrap_or_default(),
            environment: Arc::new(
                path.as_ref().map(|path| environment(path, &unsaved, true)).unwrap_or(unsaved),
            ),
            snapshot: None,
            change: None,
            uri: item.uri,
            path,
        }
    }

    /// Shows `observe` each change, with the text that it is about to be made in.
    pub(super) fn edit(
        &mut self,
        version: i32,
        changes: &[TextDocumentContentChangeEvent],
        observe: impl Fn(&TextDocumentContentChangeEvent, &Buffer),
    ) {
        self.version = version;
        self.is_dirty = true;
        for event in changes {
            observe(event, &self.buffer);
            let change = self.buffer.edit(event.range, &event.text);
            self.change = Some(self.change.map_or(change, |earlier| earlier.then(change)));
        }
    }

    /// Reads the configuration and the answer file again if they have changed, and says whether they have.
    pub(super) fn follow_disk(&mut self) -> bool {
        let Some(path) = &self.path else { return false };
        let fingerprint = Fingerprint::of(path);
        let has_changed = fingerprint != self.fingerprint;
        if has_changed {
            self.environment = Arc::new(environment(path, &self.environment, false));
            (self.fingerprint, self.is_dirty, self.snapshot) = (fingerprint, true, None);
        }
        has_changed
    }

    /// The text as it is now. It is read only when it is first needed.
    pub(super) fn snapshot(&mut self) -> Arc<Snapshot> {
        if let Some(current) = self.snapshot.as_ref().filter(|_| self.change.is_none()) {
            return Arc::clone(current);
        }
        self.follow_disk();
        let earlier = self.snapshot.take().zip(self.change.take());
        let (environment, workers) = (Arc::clone(&self.environment), Arc::clone(&self.workers));
        let snapshot = Snapshot::new(self.uri.clone(), self.buffer.clone(), environment, workers, earlier);
        Arc::clone(self.snapshot.insert(Arc::new(snapshot)))
    }
}
