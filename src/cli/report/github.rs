//! The workflow commands of GitHub Actions.

use std::io::{self, Write};

use super::record::Record;
use crate::words::printable;

fn escaped(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

pub(super) fn annotation(record: &Record, out: &mut dyn Write) -> io::Result<()> {
    let Record { start, end, rule, severity, .. } = record;
    let file = escaped(record.file).replace(':', "%3A").replace(',', "%2C");
    // GitHub takes columns only within one line.
    let columns = if start.line == end.line {
        format!(",col={},endColumn={}", start.column, end.column)
    } else {
        String::new()
    };
    let place = format!("file={file},line={},endLine={}{columns}", start.line, end.line);
    // The log shows only the message, so it repeats the place.
    let message = escaped(&format!("{}:{}:{}: {}", record.file, start.line, start.column, record.message));
    writeln!(out, "::{severity} title=boardlint ({rule}),{place}::{message}")
}
