//! The open text with its reading, and windows on it.

use std::sync::Arc;

use serde_json::{Value, json};

use super::searches::Searches;
use super::text::Text;
use crate::board::{Game, Variant};
use crate::ide::incremental::{Change, Version};
use crate::lint::Settings;
use crate::syntax::{Edit, ParsedFile, Span};

pub(super) struct Document {
    pub(super) text: Text,
    pub(super) version: Version,
    pub(super) searches: Searches,
}

/// The reading of a piece of the text. Its own offsets count from its start.
pub(super) struct Window<'a> {
    pub(super) parsed: ParsedFile<'static>,
    text: &'a Text,
}

impl Document {
    pub(super) fn new(text: String, game: Game, variant: Variant) -> Option<Self> {
        let (text, mut settings) = (Text::new(text), Settings::default());
        settings.reading.variant = variant;
        let version = Version::new(game, &settings, Arc::default(), text.len(), &|span| text.lines(span))?;
        Some(Self { text, version, searches: Searches::default() })
    }

    pub(super) fn game(&self) -> Game {
        self.version.game
    }

    pub(super) fn edit(&mut self, span: Span, insert: &str) {
        self.text.replace(span, insert);
        let change = Change { start: span.start, old_end: span.end, new_end: span.start + insert.len() };
        if let Some(version) = self.version.edited(change, &|span| self.text.lines(span)) {
            self.version = version;
        }
        self.searches.trim();
    }

    /// The window around a range of UTF-16 units, and that range as a span of the window.
    pub(super) fn within(&self, from: usize, to: usize) -> Option<(Window<'_>, Span)> {
        let span = self.text.span(from, to);
        let parsed = self.version.window(span, &|span| self.text.lines(span))?;
        let start = parsed.start.offset;
        Some((Window { parsed, text: &self.text }, Span::new(span.start - start, span.end - start)))
    }

    pub(super) fn at(&self, units: usize) -> Option<(Window<'_>, usize)> {
        self.within(units, units).map(|(window, span)| (window, span.start))
    }

    /// Visits the parts that a span touches, in order.
    pub(super) fn each_part(&self, span: Span, mut visit: impl FnMut(&Window)) {
        for parsed in self.version.parts(span, &|span| self.text.lines(span)) {
            visit(&Window { parsed, text: &self.text });
        }
    }

    pub(super) fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    /// Turns edits whose offsets count from `start` into the page's changes, in UTF-16 units.
    pub(super) fn changes(&self, start: usize, edits: &[Edit]) -> Vec<Value> {
        let units = |offset| self.text.units(start + offset);
        let change = |edit: &Edit| json!({"from": units(edit.span.start), "to": units(edit.span.end), "insert": edit.text});
        edits.iter().map(change).collect()
    }
}

impl Window<'_> {
    pub(super) fn start(&self) -> usize {
        self.parsed.start.offset
    }

    /// Turns a byte offset in this window into UTF-16 units in the whole text.
    pub(super) fn units(&self, offset: usize) -> usize {
        self.text.units(self.start() + offset)
    }
}
