//! Passes over code that cannot hold a row, sixteen bytes at a time.
//!
//! A row has three symbols at even steps, none of which touches another letter: `x..`, `. x .`, `'.', 'x', '.'`.

use wide::u8x16;

use crate::syntax::notation::Alphabet;

const WINDOW: usize = u64::BITS as usize;

/// From one cell to the next in `'.', 'x'`.
const LONGEST_STEP: usize = 5;

/// Setting this bit makes an ASCII letter lower-case. It also confuses some signs, which only costs a closer look.
const LOWER: u8 = 0x20;

pub(super) struct Skipper {
    symbols: Vec<u8x16>,
}

impl Skipper {
    pub(super) fn new(alphabet: &Alphabet) -> Self {
        let ascii = alphabet.symbols().filter(char::is_ascii).map(|symbol| symbol as u8);
        let mut bytes: Vec<u8> = ascii.chain(*b".+xobw").map(|byte| byte | LOWER).collect();
        bytes.sort_unstable();
        bytes.dedup();
        Self { symbols: bytes.into_iter().map(u8x16::splat).collect() }
    }

    /// An offset on the first line that may be a row. `text` begins with a line.
    pub(super) fn find(&self, text: &[u8]) -> Option<usize> {
        // Windows overlap by the longest three symbols and their neighbours.
        (0..text.len()).step_by(WINDOW - 2 * LONGEST_STEP - 3).find_map(|start| {
            let found = match text[start..].first_chunk() {
                Some(window) => self.in_window(window) & (u64::MAX >> (2 * LONGEST_STEP + 1)),
                None => {
                    let mut window = [b'\n'; WINDOW];
                    window[..text.len() - start].copy_from_slice(&text[start..]);
                    self.in_window(&window)
                }
            };
            // The first byte's left neighbour is not seen, so leave a match there to the previous window.
            let found = found & !u64::from(start > 0);
            (found != 0).then(|| start + found.trailing_zeros() as usize).filter(|&at| at < text.len())
        })
    }

    /// A bit for each byte at which three evenly spaced symbols begin.
    #[inline]
    fn in_window(&self, window: &[u8; WINDOW]) -> u64 {
        let (mut symbols, mut letters) = (0, 0);
        for (index, chunk) in window.as_chunks().0.iter().enumerate() {
            let lower = u8x16::new(*chunk) | u8x16::splat(LOWER);
            // Every byte beyond ASCII has its top bit set, and so counts as a symbol.
            let is_symbol = self.symbols.iter().fold(lower, |all, &symbol| all | lower.cmp_eq(symbol));
            let is_letter = lower.max(u8x16::splat(b'a')).min(u8x16::splat(b'z')).cmp_eq(lower);
            symbols |= u64::from(is_symbol.move_mask() as u16) << (16 * index);
            letters |= u64::from(is_letter.move_mask() as u16) << (16 * index);
        }
        let others = letters & !symbols;
        let free = symbols & !(others << 1 | others >> 1);
        (1..=LONGEST_STEP).fold(0, |found, step| found | free & free >> step & free >> (2 * step))
    }
}
