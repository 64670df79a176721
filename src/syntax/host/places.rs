//! Where the rows and fences of a host stand, and so what may be edited in it.

use crate::board::Game;
use crate::syntax::span::Span;

/// Both lists are in order.
#[derive(Debug, Default)]
pub(in crate::syntax) struct Places {
    /// What is left of each row's line without the code, quotes or Markdown around it.
    pub(super) row_texts: Vec<Span>,
    pub(super) fences: Vec<FenceContent>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::syntax) struct FenceContent {
    pub(in crate::syntax) span: Span,
    pub(in crate::syntax) game: Game,
    /// Whether its lines begin with indentation or `>`, which a new line would lack.
    pub(in crate::syntax) has_margin: bool,
}

impl Places {
    pub(in crate::syntax) fn memory(&self) -> usize {
        self.row_texts.capacity() * size_of::<Span>() + self.fences.capacity() * size_of::<FenceContent>()
    }

    /// The first of `row_texts` that a span touches.
    pub(in crate::syntax) fn row_text(&self, within: Span) -> Option<Span> {
        let next = self.row_texts.get(self.row_texts.partition_point(|row| row.end < within.start));
        next.copied().filter(|row| row.start <= within.end)
    }

    /// The fence that holds a span.
    pub(in crate::syntax) fn fence(&self, inner: Span) -> Option<FenceContent> {
        let next = self.fences.get(self.fences.partition_point(|fence| fence.span.end < inner.end));
        next.copied().filter(|fence| fence.span.start <= inner.start)
    }
}
