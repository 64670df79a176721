//! Goes through a host, from region to region. A boundary is the end of a region that has rows.

use std::mem;
use std::sync::Arc;

use memchr::memmem;

use super::block::{BlockSearch, HostBlock, LOOKAHEAD};
use super::comment::{self, PREFIX};
use super::markdown::{LineKind, Markdown};
use super::places::FenceContent;
use super::region::{Excerpt, read_into};
use super::skip::Skipper;
use crate::board::{Game, Rules, Variant};
use crate::syntax::directive::{self, Key};
use crate::syntax::notation::{Host, ReadOptions, SizeRule, Symbols};
use crate::syntax::parsed::ParsedFile;
use crate::syntax::problem::{Problem, ProblemKind};
use crate::syntax::span::{
    Span, content_start, count_lines, line_at, line_ending, lines, next_line, rest_of_line,
};
use crate::syntax::state::{Boundary, HostState, ResumeState};
use crate::syntax::thresholds::{FARTHEST_FROM_START, LONGEST_HOST_LINE};

/// Reads from a boundary to the first one that is at least `length` bytes on, or to the end of the text.
pub(in crate::syntax) fn read<'a>(
    text: &'a str,
    start: &Boundary,
    outer: &HostState,
    length: usize,
) -> ParsedFile<'a> {
    let offset = if start.offset == 0 { content_start(text) } else { 0 };
    let mut finder = Finder {
        text,
        host: &outer.host,
        parsed: ParsedFile::empty(text, start),
        state: ResumeState { host: None, has_count: true, ..start.state.clone() },
        options: outer.options.clone(),
        markdown: outer.markdown.clone(),
        skipper: Skipper::new(&start.state.alphabet),
        offset,
        floor: offset,
        next_look: None,
        counted: (0, start.line),
        announced_lines: 0,
        waiting: Vec::new(),
    };
    if let Some(cause) = finder.state.bad_symbols.take().filter(|_| outer.host.is_searched) {
        let kind = ProblemKind::Symbols(cause);
        finder.parsed.problems.push(Problem { span: Span::empty(offset), board: None, kind });
    }
    while finder.offset < text.len() && !(finder.line() && finder.offset >= length) {}
    finder.finish()
}

struct Finder<'a, 'h> {
    text: &'a str,
    host: &'h Host,
    parsed: ParsedFile<'a>,
    /// For the boards outside fences.
    state: ResumeState,
    /// For those inside.
    options: ReadOptions,
    markdown: Markdown,
    skipper: Skipper,
    /// The start of the next line.
    offset: usize,
    /// No block begins before this.
    floor: usize,
    /// The start of the next line that may be a row, or has the configured `start`, if that is known.
    next_look: Option<usize>,
    /// An offset, and the number of its line.
    counted: (usize, usize),
    /// On how many more lines a board may begin, after the configured `start`.
    announced_lines: usize,
    /// The directives since the last region.
    waiting: Vec<Excerpt>,
}

impl<'a> Finder<'a, '_> {
    /// Takes in the next line that matters, and says whether that ended in a boundary.
    fn line(&mut self) -> bool {
        let is_due = if self.host.is_markdown { self.next_look() == self.offset } else { self.skip_code() };
        let line = rest_of_line(self.text, self.offset);
        let kind = self.pass(line);
        if let LineKind::Opening(Some(game)) = kind {
            self.fence(game);
            return true;
        }
        if let Some(start) = self.host.start.as_deref().filter(|_| is_due) {
            let after = self.text[line].find(start).map(|at| line.start + at);
            (self.announced_lines, self.floor) = (after.map_or(0, |_| FARTHEST_FROM_START + 1), line.start);
        }
        let is_announced = self.announced_lines > 0;
        self.announced_lines = self.announced_lines.saturating_sub(1);
        let search = BlockSearch {
            text: self.text,
            notation: self.state.notation(),
            size: self.state.size,
            is_announced,
            floor: self.floor,
        };
        let may_be_row = line.start >= self.floor && (is_announced || is_due && self.host.start.is_none());
        match may_be_row.then(|| search.block(line)).flatten() {
            Some(block) if block.is_board => {
                self.board(&block, line, kind);
                return true;
            }
            Some(block) => self.floor = next_line(self.text, block.rows[block.rows.len() - 1].line.end),
            None => {}
        }
        self.directive(line, kind);
        false
    }

    /// Moves past a line.
    fn pass(&mut self, line: Span) -> LineKind {
        self.offset = next_line(self.text, line.end);
        if self.host.is_markdown { self.markdown.next(&self.text[line]) } else { LineKind::Code(0) }
    }

    fn start_of_line(&self, offset: usize) -> usize {
        let before = &self.text.as_bytes()[self.offset..offset];
        self.offset + memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1)
    }

    fn next_look(&mut self) -> usize {
        let (rest, known) =
            (&self.text.as_bytes()[self.offset..], self.next_look.filter(|&at| at >= self.offset));
        let search = || {
            let found = match &self.host.start {
                _ if !self.host.is_searched => None,
                Some(start) => memmem::find(rest, start.as_bytes()),
                None => self.skipper.find(rest),
            };
            found.map_or(self.text.len(), |found| self.start_of_line(self.offset + found))
        };
        let look = known.unwrap_or_else(search);
        *self.next_look.insert(look)
    }

    /// Goes to the next line of source code that matters, and says whether it is the one of [`Self::next_look`].
    fn skip_code(&mut self) -> bool {
        let look = self.next_look();
        if self.announced_lines == 0 {
            let code = &self.text.as_bytes()[self.offset..look];
            let directive = self.host.is_searched.then(|| memmem::find(code, PREFIX.as_bytes())).flatten();
            self.offset = directive.map_or(look, |found| self.start_of_line(self.offset + found));
        }
        self.offset == look && look < self.text.len()
    }

    /// Notes the directive on a line, if there is one.
    fn directive(&mut self, line: Span, kind: LineKind) {
        let is_prose = kind == LineKind::Prose;
        if line.range().len() > LONGEST_HOST_LINE || !is_prose && !self.host.is_searched {
            return;
        }
        if let Some(found) = comment::directive(self.text, line, is_prose) {
            self.obey(&format!("# {}", &self.text[found]));
            self.waiting.push(Excerpt::Directive(found));
        } else if let (true, LineKind::Code(margin)) = (self.host.is_markdown, kind) {
            // A board file in a fence without a tag keeps its directives.
            self.plain_directive(self.text[line][margin..].trim());
        } else if self.host.is_markdown && self.host.is_searched {
            self.plain_directive(self.text[line].trim());
        }
    }

    fn plain_directive(&mut self, written: &'a str) {
        // A heading such as `# Size: a remark` is none.
        let is_lower_case = written.trim_start_matches(['#', ' ']).starts_with(char::is_lowercase);
        if written.starts_with('#')
            && is_lower_case
            && directive::recognise(written).is_some_and(|found| found.is_exact)
        {
            self.obey(written);
            self.waiting.push(Excerpt::Plain(Span::of(written, self.text)));
        }
    }

    /// A directive that lasts decides what is a row, so it is obeyed at once. The reader reports its faults later.
    fn obey(&mut self, written: &str) {
        let Some(found) = directive::recognise(written).filter(|found| found.key.lasts()) else { return };
        let is_ignored =
            found.key == Key::Variant && self.state.game.rules() == Rules::Go && self.host.is_searched;
        let is_good = is_ignored || found.is_exact && self.state.declare(found.key, found.value).is_ok();
        self.state.bad_keys.retain(|&bad| bad != found.key);
        self.state.bad_keys.extend((!is_good).then_some(found.key));
        match found.key {
            Key::Size => self.options.overrule(None, SizeRule::parse(found.value).ok(), None),
            Key::Symbols => self.options.overrule(None, None, Symbols::parse(found.value).ok().as_ref()),
            _ => self.options.overrule(Variant::from_name(found.value), None, None),
        }
        (self.skipper, self.next_look) = (Skipper::new(&self.state.alphabet), None);
    }

    /// Reads a block, of which the lines up to `line` have been passed.
    fn board(&mut self, block: &HostBlock, mut line: Span, mut kind: LineKind) {
        let (first, last) = (block.rows[0].line, block.rows[block.rows.len() - 1].line);
        let (state, mut pieces) = (self.state.clone(), Vec::new());
        let mut rows = block.rows.iter().peekable();
        for own in lines(self.text, first.to(last)) {
            let row = rows.next_if(|row| row.line == own).map(|row| row.span);
            self.parsed.places.fields.extend(row);
            let rest = Span::new(row.map_or(own.start, |row| row.end), own.end);
            let directive =
                comment::directive(self.text, own, false).filter(|found| found.start > rest.start);
            pieces.extend(row.map(Excerpt::Plain));
            pieces
                .extend(directive.map(Excerpt::Directive).or(row.is_none().then_some(Excerpt::Remark(own))));
        }
        while line.start < last.start {
            if line.start < first.start {
                self.directive(line, kind);
            }
            line = rest_of_line(self.text, self.offset);
            kind = self.pass(line);
        }
        self.waiting.retain(|piece| piece.span().start < first.start);
        self.read(Span::new(first.start, self.offset), pieces, state);
    }

    /// Reads the fence whose opening line has been passed.
    fn fence(&mut self, game: Game) {
        let (start, mut pieces, mut has_margin) = (self.offset, Vec::new(), !self.markdown.is_at_margin());
        let mut end = start;
        while self.offset < self.text.len() {
            let (line, mut after) = (rest_of_line(self.text, self.offset), self.markdown.clone());
            let kind = after.next(&self.text[line]);
            if matches!(kind, LineKind::Code(_) | LineKind::Closing) {
                (self.markdown, self.offset) = (after, next_line(self.text, line.end));
            }
            let LineKind::Code(margin) = kind else { break };
            let content = Span::new(line.start + margin, line.end);
            has_margin |= margin > 0;
            self.parsed.places.fields.extend(has_margin.then_some(content));
            let directive = comment::directive(self.text, content, false);
            pieces.push(directive.map_or(Excerpt::Plain(content), Excerpt::Directive));
            end = self.offset;
        }
        let span = Span::new(start, end);
        self.parsed.places.fences.push(FenceContent { span, game, has_margin });
        let mut state = ResumeState::new(game, &self.options);
        state.bad_keys.extend(self.state.bad_keys.iter().filter(|_| state.bad_symbols.is_none()));
        self.read(span, pieces, state);
    }

    /// Reads the lines of a span, under the directives that wait.
    fn read(&mut self, span: Span, pieces: Vec<Excerpt>, state: ResumeState) {
        let mut all = mem::take(&mut self.waiting);
        let start = all.first().map_or(span.start, |first| line_at(self.text, first.span().start).start);
        all.extend(pieces);
        let (line, before) = (self.number_of(start), self.parsed.boards.len());
        read_into(&mut self.parsed, Span::new(start, span.end), line, &all, state);
        self.state.has_boards |= self.parsed.boards.len() > before;
        (self.floor, self.announced_lines) = (self.offset, 0);
    }

    /// The number of the line that begins at an offset, which is no earlier than the last one asked for.
    fn number_of(&mut self, offset: usize) -> usize {
        let (known, line) = self.counted;
        self.counted =
            (offset.max(known), line + count_lines(self.text.get(known..offset).unwrap_or_default()));
        self.counted.1
    }

    fn finish(mut self) -> ParsedFile<'a> {
        if let Some(last) = self.waiting.last() {
            let end = next_line(self.text, rest_of_line(self.text, last.span().end).end);
            self.read(Span::empty(end), Vec::new(), self.state.clone());
        }
        let (text, offset, line) = (&self.text[..self.offset], self.offset, self.number_of(self.offset));
        let beyond = lines(self.text, Span::new(offset, self.text.len())).nth(LOOKAHEAD);
        let Self { mut parsed, host, options, markdown, state, .. } = self;
        parsed.horizon = beyond.map_or(self.text.len() + 1, |line| line.start);
        parsed.text = text.into();
        let summary = &mut parsed.summary;
        (summary.length, summary.boards) = (offset, parsed.boards.len());
        (summary.line_ending, summary.content_start) = (line_ending(text), content_start(text));
        let host = Some(Arc::new(HostState { host: host.clone(), options, markdown }));
        parsed.end = Boundary {
            offset: parsed.start.offset + offset,
            line,
            board: parsed.start.board + parsed.boards.len(),
            state: ResumeState { host, ..state },
        };
        parsed
    }
}
