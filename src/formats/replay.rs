//! Plays a record's moves on a board, whatever format they came in.

use super::error::{Cause, ImportError, Quote};
use crate::board::{Board, Color, Game, Point};
use crate::solver::go::{self, Illegal};

pub(super) struct Replay {
    pub(super) board: Board,
    played: usize,
    /// How many moves are wanted, if not all.
    limit: Option<usize>,
}

impl Replay {
    pub(super) fn new(game: Game, limit: Option<usize>) -> Self {
        Self { board: Board::empty(game.grid()), played: 0, limit }
    }

    pub(super) fn wants_more(&self) -> bool {
        self.limit != Some(self.played)
    }

    /// Whose move it is in a record that names no colours.
    pub(super) fn turn(&self) -> Color {
        Color::ALL[self.played % 2]
    }

    /// An error in the move that comes next.
    pub(super) fn fault(&self, line: usize, cause: Cause) -> ImportError {
        cause.at_move(line, self.played + 1)
    }

    /// The point in this row and column, counted from 0 at the top left.
    pub(super) fn point(&self, row: usize, column: usize, written: &str) -> Result<Point, Cause> {
        let game = Game::of(self.board.grid());
        if row < game.size() && column < game.size() {
            Ok(Point::new(row, column))
        } else {
            Err(Cause::OffBoard { written: Quote::new(written), game })
        }
    }

    /// Plays a stone, with its captures, or passes.
    pub(super) fn play(&mut self, color: Color, point: Option<Point>) -> Result<(), Cause> {
        if let Some(point) = point {
            let game = Game::of(self.board.grid());
            let after = match game {
                Game::Go9 | Game::Go13 | Game::Go19 | Game::Goban => {
                    go::play(&self.board, color, point).map(|played| played.board)
                }
                Game::Gomoku if self.board.get(point).is_some() => Err(Illegal::Occupied),
                Game::Gomoku => Ok(self.board.with(point, Some(color))),
            };
            self.board = after.map_err(|illegal| match illegal {
                Illegal::Occupied => Cause::Occupied(game.grid().point_name(point)),
                Illegal::Suicide => Cause::Suicide(game.grid().point_name(point)),
            })?;
        }
        self.played += 1;
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Board, ImportError> {
        match self.limit {
            Some(asked) if asked > self.played => {
                Err(Cause::TooFewMoves { asked, found: self.played }.anywhere())
            }
            _ => Ok(self.board),
        }
    }
}
