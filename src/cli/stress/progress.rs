//! One line on standard error that says how far `stress` is.

use std::io::{self, IsTerminal};

use crate::cli::output;

/// It shows only on a terminal, and goes away when it is dropped.
#[derive(Default)]
pub(super) struct Progress {
    width: usize,
}

impl Progress {
    /// Replaces the line by this ASCII text.
    pub(super) fn show(&mut self, text: &str) {
        if io::stderr().is_terminal() {
            self.width = self.width.max(text.len());
            output::tell(format_args!("\r{text:0$}\r", self.width));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.show("");
    }
}
