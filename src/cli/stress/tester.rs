//! Puts boards to the program, and looks into a failure.

use std::io;
use std::mem::discriminant;
use std::path::Path;
use std::time::{Duration, Instant};

use super::family;
use super::judge::{self, Fault};
use super::program::{Program, Run};
use crate::board::{Board, Game};
use crate::cli::output::Failure;
use crate::suite::{Trap, Trial, shrink};
use crate::syntax::judge_text;

/// No further attempt at shrinking starts after this long.
const SHRINKING_BUDGET: Duration = Duration::from_secs(20);

/// A run that went wrong.
pub(super) struct Failed {
    pub(super) boards: Vec<Board>,
    pub(super) run: Run,
    pub(super) fault: Fault,
}

pub(super) struct Finding {
    pub(super) failed: Failed,
    /// Whether shrinking ran to its end.
    pub(super) is_smallest: bool,
    /// The classic mistake that behaves the same.
    pub(super) trap: Option<&'static Trap>,
}

pub(super) struct Tester<'a> {
    program: Program<'a>,
    timeout: Duration,
    slowest_pass: Option<Duration>,
    forgave_white_space: bool,
}

impl<'a> Tester<'a> {
    pub(super) fn new(program: Program<'a>, timeout: Duration) -> Result<Self, Failure> {
        family::supervise()
            .map_err(|error| Failure::Trouble(format!("cannot watch for signals: {error}")))?;
        Ok(Self { program, timeout, slowest_pass: None, forgave_white_space: false })
    }

    /// Whether a run passed although its output was not right byte for byte.
    pub(super) fn forgave_white_space(&self) -> bool {
        self.forgave_white_space
    }

    pub(super) fn test(&mut self, boards: &[Board]) -> Result<Option<Failed>, Failure> {
        self.test_within(boards, self.timeout).map_err(|error| cannot_run(&self.program, &error))
    }

    fn test_within(&mut self, boards: &[Board], timeout: Duration) -> io::Result<Option<Failed>> {
        let start = Instant::now();
        let run = self.program.run(&judge_text(boards), timeout)?;
        if let Some(fault) = judge::fault(boards, &run) {
            return Ok(Some(Failed { boards: boards.to_vec(), run, fault }));
        }
        self.slowest_pass = self.slowest_pass.max(Some(start.elapsed()));
        self.forgave_white_space |= run.stdout != judge::expected_output(boards);
        Ok(None)
    }

    pub(super) fn investigate(&mut self, game: Game, failed: Failed) -> Finding {
        let (failed, is_smallest) = self.shrink(failed);
        let ask = |boards: &[Board]| {
            judge::answers(boards, &self.program.run(&judge_text(boards), self.timeout).ok()?.stdout)
        };
        let is_wrong_answer = failed.fault == Fault::WrongAnswer;
        let trap = is_wrong_answer.then(|| Trap::imitating(game, &failed.boards, ask)).flatten();
        Finding { failed, is_smallest, trap }
    }

    /// A smaller input counts only if it fails in the same way, lest the search drift off to another bug.
    fn shrink(&mut self, original: Failed) -> (Failed, bool) {
        let (start, mut smallest, mut finished) = (Instant::now(), None, true);
        let suspects = judge::wrong_boards(&original.boards, &original.run.stdout);
        let hangs = original.fault == Fault::Timeout;
        shrink(original.boards.clone(), &suspects, |boards| {
            let timeout = if hangs { self.short_timeout() } else { self.timeout };
            match (start.elapsed() < SHRINKING_BUDGET).then(|| self.test_within(boards, timeout)) {
                Some(Ok(Some(failed))) if discriminant(&failed.fault) == discriminant(&original.fault) => {
                    smallest = Some((failed, timeout));
                    Trial::StillFails
                }
                Some(Ok(_)) => Trial::Passes,
                None | Some(Err(_)) => {
                    finished = false;
                    Trial::Stop
                }
            }
        });
        match smallest {
            None => (original, finished),
            Some((failed, timeout)) if timeout == self.timeout => (failed, finished),
            Some((failed, _)) => match self.test_within(&failed.boards, self.timeout) {
                Ok(Some(confirmed)) if confirmed.fault == Fault::Timeout => (confirmed, finished),
                _ => (original, false),
            },
        }
    }

    /// Waiting out every hang would spend the budget on a few attempts. So a run is given up once it has taken
    /// far longer than any that passed, and only the result is confirmed with the whole timeout.
    fn short_timeout(&self) -> Duration {
        let generous = |slowest: Duration| slowest.saturating_mul(4) + Duration::from_millis(200);
        self.slowest_pass.map_or(self.timeout, generous).min(self.timeout)
    }
}

fn cannot_run(program: &Program, error: &io::Error) -> Failure {
    let name = program.path.to_string_lossy();
    let hint = match error.kind() {
        io::ErrorKind::NotFound if !name.contains('/') && Path::new(program.path).is_file() => {
            format!("; for the file in this folder, write ./{name}")
        }
        io::ErrorKind::NotFound if name.contains(' ') => {
            "; no shell splits the command, so give each argument as a word of its own".to_owned()
        }
        _ => String::new(),
    };
    Failure::Trouble(format!("cannot run {name}: {error}{hint}"))
}
