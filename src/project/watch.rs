//! Notices changes to the files that a board file's diagnostics depend on.

use std::path::Path;
use std::time::SystemTime;

use super::{CONFIG_NAME, answer_path};

/// The state of the nearest configuration and of the answer file. It takes a few look-ups and reads nothing.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Fingerprint {
    /// With how many folders up it is.
    config: Option<(usize, Stamp)>,
    answers: Option<Stamp>,
}

type Stamp = (Option<SystemTime>, u64);

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((metadata.modified().ok(), metadata.len()))
}

impl Fingerprint {
    /// `board_file` is absolute.
    pub(crate) fn of(board_file: &Path) -> Self {
        let mut folders = board_file.ancestors().enumerate().skip(1);
        Self {
            config: folders.find_map(|(depth, folder)| Some((depth, stamp(&folder.join(CONFIG_NAME))?))),
            answers: answer_path(board_file).and_then(|path| stamp(&path)),
        }
    }
}
