//! The search for a victory by continuous fours.

use rustc_hash::FxHashMap;

use super::lines::{Lines, Window};
use super::renju::foul_on;
use super::vcf::Vcf;
use crate::board::{Color, Point, PointSet, Variant};

const BUDGET: u32 = 2_000_000;
const UNLIMITED: u8 = u8::MAX;

/// A random number for each stone of the attacker and of the defender.
static KEYS: [[u64; 2]; 256] = {
    let mut keys = [[0; 2]; 256];
    let mut count = 0;
    while count < 512 {
        let mut mixed = (count as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[count / 2][count % 2] = mixed ^ mixed >> 31;
        count += 1;
    }
    keys
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Win,
    Loss,
    Cut,
}

pub(super) struct Search {
    lines: Lines,
    attacker: Color,
    variant: Variant,
    threes: Vec<Window>,
    moves: Vec<Point>,
    failed: FxHashMap<u64, u8>,
    budget: u32,
}

impl Search {
    pub(super) fn new(lines: Lines, attacker: Color, variant: Variant) -> Self {
        let threes =
            lines.all(attacker).flat_map(|line| line.threes(variant.overline_wins(attacker))).collect();
        Self {
            lines,
            attacker,
            variant,
            threes,
            moves: Vec::new(),
            failed: FxHashMap::default(),
            budget: BUDGET,
        }
    }

    pub(super) fn run(mut self, counter: Option<Point>) -> Vcf {
        match self.attack(0, 0, counter, UNLIMITED) {
            Outcome::Win => Vcf::Win(self.moves.into_iter().rev().collect()),
            Outcome::Loss => Vcf::None,
            Outcome::Cut => Vcf::Unknown,
        }
    }

    fn is_forbidden(&mut self, color: Color, point: Point) -> bool {
        self.variant == Variant::Renju && color == Color::Black && foul_on(&mut self.lines, point).is_some()
    }

    fn attack(&mut self, first: usize, key: u64, counter: Option<Point>, depth: u8) -> Outcome {
        let (attacker, defender, end) = (self.attacker, self.attacker.opponent(), self.threes.len());
        let mut seen = PointSet::EMPTY;
        let mut blocks = [Point::new(0, 0); 256];
        for index in first..end {
            let [a, b] = self.threes[index].gaps;
            for (four, block) in [(a, b), (b, a)] {
                if counter.is_some_and(|counter| counter != four) {
                    continue;
                }
                if !seen.contains(four) {
                    seen.insert(four);
                    blocks[four.index()] = block;
                } else if blocks[four.index()] != block {
                    if self.is_forbidden(attacker, four) {
                        continue;
                    }
                    let other = blocks[four.index()];
                    self.lines.toggle(attacker, four);
                    let mut ends: Vec<Point> = Vec::new();
                    for line in self.lines.through(attacker, four) {
                        ends.extend(
                            line.winning_cells(self.variant.overline_wins(attacker))
                                .map(|cell| line.point(cell)),
                        );
                    }
                    if let Some(&allowed) = ends.iter().find(|&&end| !self.is_forbidden(defender, end)) {
                        self.moves.extend([if allowed == block { other } else { block }, allowed]);
                    }
                    self.lines.toggle(attacker, four);
                    self.moves.push(four);
                    return Outcome::Win;
                }
            }
        }
        let mut result = Outcome::Loss;
        for index in (first..end).rev() {
            let [a, b] = self.threes[index].gaps;
            for (four, block) in [(a, b), (b, a)] {
                if !seen.contains(four) {
                    continue;
                }
                seen.remove(four);
                if self.budget == 0 {
                    return Outcome::Cut;
                }
                self.budget -= 1;
                if self.is_forbidden(attacker, four) {
                    continue;
                }
                self.lines.toggle(attacker, four);
                if self.is_forbidden(defender, block) {
                    self.lines.toggle(attacker, four);
                    self.moves.push(four);
                    return Outcome::Win;
                }
                let key = key ^ KEYS[four.index()][0] ^ KEYS[block.index()][1];
                let mut outcome = Outcome::Loss;
                if self.failed.insert(key, depth).is_none() {
                    self.lines.toggle(defender, block);
                    let mut counters = PointSet::EMPTY;
                    for line in self.lines.through(defender, block) {
                        line.winning_cells(self.variant.overline_wins(defender))
                            .for_each(|cell| counters.insert(line.point(cell)));
                    }
                    if counters.is_empty() || counters.only().is_some() {
                        for index in first..end {
                            let three = self.threes[index];
                            if !(three.gaps.contains(&four)
                                || three.gaps.contains(&block)
                                || three.flanks.contains(&four))
                            {
                                self.threes.push(three);
                            }
                        }
                        for line in self.lines.through(attacker, four) {
                            self.threes.extend(line.threes(self.variant.overline_wins(attacker)));
                        }
                        outcome = self.attack(end, key, counters.first(), depth);
                        self.threes.truncate(end);
                    }
                    self.lines.toggle(defender, block);
                }
                self.lines.toggle(attacker, four);
                match outcome {
                    Outcome::Win => {
                        self.moves.extend([block, four]);
                        return Outcome::Win;
                    }
                    Outcome::Cut => result = Outcome::Cut,
                    Outcome::Loss => {}
                }
            }
        }
        result
    }
}
