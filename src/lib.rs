//! Reads, solves and lints Gomoku and 9x9 Go board files.
//!
//! ```
//! use boardlint::{Game, Options, Verdict};
//!
//! let text = format!("# name: corner\n.......xo\n{}", ".........\n".repeat(8));
//! assert!(boardlint::lint(&text, Game::Go9, &Options::default()).is_empty());
//!
//! let cases = boardlint::read(&text, Game::Go9, &Options::default());
//! let solution = boardlint::solve(cases[0].position.as_ref().unwrap());
//! assert_eq!(solution.verdict, Verdict::Kill);
//! ```

#[cfg(any(test, fuzzing))]
mod agreement;
mod api;
mod board;
mod cli;
mod formats;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzz;
mod ide;
mod lint;
mod project;
mod server;
mod solver;
mod suite;
mod syntax;

pub use api::{Case, Diagnostic, Five, Kill, Options, Position, Solution, lint, read, solve};
pub use board::{Color, Game, Variant};
pub use lint::Severity;
pub use solver::Verdict;
pub use syntax::Location;

/// The entry point of the `boardlint` program. It is no part of the library's interface.
#[doc(hidden)]
pub fn main() -> std::process::ExitCode {
    cli::main()
}
