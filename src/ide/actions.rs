//! Code actions: fixes, and ways to change the board under the cursor.

use super::cursor::{cell_at, extent};
use super::edit::rewrite;
use super::tactics;
use crate::board::{Board, Color, Point, Position, Rules, Symmetry, Variant};
use crate::lint::words::counted;
use crate::lint::{Applicability, Context, Diagnostic, Expectation, Fix, Outcome, Search, expectations};
use crate::solver::{go, renju};
use crate::syntax::{Edit, Entry, Sheet, Span, content_start, line_at, line_ending, next_line};

#[derive(Debug)]
pub(crate) struct Action<'a> {
    pub(crate) title: String,
    /// In order, and not overlapping.
    pub(crate) edits: Vec<Edit>,
    /// The diagnostic that it mends or silences; nothing for a change to the board.
    pub(crate) answers: Option<&'a Diagnostic>,
    /// Whether it is safe to apply without a look.
    pub(crate) is_preferred: bool,
    /// Whether it writes the answer file anew, and has no edits.
    pub(crate) rewrites_answers: bool,
}

fn change(title: impl Into<String>, edits: Vec<Edit>) -> Action<'static> {
    Action { title: title.into(), edits, answers: None, is_preferred: false, rewrites_answers: false }
}

/// How many diagnostics get their fixes listed, when a selection covers more.
const MOST_ANSWERED: usize = 20;

pub(crate) fn actions<'a>(
    context: &Context,
    diagnostics: &'a [Diagnostic],
    selection: Span,
) -> Vec<Action<'a>> {
    let sheet = context.sheet;
    let index = sheet.board_from(selection.start);
    let entry = sheet.boards.get(index).filter(|entry| extent(sheet, entry).touches(selection));
    let is_near = |found: &&Diagnostic| {
        found.span.touches(selection)
            // In a modal editor, the cursor cannot stand at the end of a line.
            || found.span.is_empty() && line_at(sheet.text(), found.span.start).touches(selection)
            || sheet.boards.is_empty()
            || entry.is_some() && found.board_in(sheet) == index
    };
    let mut near: Vec<&Diagnostic> = diagnostics.iter().filter(is_near).take(MOST_ANSWERED).collect();
    near.sort_by_key(|found| !found.span.touches(selection));

    let mut actions: Vec<Action> = near.iter().flat_map(|found| fixes(found, selection.start)).collect();
    if let Some(entry) = entry {
        if let Some(position @ Position { board, .. }) = &entry.position() {
            let point = cell_at(sheet, selection.start).map(|cell| cell.point);
            actions.extend(point.into_iter().flat_map(|point| moves(sheet, entry, board, point)));
            actions.extend(new_expectations(context, entry, position, point));
            actions.extend(transformations(sheet, entry, board));
        }
        actions.extend(mend_row(sheet, entry, selection.start));
        actions.push(insert_board(context, entry));
        actions.extend(separate_boards(sheet, entry, selection.start));
    }
    for found in near.iter().filter(|found| found.can_be_silenced()) {
        let new: Vec<Action> =
            silencers(sheet, found).filter(|new| actions.iter().all(|old| old.title != new.title)).collect();
        actions.extend(new);
    }
    // Every wrong answer has the same fix.
    let mut rewrites_offered = 0..;
    actions.retain(|action| {
        !action.edits.is_empty() || action.rewrites_answers && rewrites_offered.next() == Some(0)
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
        edits: fix.edits.clone(),
        answers: Some(diagnostic),
        is_preferred: fix.applicability == Applicability::Safe || meant.is_some() && fix.guess_at == meant,
        rewrites_answers: fix.rewrites_answers,
    };
    offered.map(action).collect()
}

fn line_above(sheet: &Sheet, at: usize, line: &str) -> Vec<Edit> {
    vec![Edit::insert(at, format!("{line}{}", line_ending(sheet.text())))]
}

fn silencers<'a>(sheet: &Sheet, diagnostic: &'a Diagnostic) -> impl Iterator<Item = Action<'a>> {
    let rule = diagnostic.rule.name;
    let entry = sheet.boards.get(diagnostic.board_in(sheet));
    let for_board =
        entry.map(|entry| ("board", line_above(sheet, entry.outer.start, &format!("# allow: {rule}"))));
    let for_file = ("file", line_above(sheet, content_start(sheet.text()), &format!("# allow-file: {rule}")));
    (for_board.into_iter().chain([for_file])).map(move |(scope, edits)| Action {
        answers: Some(diagnostic),
        ..change(format!("Allow `{rule}` in this {scope}"), edits)
    })
}

fn moves(sheet: &Sheet, entry: &Entry, board: &Board, point: Point) -> Vec<Action<'static>> {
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
        .map(|(title, new)| change(title, rewrite(sheet, entry, &new)))
        .collect()
}

/// What is known to hold and is not yet expected.
fn new_expectations(
    context: &Context,
    entry: &Entry,
    position: &Position,
    point: Option<Point>,
) -> Vec<Action<'static>> {
    let (sheet, board) = (context.sheet, &position.board);
    let mut holding = vec![Expectation::of(position)];
    if board.grid().rules == Rules::Gomoku && position.variant == Variant::Renju {
        holding.push(Expectation::Forbidden(
            renju::forbidden_points(board).iter().map(|&(point, _)| point).collect(),
        ));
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
        !context.settings.is_judge() && expectations(sheet, entry).all(|(_, old)| !old.has_same_subject(new))
    });
    let lines = holding.iter().map(|new| format!("# expect: {}", new.written(board.grid())));
    lines.map(|line| change(format!("Add `{line}`"), line_above(sheet, entry.outer.start, &line))).collect()
}

fn transformations(sheet: &Sheet, entry: &Entry, board: &Board) -> Vec<Action<'static>> {
    let grid = board.grid();
    let action = |title: &str, new: Board, carry: &dyn Fn(Expectation) -> Expectation| {
        let changed = expectations(sheet, entry).filter(|&(_, old)| carry(old) != old);
        let carried =
            changed.map(|(directive, old)| Edit::replace(directive.value, carry(old).written(new.grid())));
        (new != *board).then(|| change(title, carried.chain(rewrite(sheet, entry, &new)).collect()))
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
fn mend_row(sheet: &Sheet, entry: &Entry, cursor: usize) -> Option<Action<'static>> {
    let row = sheet.row(entry, sheet.row_lines(entry).find(|line| line.touches(Span::empty(cursor)))?);
    let missing = sheet.game.size().checked_sub(row.cells.len()).filter(|&missing| missing > 0)?;
    let next = row.cells.iter().find(|cell| cell.span.start >= cursor)?;
    let filling = format!("{}{}", sheet.game.symbol(None), row.separator(sheet.text())).repeat(missing);
    Some(change(
        format!("Add {} at the cursor", counted(missing, "empty point")),
        vec![Edit::insert(next.span.start, filling)],
    ))
}

fn insert_board(context: &Context, entry: &Entry) -> Action<'static> {
    let (sheet, text, game) = (context.sheet, context.text(), context.sheet.game);
    let is_whole = |entry: &Entry| sheet.row_count(entry) == game.size();
    // A file in the judge's format stays in it.
    let follows_count =
        sheet.count.is_some_and(|count| next_line(text, count.span.end) == sheet.boards[0].outer.start);
    let next = sheet.boards.get(sheet.board_from(entry.outer.end) + 1);
    let is_plain = |entry: &Entry| is_whole(entry) && !sheet.is_in_pieces(entry);
    let is_packed =
        game.judge_blank_lines() == 0 && follows_count && is_plain(entry) && next.is_none_or(is_plain);
    let touches_next = next.is_some_and(|next| next_line(text, entry.outer.end) == next.outer.start);
    let gap = if is_packed { "" } else { "\n" };
    let rows = format!(
        "\n{gap}{}{}",
        Board::empty(entry.board.map_or(game.grid(), |board| board.grid())).to_string().trim_end(),
        if touches_next { gap } else { "" }
    );
    let count = sheet.count.map(|count| {
        let new = if sheet.boards.iter().all(is_whole) { sheet.boards.len() } else { count.value }
            .saturating_add(1);
        Edit::replace(count.span, new.to_string())
    });
    let board = Edit::insert(entry.outer.end, rows.replace('\n', line_ending(text)));
    change("Insert an empty board after this one", count.into_iter().chain([board]).collect())
}

fn separate_boards(sheet: &Sheet, entry: &Entry, cursor: usize) -> Option<Action<'static>> {
    let text = sheet.text();
    if entry.board.is_none() && sheet.row_count(entry) > sheet.game.size() {
        // Only the author knows where these boards begin.
        let line = line_at(text, cursor);
        return (line.start > entry.span.start).then(|| {
            change("Separate boards: start a new one at this row", line_above(sheet, line.start, ""))
        });
    }
    let touching =
        sheet.boards.windows(2).filter(|pair| next_line(text, pair[0].outer.end) == pair[1].outer.start);
    Some(change(
        "Separate boards with blank lines",
        touching.flat_map(|pair| line_above(sheet, pair[1].outer.start, "")).collect(),
    ))
}
