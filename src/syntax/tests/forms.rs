//! Files as people type them, for property tests.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::board::fixture::{any_board, board};
use crate::board::{Board, Color, Game};

/// A small position with both colours.
pub(crate) fn picture(game: Game) -> Board {
    board(game.grid(), if game == Game::Go9 { "xo ..x" } else { "BW ..B" })
}

#[derive(Clone, Copy, Debug)]
enum Dress {
    Bare,
    Indented,
    Quoted,
    Commented,
    Numbered,
    GnuGo,
    Framed,
    Table,
    Diagram,
    DoubleSpaced,
}

/// The symbols for empty, black and white; the separator; what stands around the rows; a last-move mark.
type Form = (Option<[&'static str; 3]>, &'static str, Dress, bool);

fn any_form() -> impl Strategy<Value = Form> {
    use Dress::*;
    let alphabets = [
        ["·", "●", "○"],
        ["+", "⚫\u{fe0f}", "⚪"],
        ["．", "Ｂ", "Ｗ"],
        [".", "b", "w"],
        ["┼", "●", "○"],
        [".\u{200b}", "В", "W"],
    ];
    (
        prop::option::weighted(0.4, select(alphabets.to_vec())),
        select(vec!["", "", "", " ", " ", "  ", "\u{a0}", "\t", ",", ", ", ";", "|", " | "]),
        select(vec![
            Bare,
            Bare,
            Bare,
            Indented,
            Quoted,
            Commented,
            Numbered,
            GnuGo,
            Framed,
            Table,
            Diagram,
            DoubleSpaced,
        ]),
        prop::bool::weighted(0.2),
    )
}

/// The lines before the rows, the rows, and the lines after them.
fn written(board: &Board, (alphabet, separator, dress, marked): Form) -> [Vec<String>; 3] {
    let (game, size) = (Game::of(board.grid()), board.grid().width());
    let last_move = board.stones(Color::Black).first().filter(|_| marked);
    let cell = |point| {
        let stone = board.get(point);
        let symbol = alphabet.map_or(game.symbol(stone).to_string(), |symbols| {
            symbols[stone.map_or(0, |color| 1 + color as usize)].to_owned()
        });
        if Some(point) == last_move { format!("({symbol})") } else { symbol }
    };
    let cells: Vec<String> = board.grid().points().iter().map(cell).collect();
    let rows = cells.chunks(size).map(|row| row.join(separator)).enumerate().map(|(index, row)| {
        let number = board.grid().row_number(index);
        match dress {
            Dress::Bare => row,
            Dress::Indented => format!("\t{row} "),
            Dress::Quoted => format!("    \"{row}\","),
            Dress::Commented => format!("{row}  # row {number}"),
            Dress::Numbered => format!("{number:>2} {row}"),
            Dress::GnuGo if number <= 2 => {
                format!("{number:>2} {row} {number}     WHITE (O) has captured 0 stones")
            }
            Dress::GnuGo => format!("{number:>2} {row} {number}"),
            Dress::Framed => format!("│ {row} │"),
            Dress::Table => format!("| {row} |\n+---+---+---+"),
            Dress::Diagram => format!("$$ | {row} |"),
            Dress::DoubleSpaced => format!("{row}\n"),
        }
    });
    let letters =
        format!("   {}", board.grid().columns().chars().map(String::from).collect::<Vec<_>>().join(" "));
    let (above, below) = match dress {
        Dress::GnuGo => (Some(letters.clone()), Some(letters)),
        Dress::Framed => (Some("┌───────┐".to_owned()), Some("└───────┘".to_owned())),
        Dress::Table => (Some("+---+---+---+".to_owned()), None),
        Dress::Diagram => (Some("$$ +-------+".to_owned()), Some("$$ +-------+".to_owned())),
        _ => (None, None),
    };
    [above.into_iter().collect(), rows.collect(), below.into_iter().collect()]
}

fn joined(parts: [Vec<String>; 3]) -> String {
    parts.concat().join("\n") + "\n"
}

fn any_game() -> impl Strategy<Value = Game> {
    select(&Game::JUDGED[..])
}

/// A file that must be read, with its game and its boards.
pub(crate) fn any_file() -> impl Strategy<Value = (Game, Vec<Board>, String)> {
    let gaps = vec![
        "",
        "\n",
        "\n\n",
        "# a comment\n",
        "\n# name: the name\n",
        "Case 1:\n",
        "\n```\n\nSample Input\n```\n",
        "Black\n\n",
    ];
    let ends = (
        any::<bool>(),
        select(vec!["\n", "\n", "\r\n", "\r"]),
        select(vec!["", "", "\u{feff}"]),
        any::<bool>(),
    );
    let boards = any_game().prop_flat_map(|game| prop::collection::vec(any_board(game.grid()), 1..8));
    (boards, any_form(), select(gaps), ends).prop_map(
        |(boards, form, gap, (counted, line_end, mark, is_cut))| {
            let count = if counted { format!("{}\n", boards.len()) } else { String::new() };
            let body: String =
                boards.iter().map(|board| format!("{gap}{}", joined(written(board, form)))).collect();
            let text = format!("{mark}{count}{}", if is_cut { body.trim_end() } else { &body });
            (Game::of(boards[0].grid()), boards, text.replace('\n', line_end))
        },
    )
}

/// A file of three boards with one slip in the second, and the other two.
pub(crate) fn any_slip() -> impl Strategy<Value = (Game, [Board; 2], String)> {
    let boards = any_game()
        .prop_flat_map(|game| [any_board(game.grid()), any_board(game.grid()), any_board(game.grid())]);
    let dress = select(vec![Dress::Bare, Dress::Bare, Dress::Indented]);
    let slip = (0..8, any::<Index>(), any::<Index>(), select(vec!["Q", "?", "7", "-", "é", "😀"]));
    (boards, select(vec!["", "", " ", ","]), dress, slip).prop_map(
        |(boards, separator, dress, (kind, row, column, typo))| {
            let (game, form) = (Game::of(boards[0].grid()), (None, separator, dress, false));
            let [above, mut rows, below] = written(&boards[1], form);
            let row = row.index(game.size() - 1);
            let width = 1 + separator.len();
            let at =
                usize::from(matches!(dress, Dress::Indented)) + width * (1 + column.index(game.size() - 1));
            match kind {
                0 => rows[row].replace_range(at..=at, typo),
                1 => rows[row].insert_str(at, &format!("{typo}{separator}")),
                2 => rows[row].replace_range(at - separator.len()..=at, ""),
                3 => rows[row].insert_str(at, &format!(".{separator}")),
                4 => _ = rows.remove(row),
                5 => rows.insert(row, rows[row].clone()),
                6 => {
                    let next = rows.remove(row + 1);
                    rows[row] = format!("{}{separator}{}", rows[row].trim_end(), next.trim_start());
                }
                _ => rows[row].replace_range(at - separator.len()..at, "\n"),
            }
            let texts = [
                joined(written(&boards[0], form)),
                joined([above, rows, below]),
                joined(written(&boards[2], form)),
            ];
            (game, [boards[0], boards[2]], format!("3\n\n{}", texts.join("\n")))
        },
    )
}

/// Pieces of Go files in any order.
pub(crate) fn any_garbage() -> impl Strategy<Value = String> {
    let board = picture(Game::Go9).to_string();
    let whole = [
        board.clone(),
        board.to_uppercase(),
        board.replace('.', ". "),
        board.repeat(5),
        board.replace('\n', "\n\n"),
    ];
    let small = [
        "\n",
        "\n",
        "\n",
        "\n",
        "\r",
        "2\n",
        "# note\n",
        "# expect: kill\n",
        "# allow: dead-group\n",
        "name: x\n",
        "Title\n",
        "-----\n",
        "A B C D E F G H J\n",
        "....x....\n",
        "....x....\n....o....\n",
        "#",
        " ",
        "…",
        "x",
        "|",
        "\"",
        "(",
        ")",
        "7",
        ",",
        "$$ ",
        "\u{feff}",
        "😀",
        "# to-move: white\n",
        "# size: any\n",
        "# size: 9\n",
        "# symbols: black=# white=o\n",
        "xo.\n...\n...\n",
        "#...o....\n",
        "0x00o000x\n",
    ];
    let piece = prop_oneof![1 => select(whole.to_vec()), 2 => select(small.to_vec()).prop_map(str::to_owned)];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

/// Rows of Go boards in pieces, often of equal heights with equal gaps, and now and then too many for one slice.
pub(crate) fn any_pieces() -> impl Strategy<Value = String> {
    let gap = || {
        select(vec![
            "\n",
            "\n",
            "\n\n",
            "# note\n",
            "# note\n",
            "# note\n",
            "\n# note\n",
            "-----\n",
            "Title\n",
            "# name: a\n",
            "",
        ])
    };
    let height =
        || prop_oneof![30 => select(vec![1, 3, 4, 5, 8, 9, 9, 10, 14, 18, 27, 28]), 1 => 900..2100usize];
    let repeats = prop_oneof![20 => 1..4usize, 1 => 100..300usize];
    let pieces = prop::collection::vec((height(), gap(), repeats), 1..5);
    (pieces, any::<u64>(), any::<bool>(), select(vec!["", "", "", " "])).prop_map(
        |(pieces, seed, adds_up, separator)| {
            let (mut rng, mut text, mut rows) = (fastrand::Rng::with_seed(seed), String::new(), 0);
            let mut row = || {
                let stone = rng.usize(..30);
                let cells: Vec<&str> = (0..9).map(|column| if column == stone { "x" } else { "." }).collect();
                cells.join(separator) + "\n"
            };
            for (height, gap, repeats) in pieces {
                for _ in 0..if height > 100 { 1 } else { repeats.min(1500 / height) } {
                    text.extend((0..height).map(|_| row()).chain([gap.to_owned()]));
                    rows += height;
                }
            }
            text.extend((0..(9 - rows % 9) % 9 * usize::from(adds_up)).map(|_| row()));
            text
        },
    )
}
