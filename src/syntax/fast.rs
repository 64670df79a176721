//! The quick test for a board of bare rows in the standard symbols, sixteen bytes at a time.

use wide::u8x16;

use crate::board::{Board, Grid, Size};

const CHUNK: usize = 16;

/// The most bytes that the test of one board looks at.
const REACH: usize = (Size::MAX_SIDE - 1) * (Size::MAX_SIDE + 2) + 2 * CHUNK;

/// Which of sixteen bytes are the black stone, which the white one and which the empty point, the first in bit 0.
#[inline(always)]
fn compare(bytes: &[u8], symbols: [u8; 3]) -> [u32; 3] {
    let bytes = u8x16::new(bytes.first_chunk().copied().unwrap_or_default());
    let matches = |symbol: usize| bytes.cmp_eq(u8x16::splat(symbols[symbol])).move_mask() as u32;
    [matches(0), matches(1), matches(2)]
}

fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let (mut padded, length) = ([0; N], bytes.len().min(N));
    padded[..length].copy_from_slice(&bytes[..length]);
    padded
}

/// The clean board that `bytes` begins with, and the offset where its last row ends. The symbols are the black
/// stone, the white stone and the empty point.
#[inline(always)]
pub(super) fn board(bytes: &[u8], grid: Grid, symbols: [u8; 3]) -> Option<(Board, usize)> {
    let tail;
    let reach = match bytes.first_chunk::<REACH>() {
        Some(reach) => reach,
        None => {
            tail = padded(bytes);
            &tail
        }
    };
    let (board, end) = match reach[grid.width()..] {
        [b'\n', ..] => rows(reach, b"\n", grid, symbols),
        [b'\r', b'\n', ..] => rows(reach, b"\r\n", grid, symbols),
        [b'\r', ..] => rows(reach, b"\r", grid, symbols),
        _ => None,
    }?;
    matches!(bytes.get(end..), Some([] | [b'\n' | b'\r', ..])).then_some((board, end))
}

/// With one line end throughout, every row has a fixed place, and one branch decides for the whole board.
#[inline(always)]
fn rows<const END: usize>(
    bytes: &[u8; REACH],
    line_end: &[u8; END],
    grid: Grid,
    symbols: [u8; 3],
) -> Option<(Board, usize)> {
    let (width, height, stride) = (grid.width(), grid.height(), grid.width() + END);
    let (mut all_symbols, mut all_ended) = (u32::MAX, true);
    let board = Board::from_row_fn(
        grid,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |row| {
            let bytes = &bytes[row * stride..];
            let left = compare(bytes, symbols);
            let right = if width > CHUNK { compare(&bytes[CHUNK..], symbols) } else { [0; 3] };
            let columns = |symbol: usize| left[symbol] | right[symbol] << CHUNK;
            all_symbols &= columns(0) | columns(1) | columns(2);
            all_ended &=
                row + 1 == height || (bytes[width] == line_end[0]) & (bytes[stride - 1] == line_end[END - 1]);
            (columns(0), columns(1))
        },
    );
    if !all_ended || (all_symbols.trailing_ones() as usize) < width {
        return None;
    }
    Some((board, (height - 1) * stride + width))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::Rules;
    use crate::board::fixture::{any_board_of, seeded};
    use crate::syntax::notation::Alphabet;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_board_of_any_size_is_read_unless_a_byte_is_wrong(
            expected in prop_oneof![any_board_of(Rules::Go), any_board_of(Rules::Gomoku)],
            line_end in prop::sample::select(&["\n", "\r\n", "\r"][..]),
            lines_after in 0..2_usize,
            damaged: prop::sample::Index,
        ) {
            let (grid, rows) = (expected.grid(), Vec::from_iter(expected.rows()).join(line_end));
            let symbols = Alphabet::of(grid.rules).bytes().unwrap();
            let mut bytes = (rows.clone() + &line_end.repeat(lines_after * REACH)).into_bytes();
            prop_assert_eq!(board(&bytes, grid, symbols), Some((expected, rows.len())));
            prop_assert_eq!(board(&bytes[..damaged.index(rows.len())], grid, symbols), None);
            bytes[damaged.index(rows.len())] = b'?';
            prop_assert_eq!(board(&bytes, grid, symbols), None);
        }
    }
}
