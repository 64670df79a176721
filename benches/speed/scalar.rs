//! The baseline: a plain solver that looks at one cell at a time, and trusts its input.

use std::io::{BufWriter, Write, stdin, stdout};

pub(crate) fn run(size: usize) {
    let mut lines = stdin().lines().map(Result::unwrap).filter(|line| !line.is_empty());
    let mut out = BufWriter::new(stdout().lock());
    for number in 1..=lines.next().unwrap().parse::<usize>().unwrap() {
        let rows: Vec<Vec<u8>> = lines.by_ref().take(size).map(String::into_bytes).collect();
        if size == 9 {
            writeln!(
                out,
                "Case #{number}: Can {}kill in one move!!!",
                if can_kill(&rows) { "" } else { "not " }
            )
        } else {
            let verdict = usize::from(has_five(&rows, b'B')) + 2 * usize::from(has_five(&rows, b'W'));
            writeln!(out, "{}", ["None", "Black", "White", "Both"][verdict])
        }
        .unwrap();
    }
}

type Point = (usize, usize);

fn cell(rows: &[Vec<u8>], (row, column): Point) -> Option<u8> {
    rows.get(row)?.get(column).copied()
}

fn moved((row, column): Point, (down, right): (isize, isize), steps: isize) -> Point {
    (row.wrapping_add_signed(down * steps), column.wrapping_add_signed(right * steps))
}

fn stones(rows: &[Vec<u8>], stone: u8) -> impl Iterator<Item = Point> {
    let points = (0..rows.len()).flat_map(|row| (0..rows.len()).map(move |column| (row, column)));
    points.filter(move |&point| cell(rows, point) == Some(stone))
}

fn has_five(rows: &[Vec<u8>], stone: u8) -> bool {
    let is_five =
        |start, direction| (1..5).all(|steps| cell(rows, moved(start, direction, steps)) == Some(stone));
    stones(rows, stone)
        .any(|start| [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|direction| is_five(start, direction)))
}

fn can_kill(rows: &[Vec<u8>]) -> bool {
    // For each point, the last group that has reached it.
    let (mut reached, mut stack) = ([[0; 9]; 9], Vec::new());
    stones(rows, b'o').zip(1..).any(|(start, group)| {
        let mut liberties = 0;
        stack.extend((reached[start.0][start.1] == 0).then_some(start));
        while let Some(point) = stack.pop() {
            let Some(content @ (b'o' | b'.')) = cell(rows, point) else { continue };
            if std::mem::replace(&mut reached[point.0][point.1], group) == group {
                continue;
            } else if content == b'.' {
                liberties += 1;
            } else {
                stack.extend([(0, 1), (0, -1), (1, 0), (-1, 0)].map(|side| moved(point, side, 1)));
            }
        }
        liberties == 1
    })
}
