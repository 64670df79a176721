//! Clocks, memory and tables.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub(crate) fn table(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub(crate) fn milliseconds(action: impl FnOnce()) -> f64 {
    let start = Instant::now();
    action();
    start.elapsed().as_secs_f64() * 1000.0
}

/// Runs a shell command, in which `$BOARDLINT` is the binary and `$BENCH` this program. It may find faults in files.
pub(crate) fn shell(folder: &Path, script: &str) {
    let mut command = Command::new("sh");
    command.args(["-c", script]).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    command.env("BOARDLINT", env!("CARGO_BIN_EXE_boardlint")).env("BENCH", std::env::current_exe().unwrap());
    let status = command.status().unwrap();
    assert!(matches!(status.code(), Some(0 | 1)), "{script}: {status}");
}

/// The best wall time of a few runs, in milliseconds.
pub(crate) fn best(folder: &Path, runs: usize, script: &str) -> f64 {
    (0..runs).map(|_| milliseconds(|| shell(folder, script))).fold(f64::INFINITY, f64::min)
}

/// The peak resident memory of a command. This needs GNU time.
pub(crate) fn peak_megabytes(folder: &Path, command: &str) -> f64 {
    shell(folder, &format!("env time -q -f %M -o peak {command}"));
    std::fs::read_to_string(folder.join("peak")).unwrap().trim().parse::<f64>().unwrap() / 1024.0
}

/// The resident memory of a running process.
pub(crate) fn resident_megabytes(process: u32) -> f64 {
    let output = Command::new("ps").args(["-o", "rss=", "-p", &process.to_string()]).output().unwrap();
    String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().unwrap() / 1024.0
}

/// The processor time that a running process has used. This needs Linux, which counts it in hundredths of a second.
pub(crate) fn processor_milliseconds(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let fields = status.rsplit_once(')').unwrap().1.split_whitespace();
    fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap() * 10.0).sum()
}
