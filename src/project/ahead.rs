//! Reads a long input on another core, so that the reader never waits for the disk or its cache.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::source::fill;

/// How much is read at a time: little enough to stay in the processor's cache.
pub(super) const WINDOW: usize = 128 << 10;

/// How many windows may be read before they are needed.
const WINDOWS_AHEAD: usize = 4;

pub(super) struct ReadAhead {
    /// A window that is not full is the last.
    filled: Receiver<io::Result<Vec<u8>>>,
    emptied: Sender<Vec<u8>>,
}

impl ReadAhead {
    /// An input that fits one window gets no thread. The thread ends with the input, or once this is dropped.
    pub(super) fn new(mut reader: Box<dyn Read + Send>) -> io::Result<Self> {
        let ((to_caller, filled), (emptied, from_caller)) = (channel(), channel());
        let mut pass_on = move |mut window: Vec<u8>| {
            window.clear();
            let outcome = fill(&mut reader, &mut window, WINDOW);
            let has_more = matches!(outcome, Ok(true));
            to_caller.send(outcome.map(|_| window)).is_ok() && has_more
        };
        if pass_on(Vec::new()) {
            let mut windows = vec![Vec::new(); WINDOWS_AHEAD].into_iter().chain(from_caller);
            thread::Builder::new().spawn(move || windows.all(pass_on))?;
        }
        Ok(Self { filled, emptied })
    }

    /// Appends at least `wanted` bytes, or else the rest, and says whether there may be more.
    pub(super) fn fill(&self, bytes: &mut Vec<u8>, wanted: usize) -> io::Result<bool> {
        for _ in 0..wanted.div_ceil(WINDOW) {
            let window = self.filled.recv().map_err(io::Error::other)??;
            bytes.try_reserve(window.len())?;
            bytes.extend_from_slice(&window);
            if window.len() < WINDOW {
                return Ok(false);
            }
            // The thread is gone if it has seen the end.
            _ = self.emptied.send(window);
        }
        Ok(true)
    }
}
