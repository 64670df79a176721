//! The formats in which `check` prints diagnostics.
//!
//! No format holds all diagnostics. A [`FileReport`] turns each into text as it comes, and the [`Report`] puts the
//! text of all files together.

mod file;
mod full;
mod github;
mod gitlab;
mod json;
mod junit;
mod piece;
mod record;
mod run;
mod sarif;
mod shortlist;
mod tally;

pub(super) use file::{FileReport, Subject};
pub(super) use full::render_full;
pub(super) use json::to_json;
pub(super) use piece::{Format, Piece, SendPiece, Style};
pub(super) use run::Report;
pub(super) use tally::Tally;
