//! The report of one file, which takes its diagnostics one at a time.

use std::cell::OnceCell;
use std::io::{self, Write};

use super::full::Renderer;
use super::json::write_element;
use super::piece::{Format, Piece, SendPiece, Style, TextSender};
use super::record::Record;
use super::shortlist::Shortlist;
use super::tally::{Counter, Tally};
use super::{github, gitlab, junit, sarif};
use crate::cli::output::{ERROR, Failure, STRONG, WARNING, styled};
use crate::lint::{Diagnostic, Facts, SHOWN_LIMIT, Severity};
use crate::project::Source;
use crate::syntax::LineIndex;
use crate::words::{counted, printable};

/// The file that is reported on.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) source: &'a Source,
    pub(crate) text: &'a str,
    pub(crate) facts: &'a Facts,
    /// Whether `--fix` would write it.
    pub(crate) is_fixable: bool,
}

pub(crate) struct FileReport<'a> {
    subject: Subject<'a>,
    style: &'a Style,
    out: TextSender<'a>,
    counter: Counter,
    // A clean file needs none of these.
    name: OnceCell<String>,
    index: OnceCell<LineIndex<'a>>,
    renderer: OnceCell<Renderer<'a>>,
    /// What a person is shown.
    shown: Shortlist<String>,
    fingerprints: gitlab::Fingerprints,
    suite: Option<junit::Suite>,
    written: io::Result<()>,
}

impl<'a> FileReport<'a> {
    pub(crate) fn new(subject: Subject<'a>, style: &'a Style, send: SendPiece<'a>) -> Self {
        Self {
            subject,
            style,
            out: TextSender::new(send),
            counter: Counter::default(),
            name: OnceCell::new(),
            index: OnceCell::new(),
            renderer: OnceCell::new(),
            shown: Shortlist::new(SHOWN_LIMIT),
            fingerprints: gitlab::Fingerprints::default(),
            suite: (style.format == Format::Junit)
                .then(|| junit::Suite::new(&style.portable(subject.source.path()))),
            written: Ok(()),
        }
    }

    pub(crate) fn add(&mut self, found: &Diagnostic) {
        let rank = self.counter.add(found);
        if self.written.is_ok() {
            self.written = self.write(found, rank);
        }
    }

    /// `rank` counts the file's diagnostics of this severity, from 1.
    fn write(&mut self, found: &Diagnostic, rank: usize) -> io::Result<()> {
        let (Subject { source, text, facts, is_fixable }, style) = (self.subject, self.style);
        let name = self.name.get_or_init(|| match style.format {
            Format::Full | Format::Concise | Format::Json => source.to_string(),
            _ => style.portable(source.path()),
        });
        let record = || Record::new(name, self.index.get_or_init(|| LineIndex::new(text, 0)), found);
        match style.format {
            Format::Full => {
                let renderer =
                    self.renderer.get_or_init(|| Renderer::new(source, text, 0, facts, style.color));
                self.shown.offer(found.severity, || renderer.render(found, is_fixable));
            }
            Format::Concise => self.shown.offer(found.severity, || concise(&record(), style.color)),
            Format::Json => write_element(&record(), &mut self.out)?,
            Format::Github => github::annotation(&record(), &mut self.out)?,
            Format::Gitlab => write_element(&self.fingerprints.entry(&record()), &mut self.out)?,
            Format::Junit => self.suite.iter_mut().try_for_each(|suite| suite.add(&record()))?,
            Format::Sarif if rank > sarif::MOST_RESULTS => {}
            Format::Sarif => (self.out.send)(Piece::Result(found.severity, sarif::result(&record()))),
        }
        Ok(())
    }

    pub(crate) fn finish(self, boards: usize) -> Result<Tally, Failure> {
        let Self { subject, style, mut out, shown, suite, .. } = self;
        let tally = self.counter.finish(boards, subject.facts.storage, subject.is_fixable);
        let written = self.written.and_then(|()| {
            shown.into_kept().try_for_each(|text| out.write_all(text.as_bytes()))?;
            if matches!(style.format, Format::Full | Format::Concise) && tally.diagnostics() > SHOWN_LIMIT {
                let more = counted(tally.diagnostics() - SHOWN_LIMIT, "more diagnostic");
                let name = subject.source.to_string();
                writeln!(out, "{}: {more} not shown; `--output-format json` has all", printable(&name))?;
            }
            suite.map_or(Ok(()), |suite| suite.finish(&mut out))?;
            out.flush()
        });
        written.map(|()| tally).map_err(|error| Failure::Trouble(error.to_string()))
    }
}

fn concise(Record { file, start, severity, rule, message, .. }: &Record, color: bool) -> String {
    let strong = styled(color, STRONG);
    let hue = styled(color, if *severity == Severity::Error { ERROR } else { WARNING });
    let place = format!("{strong}{}{strong:#}:{}:{}", printable(file), start.line, start.column);
    format!("{place}: {hue}{severity}[{rule}]{hue:#}: {message}\n")
}
