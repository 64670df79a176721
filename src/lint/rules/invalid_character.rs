use std::iter;

use crate::board::Color;
use crate::lint::Applicability::Editor;
use crate::lint::rule::{Example, Rule};
use crate::lint::words::{self, quote};
use crate::lint::{Context, Finding, Place};
use crate::syntax::{Doubt, Edit, Problem, ProblemKind, Span, line_at};

pub(super) static RULE: Rule = Rule {
    name: "invalid-character",
    summary: "A character with no certain meaning.",
    explanation: "\
A guess could give a wrong verdict, so the board is left unread and the error cannot be silenced. That goes
for digits, `#`, `-`, `_` or a space as a cell; for `x` and `o` in a Gomoku file, where programs disagree on
which is black; for lower-case letters among the upper-case stones of a `$$` diagram, which label empty
points; and for a row number that breaks the sequence. A character that runs through a board is reported once.

An editor offers to replace or remove it.",
    example: Example::go(".......x0\n8 empty rows", ".......xo\n8 empty rows"),
    explain,
    ..Rule::BASE
};

/// How many other places of a habit are pointed at.
const PLACES_SHOWN: usize = 4;

fn explain(context: &Context, problem: &Problem) -> Option<Finding> {
    let (text, span) = (context.text(), problem.span);
    match &problem.kind {
        ProblemKind::Characters { doubt, others, surplus } => {
            Some(characters(context, span, *doubt, others, *surplus))
        }
        ProblemKind::RowNumber { expected } => {
            let message = match text[span].parse::<usize>() {
                Ok(found) => format!("row is numbered {found}, expected {expected}"),
                Err(_) => format!("row has no number, expected {expected}"),
            };
            Some(Finding::new(span, message).help("a row may be lost, repeated or out of order"))
        }
        ProblemKind::TextInBoard => {
            let message = format!("{} stands inside a board, but is not a row", quote(text[span].trim()));
            Some(Finding::new(span, message).fix(
                Editor,
                "Make it a comment",
                [Edit::insert(span.start, "# ")],
            ))
        }
        _ => None,
    }
}

/// The doubtful characters of one finding, each with its place.
struct Doubtful<'a> {
    text: &'a str,
    found: Vec<(Span, char)>,
}

impl<'a> Doubtful<'a> {
    /// The places are runs of cells, and may have spaces between the cells.
    fn new(text: &'a str, first: Span, others: &[Span]) -> Self {
        let is_space_a_cell = text[first].trim().is_empty();
        let parts = iter::once(&first).chain(others).flat_map(|&place| text[place].split_inclusive(|_| true));
        let found = parts.filter_map(|part| Some((Span::of(part, text), part.chars().next()?)));
        Self {
            text,
            found: found.filter(|(_, character)| is_space_a_cell || !character.is_whitespace()).collect(),
        }
    }

    /// The first few different ones.
    fn distinct(&self) -> Vec<char> {
        let mut distinct = Vec::new();
        for &(_, character) in &self.found {
            if distinct.len() < 4 && !distinct.contains(&character) {
                distinct.push(character);
            }
        }
        distinct
    }

    /// Adds a fix that replaces some of the characters, if there are any such.
    fn offer(&self, finding: Finding, title: String, becomes: impl Fn(char) -> Option<char>) -> Finding {
        let edits: Vec<Edit> = self
            .found
            .iter()
            .filter_map(|&(place, character)| Some(Edit::replace(place, becomes(character)?)))
            .collect();
        if edits.is_empty() { finding } else { finding.fix(Editor, title, Edit::by_lines(self.text, &edits)) }
    }
}

fn characters(context: &Context, span: Span, doubt: Doubt, others: &[Span], surplus: bool) -> Finding {
    let (text, game) = (context.text(), context.sheet.game);
    let doubtful = Doubtful::new(text, span, others);
    let (distinct, [black, white, empty]) =
        (doubtful.distinct(), [Some(Color::Black), Some(Color::White), None].map(|stone| game.symbol(stone)));
    let named = match doubt {
        Doubt::EmptyField => "an empty field".to_owned(),
        _ => words::listed(distinct.iter().map(|&character| words::character(character)), "and"),
    };
    let habit = if others.last().is_none_or(|&last| line_at(text, span.start).touches(last)) {
        ""
    } else {
        " throughout this board"
    };
    let mut finding =
        Finding::new(span, format!("found {named}{habit}, expected `{black}`, `{white}` or `{empty}`"));
    for &other in others.iter().take(PLACES_SHOWN) {
        finding = finding.related(Place::Here(other), "also here");
    }
    match doubt {
        Doubt::EitherColor => {
            for x in Color::ALL {
                let readings = [('x', x), ('o', x.opponent())];
                finding = doubtful.offer(
                    finding,
                    format!("Read `x` as {x} and `o` as {}", x.opponent()),
                    |character| {
                        let (_, color) = readings
                            .into_iter()
                            .find(|(letter, _)| letter.eq_ignore_ascii_case(&character))?;
                        Some(game.symbol(Some(color)))
                    },
                );
            }
            finding.help("programs disagree on whether `x` or `o` is black, so neither is guessed")
        }
        Doubt::DiagramLabel => doubtful
            .offer(finding, "Make the labels empty points".to_owned(), |label| {
                label.is_lowercase().then_some(empty)
            })
            .help("in a `$$` diagram with upper-case stones, a lower-case letter labels an empty point"),
        Doubt::EmptyField => finding.help(format!("write `{empty}` for an empty point")),
        Doubt::Unknown if text[span].starts_with('#') && is_after_row(context, span) => finding
            .help("a comment needs a space before it")
            .fix(Editor, "Add a space", [Edit::insert(span.start, " ")]),
        Doubt::Unknown if surplus && others.is_empty() => {
            finding.fix(Editor, format!("Remove {}", quote(&text[span])), [Edit::delete(span)])
        }
        Doubt::Unknown => {
            let typed = distinct.first().copied().unwrap_or_default();
            let likeliest_first =
                if (typed, white) == ('0', 'o') { [white, empty, black] } else { [empty, black, white] };
            for symbol in likeliest_first {
                let title = format!("Replace {} with `{symbol}`", words::character(typed));
                finding = doubtful.offer(finding, title, |character| (character == typed).then_some(symbol));
            }
            finding
        }
    }
}

fn is_after_row(context: &Context, span: Span) -> bool {
    span.start - line_at(context.text(), span.start).start == context.sheet.game.size()
}
