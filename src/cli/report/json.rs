//! JSON that is safe to print.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// JSON escapes the low control characters; this also escapes those that it leaves.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if memchr::memchr2(0x7F, 0xC2, fragment.as_bytes()).is_none() {
            return out.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|c| match c.is_control() {
            true => write!(out, "\\u{:04x}", u32::from(c)),
            false => write!(out, "{c}"),
        })
    }
}

fn write_json(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Printable))?)
}

/// One line of JSON.
pub(crate) fn to_json(value: &impl Serialize) -> String {
    let mut json = Vec::with_capacity(128);
    write_json(value, &mut json).ok().and_then(|()| String::from_utf8(json).ok()).unwrap_or_default()
}

/// Writes an element for an [`Array`], on a line of its own.
pub(super) fn write_element(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    out.write_all(b",\n")?;
    write_json(value, out)
}

/// A JSON array that is written in pieces. Files are reported in parallel, so every element comes with a leading
/// comma, and the first comma is replaced by `[`.
#[derive(Default)]
pub(super) struct Array {
    is_open: bool,
}

impl Array {
    pub(super) fn push(&mut self, elements: &[u8], out: &mut dyn Write) -> io::Result<()> {
        match elements {
            [b',', rest @ ..] if !self.is_open => {
                self.is_open = true;
                out.write_all(b"[")?;
                out.write_all(rest)
            }
            _ => out.write_all(elements),
        }
    }

    pub(super) fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(if self.is_open { b"\n]\n" } else { b"[]\n" })
    }
}
