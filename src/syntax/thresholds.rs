//! Every number at which the reader changes its mind.

/// How many characters may stand between two rows on one line: quotes, labels or the sides of frames.
pub(super) const WIDEST_JOINT: usize = 8;

/// By how many cells a line with wrong characters may be too long or too short, and still be a row by itself.
pub(super) const MOST_SLIPS: usize = 2;

/// A numbered line of this many cells is a row, however wide rows should be. So are this many lines of other symbols,
/// if they are as wide as they are many.
pub(super) const SMALLEST_PRINTED_BOARD: usize = 5;

/// Room for a label on each side of the cells.
pub(super) const LABELS: usize = 2;

/// Cells may be letters or words, such as `EMPTY` and `BLACK`. A line with more different ones is prose.
pub(super) const MOST_CELL_NAMES: usize = 4;

/// How many dashes make a line a frame.
pub(super) const FEWEST_FRAME_DASHES: usize = 3;

/// How many numbers on a line are tried as the repeat of its row number.
pub(super) const MOST_NUMBERS: usize = 20;

/// More wrong characters than this in a board are one mistake: it is in another notation.
pub(super) const MOST_TYPOS: usize = 4;

/// The same wrong character, or a wrong length, this many times in a board is one mistake too.
pub(super) const REPEATED: usize = 3;

/// Gaps of more lines than this all count the same.
pub(super) const WIDEST_GAP: usize = 8;

/// A segment with no boundary in this many lines, or bytes, is given out in slices. That bounds the memory.
pub(super) const SLICE_LINES: usize = 1024;
pub(super) const SLICE_BYTES: usize = 256 << 10;

/// This many touching comments or blank lines count as one line of a slice.
pub(super) const MERGED_LINES: usize = 64;

/// A slice ends at least this many lines before the last one looked at, whose neighbours are not known.
pub(super) const SLICE_MARGIN: usize = 64;

/// How many lines may stand between a directive and its board.
pub(super) const FARTHEST_DIRECTIVE: usize = 1 << 16;

/// A longer line of a host, such as minified code, holds no row and no directive.
pub(super) const LONGEST_HOST_LINE: usize = 1024;

/// How many rows make a board in a host, unless the configured `start` announces it.
pub(super) const FEWEST_HOST_ROWS: usize = 3;

/// From this width on, lines of dots in a host are more likely a board than anything else.
pub(super) const SMALLEST_TELLING_SIDE: usize = 5;

/// How many lines below the configured `start` a board may begin.
pub(super) const FARTHEST_FROM_START: usize = 5;

/// Most of `whole`: more than half.
pub(super) fn is_most(part: usize, whole: usize) -> bool {
    part * 2 > whole
}

/// Nearly all of `whole`: three quarters.
pub(super) fn is_nearly_all(part: usize, whole: usize) -> bool {
    part * 4 >= whole * 3
}

/// A fair share of `whole`: a third.
pub(super) fn is_fair_share(part: usize, whole: usize) -> bool {
    part * 3 >= whole
}
