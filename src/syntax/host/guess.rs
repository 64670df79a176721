//! Guesses about a host whose game or symbols are not declared. Only `gomoku` and `go9` are ever guessed.

use std::collections::{BTreeMap, BTreeSet};

use super::finder::read;
use super::markdown::{MarkdownLine, MarkdownState};
use crate::board::{Game, Size};
use crate::syntax::guess::best_game;
use crate::syntax::notation::{Host, ReadOptions, SizeRule, Symbols};
use crate::syntax::parsed::{BoardNode, ParsedFile};
use crate::syntax::span::{Span, content_start, lines};
use crate::syntax::state::Boundary;
use crate::syntax::thresholds::{PART, SMALLEST_EMPTY_HOST_BOARD, is_most};

/// The characters that programs use for cells, by the kind of cell that each is most often.
const USUAL: [(&str, &str); 3] = [("black", "xX#@bB1●"), ("white", "oOwW2○"), ("empty", ".+-_*0·")];

fn each_part(text: &str, game: Game, options: &ReadOptions, mut each: impl FnMut(&ParsedFile)) {
    let mut start = Boundary::first(game, options);
    while let Some(host_state) = start.state.host.clone().filter(|_| start.offset < text.len()) {
        let part = read(&text[start.offset..], &start, &host_state, PART);
        each(&part);
        start = part.end;
    }
}

fn searched(options: &ReadOptions, is_searched: bool) -> ReadOptions {
    ReadOptions { host: options.host.clone().map(|host| Host { is_searched, ..host }), ..options.clone() }
}

/// Whether a Markdown file has a fence that is tagged with a game.
pub(crate) fn has_tagged_fence(text: &str, options: &ReadOptions) -> bool {
    let mut markdown = MarkdownState::default();
    let is_markdown = options.host.as_ref().is_some_and(|host| host.is_markdown);
    let mut lines = lines(text, Span::new(content_start(text), text.len()));
    is_markdown && lines.any(|line| matches!(markdown.next(&text[line]), MarkdownLine::Opening(Some(_))))
}

/// Guesses the game of a host that was given none, and sets `is_searched` if it could. Otherwise only tagged fences are
/// read, and the returned game is a placeholder.
pub(crate) fn host_game(text: &str, options: &mut ReadOptions) -> Game {
    *options = searched(options, false);
    let is_configured_page = options.host.as_ref().is_some_and(|host| host.is_markdown && host.is_configured);
    if is_configured_page || has_tagged_fence(text, options) {
        return Game::Goban;
    }
    let score = |game: Game| {
        let (mut read, mut sized) = (0, 0);
        each_part(text, game, &searched(options, true), |part| {
            read += part.boards.iter().filter(|node| node.board.is_some()).count();
            sized += part.boards.iter().filter(|node| !node.has_other_shape).count();
        });
        (read, sized)
    };
    let Some(game) = best_game(score) else { return Game::Goban };
    *options = searched(options, true);
    game
}

/// Blocks that would be boards under other settings.
#[derive(Debug, PartialEq)]
pub(crate) struct Undeclared {
    pub(crate) blocks: usize,
    /// The first one's line, from 0.
    pub(crate) line: usize,
    /// Their size, if they all have one.
    pub(crate) size: Option<Size>,
    /// The keys of `symbols`, each with its characters.
    pub(crate) symbols: [(&'static str, String); 3],
}

/// Visits the square boards in the usual symbols, outside tagged fences. A board may be visited twice: the text is read
/// first without digits as cells, since they would hide row numbers, and then with them.
fn each_usual_board(text: &str, options: &ReadOptions, mut each: impl FnMut(&ParsedFile, &BoardNode)) {
    let without_digits = USUAL.map(|(key, list)| (key, list.replace(|c: char| c.is_ascii_digit(), "")));
    let without_digits = without_digits.each_ref().map(|(key, list)| (*key, list.as_str()));
    for symbols in [without_digits, USUAL].into_iter().flat_map(Symbols::from_pairs) {
        let wide = ReadOptions { symbols, size: Some(SizeRule::Square), ..searched(options, true) };
        each_part(text, Game::Goban, &wide, |part| {
            let read = part.boards.iter().filter(|node| node.board.is_some() && !part.is_in_fence(node.span));
            read.for_each(|node| each(part, node));
        });
    }
}

/// Looks for square blocks in any of the usual symbols, which the present settings do not read.
pub(crate) fn undeclared(text: &str, game: Game, options: &ReadOptions) -> Option<Undeclared> {
    let mut read_lines = Vec::new();
    let mut known = None;
    each_part(text, game, options, |part| {
        let is_settled = |node: &&BoardNode| node.board.is_some() || part.is_in_fence(node.span);
        read_lines.extend(part.boards.iter().filter(is_settled).map(|node| node.line));
        known = part.host().filter(|host| host.is_searched).map(|_| part.end.state.alphabet.clone());
    });
    let (mut found, mut used) = (BTreeMap::new(), BTreeSet::new());
    each_usual_board(text, options, |part, node| {
        if read_lines.binary_search(&node.line).is_ok() || found.contains_key(&node.line) {
            return;
        }
        let cells = part.rows(node).flat_map(|row| row.cells);
        let written: Vec<char> = cells.filter_map(|cell| part.text()[cell.span].chars().next()).collect();
        // Small matrices of numbers are everywhere, and a single odd character is a slip.
        let is_numeric = written.iter().any(char::is_ascii_digit);
        let is_usual_size = [9, 13, 15, 19].contains(&node.grid.width());
        let is_foreign = |&&c: &&char| known.as_ref().is_none_or(|known| !known.meaning(c).0.is_certain());
        let empties = written.iter().filter(|&&c| USUAL[2].1.contains(c)).count();
        if node.grid.width() >= SMALLEST_EMPTY_HOST_BOARD
            && (!is_numeric || read_lines.is_empty() && is_usual_size && is_most(empties, written.len()))
            && empties < written.len()
            && written.iter().filter(is_foreign).count() > 1
        {
            found.insert(node.line, node.grid.size);
            used.extend(written);
        }
    });
    let (&line, &size) = found.first_key_value()?;
    let mut symbols =
        USUAL.map(|(key, usual)| (key, usual.chars().filter(|c| used.contains(c)).collect::<String>()));
    // Where one colour has two signs and the other none, as in `#` and `@`, they are the two colours.
    for (full, lacking) in [(0, 1), (1, 0)] {
        if symbols[lacking].1.is_empty() && symbols[full].1.chars().count() > 1 {
            symbols[lacking].1 = symbols[full].1.pop().into_iter().collect();
        }
    }
    // The boards that are read now must stay as they are.
    for (known, symbol) in known
        .iter()
        .filter(|_| !read_lines.is_empty())
        .flat_map(|known| known.symbols().map(move |symbol| (known, symbol)))
    {
        symbols.iter_mut().for_each(|(_, list)| list.retain(|other| other != symbol));
        let stone = known.standard(symbol).and_then(|meaning| meaning.stone()).flatten();
        symbols[stone.map_or(2, |color| color as usize)].1.push(symbol);
    }
    let size = found.values().all(|&other| other == size).then_some(size);
    Some(Undeclared { blocks: found.len(), line, size, symbols })
}
