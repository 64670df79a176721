use crate::board::{Color, Rules};
use crate::lint::rule::{Example, Rule};
use crate::lint::{Context, Finding, Severity};
use crate::solver::go::dead_groups;
use crate::words::counted;

pub(super) static RULE: Rule = Rule {
    name: "dead-group",
    default: Some(Severity::Warning),
    summary: "A Go group with no liberty.",
    explanation: "\
Play would have removed it. Here a white group that has no liberty is not a kill, but published solutions
disagree on that, so such a board makes an unfair test.",
    example: Example::go(".......xo\n........x\n7 empty rows", ".......xo\n8 empty rows"),
    ..Rule::BASE
};

pub(super) fn check(context: &Context, findings: &mut Vec<Finding>) {
    for (index, node, position) in context.read_boards_of(Rules::Go) {
        for group in Color::ALL.into_iter().flat_map(|color| dead_groups(&position.board, color)) {
            findings.extend(group.stones.first().and_then(|stone| {
                let (color, stones) = (group.color.name(), counted(group.stones.len(), "stone"));
                let message = format!(
                    "the {color} group at {} ({stones}) has no liberty",
                    position.board.grid().point_name(stone)
                );
                Some(Finding::new(context.parsed.cell_span(node, stone)?, message).on_board(index))
            }));
        }
    }
}
