//! The `boardlint/...` requests, which keep every judgement out of the editor clients.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::lsp_types::{Position, Range, TextDocumentIdentifier, TextEdit};

use super::testing::TestList;
use crate::board::{Board, Color, Game};
use crate::formats::svg::{Diagram, to_clickable_svg};
use crate::ide::cursor::{cell_at, nearest_board};
use crate::ide::edit;
use crate::ide::marks::{Role, tokens};
use crate::ide::preview::Preview;
use crate::server::request::Request;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DocumentParams {
    pub(crate) text_document: TextDocumentIdentifier,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RangeParams {
    pub(crate) text_document: TextDocumentIdentifier,
    pub(crate) range: Range,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ToggleParams {
    pub(crate) text_document: TextDocumentIdentifier,
    position: Position,
    point: String,
    color: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FileKindParams {
    pub(crate) text_document: TextDocumentIdentifier,
    pub(crate) text: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct TemplateParams {
    game: String,
}

pub(crate) fn preview(request: &Request, position: Position) -> Option<Value> {
    let (window, offset) = request.at(position)?;
    let (index, node) = nearest_board(&window.parsed, offset)?;
    let Preview { title, verdict, details } = Preview::new(&window.parsed, index, node);
    Some(json!({
        "svg": node.position().map(|position| to_clickable_svg(&Diagram { position, name: None })),
        "title": title,
        "verdict": verdict,
        "details": details,
        "range": window.range(node.span),
    }))
}

pub(crate) fn toggle_stone(request: &Request, params: &ToggleParams) -> Option<Vec<TextEdit>> {
    let (window, offset) = request.at(params.position)?;
    let (_, node) = nearest_board(&window.parsed, offset)?;
    let color = Color::from_name(&params.color)?;
    Some(window.edits(edit::toggle_stone(&window.parsed, node, node.grid.parse_point(&params.point)?, color)))
}

pub(crate) fn marks(request: &Request, range: Range) -> Option<Vec<Value>> {
    let (window, span) = request.within(range)?;
    let marks = tokens(&window.parsed, span).into_iter().filter_map(|token| {
        let kind = token.role.filter(|&role| role != Role::Atari)?.name();
        Some(json!({"range": window.range(token.span), "kind": kind}))
    });
    Some(marks.collect())
}

pub(crate) fn cell(request: &Request, position: Position) -> Option<Value> {
    let (window, offset) = request.at(position)?;
    let cell = cell_at(&window.parsed, offset)?;
    Some(
        json!({"point": cell.node.grid.point_name(cell.point), "board": window.parsed.number_of(cell.index)}),
    )
}

/// This waits for the searches of all expectations.
pub(crate) fn tests(request: &Request) -> Vec<Value> {
    let (mut list, searcher) = (TestList::default(), |search: &_| request.search(search));
    request
        .each_part(|window| list.add(&request.version.context(&window.parsed, &searcher), &request.buffer));
    list.tests
}

pub(crate) fn template(params: &TemplateParams) -> Option<String> {
    Game::from_name(&params.game).map(|game| Board::empty(game.grid()).to_string())
}
