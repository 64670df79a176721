//! Finds the board files that a call names.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::{DirEntry, WalkBuilder};
use rustc_hash::FxHashSet;

use super::resolve::game_by_extension;
use super::{CONFIG_NAME, Error, Resolver, Source};

/// The sources in a stable order, each once. A path that cannot be walked is an error in their midst.
pub(crate) fn discover(
    paths: &[PathBuf],
    stdin_name: Option<&Path>,
    resolver: &Arc<Resolver>,
) -> Result<Vec<Result<Source, Error>>, Error> {
    let (mut found, mut folders, mut excluded) = (Vec::new(), Vec::new(), false);
    for path in paths {
        let source = Source::from_argument(path, stdin_name);
        let is_folder = matches!(source, Source::File(_)) && path.is_dir();
        match source.path() {
            Some(path) if resolver.flags.force_exclude && resolver.is_excluded(path, is_folder)? => {
                excluded = true
            }
            _ if is_folder => {
                folders.push(path.display().to_string());
                found.extend(walk(path, resolver)?);
            }
            _ => found.push(Ok(source)),
        }
    }
    if found.is_empty() && !excluded {
        return Err(Error::NoFiles(folders.join(", ")));
    }
    if paths.len() > 1 {
        // A broken configuration is told once, rather than for each file that is named.
        found.iter().flatten().try_for_each(|source| resolver.resolve(source.path()).map(drop))?;
        let mut seen = FxHashSet::default();
        found.retain(|source| {
            source
                .as_ref()
                .map_or(true, |source| seen.insert(source.path().map(|path| resolver.absolute(path))))
        });
    }
    Ok(found)
}

fn walk(folder: &Path, resolver: &Arc<Resolver>) -> Result<Vec<Result<Source, Error>>, Error> {
    let pruner = Arc::clone(resolver);
    let is_wanted = move |entry: &DirEntry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        // A broken configuration is reported when a file below it is looked at.
        !is_folder || entry.file_name() != ".git" && !pruner.is_excluded(entry.path(), true).unwrap_or(false)
    };
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for entry in WalkBuilder::new(folder).hidden(false).require_git(false).filter_entry(is_wanted).build() {
        match entry {
            Ok(entry) if is_board_file(&entry, resolver)? => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => errors.extend(unreadable(error)),
        }
    }
    files.sort_unstable_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
    let shown = |path: PathBuf| path.strip_prefix(".").map(Path::to_owned).unwrap_or(path);
    Ok(errors
        .into_iter()
        .map(Err)
        .chain(files.into_iter().map(|path| Ok(Source::File(shown(path)))))
        .collect())
}

/// A bad line in a `.gitignore` is Git's business, but a folder that cannot be read may hide boards.
fn unreadable(error: ignore::Error) -> Option<Error> {
    let ignore::Error::WithPath { path, err } = error else { return None };
    let cause = err.io_error().map(|cause| io::Error::from(cause.kind()))?;
    Some(Error::io("read", path.display())(cause))
}

fn is_board_file(entry: &DirEntry, resolver: &Resolver) -> Result<bool, Error> {
    let path = entry.path();
    // A broken link is kept, so that it is reported. Pipes, devices and links to folders are passed over.
    let is_file = entry
        .file_type()
        .is_some_and(|kind| kind.is_file() || kind.is_symlink() && (path.is_file() || !path.exists()));
    Ok(is_file && is_board_path(path, resolver)?)
}

/// Whether a file of this name is a board file, and is not excluded. It need not exist.
pub(crate) fn is_board_path(path: &Path, resolver: &Resolver) -> Result<bool, Error> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    // Emacs's lock files and macOS's resource forks borrow the name of a board file.
    if name.starts_with(b".#") || name.starts_with(b"._") {
        return Ok(false);
    }
    let has_extension =
        |wanted: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    let is_judge_input = has_extension("in");
    // Kattis keeps inputs there that are wrong on purpose.
    if is_judge_input && path.iter().any(|part| part == OsStr::new("invalid_input")) {
        return Ok(false);
    }
    let is_wanted = game_by_extension(path).is_some()
        || is_judge_input && resolver.flags.game.is_some()
        || resolver.named_with_game(path)?.is_some_and(|with_game| {
            is_judge_input || with_game && !has_extension("ans") && name != CONFIG_NAME.as_bytes()
        });
    Ok(is_wanted && !resolver.is_excluded(path, false)?)
}
