//! Piskvork's records: a header, a `column,row,milliseconds` line for each move, then notes on the match.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0
//! 8,8,0
//! 9,7,1250
//! first-engine.zip
//! second-engine.zip
//! -1
//! ```

use super::error::{Cause, ImportError};
use super::numbered_lines;
use super::replay::Replay;
use crate::board::{Board, Game};

const GAME: Game = Game::Gomoku;

pub(super) fn is_psq(text: &str) -> bool {
    let mut lines = filled_lines(text).map(|(_, line)| line);
    // A board file may have such a title too, but then no line of numbers follows it.
    lines.next().is_some_and(|header| header.starts_with("Piskvork") && size(header).is_some())
        && lines.next().is_none_or(starts_like_a_move)
}

pub(super) fn import(text: &str, game: Option<Game>, moves: Option<usize>) -> Result<Board, ImportError> {
    let mut lines = filled_lines(text);
    let (number, header) = lines.next().ok_or(Cause::Broken("the record is empty").anywhere())?;
    let (columns, rows) = size(header).ok_or_else(|| {
        Cause::unexpected(header, "a header such as `Piskvorky 15x15, 11:11, 0`").on_line(number)
    })?;
    if let Some(asked) = game.filter(|&asked| asked != GAME) {
        return Err(Cause::WrongGame { found: GAME, asked }.anywhere());
    }
    if (columns, rows) != (GAME.size(), GAME.size()) {
        return Err(Cause::Size { columns, rows, game: Some(GAME) }.on_line(number));
    }

    let mut replay = Replay::new(GAME, moves);
    while let Some((number, line)) = lines.next().filter(|_| replay.wants_more()) {
        match coordinates(line) {
            Some(coordinates) => {
                play(&mut replay, coordinates, line).map_err(|cause| replay.fault(number, cause))?;
            }
            // The notes end the moves. A damaged move must not pass for their first line.
            None if starts_like_a_move(line) || lines.any(|(_, later)| coordinates(later).is_some()) => {
                return Err(replay.fault(number, Cause::unexpected(line, "`column,row,milliseconds`")));
            }
            None => break,
        }
    }
    replay.finish()
}

fn play(replay: &mut Replay, (column, row): (i64, i64), line: &str) -> Result<(), Cause> {
    let from_zero = |number| usize::try_from(number).unwrap_or(0).wrapping_sub(1);
    let point = replay.point(from_zero(row), from_zero(column), line)?;
    replay.play(replay.turn(), Some(point))
}

fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text).map(|(number, line)| (number, line.trim())).filter(|(_, line)| !line.is_empty())
}

/// The columns and rows that a header gives.
fn size(header: &str) -> Option<(usize, usize)> {
    let (columns, rows) = header.split(',').next()?.split_whitespace().last()?.split_once('x')?;
    Some((columns.parse().ok()?, rows.parse().ok()?))
}

fn coordinates(line: &str) -> Option<(i64, i64)> {
    let mut fields = line.split(',').map(|field| field.trim().parse::<i64>().ok());
    let (column, row, _time) = (fields.next()??, fields.next()??, fields.next()??);
    fields.next().is_none().then_some((column, row))
}

fn starts_like_a_move(line: &str) -> bool {
    line.split(',').next().is_some_and(|field| field.trim().parse::<u32>().is_ok())
}
