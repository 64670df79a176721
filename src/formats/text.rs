//! Lines and places in the text of a record, whose lines may end in LF, CRLF or CR.

/// A place on a line of more bytes than this is hard to find without its column.
const LONG_LINE: usize = 200;

pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// The line of an offset, and on a long line also its column. Both count from 1.
pub(super) fn locate(text: &str, offset: usize) -> (usize, Option<usize>) {
    let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
    let start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let length = before.len() - start + after.find(['\n', '\r']).unwrap_or(after.len());
    let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    (line_ends + 1, (length > LONG_LINE).then(|| before[start..].chars().count() + 1))
}

/// A line up to its `#` or `//`.
pub(super) fn without_comment(line: &str) -> &str {
    let line = line.split_once('#').map_or(line, |(before, _)| before);
    line.split_once("//").map_or(line, |(before, _)| before)
}
