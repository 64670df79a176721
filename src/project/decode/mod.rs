//! Bytes to text and back.

mod codec;
mod decoder;
mod switch;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use codec::Codec;
use decoder::Decoder;
pub(super) use decoder::{ReadBuffer, WholeLines};
use switch::Wide;

use crate::lint::Storage;

/// A file's text, and how it was stored.
#[derive(Debug)]
pub(crate) struct Decoded {
    pub(crate) text: String,
    pub(crate) storage: Storage,
    codec: Codec,
    /// Kept for binary data and for a guessed encoding, in which nothing new is ever written.
    original: Option<Vec<u8>>,
}

impl Decoded {
    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        let bytes = match memchr::memchr(0, &bytes) {
            Some(_) => bytes,
            None => match String::from_utf8(bytes) {
                Ok(text) => return Self { text, storage: Storage::Utf8, codec: Codec::Utf8, original: None },
                Err(error) => error.into_bytes(),
            },
        };
        let (mut decoder, mut text) = (Decoder::new(&bytes), String::new());
        decoder.decode(&bytes, true, &mut text);
        let (storage, codec) = (decoder.storage(), decoder.codec());
        Self {
            text,
            storage,
            codec,
            original: matches!(storage, Storage::Guessed(_) | Storage::Binary).then_some(bytes),
        }
    }

    /// The text alone, which frees the original bytes.
    pub(crate) fn into_text(self) -> String {
        self.text
    }

    /// The bytes that were decoded.
    pub(crate) fn bytes(&self) -> Cow<'_, [u8]> {
        self.encode(&self.text, self.storage)
    }

    /// The bytes for a new text of this file: in UTF-16 or UTF-32 if `storage` still says so, else in UTF-8.
    /// A file that stays in a guessed encoding gives its original bytes, whatever the text.
    pub(crate) fn encode<'a>(&'a self, text: &'a str, storage: Storage) -> Cow<'a, [u8]> {
        if let (Some(original), Storage::Guessed(_) | Storage::Binary) = (&self.original, storage) {
            return original.into();
        }
        let (Codec::Wide(Wide { width, big_endian, .. }), Storage::Marked(_)) = (self.codec, storage) else {
            return text.as_bytes().into();
        };
        let mut bytes = Vec::with_capacity((text.len() + 1) * width);
        let mut push = |unit: u32| match big_endian {
            true => bytes.extend(&unit.to_be_bytes()[4 - width..]),
            false => bytes.extend(&unit.to_le_bytes()[..width]),
        };
        push(0xFEFF);
        match width {
            2 => text.encode_utf16().map(u32::from).for_each(push),
            _ => text.chars().map(u32::from).for_each(push),
        }
        bytes.into()
    }
}
