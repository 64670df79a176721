//! Follows Markdown's quotes, lists and fences line by line, by CommonMark's rules, to find the fences of boards.

use crate::board::Game;

/// More quotes and lists within each other than this are text.
const DEEPEST: usize = 32;

/// From this many columns of indentation on, a line opens and closes nothing.
const CODE_INDENT: usize = 4;

/// What is open between two lines.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::syntax) struct MarkdownState {
    containers: Vec<Container>,
    fence: Option<Fence>,
    is_in_paragraph: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Container {
    Quote,
    /// A list item whose content is indented by this many columns.
    Item(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Fence {
    mark: u8,
    length: usize,
    indent: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MarkdownLine {
    Prose,
    /// It opens a fence, which may be tagged with a game.
    Opening(Option<Game>),
    /// It stands in a fence, and its content begins at this byte.
    Code(usize),
    Closing,
}

/// A place in a line. A tab may be passed in part.
#[derive(Clone, Copy)]
struct LineCursor<'a> {
    rest: &'a [u8],
    column: usize,
}

impl LineCursor<'_> {
    /// Passes at most this many columns of white space, and says how many.
    fn indent(&mut self, most: usize) -> usize {
        let start = self.column;
        while let Some(&byte @ (b' ' | b'\t')) = self.rest.first().filter(|_| self.column - start < most) {
            self.column += 1;
            self.rest = &self.rest[usize::from(byte == b' ' || self.column.is_multiple_of(4))..];
        }
        self.column - start
    }

    fn pass(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
        self.column += bytes;
    }

    fn is_blank(self) -> bool {
        self.rest.trim_ascii_start().is_empty()
    }

    fn run(self, is_in_run: impl Fn(&u8) -> bool) -> usize {
        self.rest.iter().take_while(|byte| is_in_run(byte)).count()
    }

    /// The place after the container that begins here.
    fn open(mut self) -> Option<(Self, Container)> {
        let start = self.column;
        let indent = self.indent(CODE_INDENT);
        let digits = self.run(u8::is_ascii_digit);
        match (digits, self.rest.get(digits).filter(|_| indent < CODE_INDENT)?) {
            (0, b'>') => {
                self.pass(1);
                self.indent(1);
                Some((self, Container::Quote))
            }
            (0, b'-' | b'+' | b'*') | (1..=9, b'.' | b')') => {
                self.pass(digits + 1);
                let (width, mut content) = (self.column - start, self);
                match content.indent(CODE_INDENT + 1) {
                    _ if self.is_blank() => Some((content, Container::Item(width + 1))),
                    0 => None,
                    gap @ 1..=CODE_INDENT => Some((content, Container::Item(width + gap))),
                    _ => {
                        self.indent(1);
                        Some((self, Container::Item(width + 1)))
                    }
                }
            }
            _ => None,
        }
    }

    /// The place within a container that goes on in this line.
    fn enter(mut self, container: Container) -> Option<Self> {
        match container {
            Container::Quote => {
                self.open().filter(|&(_, opened)| opened == container).map(|(cursor, _)| cursor)
            }
            Container::Item(width) => (self.indent(width) == width || self.is_blank()).then_some(self),
        }
    }
}

impl MarkdownState {
    /// Whether the next line needs neither indentation nor `>` to stay in what is open.
    pub(super) fn is_at_margin(&self) -> bool {
        self.containers.is_empty() && self.fence.is_none_or(|fence| fence.indent == 0)
    }

    pub(super) fn next(&mut self, line: &str) -> MarkdownLine {
        let mut cursor = LineCursor { rest: line.as_bytes(), column: 0 };
        let mut entered = 0;
        while let Some(inner) = self.containers.get(entered).and_then(|&container| cursor.enter(container)) {
            (cursor, entered) = (inner, entered + 1);
        }
        // A fence ends with its container.
        if let Some(fence) = self.fence.take().filter(|_| entered == self.containers.len()) {
            if fence_at(cursor).is_some_and(|(closing, tag)| {
                closing.mark == fence.mark && closing.length >= fence.length && tag.is_empty()
            }) {
                return MarkdownLine::Closing;
            }
            self.fence = Some(fence);
            cursor.indent(fence.indent);
            return MarkdownLine::Code(line.len() - cursor.rest.len());
        }
        let is_text = !cursor.is_blank() && cursor.open().is_none() && fence_at(cursor).is_none();
        // The text of a paragraph may go on without its containers' marks.
        if !(is_text && self.is_in_paragraph && !cursor.rest.starts_with(b"#")) {
            self.containers.truncate(entered);
        }
        while let Some((inner, container)) = cursor.open().filter(|_| self.containers.len() < DEEPEST) {
            self.containers.push(container);
            cursor = inner;
        }
        let opening = fence_at(cursor);
        self.fence = opening.map(|(fence, _)| fence);
        self.is_in_paragraph = opening.is_none() && !cursor.is_blank() && !cursor.rest.starts_with(b"#");
        opening.map_or(MarkdownLine::Prose, |(_, tag)| MarkdownLine::Opening(game_of(tag)))
    }
}

/// The fence that this line would open, and its tag.
fn fence_at(mut cursor: LineCursor<'_>) -> Option<(Fence, &[u8])> {
    let indent = cursor.indent(CODE_INDENT);
    let mark = *cursor.rest.first().filter(|&&mark| indent < CODE_INDENT && matches!(mark, b'`' | b'~'))?;
    let length = cursor.run(|&byte| byte == mark);
    let tag = cursor.rest[length..].trim_ascii();
    (length >= 3 && !(mark == b'`' && tag.contains(&mark))).then_some((Fence { mark, length, indent }, tag))
}

/// From the first word of `go9`, `go9 title="Ko"`, `go9,ignore` or `{.go9}`.
fn game_of(tag: &[u8]) -> Option<Game> {
    let tag = str::from_utf8(tag).ok()?.trim_start_matches(['{', ' ', '.']);
    Game::from_name(tag.split([' ', '\t', ',', '{', '}', ':']).next()?)
}
