//! The answers: fives, groups and kills, Renju's fouls, forced wins and ladders. Knows only `board`.

pub(crate) mod go;
pub(crate) mod gomoku;
mod verdict;

pub use verdict::Verdict;
pub(crate) use verdict::verdict;
