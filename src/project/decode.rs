//! Bytes to text and back.

use std::borrow::Cow;
use std::cmp::Reverse;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1252};

use crate::lint::Storage;
use crate::syntax::certain_rows;

/// How much of a file a guess goes by.
const SAMPLE: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Codec {
    Utf8,
    /// UTF-8 with stray bytes of Windows-1252, as when two editors have saved one file.
    Mixed,
    Legacy(&'static Encoding),
    /// UTF-16 or UTF-32, by the bytes in a unit.
    Wide {
        width: usize,
        big_endian: bool,
        marked: bool,
    },
    Binary,
}

impl Codec {
    /// `bytes` must not end inside a character of UTF-8.
    pub(super) fn detect(bytes: &[u8]) -> Self {
        Self::detect_by_start(bytes).unwrap_or_else(|| Self::detect_narrow(bytes))
    }

    /// What the first bytes tell: that a file has wide units, or is no text.
    pub(super) fn detect_by_start(bytes: &[u8]) -> Option<Self> {
        let wide = |width, big_endian, marked| Some(Self::Wide { width, big_endian, marked });
        let sample = &bytes[..bytes.len().min(4096)];
        match sample {
            [0xFF, 0xFE, 0, 0, ..] => return wide(4, false, true),
            [0, 0, 0xFE, 0xFF, ..] => return wide(4, true, true),
            [0xFF, 0xFE, ..] => return wide(2, false, true),
            [0xFE, 0xFF, ..] => return wide(2, true, true),
            _ => memchr::memchr(0, sample)?,
        };
        let zeros = |parity| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
        let (even, odd) = (zeros(0), zeros(1));
        if even.max(odd) * 5 > sample.len() && even.min(odd) * 20 < sample.len() {
            return wide(2, even > odd, false);
        }
        let controls = sample.iter().filter(|&&byte| byte < b' ' && !byte.is_ascii_whitespace()).count();
        (controls >= 4 && controls * 20 > sample.len()).then_some(Self::Binary)
    }

    /// Tells the encodings apart in which ASCII stands for itself.
    pub(super) fn detect_narrow(bytes: &[u8]) -> Self {
        let Err(error) = str::from_utf8(bytes) else { return Self::Utf8 };
        let (sound, sample) = sample_from_line_at(bytes, error.valid_up_to());
        let stray: usize = sample.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
        if beyond_ascii(sound) > stray || bytes.starts_with("\u{feff}".as_bytes()) {
            return Self::Mixed;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, sound.len() + sample.len() == bytes.len());
        let legacy =
            [detector.guess(None, Utf8Detection::Deny), GBK, WINDOWS_1252, SHIFT_JIS, BIG5, EUC_KR, EUC_JP];
        let may_be_mixed = beyond_ascii(sound) + beyond_ascii(sample) > stray;
        let likeliest_first = may_be_mixed.then_some(Self::Mixed).into_iter().chain(legacy.map(Self::Legacy));
        // The detector knows prose, not boards: an encoding in which more rows make sense beats its guess.
        let scored = likeliest_first.filter_map(|codec| {
            let (text, is_whole) = codec.decode(sample);
            is_whole.then(|| (codec, certain_rows(&text)))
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
            Self::Wide { width: 2, big_endian, .. } => {
                Self::Legacy(if big_endian { encoding_rs::UTF_16BE } else { encoding_rs::UTF_16LE })
                    .decode(bytes)
            }
            Self::Wide { width, big_endian, .. } => {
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
        let (width, big_endian) =
            if let Self::Wide { width, big_endian, .. } = self { (width, big_endian) } else { (1, false) };
        let last = bytes.len() / width;
        let mut units = bytes.chunks_exact(width).map(|unit| value(unit, big_endian)).enumerate();
        let end = units
            .rfind(|&(index, unit)| unit == u32::from(b'\n') || unit == u32::from(b'\r') && index + 1 < last);
        end.map_or(0, |(index, _)| (index + 1) * width)
    }

    pub(super) fn storage(self, is_whole: bool) -> Storage {
        match self {
            Self::Utf8 => Storage::Utf8,
            Self::Binary => Storage::Binary,
            Self::Mixed => Storage::Guessed("a mix of UTF-8 and windows-1252"),
            Self::Legacy(encoding) => Storage::Guessed(encoding.name()),
            Self::Wide { width, marked, .. } => {
                let name = if width == 2 { "UTF-16" } else { "UTF-32" };
                if marked && is_whole { Storage::Marked(name) } else { Storage::Guessed(name) }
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

fn value(unit: &[u8], big_endian: bool) -> u32 {
    let append = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
    if big_endian { unit.iter().fold(0, append) } else { unit.iter().rev().fold(0, append) }
}

/// A file's text, and how it was stored.
#[derive(Debug)]
pub(crate) struct Decoded {
    pub(crate) text: String,
    pub(crate) storage: Storage,
    codec: Codec,
    /// Kept for a guessed encoding, in which nothing new is ever written.
    original: Option<Vec<u8>>,
}

impl Decoded {
    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        let bytes = match Codec::detect_by_start(&bytes) {
            Some(_) => bytes,
            None => match String::from_utf8(bytes) {
                Ok(text) => return Self { text, storage: Storage::Utf8, codec: Codec::Utf8, original: None },
                Err(error) => error.into_bytes(),
            },
        };
        let codec = Codec::detect(&bytes);
        let (text, is_whole) = codec.decode(&bytes);
        // The mark of a wide encoding belongs to that encoding, not to the text.
        let text = if matches!(codec, Codec::Wide { .. }) {
            text.strip_prefix('\u{feff}').unwrap_or(&text)
        } else {
            &text
        };
        let (text, storage) = (text.to_owned(), codec.storage(is_whole));
        Self { text, storage, codec, original: matches!(storage, Storage::Guessed(_)).then_some(bytes) }
    }

    /// The text in an encoding that the file itself names, if that is known and had to be guessed.
    pub(crate) fn in_encoding(&self, name: &str) -> Option<Cow<'_, str>> {
        let encoding =
            Encoding::for_label(name.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())?;
        let original = self.original.as_ref().filter(|_| !matches!(self.codec, Codec::Wide { .. }))?;
        encoding.decode_without_bom_handling_and_without_replacement(original)
    }

    /// The bytes for a new text of this file: in its own encoding if that is still the storage, else UTF-8.
    pub(crate) fn encode<'a>(&'a self, text: &'a str, storage: Storage) -> Cow<'a, [u8]> {
        if let (Some(original), Storage::Guessed(_)) = (&self.original, storage) {
            return original.into();
        }
        let (Codec::Wide { width, big_endian, .. }, Storage::Marked(_)) = (self.codec, storage) else {
            return text.as_bytes().into();
        };
        let marked = format!("\u{feff}{text}");
        let units: Vec<u32> = if width == 2 {
            marked.encode_utf16().map(u32::from).collect()
        } else {
            marked.chars().map(u32::from).collect()
        };
        let byte =
            |unit: u32, index: usize| unit.to_le_bytes()[if big_endian { width - 1 - index } else { index }];
        units.into_iter().flat_map(|unit| (0..width).map(move |index| byte(unit, index))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_encodings_are_written_back_as_they_were() {
        let files: [&[u8]; 4] = [
            b"\xFF\xFEx\0\n\0",
            b"\xFE\xFF\0x\0\n",
            b"\xFF\xFE\0\0x\0\0\0\n\0\0\0",
            b"\0\0\xFE\xFF\0\0\0x\0\0\0\n",
        ];
        for bytes in files {
            let decoded = Decoded::new(bytes.to_vec());
            assert_eq!(decoded.text, "x\n");
            assert_eq!(decoded.encode(&decoded.text, decoded.storage), bytes);
        }
    }

    #[test]
    fn the_rows_tell_a_legacy_encoding() {
        let boards = [
            (GBK, "……·●○\n"),
            (SHIFT_JIS, "・・・・・・・●○\n"),
            (BIG5, "＋＋＋＋＋＋＋●○\n"),
            (EUC_KR, "……·●○\n"),
            (WINDOWS_1252, "…….xo\n"),
        ];
        for (encoding, row) in boards {
            let text = row.repeat(9);
            assert_eq!(Decoded::new(encoding.encode(&text).0.into_owned()).text, text, "{}", encoding.name());
        }
    }

    #[test]
    fn one_stray_byte_does_not_garble_utf8() {
        assert_eq!(Decoded::new(["………\n".as_bytes(), b"# caf\xE9\n"].concat()).text, "………\n# café\n");
    }

    #[test]
    fn a_stray_byte_far_from_the_rest_does_not_either() {
        let text = format!("●○\n{}", ".........\n".repeat(SAMPLE / 5));
        assert!(Decoded::new([text.as_bytes(), b"# caf\xE9\n"].concat()).text.starts_with("●○"));
    }

    #[test]
    fn one_zero_byte_does_not_make_a_file_binary() {
        assert_eq!(Decoded::new(b"....\0....\n".to_vec()).storage, Storage::Utf8);
        assert_eq!(
            Decoded::new(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x01".to_vec()).storage,
            Storage::Binary
        );
    }
}
