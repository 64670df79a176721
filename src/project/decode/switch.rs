//! Finds where a file changes between a narrow encoding, such as UTF-8, and a wide one, such as UTF-16.
//!
//! Windows PowerShell's `>>` appends UTF-16 to any file, and other shells append ASCII to its files:
//!
//! ```text
//! 2E 78 6F 0A | 2E 00 78 00 0D 00 0A 00 | 2E 2E 6F 0A
//!  .  x  o LF    .     x    CR    LF       .  .  o LF
//! ```
//!
//! Narrow text has no zero bytes, and wide text has one in every line end. Each decision depends only on the bytes
//! within [`REACH`] of it, so a file that is read in parts gives the same text as one that is read whole.

use memchr::{memchr, memmem, memrchr};

const REACH: usize = 1024;

/// A line feed in the UTF-16 that Windows writes.
const WIDE_LINE_FEED: &[u8] = b"\n\0";

/// UTF-16 or UTF-32.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::project) struct Wide {
    /// The bytes in a unit.
    pub(super) width: usize,
    pub(super) big_endian: bool,
    pub(super) marked: bool,
}

impl Wide {
    const WINDOWS: Self = Self { width: 2, big_endian: false, marked: false };

    /// The encoding whose byte order mark these bytes begin with.
    pub(super) fn by_mark(bytes: &[u8]) -> Option<Self> {
        let (width, big_endian) = match bytes {
            [0xFF, 0xFE, 0, 0, ..] => (4, false),
            [0, 0, 0xFE, 0xFF, ..] => (4, true),
            [0xFF, 0xFE, ..] => (2, false),
            [0xFE, 0xFF, ..] => (2, true),
            _ => return None,
        };
        Some(Self { width, big_endian, marked: true })
    }
}

pub(super) enum Switch {
    /// The offset, and the encoding from there on if it is wide.
    At(usize, Option<Wide>),
    /// The bytes from this offset on can be judged only together with later ones.
    NoneBefore(usize),
}

/// How many bytes can be judged now: each needs the next [`REACH`] bytes, unless the file ends.
fn decidable(bytes: &[u8], is_last: bool) -> usize {
    if is_last { bytes.len() } else { bytes.len().saturating_sub(REACH) }
}

fn within_reach(bytes: &[u8], from: usize) -> &[u8] {
    &bytes[from..bytes.len().min(from + REACH)]
}

/// Finds where narrow text turns wide.
pub(super) fn to_wide(bytes: &[u8], is_last: bool) -> Switch {
    let end = decidable(bytes, is_last);
    let found = memchr(0, bytes).and_then(|_| {
        let mut line_feeds = memmem::find_iter(bytes, WIDE_LINE_FEED).take_while(|&at| at < end);
        line_feeds.find_map(|line_feed| start_of_wide_line(bytes, line_feed))
    });
    match found {
        Some((at, wide)) => Switch::At(at, Some(wide)),
        None => Switch::NoneBefore(if is_last { end } else { end.saturating_sub(REACH) }),
    }
}

/// Where the wide text with this line feed begins. Nothing if the zero after the line feed is only a stray byte.
fn start_of_wide_line(bytes: &[u8], line_feed: usize) -> Option<(usize, Wide)> {
    let from = line_feed.saturating_sub(REACH);
    let zero = from + memchr(0, &bytes[from..])?;
    let may_hold_mark = |&at: &usize| at == 0 || at + 3 >= zero || bytes[at - 1] == b'\n';
    let mark = (from..=zero).filter(may_hold_mark).find_map(|at| Some((at, Wide::by_mark(&bytes[at..])?)));
    if mark.is_some() {
        return mark;
    }
    let after = &within_reach(bytes, line_feed)[WIDE_LINE_FEED.len()..];
    let next_line = memmem::find(after, WIDE_LINE_FEED).map(|length| &after[..length]);
    let line = bytes.get(zero..line_feed).unwrap_or_default();
    let has_more_zeros = line.iter().rev().step_by(2).any(|&byte| byte == 0) && !looks_narrow(line)
        || next_line.is_some_and(|line| line.len() % 2 == 0 && !looks_narrow(line));
    let narrow = narrow_length(&bytes[from..zero], line_feed - from)?;
    (has_more_zeros && !after.starts_with(&[0, 0])).then_some((from + narrow, Wide::WINDOWS))
}

/// How many of the bytes before a zero are narrow, given the offset of the next wide line feed.
///
/// Those after the last line end are mostly wide characters, such as `●` (CF 25). That line end may be half of one
/// too, as in `上` (0A 4E); then the rest of the line has an odd length.
fn narrow_length(head: &[u8], line_feed: usize) -> Option<usize> {
    let is_aligned = |at: usize| at % 2 == line_feed % 2;
    let longest = head.len().checked_sub(usize::from(!is_aligned(head.len())))?;
    let mut end = longest;
    loop {
        let start = memrchr(b'\n', &head[..end]).map_or(0, |at| at + 1);
        if looks_narrow(&head[start..end]) {
            return Some(longest);
        } else if is_aligned(start) {
            return Some(start);
        } else if start == 0 {
            return Some(longest);
        }
        end = start - 1;
    }
}

/// Whether these bytes hold a comment or empty points. As UTF-16 they would be very rare punctuation.
fn looks_narrow(bytes: &[u8]) -> bool {
    matches!(bytes, [b'#', b' ', _, _, ..])
        || [&b".."[..], b". ."].iter().any(|dots| memmem::find(bytes, dots).is_some())
}

/// Finds where wide text turns narrow. The bytes begin a line, and their first unit is skipped if it `is_known_wide`.
pub(super) fn to_narrow(bytes: &[u8], wide: Wide, is_known_wide: bool, is_last: bool) -> Switch {
    let end = decidable(bytes, is_last);
    let (mut follows_zero, mut starts_line) = (!is_known_wide, true);
    for (index, unit) in bytes.chunks(wide.width).enumerate().take(end.div_ceil(wide.width)) {
        let (at, has_zero) = (index * wide.width, unit.contains(&0));
        if follows_zero && !has_zero && starts_narrow(within_reach(bytes, at), wide, starts_line) {
            return Switch::At(at, None);
        }
        let is_mark = Wide::by_mark(unit).is_some();
        follows_zero = has_zero || is_mark;
        starts_line = is_mark || has_zero && (unit.contains(&b'\n') || unit.contains(&b'\r'));
    }
    Switch::NoneBefore(end)
}

/// Whether the bytes ahead look like narrow text, and not like wide characters that happen to have no zero byte.
fn starts_narrow(ahead: &[u8], wide: Wide, starts_line: bool) -> bool {
    let head = &ahead[..memchr(0, ahead).unwrap_or(ahead.len())];
    let line_feeds = memchr::memchr_iter(b'\n', head).count();
    if Wide::by_mark(head).is_some() {
        false
    } else if line_feeds > 0 && looks_narrow(head) {
        true
    } else if head.len() == REACH {
        // A paragraph of Chinese has no zero either, but few bytes that look like line feeds.
        let is_utf8 = str::from_utf8(head).map_or_else(|error| error.error_len().is_none(), |_| true);
        is_utf8 && (starts_line || line_feeds > 0) || line_feeds >= 16 && !is_indic(head)
    } else if is_indic(head) {
        false
    } else if head.len() == ahead.len() {
        head.ends_with(b"\n") || starts_line && looks_narrow(head)
    } else {
        let line_feed = first_wide_line_feed(ahead).filter(|_| wide.width == 2 && !wide.big_endian);
        starts_line && line_feed.and_then(|at| narrow_length(head, at)).is_some_and(|length| length > 0)
    }
}

/// A narrow line feed looks wide if the next character begins with a zero, as `─` (00 25) does. The line after it
/// then seems to have an odd length.
fn first_wide_line_feed(bytes: &[u8]) -> Option<usize> {
    let first = memmem::find(bytes, WIDE_LINE_FEED)?;
    let next = memchr(b'\n', &bytes[first + 1..]).map(|at| first + 1 + at);
    let is_real = |&next: &usize| {
        bytes[next..].starts_with(WIDE_LINE_FEED)
            && (next - first) % 2 == 1
            && memchr(0, bytes) == Some(first + 1)
    };
    next.filter(is_real).or(Some(first))
}

/// Every letter of Gurmukhi and Gujarati (U+0A01 to U+0AFF) has a line feed for its second byte.
fn is_indic(head: &[u8]) -> bool {
    match *head {
        [first, b'\n', second, b'\n', ..] => ![first, second].iter().any(u8::is_ascii_whitespace),
        [first, b'\n', ..] => !first.is_ascii(),
        _ => false,
    }
}
