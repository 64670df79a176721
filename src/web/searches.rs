//! Searches run in a worker, which has its own copy of this module. Questions and answers travel as JSON.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Color, Grid, Point, Rules, Size, Variant};
use crate::solver::search::{Outcome, Search};

/// An edit clears the cache of outcomes if it has more than this.
const MOST_KEPT: usize = 50_000;

type RowAndColumn = (usize, usize);

fn place(point: Point) -> RowAndColumn {
    (point.row(), point.column())
}

#[derive(Deserialize, Serialize)]
pub(super) struct Question {
    size: (usize, usize),
    /// In the order of [`Color::ALL`].
    stones: [Vec<RowAndColumn>; 2],
    subject: SearchKind,
}

#[derive(Deserialize, Serialize)]
enum SearchKind {
    Vcf { attacker: String, variant: String },
    Ladder(RowAndColumn),
}

#[derive(Deserialize, Serialize)]
pub(super) enum SearchResult {
    Success(Vec<Option<RowAndColumn>>),
    Failure,
    Unknown,
}

impl Question {
    fn of(search: &Search) -> Self {
        let (board, subject) = match search {
            Search::Vcf(board, attacker, variant) => (
                board,
                SearchKind::Vcf { attacker: attacker.name().to_owned(), variant: variant.name().to_owned() },
            ),
            Search::Ladder(board, stone) => (board, SearchKind::Ladder(place(*stone))),
        };
        let stones = Color::ALL.map(|color| board.stones(color).iter().map(place).collect());
        Self { size: (board.grid().width(), board.grid().height()), stones, subject }
    }

    fn grid(&self) -> Option<Grid> {
        let rules = if matches!(self.subject, SearchKind::Ladder(_)) { Rules::Go } else { Rules::Gomoku };
        Some(Grid::new(rules, Size::new(self.size.0, self.size.1)?))
    }

    fn search(&self) -> Option<Search> {
        let grid = self.grid()?;
        let mut board = Board::empty(grid);
        for (color, places) in Color::ALL.into_iter().zip(&self.stones) {
            for &(row, column) in places {
                board = board.with(grid.point(row, column)?, Some(color));
            }
        }
        Some(match &self.subject {
            SearchKind::Vcf { attacker, variant } => {
                let attacker = Color::from_name(attacker)?;
                Search::Vcf(board, attacker, Variant::from_name(variant)?)
            }
            &SearchKind::Ladder((row, column)) => Search::Ladder(board, grid.point(row, column)?),
        })
    }
}

/// Runs the search that a [`Session`](super::Session) has asked for.
pub fn search(question: &str) -> Result<String, String> {
    let question: Question = serde_json::from_str(question).map_err(|error| error.to_string())?;
    let answer = match question.search().ok_or("no such search")?.run() {
        Outcome::Success(moves) => {
            SearchResult::Success(moves.into_iter().map(|point| point.map(place)).collect())
        }
        Outcome::Failure => SearchResult::Failure,
        Outcome::Unknown => SearchResult::Unknown,
    };
    serde_json::to_string(&answer).map_err(|error| error.to_string())
}

/// The outcomes so far, and the searches that are waited for.
#[derive(Default)]
pub(super) struct Searches {
    outcomes: FxHashMap<Search, Outcome>,
    /// For the hints in view. Both lists are taken from their ends.
    in_view: RefCell<Vec<Search>>,
    /// For the expectations of the whole file.
    expected: RefCell<Vec<Search>>,
}

impl Searches {
    pub(super) fn peek(&self, search: &Search) -> Option<Outcome> {
        self.outcomes.get(search).cloned()
    }

    pub(super) fn want_for_hints(&self, searches: Vec<Search>) {
        self.in_view.replace(searches.into_iter().rev().collect());
    }

    pub(super) fn want_for_expectations(&self, searches: Vec<Search>) {
        self.expected.replace(searches.into_iter().rev().collect());
    }

    pub(super) fn next(&mut self) -> Option<Question> {
        let mut waiting =
            std::iter::from_fn(|| self.in_view.get_mut().pop().or_else(|| self.expected.get_mut().pop()));
        waiting.find(|search| !self.outcomes.contains_key(search)).as_ref().map(Question::of)
    }

    pub(super) fn record(&mut self, question: &Question, answer: SearchResult) {
        let (Some(grid), Some(search)) = (question.grid(), question.search()) else { return };
        let point = |place: Option<RowAndColumn>| place.and_then(|(row, column)| grid.point(row, column));
        let outcome = match answer {
            SearchResult::Success(moves) => Outcome::Success(moves.into_iter().map(point).collect()),
            SearchResult::Failure => Outcome::Failure,
            SearchResult::Unknown => Outcome::Unknown,
        };
        self.outcomes.insert(search, outcome);
    }

    pub(super) fn trim(&mut self) {
        if self.outcomes.len() > MOST_KEPT {
            self.outcomes.clear();
        }
    }
}
