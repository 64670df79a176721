//! Writes files so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::Duration;

use tempfile::{Builder, SpooledTempFile};

use super::Error;

/// Writes beside the file and renames, keeping its mode and any symbolic link to it.
pub(crate) fn write_atomically(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    replace(path, content).map_err(Error::io("write", path.display()))
}

/// Like [`write_atomically`], for a file that held `old` when it was read. If it no longer does, nothing is written.
pub(crate) fn rewrite(path: &Path, old: &[u8], new: &[u8]) -> Result<(), Error> {
    let is_unchanged = || match has_content(path, old) {
        Ok(true) => Ok(()),
        // The same fix may already have been made through a link to the file.
        Ok(false) if has_content(path, new)? => Ok(()),
        Ok(false) => Err(io::Error::other("it was changed after it was read, so it is left as it is")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(io::Error::other("it was deleted after it was read, so nothing is written"))
        }
        Err(error) => Err(error),
    };
    let replaced = match fs::metadata(path) {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is a pipe or a device, expected a file")),
        Ok(found) => write_and_rename(path, Some(&found), |out| out.write_all(new), is_unchanged),
        Err(error) => is_unchanged().and(Err(error)),
    };
    replaced.map_err(Error::io("write", path.display()))
}

/// Compares the bytes, since two quick saves can have the same modification time. That time is used only to notice a
/// save during the comparison.
fn has_content(path: &Path, mut expected: &[u8]) -> io::Result<bool> {
    let stamp = || fs::metadata(path).map(|found| (found.is_file(), found.len(), found.modified().ok()));
    let before @ (true, ..) = stamp()? else { return Ok(false) };
    let mut file = BufReader::with_capacity(64 << 10, File::open(path)?);
    loop {
        let found = file.fill_buf()?;
        let length = found.len();
        match expected.strip_prefix(found) {
            Some(rest) if length > 0 => expected = rest,
            rest => return Ok(rest.is_some_and(<[u8]>::is_empty) && stamp()? == before),
        }
        file.consume(length);
    }
}

fn write_to(file: &File, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    content(&mut writer)?;
    writer.flush()
}

fn replace(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if is_windows_device(path) {
        return write_to(&File::options().write(true).open(path)?, content);
    }
    let old = fs::metadata(path).ok();
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start));
    if is_descriptor || old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device, a pipe or a file that the shell holds open cannot be replaced.
        return write_to(&File::options().append(true).open(path)?, content);
    }
    write_and_rename(path, old.as_ref(), content, || Ok(()))
}

/// Such as `NUL`, `CON` or `\\.\pipe\name`.
fn is_windows_device(path: &Path) -> bool {
    let is_device = |first: Component| matches!(first, Component::Prefix(prefix) if matches!(prefix.kind(), Prefix::DeviceNS(_)));
    cfg!(windows)
        && std::path::absolute(path).is_ok_and(|path| path.components().next().is_some_and(is_device))
}

/// `last_check` runs after the slow writing and syncing, just before the rename, and can cancel it.
fn write_and_rename(
    path: &Path,
    old: Option<&fs::Metadata>,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    last_check: impl Fn() -> io::Result<()>,
) -> io::Result<()> {
    if old.is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    let target = follow_links(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created like any new file, so that it gets the usual mode if it replaces none.
    let mut temporary =
        Builder::new().prefix(".boardlint-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        keep_owner(temporary.as_file(), old);
        temporary.as_file().set_permissions(old.permissions())?;
    }
    write_to(temporary.as_file(), content)?;
    temporary.as_file().sync_data()?;
    // A virus scanner or an indexer holds a file only for a moment.
    for _ in 0..20 {
        last_check()?;
        // Unlike `persist`, this can replace a file that another program has open, if that one allows it.
        match fs::rename(temporary.path(), &target) {
            Err(error) if is_in_use(&error) => std::thread::sleep(Duration::from_millis(50)),
            renamed => return renamed.map(|()| temporary.disable_cleanup(true)),
        }
    }
    Err(io::Error::other("another program has it open, or access to it is denied"))
}

/// Windows reports a file that is held open as `ERROR_ACCESS_DENIED` or `ERROR_SHARING_VIOLATION`.
fn is_in_use(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32))
}

/// The file that a path leads to, which need not exist yet.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..40 {
        match fs::read_link(&target) {
            Ok(next) => target = target.parent().unwrap_or(Path::new("")).join(next),
            Err(_) => return Ok(target),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// Only a privileged user can change a file's owner, so a failure is ignored.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::MetadataExt;
    _ = std::os::unix::fs::fchown(file, Some(old.uid()), Some(old.gid()));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}

/// Output that is held back until it is known to be right: in memory at first, then in a temporary file.
pub(crate) struct Spool(SpooledTempFile);

impl Spool {
    pub(crate) fn new() -> Self {
        Self(SpooledTempFile::new(4 << 20))
    }

    pub(crate) fn push(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.0.write_all(bytes).map_err(Error::io("write", "a temporary file"))
    }

    pub(crate) fn copy_to(&mut self, output: &mut dyn Write) -> io::Result<()> {
        self.0.rewind()?;
        io::copy(&mut self.0, output).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_rewritten_only_if_it_holds_what_was_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.go9");
        for changed in ["olD", "ol", "older", ""] {
            fs::write(&path, changed).unwrap();
            assert!(rewrite(&path, b"old", b"new").unwrap_err().to_string().contains("was changed"));
            assert_eq!(fs::read_to_string(&path).unwrap(), changed);
        }
        fs::write(&path, "old").unwrap();
        rewrite(&path, b"old", b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");

        fs::remove_file(&path).unwrap();
        assert!(rewrite(&path, b"new", b"newer").unwrap_err().to_string().contains("was deleted"));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}
