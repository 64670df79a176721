//! Whether a line is as wide as a board, whatever its characters. Enough such lines are a board, read or not, so
//! this errs towards yes.

use std::collections::BTreeSet;

use super::glyph::{self, is_separator, meaning};
use super::peel::{Row, peel};
use crate::board::Game;

/// Room for a label on each side of the cells.
const LABELS: usize = 2;

/// Cells may have names, such as `EMPTY` and `BLACK`. A line with more different words than this is prose.
const MOST_NAMES: usize = 4;

pub(super) fn is_shaped(text: &str, row: &Row, game: Game) -> bool {
    let (size, content) = (game.size(), text[row.content].trim());
    let unframed = content.trim_matches(glyph::is_bar);
    row.cells.len() == size
        || [&text[row.line], content, unframed, &text[row.body]].into_iter().any(|part| has_width(part, size))
        || unframed.chars().count() == 2 * size + 1 && unframed.trim().is_empty()
        || row.number.is_some() && peel(text, row.line, game, false).cells.len() == size
        || !is_rule(content) && (is_table_row(unframed, size) || has_lone_symbols(content, size))
        || holds_a_row(content, game)
}

/// In characters or in fields: `000120000`, `0 1 -1 0 0 0 0 0 0`.
fn has_width(part: &str, size: usize) -> bool {
    let is_blank = |c: char| c.is_whitespace() || is_separator(c);
    let fields: Vec<&str> =
        part.split(is_blank).filter(|field| field.contains(|c| !"[]{}()".contains(c))).collect();
    let is_sentence = || {
        let words = fields.iter().filter(|field| field.chars().filter(|c| c.is_alphabetic()).count() > 1);
        words.collect::<BTreeSet<_>>().len() > MOST_NAMES
    };
    part.chars().count() == size
        || (fields.len() == size || part.split([',', ';', '\t']).count() == size) && !is_sentence()
}

/// Whether a line heads or answers a test case, which may by chance be as wide as a board: `Case #10: Black`.
pub(super) fn is_case_line(line: &str, game: Game) -> bool {
    let after_word =
        line.split_at_checked("case".len()).filter(|(word, _)| word.eq_ignore_ascii_case("case"));
    after_word.is_some_and(|(_, rest)| {
        rest.trim_start_matches([' ', '#']).starts_with(|c: char| c.is_ascii_digit())
    }) && !holds_a_row(line, game)
        && !has_lone_symbols(line, game.size())
}

/// The line between two rows of a table, which has as many fields as they do: `+---+---+`.
fn is_rule(line: &str) -> bool {
    line.chars().zip(line.chars().skip(1)).any(|(one, next)| glyph::is_dash(one) && one == next)
}

/// With fields that may be empty, and labels: `9,,,x,,,,,,`.
fn is_table_row(line: &str, size: usize) -> bool {
    [',', ';', '\t', '|']
        .into_iter()
        .any(|separator| (size..=size + LABELS).contains(&line.split(separator).count()))
}

/// Among other text: `new int[] { 0, 0, 1, 0, 0, 0, 0, 0, 0 },`, `<td>.</td><td>x</td>...`.
fn has_lone_symbols(line: &str, size: usize) -> bool {
    let words =
        line.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation() && !matches!(c, '.' | '+'));
    (size..=size + LABELS).contains(&words.filter(|word| word.chars().count() == 1).count())
}

/// Whether a whole row stands among other text: `rows.add("..x......");`.
pub(super) fn holds_a_row(line: &str, game: Game) -> bool {
    line.split(|c| !meaning(c, game).0.is_certain()).any(|run| run.chars().count() == game.size())
}
