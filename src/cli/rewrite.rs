//! What `check --fix` and `format` share: showing and saving a changed file.

use std::io;
use std::time::Duration;

use anstyle::AnsiColor;
use similar::TextDiff;

use super::output::{self, Failure, STRONG, styled};
use crate::lint::Fixed;
use crate::lint::words::printable;
use crate::project::{self, BoardFile, Source, write_atomically};

/// Writes the file if it changed. What came from standard input goes to standard output, changed or not.
pub(super) fn save(source: &Source, file: &BoardFile, fixed: &Fixed) -> Result<(), Failure> {
    let bytes = file.decoded.encode(&fixed.text, fixed.storage);
    match source {
        Source::File(_) if fixed.fixes == 0 => Ok(()),
        Source::File(path) => Ok(write_atomically(path, |out| out.write_all(&bytes))?),
        Source::Stdin(_) => output::emit(None, |out| out.write_all(&bytes)),
    }
}

/// Standard input that is excluded still goes to standard output, for an editor would take nothing for its text.
pub(super) fn pass_on_if_excluded(sources: &[Result<Source, project::Error>]) -> Result<(), Failure> {
    if sources.iter().any(|source| matches!(source, Ok(Source::Stdin(_)))) {
        return Ok(());
    }
    output::emit(None, |out| io::copy(&mut io::stdin(), out).map(drop))
}

/// The change as a unified diff.
pub(super) fn diff(source: &Source, file: &BoardFile, fixed: &Fixed, color: bool) -> String {
    if fixed.fixes == 0 {
        return String::new();
    }
    let (name, strong) = (source.to_string(), styled(color, STRONG));
    let mut shown = format!("{strong}--- {0}\n+++ {0}{strong:#}\n", printable(&name));
    if fixed.storage != file.facts.storage {
        shown += "(the file is converted to UTF-8)\n";
    }
    // Past the time limit the diff is still right, only longer than it need be.
    let changes = TextDiff::configure()
        .timeout(Duration::from_secs(2))
        .diff_lines(file.decoded.text.as_str(), &*fixed.text);
    for line in changes.unified_diff().to_string().split_inclusive(['\n', '\r']) {
        let hue = match line.as_bytes() {
            [b'+', ..] => AnsiColor::Green.on_default(),
            [b'-', ..] => AnsiColor::Red.on_default(),
            [b'@', ..] => AnsiColor::Cyan.on_default(),
            _ => anstyle::Style::new(),
        };
        let (content, hue) = (line.trim_end_matches(['\n', '\r']), styled(color, hue));
        let safe = content.split('\t').map(printable).collect::<Vec<_>>().join("\t");
        shown += &format!("{hue}{safe}{hue:#}{}", &line[content.len()..]);
    }
    shown
}
