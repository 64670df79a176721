//! Hover and inlay hints.

use tower_lsp::lsp_types::{Hover, HoverContents, InlayHint, MarkupContent, MarkupKind, Position, Range};

use crate::ide;
use crate::server::request::Request;
use crate::syntax::Span;

/// An editor that tells its view gets hints and tokens for the pages of this many boards around it.
const PAGE: usize = 100;

/// The pages around a view. They change seldom as the view moves, so the editor seldom has to ask again.
pub(crate) fn lines_around(request: &Request, view: Range) -> Span {
    let (version, view) = (&request.version, request.buffer.span(view));
    let (first, last) = (version.boards_before(view.start) / PAGE, version.boards_before(view.end) / PAGE);
    let pages = version.span_of(first.saturating_sub(1) * PAGE..(last + 2) * PAGE);
    Span::new(pages.start.min(view.start), pages.end.max(view.end))
}

/// The part of a range that is worth an answer.
pub(super) fn visible(request: &Request, span: Span) -> Span {
    let near = request.view.map_or(span, |view| lines_around(request, view));
    if near.touches(span) { Span::new(span.start.max(near.start), span.end.min(near.end)) } else { span }
}

pub(crate) fn inlay_hints(request: &Request, range: Range) -> Option<Vec<InlayHint>> {
    let (window, span) = request.around(visible(request, request.buffer.span(range)))?;
    let searcher = |search: &_| request.peek(search);
    let found = ide::hints::hints(
        &request.version.context(&window.parsed, &searcher),
        span,
        request.preferences.hints,
    );
    let hint = |hint: ide::hints::Hint| InlayHint {
        position: window.position(hint.offset),
        label: hint.label.into(),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        tooltip: None,
        data: None,
    };
    Some(found.into_iter().map(hint).collect())
}

/// This waits for the board's searches.
pub(crate) fn hover(request: &Request, position: Position) -> Option<Hover> {
    let (searcher, (window, offset)) = (|search: &_| request.search(search), request.at(position)?);
    let hover = ide::hover::hover(&request.version.context(&window.parsed, &searcher), offset)?;
    let markdown = request.preferences.capabilities.markdown_hover;
    let content = MarkupContent {
        kind: if markdown { MarkupKind::Markdown } else { MarkupKind::PlainText },
        value: hover.text(markdown),
    };
    Some(Hover { contents: HoverContents::Markup(content), range: Some(window.range(hover.span)) })
}
