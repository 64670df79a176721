//! The Smart Game Format, in and out.

use sgf_parse::unknown_game::Prop;
use sgf_parse::{GameTree, SgfNode};

use super::Position;
use super::error::{Cause, ImportError};
use super::replay::Replay;
use super::sgf_outline::{NodeText, main_lines};
use crate::board::{Color, Game, Point, PointSet};

/// The value of `GM`.
fn game_number(game: Game) -> i64 {
    match game {
        Game::Gomoku => 4,
        _ => 1,
    }
}

/// A collection with one game for each position, whose stones are all set up in the root.
pub(crate) fn to_sgf(positions: &[Position]) -> String {
    positions.iter().map(|position| root(position).serialize() + "\n").collect()
}

fn root(Position { board, name }: &Position) -> SgfNode<Prop> {
    // The library keeps its own lists of points in hash sets, whose order changes from run to run.
    let property = |identifier: &str, values| Prop::Unknown(identifier.to_owned(), values);
    let mut properties = vec![
        Prop::FF(4),
        Prop::GM(game_number(Game::of(board.grid()))),
        Prop::CA("UTF-8".into()),
        property("SZ", vec![Game::of(board.grid()).size().to_string()]),
    ];
    properties.extend(name.as_deref().map(|name| Prop::GN(name.into())));
    for (identifier, color) in [("AB", Color::Black), ("AW", Color::White)] {
        let letters =
            |point: Point| [point.column(), point.row()].map(|index| char::from(b'a' + index as u8));
        let values: Vec<String> =
            board.stones(color).iter().map(|point| String::from_iter(letters(point))).collect();
        if !values.is_empty() {
            properties.push(property(identifier, values));
        }
    }
    SgfNode::new(properties, Vec::new(), true)
}

pub(super) fn import(
    text: &str,
    asked: Option<Game>,
    moves: Option<usize>,
) -> Result<Vec<Position>, ImportError> {
    let games = main_lines(text)?;
    let mut positions: Vec<Position> = Vec::new();
    for (number, nodes) in (1..).zip(&games) {
        let first = positions.first().map(|position| Game::of(position.board.grid()));
        positions.push(import_game(nodes, asked, first, moves).map_err(|mut error| {
            error.place.game = (games.len() > 1).then_some(number);
            error
        })?);
    }
    Ok(positions)
}

fn import_game(
    nodes: &[NodeText<'_>],
    asked: Option<Game>,
    first: Option<Game>,
    moves: Option<usize>,
) -> Result<Position, ImportError> {
    let root_text = nodes.first().ok_or(Cause::Broken("the game is empty").anywhere())?;
    let root = properties(root_text)?;
    let found = tell_game(&root, asked).map_err(|cause| cause.on_line(root_text.line))?;
    if let Some(first) = first.filter(|&first| first != found) {
        return Err(Cause::MixedGames { found, first }.on_line(root_text.line));
    }

    let mut replay = Replay::new(found, moves);
    'nodes: for node in nodes {
        let properties = properties(node)?;
        let plays: Vec<(Color, &[String])> = properties.iter().filter_map(as_move).collect();
        for property in &properties {
            set_up(&mut replay, property).map_err(|cause| cause.on_line(node.line))?;
        }
        for (color, values) in plays {
            if !replay.wants_more() {
                break 'nodes;
            }
            play(&mut replay, color, values).map_err(|cause| replay.fault(node.line, cause))?;
        }
    }
    Ok(Position { board: replay.finish()?, name: name(&root) })
}

fn properties(node: &NodeText<'_>) -> Result<Vec<Prop>, ImportError> {
    // Below the root of a game that it does not know, the library leaves points as they are written.
    let parsed = sgf_parse::parse(&format!("(;GM[0];{})", node.text));
    let properties = match parsed.ok().and_then(|mut trees| trees.pop()) {
        Some(GameTree::Unknown(mut root)) => root.children.pop().map(|child| child.properties),
        _ => None,
    };
    let is_nameless =
        |property: &Prop| matches!(property, Prop::Unknown(identifier, _) if identifier.is_empty());
    properties
        .filter(|properties| !properties.iter().any(is_nameless))
        .ok_or_else(|| Cause::unexpected(node.text, "properties such as `B[ee]`").on_line(node.line))
}

fn tell_game(root: &[Prop], asked: Option<Game>) -> Result<Game, Cause> {
    let (mut declared, mut size) = (None, None);
    for property in root {
        match property {
            &Prop::GM(number) => {
                let game = Game::JUDGED.into_iter().find(|&game| game_number(game) == number);
                declared = Some(game.ok_or(Cause::OtherGame(number))?);
            }
            &Prop::SZ((columns, rows)) => size = Some((usize::from(columns), usize::from(rows))),
            Prop::Invalid(identifier, values) if identifier == "GM" || identifier == "SZ" => {
                return Err(Cause::unexpected(
                    &written(identifier, values),
                    "a game's number or a board's size",
                ));
            }
            _ => {}
        }
    }
    let found = match size {
        Some((columns, rows)) => Game::JUDGED
            .into_iter()
            .filter(|&game| declared.is_none_or(|declared| declared == game))
            .find(|game| (columns, rows) == (game.size(), game.size()))
            .ok_or(Cause::Size { columns, rows, game: declared })?,
        None if declared == Some(Game::Go9) => return Err(Cause::DefaultSize),
        None => declared.or(asked).ok_or(Cause::UnknownGame)?,
    };
    match asked {
        Some(asked) if asked != found => Err(Cause::WrongGame { found, asked }),
        _ => Ok(found),
    }
}

/// The game's name, or else its players'.
fn name(root: &[Prop]) -> Option<String> {
    let (mut title, mut black, mut white) = (None, None, None);
    for property in root {
        let (slot, value) = match property {
            Prop::GN(value) => (&mut title, value),
            Prop::PB(value) => (&mut black, value),
            Prop::PW(value) => (&mut white, value),
            _ => continue,
        };
        let parts: Vec<&str> = value.text.split(char::is_control).filter(|part| !part.is_empty()).collect();
        *slot = Some(parts.join(" ").trim().to_owned()).filter(|text| !text.is_empty());
    }
    title.or_else(|| Some(format!("{} vs {}", black?, white?)))
}

fn as_move(property: &Prop) -> Option<(Color, &[String])> {
    match property {
        Prop::B(value) => Some((Color::Black, std::slice::from_ref(value))),
        Prop::W(value) => Some((Color::White, std::slice::from_ref(value))),
        Prop::Invalid(identifier, values) if identifier == "B" => Some((Color::Black, values)),
        Prop::Invalid(identifier, values) if identifier == "W" => Some((Color::White, values)),
        _ => None,
    }
}

fn play(replay: &mut Replay, color: Color, values: &[String]) -> Result<(), Cause> {
    let point = match values {
        // Before version 4 of the format, a pass was the point just outside a 19x19 board.
        [value] if matches!(value.trim(), "" | "tt") => None,
        [value] => Some(point(replay, value)?),
        _ => return Err(Cause::unexpected(&written("", values), "one point")),
    };
    replay.play(color, point)
}

fn set_up(replay: &mut Replay, property: &Prop) -> Result<(), Cause> {
    let (values, stone) = match property {
        Prop::AB(values) => (values, Some(Color::Black)),
        Prop::AW(values) => (values, Some(Color::White)),
        Prop::AE(values) => (values, None),
        Prop::Invalid(identifier, values) if matches!(identifier.as_str(), "AB" | "AW" | "AE") => {
            return Err(Cause::unexpected(&written(identifier, values), "a list of points"));
        }
        _ => return Ok(()),
    };
    // Sorted, so that the same one of several bad points is reported every time.
    let mut values: Vec<&String> = values.iter().filter(|value| !value.is_empty()).collect();
    values.sort();
    for value in values {
        for point in rectangle(replay, value)? {
            replay.board = replay.board.with(point, stone);
        }
    }
    Ok(())
}

/// One point, or all between two corners: `aa:cb`.
fn rectangle(replay: &Replay, value: &str) -> Result<PointSet, Cause> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (first, last) = (point(replay, first)?, point(replay, last)?);
    let between = |one: usize, other: usize| one.min(other)..=one.max(other);
    Ok(between(first.row(), last.row())
        .flat_map(|row| between(first.column(), last.column()).map(move |column| Point::new(row, column)))
        .collect())
}

fn point(replay: &Replay, value: &str) -> Result<Point, Cause> {
    match value.trim().parse::<sgf_parse::go::Point>() {
        Ok(point) => replay.point(point.y.into(), point.x.into(), value),
        Err(_) => Err(Cause::unexpected(value, "a point such as `ee`")),
    }
}

fn written(identifier: &str, values: &[String]) -> String {
    format!("{identifier}[{}]", values.join("]["))
}
