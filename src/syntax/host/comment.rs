//! Finds `boardlint-KEY: VALUE` in a comment of any language.

use crate::syntax::span::Span;

pub(super) const PREFIX: &str = "boardlint-";

const OPENERS: [&str; 12] = ["#", "//", "/*", "(*", "{-", "--", ";", "%", "!", "\"\"\"", "'''", "::"];
const CLOSERS: [&str; 10] = ["*/", "-->", "*)", "-}", "]]", "#>", "|#", "=#", "\"\"\"", "'''"];

/// The `KEY: VALUE` on a line. In Markdown's prose only an HTML comment is a comment.
pub(super) fn directive(text: &str, line: Span, is_prose: bool) -> Option<Span> {
    let (before, rest) = text[line].split_once(PREFIX)?;
    let key = &rest[..rest.find(|c: char| !c.is_ascii_alphabetic() && c != '-')?];
    let end = CLOSERS.iter().filter_map(|closer| rest.find(closer)).min().unwrap_or(rest.len());
    let is_in_comment = if is_prose {
        before.trim_end().ends_with("<!--") && !before.contains('`')
    } else {
        // These marks begin or continue a comment only at the start of a line.
        let starts_line = ["", "*", "'", "\"", "{", "rem"]
            .iter()
            .any(|mark| before.trim().eq_ignore_ascii_case(mark) && (*mark != "\"" || before.ends_with(' ')));
        starts_line || OPENERS.iter().any(|opener| opens_comment(before, opener))
    };
    // Within backticks it is only quoted, and after a letter it is part of another word.
    let is_example = before.matches('`').count() % 2 == 1 || before.ends_with(char::is_alphanumeric);
    (is_in_comment && !is_example && !key.is_empty() && rest[key.len()..].starts_with(':'))
        .then(|| Span::of(rest[..end].trim_end(), text))
}

/// Whether this mark stands outside any string, and no string begins after it.
fn opens_comment(before: &str, opener: &str) -> bool {
    let is_balanced = |part: &str| part.matches('"').count().is_multiple_of(2);
    before.match_indices(opener).any(|(at, _)| {
        let (code, remark) = (&before[..at], &before[at + opener.len()..]);
        is_balanced(code) && is_balanced(remark) && !code.ends_with('\'') && !remark.ends_with('\'')
    })
}
