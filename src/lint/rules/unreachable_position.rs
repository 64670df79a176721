use crate::board::{Color, Game, Rules};
use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Finding};
use crate::solver::{Verdict, verdict};
use crate::words::counted;

pub(super) static RULE: Rule = Rule {
    name: "unreachable-position",
    default: None,
    summary: "A Gomoku position that alternating play cannot give.",
    explanation: "\
Black moves first, so Black has as many stones as White or one more; and a game ends at the first five, so it
has one winner at most. The judge's problem allows any arrangement, which is why the rule is off. Turn it on for
positions that are meant to come from games.",
    example: Example { game: Game::Gomoku, ..Example::go(".......BWW.....\n14 empty rows", ".......BW......\n14 empty rows") },
    ..Rule::BASE
};

pub(super) fn check(context: &Context, findings: &mut Vec<Finding>) {
    for (index, node, position) in context.read_boards_of(Rules::Gomoku) {
        let [black, white] = Color::ALL.map(|color| position.board.stones(color).len());
        let message = if !(white..=white + 1).contains(&black) {
            format!(
                "Black has {} and White {white}, expected as many or one more for Black",
                counted(black, "stone")
            )
        } else if verdict(&position) == Verdict::Both {
            "both have five in a row, but a game ends at the first".to_owned()
        } else {
            continue;
        };
        findings.push(Finding::new(context.parsed.line_at(node.span.start), message).on_board(index));
    }
}
