//! Runs a user's program on boards and judges its output, for `stress` and `audit --solution`.

pub(super) mod judge;
mod process_tree;
mod program;

use std::io;
use std::path::Path;
use std::time::Duration;

use super::output::Failure;
use crate::board::Board;
use crate::syntax::judge_text;
use judge::Fault;
pub(super) use program::{Ending, Program, Run};

/// The usual reason why a program prints nothing for any input.
pub(super) const NO_OUTPUT_HINT: &str = "A program that prints nothing usually opens files of its own, as with \
    `freopen`. It must read standard input and write standard output. If those lines stand under \
    `#ifndef ONLINE_JUDGE`, compile it with -DONLINE_JUDGE";

/// Reads the value of `--timeout`.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

/// Makes sure that no program outlives an interrupted boardlint. Call it once, before the first run.
pub(super) fn prepare() -> Result<(), Failure> {
    process_tree::kill_on_interrupt()
        .map_err(|error| Failure::Trouble(format!("cannot watch for signals: {error}")))
}

/// Runs the program on these boards, and says what was wrong, if anything.
pub(super) fn test(
    program: &Program,
    boards: &[Board],
    timeout: Duration,
) -> Result<(Run, Option<Fault>), Failure> {
    let run = program.run(&judge_text(boards), timeout).map_err(|error| cannot_run(program, &error))?;
    let fault = judge::fault(boards, &run);
    Ok((run, fault))
}

fn cannot_run(program: &Program, error: &io::Error) -> Failure {
    let name = program.path.to_string_lossy();
    let hint = match error.kind() {
        io::ErrorKind::NotFound if !name.contains('/') && Path::new(&program.path).is_file() => {
            format!("; for the file in this folder, write ./{name}")
        }
        io::ErrorKind::NotFound if name.contains(' ') => {
            "; no shell splits the command, so give each argument as a word of its own".to_owned()
        }
        _ => String::new(),
    };
    Failure::Trouble(format!("cannot run {name}: {error}{hint}"))
}
