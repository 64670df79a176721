//! Hover and inlay hints.

use tower_lsp::lsp_types::{Hover, HoverContents, InlayHint, MarkupContent, MarkupKind, Position, Range};

use crate::ide;
use crate::server::state::Request;
use crate::syntax::Span;

/// An editor that tells its view gets hints and tokens for the pages of this many boards around it.
const PAGE: usize = 100;

/// The pages around a view. They change seldom as the view moves, so the editor seldom has to ask again.
pub(crate) fn surroundings(request: &Request, view: Range) -> Span {
    let (sheet, view) = (&request.sheet, request.buffer.span(view));
    let start_of_page =
        |page: usize| sheet.boards.get(page * PAGE).map_or(sheet.text().len(), |entry| entry.outer.start);
    let (first, last) = (sheet.board_from(view.start) / PAGE, sheet.board_from(view.end) / PAGE);
    Span::new(start_of_page(first.saturating_sub(1)), start_of_page(last + 2))
}

/// The part of a range that is worth an answer.
pub(super) fn visible(request: &Request, span: Span) -> Span {
    let near = request.view.map_or(span, |view| surroundings(request, view));
    if near.touches(span) { Span::new(span.start.max(near.start), span.end.min(near.end)) } else { span }
}

pub(crate) fn inlay_hints(request: &Request, range: Range) -> Vec<InlayHint> {
    let span = visible(request, request.buffer.span(range));
    let found = ide::hints::hints(
        &request.context(&|search| request.searches.peek(search)),
        span,
        request.preferences.hints,
    );
    let hint = |hint: ide::hints::Hint| InlayHint {
        position: request.buffer.position(hint.offset),
        label: hint.label.into(),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        tooltip: None,
        data: None,
    };
    found.into_iter().map(hint).collect()
}

/// This waits for the board's searches.
pub(crate) fn hover(request: &Request, position: Position) -> Option<Hover> {
    let searcher = |search: &_| Some(request.searches.wait_for(search));
    let hover = ide::hover::hover(&request.context(&searcher), request.buffer.offset(position))?;
    let markdown = request.preferences.abilities.markdown_hover;
    let content = MarkupContent {
        kind: if markdown { MarkupKind::Markdown } else { MarkupKind::PlainText },
        value: hover.text(markdown),
    };
    Some(Hover { contents: HoverContents::Markup(content), range: Some(request.buffer.range(hover.span)) })
}
