//! Reads a board file of any length in bounded memory.

use super::decode::Codec;
use super::limits::{self, Limit};
use super::source::fill;
use super::{Error, Resolved, Source};
use crate::lint::{Facts, Storage};
use crate::syntax::{Sheet, Span, Stream, lines};

/// How much is read at a time: little enough to stay in the processor's cache.
const WINDOW: usize = 128 << 10;

/// A line without an end in this many bytes is over the limit in every encoding.
const ENDLESS_LINE: usize = 4 * limits::LINE + 8;

/// How far to look for the rows that tell the game.
const LONGEST_PREAMBLE: usize = 8 << 20;

/// Hands over the file part by part. See [`Stream`] for what a part's boards are worth.
pub(crate) fn stream<E: From<Error>>(
    source: &Source,
    resolved: &Resolved,
    mut each: impl FnMut(&Sheet, &Facts) -> Result<(), E>,
) -> Result<(), E> {
    let mut reader = source.open()?.0;
    let (mut unread, mut known_stream) = (Unread::default(), None);
    loop {
        // At least as much again, so that text which stays unread is not scanned too often.
        let wanted = WINDOW.max(unread.raw.len() + unread.decoded.len());
        let is_last = !fill(&mut reader, &mut unread.raw, wanted).map_err(Error::io("read", source))?;
        let WholeLines { text, storage, bytes_after } = unread.whole_lines(is_last);
        // Binary data is not read to its end, but a first line that is too long is named as that.
        let is_last = is_last || storage == Storage::Binary && bytes_after < WINDOW;

        let lines_before = known_stream.as_ref().map_or(0, Stream::lines_read);
        limits::check_lines(text, lines_before).map_err(|limit| source.over(limit))?;
        if bytes_after > ENDLESS_LINE {
            let whole_lines = lines(text, Span::new(0, text.len())).count();
            return Err(source.over(Limit::Line(lines_before + whole_lines + 1)).into());
        }
        let stream = match &mut known_stream {
            Some(stream) => stream,
            None => match source.game(resolved, text, storage) {
                Err(_) if !is_last && text.len() < LONGEST_PREAMBLE => continue,
                game => known_stream.insert(Stream::new(game?, resolved.settings.variant)),
            },
        };
        let sheet = stream.read(text, is_last);
        each(&sheet, &Facts { storage, answers: None })?;
        if is_last {
            return Ok(());
        }
        let used = sheet.text().len();
        unread.consume(used);
    }
}

/// The part of a file that has been fetched but not read. UTF-8 is read where it lies in `raw`; any other encoding
/// is first moved to `decoded`.
#[derive(Default)]
struct Unread {
    raw: Vec<u8>,
    decoded: String,
    /// How much of `raw` is in `decoded` already.
    moved: usize,
    codec: Option<Codec>,
}

struct WholeLines<'a> {
    text: &'a str,
    storage: Storage,
    /// The length of the unfinished line after them.
    bytes_after: usize,
}

impl Unread {
    fn whole_lines(&mut self, is_last: bool) -> WholeLines<'_> {
        let codec =
            self.codec.get_or_insert_with(|| Codec::detect_by_start(&self.raw).unwrap_or(Codec::Utf8));
        let end = if is_last { self.raw.len() } else { codec.whole_lines(&self.raw) };
        let bytes_after = self.raw.len() - end;
        // A file is taken for UTF-8 until its first byte that is not.
        if *codec == Codec::Utf8 {
            if let Ok(text) = str::from_utf8(&self.raw[..end]) {
                return WholeLines { text, storage: Storage::Utf8, bytes_after };
            }
            *codec = Codec::detect_narrow(&self.raw[..end]);
        }
        self.decoded += &codec.decode(&self.raw[self.moved..end.max(self.moved)]).0;
        self.moved = end.max(self.moved);
        WholeLines { text: &self.decoded, storage: codec.storage(true), bytes_after }
    }

    fn consume(&mut self, length: usize) {
        if self.codec == Some(Codec::Utf8) {
            self.raw.drain(..length);
        } else {
            self.decoded.drain(..length);
            self.raw.drain(..std::mem::take(&mut self.moved));
        }
    }
}
