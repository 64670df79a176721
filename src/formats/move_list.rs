//! Moves as coordinates in the order of play, Black first: `h8 i9`, `h8i9` or `1. H8, I9  2. pass`.

use std::iter;

use super::error::{Cause, ImportError, Quote};
use super::numbered_lines;
use super::replay::Replay;
use crate::board::{Board, Game, Point};

#[derive(Clone, Copy)]
enum Token<'a> {
    /// A letter and digits. It need not be on any board.
    Point(&'a str),
    Pass,
    Number(&'a str),
    Other(&'a str),
}

/// Whether at least half of the words are moves, and no rows of a board stand among them.
pub(super) fn is_move_list(text: &str) -> bool {
    let (mut moves, mut others, mut possible_rows) = (0_usize, 0_usize, 0);
    for (_, line) in numbered_lines(text) {
        let moves_before = moves;
        for token in tokens(line) {
            match token {
                Token::Point(_) | Token::Pass => moves += 1,
                Token::Other(_) => others += 1,
                Token::Number(_) => {}
            }
        }
        let is_wide = without_comment(line).trim().chars().nth(Game::Go9.size() - 1).is_some();
        possible_rows += usize::from(is_wide && moves == moves_before);
        if possible_rows > 2 {
            return false;
        }
    }
    moves > possible_rows && moves >= others
}

pub(super) fn import(text: &str, game: Option<Game>, moves: Option<usize>) -> Result<Board, ImportError> {
    let game = game.map_or_else(|| tell_game(text), Ok)?;
    let mut replay = Replay::new(game, moves);
    for written in written_moves(text) {
        if !replay.wants_more() {
            break;
        }
        let (line, name) = written?;
        let point = name.map(|name| point(game, name)).transpose();
        point
            .and_then(|point| replay.play(replay.turn(), point))
            .map_err(|cause| replay.fault(line, cause))?;
    }
    replay.finish()
}

/// Every name of a point on the Go board is one on the Gomoku board too, so only Gomoku can be told.
fn tell_game(text: &str) -> Result<Game, ImportError> {
    let mut first_fault = None;
    for written in written_moves(text) {
        match written {
            Ok((_, Some(name))) if Game::Go9.grid().parse_point(name).is_none() => return Ok(Game::Gomoku),
            Ok(_) => {}
            Err(fault) => _ = first_fault.get_or_insert(fault),
        }
    }
    Err(first_fault.unwrap_or(Cause::UnknownGame.anywhere()))
}

fn point(game: Game, name: &str) -> Result<Point, Cause> {
    game.grid().parse_point(name).ok_or_else(|| match game {
        Game::Go9 if name.starts_with(['i', 'I']) => Cause::ColumnI(Quote::new(name)),
        _ => Cause::OffBoard { written: Quote::new(name), game },
    })
}

/// Each move with its line. A pass has no coordinate.
fn written_moves(text: &str) -> impl Iterator<Item = Result<(usize, Option<&str>), ImportError>> {
    let all_tokens =
        numbered_lines(text).flat_map(|(line, text)| tokens(text).map(move |token| (line, token)));
    let mut next = 1_usize;
    let mut moves = all_tokens
        .filter_map(move |(line, token)| {
            let name = match token {
                Token::Point(name) => Ok(Some(name)),
                Token::Pass => Ok(None),
                // Moves are numbered singly or in pairs. Any other number betrays a lost move, after which
                // every stone would have the wrong colour.
                Token::Number(digits) if [Ok(next), Ok(next.div_ceil(2))].contains(&digits.parse()) => {
                    return None;
                }
                Token::Number(digits) => Err(Cause::unexpected(digits, "a move, or the number of this one")),
                Token::Other(word) => Err(Cause::unexpected(word, "a move such as `h8` or `pass`")),
            };
            let written = name.map(|name| (line, name)).map_err(|cause| cause.at_move(line, next));
            next += 1;
            Some(written)
        })
        .peekable();
    let none = moves.peek().is_none().then(|| Err(Cause::Broken("the list has no moves").anywhere()));
    moves.chain(none)
}

fn without_comment(line: &str) -> &str {
    let line = line.split_once('#').map_or(line, |(before, _)| before);
    line.split_once("//").map_or(line, |(before, _)| before)
}

fn tokens(line: &str) -> impl Iterator<Item = Token<'_>> {
    let is_separator = |character: char| character.is_whitespace() || ",;[]\"'".contains(character);
    without_comment(line).split(is_separator).flat_map(|mut rest| {
        iter::from_fn(move || {
            let token;
            (token, rest) = first_token(rest)?;
            Some(token)
        })
    })
}

/// The token that a word starts with, and the rest of the word.
fn first_token(word: &str) -> Option<(Token<'_>, &str)> {
    let first = word.chars().next()?;
    if let Some((_, rest)) = word.split_at_checked(4).filter(|(start, _)| start.eq_ignore_ascii_case("pass"))
    {
        return Some((Token::Pass, rest));
    }
    let rest = word[first.len_utf8()..].trim_start_matches(|character: char| character.is_ascii_digit());
    let start = &word[..word.len() - rest.len()];
    let after_stop = rest.trim_start_matches(['.', ')', ':']);
    Some(if first.is_ascii_alphabetic() && start.len() > 1 {
        (Token::Point(start), rest)
    } else if first.is_ascii_digit() && (rest.is_empty() || after_stop.len() < rest.len()) {
        (Token::Number(start), after_stop)
    } else {
        (Token::Other(word), "")
    })
}
