use crate::lint::rule::{Example, Rule, Twist};
use crate::lint::words::{counted, printable, quote};
use crate::lint::{Answers, Applicability, Context, Finding, Fix, Place, Storage};
use crate::solver::verdict;
use crate::syntax::{Sheet, Span, content_start, line_at, lines, with_line_end};

pub(super) static RULE: Rule = Rule {
    name: "wrong-answer-file",
    summary: "An answer file that differs from the verdicts.",
    explanation: "\
`NAME.ans`, beside `NAME.gomoku`, `NAME.go9` or `NAME.in`, must hold the judge's output for its boards. Words
are compared, in any letter case; with `--judge`, bytes are.

The fix writes the answer file anew, if every board was read and the count is right. It is unsafe, since the slip
may be in the board. `boardlint solve --write-answers PATH` does the same.",
    example: Example {
        twist: Twist::Answer("Case #1: Can kill in one move!!!"),
        ..Example::go("......x.o\n8 empty rows", ".......xo\n8 empty rows")
    },
    check,
    ..Rule::BASE
};

fn check(context: &Context, findings: &mut Vec<Finding>) {
    let (sheet, Some(answers)) = (context.sheet, &context.facts.answers) else { return };
    // Past a run of unknown length, no board's number is known.
    if sheet.boards.is_empty() || sheet.boards.iter().any(|entry| sheet.row_count(entry) != sheet.game.size())
    {
        return;
    }
    let expected: Vec<Option<String>> = (sheet.boards.iter().zip(1..))
        .map(|(entry, number)| entry.position().map(|position| verdict(&position).judge_line(number)))
        .collect();
    let comparison = Comparison { context, answers, expected };
    let before = findings.len();
    comparison.by_words(findings);
    if findings.len() == before && context.settings.is_judge() {
        findings.extend(comparison.by_bytes());
    }
    if findings.len() > before && can_be_answered(sheet) {
        let fix = Fix {
            title: format!("Update {}", printable(&answers.file_name)),
            applicability: Applicability::Unsafe,
            edits: Vec::new(),
            guess_at: None,
            converts_encoding: false,
            rewrites_answers: true,
        };
        findings[before..].iter_mut().for_each(|finding| finding.fixes.push(fix.clone()));
    }
}

fn can_be_answered(sheet: &Sheet) -> bool {
    !sheet.problems.iter().any(|problem| problem.kind.stops_solving())
}

/// What the answer file should hold. Nothing for a file that `solve` would refuse.
pub(crate) fn judge_output(sheet: &Sheet) -> Option<String> {
    let mut output = can_be_answered(sheet).then(String::new)?;
    for (entry, number) in sheet.boards.iter().zip(1..) {
        verdict(&entry.position()?).push_judge_line(number, &mut output);
    }
    Some(output)
}

struct Comparison<'a> {
    context: &'a Context<'a>,
    answers: &'a Answers,
    /// The judge's line for each board that was read.
    expected: Vec<Option<String>>,
}

fn same_words<'a>(one: impl Iterator<Item = &'a str>, other: impl Iterator<Item = &'a str>) -> bool {
    let words = |line: &'a str| line.split_whitespace().map(str::to_lowercase);
    one.flat_map(words).eq(other.flat_map(words))
}

impl Comparison<'_> {
    fn finding(&self, board: usize, line: usize, message: &str) -> Finding {
        let first_row = line_at(self.context.text(), self.context.sheet.boards[board].span.start);
        let message = format!("{}:{} {message}", printable(&self.answers.file_name), line + 1);
        Finding::new(first_row, message)
            .on_board(board)
            .related(Place::Answer(line), format!("the answer for board {}", board + 1))
    }

    fn by_words(&self, findings: &mut Vec<Finding>) {
        let text = self.answers.text.as_str();
        let all_lines = lines(text, Span::new(content_start(text), text.len())).map(|line| text[line].trim());
        let given: Vec<(usize, &str)> = all_lines.enumerate().filter(|(_, line)| !line.is_empty()).collect();
        if same_words(given.iter().map(|&(_, line)| line), self.expected.iter().flatten().map(String::as_str))
        {
            return;
        }
        let mut wrong =
            self.expected.iter().zip(&given).enumerate().filter_map(|(board, (expected, &(line, said)))| {
                let expected = expected.as_deref()?;
                (!same_words([said].into_iter(), [expected].into_iter()))
                    .then_some((board, line, said, expected))
            });
        if given.len() == self.expected.len() {
            findings.extend(wrong.map(|(board, line, said, expected)| {
                self.finding(board, line, &format!("says {}, but the answer is `{expected}`", quote(said)))
            }));
            return;
        }
        // One lost or extra line moves all that follow, which is still one mistake.
        let board = wrong.next().map_or(given.len(), |(board, ..)| board).min(self.expected.len() - 1);
        let line = given.get(board).or(given.last()).map_or(0, |&(line, _)| line);
        let counts =
            format!("{} for {}", counted(given.len(), "answer"), counted(self.expected.len(), "board"));
        findings.push(self.finding(board, line, &format!("is out of step: the file has {counts}")));
    }

    fn by_bytes(&self) -> Option<Finding> {
        let text = self.answers.text.as_str();
        if self.answers.storage != Storage::Utf8 {
            return Some(self.finding(0, 0, "is not plain ASCII, as the judge's output is"));
        }
        let mut given = lines(text, Span::new(0, text.len())).map(|line| &text[with_line_end(text, line)]);
        for (board, expected) in self.expected.iter().enumerate() {
            let (said, expected) = (given.next().unwrap_or_default(), format!("{}\n", expected.as_ref()?));
            if said != expected {
                let said = said.replace('\u{feff}', "\\u{feff}");
                return Some(self.finding(
                    board,
                    board,
                    &format!("has {}, but the judge prints {}", quote(&said), quote(&expected)),
                ));
            }
        }
        given.next().map(|_| {
            self.finding(self.expected.len() - 1, self.expected.len(), "goes on after the last answer")
        })
    }
}
