//! What `check --fix` and `format` share: showing and saving a changed file.

use std::io;
use std::path::Path;
use std::time::Duration;

use anstyle::AnsiColor;
use similar::udiff::UnifiedHunkHeader;
use similar::{ChangeTag, group_diff_ops};

use super::output::{self, Failure, STRONG, styled};
use crate::ide::diff::LineDiff;
use crate::lint::{Fixed, Mode, fix};
use crate::project::{self, BoardFile, Source, WriteScope, has_host_extension};
use crate::words::printable;

/// The note for a board file that is a link to one in another language, which a fix would turn into a board file.
fn refusal_of_host(path: &Path, file: &BoardFile) -> Option<String> {
    let is_disguised = file.settings.reading.host.is_none()
        && path.is_symlink()
        && path.canonicalize().is_ok_and(|target| has_host_extension(&target));
    is_disguised.then(|| format!("{} is left alone: it is a link to Markdown or source code", path.display()))
}

/// The note for a board file, or its answer file, that is a link to somewhere that the call does not name.
pub(super) fn refusal_of_link(board_file: &Path, written: &Path, scope: &WriteScope) -> Option<String> {
    let (name, target) = (written.display(), scope.left_by(board_file, written)?);
    Some(format!(
        "{name} is left alone: it is a link to {}, outside the folders that were named",
        target.display()
    ))
}

/// The fixed text. For a file that must be left alone, that is its own text, with the note that says why.
pub(super) fn fix_if_allowed<'a>(
    source: &Source,
    file: &'a BoardFile,
    mode: Mode,
    scope: &WriteScope,
) -> (Fixed<'a>, Option<String>) {
    let unchanged = Fixed::unchanged(&file.decoded.text, file.file_info.storage);
    let fixed = fix(&file.decoded.text, file.game, &file.settings, &file.file_info, mode);
    let refusal = match source {
        Source::File(path) if fixed.fixes > 0 => {
            refusal_of_host(path, file).or_else(|| refusal_of_link(path, path, scope))
        }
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
    unified(
        &source.to_string(),
        &file.decoded.text,
        &fixed.text,
        fixed.storage != file.file_info.storage,
        color,
    )
}

pub(super) fn unified(name: &str, old: &str, new: &str, is_converted: bool, color: bool) -> String {
    let strong = styled(color, STRONG);
    let mut shown = format!("{strong}--- {0}\n+++ {0}{strong:#}\n", printable(name));
    if is_converted {
        shown += "(the file is converted to UTF-8)\n";
    }
    let LineDiff { old, new, steps } = LineDiff::new(old, new, Duration::from_secs(2));
    let cyan = styled(color, AnsiColor::Cyan.on_default());
    for hunk in group_diff_ops(steps, 3).iter().filter(|hunk| !hunk.is_empty()) {
        shown += &format!("{cyan}{}{cyan:#}\n", UnifiedHunkHeader::new(hunk));
        for change in hunk.iter().flat_map(|step| step.iter_changes(&old, &new)) {
            let hue = match change.tag() {
                ChangeTag::Insert => AnsiColor::Green.on_default(),
                ChangeTag::Delete => AnsiColor::Red.on_default(),
                ChangeTag::Equal => anstyle::Style::new(),
            };
            let (line, hue) = (change.value(), styled(color, hue));
            let content = line.trim_end_matches(['\n', '\r']);
            let safe = content.split('\t').map(printable).collect::<Vec<_>>().join("\t");
            let end = match &line[content.len()..] {
                "" => "\n\\ No newline at end of file\n",
                end => end,
            };
            shown += &format!("{hue}{}{safe}{hue:#}{end}", change.tag());
        }
    }
    shown
}
