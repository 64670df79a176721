//! The ten Gomoku boards.
//!
//! An answer tells one thing about each colour, so ten boards can ask twenty questions. Fifteen of them are
//! "do you see this line?": a winner has only one, since a second would hide that the first was missed. Between
//! them, these lines meet every edge in every direction, and shorter lines cross them.
//!
//! The other five are "do you see a line that is not there?", and here a colour can hold many near misses at
//! once: fours, gaps, blocks and lines round an edge.

use super::drawn;
use crate::board::Game;
use crate::suite::NamedBoard;

const BOARDS: &[(&str, &str)] = &[
    ("five stones and nothing else", "BBBBB"),
    // Each column also holds a four, before the five or after it.
    (
        "upright fives on the sides, each blocked by the other colour",
        "..............W
         .............WW
         ..............W
         ..............W
         B.............W
         B.............B
         B.............W
         B.............W
         ..............W
         W.............W
         BB.............
         BB............W
         B..............
         B..............
         B..............",
    ),
    (
        "fifteen white stones in a row, and black near misses",
        "W.......B......
         W........B.....
         W.........W....
         W..........B...
         W...........B..
         W...........WB.
         W.........B.B.B
         W.......BWBBBBW
         W.........B.B..
         W....W..B..BBBB
         W.....B.B.W.W..
         W......BBBB.B..
         W.....B.B...B..
         W....B.B.B.....
         W.........W....",
    ),
    // The stones in the bottom row would make fives with the top row of the next board.
    (
        "falling diagonals from the top edge",
        "WW.......BBBB..
         WW.......BBBB..
         ..W.........B.B
         ...W.........BB
         ....W.........B
         ...............
         ......W........
         .......W.......
         ...............
         ...............
         ...............
         ...............
         ...............
         ......W.......B
         ......W......BB",
    ),
    // It follows a board that both colours win, which shows a flag that is not cleared.
    (
        "near misses of both colours",
        "BBBBWWWBBB.BBBB
         BBBBWBW.B......
         BBWBBBWW.......
         BBB.B.WB.W....B
         ..BB.W.W.B...B.
         WBBBWWWWBW.....
         .W.B.BWBWWWW..W
         .WWW.BBWWWWBWWW
         .WW.B.BWWW.WWW.
         .WW...WBW..WWWW
         W.WW.B..BW..W..
         WW..W...BWWBBW.
         .W.W...WWB.BW.W
         WWW...WW..BBW..
         .W.WWWW.WBBBWBB",
    ),
    // The last stone would make a five with the first four of the next board.
    (
        "falling diagonals to the bottom edge",
        "...............
         ...............
         ...............
         ...W...........
         ....W..........
         .....W.........
         ......W........
         .......B.......
         B..............
         B....B...B.....
         B...B.....W....
         .B.B.......W...
         ..B.........W..
         ...B.........W.
         ....BBB.......W",
    ),
    (
        "two black sixes, and white near misses",
        "WWWW..........W
         .WW............
         .WW............
         W..W..........W
         ....B..........
         .....W.........
         ......W........
         ...............
         ...............
         ...............
         ...............
         ...............
         ...............
         ...............
         .BBBBBB.BBBBBB.",
    ),
    (
        "rising diagonals from the top edge",
        "..WWWW.....BBBB
         W..WWW.......BB
         W.W.........B..
         WW.........B...
         W.........B....
         .........W.....
         ........B......
         .......B.......
         ...............
         ...............
         ...............
         ...............
         ...............
         ...............
         ...............",
    ),
    (
        "full board with rising diagonals to the bottom edge",
        "WBWWWBBWWBWWWWB
         BWWBBBBWWBWWWBW
         WBBWBBBWBWWBBWB
         WBBWBBBBWBBBBWB
         WWBWWWWBWWWBWBB
         WWWBWWWBWWWWBWB
         BWWBWWWWBWWBBBW
         WBBBBWBBWBWWWBW
         BWWWWBBWBBBWBBB
         WWWWBWBWWWBWBWW
         BWBBBBWWBWWWWBW
         WWWBWBWBBBWBBWB
         WBBWBWWBBWBBWBB
         BBWBBBBWWWBWBWB
         BWWWBBWBWWWBWWW",
    ),
    (
        "a five blocked at both ends, and a five in the last corner",
        "...............
         ...............
         ...............
         ...............
         ...............
         ......B...B....
         ......B..B.....
         ..BB.WBBBBBWB..
         .....BBB.B.....
         ..........B....
         ...............
         ..........W....
         ..........W....
         ..........W....
         .....WWWW.WWWWW",
    ),
];

pub(super) fn cases() -> Vec<NamedBoard> {
    BOARDS
        .iter()
        .map(|&(name, picture)| NamedBoard { name: name.into(), board: drawn(Game::Gomoku, picture) })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Color, Direction, PointSet, Variant};
    use crate::solver::gomoku::fives;

    /// The lines that alone make their colour win.
    fn lone_lines(color: Color) -> Vec<PointSet> {
        let lone = |case: NamedBoard| {
            let mut lines = fives(&case.board, Variant::Freestyle);
            lines.retain(|five| five.color == color);
            (lines.len() == 1).then(|| lines[0].stones)
        };
        cases().into_iter().filter_map(lone).collect()
    }

    fn runs_along(line: PointSet, direction: Direction) -> bool {
        !(line & line.forwards(direction, 1)).is_empty()
    }

    #[test]
    fn only_the_two_sixes_hide_each_other() {
        let crowded = cases().into_iter().filter(|case| {
            fives(&case.board, Variant::Freestyle).windows(2).any(|pair| pair[0].color == pair[1].color)
        });
        assert_eq!(
            crowded.map(|case| case.name).collect::<Vec<_>>(),
            ["two black sixes, and white near misses"]
        );
    }

    #[test]
    fn each_colour_has_a_lone_five_in_every_direction() {
        for color in Color::ALL {
            for direction in Direction::ALL {
                let found = lone_lines(color).into_iter().any(|line| runs_along(line, direction));
                assert!(found, "{color} {direction:?}");
            }
        }
    }

    #[test]
    fn each_direction_has_a_lone_five_at_every_edge() {
        for direction in Direction::ALL {
            let lines = Color::ALL.into_iter().flat_map(lone_lines);
            let points: Vec<_> =
                lines.filter(|&line| line.len() == 5 && runs_along(line, direction)).flatten().collect();
            for edge in [0, 14] {
                assert!(points.iter().any(|point| point.row() == edge), "{direction:?}, row {edge}");
                assert!(points.iter().any(|point| point.column() == edge), "{direction:?}, column {edge}");
            }
        }
    }
}
