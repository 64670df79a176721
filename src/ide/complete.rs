//! Completion of directives, their values and rule names.

use crate::board::{Color, Game, Variant};
use crate::lint::{Expectation, RULES};
use crate::syntax::{Key, ParsedFile, Span};

#[derive(Debug)]
pub(crate) struct Completion {
    pub(crate) label: String,
    pub(crate) detail: &'static str,
    /// What it replaces, and with what.
    pub(crate) span: Span,
    pub(crate) text: String,
}

/// The likeliest first. Keys are offered after a bare `#` only `on_request`, since most comments are prose.
pub(crate) fn complete(parsed: &ParsedFile, offset: usize, on_request: bool) -> Vec<Completion> {
    let text = parsed.text();
    let line = parsed.line_at(offset);
    let Some(comment) = text.get(line.start..offset).and_then(|typed| typed.trim_start().strip_prefix('#'))
    else {
        return Vec::new();
    };
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '-';
    let before = comment.trim_end_matches(is_word);
    let span = Span::new(offset - (comment.len() - before.len()), offset);
    let choices = match before.split_once(':') {
        None if before.trim().is_empty() && (on_request || !span.is_empty()) => keys(parsed.game),
        None => Vec::new(),
        Some((key, earlier)) => match Key::named(key.trim()) {
            Some(Key::Expect) => expected(parsed, offset, earlier.trim()),
            Some(Key::Allow | Key::AllowFile) => {
                RULES.map(|rule| (rule.name.to_owned(), rule.summary)).into()
            }
            Some(Key::Variant) if earlier.trim().is_empty() => {
                Variant::ALL.map(|variant| (variant.name().to_owned(), "")).into()
            }
            _ => Vec::new(),
        },
    };
    let space = if before.ends_with(' ') { "" } else { " " };
    let completion = |(label, detail): (String, &'static str)| {
        let text = format!("{space}{label}{}", if label.ends_with(':') { " " } else { "" });
        Completion { label, detail, span, text }
    };
    choices.into_iter().map(completion).collect()
}

fn keys(game: Game) -> Vec<(String, &'static str)> {
    let keys = [
        (Key::Expect, "What the next board's answer is"),
        (Key::Name, "The next board's name"),
        (Key::Allow, "Rules to silence for the next board"),
        (Key::AllowFile, "Rules to silence for the whole file"),
        (Key::Variant, "Which lines win on all later boards"),
    ];
    let usable = keys.into_iter().filter(|&(key, _)| key != Key::Variant || game == Game::Gomoku);
    usable.map(|(key, detail)| (format!("{}:", key.name()), detail)).collect()
}

/// `earlier` is what stands between the colon and the word that is being typed.
fn expected(parsed: &ParsedFile, offset: usize, earlier: &str) -> Vec<(String, &'static str)> {
    match earlier.to_ascii_lowercase().as_str() {
        "" => {
            let node = parsed.boards.get(parsed.board_from(offset));
            let actual =
                node.and_then(|node| Some(Expectation::of(&node.position()?).written(node.board?.grid())));
            let others = Expectation::keywords(parsed.game.rules())
                .filter(|&keyword| Some(keyword) != actual.as_deref());
            actual
                .iter()
                .map(|actual| (actual.clone(), "Holds for the next board"))
                .chain(others.map(|keyword| (keyword.to_owned(), "")))
                .collect()
        }
        "vcf" | "no-vcf" => Color::ALL.map(|color| (color.name().to_owned(), "The side to move")).into(),
        "forbidden" => vec![("none".to_owned(), "No point is forbidden")],
        _ => Vec::new(),
    }
}
