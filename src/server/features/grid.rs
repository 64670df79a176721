//! `boardlint/grid`.

use serde_json::{Value, json};
use tower_lsp::lsp_types::Range;

use crate::ide::grid::{GridCell, grid};
use crate::ide::marks::Role;
use crate::server::request::Request;

pub(crate) fn rows(request: &Request, range: Range) -> Option<Vec<Value>> {
    let (window, span) = request.within(range)?;
    let cell = |cell: &GridCell| {
        let Range { start, end } = window.range(cell.span);
        let content = cell.content.map(|stone| stone.map_or("empty", |color| color.name()));
        let mark = cell.role.map(|role| match role {
            Role::Five => "five",
            Role::Kill => "kill",
            Role::Atari => "atari",
            Role::Forbidden => "forbidden",
        });
        json!({"start": start.character, "end": end.character, "content": content, "mark": mark})
    };
    let row = |cells: Vec<GridCell>| {
        let line = window.position(cells.first()?.span.start).line;
        Some(json!({"line": line, "cells": cells.iter().map(cell).collect::<Value>()}))
    };
    Some(grid(&window.parsed, span).into_iter().filter_map(row).collect())
}
