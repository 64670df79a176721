//! Decides from its neighbours whether a doubtful line is a mistyped row. To *claim* a line is to make it a row.
//! A claimed line always leaves its board unread, so this only chooses the message, and never gives a verdict.

use super::line::{Line, LineKind, count_rows};
use super::notation::Notation;
use super::thresholds::is_most;

/// With `continues`, the lines are only the start of their segment, so their rows need not add up.
pub(super) fn claim_rows(lines: &mut [Line], notation: Notation, continues: bool) {
    let (width, height) = (notation.width(), notation.height());
    for run in lines.split_mut(Line::is_row).filter(|run| is_most(run.len(), height)) {
        claim_board_shaped_blocks(run, notation);
    }
    let last = lines.last().map(|last| last.span).filter(|_| continues);
    for run in lines.split_mut(|line| matches!(line.kind, LineKind::Blank(_) | LineKind::ColumnLabels)) {
        if run.iter().any(|line| line.simple.is_none()) {
            let continues = run.last().map(|line| line.span) == last;
            pair_split_rows(run, width);
            claim_needed_lines(run, height, continues);
        }
    }
}

fn claim(line: &mut Line, rows: usize) {
    (line.kind, line.rows) = (LineKind::Row, rows);
}

/// Over half a board's height of lines with a board's width are a board, whatever their characters.
fn claim_board_shaped_blocks(run: &mut [Line], notation: Notation) {
    let mut lines: Vec<&mut Line> = run
        .iter_mut()
        .filter(|line| {
            !line.is_comment() && !matches!(line.kind, LineKind::Blank(_) | LineKind::ColumnLabels)
        })
        .filter(|line| line.has_board_width || line.kind != LineKind::Frame)
        .collect();
    // It takes two lines in a row of another width to end a block.
    for block in lines.chunk_by_mut(|one, next| one.has_board_width || next.has_board_width) {
        let shaped = block.iter().filter(|line| line.has_board_width).count();
        if is_most(shaped, notation.height()) && shaped > 2 * (block.len() - shaped) {
            for line in block.iter_mut().filter(|line| line.has_board_width) {
                claim(line, 1);
                line.width = notation.width();
            }
        }
    }
}

/// Two short lines that add up to a row count as one.
fn pair_split_rows(run: &mut [Line], width: usize) {
    let is_half = |line: &Line| matches!(line.kind, LineKind::Row | LineKind::PossibleRow) && line.width > 0;
    let mut index = 0;
    while let Some([first, second]) = run.get_mut(index..index + 2) {
        if is_half(first) && is_half(second) && first.width + second.width == width {
            claim(first, 0);
            claim(second, 1);
            index += 1;
        }
        index += 1;
    }
}

fn is_doubtful(line: &Line) -> bool {
    !line.is_row() && !line.is_comment()
}

/// How many lines from the start pass a test.
fn leading(lines: &[Line], test: impl Fn(&Line) -> bool) -> usize {
    lines.iter().take_while(|line| test(line)).count()
}

/// Claims the lines that stand in the middle of a board, and the possible rows that a board lacks at its ends.
///
/// ```text
/// .........   `before`: the rows of an unfinished board above
/// ??..?????   a cluster of doubtful lines
/// .........   `after`: the rows of an unfinished board below
/// ```
fn claim_needed_lines(run: &mut [Line], height: usize, continues: bool) {
    let rows = count_rows(run);
    let rows_are_missing = !rows.is_multiple_of(height);
    let is_possible = |line: &Line| match line.kind {
        LineKind::PossibleRow => true,
        LineKind::Number => line.has_board_width,
        LineKind::Frame => line.has_board_width && rows_are_missing,
        _ => false,
    };
    // If the boards become whole once every line that could be a row is counted, claim all those lines.
    let could_be_row =
        |line: &Line| is_possible(line) || line.kind == LineKind::Comment && line.has_board_width;
    let with_all = rows + run.iter().filter(|line| could_be_row(line)).count();
    if rows_are_missing && !continues && with_all.is_multiple_of(height) {
        run.iter_mut().filter(|line| could_be_row(line)).for_each(|line| claim(line, 1));
    }
    let (mut before, mut rest) = (0, run);
    loop {
        let (certain, others) = rest.split_at_mut(leading(rest, |line| !is_doubtful(line)));
        let (cluster, below) = others.split_at_mut(leading(others, |line| !line.is_row()));
        if cluster.is_empty() {
            return;
        }
        before = (before + count_rows(certain)) % height;
        let is_after_known = !continues || below.iter().any(is_doubtful);
        let after = count_rows(&below[..leading(below, |line| !is_doubtful(line))]) % height;
        before = match (before, after) {
            // No board is known to need these lines. If one does, the rows will not add up at the segment's end.
            (0, _) if after == 0 || !is_after_known => 0,
            // The board below lacks its first rows.
            (0, _) => {
                claim_while(cluster.iter_mut().rev().take(height - after), is_possible);
                count_rows(cluster)
            }
            // The board above lacks its last rows.
            (_, 0) if is_after_known => {
                claim_while(cluster.iter_mut().take(height - before), is_possible);
                0
            }
            _ => {
                let adds_up =
                    |claimed: usize| !is_after_known || (before + claimed + after).is_multiple_of(height);
                claim_inside(cluster, adds_up, is_possible);
                before + count_rows(cluster)
            }
        };
        rest = below;
    }
}

fn claim_while<'a>(lines: impl Iterator<Item = &'a mut Line>, is_possible: impl Fn(&Line) -> bool) {
    lines.take_while(|line| is_possible(line)).for_each(|line| claim(line, 1));
}

/// Every line inside a board belongs to it. Text counts as a row only if the board is not whole without it, and a
/// frame is left alone unless the board `adds_up` with it.
fn claim_inside(cluster: &mut [Line], adds_up: impl Fn(usize) -> bool, is_possible: impl Fn(&Line) -> bool) {
    let frames_fit = adds_up(cluster.len());
    for line in cluster.iter_mut().filter(|line| is_doubtful(line)) {
        if line.kind != LineKind::Frame || is_possible(line) && frames_fit {
            claim(line, usize::from(is_possible(line) || !adds_up(0)));
        }
    }
}
