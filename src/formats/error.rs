//! What can be wrong with a record, and where.

use std::fmt;

use thiserror::Error;

use crate::board::Game;

/// A record that gives no position. It prints as `game 2, line 7, move 31: the cause`, less what does not apply.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{place}{cause}")]
pub(crate) struct ImportError {
    pub(super) place: Place,
    cause: Cause,
}

impl ImportError {
    /// Whether the record may be sound, but does not tell its game. The caller has to name one.
    pub(crate) fn needs_game(&self) -> bool {
        self.cause == Cause::UnknownGame
    }
}

/// Each number counts from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    /// Only in a collection.
    pub(super) game: Option<usize>,
    pub(super) line: Option<usize>,
    pub(super) move_number: Option<usize>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = [("game", self.game), ("line", self.line), ("move", self.move_number)]
            .into_iter()
            .filter_map(|(word, number)| Some(format!("{word} {}", number?)))
            .collect();
        if parts.is_empty() { Ok(()) } else { write!(f, "{}: ", parts.join(", ")) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(super) enum Cause {
    #[error("cannot tell whether this record is of Gomoku or of Go; name the game with --game")]
    UnknownGame,
    #[error("this is a record of {}, but --game is {}", .found.title(), .asked.name())]
    WrongGame { found: Game, asked: Game },
    #[error("this is a record of {}, but the first game is of {}", .found.title(), .first.title())]
    MixedGames { found: Game, first: Game },
    #[error("GM[{0}] is another game, expected GM[1] for Go or GM[4] for Gomoku")]
    OtherGame(i64),
    #[error("board size is {columns}x{rows}, expected {}", sizes(*.game))]
    Size { columns: usize, rows: usize, game: Option<Game> },
    #[error("a Go record without SZ has board size 19x19, expected {}", sizes(Some(Game::Go9)))]
    DefaultSize,
    #[error("{0} is occupied")]
    Occupied(String),
    #[error("{0} is suicide")]
    Suicide(String),
    #[error("{written} is off the board, which is {}", sizes(Some(*.game)))]
    OffBoard { written: Quote, game: Game },
    #[error("{0} is not on a Go board, whose columns skip I")]
    ColumnI(Quote),
    #[error("there is no move {asked}: the record has {found} move{}", if *.found == 1 { "" } else { "s" })]
    TooFewMoves { asked: usize, found: usize },
    #[error("found {found}, expected {expected}")]
    Unexpected { found: Quote, expected: &'static str },
    #[error("{0}")]
    Broken(&'static str),
}

impl Cause {
    pub(super) fn unexpected(found: &str, expected: &'static str) -> Self {
        Self::Unexpected { found: Quote::new(found), expected }
    }

    /// This cause, as a fault of the record as a whole.
    pub(super) fn anywhere(self) -> ImportError {
        ImportError { place: Place::default(), cause: self }
    }

    pub(super) fn on_line(self, line: usize) -> ImportError {
        ImportError { place: Place { line: Some(line), ..Place::default() }, cause: self }
    }

    pub(super) fn at_move(self, line: usize, move_number: usize) -> ImportError {
        let place = Place { game: None, line: Some(line), move_number: Some(move_number) };
        ImportError { place, cause: self }
    }
}

fn sizes(game: Option<Game>) -> String {
    let games = Game::JUDGED.into_iter().filter(|&each| game.is_none_or(|game| game == each));
    games.map(|game| format!("{0}x{0} for {1}", game.size(), game.title())).collect::<Vec<_>>().join(" or ")
}

/// A piece of a record, made short and harmless enough to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Quote(String);

impl Quote {
    const LONGEST: usize = 30;

    pub(super) fn new(text: &str) -> Self {
        let mut characters = text.trim().chars();
        let mut quote = String::new();
        for character in characters.by_ref().take(Self::LONGEST) {
            match character {
                '"' | '\'' | '\\' => quote.push(character),
                _ => quote.extend(character.escape_debug()),
            }
        }
        quote.extend(characters.next().map(|_| '…'));
        Self(quote)
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0)
    }
}
