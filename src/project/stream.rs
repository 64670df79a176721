//! Reads a board file of any length in bounded memory.

use super::ahead::{ReadAhead, WINDOW};
use super::decode::Codec;
use super::limits::{self, Limit};
use super::{Error, Resolved, Source};
use crate::lint::{Facts, Storage};
use crate::syntax::{Sheet, Span, Stream, lines};

/// A line without an end in this many bytes is over the limit in every encoding.
const ENDLESS_LINE: usize = 4 * limits::LINE + 8;

/// Hands over the file part by part. See [`Stream`] for what a part's boards are worth.
pub(crate) fn stream<E: From<Error>>(
    source: &Source,
    resolved: &Resolved,
    mut each: impl FnMut(&Sheet, &Facts) -> Result<(), E>,
) -> Result<(), E> {
    let reader = ReadAhead::new(source.open()?.0).map_err(Error::io("read", source))?;
    // UTF-8 is read where it lies in `raw`. Other encodings are moved to `decoded` first.
    let (mut raw, mut decoded) = (Vec::new(), String::new());
    let (mut known_codec, mut known_stream) = (None, None);
    loop {
        let wanted = WINDOW.max(raw.len() + decoded.len());
        let is_last = !reader.fill(&mut raw, wanted).map_err(Error::io("read", source))?;
        let codec = known_codec.get_or_insert_with(|| Codec::detect_by_start(&raw).unwrap_or(Codec::Utf8));
        let end = if is_last { raw.len() } else { codec.whole_lines(&raw) };
        let in_place = if *codec == Codec::Utf8 { str::from_utf8(&raw[..end]).ok() } else { None };
        if in_place.is_none() {
            *codec = if *codec == Codec::Utf8 { Codec::detect_narrow(&raw[..end]) } else { *codec };
            decoded += &codec.decode(&raw[..end]).0;
        }
        let (text, facts) =
            (in_place.unwrap_or(&decoded), Facts { storage: codec.storage(true), answers: None });

        let lines_before = known_stream.as_ref().map_or(0, Stream::lines_read);
        limits::check_lines(text, lines_before).map_err(|limit| source.over(limit))?;
        if raw.len() - end > ENDLESS_LINE {
            let whole_lines = lines(text, Span::new(0, text.len())).count();
            return Err(source.over(Limit::Line(lines_before + whole_lines + 1)).into());
        } else if end == 0 && !is_last {
            continue;
        }
        let stream = match &mut known_stream {
            Some(stream) => stream,
            None => known_stream
                .insert(Stream::new(source.game(resolved, text, facts.storage)?, resolved.settings.variant)),
        };
        let is_last = is_last || facts.storage == Storage::Binary;
        let sheet = stream.read(text, is_last);
        each(&sheet, &facts)?;
        if is_last {
            return Ok(());
        }
        let used = sheet.text().len();
        if in_place.is_some() {
            raw.drain(..used);
        } else {
            decoded.drain(..used);
            raw.drain(..end);
        }
    }
}
