//! The rules, a file each, and the one list of them.

mod blank_line_in_board;
mod case_count;
mod dead_group;
mod duplicate_board;
mod duplicate_file;
mod encoding;
mod invalid_character;
mod invalid_directive;
mod judge_format;
mod missing_answer_file;
mod missing_expectation;
mod no_boards;
mod nonstandard_character;
mod nonstandard_layout;
mod row_count;
mod row_length;
mod stray_text;
mod trailing_whitespace;
mod unreachable_position;
mod wrong_answer_file;
mod wrong_expectation;
mod wrong_game;

pub(crate) use duplicate_file::RULE as DUPLICATE_FILE;
pub(super) use invalid_directive::RULE as INVALID_DIRECTIVE;
pub(super) use judge_format::{RULE as JUDGE_FORMAT, for_the_judge};
pub(crate) use missing_answer_file::RULE as MISSING_ANSWER_FILE;
pub(crate) use wrong_answer_file::judge_output;
pub(super) use wrong_expectation::RULE as WRONG_EXPECTATION;

use super::Rule;

/// In the order of the manual.
pub(crate) static RULES: [&Rule; 22] = [
    &invalid_character::RULE,
    &nonstandard_character::RULE,
    &row_length::RULE,
    &row_count::RULE,
    &case_count::RULE,
    &wrong_game::RULE,
    &no_boards::RULE,
    &invalid_directive::RULE,
    &wrong_expectation::RULE,
    &wrong_answer_file::RULE,
    &nonstandard_layout::RULE,
    &blank_line_in_board::RULE,
    &stray_text::RULE,
    &trailing_whitespace::RULE,
    &encoding::RULE,
    &dead_group::RULE,
    &duplicate_board::RULE,
    &unreachable_position::RULE,
    &missing_expectation::RULE,
    &missing_answer_file::RULE,
    &duplicate_file::RULE,
    &judge_format::RULE,
];
