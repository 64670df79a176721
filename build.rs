//! Writes the table of look-alike characters for `src/syntax/glyph.rs`.
//!
//! Only the characters that look like one other character are needed. Their table is an eighth of the size that
//! `unicode-security` has in a binary.

use std::path::PathBuf;
use std::{env, fs, io};

use unicode_security::skeleton;

/// The later planes of Unicode hold no letters or signs.
const LAST: char = '\u{3ffff}';

fn look_alike(character: char) -> Option<char> {
    let mut buffer = [0; 4];
    let mut parts = skeleton(character.encode_utf8(&mut buffer));
    parts.next().filter(|&plain| plain != character && parts.next().is_none())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let pairs: Vec<_> =
        ('\u{80}'..=LAST).filter_map(|character| Some((character, look_alike(character)?))).collect();
    let folder = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(PathBuf::from(folder).join("look_alikes.rs"), format!("&{pairs:?}"))
}
