//! Draws a board for the terminal.

use anstyle::{Ansi256Color, Style};

use crate::board::{Board, Color, Game, Point, PointSet, Variant};
use crate::lint::Expectation;
use crate::solver::{go, gomoku};

const WOOD: Style = Style::new().bg_color(Some(anstyle::Color::Ansi256(Ansi256Color(179))));

fn ink(color: u8) -> Style {
    WOOD.fg_color(Some(Ansi256Color(color).into()))
}

/// The board with its coordinates. Fives and the stones that Black can capture stand in square brackets, and
/// a killing point is `(*)`.
pub(super) fn draw(board: &Board, variant: Variant, color: bool) -> String {
    let game = board.game();
    let (mut marked, mut killing) = (PointSet::EMPTY, PointSet::EMPTY);
    match game {
        Game::Gomoku => gomoku::fives(board, variant).iter().for_each(|five| marked |= five.stones),
        Game::Go9 => go::kills(board).iter().for_each(|kill| {
            marked |= kill.captures;
            killing.insert(kill.point);
        }),
    }
    let cell = |point: Point| {
        let (left, right) = match (killing.contains(point), marked.contains(point)) {
            (true, _) => ('(', ')'),
            (_, true) => ('[', ']'),
            _ => (' ', ' '),
        };
        let (plain, fancy, shade) = match board.get(point) {
            stone @ Some(Color::Black) => (game.symbol(stone), '●', 16),
            stone @ Some(Color::White) => (game.symbol(stone), '●', 231),
            None if killing.contains(point) => ('*', '*', 160),
            None if game.star_points().contains(point) => ('+', '+', 94),
            None => ('.', '·', 94),
        };
        let mark = ink(160).bold();
        if color {
            format!("{mark}{left}{mark:#}{}{fancy}{mark}{right}{mark:#}", ink(shade))
        } else {
            format!("{left}{plain}{right}")
        }
    };
    let letters: String = game.columns().chars().map(|letter| format!("  {letter}")).collect();
    let rows = (0..game.size()).map(|row| {
        let cells: String = (0..game.size()).map(|column| cell(Point::new(row, column))).collect();
        format!("{0:>2} {cells} {0}\n", game.row_number(row))
    });
    format!("  {letters}\n{}  {letters}\n", rows.collect::<String>())
}

/// A board under its name and its right answer, ready to stand in a board file.
pub(super) fn annotated(name: &str, board: &Board) -> String {
    annotated_as(name, board, Variant::Freestyle)
}

pub(super) fn annotated_as(name: &str, board: &Board, variant: Variant) -> String {
    format!("# name: {name}\n# expect: {}\n{board}", Expectation::of(board, variant).written(board.game()))
}
