//! What is kept of one part of a file between edits.

use std::sync::{Arc, Mutex};

use crate::lint::{Diagnostic, FileInfo, Overview, RuleSet, Settings, hash_of};
use crate::solver::search::Search;
use crate::syntax::{Boundary, ParsedFile, ResumeState, Span, Summary};

/// A part, and where it begins in one version of the file.
#[derive(Clone)]
pub(super) struct PlacedPart {
    pub(super) offset: usize,
    pub(super) line: usize,
    pub(super) board: usize,
    /// Whether any of its boards stands in the file more than once.
    pub(super) has_repeated: bool,
    pub(super) part: Arc<CachedPart>,
}

/// Nothing here depends on where the part stands.
pub(super) struct CachedPart {
    pub(super) state: ResumeState,
    pub(super) lines: usize,
    /// How far the reader looked ahead, from the part's start. An edit before that may change the part.
    pub(super) horizon: usize,
    pub(super) directives: usize,
    pub(super) overview: Overview,
    pub(super) hashes: Vec<u64>,
    pub(super) linted: Mutex<Option<Arc<Linted>>>,
}

/// What the rules found in one part.
pub(super) struct Linted {
    pub(super) conditions: Conditions,
    pub(super) errors: usize,
    pub(super) all: usize,
    /// Nothing if there were too many before this part for any to be shown.
    pub(super) diagnostics: Option<Vec<Diagnostic>>,
    pub(super) searches: Vec<Search>,
}

/// All that the findings of a part depend on, beside its text.
#[derive(PartialEq)]
pub(super) struct Conditions {
    pub(super) allowed: RuleSet,
    pub(super) has_boards: bool,
    /// Only for the parts on which findings about the whole file stand.
    pub(super) file: Option<Box<FileConditions>>,
    /// Where long segments leave its boards unread.
    pub(super) broken: Vec<Span>,
}

#[derive(PartialEq)]
pub(super) struct FileConditions {
    pub(super) is_first_part: bool,
    pub(super) is_last_part: bool,
    pub(super) summary: Summary,
}

impl PlacedPart {
    pub(super) fn of(parsed: ParsedFile, settings: &Settings, file_info: &FileInfo) -> Self {
        let part = CachedPart {
            lines: parsed.end.line - parsed.start.line,
            horizon: parsed.horizon,
            directives: parsed.directives.len(),
            overview: Overview::of(&parsed, settings, file_info),
            hashes: parsed.boards.iter().filter_map(hash_of).collect(),
            linted: Mutex::default(),
            state: parsed.start.state,
        };
        Self { offset: 0, line: 0, board: 0, has_repeated: false, part: Arc::new(part) }
    }

    pub(super) fn start(&self) -> Boundary {
        Boundary { offset: self.offset, line: self.line, board: self.board, state: self.part.state.clone() }
    }

    pub(super) fn span(&self) -> Span {
        Span::new(self.offset, self.offset + self.part.overview.summary.length)
    }

    pub(super) fn boards(&self) -> usize {
        self.part.overview.summary.boards
    }
}
