//! The last pass: judges the characters and the lengths of one board's rows.

use super::glyph::{Doubt, Meaning};
use super::peel::{Row, peel};
use super::scan::Item;
use super::{Cell, ProblemKind, Span, clean};
use crate::board::{Board, Color, Game, Point, PointSet};

/// A board's rows, peeled. Clean rows need no peeling.
pub(super) struct Rows<'a> {
    text: &'a str,
    game: Game,
    lines: &'a [Item],
    /// The rows that are not clean, by their place in `lines`.
    pub(super) loose: Vec<(usize, Row)>,
    /// The first row's number and the step to the next, if the rows are numbered.
    numbering: Option<(usize, isize)>,
}

pub(super) type Fault = (Span, ProblemKind);

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, lines: &'a [Item], game: Game) -> Self {
        let peel_all = |numbered| -> Vec<(usize, Row)> {
            let loose =
                lines.iter().enumerate().filter(|(_, line)| clean::row(&text[line.span], game).is_none());
            loose.map(|(index, line)| (index, peel(text, line.span, game, numbered))).collect()
        };
        let mut loose = peel_all(true);
        let numbering = numbering(&loose, lines.len());
        if numbering.is_none() && loose.iter().any(|(_, row)| row.number.is_some()) {
            loose = peel_all(false);
        }
        doubt_diagram_labels(text, &mut loose);
        Self { text, game, lines, loose, numbering }
    }

    pub(super) fn are_numbered(&self) -> bool {
        self.numbering.is_some()
    }

    pub(super) fn have_other_numbers(&self) -> bool {
        self.numbering.is_some_and(|numbering| numbering != (self.game.size(), -1))
    }

    /// The position, for rows without a fault.
    pub(super) fn board(&self) -> Board {
        let rows =
            self.lines.iter().map(|line| clean::row(&self.text[line.span], self.game).unwrap_or_default());
        let clean = Board::from_rows(self.game.grid(), rows);
        let [mut black, mut white]: [PointSet; 2] = Color::ALL.map(|color| clean.stones(color));
        for (index, row) in &self.loose {
            for (column, cell) in row.cells.iter().enumerate() {
                match cell.meaning {
                    Meaning::Stone(Color::Black) => black.insert(Point::new(*index, column)),
                    Meaning::Stone(Color::White) => white.insert(Point::new(*index, column)),
                    _ => {}
                }
            }
        }
        Board::new(self.game.grid(), black, white)
    }

    /// One fault for each slip, and one for each habit. A last row may be `unfinished` without blame.
    pub(super) fn faults(&self, unfinished: bool) -> Vec<Fault> {
        let size = self.game.size();
        let (mut characters, mut lengths, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        let mut rows = self.loose.iter().peekable();
        while let Some((index, row)) = rows.next() {
            let counts_for = self.lines[*index].rows as usize;
            let is_other_half =
                |(_, next): &&(usize, Row)| counts_for == 0 && row.cells.len() + next.cells.len() == size;
            if let Some((_, next)) = rows.next_if(is_other_half) {
                faults.push(split(row, next));
            } else if counts_for == 0 {
                faults.push((row.content, ProblemKind::TextInBoard));
            } else if counts_for > 1 {
                lengths.push((row, joined(row, size)));
            } else {
                characters.extend(doubtful_runs(row, size));
                let is_being_typed = unfinished && index + 1 == self.lines.len() && row.cells.len() < size;
                if has_wrong_length(row, size) && !is_being_typed {
                    lengths.push((row, wrong_length(row, size)));
                }
            }
        }
        faults.extend(self.character_faults(&characters));
        faults.extend(self.length_faults(lengths));
        if faults.is_empty() && !unfinished && self.lines.len() == size {
            faults.extend(self.wrong_number());
        }
        faults
    }

    /// Slips are reported one by one. A character that keeps coming back is a habit, and reported once; so is
    /// text beside a row.
    fn character_faults(&self, runs: &[DoubtfulRun]) -> Vec<Fault> {
        let fault = |run: &DoubtfulRun, others| {
            (run.span, ProblemKind::Characters { doubt: run.doubt, others, surplus: run.surplus })
        };
        let Some((first, rest)) = runs.split_first() else { return Vec::new() };
        let is_repeated = |run: &DoubtfulRun| {
            runs.iter().filter(|other| self.text[other.span] == self.text[run.span]).count() >= 3
        };
        let is_one_mistake = runs.len() > 4
            || runs.iter().any(is_repeated)
            || runs.iter().all(|run| run.doubt != Doubt::Unknown)
            || runs.iter().all(|run| run.is_beside_row);
        if is_one_mistake {
            vec![fault(first, rest.iter().map(|run| run.span).collect())]
        } else {
            runs.iter().map(|run| fault(run, Vec::new())).collect()
        }
    }

    /// A wrong length on most lines, or the same one on half a board's, is a habit too.
    fn length_faults(&self, lengths: Vec<(&Row, Fault)>) -> Vec<Fault> {
        let [(first, _), _, _, ..] = lengths[..] else {
            return lengths.into_iter().map(|(_, fault)| fault).collect();
        };
        let (rows, found) = (lengths.len(), first.cells.len());
        let are_alike = lengths.iter().all(|(row, _)| row.cells.len() == found);
        if rows * 2 > self.lines.len() || are_alike && rows * 2 > self.game.size() {
            return vec![(first.content, ProblemKind::RowLengths { rows, found })];
        }
        lengths.into_iter().map(|(_, fault)| fault).collect()
    }

    fn wrong_number(&self) -> Option<Fault> {
        let (first, step) = self.numbering?;
        self.lines.iter().enumerate().find_map(|(index, line)| {
            let expected = first.saturating_add_signed(step * index as isize);
            let number = self.loose.iter().find(|(at, _)| *at == index).and_then(|(_, row)| row.number);
            let span = number.map_or(line.span, |(span, _)| span);
            (number.map(|(_, value)| value) != Some(expected))
                .then_some((span, ProblemKind::RowNumber { expected }))
        })
    }
}

/// Rows are numbered if most neighbours' numbers are consecutive in one direction.
fn numbering(loose: &[(usize, Row)], rows: usize) -> Option<(usize, isize)> {
    let numbers: Vec<(usize, usize)> =
        loose.iter().filter_map(|(index, row)| Some((*index, row.number?.1))).collect();
    [-1, 1].into_iter().find_map(|step: isize| {
        let mut pairs =
            numbers.windows(2).filter(|pair| pair[0].1.checked_add_signed(step) == Some(pair[1].1));
        let (index, number) = pairs.next()?[0];
        let first = number.saturating_add_signed(-step * index as isize);
        ((pairs.count() + 1) * 2 > rows - 1).then_some((first, step))
    })
}

/// In a `$$` diagram with upper-case stones, a lower-case letter labels an empty point.
fn doubt_diagram_labels(text: &str, loose: &mut [(usize, Row)]) {
    let has_case = |cell: &Cell, case: fn(char) -> bool| {
        matches!(cell.meaning, Meaning::Stone(_)) && text[cell.span].starts_with(case)
    };
    if loose
        .iter()
        .any(|(_, row)| row.diagram && row.cells.iter().any(|cell| has_case(cell, char::is_uppercase)))
    {
        for cell in loose
            .iter_mut()
            .flat_map(|(_, row)| &mut row.cells)
            .filter(|cell| has_case(cell, char::is_lowercase))
        {
            cell.meaning = Meaning::Doubtful(Doubt::DiagramLabel);
        }
    }
}

/// Touching cells that are doubtful for the same reason.
struct DoubtfulRun {
    span: Span,
    doubt: Doubt,
    /// Whether the row is whole without its doubtful cells.
    surplus: bool,
    /// Whether the line is a row with words beside it, rather than a row with slips.
    is_beside_row: bool,
}

fn certain_cells(row: &Row) -> usize {
    row.cells.iter().filter(|cell| cell.meaning.is_certain()).count()
}

/// Letters among such words may be taken for stones, so the line's length means nothing.
fn has_words_beside(row: &Row, size: usize) -> bool {
    row.cells.len() > size + 1 && row.cells.len() - certain_cells(row) > 1
}

fn doubtful_runs(row: &Row, size: usize) -> impl Iterator<Item = DoubtfulRun> {
    let (surplus, is_beside_row) = (certain_cells(row) == size, has_words_beside(row, size));
    row.cells.chunk_by(|one, next| one.meaning == next.meaning).filter_map(move |run| {
        let Meaning::Doubtful(doubt) = run[0].meaning else { return None };
        Some(DoubtfulRun { span: run[0].span.to(run[run.len() - 1].span), doubt, surplus, is_beside_row })
    })
}

/// Whether the length is wrong however the doubtful cells are mended. A row of mostly such cells has no length.
fn has_wrong_length(row: &Row, size: usize) -> bool {
    let (certain, width) = (certain_cells(row), row.cells.len());
    !(certain..=width).contains(&size) && certain * 2 >= width && !has_words_beside(row, size)
}

fn split(first: &Row, second: &Row) -> Fault {
    let gap =
        Span::new(first.content.end, second.cells.first().map_or(second.line.start, |cell| cell.span.start));
    (first.content.to(second.content), ProblemKind::SplitRow { first: first.cells.len(), gap })
}

fn wrong_length(row: &Row, size: usize) -> Fault {
    let surplus = row.cells.get(size).zip(row.cells.last()).map(|(first, last)| first.span.to(last.span));
    (surplus.unwrap_or(row.content), ProblemKind::RowLength { found: row.cells.len() })
}

fn joined(row: &Row, size: usize) -> Fault {
    let cells: Vec<&Cell> =
        row.cells.iter().filter(|cell| cell.meaning != Meaning::Doubtful(Doubt::Unknown)).collect();
    let gaps = cells
        .windows(2)
        .skip(size - 1)
        .step_by(size)
        .map(|pair| Span::new(pair[0].span.end, pair[1].span.start));
    // There is no gap inside an ellipsis.
    let breaks: Vec<Span> = gaps.filter(|gap| gap.start <= gap.end).collect();
    let surplus = Span::new(breaks.first().map_or(row.content.start, |gap| gap.end), row.content.end);
    (surplus, ProblemKind::JoinedRows { found: cells.len(), breaks })
}
