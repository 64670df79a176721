//! A position's verdict.

use super::position::Position;
use crate::board::Color;
use crate::solver::{Analysis, Verdict};

/// What [`solve`] found. Points are coordinates such as `H8`, which [`Position::point`] takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The judge's answer.
    pub verdict: Verdict,
    /// Every winning line of a Gomoku board.
    pub fives: Vec<Five>,
    /// Every killing point of a Go board.
    pub kills: Vec<Kill>,
}

/// A winning line of a [`Solution`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Five {
    /// Whose it is.
    pub color: Color,
    /// Its stones, from one end to the other.
    pub points: Vec<String>,
}

/// A killing point of a [`Solution`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kill {
    /// Where the side to move plays.
    pub point: String,
    /// The stones that it takes.
    pub captures: Vec<String>,
}

/// Finds a position's verdict, with the stones that decide it.
///
/// ```
/// use boardlint::{Color, Game};
///
/// let text = format!("WWWWW..........\n{}", "...............\n".repeat(14));
/// let cases = boardlint::read(&text, Game::Gomoku, &Default::default());
/// let five = &boardlint::solve(cases[0].position.as_ref().unwrap()).fives[0];
/// assert_eq!((five.color, five.points[4].as_str()), (Color::White, "E15"));
/// ```
pub fn solve(position: &Position) -> Solution {
    let grid = position.position.board.grid();
    let Analysis { verdict, fives, kills } = Analysis::of(&position.position);
    Solution {
        verdict,
        fives: fives
            .iter()
            .map(|five| Five { color: five.color, points: grid.point_names(five.points()) })
            .collect(),
        kills: kills
            .iter()
            .map(|kill| Kill {
                point: grid.point_name(kill.point),
                captures: grid.point_names(kill.captures),
            })
            .collect(),
    }
}
