//! The output of `--diff`, which is sent on as it is written.

use std::io::{self, Write};
use std::ops::Range;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::ChangeTag;

use super::output::{STRONG, styled};
use super::report::{SendChunk, TextSender};
use crate::ide::diff::LineDiff;
use crate::words::printable;

/// How many unchanged lines are shown on each side of a change.
const CONTEXT: usize = 3;

pub(super) struct UnifiedDiff<'a> {
    pub(super) name: &'a str,
    pub(super) old: &'a str,
    pub(super) new: &'a str,
    /// Whether the encoding changes too, which the lines do not show.
    pub(super) converts_to_utf8: bool,
}

impl UnifiedDiff<'_> {
    pub(super) fn send(&self, color: bool, send: SendChunk) {
        // A `TextSender` never fails.
        _ = self.write(color, &mut TextSender::new(send));
    }

    fn write(&self, color: bool, out: &mut dyn Write) -> io::Result<()> {
        let (strong, cyan) = (styled(color, STRONG), styled(color, AnsiColor::Cyan.on_default()));
        writeln!(out, "{strong}--- {0}\n+++ {0}{strong:#}", printable(self.name))?;
        if self.converts_to_utf8 {
            writeln!(out, "(the file is converted to UTF-8)")?;
        }
        let diff = LineDiff::new(self.old, self.new, Duration::from_secs(2));
        let mut lines = diff.lines();
        // How many lines of the diff, of the old text and of the new text have been passed.
        let (mut done, mut old_done, mut new_done) = (0, 0, 0);
        while let Some(hunk) = next_hunk(&diff.tags, done) {
            let count_without = |other| diff.tags[hunk.clone()].iter().filter(|&&tag| tag != other).count();
            let (old_count, new_count) = (count_without(ChangeTag::Insert), count_without(ChangeTag::Delete));
            let skipped = hunk.start - done;
            let old = header_range(old_done + skipped, old_count);
            let new = header_range(new_done + skipped, new_count);
            writeln!(out, "{cyan}@@ -{old} +{new} @@{cyan:#}")?;
            for (tag, line) in lines.by_ref().skip(skipped).take(hunk.len()) {
                write_line(tag, line, color, out)?;
            }
            (done, old_done, new_done) =
                (hunk.end, old_done + skipped + old_count, new_done + skipped + new_count);
        }
        out.flush()
    }
}

/// The first change at or after `from` with its context, joined with all later changes whose context touches it.
fn next_hunk(tags: &[ChangeTag], from: usize) -> Option<Range<usize>> {
    let is_change = |tag: &ChangeTag| *tag != ChangeTag::Equal;
    let first = from + tags[from..].iter().position(is_change)?;
    let mut end = first + 1;
    while let Some(unchanged) = tags[end..].iter().take(2 * CONTEXT + 1).position(is_change) {
        end += unchanged + 1;
    }
    Some(first.saturating_sub(CONTEXT)..tags.len().min(end + CONTEXT))
}

/// `START,COUNT`, as `diff -u` writes it: a count of 1 is left out, and an empty range names the line before it.
fn header_range(lines_before: usize, count: usize) -> String {
    match count {
        0 => format!("{lines_before},0"),
        1 => (lines_before + 1).to_string(),
        _ => format!("{},{count}", lines_before + 1),
    }
}

fn write_line(tag: ChangeTag, line: &str, color: bool, out: &mut dyn Write) -> io::Result<()> {
    let style = match tag {
        ChangeTag::Insert => styled(color, AnsiColor::Green.on_default()),
        ChangeTag::Delete => styled(color, AnsiColor::Red.on_default()),
        ChangeTag::Equal => Style::new(),
    };
    let content = line.trim_end_matches(['\n', '\r']);
    write!(out, "{style}{tag}")?;
    // Tabs are the one control character that is kept.
    for (index, piece) in content.split('\t').enumerate() {
        write!(out, "{}{}", if index > 0 { "\t" } else { "" }, printable(piece))?;
    }
    let end = match &line[content.len()..] {
        "" => "\n\\ No newline at end of file\n",
        // After a bare carriage return, a terminal would print the next line over this one.
        "\r" => "\\r\n",
        end => end,
    };
    write!(out, "{style:#}{end}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::fixture::seeded;

    fn written(old: &str, new: &str) -> String {
        let mut out = Vec::new();
        UnifiedDiff { name: "a", old, new, converts_to_utf8: false }.write(false, &mut out).unwrap();
        String::from_utf8(out).unwrap().replacen("--- a\n+++ a\n", "", 1)
    }

    #[test]
    fn a_bare_carriage_return_is_escaped() {
        assert_eq!(written("X\r", "x\r"), "@@ -1 +1 @@\n-X\\r\n+x\\r\n");
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn hunks_are_those_of_similar(changes in prop::collection::vec(0..12u8, 0..60)) {
            let text = |absent: u8| -> String {
                let present = changes.iter().enumerate().filter(|&(_, &change)| change != absent);
                present.map(|(number, _)| format!("{number}\n")).collect()
            };
            let (old, new) = (text(0), text(1));
            prop_assert_eq!(written(&old, &new), similar::TextDiff::from_lines(&old, &new).unified_diff().to_string());
        }
    }
}
