//! Decides whether a write may follow a symbolic link.

use std::path::{Path, PathBuf};

use super::host::has_host_extension;
use super::source::{BoardFile, answer_path};
use super::write::follow_links;

/// The files and folders on the command line. A link that was found in one of the folders must not lead out of them.
pub(crate) struct WriteScope<'a>(pub(crate) &'a [PathBuf]);

impl WriteScope<'_> {
    /// Why a board file must not be rewritten, if it must not.
    pub(crate) fn refuse_board_file(&self, path: &Path, file: &BoardFile) -> Option<String> {
        // It was read as a board file, so its fixes would turn the code or prose into comments.
        if file.settings.reading.host.is_none() && has_host_extension(&link_target(path)?) {
            return Some(refusal(path, "Markdown or source code"));
        }
        self.refuse_link_to_outside(path, path)
    }

    /// Why the answer file of a board file must not be written, if it must not.
    pub(crate) fn refuse_answer_file(&self, board_file: &Path, answers: &Path) -> Option<String> {
        match link_target(answers) {
            Some(target) if has_host_extension(&target) => Some(refusal(answers, "Markdown or source code")),
            Some(target)
                if answer_path(&target).is_some()
                    || board_file.canonicalize().is_ok_and(|own| own == target) =>
            {
                Some(refusal(answers, "a board file"))
            }
            _ => self.refuse_link_to_outside(board_file, answers),
        }
    }

    /// `written` is the board file itself or its answer file. A board file that was named may link to anywhere.
    fn refuse_link_to_outside(&self, board_file: &Path, written: &Path) -> Option<String> {
        if self.0.iter().any(|named| named == board_file) {
            return None;
        }
        // A walk follows no link to a folder, so only the file itself can lead out.
        let target = link_target(written)?;
        let is_inside =
            self.0.iter().any(|named| named.canonicalize().is_ok_and(|named| target.starts_with(named)));
        (!is_inside)
            .then(|| refusal(written, &format!("{}, outside the folders that were named", target.display())))
    }
}

/// The canonical path of the file that a link leads to, which need not exist. Nothing if this is not a link.
fn link_target(path: &Path) -> Option<PathBuf> {
    let target = follow_links(path.is_symlink().then_some(path)?).ok()?;
    let canonical =
        || Some(Path::new(".").join(target.parent()?).canonicalize().ok()?.join(target.file_name()?));
    Some(canonical().unwrap_or(target))
}

fn refusal(link: &Path, target: &str) -> String {
    format!("{} is left alone: it is a link to {target}", link.display())
}
