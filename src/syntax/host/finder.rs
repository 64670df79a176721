//! Goes through a host, from region to region. A boundary is the end of a region that has rows.

use std::mem;
use std::sync::Arc;

use memchr::memmem;

use super::block::{BlockSearch, HostBlock, LOOKAHEAD};
use super::comment::{self, PREFIX};
use super::markdown::{MarkdownLine, MarkdownState};
use super::places::FenceContent;
use super::region::{Excerpt, read_into};
use super::skip::Skipper;
use crate::board::{Game, Rules, Variant};
use crate::syntax::directive::{self, Directive, DirectiveFault, Key, Recognised};
use crate::syntax::notation::{Host, ReadOptions, SizeRule, Symbols};
use crate::syntax::parsed::ParsedFile;
use crate::syntax::problem::{Problem, ProblemKind};
use crate::syntax::span::{Span, content_start, count_lines, line_at, lines, next_line, rest_of_line};
use crate::syntax::state::{Boundary, HostState, ResumeState};
use crate::syntax::thresholds::{FARTHEST_FROM_START, LONGEST_HOST_LINE};

/// Reads from a boundary to the first one that is at least `length` bytes on, or to the end of the text.
pub(in crate::syntax) fn read<'a>(
    text: &'a str,
    start: &Boundary,
    host_state: &HostState,
    length: usize,
) -> ParsedFile<'a> {
    let offset = if start.offset == 0 { content_start(text) } else { 0 };
    let mut finder = Finder {
        text,
        host: &host_state.host,
        parsed: ParsedFile::empty(text, start),
        state: ResumeState { host: None, has_count: true, ..start.state.clone() },
        options: host_state.options.clone(),
        markdown: host_state.markdown.clone(),
        skipper: Skipper::new(&start.state.alphabet),
        offset,
        search_start: offset,
        next_candidate: None,
        counted_to: 0,
        counted_lines: start.line,
        announced_lines: 0,
        pending: Vec::new(),
    };
    if let Some(cause) = finder.state.bad_symbols.take().filter(|_| host_state.host.is_searched) {
        let kind = ProblemKind::Symbols(cause);
        finder.parsed.problems.push(Problem { span: Span::empty(offset), board: None, kind });
    }
    while finder.offset < text.len() && !(finder.take_line() && finder.offset >= length) {}
    finder.finish()
}

struct Finder<'a, 'h> {
    text: &'a str,
    host: &'h Host,
    parsed: ParsedFile<'a>,
    /// For the boards outside fences.
    state: ResumeState,
    /// For the boards inside fences.
    options: ReadOptions,
    markdown: MarkdownState,
    skipper: Skipper,
    /// The start of the next line.
    offset: usize,
    /// No block begins before this.
    search_start: usize,
    /// The start of the next line that may be a row, or has the configured `start`, if that is known.
    next_candidate: Option<usize>,
    /// Lines have been counted up to this offset, where line number `counted_lines` begins.
    counted_to: usize,
    counted_lines: usize,
    /// On how many more lines a board may begin, after the configured `start`.
    announced_lines: usize,
    /// The directives since the last region.
    pending: Vec<Excerpt>,
}

impl<'a> Finder<'a, '_> {
    /// Takes in the next line that matters, and says whether that ended in a boundary.
    fn take_line(&mut self) -> bool {
        let is_candidate =
            if self.host.is_markdown { self.next_candidate() == self.offset } else { self.skip_code() };
        let line = rest_of_line(self.text, self.offset);
        let kind = self.pass(line);
        if let MarkdownLine::Opening(Some(game)) = kind {
            self.read_fence(game);
            return true;
        }
        if let Some(start) = self.host.start.as_deref().filter(|_| is_candidate) {
            let after = self.text[line].find(start).map(|at| line.start + at);
            self.announced_lines = after.map_or(0, |_| FARTHEST_FROM_START + 1);
            self.search_start = line.start;
        }
        let is_announced = self.announced_lines > 0;
        self.announced_lines = self.announced_lines.saturating_sub(1);
        let search = BlockSearch {
            text: self.text,
            notation: self.state.notation(),
            size: self.state.size,
            is_announced,
            search_start: self.search_start,
        };
        let may_be_row =
            line.start >= self.search_start && (is_announced || is_candidate && self.host.start.is_none());
        match may_be_row.then(|| search.block(line)).flatten() {
            Some(block) if block.is_board => {
                self.read_board(&block, line, kind);
                return true;
            }
            Some(block) => {
                self.search_start = next_line(self.text, block.rows[block.rows.len() - 1].line.end)
            }
            None => {}
        }
        self.note_directive(line, kind);
        false
    }

    /// Moves past a line.
    fn pass(&mut self, line: Span) -> MarkdownLine {
        self.offset = next_line(self.text, line.end);
        if self.host.is_markdown { self.markdown.next(&self.text[line]) } else { MarkdownLine::Code(0) }
    }

    fn start_of_line(&self, offset: usize) -> usize {
        let before = &self.text.as_bytes()[self.offset..offset];
        self.offset + memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1)
    }

    /// The start of the next line that may be a row, or has the configured `start`. The search is cached.
    fn next_candidate(&mut self) -> usize {
        let rest = &self.text.as_bytes()[self.offset..];
        let known = self.next_candidate.filter(|&at| at >= self.offset);
        let search = || {
            let found = match &self.host.start {
                _ if !self.host.is_searched => None,
                Some(start) => memmem::find(rest, start.as_bytes()),
                None => self.skipper.find_rows(rest),
            };
            found.map_or(self.text.len(), |found| self.start_of_line(self.offset + found))
        };
        let candidate = known.unwrap_or_else(search);
        *self.next_candidate.insert(candidate)
    }

    /// Goes to the next line of source code that matters, and says whether it is the one of [`Self::next_candidate`].
    fn skip_code(&mut self) -> bool {
        let candidate = self.next_candidate();
        if self.announced_lines == 0 {
            let code = &self.text.as_bytes()[self.offset..candidate];
            let directive = self.host.is_searched.then(|| memmem::find(code, PREFIX.as_bytes())).flatten();
            self.offset = directive.map_or(candidate, |found| self.start_of_line(self.offset + found));
        }
        self.offset == candidate && candidate < self.text.len()
    }

    /// Notes the directive on a line, if there is one.
    fn note_directive(&mut self, line: Span, kind: MarkdownLine) {
        let is_prose = kind == MarkdownLine::Prose;
        if line.range().len() > LONGEST_HOST_LINE || !is_prose && !self.host.is_searched {
            return;
        }
        if let Some(found) = comment::directive(self.text, line, is_prose) {
            self.apply_lasting(&format!("# {}", &self.text[found]));
            self.pending.push(Excerpt::Directive(found));
        } else if let (true, MarkdownLine::Code(margin)) = (self.host.is_markdown, kind) {
            // A board file in a fence without a tag keeps its directives.
            self.note_plain_directive(self.text[line][margin..].trim());
        } else if self.host.is_markdown && self.host.is_searched {
            self.note_plain_directive(self.text[line].trim());
        }
    }

    /// Notes a directive that is written as in a board file, without `boardlint-`.
    fn note_plain_directive(&mut self, written: &'a str) {
        // A Markdown heading such as `# Size: large` is not a directive.
        let is_lower_case = written.trim_start_matches(['#', ' ']).starts_with(char::is_lowercase);
        if written.starts_with('#')
            && is_lower_case
            && directive::recognise(written).is_some_and(|found| found.is_exact)
        {
            self.apply_lasting(written);
            self.pending.push(Excerpt::Plain(Span::of(written, self.text)));
        }
    }

    /// Applies `size`, `symbols` or `variant` at once, since the search depends on them. The reader reports any fault.
    fn apply_lasting(&mut self, written: &str) {
        let Some(found) = directive::recognise(written).filter(|found| found.key.lasts()) else { return };
        let is_ignored =
            found.key == Key::Variant && self.state.game.rules() == Rules::Go && self.host.is_searched;
        let is_good = is_ignored || found.is_exact && self.state.declare(found.key, found.value).is_ok();
        self.state.set_bad(found.key, !is_good);
        match found.key {
            Key::Size => self.options.overrule(None, SizeRule::parse(found.value).ok(), None),
            Key::Symbols => self.options.overrule(None, None, Symbols::parse(found.value).ok().as_ref()),
            _ => self.options.overrule(Variant::from_name(found.value), None, None),
        }
        self.skipper = Skipper::new(&self.state.alphabet);
        self.next_candidate = None;
    }

    /// Reads a block, of which the lines up to `line` have been passed.
    fn read_board(&mut self, block: &HostBlock, mut line: Span, mut kind: MarkdownLine) {
        let (first, last) = (block.rows[0].line, block.rows[block.rows.len() - 1].line);
        let mut state = self.state.clone();
        let (mut excerpts, mut misplaced) = (Vec::new(), Vec::new());
        let mut rows = block.rows.iter().peekable();
        for own in lines(self.text, first.to(last)) {
            let row = rows.next_if(|row| row.line == own).map(|row| row.span);
            self.parsed.places.row_texts.extend(row);

            let directive = comment::directive(self.text, own, false);
            if let Some(found) = directive.filter(|found| row.is_some_and(|row| found.end <= row.start)) {
                misplaced.extend(self.directive_before_row(found, &mut state));
            }
            let directive = directive.filter(|found| found.start > row.map_or(own.start, |row| row.end));
            excerpts.extend(row.map(Excerpt::Plain));
            excerpts
                .extend(directive.map(Excerpt::Directive).or(row.is_none().then_some(Excerpt::NonRow(own))));
        }
        while line.start < last.start {
            if line.start < first.start {
                self.note_directive(line, kind);
            }
            line = rest_of_line(self.text, self.offset);
            kind = self.pass(line);
        }
        self.pending.retain(|excerpt| excerpt.span().start < first.start);
        let earlier_problems = self.parsed.problems.len();
        self.read_region(Span::new(first.start, self.offset), excerpts, state);
        self.parsed.problems.append(&mut misplaced);
        // As in a board file, a misplaced `size`, `symbols` or `variant` leaves the later boards unread too.
        for problem in &self.parsed.problems[earlier_problems..] {
            if let ProblemKind::Directive(directive, DirectiveFault::InsideBoard | DirectiveFault::AfterRow) =
                problem.kind
                && directive.key.lasts()
            {
                self.state.set_bad(directive.key, true);
            }
        }
    }

    /// The problem of a directive to the left of a row, which leaves the board unread if its answers depend on it.
    /// The reader cannot be shown this one, since a `#` there would make the row a comment.
    fn directive_before_row(&self, found: Span, state: &mut ResumeState) -> Option<Problem> {
        let written = format!("# {}", &self.text[found]);
        let Recognised { key, value, .. } = directive::recognise(&written)?;
        let span = Excerpt::Directive(found).span();
        let value = Span::of(value, &written).shifted(found.start - "# ".len());
        let is_variant_in_go = key == Key::Variant && state.game.rules() == Rules::Go;
        let fault = if is_variant_in_go { DirectiveFault::VariantInGo } else { DirectiveFault::InsideBoard };
        let kind = ProblemKind::Directive(Directive { key, span, value }, fault);
        if kind.leaves_unread() {
            state.set_bad(key, true);
        }
        Some(Problem { span, board: None, kind })
    }

    /// Reads the fence whose opening line has been passed.
    fn read_fence(&mut self, game: Game) {
        let start = self.offset;
        let mut excerpts = Vec::new();
        let mut has_margin = !self.markdown.is_at_margin();
        let mut end = start;
        while self.offset < self.text.len() {
            let line = rest_of_line(self.text, self.offset);
            let mut after = self.markdown.clone();
            let kind = after.next(&self.text[line]);
            if matches!(kind, MarkdownLine::Code(_) | MarkdownLine::Closing) {
                self.markdown = after;
                self.offset = next_line(self.text, line.end);
            }
            let MarkdownLine::Code(margin) = kind else { break };
            let content = Span::new(line.start + margin, line.end);
            has_margin |= margin > 0;
            self.parsed.places.row_texts.extend(has_margin.then_some(content));
            let directive = comment::directive(self.text, content, false);
            excerpts.push(directive.map_or(Excerpt::Plain(content), Excerpt::Directive));
            end = self.offset;
        }
        let span = Span::new(start, end);
        self.parsed.places.fences.push(FenceContent { span, game, has_margin });
        let mut state = ResumeState::new(game, &self.options);
        state.bad_keys.extend(self.state.bad_keys.iter().filter(|_| state.bad_symbols.is_none()));
        // A directive just above the fence is read with it, and is itself reported if it does not suit the game.
        state.bad_symbols.take_if(|_| self.is_pending(Key::Symbols));
        self.read_region(span, excerpts, state);
    }

    fn is_pending(&self, key: Key) -> bool {
        self.pending.iter().any(|excerpt| {
            let comment = match *excerpt {
                Excerpt::Directive(written) => format!("# {}", &self.text[written]),
                other => self.text[other.span()].to_owned(),
            };
            directive::recognise(&comment).is_some_and(|found| found.key == key)
        })
    }

    /// Has the reader read these excerpts of a span, after the pending directives.
    fn read_region(&mut self, span: Span, excerpts: Vec<Excerpt>, state: ResumeState) {
        let mut all = mem::take(&mut self.pending);
        let start = all.first().map_or(span.start, |first| line_at(self.text, first.span().start).start);
        all.extend(excerpts);
        let (line, before) = (self.line_number_at(start), self.parsed.boards.len());
        read_into(&mut self.parsed, Span::new(start, span.end), line, &all, state);
        self.state.has_boards |= self.parsed.boards.len() > before;
        self.search_start = self.offset;
        self.announced_lines = 0;
    }

    /// The number of the line that begins at an offset, which is no earlier than the last one asked for.
    fn line_number_at(&mut self, offset: usize) -> usize {
        self.counted_lines += count_lines(self.text.get(self.counted_to..offset).unwrap_or_default());
        self.counted_to = self.counted_to.max(offset);
        self.counted_lines
    }

    fn finish(mut self) -> ParsedFile<'a> {
        if let Some(last) = self.pending.last() {
            let end = next_line(self.text, rest_of_line(self.text, last.span().end).end);
            self.read_region(Span::empty(end), Vec::new(), self.state.clone());
        }
        let text = &self.text[..self.offset];
        let line = self.line_number_at(self.offset);
        let beyond = lines(self.text, Span::new(self.offset, self.text.len())).nth(LOOKAHEAD);
        let horizon = beyond.map_or(self.text.len() + 1, |line| line.start);
        let Self { parsed, host, options, markdown, state, .. } = self;
        let host = Some(Arc::new(HostState { host: host.clone(), options, markdown }));
        parsed.ended(text, line, horizon, ResumeState { host, ..state })
    }
}
