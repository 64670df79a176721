//! The report of a whole run, which takes the pieces of its files in order.

use std::io::{self, Write};

use super::json::Array;
use super::piece::{Format, Piece, Style};
use super::tally::Tally;
use super::{junit, sarif};
use crate::cli::output::{self, Failure, Status, advise, note};

/// What a format puts around the text of the files.
enum Frame {
    None,
    Array(Array),
    Junit(junit::Document),
    Sarif(sarif::Log),
}

pub(crate) struct Report<'a> {
    style: &'a Style,
    frame: Frame,
    out: Box<dyn Write + Send>,
    /// The work goes on after the output has failed, since fixes and the exit code do not depend on a reader.
    written: io::Result<()>,
    tally: Tally,
    trouble: Status,
}

impl<'a> Report<'a> {
    pub(crate) fn new(style: &'a Style, out: Box<dyn Write + Send>) -> Self {
        let frame = match style.format {
            Format::Full | Format::Concise | Format::Github => Frame::None,
            Format::Json | Format::Gitlab => Frame::Array(Array::default()),
            Format::Junit => Frame::Junit(junit::Document::new()),
            Format::Sarif => Frame::Sarif(sarif::Log::new()),
        };
        Self { style, frame, out, written: Ok(()), tally: Tally::default(), trouble: Status::Fine }
    }

    pub(crate) fn take(&mut self, piece: Piece) {
        if self.written.is_ok() {
            self.written = self.write(&piece);
        }
        match piece {
            Piece::Text(_) | Piece::Result(..) => {}
            Piece::Note(text) => note(&text),
            Piece::Advice(text) => advise(&text),
            Piece::Checked(tally) => self.tally += tally,
            Piece::Failed(_, failure) => self.trouble = self.trouble.max(failure.report()),
        }
    }

    fn write(&mut self, piece: &Piece) -> io::Result<()> {
        let out = &mut self.out;
        match (piece, &mut self.frame) {
            (Piece::Text(text), Frame::Array(array)) => array.push(text, out)?,
            (Piece::Text(text), Frame::Junit(document)) => document.push(text)?,
            (Piece::Text(text), _) => out.write_all(text)?,
            (Piece::Result(severity, result), Frame::Sarif(log)) => log.add(*severity, result),
            (Piece::Checked(tally), Frame::Junit(document)) => document.count(tally.diagnostics()),
            (Piece::Failed(path, failure), Frame::Junit(document)) => {
                document.add_error(&self.style.portable(path.as_deref()), failure.message())?
            }
            (Piece::Failed(path, failure), Frame::Sarif(log)) => {
                log.add_error(&self.style.portable(path.as_deref()), failure.message())
            }
            // Both outputs may go to one terminal.
            (Piece::Note(_) | Piece::Advice(_) | Piece::Failed(..), Frame::None) => out.flush()?,
            _ => {}
        }
        Ok(())
    }

    /// The sums, and the worst that kept a file from being checked.
    pub(crate) fn finish(self) -> Result<(Tally, Status), Failure> {
        let Self { frame, mut out, tally, .. } = self;
        let left_out = sarif::left_out(tally.diagnostics()).filter(|_| matches!(frame, Frame::Sarif(_)));
        let written = self.written.and_then(|()| match frame {
            Frame::None => Ok(()),
            Frame::Array(array) => array.finish(&mut out),
            Frame::Junit(document) => document.finish(&mut out),
            Frame::Sarif(log) => log.finish(tally.diagnostics(), &mut out),
        });
        output::settle(written.and_then(|()| out.flush()))?;
        left_out.iter().for_each(|text| note(text));
        Ok((tally, self.trouble))
    }
}
