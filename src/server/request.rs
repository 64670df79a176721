//! What a feature is given: a document that has been read, and windows into it.

use std::cell::OnceCell;
use std::sync::Arc;

use tower_lsp::lsp_types::{Position, Range, TextEdit};

use super::client::Capabilities;
use super::lane::Cancellation;
use super::positions::{Buffer, Encoding};
use super::snapshot::Snapshot;
use crate::ide::hints::HintKinds;
use crate::ide::incremental::Version;
use crate::solver::search::{Outcome, Search};
use crate::syntax::{Edit, ParsedFile, Span, lines, next_line};

/// What the editor can do and has asked for.
#[derive(Clone, Copy, Default)]
pub(super) struct Preferences {
    pub(super) capabilities: Capabilities,
    pub(super) hints: HintKinds,
}

pub(super) struct Request {
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) version: Arc<Version>,
    pub(super) preferences: Preferences,
    pub(super) view: Option<Range>,
    pub(super) cancellation: Cancellation,
}

impl std::ops::Deref for Request {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}

impl Request {
    /// Nothing for a host. Its own language's server formats, outlines, completes and colours it.
    pub(super) fn unless_host(&self) -> Option<&Self> {
        (!self.environment.resolved.is_host()).then_some(self)
    }

    /// The window that holds a span of the document, and that span in the window.
    pub(super) fn around(&self, span: Span) -> Option<(Window, Span)> {
        Some(self.placed(self.with_text(usize::MAX, |text| self.version.window(span, text))?, span))
    }

    pub(super) fn within(&self, range: Range) -> Option<(Window, Span)> {
        self.around(self.buffer.span(range))
    }

    /// The same with the boards before and after the range.
    pub(super) fn near(&self, range: Range) -> Option<(Window, Span)> {
        let span = self.buffer.span(range);
        Some(self.placed(self.with_text(usize::MAX, |text| self.version.wide_window(span, text))?, span))
    }

    fn placed(&self, parsed: ParsedFile<'static>, span: Span) -> (Window, Span) {
        let span = Span::new(span.start - parsed.start.offset, span.end - parsed.start.offset);
        (Window::new(parsed, &self.buffer), span)
    }

    pub(super) fn at(&self, position: Position) -> Option<(Window, usize)> {
        self.near(Range::new(position, position)).map(|(window, span)| (window, span.start))
    }

    /// Goes through the whole document a part at a time, until the request is cancelled.
    pub(super) fn each_part(&self, mut each: impl FnMut(&Window)) {
        self.with_text(usize::MAX, |text| {
            let parts = self.version.parts(Span::new(0, self.buffer.len()), text);
            let wanted = parts.take_while(|_| !self.cancellation.is_set());
            wanted.for_each(|parsed| each(&Window::new(parsed, &self.buffer)));
            Some(())
        });
    }

    /// The result of a search, if it is there.
    pub(super) fn peek(&self, search: &Search) -> Option<Outcome> {
        self.workers.searches.peek(search)
    }

    /// Runs a search, unless the request is cancelled.
    pub(super) fn search(&self, search: &Search) -> Option<Outcome> {
        self.workers.searches.wait_for(search, &self.cancellation)
    }
}

/// The reading of some of a document. Its offsets count from its own start.
pub(super) struct Window {
    pub(super) parsed: ParsedFile<'static>,
    encoding: Encoding,
    line_starts: OnceCell<Vec<usize>>,
}

impl Window {
    fn new(parsed: ParsedFile<'static>, buffer: &Buffer) -> Self {
        Self { parsed, encoding: buffer.encoding, line_starts: OnceCell::new() }
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let text = self.parsed.text();
        let starts = self.line_starts.get_or_init(|| {
            let ended = lines(text, Span::new(0, text.len())).filter(|line| line.end < text.len());
            [0].into_iter().chain(ended.map(|line| next_line(text, line.end))).collect()
        });
        let line = starts.partition_point(|&start| start <= offset) - 1;
        let column = self.encoding.width_of(text.get(starts[line]..offset).unwrap_or_default());
        Position::new((self.parsed.start.line + line) as u32, column as u32)
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub(super) fn edits(&self, edits: Vec<Edit>) -> Vec<TextEdit> {
        edits.into_iter().map(|edit| TextEdit::new(self.range(edit.span), edit.text)).collect()
    }
}
