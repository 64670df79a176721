//! Adds test cases to a folder, as `001.in` and `001.ans`, `002.in` and so on. Never replaces a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Error;

pub(crate) struct NumberedFiles {
    folder: PathBuf,
    next: u64,
    digits: usize,
}

impl NumberedFiles {
    /// Makes the folder if need be. The numbers go on after the highest there, and have enough digits for
    /// `count` more, so that their names sort in order.
    pub(crate) fn new(folder: &Path, count: usize) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(Error::io("make the folder", folder.display()))?;
        let highest = highest_number(folder).map_err(Error::io("read", folder.display()))?;
        let digits = (highest + count as u64).to_string().len().max(3);
        Ok(Self { folder: folder.to_owned(), next: highest + 1, digits })
    }

    /// Writes both files or neither, and gives the path of the input.
    pub(crate) fn add(&mut self, input: &str, answers: &str) -> Result<PathBuf, Error> {
        let path = self.folder.join(format!("{:01$}.in", self.next, self.digits));
        create(&path, input)?;
        create(&path.with_extension("ans"), answers).inspect_err(|_| _ = fs::remove_file(&path))?;
        self.next += 1;
        Ok(path)
    }
}

fn highest_number(folder: &Path) -> io::Result<u64> {
    let mut highest = 0;
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        let number = name.to_str().and_then(|name| name.split('.').next()?.parse::<u32>().ok());
        highest = highest.max(number.unwrap_or(0));
    }
    Ok(highest.into())
}

fn create(path: &Path, text: &str) -> Result<(), Error> {
    let written = File::create_new(path).and_then(|mut file| {
        let written = file.write_all(text.as_bytes());
        drop(file);
        written.inspect_err(|_| _ = fs::remove_file(path))
    });
    written.map_err(Error::io("write", path.display()))
}
