//! One action that makes a pasted board clean, whatever its labels and symbols.

use super::action::Action;
use crate::board::{Board, Point};
use crate::lint::{Context, Diagnostic, FileInfo, Mode, RULES, Settings, fix, has_circle, readings};
use crate::syntax::{
    BoardNode, Edit, Notation, ParsedFile, ProblemKind, ReadOptions, SizeRule, Span, Symbols, lines, read,
};

const TITLE: &str = "Clean up the board";

/// Whether a diagnostic is one that cleaning ends.
pub(super) fn is_about_form(diagnostic: &Diagnostic) -> bool {
    diagnostic.rule.is_about_form()
}

/// One action for each way to read the board. There is none where a single fix does the same.
pub(super) fn actions<'a>(
    context: &Context,
    index: usize,
    diagnostics: &[&'a Diagnostic],
) -> Vec<Action<'a>> {
    let (parsed, node) = (context.parsed, &context.parsed.boards[index]);
    let notation = parsed.notation(node);
    let mut settings =
        if context.settings.is_judge() { Settings::default() } else { context.settings.clone() };
    for rule in RULES {
        // The judge takes no comment in the place of stray text.
        let is_wanted = match context.settings.is_judge() {
            true => rule.formats,
            false => node.board.is_none() || diagnostics.iter().any(|found| found.rule == rule),
        };
        if !(rule.is_about_form() && is_wanted) {
            settings.set(rule, None);
        }
    }
    let mut action = |title: String, symbols: &str, swaps: bool| {
        let symbols = Symbols::parse(symbols).unwrap_or_default();
        settings.reading = ReadOptions {
            variant: node.variant,
            size: Some(SizeRule::Fixed(node.grid.size)),
            symbols,
            host: None,
        };
        Some(Action::new(title, vec![cleaned(context, index, &settings, swaps)?]))
    };
    if node.board.is_none() {
        let has_unknown = parsed.problems.iter().any(|problem| {
            matches!(&problem.kind, ProblemKind::Characters { others, .. } if !others.is_empty())
                && problem.board == Some(index)
        });
        let Some(cause) = diagnostics.iter().find(|found| has_unknown && found.leaves_unread) else {
            return Vec::new();
        };
        let all = readings::readings(parsed, node).into_iter().filter_map(|reading| {
            let title = format!("{TITLE}, with {}", reading.in_words());
            action(title, &reading.declaration(notation, false), false)
        });
        return all.map(|action| action.answering(cause)).collect();
    }
    let untidy: Vec<_> =
        diagnostics.iter().filter(|found| is_about_form(found) || is_judged_form(found)).collect();
    let [first, _, ..] = untidy[..] else { return Vec::new() };
    let symbols = readings::SymbolGuess::default().declaration(notation, true);
    let plain = action(TITLE.to_owned(), &symbols, false).map(|plain| Action { is_preferred: true, ..plain });
    let opposite = (notation.alphabet.is_default() && has_circle(&parsed.text()[node.span]))
        .then(|| action(format!("{TITLE}, with `○` as Black and `●` as White"), &symbols, true));
    plain.into_iter().chain(opposite.flatten()).map(|action| action.answering(first)).collect()
}

/// The judge's rule takes over the warnings about a board's form.
fn is_judged_form(diagnostic: &Diagnostic) -> bool {
    diagnostic.board.is_some() && diagnostic.is_for_the_judge()
}

/// Fixes the board and the lines around it as a file of its own, and writes its cells in the file's symbols.
fn cleaned(context: &Context, index: usize, settings: &Settings, swaps: bool) -> Option<Edit> {
    let (parsed, text, node) = (context.parsed, context.text(), &context.parsed.boards[index]);
    let (above, below) = (parsed.lines_above(index), parsed.lines_above(index + 1));
    let is_blank = |line: &Span| text[*line].trim().is_empty();
    // A directive must not overrule the reading that is tried.
    let last_directive = parsed.directives_of(node).iter().rfind(|directive| directive.key.lasts());
    let start = last_directive.map_or(above.start, |directive| parsed.line_at(directive.span.end).end);
    let end = lines(text, below).find(|line| is_blank(line) || text[*line].starts_with('#'));
    let region = Span::new(start, end.map_or(below.end, |line| line.start));

    let mut fixed = fix(text.get(region.range())?, parsed.game, settings, &FileInfo::default(), Mode::Unsafe)
        .text
        .into_owned();
    let tidy = read(&fixed, parsed.game, &settings.reading);
    let [new] = &tidy.boards[..] else { return None };
    let board = if swaps { new.board?.with_colors_swapped() } else { new.board? };
    if node.board != Some(board) {
        let edits = respelled(&tidy, new, &board, parsed.notation(node));
        fixed = Edit::apply(&fixed, &edits);
    }
    // A frame or a title may be all that keeps this board apart from the next.
    if !context.settings.is_judge() {
        let is_bare_above = above.is_empty() && node.outer.start == node.span.start;
        let is_bare_below = region.end == below.start && node.outer.end == node.span.end;
        let is_apart = last_directive.is_some() || lines(text, above).any(|line| is_blank(&line));
        if parsed.number_of(index) > 1 && !is_bare_above && !is_apart {
            fixed.insert_str(0, parsed.line_ending());
        }
        if parsed.number_of(index) < parsed.file.boards
            && !is_bare_below
            && !end.as_ref().is_some_and(is_blank)
        {
            fixed += parsed.line_ending();
        }
    }
    (fixed != text[region]).then(|| Edit::replace(region, fixed).narrowed(text))
}

fn respelled(parsed: &ParsedFile, node: &BoardNode, board: &Board, notation: Notation) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, row) in parsed.rows(node).enumerate() {
        let cells = row.cells.iter().enumerate();
        edits.extend(cells.map(|(column, cell)| {
            Edit::replace(cell.span, notation.symbol(board.get(Point::new(index, column))))
        }));
    }
    // The cells of an ellipsis share one character.
    edits.dedup_by(|next, one| {
        next.span == one.span && {
            one.text += &next.text;
            true
        }
    });
    edits
}
