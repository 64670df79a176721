use proptest::prelude::*;

use super::RecordFormat::{Moves, Psq, Sgf};
use super::*;
use crate::board::Color;
use crate::board::fixture::{any_board, board, points, seeded};

const GO: Option<Game> = Some(Game::Go9);

fn last(format: RecordFormat, text: &str, game: Option<Game>) -> Board {
    import(format, text, game, None).unwrap()[0].board
}

fn error(format: RecordFormat, text: &str, game: Option<Game>) -> String {
    import(format, text, game, None).unwrap_err().to_string()
}

fn gomoku(black: &str, white: &str) -> Board {
    Board::new(Game::Gomoku.grid(), points(Game::Gomoku.grid(), black), points(Game::Gomoku.grid(), white))
}

#[test]
fn sgf_sets_up_clears_captures_and_passes() {
    let text = "(;GM[1]SZ[9]AB[ca:db]AW[aa];AE[da]AddWhite[ic];B[ba];W[];B[ab];W[tt])";
    assert_eq!(last(Sgf, text, None), board(Game::Go9.grid(), ".xx. x.xx ........o"));
}

#[test]
fn sgf_follows_the_first_branch_at_every_fork() {
    let text = r"Sent by mail: (;SZ[9]C[a \] (;B[ii\])];B[aa](;W[ba](;B[ca])(;B[ee]))(;W[ff];B[gg]))";
    assert_eq!(last(Sgf, text, None), board(Game::Go9.grid(), "xox"));
}

#[test]
fn gomoku_stones_are_never_captured() {
    assert_eq!(last(Sgf, "(;GM[4];B[ba];W[aa];B[ab])", None), board(Game::Gomoku.grid(), "WB B"));
}

#[test]
fn a_collection_gives_a_named_position_for_each_game() {
    let text = "(;SZ[9]GN[two\r\nlines]PB[A]PW[B])\n(;SZ[9]GN[]PB[Ann]PW[Bo])\n(;SZ[9]PB[Ann])";
    let names: Vec<_> = import(Sgf, text, None, None).unwrap().into_iter().map(|found| found.name).collect();
    assert_eq!(names, [Some("two lines".to_owned()), Some("Ann vs Bo".to_owned()), None]);
}

#[test]
fn a_move_limit_counts_passes_and_stops_before_a_fault() {
    let after = |moves| import(Sgf, "(;SZ[9];AB[aa];W[];B[ba];W[ba])", None, Some(moves));
    assert_eq!(after(0).unwrap()[0].board, board(Game::Go9.grid(), "x"));
    assert_eq!(after(1).unwrap()[0].board, board(Game::Go9.grid(), "x"));
    assert_eq!(after(2).unwrap()[0].board, board(Game::Go9.grid(), "xx"));
    assert_eq!(after(3).unwrap_err().to_string(), "line 1, move 3: B9 is occupied");
}

#[test]
fn a_move_limit_past_the_end_says_how_many_there_are() {
    for (format, text) in
        [(Sgf, "(;GM[4];B[hh];W[ig])"), (Psq, "Piskvorky 15x15\n8,8,0\n9,7,0"), (Moves, "h8i9")]
    {
        assert_eq!(import(format, text, None, Some(1)).unwrap()[0].board, gomoku("H8", ""));
        assert_eq!(import(format, text, None, Some(2)).unwrap()[0].board, gomoku("H8", "I9"));
        let error = import(format, text, None, Some(3)).unwrap_err();
        assert_eq!(error.to_string(), "there is no move 3: the record has 2 moves");
    }
}

#[test]
fn sgf_errors_name_the_place_and_the_cause() {
    for (text, message) in [
        ("(;GM[1]SZ[19])", "line 1: board size is 19x19, expected 9x9 for Go"),
        ("(;GM[1]SZ[15])", "line 1: board size is 15x15, expected 9x9 for Go"),
        ("(;SZ[9:7])", "line 1: board size is 9x7, expected 15x15 for Gomoku or 9x9 for Go"),
        ("(;GM[1])", "line 1: a Go record without SZ has board size 19x19, expected 9x9 for Go"),
        ("(;SZ[big])", "line 1: found `SZ[big]`, expected a game's number or a board's size"),
        ("(;GM[3])", "line 1: GM[3] is another game, expected GM[1] for Go or GM[4] for Gomoku"),
        ("(;GM[4])", "line 1: this is a record of Gomoku, but --game is go9"),
        ("(;SZ[9])\r(;SZ[9]AW[ab][ba]\r\n;B[aa])", "game 2, line 3, move 1: A9 is suicide"),
        ("(;SZ[9];B[aa];W[ja])", "line 1, move 2: `ja` is off the board, which is 9x9 for Go"),
        ("(;SZ[9]AB[aa:az])", "line 1: `az` is off the board, which is 9x9 for Go"),
        ("(;SZ[9]AB[aa:bb:cc])", "line 1: found `AB[aa:bb:cc]`, expected a list of points"),
        ("(;SZ[9];B[aa][bb])", "line 1, move 1: found `[aa][bb]`, expected one point"),
        ("(;SZ[9];B[aa;W[bb])", "line 1, move 1: found `aa;W[bb`, expected a point such as `ee`"),
        ("(;SZ[9];b[aa])", "line 1: found `b[aa]`, expected properties such as `B[ee]`"),
        ("(;SZ[9];Baa];W[bb])", "line 1: found `Baa]`, expected properties such as `B[ee]`"),
        ("(;SZ[9]\n;B[aa]", "line 1: the game that starts here lacks a closing `)`"),
        ("(;SZ[9]\nC[oops)", "line 2: the value that starts here lacks a closing `]`"),
        ("(;SZ[9];B[aa]);W[bb])", "line 1: found `;`, expected `(;` to start a game"),
        ("(;SZ[9](;B[aa]);W[bb])", "line 1: found `;`, expected `(` or `)` after a variation"),
        ("()", "line 1: found `)`, expected `;` after `(`"),
        ("", "found no game, expected `(;` to start one"),
    ] {
        assert_eq!(error(Sgf, text, GO), message);
    }
    assert_eq!(
        error(Sgf, "(;SZ[9])(;SZ[15])", None),
        "game 2, line 1: this is a record of Gomoku, but the first game is of Go"
    );
}

#[test]
fn only_a_sound_record_asks_for_its_game() {
    let needs_game = |format, text| import(format, text, None, None).unwrap_err().needs_game();
    assert!(needs_game(Sgf, "(;B[aa])") && needs_game(Moves, "e5 c3"));
    assert!(!needs_game(Sgf, "(;SZ[13])") && !needs_game(Moves, "e5 ?"));
    assert_eq!(last(Sgf, "(;B[aa])", GO), board(Game::Go9.grid(), "x"));
}

#[test]
fn long_and_deep_games_need_little_stack() {
    let read = || {
        for (piece, closing) in [(";B[]", ""), ("(;W[]", ")")] {
            let text = format!("(;SZ[9]{};B[aa]{})", piece.repeat(20_000), closing.repeat(20_000));
            assert_eq!(last(Sgf, &text, None), board(Game::Go9.grid(), "x"));
            assert!(import(Sgf, &text[..text.len() - 1], None, None).is_err());
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(read).unwrap().join().unwrap();
}

#[test]
fn sgf_is_written_in_reading_order() {
    let position = Position { board: board(Game::Go9.grid(), ".xo x"), name: Some(r"a ] \ b".to_owned()) };
    assert_eq!(to_sgf(&[position]), "(;FF[4]GM[1]CA[UTF-8]SZ[9]GN[a \\] \\\\ b]AB[ba][ab]AW[ca])\n");
}

#[test]
fn psq_counts_from_the_top_left_and_ends_at_its_notes() {
    let text =
        "Piskvorky 15x15, 11:11, 0\r\n2,1,0\r\n1,2,1250\r\none.zip\r\ntwo.zip\r\n-1\r\n0,Freestyle\r\n";
    assert_eq!(last(Psq, text, None), board(Game::Gomoku.grid(), ".B W"));
}

#[test]
fn psq_errors_name_the_place_and_the_cause() {
    let moves = |lines: &str| error(Psq, &format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{lines}"), None);
    assert_eq!(moves("8,8,5"), "line 3, move 2: H8 is occupied");
    assert_eq!(moves("0,8,5"), "line 3, move 2: `0,8,5` is off the board, which is 15x15 for Gomoku");
    assert_eq!(moves("8,1"), "line 3, move 2: found `8,1`, expected `column,row,milliseconds`");
    assert_eq!(moves("x,1,0\n2,2,0"), "line 3, move 2: found `x,1,0`, expected `column,row,milliseconds`");
    assert_eq!(
        error(Psq, "Piskvorky 20x20, 0", None),
        "line 1: board size is 20x20, expected 15x15 for Gomoku"
    );
    assert_eq!(error(Psq, "Piskvorky 15x15, 0", GO), "this is a record of Gomoku, but --game is go9");
}

#[test]
fn move_lists_come_in_many_spellings() {
    for text in [
        "h8 i9 j10",
        "\u{feff}h8i9j10\n",
        "H8, I9, J10",
        "1. h8 i9 2. j10",
        "1.h8 2.i9 3.j10",
        "1 h8\r2 i9\r3 j10",
        r#"["h8", "i9", "j10"]"#,
        "# an opening\nh8 // the centre\ni9 j10 pass # not k11",
    ] {
        assert_eq!(RecordFormat::detect(text), Some(Moves), "{text}");
        assert_eq!(last(Moves, text, None), gomoku("H8 J10", "I9"), "{text}");
    }
}

#[test]
fn a_go_move_list_captures_and_skips_the_letter_i() {
    assert_eq!(last(Moves, "h9 j9 PASS a9 j8", GO), board(Game::Go9.grid(), "o......x. ........x"));
    assert_eq!(error(Moves, "e5 i5", GO), "line 1, move 2: `i5` is not on a Go board, whose columns skip I");
}

#[test]
fn a_list_with_a_bad_move_is_recognised_and_the_move_is_named() {
    for (text, message) in [
        ("h8 i9 h8", "line 1, move 3: H8 is occupied"),
        ("h8i9\nz99", "line 2, move 3: `z99` is off the board, which is 15x15 for Gomoku"),
        ("h8 ii9", "line 1, move 2: found `ii9`, expected a move such as `h8` or `pass`"),
        ("h8 \x1b i9", r"line 1, move 2: found `\u{1b}`, expected a move such as `h8` or `pass`"),
        ("1. h8 i9 2. j10 3. k11", "line 1, move 4: found `3`, expected a move, or the number of this one"),
    ] {
        assert_eq!(RecordFormat::detect(text), Some(Moves), "{text}");
        assert_eq!(error(Moves, text, None), message);
    }
    assert_eq!(error(Moves, "# nothing yet", GO), "the list has no moves");
}

#[test]
fn formats_are_told_by_extension_and_by_content() {
    assert_eq!(["SGF", "psq", "go9"].map(RecordFormat::from_extension), [Some(Sgf), Some(Psq), None]);
    assert_eq!(RecordFormat::detect("\u{feff}\n( ;SZ[9]"), Some(Sgf));
    assert_eq!(RecordFormat::detect("Piskvorky 20x20, 11:11, 0\n1,1,0"), Some(Psq));
}

#[test]
fn a_board_file_is_no_record() {
    let rows = board(Game::Go9.grid(), "xo").to_string();
    let labelled: String = (1..10).map(|row| format!("{row} . . x o . . . . . {row}\n")).collect();
    for text in [
        String::new(),
        "1\n".to_owned(),
        "# expect: kill J8 A1".to_owned(),
        "E5\n.........".to_owned(),
        format!("1\n\n{rows}"),
        format!("(from a book)\n{rows}"),
        format!("Piskvorky 15x15\n{rows}"),
        format!("{}\n{rows}", "e5 c3 ".repeat(20)),
        format!("  A B C D E F G H J\n{labelled}"),
        "0 1 0 0 2 0 0 0 0\n".repeat(9),
    ] {
        assert_eq!(RecordFormat::detect(&text), None, "{text}");
    }
}

const SCRAPS: [&str; 32] = [
    "(",
    ")",
    ";",
    "(;",
    "[",
    "]",
    "\\",
    ":",
    "B",
    "W[",
    "AB[",
    "aa",
    "tt",
    "SZ[9]",
    "GM[4]",
    "GM[",
    ";B[ee]",
    "é",
    "\r",
    "\n",
    " ",
    ",",
    ".",
    "h",
    "8",
    "0",
    "-",
    "99999999999999999999",
    "pass",
    "#",
    "Piskvorky 15x15\n",
    "1,1,0",
];

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_position_survives_sgf(
        board in prop_oneof![any_board(Game::Go9.grid()), any_board(Game::Gomoku.grid())],
        name in prop::collection::vec(prop::sample::select(&["]", "[", "\\", ":", ";)", "a  b", "碁"][..]), 0..6),
    ) {
        let name = Some(name.concat()).filter(|name| !name.is_empty());
        let positions = vec![Position { board, name }, Position { board: board.with_colors_swapped(), name: None }];
        prop_assert_eq!(import(Sgf, &to_sgf(&positions), None, None), Ok(positions));
    }

    #[test]
    fn the_three_formats_agree(order in Just(Vec::from_iter(Game::Gomoku.grid().points())).prop_shuffle(), count in 1..60_usize) {
        let mut expected = Board::empty(Game::Gomoku.grid());
        let (mut sgf, mut psq, mut list) = ("(;GM[4]".to_owned(), "Piskvorky 15x15\n".to_owned(), String::new());
        for (index, &point) in order[..count].iter().enumerate() {
            expected = expected.with(point, Some(Color::ALL[index % 2]));
            let [column, row] = [point.column(), point.row()].map(|index| char::from(b'a' + index as u8));
            sgf += &format!(";{}[{column}{row}]", ["B", "W"][index % 2]);
            psq += &format!("{},{},0\n", point.column() + 1, point.row() + 1);
            list += &Game::Gomoku.grid().point_name(point);
        }
        for text in [sgf + ")", psq, list] {
            prop_assert_eq!(last(RecordFormat::detect(&text).unwrap(), &text, Some(Game::Gomoku)), expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_text_panics(scraps in prop::collection::vec(prop::sample::select(&SCRAPS[..]), 0..12)) {
        let scraps = scraps.concat();
        for text in [format!("(;SZ[9]{scraps})"), format!("Piskvorky 15x15\n{scraps}"), scraps] {
            RecordFormat::detect(&text);
            for format in [Sgf, Psq, Moves] {
                if let Err(error) = import(format, &text, None, None) {
                    prop_assert!(!error.to_string().contains(char::is_control));
                }
            }
        }
    }
}
