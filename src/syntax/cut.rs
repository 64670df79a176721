//! Cuts runs into single boards.

use std::ops::Range;

use super::group::{Run, Shape};
use super::scan::{Item, Kind};
use super::span::lines;
use crate::board::Game;

/// The rows of one board, of one clean item, or of one run that cannot be cut.
pub(super) struct Block {
    /// A clean item that straddles two blocks is in both.
    pub(super) items: Range<usize>,
    /// The rows one by one, or nothing if the block is a single clean item.
    pub(super) lines: Vec<Item>,
    pub(super) rows: usize,
    pub(super) shape: Shape,
    /// How many rows of the same run stand before it.
    pub(super) rows_before: usize,
}

pub(super) fn cut(text: &str, items: &[Item], runs: &[Run], game: Game) -> Vec<Block> {
    let size = game.size();
    let mut blocks = Vec::with_capacity(runs.len());
    for run in runs {
        let block =
            |items, lines, rows, rows_before| Block { items, lines, rows, shape: run.shape, rows_before };
        let (mut pending, mut first, mut rows, mut done) = (Vec::new(), run.items.start, 0, 0);
        for (index, item) in
            run.items.clone().zip(&items[run.items.clone()]).filter(|(_, item)| item.is_row())
        {
            if matches!(item.kind, Kind::Clean(_)) && pending.is_empty() && run.shape == Shape::Whole {
                blocks.push(block(index..index + 1, Vec::new(), item.rows as usize, done));
                done += item.rows as usize;
                continue;
            }
            for line in single_rows(text, item, game) {
                if pending.is_empty() {
                    first = index;
                }
                pending.push(line);
                rows += line.rows as usize;
                // A joined row across the border of two boards keeps them in one block.
                if run.shape == Shape::Whole && rows > 0 && rows.is_multiple_of(size) {
                    blocks.push(block(first..index + 1, std::mem::take(&mut pending), rows, done));
                    (done, rows) = (done + rows, 0);
                }
            }
        }
        if !pending.is_empty() {
            let shape = if run.shape == Shape::Whole { Shape::Broken } else { run.shape };
            blocks.push(Block { shape, ..block(first..run.items.end, pending, rows, done) });
        }
    }
    blocks
}

fn single_rows<'a>(text: &'a str, item: &'a Item, game: Game) -> impl Iterator<Item = Item> + 'a {
    lines(text, item.span).zip(item.line..).map(move |(span, line)| match item.kind {
        Kind::Clean(_) => Item::clean_row(span, line, game),
        _ => *item,
    })
}
