//! The entries of a GitLab Code Quality report.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::entry::ReportEntry;
use crate::lint::Severity;

/// Past this many different messages in a file, new ones share one count, which bounds the memory.
const MOST_COUNTED: usize = 100_000;

/// Gives each diagnostic of a file an id that survives moving it: a hash of its message, and how often that came
/// before.
#[derive(Default)]
pub(super) struct Fingerprints {
    repeats: FxHashMap<u64, usize>,
    uncounted: usize,
}

impl Fingerprints {
    pub(super) fn entry(&mut self, entry: &ReportEntry) -> Value {
        json!({
            "description": entry.message,
            "check_name": entry.rule,
            "fingerprint": self.next(entry),
            "severity": if entry.severity == Severity::Error { "major" } else { "minor" },
            "location": {"path": entry.file, "lines": {"begin": entry.start.line, "end": entry.end.line}},
        })
    }

    fn next(&mut self, entry: &ReportEntry) -> String {
        let identity = fnv1a(&format!("{}\0{}\0{}", entry.file, entry.rule, without_numbers(&entry.message)));
        let count = if self.repeats.len() < MOST_COUNTED || self.repeats.contains_key(&identity) {
            self.repeats.entry(identity).or_default()
        } else {
            &mut self.uncounted
        };
        *count += 1;
        format!("{identity:016x}{:x}", *count - 1)
    }
}

/// Numbers of lines and boards change when a finding only moves. The digits of a point such as `J9` stay.
fn without_numbers(message: &str) -> String {
    let mut is_in_word = false;
    let is_kept = |c: &char| {
        is_in_word = c.is_alphabetic() || is_in_word && c.is_ascii_digit();
        is_in_word || !c.is_ascii_digit()
    };
    message.chars().filter(is_kept).collect()
}

/// A hash that is the same on every platform and in every release, which the standard one does not promise.
fn fnv1a(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
