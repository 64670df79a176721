//! What `check --fix` and `format` share: showing and saving a changed file.

use std::io;

use super::output::{self, Failure};
use super::report::SendChunk;
use super::unified_diff::UnifiedDiff;
use crate::lint::{FixMode, Fixed, fix};
use crate::project::{self, BoardFile, Source, WriteScope};

/// The fixed text. For a file that must be left alone, that is its own text, with the note that says why.
pub(super) fn fix_if_allowed<'a>(
    source: &Source,
    file: &'a BoardFile,
    mode: FixMode,
    scope: &WriteScope,
) -> (Fixed<'a>, Option<String>) {
    let unchanged = Fixed::unchanged(&file.decoded.text, file.file_info.storage);
    let fixed = fix(&file.decoded.text, file.game, &file.settings, &file.file_info, mode);
    let refusal = match source {
        Source::File(path) if fixed.fixes > 0 => scope.refuse_board_file(path, file),
        _ => None,
    };
    (if refusal.is_some() { unchanged } else { fixed }, refusal)
}

/// Writes the file if it changed. What came from standard input goes to standard output, changed or not.
pub(super) fn save(source: &Source, file: &BoardFile, fixed: &Fixed) -> Result<(), Failure> {
    let bytes = || file.decoded.encode(&fixed.text, fixed.storage);
    match source {
        Source::File(_) if fixed.fixes == 0 => Ok(()),
        Source::File(path) => Ok(project::rewrite(path, &file.decoded.bytes(), &bytes())?),
        Source::Stdin(_) => output::emit(None, |out| out.write_all(&bytes())),
    }
}

/// Standard input that is excluded still goes to standard output, or an editor would replace its buffer with nothing.
pub(super) fn pass_on_if_excluded(sources: &[Result<Source, project::Error>]) -> Result<(), Failure> {
    if sources.iter().any(|source| matches!(source, Ok(Source::Stdin(_)))) {
        return Ok(());
    }
    output::emit(None, |out| io::copy(&mut io::stdin(), out).map(drop))
}

/// Sends the fixes as a unified diff, if there are any.
pub(super) fn send_diff(source: &Source, file: &BoardFile, fixed: &Fixed, color: bool, send: SendChunk) {
    if fixed.fixes > 0 {
        let (name, converts_to_utf8) = (&source.to_string(), fixed.storage != file.file_info.storage);
        UnifiedDiff { name, old: &file.decoded.text, new: &fixed.text, converts_to_utf8 }.send(color, send);
    }
}
