//! One entry of the list of completions.

use crate::syntax::{Edit, Span};

#[derive(Debug, Default)]
pub(crate) struct Completion {
    pub(crate) label: String,
    pub(crate) detail: &'static str,
    /// What it replaces, and with what.
    pub(crate) span: Span,
    pub(crate) text: String,
    /// The same text with places for the cursor, for an editor that takes snippets.
    pub(crate) snippet: Option<String>,
    /// The change to the file's count. Its offsets count from the start of the file.
    pub(crate) count: Option<Edit>,
    /// Whether the editor should open the list of completions again after it.
    pub(crate) reopens_list: bool,
}
