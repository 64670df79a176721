//! What a single character means in a row.

use crate::board::{Color, Rules};

/// Characters in order, each with the one that it looks like. `build.rs` writes them.
static LOOK_ALIKES: &[(char, char)] = include!(concat!(env!("OUT_DIR"), "/look_alikes.rs"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Stone(Color),
    Empty,
    Doubtful(Doubt),
}

/// Why a character is not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    Unknown,
    /// `x` or `o` in Gomoku.
    EitherColor,
    /// A lower-case letter among the upper-case stones of a `$$` diagram.
    DiagramLabel,
    /// Two separators with nothing between them.
    EmptyField,
    /// Words or code on a row's line.
    BesideRow,
}

impl Meaning {
    /// The cell's content, if it is certain.
    pub(crate) fn stone(self) -> Option<Option<Color>> {
        match self {
            Self::Stone(color) => Some(Some(color)),
            Self::Empty => Some(None),
            Self::Doubtful(_) => None,
        }
    }

    pub(crate) fn is_certain(self) -> bool {
        self.stone().is_some()
    }
}

/// What a character stands for unless it is declared, and for how many cells.
pub(super) fn usual_meaning(character: char, rules: Rules) -> (Meaning, usize) {
    let meaning = match character {
        _ if character.is_ascii() => plain_meaning(character, rules),
        '…' | '⋯' | '︙' => return (Meaning::Empty, 3),
        '‥' => return (Meaning::Empty, 2),
        '●' | '⚫' | '⬤' => Meaning::Stone(Color::Black),
        '○' | '⚪' | '◯' | '〇' => Meaning::Stone(Color::White),
        // A bullet is not here: it is as often a black stone as an empty point.
        '·' | '∙' | '⋅' | '‧' | '・' | '･' | '。' | '｡' | '﹒' | '➕' | '十' => {
            Meaning::Empty
        }
        _ if is_junction(character) => Meaning::Empty,
        _ => plain_meaning(plain_form(character), rules),
    };
    (meaning, 1)
}

/// What an ASCII character stands for.
fn plain_meaning(character: char, rules: Rules) -> Meaning {
    let own =
        Color::ALL.into_iter().find(|&color| rules.symbol(Some(color)).eq_ignore_ascii_case(&character));
    own.map(Meaning::Stone).unwrap_or(match character.to_ascii_lowercase() {
        '.' | '+' => Meaning::Empty,
        // The initials of the colours are certain in any game. Crosses and noughts are not.
        'b' => Meaning::Stone(Color::Black),
        'w' => Meaning::Stone(Color::White),
        'x' | 'o' => Meaning::Doubtful(Doubt::EitherColor),
        _ => Meaning::Doubtful(Doubt::Unknown),
    })
}

/// The ASCII character of which this is the full-width form, or else the character itself.
pub(super) fn half_width(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(u32::from(character) - 0xFEE0).unwrap_or(character),
        _ => character,
    }
}

/// The usual character that this one looks like, by Unicode's table of confusables. Digits of any script are
/// left alone, because they are never cells.
pub(super) fn plain_form(character: char) -> char {
    let character = half_width(character);
    if character.is_ascii() || character.is_numeric() {
        return character;
    }
    if matches!(character, '✕' | '✖' | '✗' | '✘' | '❌') {
        return 'x';
    }
    look_alike(character)
}

fn look_alike(character: char) -> char {
    let found = LOOK_ALIKES.binary_search_by_key(&character, |&(written, _)| written);
    found.map_or(character, |index| LOOK_ALIKES[index].1)
}

/// Characters that take no room: zero-width spaces, joiners, direction marks, variation selectors.
#[inline]
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(character,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// White space or an invisible character.
#[inline]
pub(super) fn is_padding(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// Box-drawing corners and crossings: the empty points of a drawn grid, or parts of a frame.
pub(super) fn is_junction(character: char) -> bool {
    matches!(character, '┌'..='╋' | '╒'..='╰')
}

/// A vertical line, as at the side of a frame.
pub(super) fn is_bar(character: char) -> bool {
    matches!(half_width(character), '|' | '¦' | '│' | '┃' | '║' | '┆' | '┊')
}

/// The lines between the crossings of a drawn grid.
fn is_grid_line(character: char) -> bool {
    matches!(character, '─' | '━' | '═')
}

/// What the top and bottom of a frame are made of.
pub(super) fn is_dash(character: char) -> bool {
    is_grid_line(character) || matches!(half_width(character), '-' | '=' | '_' | '–' | '—' | '┄' | '┈')
}

/// What may stand between cells, besides white space.
pub(super) fn is_separator(character: char) -> bool {
    matches!(half_width(character), ',' | ';' | '、') || is_bar(character) || is_grid_line(character)
}

pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '„')
}

/// Where a comment could begin: at a `#` or a `//` that has white space before it.
pub(super) fn comment_starts(line: &str) -> impl Iterator<Item = usize> {
    let starts_comment = |&at: &usize| {
        let before = &line[..at];
        before.ends_with(char::is_whitespace)
            && (line[at..].starts_with('#') || line[at..].starts_with("//") && !before.trim().is_empty())
    };
    memchr::memchr2_iter(b'#', b'/', line.as_bytes()).filter(starts_comment)
}

/// Splits a line into what stands before its comment, less white space at the end, and the comment.
pub(crate) fn split_comment(line: &str) -> (&str, &str) {
    let at = comment_starts(line).next().unwrap_or(line.len());
    (line[..at].trim_end(), &line[at..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_alikes_of_every_plane_are_known() {
        let plain: String = "хоΒ𝐖․x●٠".chars().map(plain_form).collect();
        assert_eq!(plain, "xoBW.x●٠");
    }
}
