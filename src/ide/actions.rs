//! Code actions: fixes, and ways to change the board under the cursor.

use super::cursor::{cell_at, extent};
use super::edit::rewrite;
use super::tactics;
use crate::board::{Board, Color, Point, Position, Rules, Symmetry, Variant};
use crate::lint::words::counted;
use crate::lint::{
    Applicability, Context, Diagnostic, Expectation, Fix, FixKind, Outcome, Search, expectations,
};
use crate::solver::{go, renju};
use crate::syntax::{BoardNode, Edit, ParsedFile, Span, next_line};

#[derive(Debug)]
pub(crate) struct Action<'a> {
    pub(crate) title: String,
    /// In order, and not overlapping.
    pub(crate) edits: Vec<Edit>,
    /// Edits above those, whose offsets count from the start of the file.
    pub(crate) edits_at_top: Vec<Edit>,
    /// The diagnostic that it fixes or silences; nothing for a change to the board.
    pub(crate) answers: Option<&'a Diagnostic>,
    /// Whether it is safe to apply without a look.
    pub(crate) is_preferred: bool,
    /// Whether it writes the answer file anew, and has no edits.
    pub(crate) rewrites_answers: bool,
}

fn change(title: impl Into<String>, edits: Vec<Edit>) -> Action<'static> {
    Action {
        title: title.into(),
        edits,
        edits_at_top: Vec::new(),
        answers: None,
        is_preferred: false,
        rewrites_answers: false,
    }
}

/// How many diagnostics get their fixes listed, when a selection covers more.
const MOST_ANSWERED: usize = 20;

pub(crate) fn actions<'a>(
    context: &Context,
    diagnostics: &'a [Diagnostic],
    selection: Span,
) -> Vec<Action<'a>> {
    let parsed = context.parsed;
    let index = parsed.board_from(selection.start);
    let node = parsed.boards.get(index).filter(|node| extent(parsed, node).touches(selection));
    let is_near = |found: &&Diagnostic| {
        found.span.touches(selection)
            // In a modal editor, the cursor cannot stand at the end of a line.
            || found.span.is_empty() && parsed.line_at(found.span.start).touches(selection)
            || parsed.file.boards == 0
            || node.is_some() && found.board_in(parsed) == index
    };
    let mut near: Vec<&Diagnostic> = diagnostics.iter().filter(is_near).take(MOST_ANSWERED).collect();
    near.sort_by_key(|found| !found.span.touches(selection));

    let mut actions: Vec<Action> = near.iter().flat_map(|found| fixes(found, selection.start)).collect();
    if let Some(node) = node {
        if let Some(position @ Position { board, .. }) = &node.position() {
            let point = cell_at(parsed, selection.start).map(|cell| cell.point);
            actions.extend(point.into_iter().flat_map(|point| moves(parsed, node, board, point)));
            actions.extend(new_expectations(context, node, position, point));
            actions.extend(transformations(parsed, node, board));
        }
        actions.extend(mend_row(parsed, node, selection.start));
        actions.push(insert_board(context, node));
        actions.extend(separate_boards(parsed, node, selection.start));
    }
    // The judge's format has no comments.
    for found in near.iter().filter(|found| found.can_be_silenced() && !context.settings.is_judge()) {
        let new: Vec<Action> =
            silencers(parsed, found).filter(|new| actions.iter().all(|old| old.title != new.title)).collect();
        actions.extend(new);
    }
    // Every wrong answer has the same fix.
    let mut rewrites_offered = 0..;
    actions.retain(|action| {
        !action.edits.is_empty()
            || !action.edits_at_top.is_empty()
            || action.rewrites_answers && rewrites_offered.next() == Some(0)
    });
    actions
}

/// A diagnostic's fixes. Of several guesses at where a slip is, the one at the cursor is the one that was meant.
fn fixes(diagnostic: &Diagnostic, cursor: usize) -> Vec<Action<'_>> {
    let is_at_cursor = |span: Span| span.touches(Span::empty(cursor));
    let guesses = diagnostic.fixes.iter().filter_map(|fix| fix.guess_at);
    // After typing, the cursor stands behind the new stone.
    let meant = guesses.filter(|&stone| is_at_cursor(stone)).min();
    let offered = diagnostic
        .fixes
        .iter()
        .filter(|fix| fix.guess_at.is_none() || meant.is_none() || fix.guess_at == meant);
    let action = |fix: &Fix| Action {
        title: fix.title.clone(),
        edits: if fix.kind == FixKind::AtTop { Vec::new() } else { fix.edits.clone() },
        edits_at_top: if fix.kind == FixKind::AtTop { fix.edits.clone() } else { Vec::new() },
        answers: Some(diagnostic),
        is_preferred: fix.applicability == Applicability::Safe || meant.is_some() && fix.guess_at == meant,
        rewrites_answers: fix.kind == FixKind::Answers,
    };
    offered.map(action).collect()
}

fn line_above(parsed: &ParsedFile, at: usize, line: &str) -> Vec<Edit> {
    vec![Edit::insert(at, format!("{line}{}", parsed.line_ending()))]
}

fn silencers<'a>(parsed: &ParsedFile, diagnostic: &'a Diagnostic) -> impl Iterator<Item = Action<'a>> {
    let rule = diagnostic.rule.name;
    let node = parsed.boards.get(diagnostic.board_in(parsed));
    let title = |scope| format!("Allow `{rule}` in this {scope}");
    let for_board = node.map(|node| {
        change(title("board"), line_above(parsed, node.outer.start, &format!("# allow: {rule}")))
    });
    let edits_at_top = line_above(parsed, parsed.file.content_start, &format!("# allow-file: {rule}"));
    let for_file = Action { edits_at_top, ..change(title("file"), Vec::new()) };
    for_board.into_iter().chain([for_file]).map(move |action| Action { answers: Some(diagnostic), ..action })
}

fn moves(parsed: &ParsedFile, node: &BoardNode, board: &Board, point: Point) -> Vec<Action<'static>> {
    let name = board.grid().point_name(point);
    let mut changes = Vec::new();
    for color in Color::ALL {
        if let (Rules::Go, Ok(played)) = (board.grid().rules, go::play(board, color, point)) {
            let captures = if played.captures.is_empty() {
                String::new()
            } else {
                format!(", capturing {}", counted(played.captures.len(), "stone"))
            };
            changes.push((format!("Play {color} at {name}{captures}"), played.board));
        }
        let placed = board.with(point, Some(color));
        if changes.iter().all(|(_, played)| *played != placed) {
            changes.push((format!("Place a {} stone at {name}", color.name()), placed));
        }
    }
    changes.push((format!("Remove the stone at {name}"), board.with(point, None)));
    changes
        .into_iter()
        .filter(|(_, new)| new != board)
        .map(|(title, new)| change(title, rewrite(parsed, node, &new)))
        .collect()
}

/// What is known to hold and is not yet expected.
fn new_expectations(
    context: &Context,
    node: &BoardNode,
    position: &Position,
    point: Option<Point>,
) -> Vec<Action<'static>> {
    let (parsed, board) = (context.parsed, &position.board);
    let mut holding = vec![Expectation::of(position)];
    if board.grid().rules == Rules::Gomoku && position.variant == Variant::Renju {
        let fouls = renju::fouls(board);
        if fouls.unknown.is_empty() {
            holding.push(Expectation::Forbidden(fouls.forbidden.iter().map(|&(point, _)| point).collect()));
        }
    }
    for search in tactics::searches(position) {
        let is_under_cursor = |stone| {
            point
                .and_then(|point| go::group_at(board, point))
                .is_some_and(|group| group.stones.contains(stone))
        };
        holding.extend(match (search, (context.searcher)(&search)) {
            (Search::Vcf(_, attacker, _), Some(Outcome::Success(_))) => {
                Some(Expectation::Vcf { attacker, wins: true })
            }
            (Search::Ladder(_, stone), Some(outcome @ (Outcome::Success(_) | Outcome::Failure)))
                if is_under_cursor(stone) =>
            {
                Some(Expectation::Ladder { stone, works: outcome != Outcome::Failure })
            }
            _ => None,
        });
    }
    holding.retain(|new| {
        !context.settings.is_judge() && expectations(parsed, node).all(|(_, old)| !old.has_same_subject(new))
    });
    let lines = holding.iter().map(|new| format!("# expect: {}", new.written(board.grid())));
    lines.map(|line| change(format!("Add `{line}`"), line_above(parsed, node.outer.start, &line))).collect()
}

fn transformations(parsed: &ParsedFile, node: &BoardNode, board: &Board) -> Vec<Action<'static>> {
    let grid = board.grid();
    let action = |title: &str, new: Board, carry: &dyn Fn(Expectation) -> Expectation| {
        let changed = expectations(parsed, node).filter(|&(_, old)| carry(old) != old);
        let carried =
            changed.map(|(directive, old)| Edit::replace(directive.value, carry(old).written(new.grid())));
        (new != *board && new.grid() == grid)
            .then(|| change(title, carried.chain(rewrite(parsed, node, &new)).collect()))
    };
    let symmetries = [
        ("Rotate the board clockwise", Symmetry::CLOCKWISE),
        ("Rotate the board anticlockwise", Symmetry::ANTICLOCKWISE),
        ("Mirror the board left to right", Symmetry::LEFT_RIGHT),
        ("Mirror the board top to bottom", Symmetry::TOP_BOTTOM),
    ];
    let turned = symmetries.map(|(title, symmetry)| {
        action(title, board.transformed(symmetry), &|old| old.transformed(grid, symmetry))
    });
    let swapped = action("Swap the colours", board.with_colors_swapped(), &Expectation::with_colors_swapped);
    turned.into_iter().chain([swapped]).flatten().collect()
}

/// The rule's fixes work at the end of a row, but the cursor knows better where the slip is.
fn mend_row(parsed: &ParsedFile, node: &BoardNode, cursor: usize) -> Option<Action<'static>> {
    let row = parsed.row(node, parsed.row_lines(node).find(|line| line.touches(Span::empty(cursor)))?);
    let missing = node.grid.width().checked_sub(row.cells.len()).filter(|&missing| missing > 0)?;
    let next = row.cells.iter().find(|cell| cell.span.start >= cursor)?;
    let filling =
        format!("{}{}", parsed.notation(node).symbol(None), row.separator(parsed.text())).repeat(missing);
    Some(change(
        format!("Add {} at the cursor", counted(missing, "empty point")),
        vec![Edit::insert(next.span.start, filling)],
    ))
}

fn insert_board(context: &Context, node: &BoardNode) -> Action<'static> {
    let (parsed, text, game) = (context.parsed, context.text(), context.parsed.game);
    let is_whole = |node: &BoardNode| node.row_count() == node.grid.height();
    // A file in the judge's format stays in it.
    let follows_count = parsed.file.count.is_some()
        && parsed.lines_above(parsed.board_from(node.span.start)).is_empty()
        || parsed.count().is_some_and(|count| next_line(text, count.span.end) == node.outer.start);
    let next = parsed.boards.get(parsed.board_from(node.outer.end) + 1);
    let is_plain = |node: &BoardNode| is_whole(node) && !node.is_in_pieces();
    let is_packed =
        game.judge_blank_lines() == 0 && follows_count && is_plain(node) && next.is_none_or(is_plain);
    let touches_next = next.is_some_and(|next| next_line(text, node.outer.end) == next.outer.start);
    let gap = if is_packed { "" } else { "\n" };
    let rows = format!(
        "\n{gap}{}{}",
        vec![parsed.notation(node).empty_row(); node.grid.height()].join("\n"),
        if touches_next { gap } else { "" }
    );
    let count = parsed.file.count.map(|count| {
        let new = if parsed.file.has_odd_rows { count.value } else { parsed.file.boards }.saturating_add(1);
        Edit::replace(count.span, new.to_string())
    });
    let board = Edit::insert(node.outer.end, rows.replace('\n', parsed.line_ending()));
    Action {
        edits_at_top: count.into_iter().collect(),
        ..change("Insert an empty board after this one", vec![board])
    }
}

fn separate_boards(parsed: &ParsedFile, node: &BoardNode, cursor: usize) -> Option<Action<'static>> {
    let text = parsed.text();
    if node.board.is_none() && node.row_count() > node.grid.height() {
        // Only the author knows where these boards begin.
        let line = parsed.line_at(cursor);
        return (line.start > node.span.start).then(|| {
            change("Separate boards: start a new one at this row", line_above(parsed, line.start, ""))
        });
    }
    let touching =
        parsed.boards.windows(2).filter(|pair| next_line(text, pair[0].outer.end) == pair[1].outer.start);
    Some(change(
        "Separate boards with blank lines",
        touching.flat_map(|pair| line_above(parsed, pair[1].outer.start, "")).collect(),
    ))
}
