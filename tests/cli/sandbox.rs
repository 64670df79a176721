//! An empty folder to run the binary in, and boards to put there.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_boardlint");

/// A board with this picture in its top left corner. Rows are separated by white space.
fn board(size: usize, picture: &str) -> String {
    let rows = picture.split_whitespace().chain(std::iter::repeat("")).take(size);
    rows.map(|row| format!("{row:.<size$}\n")).collect()
}

pub(crate) fn go(picture: &str) -> String {
    board(9, picture)
}

pub(crate) fn gomoku(picture: &str) -> String {
    board(15, picture)
}

/// A white stone in atari at J9.
pub(crate) fn corner() -> String {
    go(".......xo")
}

/// As Windows saves it.
pub(crate) fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub(crate) const KILL: &str = "Case #1: Can kill in one move!!!\n";

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command, input: &[u8]) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The command need not read its input.
            scope.spawn(move || _ = stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}

pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, content);
        sandbox
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    /// Arguments are separated by spaces.
    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.run_with(arguments, "")
    }

    pub(crate) fn run_with(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(BINARY).args(arguments.split_whitespace()), input.as_ref())
    }

    /// Runs a script in Bash, with the binary on `PATH`.
    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> Run {
        let path =
            format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
        Run::of(self.command("bash").args(["-c", script]).env("PATH", path), b"")
    }

    fn reported(&self, key: &str, arguments: &str) -> Vec<String> {
        let found = self.run(&format!("check --output-format json {arguments}")).json();
        found
            .as_array()
            .unwrap()
            .iter()
            .map(|found| found[key].as_str().unwrap().replace('\\', "/"))
            .collect()
    }

    /// The rules that `check` reports with these arguments, in order.
    pub(crate) fn rules(&self, arguments: &str) -> Vec<String> {
        self.reported("rule", arguments)
    }

    /// The file of each diagnostic.
    pub(crate) fn files(&self, arguments: &str) -> Vec<String> {
        self.reported("file", arguments)
    }
}
