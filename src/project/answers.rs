//! Writes answer files.

use std::io::{self, Write};
use std::path::Path;

use super::source::is_regular_file;
use super::{Decoded, Error, Source, rewrite, write_atomically};
use crate::lint::AnswerFile;

/// Creates or replaces an answer file.
pub(crate) fn write_answers(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    is_regular_file(path)?;
    write_atomically(path, content)
}

/// Replaces an answer file, unless it has changed since `old` was read from it.
pub(crate) fn rewrite_answers(path: &Path, old: &AnswerFile, new: &str) -> Result<(), Error> {
    // `rewrite` compares bytes, and `old` has only decoded text. So read the file again, and use its bytes if its
    // text is still the same.
    let again = Source::File(path.to_owned()).read().ok().filter(|again| again.text == old.text);
    rewrite(path, &again.as_ref().map_or(old.text.as_bytes().into(), Decoded::bytes), new.as_bytes())
}
