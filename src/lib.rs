//! Reads, solves and lints Gomoku and 9x9 Go board files.

mod board;
mod formats;
mod lint;
mod solver;
mod suite;
mod syntax;

pub use board::{Color, Game, Variant};
pub use solver::Verdict;
