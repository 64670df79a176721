use std::iter;

use crate::board::{Color, Game};
use crate::lint::Applicability::Editor;
use crate::lint::rule::{Example, Rule};
use crate::lint::words::{self, quote};
use crate::lint::{Context, Finding, Place};
use crate::syntax::{Doubt, Edit, Problem, ProblemKind, Span};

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

fn characters(context: &Context, span: Span, doubt: Doubt, others: &[Span], surplus: bool) -> Finding {
    let (text, game) = (context.text(), context.sheet.game);
    let found: Vec<(Span, char)> = iter::once(&span)
        .chain(others)
        .flat_map(|&place| text[place].split_inclusive(|_| true))
        .filter_map(|part| Some((Span::of(part, text), part.chars().next()?)))
        // The places are runs of cells, and may have separators between them.
        .filter(|&(_, character)| !character.is_whitespace() || text[span].trim().is_empty())
        .collect();
    let mut distinct: Vec<char> = Vec::new();
    for &(_, character) in &found {
        if distinct.len() < 4 && !distinct.contains(&character) {
            distinct.push(character);
        }
    }
    let symbols = [Some(Color::Black), Some(Color::White), None].map(|stone| game.symbol(stone));
    let expected = words::listed(symbols.map(|symbol| format!("`{symbol}`")), "or");
    let named = match doubt {
        Doubt::EmptyField => "an empty field".to_owned(),
        _ => words::listed(distinct.iter().map(|&character| words::character(character)), "and"),
    };
    let habit = if others.is_empty() { "" } else { " throughout this board" };
    let mut finding = Finding::new(span, format!("found {named}{habit}, expected {expected}"));
    for &other in others.iter().take(PLACES_SHOWN) {
        finding = finding.related(Place::Here(other), "also here");
    }
    let replace = |becomes: &dyn Fn(char) -> Option<char>| -> Vec<Edit> {
        found
            .iter()
            .filter_map(|&(place, character)| Some(Edit::replace(place, becomes(character)?)))
            .collect()
    };
    let first = distinct.first().copied().unwrap_or_default();
    match doubt {
        Doubt::EitherColor => [("Black", "White"), ("White", "Black")].into_iter().fold(
            finding.help("programs disagree on whether `x` or `o` is black, so neither is guessed"),
            |finding, (x, o)| {
                let becomes = |character: char| match character.to_ascii_lowercase() {
                    'x' => x.chars().next(),
                    'o' => o.chars().next(),
                    _ => None,
                };
                let edits = replace(&becomes);
                if edits.is_empty() {
                    finding
                } else {
                    finding.fix(Editor, format!("Read `x` as {x} and `o` as {o}"), edits)
                }
            },
        ),
        Doubt::DiagramLabel => finding
            .help("in a `$$` diagram with upper-case stones, a lower-case letter labels an empty point")
            .fix(Editor, "Make the labels empty points", replace(&|c| c.is_lowercase().then_some('.'))),
        Doubt::EmptyField => finding.help("write `.` for an empty point"),
        Doubt::Unknown if surplus && others.is_empty() => {
            finding.fix(Editor, format!("Remove {}", quote(&text[span])), [Edit::delete(span)])
        }
        Doubt::Unknown => likeliest_first(game, first).into_iter().fold(finding, |finding, symbol| {
            let title = format!("Replace {} with `{symbol}`", words::character(first));
            finding.fix(Editor, title, replace(&|character| (character == first).then_some(symbol)))
        }),
    }
}

fn likeliest_first(game: Game, typed: char) -> [char; 3] {
    let [black, white] = Color::ALL.map(|color| game.symbol(Some(color)));
    if typed == '0' && game == Game::Go9 { [white, '.', black] } else { ['.', black, white] }
}
