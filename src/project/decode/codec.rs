//! The encodings, and how to tell them apart.

use std::borrow::Cow;
use std::cmp::Reverse;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1252};

use super::switch::{self, Switch, Wide};
use crate::lint::Storage;
use crate::syntax::certain_rows;

/// How many bytes are used to guess an encoding.
const SAMPLE: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Codec {
    Utf8,
    /// UTF-8 with stray bytes of Windows-1252, as when two editors have saved one file.
    Mixed,
    Legacy(&'static Encoding),
    Wide(Wide),
    Binary,
}

impl Codec {
    /// What the first bytes tell: that a file is UTF-16 or UTF-32, or is binary.
    pub(super) fn detect_by_start(bytes: &[u8]) -> Option<Self> {
        let sample = &bytes[..bytes.len().min(4096)];
        if let Some(wide) = Wide::by_mark(sample) {
            return Some(Self::Wide(wide));
        }
        memchr::memchr(0, sample)?;
        let is_control = |byte: &u8| *byte < b' ' && !byte.is_ascii_whitespace();
        // The zeros may come from a part in another encoding.
        let narrow_start = match switch::to_wide(&bytes[..bytes.len().min(2 * sample.len())], true) {
            Switch::At(at, _) => Some(&bytes[..at]).filter(|start| !start.iter().any(is_control)),
            Switch::NoneBefore(_) => None,
        };
        if narrow_start.is_some_and(|start| start.contains(&b'\n')) {
            return None;
        }
        let zeros = |parity| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
        let (even, odd) = (zeros(0), zeros(1));
        if even.max(odd) * 5 > sample.len() && even.min(odd) * 20 < sample.len() {
            return Some(Self::Wide(Wide { width: 2, big_endian: even > odd, marked: false }));
        }
        let controls = sample.iter().filter(|byte| is_control(byte)).count();
        let is_text = narrow_start.is_some() && !sample.windows(3).any(|three| three == [0; 3]);
        (!is_text && controls >= 4 && controls * 20 > sample.len()).then_some(Self::Binary)
    }

    /// Tells the encodings apart in which ASCII stands for itself.
    pub(super) fn detect_narrow(bytes: &[u8]) -> Self {
        let Err(error) = str::from_utf8(bytes) else { return Self::Utf8 };
        let (valid_start, sample) = sample_from_line_at(bytes, error.valid_up_to());
        let stray: usize = sample.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
        if beyond_ascii(valid_start) > stray || bytes.starts_with("\u{feff}".as_bytes()) {
            return Self::Mixed;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, valid_start.len() + sample.len() == bytes.len());
        let legacy =
            [detector.guess(None, Utf8Detection::Deny), GBK, WINDOWS_1252, SHIFT_JIS, BIG5, EUC_KR, EUC_JP];
        let may_be_mixed = beyond_ascii(valid_start) + beyond_ascii(sample) > stray;
        let likeliest_first = may_be_mixed.then_some(Self::Mixed).into_iter().chain(legacy.map(Self::Legacy));
        // The detector knows prose, not boards: an encoding in which more rows make sense beats its guess.
        let scored = likeliest_first.filter_map(|codec| {
            let (text, is_lossless) = codec.decode(sample);
            is_lossless.then(|| (codec, certain_rows(&text)))
        });
        scored.min_by_key(|&(_, rows)| Reverse(rows)).map_or(Self::Legacy(WINDOWS_1252), |(codec, _)| codec)
    }

    /// The text, and whether every byte had a meaning. A byte order mark stays, as a character.
    pub(super) fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        match self {
            Self::Utf8 => (String::from_utf8_lossy(bytes), true),
            Self::Binary => ("".into(), false),
            Self::Mixed => {
                let parts = bytes.utf8_chunks().flat_map(|chunk| {
                    [chunk.valid().into(), WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0]
                });
                (parts.collect::<String>().into(), true)
            }
            Self::Legacy(encoding) => {
                let (text, malformed) = encoding.decode_without_bom_handling(bytes);
                (text, !malformed)
            }
            Self::Wide(Wide { width: 2, big_endian, .. }) => {
                Self::Legacy(if big_endian { encoding_rs::UTF_16BE } else { encoding_rs::UTF_16LE })
                    .decode(bytes)
            }
            Self::Wide(Wide { width, big_endian, .. }) => {
                let characters = || {
                    bytes
                        .chunks(width)
                        .map(|unit| char::from_u32(value(unit, big_endian)).filter(|_| unit.len() == width))
                };
                let text: String =
                    characters().map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
                (text.into(), characters().all(|found| found.is_some()))
            }
        }
    }

    /// How many of these bytes are whole lines. A carriage return at the very end may be half a line end.
    pub(super) fn whole_lines(self, bytes: &[u8]) -> usize {
        let (width, big_endian) = if let Self::Wide(Wide { width, big_endian, .. }) = self {
            (width, big_endian)
        } else {
            (1, false)
        };
        let last = bytes.len() / width;
        let mut units = bytes.chunks_exact(width).map(|unit| value(unit, big_endian)).enumerate();
        let end = units
            .rfind(|&(index, unit)| unit == u32::from(b'\n') || unit == u32::from(b'\r') && index + 1 < last);
        end.map_or(0, |(index, _)| (index + 1) * width)
    }

    pub(super) fn storage(self, is_lossless: bool) -> Storage {
        match self {
            Self::Utf8 => Storage::Utf8,
            Self::Binary => Storage::Binary,
            Self::Mixed => Storage::Guessed("a mix of UTF-8 and windows-1252"),
            Self::Legacy(encoding) => Storage::Guessed(encoding.name()),
            Self::Wide(Wide { width, marked, .. }) => {
                let name = if width == 2 { "UTF-16" } else { "UTF-32" };
                if marked && is_lossless { Storage::Marked(name) } else { Storage::Guessed(name) }
            }
        }
    }
}

/// The lines before the one with this offset, and some whole lines from that one on.
fn sample_from_line_at(bytes: &[u8], offset: usize) -> (&[u8], &[u8]) {
    let after_last_line = |bytes: &[u8]| memchr::memrchr2(b'\n', b'\r', bytes).map(|end| end + 1);
    let (before, rest) = bytes.split_at(after_last_line(&bytes[..offset]).unwrap_or(0));
    (before, rest.get(..SAMPLE).map_or(rest, |sample| &sample[..after_last_line(sample).unwrap_or(SAMPLE)]))
}

/// How many characters of UTF-8 these bytes hold that are not ASCII.
fn beyond_ascii(bytes: &[u8]) -> usize {
    bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii()).count()
}

/// The number that the bytes of one code unit stand for.
fn value(unit: &[u8], big_endian: bool) -> u32 {
    let append = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
    if big_endian { unit.iter().fold(0, append) } else { unit.iter().rev().fold(0, append) }
}
