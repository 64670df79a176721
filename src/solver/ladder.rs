//! Ladders: Black takes a white group by giving atari at every move.

use super::go::{self, Group, Move};
use crate::board::{Board, Color, Game, Point, PointSet};

/// How many moves one search may try.
const BUDGET: u32 = 300_000;

/// The longest line that is followed, which bounds the stack. Only captures let a line outgrow the board.
const MAX_MOVES: usize = 160;

/// Whether Black, to move, takes a white group in a ladder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ladder {
    /// Both sides' moves, from Black's first to the capture. `None` is White's pass.
    Caught(Vec<Option<Point>>),
    Escapes,
    /// The budget ran out.
    Unknown,
}

/// The white groups that a ladder can start from: those with exactly two liberties.
pub(crate) fn candidates(board: &Board) -> impl Iterator<Item = Group> {
    let among = if board.game() == Game::Go9 { board.occupied() } else { PointSet::EMPTY };
    go::groups(board, Color::White, among).filter(|group| group.liberties.len() == 2)
}

/// Reads the ladder against the white group at `stone`: Black's quickest way, and White's longest resistance.
pub(crate) fn ladder(board: &Board, stone: Point) -> Ladder {
    ladder_within(board, stone, BUDGET)
}

fn ladder_within(board: &Board, stone: Point, budget: u32) -> Ladder {
    if board.game() != Game::Go9 || !board.stones(Color::White).contains(stone) {
        return Ladder::Escapes;
    }
    let mut chase = Chase { stone, budget, history: Vec::new() };
    let mut best = chase.black_moves(board, MAX_MOVES);
    while let Ladder::Caught(line) = &mut best {
        match chase.black_moves(board, line.len() - 1) {
            Ladder::Caught(shorter) => *line = shorter,
            Ladder::Escapes | Ladder::Unknown => {
                line.reverse();
                break;
            }
        }
    }
    best
}

/// One search. Its lines are built from the capture backwards.
struct Chase {
    stone: Point,
    budget: u32,
    /// The positions that White has faced on the way here, each with the point that ko forbade.
    history: Vec<(Board, Option<Point>)>,
}

impl Chase {
    fn black_moves(&mut self, board: &Board, moves_left: usize) -> Ladder {
        let liberties = go::group_at(board, self.stone).map_or(PointSet::EMPTY, |group| group.liberties);
        match liberties.len() {
            1 if moves_left >= 1 => return Ladder::Caught(vec![liberties.first()]),
            2 if moves_left >= 3 => {}
            1 | 2 => return Ladder::Unknown,
            _ => return Ladder::Escapes,
        }
        let mut result = Ladder::Escapes;
        for point in liberties {
            let Ok(atari) = go::play(board, Color::Black, point) else { continue };
            let position = (atari.board, atari.ko());
            if self.history.contains(&position) {
                continue;
            }
            self.history.push(position);
            let answer = self.white_moves(&atari, moves_left - 1);
            self.history.pop();
            match answer {
                Ladder::Caught(mut line) => {
                    line.push(Some(point));
                    return Ladder::Caught(line);
                }
                Ladder::Unknown => result = Ladder::Unknown,
                Ladder::Escapes => {}
            }
        }
        result
    }

    fn white_moves(&mut self, atari: &Move, moves_left: usize) -> Ladder {
        let board = &atari.board;
        let Some(group) = go::group_at(board, self.stone) else { return Ladder::Escapes };
        let weak_neighbours = go::groups(board, Color::Black, group.stones.neighbours())
            .filter(|black| black.liberties.len() == 1);
        let defences = weak_neighbours.fold(group.liberties, |all, black| all | black.liberties);

        let mut replies = Vec::new();
        for point in defences.iter().filter(|&point| Some(point) != atari.ko()) {
            let Some(left) = self.budget.checked_sub(1) else { return Ladder::Unknown };
            self.budget = left;
            let Ok(reply) = go::play(board, Color::White, point) else { continue };
            // An escape in one move is looked for first: it spares the reading of every other reply.
            if go::group_at(&reply.board, self.stone).is_some_and(|group| group.liberties.len() > 2) {
                return Ladder::Escapes;
            }
            replies.push((Some(point), reply.board));
        }
        if replies.is_empty() {
            replies.push((None, *board));
        }

        let (mut longest, mut certain) = (Vec::new(), true);
        for (reply, board) in replies {
            match self.black_moves(&board, moves_left - 1) {
                Ladder::Escapes => return Ladder::Escapes,
                Ladder::Unknown => certain = false,
                Ladder::Caught(line) if line.len() < longest.len() => {}
                Ladder::Caught(line) => {
                    longest = line;
                    longest.push(reply);
                }
            }
        }
        if certain { Ladder::Caught(longest) } else { Ladder::Unknown }
    }
}
