//! Highlights, the outline, folding and go-to-definition.

use tower_lsp::lsp_types::*;

use crate::ide::{marks, navigate};
use crate::server::state::Request;

pub(crate) fn highlights(request: &Request, position: Position) -> Option<Vec<DocumentHighlight>> {
    let found = marks::highlight(&request.sheet, request.buffer.offset(position))?;
    let stones = found.stones.into_iter().map(|span| (span, DocumentHighlightKind::WRITE));
    let liberties = found.liberties.into_iter().map(|span| (span, DocumentHighlightKind::READ));
    Some(
        stones
            .chain(liberties)
            .map(|(span, kind)| DocumentHighlight { range: request.buffer.range(span), kind: Some(kind) })
            .collect(),
    )
}

#[expect(deprecated, reason = "the field `deprecated` has no default")]
pub(crate) fn symbols(request: &Request) -> DocumentSymbolResponse {
    // One of the kinds that the oldest editors know.
    let (kind, outline) = (SymbolKind::ARRAY, navigate::outline(&request.sheet).into_iter());
    if request.preferences.abilities.nested_symbols {
        let nested = outline.map(|symbol| DocumentSymbol {
            name: symbol.name,
            detail: Some(symbol.verdict),
            kind,
            range: request.buffer.range(symbol.span),
            selection_range: request.buffer.range(symbol.first_row),
            tags: None,
            deprecated: None,
            children: None,
        });
        return DocumentSymbolResponse::Nested(nested.collect());
    }
    let flat = outline.map(|symbol| SymbolInformation {
        name: format!("{}: {}", symbol.name, symbol.verdict),
        kind,
        location: Location::new(request.uri.clone(), request.buffer.range(symbol.span)),
        tags: None,
        deprecated: None,
        container_name: None,
    });
    DocumentSymbolResponse::Flat(flat.collect())
}

pub(crate) fn folds(request: &Request) -> Vec<FoldingRange> {
    let ranges =
        navigate::outline(&request.sheet).into_iter().map(|symbol| request.buffer.range(symbol.span));
    let folds = ranges.filter(|range| range.start.line < range.end.line).map(|range| FoldingRange {
        start_line: range.start.line,
        end_line: range.end.line,
        ..FoldingRange::default()
    });
    folds
        .take(request.preferences.abilities.folding_limit.map_or(usize::MAX, |limit| limit as usize))
        .collect()
}

pub(crate) fn definition(request: &Request, position: Position) -> Option<Location> {
    let cell = navigate::definition(&request.sheet, request.buffer.offset(position))?;
    Some(Location::new(request.uri.clone(), request.buffer.range(cell)))
}
