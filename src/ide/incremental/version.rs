//! The parts of a file as they stand after an edit, and how the next edit changes them.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::part::PlacedPart;
use crate::board::Game;
use crate::lint::{Context, FileInfo, Overview, Settings};
use crate::solver::search::Searcher;
use crate::syntax::{Boundary, ParsedFile, Span, Summary, read_between, read_part};

/// Gives the whole lines that cover a span, or as many as there are. If it gives nothing, the work is given up.
pub(crate) type TextSource<'a> = &'a dyn Fn(Span) -> Option<String>;

/// About how much text a part has. An edit reads one and goes through the list of all, so this balances the two.
/// The tests' are small, so that short texts have several.
fn part_length(file: usize) -> usize {
    if cfg!(any(test, fuzzing)) { 100 } else { (4 * file.isqrt()).max(1 << 10) }
}

/// How many parts a window may take in on each side, to reach a board.
const FARTHEST_NEIGHBOUR: usize = 16;

/// One or more edits: the text from `start` to `old_end` now runs to `new_end`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) start: usize,
    pub(crate) old_end: usize,
    pub(crate) new_end: usize,
}

impl Change {
    /// This change and a later one, as one.
    pub(crate) fn then(self, later: Self) -> Self {
        let end = self.new_end.max(later.old_end);
        Self {
            start: self.start.min(later.start),
            old_end: self.old_end + (end - self.new_end),
            new_end: later.new_end + (end - later.old_end),
        }
    }
}

/// One version of a file. The next shares all parts that its edit left alone.
pub(crate) struct Version {
    pub(crate) game: Game,
    pub(crate) settings: Settings,
    pub(crate) file_info: Arc<FileInfo>,
    pub(crate) overview: Overview,
    pub(super) summary: Arc<Summary>,
    pub(super) parts: Vec<PlacedPart>,
    /// How often each board stands in the file, by its hash. The next version takes this over.
    counts: Mutex<Option<FxHashMap<u64, usize>>>,
    /// The boards that stand in it more than once.
    pub(super) repeated: Arc<FxHashSet<u64>>,
    /// How many boards repeat an earlier one.
    pub(super) repeats: usize,
    pub(crate) directives: usize,
}

impl Version {
    /// Reads a whole text of this length.
    pub(crate) fn new(
        game: Game,
        settings: &Settings,
        file_info: Arc<FileInfo>,
        length: usize,
        text: TextSource,
    ) -> Option<Self> {
        let empty = Self {
            game,
            settings: settings.clone(),
            file_info,
            overview: Overview::default(),
            summary: Arc::default(),
            parts: Vec::new(),
            counts: Mutex::default(),
            repeated: Arc::default(),
            repeats: 0,
            directives: 0,
        };
        empty.edited(Change { start: 0, old_end: 0, new_end: length }, text)
    }

    /// Reads from the boundary before a change, until boundary and state are again those of an old part.
    pub(crate) fn edited(&self, change: Change, text: TextSource) -> Option<Self> {
        let length = self.summary.length + change.new_end - change.old_end;
        let first = self.parts.iter().position(|old| old.offset + old.part.horizon > change.start);
        let first = first.unwrap_or(self.parts.len().saturating_sub(1));
        let mut start = self
            .parts
            .get(first)
            .map_or_else(|| Boundary::first(self.game, &self.settings.reading), PlacedPart::start);
        let moved = |old: &PlacedPart| old.offset - change.old_end + change.new_end;
        let mut later = &self.parts[self.parts.partition_point(|old| old.offset < change.old_end.max(1))..];
        let (mut parts, usual) = (Vec::with_capacity(self.parts.len() + 1), part_length(length));
        parts.extend_from_slice(&self.parts[..first]);
        loop {
            later = &later[later.partition_point(|old| moved(old) <= start.offset)..];
            let gap = later.first().map(|old| moved(old) - start.offset);
            let wanted = gap.filter(|&gap| gap < 2 * usual).unwrap_or(usual);
            let mut reach = wanted + usual / 4;
            start = loop {
                let lines = text(Span::new(start.offset, start.offset + reach))?;
                if let Some(parsed) = read_part(&lines, &start, wanted, start.offset + lines.len() >= length)
                {
                    let end = parsed.end.clone();
                    parts.push(PlacedPart::of(parsed, &self.settings, &self.file_info));
                    break end;
                }
                reach = 4 * lines.len();
            };
            later = &later[later.partition_point(|old| moved(old) < start.offset)..];
            let is_in_step = |old: &PlacedPart| moved(old) == start.offset && old.part.state == start.state;
            if start.offset >= length || later.first().is_some_and(is_in_step) {
                break;
            }
        }
        let later = if start.offset >= length { &[] } else { later };
        let new = first..parts.len();
        parts.extend_from_slice(later);
        Some(self.with_parts(parts, new, &self.parts[first..self.parts.len() - later.len()]))
    }

    /// The next version, in which the parts at `new` stand for the `old` ones.
    fn with_parts(
        &self,
        mut parts: Vec<PlacedPart>,
        new: std::ops::Range<usize>,
        old: &[PlacedPart],
    ) -> Self {
        let (mut overview, mut line, mut directives, mut read) = (Overview::default(), 0, 0, 0);
        for placed in &mut parts {
            (placed.offset, placed.line, placed.board) =
                (overview.summary.length, line, overview.summary.boards);
            overview.append(&placed.part.overview);
            line += placed.part.lines;
            directives += placed.part.directives;
            read += placed.part.hashes.len();
        }
        let hashes = |parts: &[PlacedPart]| {
            parts.iter().flat_map(|placed| &placed.part.hashes).copied().collect::<Vec<_>>()
        };
        let mut counts =
            self.counts.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_else(|| {
                let mut counts = FxHashMap::default();
                hashes(&self.parts).into_iter().for_each(|hash| *counts.entry(hash).or_default() += 1);
                counts
            });
        let (added, removed, mut repeated) =
            (hashes(&parts[new.clone()]), hashes(old), Arc::clone(&self.repeated));
        let same = added.iter().zip(&removed).take_while(|(new, old)| new == old).count();
        let (added, removed) = (&added[same..], &removed[same..]);
        let same = added.iter().rev().zip(removed.iter().rev()).take_while(|(new, old)| new == old).count();
        let (added, removed) = (&added[..added.len() - same], &removed[..removed.len() - same]);
        added.iter().for_each(|&hash| *counts.entry(hash).or_default() += 1);
        removed.iter().for_each(|&hash| *counts.entry(hash).or_default() -= 1);
        for hash in added.iter().chain(removed) {
            match (counts.get(hash).copied().unwrap_or(0), repeated.contains(hash)) {
                (2.., false) => _ = Arc::make_mut(&mut repeated).insert(*hash),
                (..2, true) => _ = Arc::make_mut(&mut repeated).remove(hash),
                _ => {}
            }
            if counts.get(hash) == Some(&0) {
                counts.remove(hash);
            }
        }
        let unknown = if Arc::ptr_eq(&repeated, &self.repeated) { new } else { 0..parts.len() };
        for placed in &mut parts[unknown] {
            placed.has_repeated =
                !repeated.is_empty() && placed.part.hashes.iter().any(|hash| repeated.contains(hash));
        }
        Self {
            game: self.game,
            settings: self.settings.allowing(overview.allowed),
            file_info: Arc::clone(&self.file_info),
            summary: Arc::new(overview.summary.clone()),
            repeats: read - counts.len(),
            directives,
            counts: Mutex::new(Some(counts)),
            overview,
            parts,
            repeated,
        }
    }

    pub(crate) fn context<'a>(&'a self, parsed: &'a ParsedFile, searcher: Searcher<'a>) -> Context<'a> {
        Context { parsed, settings: &self.settings, file_info: &self.file_info, searcher }
    }

    pub(super) fn part_at(&self, offset: usize) -> usize {
        self.parts.partition_point(|placed| placed.offset <= offset).saturating_sub(1)
    }

    /// A span that holds these boards, counted from 0, and little else.
    pub(crate) fn span_of(&self, boards: std::ops::Range<usize>) -> Span {
        let start = |board| {
            self.parts.get(self.parts.partition_point(|placed| placed.board + placed.boards() <= board))
        };
        let offset = |board| start(board).map_or(self.summary.length, |placed| placed.offset);
        Span::new(if boards.start == 0 { 0 } else { offset(boards.start) }, offset(boards.end))
    }

    /// About how many boards stand before an offset.
    pub(crate) fn boards_before(&self, offset: usize) -> usize {
        self.parts[self.part_at(offset)].board
    }

    /// The reading of a span.
    pub(crate) fn window(&self, span: Span, text: TextSource) -> Option<ParsedFile<'static>> {
        self.read(&self.parts[self.part_at(span.start)..=self.part_at(span.end)], text)
    }

    /// The reading of a span, with the boards before and after it.
    pub(crate) fn wide_window(&self, span: Span, text: TextSource) -> Option<ParsedFile<'static>> {
        let (first, last) = (self.part_at(span.start), self.part_at(span.end));
        let reach = |others: &mut dyn Iterator<Item = &PlacedPart>| {
            others
                .take(FARTHEST_NEIGHBOUR)
                .position(|placed| placed.boards() > 0)
                .map_or(0, |place| place + 1)
        };
        let (before, after) =
            (reach(&mut self.parts[..first].iter().rev()), reach(&mut self.parts[last + 1..].iter()));
        self.read(&self.parts[first - before..=last + after], text)
    }

    /// The readings of the parts that a span touches, in order.
    pub(crate) fn parts<'a>(
        &'a self,
        span: Span,
        text: TextSource<'a>,
    ) -> impl Iterator<Item = ParsedFile<'static>> + 'a {
        let parts = self.parts[self.part_at(span.start)..=self.part_at(span.end)].chunks(1);
        parts.map_while(move |part| self.read(part, text))
    }

    pub(super) fn read(&self, parts: &[PlacedPart], text: TextSource) -> Option<ParsedFile<'static>> {
        let (start, end) = (parts.first()?.start(), parts.last()?.span().end);
        let horizon = parts.iter().map(|placed| placed.offset + placed.part.horizon).max()?;
        let lines = text(Span::new(start.offset, horizon))?;
        Some(read_between(&lines, &start, end - start.offset).in_file(Arc::clone(&self.summary)).into_owned())
    }
}
