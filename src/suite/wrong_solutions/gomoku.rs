//! Wrong solutions to Five in a Row. The right one walks every line and counts stones as it goes.

use std::sync::LazyLock;

use super::{Edge, Solver, WrongSolution};
use crate::board::{Board, Color, Direction, Game, Grid, Point, Variant};
use crate::solver::{Verdict, gomoku};
use crate::suite::right_answer;

const GRID: Grid = Game::Gomoku.grid();

pub(super) const WRONG_SOLUTIONS: &[WrongSolution] = &[
    WrongSolution {
        name: "horizontal-missed",
        mistake: "Never looks along a row.",
        solver: Solver::Board(|board| only_lines(board, |line| line.direction != Direction::Horizontal)),
    },
    WrongSolution {
        name: "vertical-missed",
        mistake: "Never looks down a column.",
        solver: Solver::Board(|board| only_lines(board, |line| line.direction != Direction::Vertical)),
    },
    WrongSolution {
        name: "diagonal-missed",
        mistake: "Never looks along the diagonals that fall to the right.",
        solver: Solver::Board(|board| only_lines(board, |line| line.direction != Direction::Diagonal)),
    },
    WrongSolution {
        name: "anti-diagonal-missed",
        mistake: "Never looks along the diagonals that rise to the right.",
        solver: Solver::Board(|board| only_lines(board, |line| line.direction != Direction::AntiDiagonal)),
    },
    WrongSolution {
        name: "top-edge-missed",
        mistake: "A bound is off by one, so stones in the top row are not seen.",
        solver: Solver::Board(|board| without_edge(board, Edge::Top)),
    },
    WrongSolution {
        name: "bottom-edge-missed",
        mistake: "A bound is off by one, so stones in the bottom row are not seen.",
        solver: Solver::Board(|board| without_edge(board, Edge::Bottom)),
    },
    WrongSolution {
        name: "left-edge-missed",
        mistake: "A bound is off by one, so stones in the left column are not seen.",
        solver: Solver::Board(|board| without_edge(board, Edge::Left)),
    },
    WrongSolution {
        name: "right-edge-missed",
        mistake: "A bound is off by one, so stones in the right column are not seen.",
        solver: Solver::Board(|board| without_edge(board, Edge::Right)),
    },
    WrongSolution {
        name: "short-diagonals-missed",
        mistake: "Skips the four diagonals that are exactly five points long.",
        solver: Solver::Board(|board| only_lines(board, |line| line.points.len() > 5)),
    },
    WrongSolution {
        name: "lower-diagonals-missed",
        mistake: "Starts diagonals only in the top row, and so skips those that start at a side.",
        solver: Solver::Board(|board| {
            only_lines(board, |line| line.direction == Direction::Horizontal || line.start.row() == 0)
        }),
    },
    WrongSolution {
        name: "last-run-missed",
        mistake: "Checks a run only when another cell ends it, so a run that reaches the end of its line is lost.",
        solver: Solver::Board(|board| by_runs(board, |run, _| run.length >= 5 && run.after.is_some())),
    },
    WrongSolution {
        name: "blocked-five-missed",
        mistake: "Does not count a line that has the other colour at both ends, as in the game of Caro.",
        solver: Solver::Board(|board| {
            by_runs(board, |run, color| {
                run.length >= 5 && [run.before, run.after] != [Some(Some(color.opponent())); 2]
            })
        }),
    },
    WrongSolution {
        name: "four-taken-for-five",
        mistake: "Counts the first stone twice, so four in a row win.",
        solver: Solver::Board(|board| by_runs(board, |run, _| run.length >= 4)),
    },
    WrongSolution {
        name: "six-not-counted",
        mistake: "Asks for exactly five, so six or more in a row do not win.",
        solver: Solver::Board(|board| by_runs(board, |run, _| run.length == 5)),
    },
    WrongSolution {
        name: "five-not-counted",
        mistake: "Asks for more than five, so it takes six in a row to win.",
        solver: Solver::Board(|board| by_runs(board, |run, _| run.length > 5)),
    },
    WrongSolution {
        name: "count-survives-gap",
        mistake: "Starts its count again at the other colour, but not at an empty point.",
        solver: Solver::Board(|board| skipping(board, |_| None)),
    },
    WrongSolution {
        name: "count-survives-opponent",
        mistake: "Starts its count again at an empty point, but not at the other colour.",
        solver: Solver::Board(|board| skipping(board, |color| Some(color.opponent()))),
    },
    WrongSolution {
        name: "rows-wrap",
        mistake: "Keeps counting from the end of one row into the start of the next.",
        solver: Solver::Board(|board| joining_lines(board, Direction::Horizontal)),
    },
    WrongSolution {
        name: "columns-wrap",
        mistake: "Keeps counting from the bottom of one column into the top of the next.",
        solver: Solver::Board(|board| joining_lines(board, Direction::Vertical)),
    },
    WrongSolution {
        name: "negative-index-wraps",
        mistake: "Lets a column index fall below zero, which in Python is the right edge. A diagonal that leaves \
                  on the left comes back on the right.",
        solver: Solver::Board(negative_index_wraps),
    },
    WrongSolution {
        name: "first-winner-only",
        mistake: "Stops at the first five that it finds, and so never answers Both.",
        solver: Solver::Board(first_winner_only),
    },
    WrongSolution {
        name: "black-hides-white",
        mistake: "Looks at White only if Black has no five, and so answers Black for Both.",
        solver: Solver::Board(|board| {
            let black = has_five(board, Color::Black);
            Verdict::of_fives(black, !black && has_five(board, Color::White))
        }),
    },
    WrongSolution {
        name: "winner-kept-between-cases",
        mistake: "Does not clear its flags between cases, so a colour that has won once wins every later board.",
        solver: Solver::File(winner_kept),
    },
    WrongSolution {
        name: "stones-kept-between-cases",
        mistake: "Stores only the stones that it reads and never clears the board, so earlier stones show \
                  through the empty points.",
        solver: Solver::File(stones_kept),
    },
];

type Cell = Option<Color>;

/// A row, column or diagonal, from edge to edge.
struct Line {
    start: Point,
    direction: Direction,
    points: Vec<Point>,
}

static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    let mut lines = Vec::new();
    for direction in Direction::ALL {
        for start in GRID.points().iter().filter(|&point| GRID.step(point, direction, -1).is_none()) {
            let points = (0..).map_while(|steps| GRID.step(start, direction, steps)).collect();
            lines.push(Line { start, direction, points });
        }
    }
    lines
});

impl Line {
    fn cells(&self, board: &Board) -> impl Iterator<Item = Cell> {
        self.points.iter().map(|&point| board.get(point))
    }
}

/// Consecutive stones of one colour, and the cells beside them unless the line ends there.
#[derive(Default)]
struct Run {
    before: Option<Cell>,
    length: usize,
    after: Option<Cell>,
}

fn any_run(cells: impl Iterator<Item = Cell>, color: Color, wins: impl Fn(&Run) -> bool) -> bool {
    let mut run = Run::default();
    for cell in cells {
        if cell == Some(color) {
            run.length += 1;
        } else if wins(&Run { after: Some(cell), ..run }) {
            return true;
        } else {
            run = Run { before: Some(cell), ..Run::default() };
        }
    }
    wins(&run)
}

fn five_among(cells: impl Iterator<Item = Cell>, color: Color) -> bool {
    any_run(cells, color, |run| run.length >= 5)
}

fn has_five(board: &Board, color: Color) -> bool {
    gomoku::has_five(board, color, Variant::Freestyle)
}

fn judge(mut wins: impl FnMut(Color) -> bool) -> Verdict {
    Verdict::of_fives(wins(Color::Black), wins(Color::White))
}

fn only_lines(board: &Board, is_seen: impl Fn(&Line) -> bool) -> Verdict {
    judge(|color| LINES.iter().any(|line| is_seen(line) && five_among(line.cells(board), color)))
}

fn by_runs(board: &Board, wins: impl Fn(&Run, Color) -> bool) -> Verdict {
    judge(|color| LINES.iter().any(|line| any_run(line.cells(board), color, |run| wins(run, color))))
}

fn without_edge(board: &Board, edge: Edge) -> Verdict {
    right_answer(&board.without(edge.points(GRID)))
}

fn skipping(board: &Board, skipped: impl Fn(Color) -> Cell) -> Verdict {
    judge(|color| {
        LINES.iter().any(|line| five_among(line.cells(board).filter(|&cell| cell != skipped(color)), color))
    })
}

fn joining_lines(board: &Board, direction: Direction) -> Verdict {
    let joined =
        || LINES.iter().filter(|line| line.direction == direction).flat_map(|line| line.cells(board));
    judge(|color| has_five(board, color) || five_among(joined(), color))
}

fn negative_index_wraps(board: &Board) -> Verdict {
    let size = GRID.width();
    let down_and_left =
        |column| (0..size).map(move |row| board.get(Point::new(row, (column + size - row) % size)));
    judge(|color| has_five(board, color) || (0..size).any(|column| five_among(down_and_left(column), color)))
}

fn first_winner_only(board: &Board) -> Verdict {
    let first = gomoku::fives(board, Variant::Freestyle).into_iter().min_by_key(|five| five.stones.first());
    judge(|color| first.is_some_and(|five| five.color == color))
}

fn winner_kept(boards: &[Board]) -> Vec<Verdict> {
    let (mut black, mut white) = (false, false);
    let answer = |board| {
        black |= has_five(board, Color::Black);
        white |= has_five(board, Color::White);
        Verdict::of_fives(black, white)
    };
    boards.iter().map(answer).collect()
}

fn stones_kept(boards: &[Board]) -> Vec<Verdict> {
    let mut stored = Board::empty(GRID);
    let answer = |board: &Board| {
        let old = stored.without(board.occupied());
        let [black, white] = Color::ALL.map(|color| old.stones(color) | board.stones(color));
        stored = Board::new(GRID, black, white);
        right_answer(&stored)
    };
    boards.iter().map(answer).collect()
}
