//! The questions that take a search to answer. Callers decide when to pay for them.

use super::budget::Effort;
use super::ladder::{Ladder, ladder};
use super::vcf::{Vcf, vcf};
use crate::board::{Board, Color, Point, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Search {
    Vcf(Board, Color, Variant),
    /// For the white group whose first stone is at this point.
    Ladder(Board, Point),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Both sides' moves, the attacker's first. A pass has no point.
    Success(Vec<Option<Point>>),
    Failure,
    /// The budget ran out.
    Unknown,
}

/// Answers a search, or gives nothing if the answer is not there yet.
pub(crate) type Searcher<'a> = &'a dyn Fn(&Search) -> Option<Outcome>;

impl Search {
    pub(crate) fn run(&self) -> Outcome {
        self.run_with(Effort::default())
    }

    pub(crate) fn run_with(&self, effort: Effort) -> Outcome {
        match *self {
            Self::Vcf(board, attacker, variant) => match vcf(&board, attacker, variant, effort) {
                Vcf::Win(moves) => Outcome::Success(moves.into_iter().map(Some).collect()),
                Vcf::None => Outcome::Failure,
                Vcf::Unknown => Outcome::Unknown,
            },
            Self::Ladder(board, stone) => match ladder(&board, stone, effort) {
                Ladder::Caught(moves) => Outcome::Success(moves),
                Ladder::Escapes => Outcome::Failure,
                Ladder::Unknown => Outcome::Unknown,
            },
        }
    }
}

/// The searcher that waits for the answer.
pub(crate) fn search_now(search: &Search) -> Option<Outcome> {
    Some(search.run())
}
