//! Writes down what the lines of a segment hold: the count, directives, stray text and boards.

use std::mem;
use std::sync::Arc;

use super::board::Rows;
use super::directive::{self, Directive, DirectiveFault, Key, Recognised};
use super::glyph::{is_padding, split_comment};
use super::line::{self, Line, LineKind};
use super::notation::{Notation, SizeRule};
use super::parsed::{BoardNode, ParsedFile, Regularity};
use super::partition::{RowGroup, Shape};
use super::problem::{PendingProblem, Problem, ProblemKind};
use super::span::{Span, lines, next_line};
use super::state::ResumeState;
use super::style::style_problems;
use super::summary::Count;
use crate::board::{Color, Game, Grid, Rules, Size};

pub(super) struct Builder<'a> {
    pub(super) text: &'a str,
    pub(super) parsed: ParsedFile<'a>,
    pub(super) state: ResumeState,
    pub(super) waiting: Waiting,
}

/// What waits for the next board. Nothing does at a boundary.
#[derive(Default)]
pub(super) struct Waiting {
    /// How many of the last directives are the next board's.
    pub(super) directives: usize,
    is_named: bool,
    to_move: Option<Color>,
    pub(super) has_bad_side: bool,
    /// White space at line ends that has not been reported yet.
    trailing: Vec<Span>,
    /// Whether the last problem is stray text that the next line may add to.
    is_in_text: bool,
}

impl Builder<'_> {
    pub(super) fn report(&mut self, span: Span, kind: ProblemKind) {
        self.parsed.problems.push(Problem { span, board: None, kind });
    }

    /// Takes in a line that stands outside any board.
    #[inline]
    pub(super) fn outside_board(&mut self, line: &Line) {
        match line.kind {
            _ if line.span.is_empty() => {}
            LineKind::Blank(_) | LineKind::Comment => self.note_trailing_whitespace(line.span),
            LineKind::Directive => {
                self.directive(line.span, None);
                self.hidden_directive(line.span);
            }
            LineKind::Number if !self.state.has_count && !self.state.has_boards => self.count(line.span),
            _ if self.hidden_directive(line.span) || self.state.has_bad_notation() => {}
            _ => self.stray_text(line.span),
        }
    }

    /// Ends a segment that has no board.
    pub(super) fn end_without_board(&mut self) {
        self.report_trailing_whitespace();
        let waiting = mem::take(&mut self.waiting).directives;
        let orphans = self.parsed.directives.split_off(self.parsed.directives.len() - waiting);
        // In a file without any board, that is the one mistake.
        for directive in orphans.into_iter().filter(|_| self.state.has_boards).collect::<Vec<_>>() {
            self.report(directive.span, ProblemKind::Directive(directive, DirectiveFault::NoBoardAfter));
        }
    }

    /// Reports a directive that follows other text on its line, and says whether there is one.
    fn hidden_directive(&mut self, line: Span) -> bool {
        let rest = self.text[line].trim_start_matches(is_padding);
        self.directive(Span::of(split_comment(rest).1, self.text), Some(DirectiveFault::AfterText))
    }

    /// Touching lines of text are one problem.
    fn stray_text(&mut self, line: Span) {
        match self.parsed.problems.last_mut().filter(|_| self.waiting.is_in_text) {
            Some(Problem { span, kind: ProblemKind::StrayText, .. })
                if next_line(self.text, span.end) == line.start =>
            {
                span.end = line.end;
            }
            _ => self.report(line, ProblemKind::StrayText),
        }
        self.waiting.is_in_text = true;
    }

    fn count(&mut self, line: Span) {
        let (content, comment) = split_comment(&self.text[line]);
        let Some(digits) = line::number(content) else { return self.stray_text(line) };
        let value = digits.parse().unwrap_or(usize::MAX);
        self.parsed.summary.count = Some(Count { span: Span::of(digits, self.text), value });
        self.state.has_count = true;
        if digits != content {
            self.report(Span::of(content, self.text), ProblemKind::PaddedCount);
        }
        // A size that followed text would come too late for the rows, which have been told apart by now.
        let is_notation =
            directive::recognise(comment).is_some_and(|found| matches!(found.key, Key::Size | Key::Symbols));
        self.directive(Span::of(comment, self.text), is_notation.then_some(DirectiveFault::AfterText));
        self.note_trailing_whitespace(line);
    }

    /// Takes in a comment or line if it is a directive, or would be if it did not stand where it does.
    fn directive(&mut self, place: Span, misplaced: Option<DirectiveFault>) -> bool {
        let written = self.text[place].trim_matches(is_padding);
        let Some(Recognised { key, value, is_exact }) = directive::recognise(written) else { return false };
        let directive =
            Directive { key, span: Span::of(written, self.text), value: Span::of(value, self.text) };
        let side = Color::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(value));
        let fault = match key {
            Key::Variant if self.state.game.rules() != Rules::Gomoku => Some(DirectiveFault::VariantInGo),
            _ if !is_exact => Some(DirectiveFault::NearMiss),
            _ if misplaced.is_some() => misplaced,
            _ if key.lasts() => self.state.declare(key, value).err().map(DirectiveFault::BadValue),
            Key::Name if self.waiting.is_named => Some(DirectiveFault::Repeated),
            Key::ToMove if side.is_none() => {
                Some(DirectiveFault::BadValue("expected `black` or `white`".to_owned()))
            }
            Key::ToMove if self.waiting.to_move.is_some() => Some(DirectiveFault::Repeated),
            _ => None,
        };
        if key.lasts() && fault != Some(DirectiveFault::VariantInGo) {
            self.state.bad_keys.retain(|&bad| bad != key);
            self.state.bad_keys.extend(fault.is_some().then_some(key));
        }
        match (fault, key) {
            (Some(fault), _) => {
                self.waiting.has_bad_side |= key == Key::ToMove;
                // Rows that cannot be told from text may be a board all the same.
                self.parsed.summary.tally.most += usize::from(matches!(key, Key::Size | Key::Symbols));
                self.report(directive.span, ProblemKind::Directive(directive, fault));
                return true;
            }
            (None, Key::AllowFile) => self.parsed.file_directives.push(directive),
            (None, _) => {
                self.parsed.directives.push(directive);
                self.waiting.directives += 1;
                self.waiting.is_named |= key == Key::Name;
                self.waiting.to_move = self.waiting.to_move.or(side.filter(|_| key == Key::ToMove));
            }
        }
        // `# expect: ` is being typed, and is already an error.
        if !value.is_empty() {
            self.note_trailing_whitespace(place);
        }
        true
    }

    #[inline]
    fn note_trailing_whitespace(&mut self, within: Span) {
        for line in lines(self.text, within) {
            let end = line.start + self.text[line].trim_end().len();
            if end < line.end && self.waiting.trailing.last().is_none_or(|last| last.end < end) {
                self.waiting.trailing.push(Span::new(end, line.end));
            }
        }
    }

    fn report_trailing_whitespace(&mut self) {
        if let Some(&first) = self.waiting.trailing.first() {
            let places = mem::take(&mut self.waiting.trailing);
            self.report(first, ProblemKind::TrailingWhitespace(places));
        }
    }

    /// A board of bare rows that has neither a place nor stones yet, under the directives that last.
    pub(super) fn blank_node(&mut self, grid: Grid) -> BoardNode {
        let alphabets = &mut self.parsed.alphabets;
        if !alphabets.last().is_some_and(|last| Arc::ptr_eq(last, &self.state.alphabet)) {
            alphabets.push(Arc::clone(&self.state.alphabet));
        }
        BoardNode {
            span: Span::default(),
            outer: Span::default(),
            line: 0,
            board: None,
            grid,
            variant: self.state.variant,
            to_move: None,
            bad_key: None,
            has_other_shape: false,
            is_measured: !matches!(self.state.size, SizeRule::Fixed(_)),
            follows_unread: false,
            segment: Regularity::Regular,
            rows: grid.height() as u32,
            alphabet: alphabets.len() as u32 - 1,
            directives: 0..0,
            row_lines: 0..0,
            style: None,
        }
    }

    /// Gives the board at this place all that waited for it.
    pub(super) fn attach_waiting(&mut self, index: usize) {
        self.report_trailing_whitespace();
        let (waiting, end) = (mem::take(&mut self.waiting), self.parsed.directives.len());
        let node = &mut self.parsed.boards[index];
        node.directives = (end - waiting.directives) as u32..end as u32;
        node.bad_key = self.state.bad_keys.last().copied().or(waiting.has_bad_side.then_some(Key::ToMove));
        node.board = node.board.filter(|_| node.bad_key.is_none());
        (node.to_move, node.follows_unread) = (waiting.to_move, self.state.follows_unread);
        (self.state.has_boards, self.state.follows_unread) = (true, node.board.is_none());
    }

    /// Takes in the groups of a segment with the lines above them, and says how many lines that was.
    pub(super) fn groups(&mut self, lines: &[Line], groups: &[RowGroup], notation: Notation) -> usize {
        let (first, mut done) = (self.parsed.boards.len(), 0);
        for group in groups {
            let (mut start, mut rows) = (group.lines.start, 0);
            for at in group.lines.clone().filter(|&at| lines[at].is_row()) {
                start = if start < done { at } else { start };
                rows += lines[at].rows;
                // A joined row across the border of two boards keeps them together.
                let ends_board =
                    group.shape == Shape::Whole && rows > 0 && rows.is_multiple_of(notation.height());
                let later = || line::count_rows(&lines[at + 1..group.lines.end.min(at + 2 * Size::MAX_SIDE)]);
                if at + 1 == group.lines.end || ends_board && later() > 0 {
                    let decorations = |lines: &mut dyn Iterator<Item = &Line>| {
                        lines.take_while(|line| line.is_decoration()).count()
                    };
                    let above = start - decorations(&mut lines[done..start].iter().rev());
                    let below = at + 1 + decorations(&mut lines[at + 1..].iter());
                    lines[done..above].iter().for_each(|line| self.outside_board(line));
                    self.board(&lines[above..below], group.shape, notation);
                    (done, rows) = (below, 0);
                }
            }
        }
        let regularity = |node: &BoardNode| match node.board {
            None => Regularity::Unread,
            Some(_) if node.is_in_pieces() => Regularity::InPieces,
            Some(_) => Regularity::Regular,
        };
        let nodes = &mut self.parsed.boards[first..];
        let worst = nodes.iter().map(regularity).max().unwrap_or(Regularity::Regular);
        nodes.iter_mut().for_each(|node| node.segment = worst);
        done
    }

    /// `lines` are a board's lines of all kinds, with its frame and labels.
    fn board(&mut self, lines: &[Line], shape: Shape, notation: Notation) {
        let picked: Vec<Line>;
        let row_lines = if lines.iter().all(Line::is_row) {
            lines
        } else {
            picked = lines.iter().copied().filter(Line::is_row).collect();
            &picked
        };
        let (Some(first), Some(last)) = (row_lines.first(), row_lines.last()) else { return };
        let (rows, mut node) = (Rows::new(self.text, row_lines, notation), self.blank_node(notation.grid));
        let mut faults = self.faults(shape, &rows, notation);
        (node.span, node.outer) = (first.span.to(last.span), lines[0].span.to(lines[lines.len() - 1].span));
        (node.line, node.rows, node.style) =
            (first.number, line::count_rows(row_lines) as u32, Some(rows.style));
        node.has_other_shape = matches!(shape, Shape::OtherSize(_) | Shape::SideBySide(_));
        node.board = faults.is_empty().then(|| rows.board());
        if last.number - first.number >= row_lines.len() {
            let listed = &mut self.parsed.row_lines;
            node.row_lines = listed.len() as u32..(listed.len() + row_lines.len()) as u32;
            listed.extend(row_lines.iter().map(|line| line.span));
        }
        if self.state.has_bad_notation() {
            faults.clear();
        }
        for line in lines.iter().filter(|line| !line.is_row()) {
            _ = match line.kind {
                LineKind::Directive => self.directive(line.span, Some(DirectiveFault::InsideBoard)),
                _ => line.is_decoration() && self.hidden_directive(line.span),
            };
        }
        for remark in rows.peeled.iter().flat_map(|(_, row)| [row.note, row.comment]).flatten() {
            self.directive(remark, Some(DirectiveFault::AfterRow));
        }
        // How an unread board is written can wait until it is read.
        if faults.is_empty() && self.state.bad_keys.is_empty() && !self.waiting.has_bad_side {
            faults.extend(style_problems(self.text, notation, &rows, lines).into_iter().flatten());
            let is_rewritten = faults.iter().any(|(_, kind)| matches!(kind, ProblemKind::Layout { .. }));
            for line in
                lines.iter().filter(|line| line.kind == LineKind::Comment || line.is_row() && !is_rewritten)
            {
                self.note_trailing_whitespace(line.span);
            }
        }
        let index = self.parsed.boards.len();
        self.parsed.problems.extend(faults.into_iter().map(|(span, kind)| Problem {
            span,
            board: Some(index),
            kind,
        }));
        self.parsed.boards.push(node);
        self.attach_waiting(index);
    }

    /// Why a board is not read. Also counts it.
    fn faults(&mut self, shape: Shape, rows: &Rows, notation: Notation) -> Vec<PendingProblem> {
        let (lines, height, summary) = (rows.lines, notation.height(), &mut self.parsed.summary);
        let (found, first) = (line::count_rows(lines), lines[0].span);
        summary.has_odd_rows |= found != height;
        if self.state.has_bad_notation() {
            summary.tally.add(0, 1, lines.len());
            return vec![(first, ProblemKind::RowCount { found })];
        }
        let mut faults = match shape {
            Shape::OtherSize(size) => {
                summary.tally.add_rows(lines.len(), size.height());
                return vec![(first, other_size(self.text, lines, size, notation))];
            }
            Shape::SideBySide(boards) => vec![(first, ProblemKind::SideBySide(boards))],
            Shape::Whole | Shape::Broken => rows.faults(shape == Shape::Broken),
        };
        if faults
            .iter()
            .any(|(_, kind)| matches!(kind, ProblemKind::RowLengths { .. } | ProblemKind::ColorCodes))
        {
            // Its height is no second mistake.
            summary.tally.add(1, 1, 1 + found / height);
            return faults;
        }
        summary.tally.add_rows(found, height);
        if shape == Shape::Broken {
            // If the number is right, a gap is at fault.
            let gap = lines.windows(2).find(|pair| pair[0].number + 1 < pair[1].number);
            let blamed =
                gap.filter(|_| found.is_multiple_of(height)).map_or(&lines[lines.len() - 1], |pair| &pair[0]);
            faults.push((blamed.span, ProblemKind::RowCount { found: found + self.state.rows_in_slices }));
        }
        faults
    }
}

/// A board of the size of the other rules' judge, with no stone of this file's, is in the wrong file.
fn other_size(text: &str, lines: &[Line], size: Size, notation: Notation) -> ProblemKind {
    let other =
        Game::JUDGED.into_iter().find(|game| game.rules() != notation.grid.rules && game.grid().size == size);
    let stones = Color::ALL.map(|color| notation.symbol(Some(color)));
    let other =
        other.filter(|_| !lines.iter().any(|line| split_comment(&text[line.span]).0.contains(stones)));
    other.map_or(ProblemKind::BoardSize(size), ProblemKind::WrongGame)
}
