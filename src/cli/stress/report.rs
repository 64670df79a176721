//! Tells a person what the program got wrong.

use std::io;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};

use super::judge::{self, Fault};
use super::program::OUTPUT_LIMIT;
use super::tester::{Failed, Finding};
use crate::board::Variant;
use crate::cli::draw::draw;
use crate::cli::output::{ERROR, STRONG, note, tell};
use crate::lint::words::{counted, printable, quote};
use crate::suite::has_dead_group;

const BOARDS_DRAWN: usize = 3;
const OUTPUT_LINES_SHOWN: usize = 4;
const ERROR_LINES_SHOWN: usize = 10;
const ERROR_LINE_WIDTH: usize = 200;

pub(super) fn tell_finding(finding: &Finding, origin: &str, timeout: Duration) {
    let Failed { boards, run, fault } = &finding.failed;
    tell(format_args!("{ERROR}error{ERROR:#}: {} ({})\n", headline(*fault, timeout), printable(origin)));
    let stones = boards.iter().map(|board| board.occupied().len()).sum();
    tell(format_args!(
        "{} {} with {}, printed on standard output.\n",
        if finding.is_smallest { "Shrunk to" } else { "Shrinking was cut short at" },
        counted(boards.len(), "board"),
        counted(stones, "stone")
    ));

    let first_wrong = judge::wrong_boards(boards, &run.stdout).first().copied();
    tell_boards(&finding.failed, first_wrong);
    // If every board has its right line, what is wrong comes after them.
    let from = first_wrong.unwrap_or(boards.len().saturating_sub(1));
    tell_output("expected", &judge::expected_output(boards), from);
    tell_output("actual", &run.stdout, from);
    tell_standard_error(&run.stderr);

    if let Some(trap) = finding.trap {
        note(&format!("the program answers just like the classic mistake {}. {}", trap.name, trap.mistake));
    }
    if *fault == Fault::WrongAnswer && boards.iter().any(has_dead_group) {
        note("a group here has no liberty. That is no kill for boardlint, but published solutions disagree");
    }
}

fn headline(fault: Fault, timeout: Duration) -> String {
    match fault {
        Fault::WrongAnswer => "wrong answer".to_owned(),
        Fault::Spacing => "the answers are right, but their white space differs".to_owned(),
        Fault::LetterCase => "the answers are right, but their letter case differs".to_owned(),
        Fault::Crash(status) => format!("the program crashed with {status}"),
        Fault::Timeout => format!("the program timed out after {} s", timeout.as_secs_f64()),
        Fault::Flood => format!("the program wrote more than {} MiB of output", OUTPUT_LIMIT >> 20),
    }
}

/// Of many boards, those that lead up to the first wrong line.
fn tell_boards(failed: &Failed, first_wrong: Option<usize>) {
    let color = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let skipped = first_wrong.map_or(0, |index| (index + 1).saturating_sub(BOARDS_DRAWN));
    for (board, number) in failed.boards.iter().zip(1..).skip(skipped).take(BOARDS_DRAWN) {
        tell(format_args!("\n{STRONG}Board {number}{STRONG:#}\n{}", draw(board, Variant::Freestyle, color)));
    }
    tell("\n");
}

fn tell_output(label: &str, output: &str, from: usize) {
    let mut lines = judge::lines(output).skip(from);
    let mut shown: Vec<String> = lines.by_ref().take(OUTPUT_LINES_SHOWN).map(quote).collect();
    match lines.count() {
        0 if shown.is_empty() => shown.push("nothing".to_owned()),
        0 => {}
        more => shown.push(format!("and {}", counted(more, "more line"))),
    }
    let heading = if from == 0 { format!("{label}:") } else { format!("{label}, from line {}:", from + 1) };
    let width = heading.len() + "expected".len() - label.len();
    tell(format_args!("{STRONG}{heading:width$}{STRONG:#} {}\n", shown.join(&format!("\n{:width$} ", ""))));
}

/// The end of it, where a crash leaves its reason.
fn tell_standard_error(text: &str) {
    let lines: Vec<&str> = judge::lines(text).collect();
    if !lines.is_empty() {
        tell(format_args!("{STRONG}its standard error:{STRONG:#}\n"));
    }
    for line in &lines[lines.len().saturating_sub(ERROR_LINES_SHOWN)..] {
        tell(format_args!("  {}\n", printable(&line.chars().take(ERROR_LINE_WIDTH).collect::<String>())));
    }
}
