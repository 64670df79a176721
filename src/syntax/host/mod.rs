//! Finds the boards in a *host*: Markdown or source code. It knows quotes, comment marks and labels, and no grammar.
//!
//! It reads no board itself. It copies each *region* that holds boards, with blanks in place of all that is not
//! theirs, and the one reader reads that. So every offset is the host's:
//!
//! ```text
//! // boardlint-name: corner          ->      #         name: corner
//! board = load(["xo.",               ->                 xo.
//!               "o..",  # the ko     ->                 o..
//!               "..."])              ->                 ...
//! ```
//!
//! `skip` passes over plain code, `row` narrows a line to its row, `block` decides which rows are a board,
//! `comment` finds directives and `markdown` fences. `finder` drives them, and `region` has the reader read.

mod block;
mod comment;
mod finder;
mod guess;
pub(super) mod markdown;
pub(super) mod places;
mod region;
mod row;
mod skip;
#[cfg(test)]
pub(crate) mod tests;

pub(super) use finder::read;
pub(crate) use guess::{Undeclared, has_tagged_fence, host_game, undeclared};
