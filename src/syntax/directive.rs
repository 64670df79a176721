//! Tells directives, and near misses of them, from prose.

use super::glyph::{is_invisible, is_padding, plain_form, split_comment};
use super::span::Span;
use crate::board::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Name,
    Expect,
    Allow,
    AllowFile,
    Variant,
    Size,
    Symbols,
    ToMove,
}

impl Key {
    const ALL: [Self; 8] = [
        Self::Name,
        Self::Expect,
        Self::Allow,
        Self::AllowFile,
        Self::Variant,
        Self::Size,
        Self::Symbols,
        Self::ToMove,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Expect => "expect",
            Self::Allow => "allow",
            Self::AllowFile => "allow-file",
            Self::Variant => "variant",
            Self::Size => "size",
            Self::Symbols => "symbols",
            Self::ToMove => "to-move",
        }
    }

    /// Whether a board that this is meant for cannot be answered without it.
    pub(crate) fn changes_answers(self) -> bool {
        matches!(self, Self::Variant | Self::Size | Self::Symbols | Self::ToMove)
    }

    /// Whether it holds for all later boards, and not just the next.
    pub(crate) fn lasts(self) -> bool {
        matches!(self, Self::Variant | Self::Size | Self::Symbols)
    }

    /// Whether it changes which lines are rows.
    pub(super) fn is_notation(self) -> bool {
        matches!(self, Self::Size | Self::Symbols)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    /// Whether a value looks meant for this key, which makes a misspelt key a near miss and not prose. It is always
    /// false for the keys that have no near misses.
    fn suits(self, value: &str) -> bool {
        let words = value
            .split([' ', '\t', ',', ':'])
            .map(|word| word.trim_matches(['-', '>', '.', '!']).to_lowercase());
        let words: Vec<String> = words
            .filter(|word| !["", "at", "answer", "output", "result", "verdict"].contains(&word.as_str()))
            .collect();
        let is_point = |word: &String| word.len() <= 3 && word.ends_with(|c: char| c.is_ascii_digit());
        let is_answer = |word: &String| {
            ["black", "white", "both", "none", "no", "kill", "forbidden", "vcf", "ladder"]
                .contains(&word.strip_prefix("no-").unwrap_or(word))
        };
        let is_rule = |word: &String| {
            (word.contains('-') || word == "encoding")
                && word.chars().all(|c| c == '-' || c.is_ascii_lowercase())
        };
        let [first, rest @ ..] = &words[..] else { return false };
        match self {
            Self::Expect => is_answer(first) && rest.iter().all(|word| is_answer(word) || is_point(word)),
            Self::Allow | Self::AllowFile => words.iter().all(is_rule),
            Self::Variant => rest.is_empty() && Variant::from_name(first).is_some(),
            Self::Name | Self::Size | Self::Symbols | Self::ToMove => false,
        }
    }
}

/// A directive that is written rightly and stands in a right place. The rules judge most values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Directive {
    pub(crate) key: Key,
    /// From the comment mark to the end of the text.
    pub(crate) span: Span,
    pub(crate) value: Span,
}

impl Directive {
    pub(super) fn shifted(self, by: usize) -> Self {
        Self { span: self.span.shifted(by), value: self.value.shifted(by), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DirectiveFault {
    /// Almost a directive, such as `# expected: kill` or `// expect: kill`.
    NearMiss,
    InsideBoard,
    AfterRow,
    AfterText,
    NoBoardAfter,
    /// The value is none that the key takes, for this reason.
    BadValue(String),
    VariantInGo,
    /// A second name or side to move for one board.
    Repeated,
}

pub(super) struct Recognised<'a> {
    pub(super) key: Key,
    pub(super) value: &'a str,
    /// Whether it has the form `# key: value`.
    pub(super) is_exact: bool,
}

/// Whether a comment with this text would be a directive, or a near miss of one.
pub(crate) fn would_be_directive(text: &str) -> bool {
    recognise(&format!("# {text}")).is_some()
}

/// English words that are close to a key, and may well head a remark.
const ORDINARY_WORDS: [&str; 17] = [
    "expert",
    "effect",
    "aspect",
    "expectation",
    "expecting",
    "allot",
    "alloy",
    "aglow",
    "fallow",
    "mallow",
    "sallow",
    "tallow",
    "wallow",
    "allowed",
    "allows",
    "valiant",
    "variants",
];

/// The directive, or near miss of one, in a trimmed line or comment. `## expect: kill` and `# # expect: kill` are
/// neither: that is how a directive looks once its board has been commented out.
pub(super) fn recognise(line: &str) -> Option<Recognised<'_>> {
    let is_comment = line.starts_with('#');
    let rest = line
        .strip_prefix('#')
        .unwrap_or_else(|| line.trim_start_matches(['/', '*', ';', '%', '-', '<', '!', '＃']));
    let rest = rest.trim_start_matches(is_padding);
    let is_in_word = |c: char| c.is_alphabetic() || is_invisible(c) || "-_@".contains(c);
    let (written, rest) = rest.split_at(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()));
    if !(4..=12).contains(&written.chars().count()) {
        return None;
    }
    let mut rest = rest.trim_start_matches(is_padding);
    if let Some(key) = Key::named(written).filter(|_| is_comment)
        && let Some(value) = rest.strip_prefix(':')
    {
        let value = value.trim_matches(is_padding);
        // Without a `key=value` pair, as in `# symbols: x is black`, it is an ordinary comment.
        let has_pair =
            || value.split_whitespace().filter_map(|pair| pair.split_once('=')).any(|(key, _)| key.len() > 2);
        let value = if key == Key::Name { value } else { split_comment(value).0 };
        return (key != Key::Symbols || has_pair()).then_some(Recognised { key, value, is_exact: true });
    }
    let mut word: String = written.chars().map(|c| plain_form(c).to_ascii_lowercase()).collect();
    if let Some(after) = rest.strip_prefix("file").filter(|_| word == "allow") {
        word = "allow file".to_owned();
        rest = after.trim_start();
    }
    let after_colon = rest.strip_prefix([':', '：', '=', ';']);
    let value = after_colon.unwrap_or(rest).trim_matches(is_padding);
    let uncommented = split_comment(value).0;
    let value =
        if is_comment { uncommented } else { uncommented.trim_end_matches(['*', '/', '-', '>', ' ']) };
    if after_colon.is_none() && value.is_empty() {
        return None;
    }
    let (key, distance) = nearest_key(&word)?;
    let is_ordinary_word = ORDINARY_WORDS.contains(&word.as_str());
    let is_miss = if !is_comment && line.starts_with(char::is_alphabetic) {
        // Without any comment mark, "Expected: Black" is a pasted answer.
        distance == 0 && key.suits(value)
    } else if after_colon.is_some() && distance <= 1 {
        !is_ordinary_word || key.suits(value) || value.split(' ').next().is_some_and(|first| key.suits(first))
    } else {
        let most_slips = if is_ordinary_word { 1 } else { 2 };
        distance <= most_slips && key.suits(value)
    };
    is_miss.then_some(Recognised { key, value, is_exact: false })
}

/// The key that a word is closest to, and by how many slips. An ending such as `-ed` is one slip.
fn nearest_key(word: &str) -> Option<(Key, usize)> {
    let distance = |key: Key| match word.strip_prefix(key.name()) {
        Some("s" | "ed" | "ing" | "ation") => 1,
        _ => strsim::damerau_levenshtein(word, key.name()),
    };
    let keys = [Key::Expect, Key::Allow, Key::AllowFile, Key::Variant];
    keys.into_iter().map(|key| (key, distance(key))).min_by_key(|&(_, distance)| distance)
}
