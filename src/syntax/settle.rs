//! The second pass: neighbours settle which doubtful lines are rows.

use super::scan::{Item, Kind};

/// With `open_end`, the text goes on after these items, so the last rows need not add up yet.
pub(super) fn settle(items: &mut [Item], size: usize, open_end: bool) {
    for stretch in items.split_mut(Item::is_row).filter(|stretch| stretch.len() > size / 2) {
        claim_board_shaped_blocks(stretch, size);
    }
    let open_at = items.last().map(|last| last.span).filter(|_| open_end);
    for stretch in items.split_mut(|item| matches!(item.kind, Kind::Blank(_) | Kind::ColumnLabels)) {
        if let [_, .., last] = stretch {
            let is_open = Some(last.span) == open_at;
            pair_split_rows(stretch, size);
            claim_needed_lines(stretch, size, is_open);
        }
    }
}

fn claim(item: &mut Item, rows: u32) {
    (item.kind, item.rows) = (Kind::Row, rows);
}

/// Over half a board's height of lines with a board's width are a board, whatever their characters.
fn claim_board_shaped_blocks(stretch: &mut [Item], size: usize) {
    let mut lines: Vec<&mut Item> = stretch
        .iter_mut()
        .filter(|item| !item.is_comment() && !matches!(item.kind, Kind::Blank(_) | Kind::ColumnLabels))
        .filter(|item| item.shaped || item.kind != Kind::Frame)
        .collect();
    // One odd line does not end a block, but two do.
    for block in lines.chunk_by_mut(|one, next| one.shaped || next.shaped) {
        let shaped = block.iter().filter(|item| item.shaped).count();
        if shaped > size / 2 && shaped * 3 > block.len() * 2 {
            for item in block.iter_mut().filter(|item| item.shaped) {
                claim(item, 1);
                item.width = size as u32;
            }
        }
    }
}

/// Two short lines that add up to a row count as one.
fn pair_split_rows(stretch: &mut [Item], size: usize) {
    let is_half = |item: &Item| matches!(item.kind, Kind::Row | Kind::PossibleRow) && item.width > 0;
    let mut index = 0;
    while let Some([first, second]) = stretch.get_mut(index..index + 2) {
        if is_half(first) && is_half(second) && (first.width + second.width) as usize == size {
            claim(first, 0);
            claim(second, 1);
            index += 1;
        }
        index += 1;
    }
}

fn rows(items: &[Item]) -> usize {
    items.iter().map(|item| item.rows as usize).sum()
}

fn is_doubtful(item: &Item) -> bool {
    !item.is_row() && !item.is_comment()
}

/// How many items from the start pass a test.
fn leading(items: &[Item], test: impl Fn(&Item) -> bool) -> usize {
    items.iter().take_while(|item| test(item)).count()
}

/// Claims the lines that stand in the middle of a board, and the possible rows that a board lacks at its ends.
///
/// ```text
/// .........   `before`: the rows of an unfinished board above
/// ??..?????   a cluster of doubtful lines
/// .........   `after`: the rows of an unfinished board below
/// ```
fn claim_needed_lines(stretch: &mut [Item], size: usize, is_open: bool) {
    let rows_are_missing = !rows(stretch).is_multiple_of(size);
    let is_possible = |item: &Item| match item.kind {
        Kind::PossibleRow => true,
        Kind::Number => item.shaped,
        Kind::Frame => item.shaped && rows_are_missing,
        _ => false,
    };
    let (mut before, mut rest) = (0, stretch);
    loop {
        let (certain, others) = rest.split_at_mut(leading(rest, |item| !is_doubtful(item)));
        let (cluster, below) = others.split_at_mut(leading(others, |item| !item.is_row()));
        if cluster.is_empty() {
            return;
        }
        before = (before + rows(certain)) % size;
        let after = rows(&below[..leading(below, |item| !is_doubtful(item))]) % size;
        before = match (before, after) {
            (0, 0) => 0,
            // If a row is lacking after all, the end of the run will show it.
            (0, _) if is_open && !below.iter().any(is_doubtful) => 0,
            (_, 0) => {
                claim_while(cluster.iter_mut().take(size - before), is_possible);
                0
            }
            (0, _) => {
                claim_while(cluster.iter_mut().rev().take(size - after), is_possible);
                rows(cluster)
            }
            _ => {
                claim_inside(cluster, |claimed| (before + claimed + after).is_multiple_of(size), is_possible);
                before + rows(cluster)
            }
        };
        rest = below;
    }
}

fn claim_while<'a>(items: impl Iterator<Item = &'a mut Item>, is_possible: impl Fn(&Item) -> bool) {
    items.take_while(|item| is_possible(item)).for_each(|item| claim(item, 1));
}

/// Every line inside a board belongs to it. Text counts as a row only if the board is not whole without it, and a
/// frame is left alone unless the board `adds_up` with it.
fn claim_inside(cluster: &mut [Item], adds_up: impl Fn(usize) -> bool, is_possible: impl Fn(&Item) -> bool) {
    let frames_fit = adds_up(cluster.len());
    for item in cluster.iter_mut().filter(|item| is_doubtful(item)) {
        if item.kind != Kind::Frame || is_possible(item) && frames_fit {
            claim(item, u32::from(is_possible(item) || !adds_up(0)));
        }
    }
}
