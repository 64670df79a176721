//! Cuts the rows of a segment into boards, or finds that it cannot be sure.
//!
//! Touching rows are a *piece*. Pieces are joined into *groups*, of which some are whole boards. The one rule is
//! that a group gets no verdict if another way to cut the rows needs fewer lost or extra ones. For boards of 15:
//!
//! ```text
//!  7 rows      a board here leaves 7 rows above and 8 below:
//! # comment    14 slips, where two boards with a comment in each need none
//! 15 rows
//! # comment
//!  8 rows
//! ```

use std::ops::Range;

use super::line::{Line, LineKind, count_rows};
use super::notation::Notation;
use super::thresholds::{REPEATED, WIDEST_GAP, is_most};
use crate::board::Size;

/// Rows that belong together.
#[derive(Clone, Debug)]
pub(super) struct RowGroup {
    pub(super) lines: Range<usize>,
    pub(super) rows: usize,
    pub(super) shape: Shape,
    /// What stands above it.
    pub(super) gap: Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// One board or more, with known borders.
    Whole,
    /// Rows that do not make whole boards, or make them in more than one way.
    Broken,
    OtherSize(Size),
    /// Each line has a row of this many boards.
    SideBySide(usize),
}

/// What stands between two pieces. A wider gap is more likely to be the border between two boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Comments,
    /// This many blank lines, frame lines and directives, and one more for comments among them.
    Open(usize),
    /// Text, or the start of the segment. No board reaches across it.
    Wall,
}

pub(super) fn partition(lines: &mut [Line], notation: Notation) -> Vec<RowGroup> {
    let pieces = pieces(lines, notation);
    if pieces.iter().all(|piece| piece.shape == Shape::Whole) {
        return pieces;
    }
    let has_own_size = |piece: &RowGroup| matches!(piece.shape, Shape::Whole | Shape::Broken);
    let chains =
        pieces.chunk_by(|one, next| next.gap != Gap::Wall && has_own_size(one) && has_own_size(next));
    chains.flat_map(|chain| Chain { height: notation.height(), rows: total(chain) }.groups(chain)).collect()
}

pub(super) fn pieces(lines: &mut [Line], notation: Notation) -> Vec<RowGroup> {
    let (mut pieces, mut start, mut gap) = (Vec::new(), 0, Gap::Wall);
    for chunk in lines.chunk_by_mut(|one, next| one.is_row() == next.is_row()) {
        let range = start..start + chunk.len();
        start = range.end;
        if chunk[0].is_row() {
            let shape = shape_of(chunk, notation);
            pieces.push(RowGroup { lines: range, rows: count_rows(chunk), shape, gap });
        } else if !pieces.is_empty() {
            gap = gap_of(chunk);
        }
    }
    pieces
}

fn gap_of(lines: &[Line]) -> Gap {
    let (mut open, mut comment) = (0, false);
    for line in lines {
        match line.kind {
            LineKind::Comment => comment = true,
            LineKind::Blank(count) => open += usize::from(count),
            LineKind::Frame | LineKind::Directive => open += 1,
            _ => return Gap::Wall,
        }
    }
    if open == 0 { Gap::Comments } else { Gap::Open(WIDEST_GAP.min(open + usize::from(comment))) }
}

/// Also corrects how many rows the lines count for, where the whole piece shows better than each line did.
fn shape_of(piece: &mut [Line], notation: Notation) -> Shape {
    let (width, height, rows) = (notation.width(), notation.height(), count_rows(piece));
    let (middle, length) = (piece[piece.len() / 2], piece.len());
    let is_short = |line: &Line| line.rows == 1 && !is_most(line.width, width);
    let inner = 1..length.max(2) - 1;
    let short = piece[inner.clone()].iter().filter(|line| is_short(line)).count();
    let count_once = |piece: &mut [Line], shape| {
        piece.iter_mut().for_each(|line| line.rows = 1);
        shape
    };
    if let Some(size) = other_size(piece, middle.width, notation) {
        count_once(piece, Shape::OtherSize(size))
    } else if middle.rows > 1
        && length.is_multiple_of(height)
        && is_most(piece.iter().filter(|line| line.rows == middle.rows).count(), length)
    {
        Shape::SideBySide(middle.rows)
    } else if rows > 0 && rows.is_multiple_of(height) {
        Shape::Whole
    } else if length == height {
        // A board's worth of lines: what looked joined or split is only too long or too short.
        count_once(piece, Shape::Whole)
    } else if (1..REPEATED).contains(&short) && rows > short && (rows - short).is_multiple_of(height) {
        // A line such as `...` in a board that is whole without it is no row.
        piece[inner].iter_mut().filter(|line| is_short(line)).for_each(|line| line.rows = 0);
        Shape::Whole
    } else {
        Shape::Broken
    }
}

/// The size of a piece whose lines are mostly `found` cells wide, if they make whole boards of another size.
fn other_size(piece: &[Line], found: usize, notation: Notation) -> Option<Size> {
    if found == notation.width() {
        return None;
    }
    let (length, alike) = (piece.len(), piece.iter().filter(|line| line.width == found).count());
    let is_square = length.is_multiple_of(found) && length != notation.height() && is_most(alike, length);
    let is_rectangle = alike == length && length >= REPEATED && !length.is_multiple_of(notation.height());
    // A lost or extra row must not hide that this is the other game's board.
    let is_usual = [9, 15].contains(&found) && is_most(alike, found.max(length));
    Size::new(found, if is_square || is_usual { found } else { length })
        .filter(|_| is_square || is_usual || is_rectangle)
}

fn total(pieces: &[RowGroup]) -> usize {
    pieces.iter().map(|piece| piece.rows).sum()
}

fn joined(pieces: &[RowGroup], shape: Shape) -> Option<RowGroup> {
    let (first, last) = (pieces.first()?, pieces.last()?);
    Some(RowGroup { lines: first.lines.start..last.lines.end, rows: total(pieces), shape, gap: first.gap })
}

fn both_broken(one: &RowGroup, next: &RowGroup) -> bool {
    one.shape == Shape::Broken && next.shape == Shape::Broken
}

/// Pieces with no wall between them.
struct Chain {
    height: usize,
    rows: usize,
}

impl Chain {
    fn groups(&self, pieces: &[RowGroup]) -> Vec<RowGroup> {
        let mut pieces = pieces.to_vec();
        self.doubt(&mut pieces);
        let (mut linked, mut above) = (Vec::new(), 0);
        for run in pieces.chunk_by(|one, next| both_broken(one, next) && next.gap == Gap::Comments) {
            self.join_across_comments(run, above, &mut linked);
            above += total(run);
        }
        let mut groups = Vec::new();
        for run in
            linked.chunk_by(|one, next| both_broken(one, next) && one.rows.max(next.rows) < self.height)
        {
            self.join_short_pieces(run, &mut groups);
        }
        groups.dedup_by(|next, one| self.join_halves_of_run(one, next));
        self.doubt(&mut groups);
        // Where a whole number of boards is in doubt, all the faulty rows around them are one mistake.
        let is_broken = |group: &RowGroup| group.shape == Shape::Broken;
        if groups
            .iter()
            .any(|group| is_broken(group) && group.rows > 0 && group.rows.is_multiple_of(self.height))
            && let (Some(first), Some(last)) =
                (groups.iter().position(is_broken), groups.iter().rposition(is_broken))
        {
            let all = joined(&groups[first..=last], Shape::Broken);
            groups.splice(first..=last, all);
        }
        groups
    }

    /// The fewest rows that must be lost or extra for this many to be whole boards.
    fn slips(&self, rows: usize) -> usize {
        (rows % self.height).min(self.height - rows % self.height)
    }

    /// Whether whole boards can begin under this many rows, with no more slips than any reading needs.
    fn can_begin_after(&self, above: usize) -> bool {
        self.slips(above) + self.slips(self.rows - above) == self.slips(self.rows)
    }

    fn doubt(&self, groups: &mut [RowGroup]) {
        let mut above = 0;
        for group in groups {
            if group.shape == Shape::Whole && !self.can_begin_after(above) {
                group.shape = Shape::Broken;
            }
            above += group.rows;
        }
    }

    fn is_nearly_a_board(&self, piece: &RowGroup) -> bool {
        piece.rows.abs_diff(self.height) <= 1
    }

    /// A comment may stand inside a board. But between pieces that are each at most one row off, it may as well
    /// head a board, and the rows be slips that cancel out.
    fn join_across_comments(&self, run: &[RowGroup], above: usize, groups: &mut Vec<RowGroup>) {
        let rows = total(run);
        let adds_up = run.len() > 1 && rows > 0 && rows.is_multiple_of(self.height);
        if adds_up && run.iter().all(|piece| self.is_nearly_a_board(piece)) {
            groups.extend(joined(run, Shape::Broken));
        } else if adds_up && self.can_begin_after(above) {
            groups.extend(joined(run, Shape::Whole));
        } else if run.iter().any(|piece| piece.rows > self.height + 1) {
            groups.extend(joined(run, run[0].shape));
        } else {
            groups.extend_from_slice(run);
        }
    }

    /// Pieces shorter than a board make one when they add up to exactly one, in only one way.
    fn join_short_pieces(&self, run: &[RowGroup], groups: &mut Vec<RowGroup>) {
        let rows = total(run);
        if run.len() == 1 {
            return groups.extend_from_slice(run);
        } else if rows <= self.height {
            return groups
                .extend(joined(run, if rows == self.height { Shape::Whole } else { Shape::Broken }));
        }
        let width = |piece: &RowGroup| piece.gap.max(Gap::Open(1));
        let (widest, by_count) = (run[1..].iter().map(width).max(), self.split_by_count(run));
        if run[1..].iter().any(|piece| Some(width(piece)) != widest) {
            let first = groups.len();
            let parts = run.chunk_by(|_, next| Some(width(next)) != widest);
            parts.for_each(|part| self.join_short_pieces(part, groups));
            // Splitting at the widest gaps contradicts splitting by row count, so leave all unread.
            //     8 double-spaced rows, two blank lines, 10 double-spaced rows
            let parts = &mut groups[first..];
            if by_count.is_some() && parts.iter().any(|group| group.shape == Shape::Broken) {
                parts.iter_mut().for_each(|group| group.shape = Shape::Broken);
            }
        } else if let Some(boards) = by_count {
            groups.extend(boards);
        } else {
            self.join_unambiguous(run, groups);
        }
    }

    /// One stray blank line among touching boards leaves two broken pieces, but is one mistake. Says whether it has
    /// added `next` to `one`. Pieces that are both about a board's height are more likely to have a slip each.
    fn join_halves_of_run(&self, one: &mut RowGroup, next: &RowGroup) -> bool {
        let rows = one.rows + next.rows;
        let is_one_run = both_broken(one, next)
            && rows.is_multiple_of(self.height)
            && one.rows.max(next.rows) > self.height + self.height / 3;
        if is_one_run {
            (one.lines.end, one.rows) = (next.lines.end, rows);
        }
        is_one_run
    }

    /// How many pieces from the start make exactly one board.
    fn board_at(&self, run: &[RowGroup]) -> Option<usize> {
        let sums = run.iter().scan(0, |sum, piece| {
            *sum += piece.rows;
            Some(*sum)
        });
        sums.take_while(|&sum| sum <= self.height).position(|sum| sum == self.height).map(|last| last + 1)
    }

    fn split_by_count(&self, run: &[RowGroup]) -> Option<Vec<RowGroup>> {
        let (mut boards, mut rest) = (Vec::new(), run);
        while !rest.is_empty() {
            let (board, later) = rest.split_at(self.board_at(rest)?);
            boards.extend(joined(board, Shape::Whole));
            rest = later;
        }
        Some(boards)
    }

    /// Takes the boards that share no piece with another possible board, and gathers what is left.
    fn join_unambiguous(&self, run: &[RowGroup], groups: &mut Vec<RowGroup>) {
        let boards: Vec<Range<usize>> =
            (0..run.len()).filter_map(|start| Some(start..start + self.board_at(&run[start..])?)).collect();
        let mut done = 0;
        for overlapping in boards.chunk_by(|one, next| next.start < one.end) {
            if let [board] = overlapping {
                self.gather_broken(&run[done..board.start], groups);
                groups.extend(joined(&run[board.clone()], Shape::Whole));
                done = board.end;
            }
        }
        self.gather_broken(&run[done..], groups);
    }

    /// Small pieces are one mistake together; a piece of over half a board is a mistake of its own.
    fn gather_broken(&self, pieces: &[RowGroup], groups: &mut Vec<RowGroup>) {
        let together = |one: &RowGroup, next: &RowGroup| one.rows + next.rows < self.height;
        groups.extend(pieces.chunk_by(together).filter_map(|part| joined(part, Shape::Broken)));
    }
}
