//! The third pass: touching rows form pieces, and pieces form runs of whole boards, or fail to.

use std::ops::Range;

use super::scan::{Item, Kind};
use crate::board::Game;

/// Rows that belong together.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) items: Range<usize>,
    pub(super) rows: usize,
    pub(super) shape: Shape,
    gap: Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// One board or more, with known boundaries.
    Whole,
    /// Rows that do not make whole boards, or make them in more than one way.
    Broken,
    OtherGame(Game),
}

/// What stands before a piece. A wider gap is more likely to be the border between two boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Prose,
    /// This many blank lines and frame lines, and one more for comments among them.
    Open(usize),
    /// Text, or the start of the file. No board reaches across it.
    Wall,
}

/// Wider gaps than this all count the same, which bounds the recursion over them.
const WIDEST_GAP: usize = 8;

/// With `open_end`, the text goes on after these items, so the last run's rows need not add up yet.
pub(super) fn group(items: &mut [Item], game: Game, open_end: bool) -> Vec<Run> {
    let size = game.size();
    let pieces = pieces(items, game);
    if pieces.iter().all(|piece| piece.shape == Shape::Whole) {
        return pieces;
    }
    let end = pieces.last().map_or(0, |piece| piece.items.end);
    let grouping = Grouping { size, open_end: open_end.then_some(end) };
    let both_broken = |one: &Run, next: &Run| one.shape == Shape::Broken && next.shape == Shape::Broken;

    let mut linked = Vec::new();
    for chain in pieces.chunk_by(|one, next| both_broken(one, next) && next.gap == Gap::Prose) {
        grouping.join_across_prose(chain, &mut linked);
    }
    let mut runs = Vec::new();
    let both_short = |one: &Run, next: &Run| both_broken(one, next) && one.rows.max(next.rows) < size;
    for chain in linked.chunk_by(|one, next| both_short(one, next) && next.gap != Gap::Wall) {
        grouping.join_short_pieces(chain, &mut runs);
    }
    runs.dedup_by(|next, one| grouping.join_halves_of_run(one, next));
    runs
}

fn pieces(items: &mut [Item], game: Game) -> Vec<Run> {
    let (mut pieces, mut start, mut gap) = (Vec::with_capacity(items.len() / 2 + 1), 0, Gap::Wall);
    for chunk in items.chunk_by_mut(|one, next| one.is_row() == next.is_row()) {
        let range = start..start + chunk.len();
        start = range.end;
        if chunk[0].is_row() {
            let (rows, shape) = measure(chunk, game);
            pieces.push(Run { items: range, rows, shape, gap });
        } else if !pieces.is_empty() {
            gap = gap_of(chunk);
        }
    }
    pieces
}

fn gap_of(lines: &[Item]) -> Gap {
    let (mut open, mut comment) = (0, false);
    for line in lines {
        match line.kind {
            Kind::Comment => comment = true,
            Kind::Blank(count) => open += usize::from(count),
            Kind::Frame | Kind::Directive => open += 1,
            _ => return Gap::Wall,
        }
    }
    if open == 0 { Gap::Prose } else { Gap::Open(WIDEST_GAP.min(open + usize::from(comment))) }
}

fn measure(piece: &mut [Item], game: Game) -> (usize, Shape) {
    let size = game.size();
    let rows: usize = piece.iter().map(|item| item.rows as usize).sum();
    for other in Game::JUDGED.into_iter().filter(|&other| other != game) {
        let fitting = piece.iter().filter(|item| item.width as usize == other.size()).count();
        if fitting > other.size() / 2 && fitting * 2 > rows {
            return (piece.len(), Shape::OtherGame(other));
        }
    }
    if rows > 0 && rows.is_multiple_of(size) {
        (rows, Shape::Whole)
    } else if piece.len() == size && piece.iter().all(|item| item.kind == Kind::Row) {
        // A board's worth of lines: what looked joined or split is only too long or too short.
        piece.iter_mut().for_each(|item| item.rows = 1);
        (size, Shape::Whole)
    } else {
        (rows, Shape::Broken)
    }
}

fn total(pieces: &[Run]) -> usize {
    pieces.iter().map(|piece| piece.rows).sum()
}

fn joined(pieces: &[Run], shape: Shape) -> Option<Run> {
    let (first, last) = (pieces.first()?, pieces.last()?);
    Some(Run { items: first.items.start..last.items.end, rows: total(pieces), shape, gap: first.gap })
}

struct Grouping {
    size: usize,
    /// The end of the last piece, if more rows may follow it.
    open_end: Option<usize>,
}

impl Grouping {
    fn is_open(&self, chain: &[Run]) -> bool {
        chain.last().is_some_and(|last| Some(last.items.end) == self.open_end)
    }

    fn is_nearly_a_board(&self, piece: &Run) -> bool {
        piece.rows.abs_diff(self.size) == 1
    }

    /// A comment may stand inside a board. But between pieces that are each one row off, it is more likely
    /// to head a board, and the rows to be slips that cancel out.
    fn join_across_prose(&self, chain: &[Run], runs: &mut Vec<Run>) {
        let rows = total(chain);
        let adds_up = rows > 0 && rows.is_multiple_of(self.size) || self.is_open(chain) && rows > self.size;
        let doubtful = chain.len() > 1 && chain.iter().all(|piece| self.is_nearly_a_board(piece));
        if chain[0].shape == Shape::Broken && adds_up && !doubtful {
            runs.extend(joined(chain, Shape::Whole));
        } else if chain.iter().any(|piece| piece.rows > self.size && !self.is_nearly_a_board(piece)) {
            runs.extend(joined(chain, chain[0].shape));
        } else {
            runs.extend_from_slice(chain);
        }
    }

    /// Pieces shorter than a board make one when they add up to exactly one, in only one way.
    fn join_short_pieces(&self, chain: &[Run], runs: &mut Vec<Run>) {
        let rows = total(chain);
        if chain.len() == 1 {
            return runs.extend_from_slice(chain);
        } else if rows <= self.size {
            return runs.extend(joined(chain, if rows == self.size { Shape::Whole } else { Shape::Broken }));
        }
        let width = |piece: &Run| piece.gap.max(Gap::Open(1));
        let widest = chain[1..].iter().map(width).max();
        let exact = self.exact_partition(chain);
        if chain[1..].iter().any(|piece| Some(width(piece)) != widest) {
            let first = runs.len();
            chain
                .chunk_by(|_, next| Some(width(next)) != widest)
                .for_each(|part| self.join_short_pieces(part, runs));
            // The gaps say one thing and the counts another.
            let parts = &mut runs[first..];
            if exact.is_some() && !self.is_open(chain) && parts.iter().any(|run| run.shape == Shape::Broken) {
                parts.iter_mut().for_each(|run| run.shape = Shape::Broken);
            }
        } else if let Some(boards) = exact {
            runs.extend(boards);
        } else {
            self.join_unambiguous(chain, runs);
        }
    }

    /// One stray blank line in a run of boards leaves two broken pieces, but is one mistake. Says whether it has
    /// added `next` to `one`. Pieces that are both about a board's height are more likely to have a slip each.
    fn join_halves_of_run(&self, one: &mut Run, next: &Run) -> bool {
        let is_half = |run: &Run| run.shape == Shape::Broken && !run.rows.is_multiple_of(self.size);
        let rows = one.rows + next.rows;
        let are_halves =
            is_half(one) && is_half(next) && next.gap != Gap::Wall && rows.is_multiple_of(self.size);
        let is_run = one.rows.max(next.rows) > self.size + self.size / 3;
        if are_halves && is_run {
            (one.items.end, one.rows) = (next.items.end, rows);
        }
        are_halves && is_run
    }

    /// How many pieces from the start of a chain make exactly one board.
    fn board_at(&self, chain: &[Run]) -> Option<usize> {
        let sums = chain.iter().scan(0, |sum, piece| {
            *sum += piece.rows;
            Some(*sum)
        });
        sums.take_while(|&sum| sum <= self.size).position(|sum| sum == self.size).map(|last| last + 1)
    }

    fn exact_partition(&self, chain: &[Run]) -> Option<Vec<Run>> {
        let (mut boards, mut rest) = (Vec::new(), chain);
        while let Some(length) = self.board_at(rest) {
            boards.extend(joined(&rest[..length], Shape::Whole));
            rest = &rest[length..];
        }
        boards.extend(joined(rest, Shape::Broken));
        (rest.is_empty() || self.is_open(chain) && total(rest) < self.size).then_some(boards)
    }

    /// Takes the boards that share no piece with another possible board, and gathers what is left.
    fn join_unambiguous(&self, chain: &[Run], runs: &mut Vec<Run>) {
        let boards: Vec<Range<usize>> = (0..chain.len())
            .filter_map(|start| Some(start..start + self.board_at(&chain[start..])?))
            .collect();
        let mut done = 0;
        for overlapping in boards.chunk_by(|one, next| next.start < one.end) {
            if let [board] = overlapping {
                self.gather_broken(&chain[done..board.start], runs);
                runs.extend(joined(&chain[board.clone()], Shape::Whole));
                done = board.end;
            }
        }
        self.gather_broken(&chain[done..], runs);
    }

    /// Small pieces are one mistake together; a piece of over half a board is a mistake of its own.
    fn gather_broken(&self, pieces: &[Run], runs: &mut Vec<Run>) {
        let together = |one: &Run, next: &Run| one.rows + next.rows < self.size;
        runs.extend(pieces.chunk_by(together).filter_map(|part| joined(part, Shape::Broken)));
    }
}
