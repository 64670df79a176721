//! Changes to the text. They are only proposed: the page applies them, so that its undo covers them.

use serde_json::{Value, json};

use super::document::Document;
use crate::board::Color;
use crate::ide;
use crate::ide::actions::{Action, Separation};
use crate::ide::complete::Completion;
use crate::ide::cursor::nearest_board;
use crate::ide::edit::toggle_stone;
use crate::ide::incremental::Version;
use crate::lint::{FixMode, SHOWN_LIMIT, fix};
use crate::syntax::Span;

pub(super) fn actions(document: &Document, from: usize, to: usize) -> Option<Value> {
    let ((window, selection), searcher) =
        (document.within(from, to)?, |search: &_| document.searches.peek(search));
    let (version, text) = (&document.version, |span| document.text.lines(span));
    let found = version.diagnostics_in(&window.parsed, SHOWN_LIMIT, &searcher, &text)?;
    let action = |action: &Action| {
        let changes =
            [document.changes(0, &action.edits_at_top), document.changes(window.start(), &action.edits)];
        json!({"title": action.title, "rule": action.diagnostic.map(|found| found.rule.name), "changes": changes.concat()})
    };
    let context = version.context(&window.parsed, &searcher);
    let mut actions = ide::actions::actions(&context, &found, selection);
    if Separation::is_wanted(&context) {
        let mut separation = Separation::default();
        document.each_part(document.whole(), |part| separation.add(&part.parsed));
        actions.extend(separation.action());
    }
    Some(actions.iter().map(action).collect())
}

/// The whole text after all safe fixes, if there are any.
pub(super) fn fix_all(document: &Document) -> Option<Value> {
    let Version { game, settings, file_info, .. } = &document.version;
    let fixed = fix(document.text.as_str(), *game, settings, file_info, FixMode::Safe);
    (fixed.fixes > 0).then(|| json!(&*fixed.text))
}

pub(super) fn complete(document: &Document, at: usize, explicit: bool) -> Option<Value> {
    let (window, offset) = document.at(at)?;
    let completion = |Completion { label, detail, span, text, count, reopens_list, .. }: Completion| {
        json!({
            "label": label,
            "detail": detail,
            "from": window.units(span.start),
            "to": window.units(span.end),
            "insert": text,
            "count": document.changes(0, count.as_slice()),
            "goesOn": reopens_list,
        })
    };
    let found =
        ide::complete::complete(&document.version.context(&window.parsed, &|_| None), offset, explicit);
    Some(found.into_iter().map(completion).collect())
}

/// The changes that would type these keys over the next cells. Their offsets assume that the keys have been inserted.
pub(super) fn type_over(document: &mut Document, at: usize, keys: &str) -> Option<Value> {
    let start = document.text.offset(at);
    let typed = Span::new(start, start + keys.len());
    document.edit(Span::empty(start), keys);
    let changes = document.at(document.text.units(typed.end)).and_then(|(window, cursor)| {
        let edits = ide::type_over::type_over(&window.parsed, cursor, keys.chars().count())?;
        Some(json!(document.changes(window.start(), &edits)))
    });
    document.edit(typed, "");
    changes
}

pub(super) fn toggle(document: &Document, at: usize, point: &str, color: &str) -> Option<Value> {
    let (window, offset) = document.at(at)?;
    let (_, node) = nearest_board(&window.parsed, offset)?;
    let color = Color::from_name(color)?;
    let edits = toggle_stone(&window.parsed, node, node.grid.parse_point(point)?, color);
    Some(json!(document.changes(window.start(), &edits)))
}
