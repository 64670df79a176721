//! The quick test for rows that are written exactly as the game spells them, sixteen bytes at a time.

use wide::u8x16;

use super::{Span, next_line};
use crate::board::{Board, Color, Game, PointSet};

const CHUNK: usize = 16;

/// The most bytes that the test of one board looks at.
const REACH: usize = PointSet::ROWS * (CHUNK + 1);

/// Which bytes are the game's black stone, which its white one, and which any of its symbols.
#[inline(always)]
fn symbols(bytes: [u8; CHUNK], game: Game) -> [u8x16; 3] {
    let matches = |stone| u8x16::new(bytes).cmp_eq(u8x16::splat(game.symbol(stone) as u8));
    let (black, white) = (matches(Some(Color::Black)), matches(Some(Color::White)));
    [black, white, black | white | matches(None)]
}

#[inline(always)]
fn is_whole_row(matches: u8x16, game: Game) -> bool {
    matches.move_mask().trailing_ones() as usize >= game.size()
}

fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut padded = [0; N];
    padded.iter_mut().zip(bytes).for_each(|(to, from)| *to = *from);
    padded
}

/// The black and the white columns of a line that is a clean row and nothing else.
pub(super) fn row(line: &str, game: Game) -> Option<(u16, u16)> {
    let [black, white, any] = symbols(padded(line.as_bytes()), game);
    (line.len() == game.size() && is_whole_row(any, game))
        .then(|| (black.move_mask() as u16, white.move_mask() as u16))
}

/// A board whose rows are all clean, with no other line among them.
#[derive(Clone, Copy)]
pub(super) struct CleanBoard {
    pub(super) board: Board,
    pub(super) span: Span,
    pub(super) line: usize,
}

/// Adds the clean boards from this offset and line on, as long as they are evenly spaced: all touching, or all
/// with one empty line between them.
pub(super) fn boards(text: &str, start: usize, line: usize, game: Game, found: &mut Vec<CleanBoard>) {
    // Each game gets its own copy of the loop, in which the size and the symbols are constants.
    match game {
        Game::Gomoku => boards_of(text, start, line, Game::Gomoku, found),
        Game::Go9 => boards_of(text, start, line, Game::Go9, found),
    }
}

#[inline(always)]
fn boards_of(text: &str, mut start: usize, mut line: usize, game: Game, found: &mut Vec<CleanBoard>) {
    let mut spacing = None;
    while let Some((board, length)) = board(&text.as_bytes()[start..], game) {
        found.push(CleanBoard { board, span: Span::new(start, start + length), line });
        (start, line) = (next_line(text, start + length), line + game.size());
        let is_spaced = matches!(text.as_bytes().get(start), Some(b'\n' | b'\r'));
        if *spacing.get_or_insert(is_spaced) != is_spaced {
            return;
        } else if is_spaced {
            (start, line) = (next_line(text, start), line + 1);
        }
    }
}

/// The board that `bytes` begins with, and the offset where its last row ends.
#[inline(always)]
fn board(bytes: &[u8], game: Game) -> Option<(Board, usize)> {
    let tail;
    let reach = match bytes.first_chunk::<REACH>() {
        Some(reach) => reach,
        None => {
            tail = padded(bytes);
            &tail
        }
    };
    let (board, end) = match reach[game.size()..] {
        [b'\n', ..] => rows(reach, b"\n", game),
        [b'\r', b'\n', ..] => rows(reach, b"\r\n", game),
        [b'\r', ..] => rows(reach, b"\r", game),
        _ => None,
    }?;
    matches!(bytes.get(end), None | Some(b'\n' | b'\r')).then_some((board, end))
}

/// With one line end throughout, every row has a fixed place, and one branch decides for the whole board.
#[inline(always)]
fn rows(bytes: &[u8; REACH], line_end: &[u8], game: Game) -> Option<(Board, usize)> {
    let (size, stride) = (game.size(), game.size() + line_end.len());
    let (mut black, mut white) = (PointSet::EMPTY, PointSet::EMPTY);
    let (mut all_symbols, mut all_ended) = (u8x16::splat(u8::MAX), true);
    for row in 0..size {
        let [black_bytes, white_bytes, any] = symbols(*bytes[row * stride..].first_chunk()?, game);
        black.insert_row(row, black_bytes.move_mask() as u16);
        white.insert_row(row, white_bytes.move_mask() as u16);
        all_symbols &= any;
        all_ended &= row + 1 == size || bytes[row * stride + size..].starts_with(line_end);
    }
    (all_ended && is_whole_row(all_symbols, game))
        .then(|| (Board::new(game, black, white), (size - 1) * stride + size))
}
