//! The `boardlint/...` requests, which keep every judgement out of the editor clients.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::lsp_types::{Position, Range, TextDocumentIdentifier, TextEdit};

use super::editing::text_edits;
use super::testing;
use crate::board::{Board, Color, Game};
use crate::formats::svg::{Diagram, to_clickable_svg};
use crate::ide::cursor::{cell_at, nearest_board};
use crate::ide::marks::{Role, tokens};
use crate::ide::{describe, edit};
use crate::server::state::Request;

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
pub(crate) struct TemplateParams {
    game: String,
}

pub(crate) fn preview(request: &Request, position: Position) -> Option<Value> {
    let sheet = &request.sheet;
    let (index, entry) = nearest_board(sheet, request.buffer.offset(position))?;
    let name = sheet.name_of(entry).map(|name| format!(": {name}")).unwrap_or_default();
    Some(json!({
        "svg": entry.position().map(|position| to_clickable_svg(&Diagram { position, name: None })),
        "title": format!("Board {} of {}{name}", index + 1, sheet.boards.len()),
        "verdict": describe::status(sheet, entry),
        "details": describe::reasons(sheet, index),
        "range": request.buffer.range(entry.span),
    }))
}

pub(crate) fn toggle_stone(request: &Request, params: &ToggleParams) -> Option<Vec<TextEdit>> {
    let sheet = &request.sheet;
    let (_, entry) = nearest_board(sheet, request.buffer.offset(params.position))?;
    let color = Color::ALL.into_iter().find(|color| color.name() == params.color)?;
    Some(text_edits(
        request,
        edit::toggle_stone(
            sheet,
            entry,
            entry.board.map_or(sheet.game.grid(), |board| board.grid()).parse_point(&params.point)?,
            color,
        ),
    ))
}

pub(crate) fn marks(request: &Request, range: Range) -> Vec<Value> {
    let marks = tokens(&request.sheet, request.buffer.span(range)).into_iter().filter_map(|token| {
        let kind = match token.role? {
            Role::Five => "five",
            Role::Kill => "kill",
            Role::Forbidden => "forbidden",
            Role::Atari => return None,
        };
        Some(json!({"range": request.buffer.range(token.span), "kind": kind}))
    });
    marks.collect()
}

pub(crate) fn cell(request: &Request, position: Position) -> Option<Value> {
    let cell = cell_at(&request.sheet, request.buffer.offset(position))?;
    let grid = cell.entry.board.map_or(request.sheet.game.grid(), |board| board.grid());
    Some(json!({"point": grid.point_name(cell.point), "board": cell.index + 1}))
}

/// This waits for the searches of all expectations.
pub(crate) fn tests(request: &Request) -> Vec<Value> {
    testing::list(&request.context(&|search| Some(request.searches.wait_for(search))), &request.buffer)
}

pub(crate) fn template(params: &TemplateParams) -> Option<String> {
    Game::from_name(&params.game).map(|game| Board::empty(game.grid()).to_string())
}
