use crate::board::Game;
use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Finding};
use crate::syntax::{Problem, ProblemKind};

pub(super) static RULE: Rule = Rule {
    name: "wrong-game",
    summary: "A board of the other game.",
    explanation: "\
A file holds boards of one game, which `--game`, its extension or the configuration tells. Rows that are as
wide as the other game's are left unread, and the error cannot be silenced.",
    example: Example {
        game: Game::Gomoku,
        ..Example::go(
            ".......xo\n.........\n.........\n.........\n.........\n.........\n.........\n.........\n.........",
            ".......BW......\n14 empty rows",
        )
    },
    explain,
    ..Rule::BASE
};

fn explain(context: &Context, problem: &Problem) -> Option<Finding> {
    let ProblemKind::WrongGame(other) = problem.kind else { return None };
    let describe = |game: Game| format!("{0}x{0} {1}", game.size(), game.title());
    let message = format!("found a {} board, expected {}", describe(other), describe(context.sheet.game));
    Some(
        Finding::new(problem.span, message)
            .help(format!("move it to a `.{0}` file, or pass `--game {0}`", other.name())),
    )
}
