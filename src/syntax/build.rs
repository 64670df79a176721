//! Walks the blocks and the lines between them, and writes the sheet.

use std::borrow::Cow;
use std::mem;

use super::carry::{BoardCount, Carry};
use super::cells::{Fault, Rows};
use super::clean::CleanBoard;
use super::cut::{Block, cut};
use super::directive::{self, Recognised};
use super::glyph::is_padding;
use super::group::{Shape, group};
use super::habits::habits;
use super::peel::split_comment;
use super::scan::{self, Item, Kind, Scan};
use super::settle::settle;
use super::span::{content_start, lines, next_line};
use super::{Count, Directive, DirectiveFault, Entry, Key, LooseRows, Problem, ProblemKind, Sheet, Span};
use crate::board::{Board, Game, Variant};

/// How much of its file a text is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// It reaches to the end.
    Last,
    /// More follows: read only as far as that cannot change anything.
    Open,
    /// More follows, but read all of this.
    Closed,
}

/// How many lines before a board, or before the end of an open text, may still turn out to belong to a board.
const LOOK_BEHIND: usize = 64;

/// Reads a text, or the start of an open one. The sheet's text is what was read.
pub(super) fn build<'a>(text: &'a str, carry: &mut Carry, extent: Extent) -> Sheet<'a> {
    let game = carry.game;
    let Scan { mut items, clean, end_line } =
        scan::scan(text, game, carry.lines, mem::take(&mut carry.spare));
    settle(&mut items, game.size(), extent == Extent::Open);
    let runs = group(&mut items, game, extent == Extent::Open);
    let blocks = cut(text, &items, &runs, game);
    // The last block may grow, and the one before it must stay with it, lest it be taken for a short piece.
    let settled = if extent == Extent::Open { blocks.len().saturating_sub(2) } else { blocks.len() };

    let sheet = Sheet {
        text: Cow::Borrowed(text),
        game,
        lines_before: carry.lines,
        boards: Vec::with_capacity(clean.len().max(settled)),
        count: None,
        directives: Vec::new(),
        file_directives: Vec::new(),
        names: Vec::new(),
        problems: Vec::new(),
    };
    let mut builder = Builder {
        text,
        items: &items,
        carry,
        sheet,
        next_item: 0,
        next_directive: 0,
        is_named: false,
        trailing: Vec::new(),
    };
    for (index, block) in blocks.iter().enumerate().take(settled) {
        let limit = blocks.get(index + 1).map_or(items.len(), |next| next.items.start);
        let boards = match items[block.items.start].kind {
            Kind::Clean(first) if block.lines.is_empty() => {
                &clean[first as usize..][..block.rows / game.size()]
            }
            _ => &[],
        };
        match boards {
            [] | [_] => builder.block(block, boards.first().map(|clean| clean.board), limit),
            _ => builder.middle_boards(block, boards),
        }
    }
    let (end, line) = match extent {
        Extent::Open if settled > 0 => builder.stop_before(&blocks[..=settled]),
        Extent::Open => {
            builder.stop_in_preamble(blocks.first().map_or(items.len(), |first| first.items.start))
        }
        Extent::Closed | Extent::Last => {
            builder.between(items.len());
            (text.len(), end_line)
        }
    };
    (builder.carry.lines, builder.carry.spare) = (line, clean);
    builder.finish(&text[..end], extent)
}

/// The offset and the line at which the next part of an open text begins.
type Resumption = (usize, usize);

struct Builder<'a, 'b> {
    text: &'a str,
    items: &'b [Item],
    carry: &'b mut Carry,
    sheet: Sheet<'a>,
    next_item: usize,
    /// The first directive that has no board yet.
    next_directive: usize,
    /// Whether one of those is a name.
    is_named: bool,
    /// White space at line ends that has not been reported yet.
    trailing: Vec<Span>,
}

impl<'a> Builder<'a, '_> {
    fn report(&mut self, span: Span, kind: ProblemKind) {
        self.sheet.problems.push(Problem { span, board: None, kind });
    }

    /// Reports a fault of the board that is being built.
    fn report_in_board(&mut self, (span, kind): Fault) {
        self.sheet.problems.push(Problem { span, board: Some(self.sheet.boards.len()), kind });
    }

    /// Stops where the last of these blocks, or the lines above it, begin. The others have been taken in.
    fn stop_before(&mut self, blocks: &[Block]) -> Resumption {
        let next = &blocks[blocks.len() - 1];
        let is_same_run = blocks[1..].iter().all(|block| block.rows_before > 0);
        self.carry.rows_in_run = next.rows_before + if is_same_run { self.carry.rows_in_run } else { 0 };
        let first = match next.lines.first() {
            Some(row) if self.next_item >= next.items.start => row,
            _ => &self.items[self.next_item.min(next.items.start)],
        };
        (first.span.start, first.line)
    }

    /// With no board settled, takes in only the lines that are far from the first, and none of its directives.
    fn stop_in_preamble(&mut self, first_board: usize) -> Resumption {
        let far = &self.items[..first_board.saturating_sub(LOOK_BEHIND)];
        let end = far.iter().position(|item| item.kind == Kind::Directive).unwrap_or(far.len());
        self.between(end);
        if end == 0 { (0, self.carry.lines) } else { (self.items[end].span.start, self.items[end].line) }
    }

    fn finish(mut self, text: &'a str, extent: Extent) -> Sheet<'a> {
        self.report_trailing_whitespace();
        if extent == Extent::Last {
            let BoardCount { fewest, likely: found, most } = self.carry.boards;
            let waiting = self.sheet.directives.split_off(self.next_directive);
            let count = self.sheet.count.map(|count| count.span);
            if most == 0 {
                // That is then the one mistake, whatever the count and the directives say.
                self.report(Span::empty(content_start(text)), ProblemKind::NoBoards);
            } else {
                for directive in waiting {
                    self.report(
                        directive.span,
                        ProblemKind::Directive(directive, DirectiveFault::NoBoardAfter),
                    );
                }
                if self.carry.count.is_some_and(|count| !(fewest..=most).contains(&count)) {
                    self.report(count.unwrap_or(Span::empty(text.len())), ProblemKind::CaseCount { found });
                }
            }
        }
        let count = self.sheet.count.or(self.carry.count.map(|value| Count { span: Span::empty(0), value }));
        Sheet { text: Cow::Borrowed(text), count, ..self.sheet }
    }

    /// Takes in the lines up to this item, which stand outside any board.
    #[inline]
    fn between(&mut self, end: usize) {
        let items = &self.items[self.next_item.min(end)..end];
        self.next_item = end;
        for item in items.iter().filter(|item| !item.span.is_empty()) {
            match item.kind {
                Kind::Blank(_) | Kind::Comment => self.note_trailing_whitespace(item.span),
                Kind::Directive => {
                    self.directive(item.span, None);
                    self.hidden_directive(item.span);
                }
                Kind::Number if self.carry.count.is_none() && self.carry.boards.most == 0 => {
                    self.count(item.span)
                }
                _ if self.hidden_directive(item.span) => {}
                _ => self.stray_text(item.span),
            }
        }
    }

    /// Reports a directive that follows other text on its line, and says whether there is one.
    fn hidden_directive(&mut self, line: Span) -> bool {
        let (comment, before) =
            (split_comment(self.text[line].trim_start_matches(is_padding)).1, self.sheet.problems.len());
        self.directive(Span::of(comment, self.text), Some(DirectiveFault::AfterText));
        self.sheet.problems.len() > before
    }

    /// Touching lines of text are one problem.
    fn stray_text(&mut self, line: Span) {
        match self.sheet.problems.last_mut() {
            Some(Problem { span, kind: ProblemKind::StrayText, .. })
                if next_line(self.text, span.end) == line.start =>
            {
                span.end = line.end;
            }
            _ => self.report(line, ProblemKind::StrayText),
        }
    }

    fn count(&mut self, line: Span) {
        let (content, comment) = split_comment(&self.text[line]);
        let digits = scan::number(content).unwrap_or(content);
        let value = digits.parse().unwrap_or(usize::MAX);
        self.sheet.count = Some(Count { span: Span::of(digits, self.text), value });
        self.carry.count = Some(value);
        if digits != content {
            self.report(Span::of(content, self.text), ProblemKind::PaddedCount);
        }
        self.directive(Span::of(comment, self.text), None);
        self.note_trailing_whitespace(line);
    }

    /// Takes in a comment or line that may be a directive, or would be if it did not stand where it does.
    fn directive(&mut self, place: Span, misplaced: Option<DirectiveFault>) {
        let written = self.text[place].trim_matches(is_padding);
        let Some(Recognised { key, value, is_exact }) = directive::recognise(written) else { return };
        let directive =
            Directive { key, span: Span::of(written, self.text), value: Span::of(value, self.text) };
        let fault = match key {
            Key::Size | Key::ToMove => Some(DirectiveFault::Reserved),
            Key::Variant if self.carry.game != Game::Gomoku => Some(DirectiveFault::VariantInGo),
            _ if !is_exact => Some(DirectiveFault::NearMiss),
            _ if misplaced.is_some() => misplaced,
            Key::Variant if Variant::from_name(value).is_none() => Some(DirectiveFault::UnknownVariant),
            Key::Name if self.is_named => Some(DirectiveFault::SecondName),
            _ => None,
        };
        if key == Key::Variant && fault != Some(DirectiveFault::VariantInGo) {
            self.carry.variant = Variant::from_name(value).filter(|_| fault.is_none());
        }
        match fault {
            Some(fault) => return self.report(directive.span, ProblemKind::Directive(directive, fault)),
            None if key == Key::AllowFile => self.sheet.file_directives.push(directive),
            None => self.sheet.directives.push(directive),
        }
        if key == Key::Name {
            self.is_named = true;
            self.sheet.names.push(directive.value);
        }
        // `# expect: ` is being typed, and is already an error.
        if !value.is_empty() {
            self.note_trailing_whitespace(place);
        }
    }

    fn note_trailing_whitespace(&mut self, within: Span) {
        for line in lines(self.text, within) {
            let end = line.start + self.text[line].trim_end().len();
            if end < line.end && self.trailing.last().is_none_or(|last| last.end < end) {
                self.trailing.push(Span::new(end, line.end));
            }
        }
    }

    #[inline]
    fn report_trailing_whitespace(&mut self) {
        if let Some(&first) = self.trailing.first() {
            let places = mem::take(&mut self.trailing);
            self.report(first, ProblemKind::TrailingWhitespace(places));
        }
    }

    /// Takes in clean boards that have only their like above and below them.
    fn middle_boards(&mut self, block: &Block, boards: &[CleanBoard]) {
        self.next_item = block.items.end;
        self.carry.boards.add_boards(boards.len());
        let (variant, no_directives) = (self.carry.variant, self.next_directive..self.next_directive);
        self.sheet.boards.extend(boards.iter().map(|&CleanBoard { board, span, line }| Entry {
            span,
            outer: span,
            line,
            board: variant.and(Some(board)),
            variant: variant.unwrap_or_default(),
            directives: no_directives.clone(),
            loose: None,
        }));
    }

    /// Takes in a block with the lines above it, and its decorations, which end before the item at `limit`.
    #[inline]
    fn block(&mut self, block: &Block, clean: Option<Board>, limit: usize) {
        let items = self.items;
        let decorations =
            |range: &mut dyn Iterator<Item = usize>| range.take_while(|&i| items[i].is_decoration()).count();
        let start = block.items.start - decorations(&mut (self.next_item..block.items.start).rev());
        let end = block.items.end + decorations(&mut (block.items.end..limit));
        self.between(start);
        self.next_item = end;

        let first = block.lines.first().unwrap_or(&items[block.items.start]);
        let span = first.span.to(block.lines.last().unwrap_or(first).span);
        let mut entry = Entry {
            span,
            outer: Span::new(
                if start < block.items.start { items[start].span.start } else { span.start },
                if end > block.items.end { items[end - 1].span.end } else { span.end },
            ),
            line: first.line,
            board: clean,
            variant: Variant::default(),
            directives: self.next_directive..self.sheet.directives.len(),
            loose: None,
        };
        (self.next_directive, self.is_named) = (entry.directives.end, false);
        if clean.is_some() && end - start == 1 {
            self.carry.boards.add_boards(1);
        } else {
            self.loose_block(block, &items[start..end], &mut entry);
        }
        match self.carry.variant {
            Some(variant) => entry.variant = variant,
            None => entry.board = None,
        }
        self.report_trailing_whitespace();
        self.sheet.boards.push(entry);
    }

    /// `items` are the block's lines of all kinds, with its decorations.
    fn loose_block(&mut self, block: &Block, items: &[Item], entry: &mut Entry) {
        let rows = Rows::new(self.text, &block.lines, self.carry.game);
        let faults = self.faults(block, &rows);
        if !block.lines.is_empty() {
            entry.board = faults.is_empty().then(|| rows.board());
            let lines = block.lines.iter().map(|line| line.span).collect();
            entry.loose = Some(Box::new(LooseRows {
                lines,
                rows: block.rows,
                numbered: rows.are_numbered(),
                is_other_game: matches!(block.shape, Shape::OtherGame(_)),
            }));
        }
        faults.into_iter().for_each(|fault| self.report_in_board(fault));
        for item in items.iter().filter(|item| item.kind == Kind::Directive) {
            self.directive(item.span, Some(DirectiveFault::InsideBoard));
        }
        for remark in rows.loose.iter().flat_map(|(_, row)| [row.note, row.comment]).flatten() {
            self.directive(remark, Some(DirectiveFault::AfterRow));
        }
        for item in items.iter().filter(|item| item.is_decoration()) {
            self.hidden_directive(item.span);
        }
        // How an unread board is written can wait until it is read.
        if entry.board.is_some() {
            let habits = habits(self.text, self.carry.game, &rows, items);
            let is_rewritten = habits.iter().any(|(_, kind)| matches!(kind, ProblemKind::Layout { .. }));
            habits.into_iter().for_each(|fault| self.report_in_board(fault));
            for item in items
                .iter()
                .filter(|item| item.kind == Kind::Comment || item.kind == Kind::Row && !is_rewritten)
            {
                self.note_trailing_whitespace(item.span);
            }
        }
    }

    /// Why a block is not read. Also counts its boards.
    fn faults(&mut self, block: &Block, rows: &Rows) -> Vec<Fault> {
        let (Some(first), Some(last)) = (block.lines.first(), block.lines.last()) else {
            self.carry.boards.add_rows(block.rows, self.carry.game.size());
            return Vec::new();
        };
        if let Shape::OtherGame(other) = block.shape {
            self.carry.boards.add_rows(block.lines.len(), other.size());
            return vec![(first.span, ProblemKind::WrongGame(other))];
        }
        let size = self.carry.game.size();
        let mut faults = rows.faults(block.shape == Shape::Broken);
        if faults.iter().any(|(_, kind)| matches!(kind, ProblemKind::RowLengths { .. })) {
            // A board of another size: its height is no second mistake.
            self.carry.boards.add_boards(1);
            self.carry.boards.most += block.rows / size;
            return faults;
        }
        self.carry.boards.add_rows(block.rows, size);
        if block.shape == Shape::Broken {
            let earlier = if self.sheet.boards.is_empty() { self.carry.rows_in_run } else { 0 };
            let found = block.rows + earlier;
            // If the number is right, a gap is at fault.
            let gap = block
                .lines
                .windows(2)
                .find(|pair| pair[0].line + 1 < pair[1].line)
                .filter(|_| found.is_multiple_of(size));
            faults.push((gap.map_or(last.span, |pair| pair[0].span), ProblemKind::RowCount { found }));
        }
        faults
    }
}
