//! Ladders: Black takes a white group by giving atari at every move.

use super::go::{self, Group, Move};
use crate::board::{Board, Color, Game, Point, PointSet};

/// How many replies one search may try.
const BUDGET: u32 = 200_000;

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
    // Deepening finds the quickest capture, and keeps a long fight after one atari from hiding a short one
    // after the other.
    for moves in (1..=MAX_MOVES).step_by(2) {
        match chase.black_moves(board, moves) {
            Ladder::Caught(line) => return Ladder::Caught(line.into_iter().rev().collect()),
            Ladder::Escapes => return Ladder::Escapes,
            Ladder::Unknown if chase.budget == 0 => break,
            Ladder::Unknown => {}
        }
    }
    Ladder::Unknown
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::fixture::{any_board, any_symmetry, board, seeded};

    fn liberties(board: &Board, stone: Point) -> usize {
        go::group_at(board, stone).map_or(0, |group| group.liberties.len())
    }

    /// Every reply to an atari that extends or takes a neighbour, found by trying the whole board; else a pass.
    fn replies(atari: &Move, stone: Point) -> Vec<(Option<Point>, Board)> {
        let touching = go::group_at(&atari.board, stone).unwrap().stones.neighbours();
        let allowed = Game::Go9.points().iter().filter(|&point| Some(point) != atari.ko());
        let replies: Vec<_> = allowed
            .filter_map(|point| Some((point, go::play(&atari.board, Color::White, point).ok()?)))
            .filter(|(point, reply)| !((reply.captures | (*point).into()) & touching).is_empty())
            .map(|(point, reply)| (Some(point), reply.board))
            .collect();
        if replies.is_empty() { vec![(None, atari.board)] } else { replies }
    }

    /// The length of the ladder with the best play on both sides, if it is at most `limit`.
    fn slow_length(board: &Board, stone: Point, limit: usize) -> Option<usize> {
        match liberties(board, stone) {
            1 => return Some(1),
            2 if limit >= 3 => {}
            _ => return None,
        }
        let moves = Game::Go9.points().iter().filter_map(|point| go::play(board, Color::Black, point).ok());
        let lengths = moves.filter(|atari| liberties(&atari.board, stone) == 1).filter_map(|atari| {
            let mut rests =
                replies(&atari, stone).into_iter().map(|(_, after)| slow_length(&after, stone, limit - 2));
            rests.try_fold(0, |longest, rest| Some(longest.max(2 + rest?)))
        });
        lengths.min()
    }

    fn captures(board: &Board, stone: Point, line: &[Option<Point>]) -> bool {
        let black = go::play(board, Color::Black, line[0].unwrap()).unwrap();
        let Some(&white) = line.get(1) else { return black.captures.contains(stone) };
        liberties(&black.board, stone) == 1
            && replies(&black, stone)
                .iter()
                .any(|(reply, after)| *reply == white && captures(after, stone, &line[2..]))
    }

    /// The ladder against the stone that the picture writes as `O`.
    fn read(picture: &str) -> String {
        let [without, board] = [".", "o"].map(|cell| board(Game::Go9, &picture.replace('O', cell)));
        let name =
            |point: Option<Point>| point.map_or("pass".to_owned(), |point| Game::Go9.point_name(point));
        match ladder(&board, (board.occupied() - without.occupied()).only().unwrap()) {
            Ladder::Caught(line) => line.into_iter().map(name).collect::<Vec<_>>().join(" "),
            other => format!("{other:?}"),
        }
    }

    #[test]
    fn a_ladder_runs_to_the_edge_unless_a_stone_breaks_it() {
        let picture = "
            ......
            ......
            ......
            ....x.
            ...Ox.
            ...x..";
        assert_eq!(read(picture), "C5 D6 D7 C6 B6 C7 C8 B7 B8 A7 A8 A6 A5");
        let picture = "
            ......
            .o....
            ......
            ....x.
            ...Ox.
            ...x..";
        assert_eq!(read(picture), "Escapes");
    }

    #[test]
    fn white_escapes_by_taking_a_chaser() {
        let picture = "
            ......
            ......
            ......
            ....x.
            ...Ox.
            ...xo.
            ...o..";
        assert_eq!(read(picture), "Escapes");
    }

    #[test]
    fn white_passes_when_extending_is_suicide() {
        assert_eq!(read("O.x .x x"), "B9 pass A8");
    }

    #[test]
    fn white_may_not_retake_a_ko() {
        let picture = "
            ....
            Ox..
            .ox.
            ox..";
        assert_eq!(read(picture), "A7 A9 B9");
    }

    #[test]
    fn black_may_retake_a_ko() {
        let picture = "
            ox.x
            .Ox.
            ..oo";
        assert_eq!(read(picture), "B7 C9 B9 A8 A7");
    }

    #[test]
    fn only_two_liberties_need_reading() {
        assert_eq!([read("Ox"), read(".O"), read("Ox x")], ["A8", "Escapes", "Escapes"]);
        let board = board(Game::Go9, "o..o....x");
        assert_eq!(ladder(&board, Point::new(0, 8)), Ladder::Escapes);
        assert_eq!(Vec::from_iter(candidates(&board).map(|group| group.stones)), [Point::new(0, 0).into()]);
    }

    #[test]
    fn a_spent_budget_is_never_taken_for_an_escape() {
        let board = board(Game::Go9, ". . . ....x ...ox ...x");
        assert_eq!(ladder_within(&board, Point::new(4, 3), 3), Ladder::Unknown);
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn agrees_with_the_slow_twin_under_any_symmetry(board in any_board(Game::Go9), symmetry in any_symmetry()) {
            const LIMIT: usize = 11;
            let turned = board.transformed(symmetry);
            for stone in candidates(&board).filter_map(|group| group.stones.first()) {
                let moved = symmetry.apply(Game::Go9, stone);
                let length = match ladder(&turned, moved) {
                    Ladder::Caught(line) => {
                        prop_assert!(captures(&turned, moved, &line));
                        Some(line.len())
                    }
                    Ladder::Escapes | Ladder::Unknown => None,
                };
                prop_assert_eq!(length.filter(|&length| length <= LIMIT), slow_length(&board, stone, LIMIT));
            }
        }
    }
}
