//! A file that is being edited. An edit reads and lints only the parts around it.
//!
//! The text is the caller's, and the boards are not kept either: a part remembers where it begins, the state there,
//! and what the whole file needs to know of it. That is enough to read it again whenever it is looked at.

mod diagnostics;
mod part;
mod version;

pub(crate) use diagnostics::FileDiagnostics;
pub(crate) use version::{Change, TextSource, Version};
