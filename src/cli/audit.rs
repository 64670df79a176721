//! `boardlint audit`.

use std::io::{self, Write};
use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;

use super::arguments::Reading;
use super::draw::annotated;
use super::load::{CaseFile, case_files, note_other_variants};
use super::output::{self, ERROR, Failure, Outcome, STRONG, Status, styled};
use crate::board::{Board, Game};
use crate::lint::words::{counted, printable};
use crate::suite::{Trap, right_answer};

/// Say which classic wrong solutions these boards catch
///
/// Each wrong solution answers each file as a whole. For one that slips through, the report explains its mistake
/// and has a small board that catches it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boardlint audit examples/ancient-go.go9")]
pub(super) struct Arguments {
    /// Files and folders; `-` is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// How to print the report
    #[arg(long, value_name = "FORMAT", default_value = "full")]
    output_format: Format,
    /// Exit with 1 if the boards of a game catch less than this share
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percentage)]
    min_caught: f64,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Full,
    Json,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("expected a number from 0 to 100")
}

/// The first board that a wrong solution gets wrong.
#[derive(Serialize)]
struct Catch<'a> {
    file: &'a str,
    board: usize,
    line: usize,
    name: Option<&'a str>,
}

/// How the files of one game fared.
struct Audit<'a> {
    game: Game,
    files: usize,
    boards: usize,
    traps: Vec<(&'static Trap, Option<Catch<'a>>)>,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let files = case_files(&arguments.paths, &arguments.reading)?;
    note_other_variants(&files);
    let audits: Vec<Audit> = Game::ALL.into_iter().filter_map(|game| Audit::of(game, &files)).collect();
    let color = output::stdout_has_color();
    output::emit(None, |out| match arguments.output_format {
        Format::Json => write_json(out, &audits),
        Format::Full => {
            // The tables come last, where they are still on the screen after many examples.
            audits.iter().try_for_each(|audit| audit.write_examples(out, color))?;
            audits.iter().enumerate().try_for_each(|(index, audit)| {
                write!(out, "{}", if index > 0 { "\n" } else { "" })?;
                audit.write_table(out, color)
            })
        }
    })?;
    let least = arguments.min_caught;
    match audits.iter().find(|audit| ((100 * audit.caught()) as f64) < least * audit.traps.len() as f64) {
        Some(audit) => {
            Err(Failure::Faulty(format!("{}, and --min-caught asks for {least}%", audit.summary())))
        }
        None => Ok(Status::Fine),
    }
}

impl<'a> Audit<'a> {
    /// Nothing if no file is of this game.
    fn of(game: Game, files: &'a [CaseFile]) -> Option<Self> {
        let files: Vec<(&CaseFile, Vec<Board>)> = (files.iter())
            .filter(|file| file.cases.iter().any(|case| case.board.game() == game))
            .map(|file| (file, file.cases.iter().map(|case| case.board).collect()))
            .collect();
        let catch = |trap: &Trap| {
            files.iter().find_map(|(file, boards)| {
                let index = trap.caught_by(boards).next()?;
                let case = file.cases.get(index)?;
                Some(Catch {
                    file: &file.name,
                    board: index + 1,
                    line: case.line,
                    name: case.name.as_deref(),
                })
            })
        };
        (!files.is_empty()).then(|| Self {
            game,
            files: files.len(),
            boards: files.iter().map(|(_, boards)| boards.len()).sum(),
            traps: Trap::all(game).par_iter().map(|trap| (trap, catch(trap))).collect(),
        })
    }

    fn caught(&self) -> usize {
        self.traps.iter().filter(|(_, catch)| catch.is_some()).count()
    }

    fn summary(&self) -> String {
        let (caught, all) = (self.caught(), self.traps.len());
        format!(
            "{}: {caught} of {all} wrong solutions ({}%) caught by {} in {}",
            self.game.title(),
            100 * caught / all.max(1),
            counted(self.boards, "board"),
            counted(self.files, "file")
        )
    }

    fn write_examples(&self, out: &mut dyn Write, color: bool) -> io::Result<()> {
        let strong = styled(color, STRONG);
        for (trap, _) in self.traps.iter().filter(|(_, catch)| catch.is_none()) {
            writeln!(out, "{strong}{} slips through{strong:#}\n{}", trap.name, trap.mistake)?;
            let example = trap.example(self.game);
            let (Some((last, earlier)), Some(answer)) = (example.split_last(), trap.answers(&example).last())
            else {
                continue;
            };
            let which = if earlier.is_empty() { "this board" } else { "the last of these boards" };
            writeln!(out, "It answers {answer} instead of {} for {which}:", right_answer(last))?;
            for board in earlier {
                write!(out, "\n{}", annotated(&format!("sets up {}", trap.name), board))?;
            }
            write!(out, "\n{}", annotated(&format!("catches {}", trap.name), last))?;
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_table(&self, out: &mut dyn Write, color: bool) -> io::Result<()> {
        let (strong, alarm) = (styled(color, STRONG), styled(color, ERROR));
        let width = self.traps.iter().map(|(trap, _)| trap.name.len()).max().unwrap_or_default();
        for (trap, catch) in &self.traps {
            let Some(Catch { file, board, line, name }) = catch else {
                writeln!(out, "{alarm}missed{alarm:#}  {}", trap.name)?;
                continue;
            };
            let name = name.map(|name| format!(": {}", printable(name))).unwrap_or_default();
            writeln!(out, "caught  {:width$}  {}:{line}, board {board}{name}", trap.name, printable(file))?;
        }
        writeln!(out, "{strong}{}.{strong:#}", self.summary())
    }
}

#[derive(Serialize)]
struct Record<'a> {
    game: &'static str,
    trap: &'static str,
    caught: bool,
    mistake: &'static str,
    caught_by: Option<&'a Catch<'a>>,
    /// For one that slipped through: boards that catch it, each as its rows.
    example: Option<Vec<Vec<String>>>,
}

fn write_json(out: &mut dyn Write, audits: &[Audit]) -> io::Result<()> {
    let records = audits.iter().flat_map(|audit| {
        audit.traps.iter().map(|(trap, catch)| Record {
            game: audit.game.name(),
            trap: trap.name,
            caught: catch.is_some(),
            mistake: trap.mistake,
            caught_by: catch.as_ref(),
            example: (catch.is_none())
                .then(|| trap.example(audit.game).iter().map(|board| board.rows().collect()).collect()),
        })
    });
    serde_json::to_writer_pretty(&mut *out, &records.collect::<Vec<_>>())?;
    writeln!(out)
}
