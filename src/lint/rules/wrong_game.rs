use crate::board::{Game, Grid};
use crate::lint::Finding;
use crate::lint::rule::{Example, Rule};
use crate::syntax::{BoardNode, Span};

pub(super) static RULE: Rule = Rule {
    name: "wrong-game",
    summary: "A board of the other game.",
    explanation: "\
A file holds boards of one game, which `--game`, its extension or the configuration tells. A board of
the other game's size, with no stone of this one's, is left unread, and the error cannot be silenced.",
    example: Example {
        game: Game::Gomoku,
        ..Example::go(
            ".......xo\n.........\n.........\n.........\n.........\n.........\n.........\n.........\n.........",
            ".......BW......\n14 empty rows",
        )
    },
    ..Rule::BASE
};

pub(super) fn explain(node: &BoardNode, span: Span, other: Game) -> Finding {
    let describe = |grid: Grid| format!("{} {}", grid.size, grid.rules.title());
    Finding::new(span, format!("found a {} board, expected {}", describe(other.grid()), describe(node.grid)))
        .help(format!("move it to a `.{0}` file, or make `{0}` this file's game", other.name()))
}
