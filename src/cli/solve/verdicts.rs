//! The judge's output. The boards are solved on another core while the next are read.

use std::io::{self, Write};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use crate::board::{Board, Variant};
use crate::solver::{Verdict, verdict};
use crate::syntax::Sheet;

/// How many parts of a file may wait for the solver.
const BACKLOG: usize = 4;

/// A part's boards, and whether they are the first of their file.
type Part = (Vec<(Board, Variant)>, bool);

pub(super) struct Verdicts {
    parts: SyncSender<Part>,
    /// Gives a list for each file.
    solver: JoinHandle<Vec<Vec<Verdict>>>,
}

impl Verdicts {
    pub(super) fn start() -> io::Result<Self> {
        let (parts, waiting) = sync_channel::<Part>(BACKLOG);
        let solver = thread::Builder::new().spawn(|| {
            let mut files: Vec<Vec<Verdict>> = Vec::new();
            for (boards, is_new_file) in waiting {
                files.extend(is_new_file.then(Vec::new));
                if let Some(file) = files.last_mut() {
                    file.extend(boards.iter().map(|(board, variant)| verdict(board, *variant)));
                }
            }
            files
        })?;
        Ok(Self { parts, solver })
    }

    pub(super) fn add(&self, sheet: &Sheet, is_new_file: bool) {
        let mut boards = Vec::with_capacity(sheet.boards.len());
        boards.extend(sheet.boards.iter().filter_map(|entry| Some((entry.board?, entry.variant))));
        // If the solver is gone, `write` says so.
        _ = self.parts.send((boards, is_new_file));
    }

    pub(super) fn write(self, out: &mut dyn Write) -> io::Result<()> {
        drop(self.parts);
        let files = self.solver.join().map_err(|_| io::Error::other("the solver failed"))?;
        let mut lines = String::new();
        for (verdict, number) in files.iter().flat_map(|file| file.iter().zip(1..)) {
            verdict.push_judge_line(number, &mut lines);
            if lines.len() >= 64 << 10 {
                out.write_all(lines.as_bytes())?;
                lines.clear();
            }
        }
        out.write_all(lines.as_bytes())
    }
}
