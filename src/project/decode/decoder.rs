//! Decodes a file from start to end, through any change of encoding.

use super::codec::Codec;
use super::switch::{self, Switch, Wide};
use crate::lint::Storage;

/// How much is decoded in one step, which bounds the copy that a step makes.
const STEP: usize = 256 << 10;

pub(super) struct Decoder {
    /// The encoding of the text that is not UTF-16 or UTF-32. It is UTF-8 until a byte shows otherwise.
    narrow: Codec,
    /// The encoding of the next byte, unless that is narrow.
    wide: Option<Wide>,
    /// The encoding of the first text, and of the first that differs from it.
    first: Option<Codec>,
    other: Option<Codec>,
    /// Whether nothing has been decoded since the start of the file or the last change.
    is_fresh: bool,
    /// Whether every byte had a meaning.
    is_lossless: bool,
}

impl Decoder {
    pub(super) fn new(start: &[u8]) -> Self {
        let (narrow, wide) = match Codec::detect_by_start(start) {
            Some(Codec::Wide(wide)) => (Codec::Utf8, Some(wide)),
            other => (other.unwrap_or(Codec::Utf8), None),
        };
        Self { narrow, wide, first: None, other: None, is_fresh: true, is_lossless: true }
    }

    /// The first lines of these bytes, if they and all before them are UTF-8 and so need no decoding.
    fn pass_through<'a>(&mut self, bytes: &'a [u8], is_last: bool) -> Option<&'a str> {
        if self.wide.is_some() || self.other.is_some() || self.codec() != Codec::Utf8 {
            return None;
        }
        let Switch::NoneBefore(end) = switch::to_wide(bytes, is_last) else { return None };
        let end = if is_last { end } else { Codec::Utf8.whole_lines(&bytes[..end]) };
        let text = simdutf8::basic::from_utf8(&bytes[..end]).ok()?;
        self.is_fresh = false;
        Some(text)
    }

    /// Appends whole lines to the text, or all if `is_last`. Gives the number of bytes that it used.
    pub(super) fn decode(&mut self, bytes: &[u8], is_last: bool, text: &mut String) -> usize {
        let mut rest = bytes;
        loop {
            let switch = match self.wide {
                Some(wide) => switch::to_narrow(rest, wide, self.is_fresh, is_last),
                None if self.narrow == Codec::Binary => Switch::NoneBefore(rest.len()),
                None => switch::to_wide(rest, is_last),
            };
            match switch {
                Switch::At(at, wide) => {
                    self.append(&rest[..at], text);
                    (rest, self.wide, self.is_fresh) = (&rest[at..], wide, true);
                }
                Switch::NoneBefore(end) => {
                    let codec = self.wide.map_or(self.narrow, Codec::Wide);
                    let end = if is_last { end } else { codec.whole_lines(&rest[..end]) };
                    self.append(&rest[..end], text);
                    return bytes.len() - rest.len() + end;
                }
            }
        }
    }

    fn append(&mut self, mut bytes: &[u8], text: &mut String) {
        if bytes.is_empty() {
            return;
        } else if self.wide.is_none() && self.narrow == Codec::Utf8 {
            self.narrow = Codec::detect_narrow(bytes);
        }
        let codec = self.wide.map_or(self.narrow, Codec::Wide);
        if self.first.is_none() && !self.is_fresh {
            // What came before was passed as UTF-8.
            self.first = Some(Codec::Utf8);
        }
        let is_wide = |codec| matches!(codec, Codec::Wide(_));
        match self.first {
            Some(first) if is_wide(first) != is_wide(codec) => self.other = Some(codec),
            Some(Codec::Wide(_)) => {}
            _ => self.first = Some(codec),
        }
        // Only the byte order mark at the start of a narrow file is part of the text.
        let mut drops_mark = std::mem::take(&mut self.is_fresh) && (is_wide(codec) || self.other.is_some());
        while !bytes.is_empty() {
            let lines = bytes.get(..STEP).map(|step| codec.whole_lines(step)).filter(|&length| length > 0);
            let (step, rest) = bytes.split_at(lines.unwrap_or(bytes.len()));
            let (decoded, is_lossless) = codec.decode(step);
            text.push_str(decoded.strip_prefix('\u{feff}').filter(|_| drops_mark).unwrap_or(&decoded));
            (bytes, drops_mark, self.is_lossless) = (rest, false, self.is_lossless && is_lossless);
        }
    }

    /// The encoding that the file begins in.
    pub(super) fn codec(&self) -> Codec {
        self.first.unwrap_or(self.narrow)
    }

    pub(super) fn storage(&self) -> Storage {
        let Some(other) = self.other else { return self.codec().storage(self.is_lossless) };
        let is_utf32 =
            [self.codec(), other].iter().any(|codec| matches!(codec, Codec::Wide(Wide { width: 4, .. })));
        Storage::Guessed(match (self.narrow, is_utf32) {
            (Codec::Utf8, false) => "a mix of UTF-8 and UTF-16",
            (Codec::Utf8, true) => "a mix of UTF-8 and UTF-32",
            (_, false) => "a mix of a legacy encoding and UTF-16",
            (_, true) => "a mix of a legacy encoding and UTF-32",
        })
    }
}

/// The bytes of a stream that have been fetched but not parsed. UTF-8 is parsed in place in `raw`; any other
/// encoding is first decoded into `decoded`.
#[derive(Default)]
pub(in crate::project) struct ReadBuffer {
    /// The caller appends to this.
    pub(in crate::project) raw: Vec<u8>,
    decoded: String,
    is_decoding: bool,
    /// How much of `raw` is in `decoded` already.
    moved: usize,
    decoder: Option<Decoder>,
}

pub(in crate::project) struct WholeLines<'a> {
    pub(in crate::project) text: &'a str,
    pub(in crate::project) storage: Storage,
    /// What is held back: an unfinished line, and at most a few KiB more.
    pub(in crate::project) bytes_after: usize,
}

impl ReadBuffer {
    pub(in crate::project) fn len(&self) -> usize {
        self.raw.len() + self.decoded.len()
    }

    pub(in crate::project) fn whole_lines(&mut self, is_last: bool) -> WholeLines<'_> {
        let decoder = self.decoder.get_or_insert_with(|| Decoder::new(&self.raw));
        if !self.is_decoding
            && let Some(text) = decoder.pass_through(&self.raw, is_last)
        {
            return WholeLines { text, storage: Storage::Utf8, bytes_after: self.raw.len() - text.len() };
        }
        self.is_decoding = true;
        self.moved += decoder.decode(&self.raw[self.moved..], is_last, &mut self.decoded);
        let text = if is_last {
            &self.decoded
        } else {
            &self.decoded[..Codec::Utf8.whole_lines(self.decoded.as_bytes())]
        };
        WholeLines {
            text,
            storage: decoder.storage(),
            bytes_after: self.raw.len() - self.moved + self.decoded.len() - text.len(),
        }
    }

    /// Drops the first bytes of the text that `whole_lines` gave.
    pub(in crate::project) fn consume(&mut self, length: usize) {
        if self.is_decoding {
            self.decoded.drain(..length);
            self.raw.drain(..std::mem::take(&mut self.moved));
        } else {
            self.raw.drain(..length);
        }
    }
}
