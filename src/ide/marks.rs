//! What to colour: cells by their content and role, and the group or line under the cursor.

use super::cursor::{boards_within, cell_at};
use super::hover::longest_line;
use crate::board::{Board, Color, Game, Point, PointSet, Variant};
use crate::solver::{go, gomoku, renju};
use crate::syntax::{Sheet, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Five,
    Kill,
    Atari,
    Forbidden,
}

/// Touching cells that look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) span: Span,
    pub(crate) stone: Option<Color>,
    pub(crate) role: Option<Role>,
}

fn roles(board: &Board, variant: Variant) -> [(Role, PointSet); 2] {
    match board.game() {
        Game::Gomoku => {
            let fouls = renju::forbidden_under(board, variant);
            [
                (Role::Five, gomoku::fives(board, variant).iter().flat_map(|five| five.stones).collect()),
                (Role::Forbidden, fouls.into_iter().map(|(point, _)| point).collect()),
            ]
        }
        Game::Go9 => [
            (Role::Kill, go::kills(board).iter().map(|kill| kill.point).collect()),
            (
                Role::Atari,
                Color::ALL
                    .into_iter()
                    .flat_map(|color| go::groups_in_atari(board, color))
                    .flat_map(|group| group.stones)
                    .collect(),
            ),
        ],
    }
}

/// The certain cells on the lines that a span touches, in order. An unread board's cells have no role.
pub(crate) fn tokens(sheet: &Sheet, span: Span) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for entry in boards_within(sheet, span) {
        let roles = entry.board.as_ref().map(|board| roles(board, entry.variant));
        for (row, line) in sheet.row_lines(entry).enumerate().filter(|(_, line)| line.touches(span)) {
            for (column, cell) in sheet.row(entry, line).cells.iter().enumerate() {
                let Some(stone) = cell.meaning.stone() else { continue };
                let role = roles
                    .iter()
                    .flatten()
                    .find(|(_, points)| points.contains(Point::new(row, column)))
                    .map(|&(role, _)| role);
                match tokens.last_mut() {
                    // The cells of an ellipsis share one character.
                    Some(last) if last.span.end > cell.span.start => last.role = last.role.or(role),
                    // Points with a role stay apart, so that each can be ringed.
                    Some(last)
                        if last.span.end == cell.span.start
                            && (last.stone, last.role, role) == (stone, None, None) =>
                    {
                        last.span.end = cell.span.end;
                    }
                    _ => tokens.push(Token { span: cell.span, stone, role }),
                }
            }
        }
    }
    tokens
}

/// The stones that belong with the cell under the cursor, and the liberties of a Go group.
#[derive(Debug, Default)]
pub(crate) struct Highlight {
    pub(crate) stones: Vec<Span>,
    pub(crate) liberties: Vec<Span>,
}

pub(crate) fn highlight(sheet: &Sheet, offset: usize) -> Option<Highlight> {
    let cell = cell_at(sheet, offset)?;
    let (board, point) = (cell.entry.board.as_ref()?, cell.point);
    let (stones, liberties) = match (sheet.game, board.get(point)) {
        (Game::Gomoku, stone) => (longest_line(board, stone?, point).stones, PointSet::EMPTY),
        (Game::Go9, Some(_)) => go::group_at(board, point).map(|group| (group.stones, group.liberties))?,
        (Game::Go9, None) => {
            (go::kills(board).iter().find(|kill| kill.point == point)?.captures, point.into())
        }
    };
    let spans =
        |points: PointSet| points.iter().filter_map(|point| sheet.cell_span(cell.entry, point)).collect();
    Some(Highlight { stones: spans(stones), liberties: spans(liberties) })
}
