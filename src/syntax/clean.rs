//! The quick test for rows that are written exactly as the game spells them, sixteen bytes at a time.

use wide::u8x16;

use crate::board::{Board, Color, Game, PointSet};

/// The black and the white columns, if `bytes` begins with a row's worth of the game's own symbols.
#[inline(always)]
fn cells(bytes: &[u8], game: Game) -> Option<(u16, u16)> {
    let chunk = u8x16::new(bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 16];
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    }));
    let [black, white, empty] = [Some(Color::Black), Some(Color::White), None]
        .map(|stone| chunk.cmp_eq(u8x16::splat(game.symbol(stone) as u8)));
    let whole_row = (1 << game.size()) - 1;
    let columns = |matches: u8x16| matches.move_mask() as u16 & whole_row;
    (columns(black | white | empty) == whole_row).then(|| (columns(black), columns(white)))
}

/// The black and the white columns of a line that is a clean row and nothing else.
pub(super) fn row(line: &str, game: Game) -> Option<(u16, u16)> {
    cells(line.as_bytes(), game).filter(|_| line.len() == game.size())
}

/// The board that `bytes` begins with, if all its rows are clean, and the offset where its last row ends.
#[inline]
pub(super) fn board(bytes: &[u8], game: Game) -> Option<(Board, usize)> {
    // Each game gets its own copy of the loop, in which the size and the symbols are constants.
    match game {
        Game::Gomoku => board_of(bytes, Game::Gomoku),
        Game::Go9 => board_of(bytes, Game::Go9),
    }
}

#[inline(always)]
fn board_of(bytes: &[u8], game: Game) -> Option<(Board, usize)> {
    let (mut black, mut white) = (PointSet::EMPTY, PointSet::EMPTY);
    let (mut start, mut end) = (0, 0);
    for row in 0..game.size() {
        let (black_columns, white_columns) = cells(bytes.get(start..)?, game)?;
        black.insert_row(row, black_columns);
        white.insert_row(row, white_columns);
        end = start + game.size();
        start = match bytes.get(end..)? {
            [b'\n', ..] => end + 1,
            [b'\r', b'\n', ..] => end + 2,
            [b'\r', ..] | [] => end + 1,
            _ => return None,
        };
    }
    Some((Board::new(game, black, white), end))
}
