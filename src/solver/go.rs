//! Groups, liberties, kills and single moves.

use std::iter;

use crate::board::{Board, Color, Point, PointSet};

/// Stones of one colour that are joined along rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub(crate) color: Color,
    pub(crate) stones: PointSet,
    pub(crate) liberties: PointSet,
}

/// A point where Black captures, with all the white stones that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kill {
    pub(crate) point: Point,
    pub(crate) captures: PointSet,
}

#[inline(always)]
fn group_of(board: &Board, color: Color, point: Point) -> Group {
    let stones = PointSet::from(point).flood(board.stones(color));
    Group { color, stones, liberties: stones.neighbours() & board.empty_points() }
}

pub(crate) fn group_at(board: &Board, point: Point) -> Option<Group> {
    board.get(point).map(|color| group_of(board, color, point))
}

/// The groups of one colour that have a stone in `among`.
#[inline]
pub(crate) fn groups(board: &Board, color: Color, among: PointSet) -> impl Iterator<Item = Group> + '_ {
    let mut left = among & board.stones(color);
    iter::from_fn(move || {
        let group = group_of(board, color, left.first()?);
        left -= group.stones;
        Some(group)
    })
}

/// The points with at least one empty neighbour, and those with at least two.
#[inline(always)]
fn by_empty_neighbours(board: &Board) -> (PointSet, PointSet) {
    let [left, right, up, down] = board.empty_points().sides();
    (left | right | up | down, (left & right) | (up & down) | ((left | right) & (up | down)))
}

/// The groups of one colour that have exactly one liberty.
#[inline(always)]
pub(crate) fn groups_in_atari(board: &Board, color: Color) -> impl Iterator<Item = Group> + '_ {
    // A stone with two empty neighbours makes its whole group safe, which leaves few groups to count.
    let (one, two) = by_empty_neighbours(board);
    groups(board, color, one - two.flood(board.stones(color)))
        .filter(|group| group.liberties.only().is_some())
}

/// The groups of one colour that have no liberty.
pub(crate) fn dead_groups(board: &Board, color: Color) -> impl Iterator<Item = Group> + '_ {
    let stones = board.stones(color);
    groups(board, color, stones - board.empty_points().neighbours().flood(stones))
}

#[inline]
pub(crate) fn can_kill(board: &Board) -> bool {
    // Most kills take a lone stone, which shows without walking any group.
    let (white, (one, two)) = (board.stones(Color::White), by_empty_neighbours(board));
    !((white & one) - two - white.neighbours()).is_empty()
        || groups_in_atari(board, Color::White).next().is_some()
}

/// Every killing point, in reading order.
pub(crate) fn kills(board: &Board) -> Vec<Kill> {
    let mut kills: Vec<Kill> = Vec::new();
    for group in groups_in_atari(board, Color::White) {
        for point in group.liberties {
            match kills.iter_mut().find(|kill| kill.point == point) {
                Some(kill) => kill.captures |= group.stones,
                None => kills.push(Kill { point, captures: group.stones }),
            }
        }
    }
    kills.sort_by_key(|kill| kill.point);
    kills
}

/// A move that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    /// The position after the move and its captures.
    pub(crate) board: Board,
    pub(crate) captures: PointSet,
    /// The group of the new stone.
    pub(crate) group: Group,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Illegal {
    Occupied,
    Suicide,
}

/// Plays a stone. A board has no history, so ko forbids nothing here.
pub(crate) fn play(board: &Board, color: Color, point: Point) -> Result<Move, Illegal> {
    if !board.empty_points().contains(point) {
        return Err(Illegal::Occupied);
    }
    let placed = board.with(point, Some(color));
    let captures = groups(&placed, color.opponent(), PointSet::from(point).neighbours())
        .filter(|group| group.liberties.is_empty())
        .fold(PointSet::EMPTY, |all, group| all | group.stones);
    let board = placed.without(captures);
    let group = group_of(&board, color, point);
    if group.liberties.is_empty() { Err(Illegal::Suicide) } else { Ok(Move { board, captures, group }) }
}

impl Move {
    /// Where an immediate recapture would bring back the position before this move.
    pub(crate) fn ko(&self) -> Option<Point> {
        self.captures.only().filter(|_| self.group.stones.len() == 1 && self.group.liberties.len() == 1)
    }

    /// Whether this move takes one stone only to lose several at once, on the same point.
    pub(crate) fn is_snapped_back(&self) -> bool {
        self.captures.len() == 1 && self.group.liberties == self.captures && self.group.stones.len() > 1
    }

    /// The stones that this move wins by snapback: it can be captured, but only by a move that is snapped back.
    pub(crate) fn snapback(&self) -> Option<PointSet> {
        let reply = play(&self.board, self.group.color.opponent(), self.group.liberties.only()?).ok()?;
        reply.is_snapped_back().then_some(reply.group.stones)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::fixture::{any_board, any_symmetry, board, points, seeded};
    use crate::board::{Direction, Game};

    fn sides(point: Point) -> impl Iterator<Item = Point> {
        [Direction::Horizontal, Direction::Vertical]
            .into_iter()
            .flat_map(move |direction| [-1, 1].map(|steps| point.step(Game::Go9, direction, steps)))
            .flatten()
    }

    /// Whether a walk over stones of one colour reaches an empty point.
    fn breathes(board: &Board, start: Point) -> bool {
        let (mut seen, mut next) = (vec![start], 0);
        while let Some(&at) = seen.get(next) {
            for side in sides(at) {
                if board.get(side).is_none() {
                    return true;
                } else if board.get(side) == board.get(start) && !seen.contains(&side) {
                    seen.push(side);
                }
            }
            next += 1;
        }
        false
    }

    /// Tries every empty point, and looks for white stones that stop breathing.
    fn slow_kills(board: &Board) -> Vec<Kill> {
        let alive: Vec<Point> = board.stones(Color::White).iter().filter(|&at| breathes(board, at)).collect();
        let tried = board.empty_points().iter().map(|point| {
            let after = board.with(point, Some(Color::Black));
            Kill { point, captures: alive.iter().copied().filter(|&at| !breathes(&after, at)).collect() }
        });
        tried.filter(|kill| !kill.captures.is_empty()).collect()
    }

    fn black_plays(picture: &str, name: &str) -> Result<Move, Illegal> {
        play(&board(Game::Go9, picture), Color::Black, Game::Go9.parse_point(name).unwrap())
    }

    #[test]
    fn a_liberty_that_touches_a_group_twice_counts_once() {
        let found = kills(&board(Game::Go9, ".ox oox xx."));
        assert_eq!(found, [Kill { point: Point::new(0, 0), captures: points(Game::Go9, "B9 A8 B8") }]);
    }

    #[test]
    fn a_group_without_a_liberty_is_no_kill() {
        assert!(!can_kill(&board(Game::Go9, "ox x.")));
    }

    #[test]
    fn suicide_is_illegal_unless_it_captures() {
        assert_eq!(black_plays(".o o.", "A9"), Err(Illegal::Suicide));
        assert_eq!(black_plays(".ox ox.", "A9").unwrap().ko(), Game::Go9.parse_point("B9"));
    }

    #[test]
    fn a_throw_in_sets_up_a_snapback() {
        let throw_in = black_plays("..ox ooox xxx.", "B9").unwrap();
        assert_eq!(throw_in.snapback(), Some(points(Game::Go9, "A9 C9 A8 B8 C8")));
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn agrees_with_the_slow_twin(board in any_board(Game::Go9)) {
            let slow = slow_kills(&board);
            prop_assert_eq!(can_kill(&board), !slow.is_empty());
            for kill in &slow {
                prop_assert_eq!(play(&board, Color::Black, kill.point).unwrap().captures, kill.captures);
            }
            prop_assert_eq!(kills(&board), slow);
            let dead: PointSet = dead_groups(&board, Color::Black).flat_map(|group| group.stones).collect();
            prop_assert_eq!(dead, board.stones(Color::Black).iter().filter(|&at| !breathes(&board, at)).collect());
        }

        #[test]
        fn kills_move_with_the_board(board in any_board(Game::Go9), symmetry in any_symmetry()) {
            let moved = |point| symmetry.apply(Game::Go9, point);
            let mut expected: Vec<Kill> = kills(&board)
                .iter()
                .map(|kill| Kill { point: moved(kill.point), captures: kill.captures.iter().map(moved).collect() })
                .collect();
            expected.sort_by_key(|kill| kill.point);
            prop_assert_eq!(kills(&board.transformed(symmetry)), expected);
        }
    }
}
