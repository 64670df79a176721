//! An open document, and its reading at one version.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tower_lsp::lsp_types::{Diagnostic, Range, TextDocumentContentChangeEvent, TextDocumentItem, Url};

use super::client::Abilities;
use super::configuration;
use super::positions::Buffer;
use super::publisher::about_the_file;
use super::searches::Searches;
use crate::board::Game;
use crate::ide::hints::HintKinds;
use crate::lint::{Answers, Context, Facts, Search, Searcher, Settings};
use crate::project::{self, ConfigChoice, Fingerprint, Flags, Resolved, Resolver, limits, read_answers};
use crate::syntax::{Sheet, guess_game, read_owned};

pub(super) struct Document {
    pub(super) version: i32,
    /// Whether its diagnostics have to be published.
    pub(super) is_dirty: bool,
    /// The lines on screen, if the editor tells them.
    pub(super) view: Option<Range>,
    /// The searches that its expectations still need.
    pub(super) wanted_by_diagnostics: Vec<Search>,
    /// The searches that the boards in view still need.
    pub(super) wanted_by_hints: Vec<Search>,
    pub(super) searches: Arc<Searches>,
    uri: Url,
    path: Option<PathBuf>,
    language: Option<Game>,
    buffer: Buffer,
    surroundings: Surroundings,
    /// Read when it is first needed, so that a burst of edits costs one reading.
    snapshot: Option<Result<Arc<Snapshot>, Box<Diagnostic>>>,
}

/// What the disk says about a document.
#[derive(Default)]
struct Surroundings {
    fingerprint: Fingerprint,
    resolved: Resolved,
    answers: Option<Answers>,
    is_excluded: bool,
    /// Whether the configuration is broken, and no good one was seen before.
    lacks_configuration: bool,
    /// What is wrong with the configuration, and then with the answer file.
    faults: Vec<Diagnostic>,
}

/// All that a request needs. It stays as it is while the document moves on.
pub(super) struct Snapshot {
    pub(super) uri: Url,
    pub(super) buffer: Buffer,
    pub(super) sheet: Sheet<'static>,
    pub(super) searches: Arc<Searches>,
    pub(super) is_excluded: bool,
    /// What is wrong with the configuration or the answer file.
    pub(super) faults: Vec<Diagnostic>,
    settings: Settings,
    facts: Facts,
}

/// What the editor can do and has asked for.
#[derive(Clone, Copy, Default)]
pub(super) struct Preferences {
    pub(super) abilities: Abilities,
    pub(super) hints: HintKinds,
}

impl Snapshot {
    pub(super) fn context<'a>(&'a self, searcher: Searcher<'a>) -> Context<'a> {
        Context { sheet: &self.sheet, settings: &self.settings, facts: &self.facts, searcher }
    }
}

impl Surroundings {
    /// A broken configuration leaves the last good one in force, and never the defaults.
    fn of(path: &Path, fingerprint: Fingerprint, last: Option<&Self>) -> Self {
        let load = || -> Result<_, project::Error> {
            let resolver = Resolver::new(Flags::default(), ConfigChoice::Nearest)?;
            Ok((resolver.resolve(Some(path))?, resolver.is_excluded(path, false)?))
        };
        let mut new = Self { fingerprint, ..Self::default() };
        match load() {
            Ok(loaded) => (new.resolved, new.is_excluded) = loaded,
            Err(error) => {
                match last.filter(|last| !last.lacks_configuration) {
                    Some(last) => (new.resolved, new.is_excluded) = (last.resolved.clone(), last.is_excluded),
                    None => new.lacks_configuration = true,
                }
                new.faults.push(configuration::note(path, &error, !new.lacks_configuration));
            }
        }
        match read_answers(path, 0) {
            Ok(answers) => new.answers = answers,
            Err(error) => new.faults.push(about_the_file(&error.to_string())),
        }
        new
    }
}

impl Document {
    pub(super) fn open(item: TextDocumentItem, abilities: Abilities) -> Self {
        let path = configuration::path_of(&item.uri);
        Self {
            version: item.version,
            is_dirty: true,
            view: None,
            wanted_by_diagnostics: Vec::new(),
            wanted_by_hints: Vec::new(),
            searches: Arc::default(),
            language: Game::from_name(&item.language_id),
            buffer: Buffer::new(&item.text, abilities.encoding),
            surroundings: path
                .as_ref()
                .map(|path| Surroundings::of(path, Fingerprint::of(path), None))
                .unwrap_or_default(),
            snapshot: None,
            uri: item.uri,
            path,
        }
    }

    pub(super) fn edit(&mut self, version: i32, changes: &[TextDocumentContentChangeEvent]) {
        (self.version, self.is_dirty, self.snapshot) = (version, true, None);
        changes.iter().for_each(|change| self.buffer.edit(change.range, &change.text));
    }

    /// Reads the configuration and the answer file again if they have changed, and says whether they have.
    pub(super) fn follow_disk(&mut self) -> bool {
        let Some(path) = &self.path else { return false };
        let fingerprint = Fingerprint::of(path);
        let has_changed = fingerprint != self.surroundings.fingerprint;
        if has_changed {
            (self.surroundings, self.is_dirty, self.snapshot) =
                (Surroundings::of(path, fingerprint, Some(&self.surroundings)), true, None);
        }
        has_changed
    }

    /// The current reading, or why there is none.
    pub(super) fn snapshot(&mut self) -> Result<Arc<Snapshot>, Box<Diagnostic>> {
        let snapshot = self.snapshot.take().unwrap_or_else(|| {
            self.follow_disk();
            match self.surroundings.faults.first().filter(|_| self.surroundings.lacks_configuration) {
                Some(fault) => Err(Box::new(fault.clone())),
                None => self.read().map(Arc::new).map_err(|refusal| Box::new(about_the_file(&refusal))),
            }
        });
        self.snapshot.insert(snapshot).clone()
    }

    fn read(&self) -> Result<Snapshot, String> {
        limits::check_editor_size(self.buffer.len()).map_err(|limit| limit.to_string())?;
        let (text, Surroundings { resolved, answers, .. }) = (self.buffer.text(), &self.surroundings);
        limits::check_lines(&text, 0).map_err(|limit| limit.to_string())?;
        let by_extension =
            self.uri.path().rsplit_once('.').and_then(|(_, extension)| Game::from_name(extension));
        let game = by_extension.or(resolved.game).or(self.language).or_else(|| guess_game(&text));
        let game = game.ok_or(
            "cannot tell which game this is; save it as .gomoku or .go9, or name it in boardlint.toml",
        )?;
        let sheet = read_owned(text, game, resolved.settings.variant);
        self.searches.trim(sheet.directives.len());
        Ok(Snapshot {
            uri: self.uri.clone(),
            buffer: self.buffer.clone(),
            sheet,
            searches: Arc::clone(&self.searches),
            is_excluded: self.surroundings.is_excluded,
            faults: self.surroundings.faults.clone(),
            settings: resolved.settings.clone(),
            facts: Facts {
                answers: answers.clone(),
                missing_answers: self
                    .path
                    .as_deref()
                    .filter(|_| answers.is_none() && self.surroundings.faults.is_empty())
                    .and_then(project::answer_name),
                ..Facts::default()
            },
        })
    }
}
