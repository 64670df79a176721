//! Runs the tested program once, within limits of time and output. Knows nothing about boards.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::family::Family;

/// The right output for a full file is under 4 KiB, so this much of either stream is plenty.
pub(super) const OUTPUT_LIMIT: usize = 1 << 20;

/// How long to wait for a pipe that a process out of our reach still holds open.
const PIPE_GRACE: Duration = Duration::from_millis(500);

pub(super) struct Program<'a> {
    pub(super) path: &'a OsStr,
    pub(super) arguments: &'a [OsString],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// Standard output passed [`OUTPUT_LIMIT`].
    Flooded,
}

pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) stdout: String,
    pub(super) stderr: String,
}

impl Program<'_> {
    pub(super) fn run(&self, input: &str, timeout: Duration) -> io::Result<Run> {
        // A file, as on a judge. Writing to a pipe would block on a program that never reads.
        let mut stdin = tempfile::tempfile()
            .map_err(|error| io::Error::other(format!("no temporary file for its input: {error}")))?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;

        let mut command = Command::new(self.path);
        command.args(self.arguments).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::start(&mut command)?;
        let stdout = Capture::start(family.parent.stdout.take())?;
        let stderr = Capture::start(family.parent.stderr.take())?;

        // The run ends with the program, not with its pipes, which a child that it left behind may hold.
        let ending = poll(timeout, || match family.parent.try_wait() {
            Ok(None) => stdout.overflowed().then_some(Ok(Ending::Flooded)),
            Ok(Some(status)) => Some(Ok(Ending::Exited(status))),
            Err(error) => Some(Err(error)),
        });
        drop(family);
        poll(PIPE_GRACE, || (stdout.reader.is_finished() && stderr.reader.is_finished()).then_some(()));

        let ending =
            if stdout.overflowed() { Ending::Flooded } else { ending.unwrap_or(Ok(Ending::TimedOut))? };
        Ok(Run { ending, stdout: stdout.text(), stderr: stderr.text() })
    }
}

/// Asks until there is an answer or the time is up. The pauses grow with the wait, so a quick run is not held up.
fn poll<T>(limit: Duration, mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let waited = start.elapsed();
        let answer = ask();
        if answer.is_some() || waited >= limit {
            return answer;
        }
        thread::sleep((waited / 8).clamp(Duration::from_micros(100), Duration::from_millis(10)));
    }
}

/// Empties a pipe, so that the program never blocks on it, and keeps the end.
struct Capture {
    kept: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    fn start(pipe: Option<impl Read + Send + 'static>) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
        let kept = Arc::default();
        let mut keeper = Keeper(Arc::clone(&kept));
        // A pipe that breaks has simply ended.
        let reader = thread::Builder::new().spawn(move || drop(io::copy(&mut pipe, &mut keeper)))?;
        Ok(Self { kept, reader })
    }

    fn overflowed(&self) -> bool {
        lock(&self.kept).len() > OUTPUT_LIMIT
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&lock(&self.kept)).into_owned()
    }
}

struct Keeper(Arc<Mutex<Vec<u8>>>);

impl Write for Keeper {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut kept = lock(&self.0);
        kept.extend_from_slice(bytes);
        // What is left is still over the limit, and so still shows the overflow.
        if kept.len() > 2 * OUTPUT_LIMIT {
            kept.drain(..OUTPUT_LIMIT);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn lock(kept: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}
