//! Guesses that are made from the look of a text, before it is read.

use super::peel::peel;
use super::scan::classify;
use super::span::content_start;
use super::{Span, lines};
use crate::board::Game;

/// How many rows are enough to go by.
const SAMPLE: usize = 200;

/// The first lines that look like whole rows of this game.
fn rows(text: &str, game: Game) -> impl Iterator<Item = Span> {
    let fits = move |&line: &Span| {
        let item = classify(text, line, 0, game);
        item.is_row() && item.width as usize == game.size()
    };
    let is_content = |&line: &Span| !line.is_empty() && !text[line].starts_with('#');
    lines(text, Span::new(content_start(text), text.len()))
        .filter(is_content)
        .take(10 * SAMPLE)
        .filter(fits)
        .take(SAMPLE)
}

/// The game that has the most rows in the text, if there is one.
pub(crate) fn guess_game(text: &str) -> Option<Game> {
    let mut counts = Game::JUDGED.map(|game| (rows(text, game).count(), game));
    counts.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    (counts[0].0 > counts[1].0).then_some(counts[0].1)
}

/// How many of the first rows have only certain cells: a measure of whether a text was decoded rightly.
pub(crate) fn certain_rows(text: &str) -> usize {
    let is_certain =
        |game, line| peel(text, line, game, true).cells.iter().all(|cell| cell.meaning.is_certain());
    Game::JUDGED.into_iter().map(|game| rows(text, game).filter(|&line| is_certain(game, line)).count()).sum()
}
