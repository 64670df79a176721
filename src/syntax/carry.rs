//! What the earlier parts of a file mean for the next one.

use super::clean::CleanBoard;
use crate::board::{Game, Variant};

pub(super) struct Carry {
    pub(super) game: Game,
    /// Nothing after a bad `# variant:`.
    pub(super) variant: Option<Variant>,
    pub(super) lines: usize,
    pub(super) boards: BoardCount,
    /// The count that the file declares.
    pub(super) count: Option<usize>,
    /// The rows so far of a run that goes on in the next part.
    pub(super) rows_in_run: usize,
    /// Memory for the next scan. Getting it anew for each part would cost more than the scan.
    pub(super) spare: Vec<CleanBoard>,
}

impl Carry {
    pub(super) fn new(game: Game, variant: Variant) -> Self {
        Self {
            game,
            variant: Some(variant),
            lines: 0,
            boards: BoardCount::default(),
            count: None,
            rows_in_run: 0,
            spare: Vec::new(),
        }
    }
}

/// How many boards the rows so far make. The numbers differ only after a board with too many or too few rows.
#[derive(Clone, Copy, Default)]
pub(super) struct BoardCount {
    pub(super) fewest: usize,
    pub(super) likely: usize,
    pub(super) most: usize,
}

impl BoardCount {
    pub(super) fn add_boards(&mut self, boards: usize) {
        *self = Self { fewest: self.fewest + boards, likely: self.likely + boards, most: self.most + boards };
    }

    /// Rows left over are a board if they are over half of one. Fewer may be a board, or rows too many.
    pub(super) fn add_rows(&mut self, rows: usize, size: usize) {
        let nearest = (rows + size / 2) / size;
        self.fewest += nearest;
        self.likely += nearest.max(1);
        self.most += rows.div_ceil(size).max(1);
    }
}
