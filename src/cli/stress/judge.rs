//! Decides, as a judge would, whether a run was right.

use std::process::ExitStatus;

use super::program::{Ending, Run};
use crate::board::Board;
use crate::solver::Verdict;
use crate::suite::right_answer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    WrongAnswer,
    /// The right words, with other white space between them.
    Spacing,
    /// The right words, apart from their letter case and perhaps their spacing.
    LetterCase,
    Crash(ExitStatus),
    Timeout,
    Flood,
}

pub(super) fn expected_output(boards: &[Board]) -> String {
    let mut output = String::new();
    for (board, number) in boards.iter().zip(1..) {
        right_answer(board).push_judge_line(number, &mut output);
    }
    output
}

/// The lines without the white space that judges forgive: at the end of a line, and at the end of the output.
pub(super) fn lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end)
}

pub(super) fn fault(boards: &[Board], run: &Run) -> Option<Fault> {
    match run.ending {
        Ending::TimedOut => Some(Fault::Timeout),
        Ending::Flooded => Some(Fault::Flood),
        Ending::Exited(status) if !status.success() => Some(Fault::Crash(status)),
        Ending::Exited(_) => compare(&expected_output(boards), &run.stdout),
    }
}

fn compare(expected: &str, actual: &str) -> Option<Fault> {
    if lines(expected).eq(lines(actual)) {
        return None;
    }
    let [expected, actual] = [expected, actual].map(|output| output.split_whitespace().collect::<String>());
    Some(if expected == actual {
        Fault::Spacing
    } else if expected.eq_ignore_ascii_case(&actual) {
        Fault::LetterCase
    } else {
        Fault::WrongAnswer
    })
}

/// The indices of the boards whose line of output is wrong or missing.
pub(super) fn wrong_boards(boards: &[Board], output: &str) -> Vec<usize> {
    let (expected, mut actual) = (expected_output(boards), lines(output));
    lines(&expected)
        .enumerate()
        .filter(|&(_, line)| actual.next() != Some(line))
        .map(|(index, _)| index)
        .collect()
}

/// The verdicts that the program gave, if it gave one for each board, properly written.
pub(super) fn answers(boards: &[Board], output: &str) -> Option<Vec<Verdict>> {
    let verdicts = Verdict::all(boards.first()?.game());
    let read = |(line, number)| verdicts.iter().copied().find(|verdict| verdict.judge_line(number) == line);
    let answers: Vec<Verdict> = lines(output).zip(1..).map(read).collect::<Option<_>>()?;
    (answers.len() == boards.len()).then_some(answers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Game;

    #[test]
    fn only_white_space_at_the_ends_of_lines_is_forgiven() {
        for (actual, fault) in [
            ("Black\nNone\n", None),
            ("Black \r\nNone", None),
            ("Black\nNone\n\n\n", None),
            ("Black None\n", Some(Fault::Spacing)),
            ("Black\n\nNone\n", Some(Fault::Spacing)),
            (" Black\nNone\n", Some(Fault::Spacing)),
            ("BLACK\nnone\n", Some(Fault::LetterCase)),
            ("Black\n", Some(Fault::WrongAnswer)),
            ("Black\nNone\nNone\n", Some(Fault::WrongAnswer)),
            ("", Some(Fault::WrongAnswer)),
        ] {
            assert_eq!(compare("Black\nNone\n", actual), fault, "{actual:?}");
        }
    }

    #[test]
    fn answers_are_read_only_from_well_formed_output() {
        let boards = [Board::empty(Game::Go9); 2];
        let output = "Case #1: Can not kill in one move!!!\nCase #2: Can kill in one move!!!\n";
        assert_eq!(answers(&boards, output), Some(vec![Verdict::NoKill, Verdict::Kill]));
        assert_eq!(wrong_boards(&boards, output), [1]);
        assert_eq!(answers(&boards, &output.replace("#2", "#1")), None);
        assert_eq!(answers(&boards[..1], output), None);
    }
}
