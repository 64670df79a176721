//! Recognises the line of letters or numbers above or below a board.

use super::glyph::{self, is_padding, is_separator};
use super::peel::strip_prefix;
use crate::board::Game;

pub(super) struct ColumnLabels<'a> {
    /// Whether they are the game's own letters.
    pub(super) are_coordinates: bool,
    /// Prose or a comment to their right.
    pub(super) note: &'a str,
}

/// Reads a line of consecutive letters or numbers, one for each column.
pub(super) fn column_labels(line: &str, game: Game) -> Option<ColumnLabels<'_>> {
    let is_filler = |c| is_padding(c) || is_separator(c) || glyph::is_quote(c);
    let line = line.trim_start_matches(is_padding);
    let line = strip_prefix(line).unwrap_or(line).trim_start_matches(is_filler);
    let mut start = line.chars().filter(|&c| !is_filler(c)).map(|c| glyph::narrow(c).to_ascii_uppercase());
    let (first, second) = start.next().zip(start.next())?;
    // Most lines are turned away here, before anything is allocated.
    let are_neighbours =
        first.is_ascii_alphabetic() && matches!(u32::from(first).abs_diff(second.into()), 1 | 2);
    if !(are_neighbours || first.is_ascii_digit() && second.is_ascii_digit() && first != second) {
        return None;
    }
    let letters = [
        "ABCDEFGHIJKLMNOP",
        "ABCDEFGHJKLMNOPQ",
        "0123456789ABCDEF",
        "123456789ABCDEFG",
        "0123456789012345",
        "1234567890123456",
    ];
    let letters =
        letters.map(|alphabet| alphabet.chars().take(game.size()).map(String::from).collect::<Vec<_>>());
    let numbers =
        [0, 1].map(|from| (from..from + game.size()).map(|number| number.to_string()).collect::<Vec<_>>());
    let both_ways = |labels: Vec<String>| [labels.concat(), labels.into_iter().rev().collect()];
    let schemes: Vec<String> = letters.into_iter().chain(numbers).flat_map(both_ways).collect();
    schemes.iter().find_map(|scheme| {
        let rest = scheme.chars().try_fold(line, |rest, label| {
            rest.trim_start_matches(is_filler)
                .strip_prefix(|c| glyph::narrow(c).to_ascii_uppercase() == label)
        })?;
        let labels = ColumnLabels {
            are_coordinates: scheme == game.grid().columns(),
            note: rest.trim_matches(is_filler),
        };
        (rest.is_empty() || rest.starts_with(is_filler)).then_some(labels)
    })
}
