//! Tells how to configure a host whose boards are written in symbols that are not declared.

use std::path::Path;

use crate::board::{Game, Rules};
use crate::syntax::{ReadOptions, Undeclared, undeclared};
use crate::words::counted;

/// The text of the note, less the file name that goes before it. Nothing if no block looks like such a board.
///
/// `given` is the game that the user named, and `game` the one that the text is read with.
pub(super) fn advice(
    path: Option<&Path>,
    text: &str,
    given: Option<Game>,
    game: Game,
    options: &ReadOptions,
) -> Option<String> {
    let Undeclared { blocks, line, size, symbols } = undeclared(text, game, options)?;
    let by_size = Game::ALL.into_iter().find(|game| size.is_some() && game.default_size() == size);
    let game = given.or(by_size).unwrap_or(Game::Goban);
    // A JSON string is also a valid TOML string.
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let name = path.and_then(Path::file_name).unwrap_or("*".as_ref()).to_string_lossy();
    let pattern: String = name
        .chars()
        .flat_map(|c| (path.is_some() && "[]{}*?!#\\".contains(c)).then_some('\\').into_iter().chain([c]))
        .collect();
    let mut lines = vec![
        "[[overrides]]".to_owned(),
        format!("files = [{}]", quoted(&pattern)),
        format!("game = {}", quoted(game.name())),
        "embedded = true".to_owned(),
    ];
    if game.default_size().is_some_and(|own| Some(own) != size) {
        lines.push(format!("size = {}", quoted(&size.map_or("square".to_owned(), |size| size.written()))));
    }
    let listed = symbols.iter().filter(|(_, list)| !list.is_empty());
    let pairs: Vec<String> = listed.map(|(key, list)| format!("{key} = {}", quoted(list))).collect();
    lines.push(format!("symbols = {{ {} }}", pairs.join(", ")));
    let to_check = if given.is_some() || game.rules() == Rules::Go {
        "which colour is which"
    } else {
        "the game and the colours"
    };
    Some(format!(
        "has {} like a board, from line {}, in symbols that are not declared. These lines of boardlint.toml would read {}; check {to_check}:\n\n{}\n",
        counted(blocks, "block"),
        line + 1,
        if blocks == 1 { "it" } else { "them" },
        lines.join("\n"),
    ))
}
