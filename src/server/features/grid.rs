//! `boardlint/grid`.

use serde::Serialize;
use tower_lsp::lsp_types::Range;

use crate::ide::grid::{GridCell, grid};
use crate::ide::marks::Role;
use crate::server::request::Request;

#[derive(Serialize)]
pub(crate) struct Row {
    line: u32,
    cells: Vec<Cell>,
}

#[derive(Serialize)]
struct Cell {
    start: u32,
    end: u32,
    content: Option<&'static str>,
    mark: Option<&'static str>,
}

pub(crate) fn rows(request: &Request, range: Range) -> Option<Vec<Row>> {
    let (window, span) = request.within(range)?;
    let cell = |cell: &GridCell| {
        let Range { start, end } = window.range(cell.span);
        let content = cell.content.map(|stone| stone.map_or("empty", |color| color.name()));
        let mark = cell.role.map(Role::name);
        Cell { start: start.character, end: end.character, content, mark }
    };
    let row = |cells: Vec<GridCell>| {
        let line = window.position(cells.first()?.span.start).line;
        Some(Row { line, cells: cells.iter().map(cell).collect() })
    };
    Some(grid(&window.parsed, span).into_iter().filter_map(row).collect())
}
