//! Reads a board file of any length in bounded memory.

use super::decode::{Unread, WholeLines};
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
        let wanted = WINDOW.max(unread.len());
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
        each(&sheet, &Facts { storage, ..Facts::default() })?;
        if is_last {
            return Ok(());
        }
        let used = sheet.text().len();
        unread.consume(used);
    }
}
