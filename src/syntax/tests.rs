//! The reader's promises: every form gives the clean file's boards, and one slip gives one problem.

pub(crate) mod forms;

use forms::{any_file, any_garbage, any_slip, picture};
use proptest::prelude::*;

use super::*;
use crate::board::fixture::{any_board, board, seeded};

const EMPTY_ROW: &str = ".........\n";

fn rows(count: usize) -> String {
    EMPTY_ROW.repeat(count)
}

fn boards(sheet: &Sheet) -> Vec<Option<Board>> {
    sheet.boards.iter().map(|entry| entry.board).collect()
}

fn name(kind: &ProblemKind) -> String {
    format!("{kind:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

/// `+` for each board that is read and `-` for each that is not, then the problems.
#[track_caller]
fn check(text: &str, expected: &str) {
    let sheet = read(text, Game::Go9, Variant::default());
    let marks: String = boards(&sheet).iter().map(|board| if board.is_some() { '+' } else { '-' }).collect();
    let found: Vec<String> =
        std::iter::once(marks).chain(sheet.problems.iter().map(|problem| name(&problem.kind))).collect();
    assert_eq!(found.join(" ").trim(), expected, "in\n{text}");
}

#[test]
fn a_slip_in_a_run_hides_all_its_boards() {
    check(&rows(9 * 7), "+++++++");
    check(&rows(9 * 7 - 1), "- RowCount");
    check(&format!("{}\n{}", rows(9 * 7 + 1), rows(9)), "-+ RowCount");
    check(&format!("{EMPTY_ROW}\n").repeat(26), "- RowCount");
}

#[test]
fn slips_that_cancel_out_across_a_border_are_seen() {
    for border in ["\n", "# the second\n", "# name: the second\n", "-----\n"] {
        check(&format!("{}{border}{}", rows(8), rows(10)), "-- RowCount RowCount");
    }
    check(&format!("# next\n{}", rows(8)).repeat(9), &format!("{}{}", "-".repeat(9), " RowCount".repeat(9)));
    let double_spaced = |count| format!("{EMPTY_ROW}\n").repeat(count);
    check(&format!("{}\n{}", double_spaced(8), double_spaced(10)), "-- RowCount RowCount");
}

#[test]
fn comments_may_stand_inside_boards() {
    check(&format!("{}# note\n{}", rows(4), rows(14)), "++");
    check(&format!("{}# note\n{}", rows(4), rows(13)), "- RowCount");
    check(&format!("{}# expect: kill\n{}", rows(4), rows(5)), "+ Directive");
}

#[test]
fn short_pieces_join_only_in_one_way() {
    check(&[rows(4), rows(5), rows(8)].join("\n"), "+- BlankLines RowCount");
    check(&[rows(3), rows(6), rows(3)].join("\n"), "--- RowCount RowCount RowCount");
    check(&[rows(4), rows(4)].join("\n"), "- RowCount");
}

#[test]
fn a_block_with_a_boards_shape_is_never_stray() {
    let lines = [
        "000000000",
        "0 1 -1 0 0 0 0 0 0",
        "['.', 'x', '.', '.', '.', '.', '.', '.', '.'],",
        "---------",
        "_ _ _ _ _ _ _ _ _",
        ",,x,,,,,,",
        "|         |",
        "9,,,,,,,,,",
        "EMPTY EMPTY BLACK WHITE EMPTY EMPTY EMPTY EMPTY EMPTY",
        "| 9 |   |   |   |   |   |   |   |   |   |",
        "| **9** | . | . | x | . | . | . | . | . | . |",
        "\"..x......\", /* 9 */",
        "rows.add(\"..x......\");",
        "2024-01-01 12:00:00 INFO board: ..x......",
        "new int[] { 0, 0, 0, 0, 0, 0, 0, 1, 2 },",
        "vec![0, 0, 0, 0, 0, 0, 0, 1, 2],",
        r". & . & x & . & . & . & . & . & . \\",
        "<td>.</td><td>.</td><td>x</td><td>.</td><td>.</td><td>.</td><td>.</td><td>.</td><td>.</td>",
    ];
    for line in lines {
        for text in [format!("{line}\n").repeat(9), format!("{line}\n\n").repeat(9)] {
            let sheet = read(&text, Game::Go9, Variant::default());
            assert_eq!(boards(&sheet), [None], "{line}");
            assert!(
                matches!(&sheet.problems[..], [only] if only.kind.leaves_unread()),
                "{line}: {:?}",
                sheet.problems
            );
        }
    }
}

#[test]
fn titles_prose_and_answers_are_not_boards() {
    let prose = "we think that this one has just nine words\n".repeat(6);
    for text in [&prose, "黑先……\n\n", "Expected: kill\n", &"Case #10:\n".repeat(9)] {
        check(&format!("{text}{}", rows(9)), "+ StrayText");
    }
}

#[test]
fn doubtful_cells_are_refused() {
    for row in [
        "....#....",
        ". . # . . . . . .",
        ".... ....",
        "....•....",
        "....*....",
        "7........",
        "........,",
        ".,.,.,,.,.,.,.,.",
        ".,.,.,|,.,.,.,.,.",
        ".\t.\t.\t.\t.\t.\t.\tx\t\to",
        ".......xo# no space",
        "board = [\"..x......\",",
    ] {
        check(&format!("{row}\n{}", rows(8)), "- Characters");
    }
    check(&format!("$$ . X O x . . . . .\n{}", "$$ . . . . . . . . .\n".repeat(8)), "- Characters");
    check(&format!("{}hello there\n{}", rows(4), rows(5)), "- TextInBoard");
    check(&"...................\n".repeat(19), "- RowLengths");
}

#[test]
fn a_board_beside_a_board_or_on_one_line_is_not_lost() {
    let side_by_side: String =
        (1..=9).rev().map(|number| format!("{number} .........   {number} .......xo\n")).collect();
    check(&side_by_side, "- RowLengths");
    check(&format!("{:?}", [".......xo"; 9]), "- JoinedRows");
}

#[test]
fn one_slip_in_a_dressed_board_is_one_problem() {
    let gnu_go: String =
        (1..=9).rev().map(|number| format!("{number} . . . . . . . . . {number}  no ko\n")).collect();
    for slip in ["5 0", "5 5"] {
        check(&gnu_go.replace("5 .", slip), "- Characters");
    }
    check(&"    \".........\",\n".repeat(9).replacen('\n', "", 1), "- JoinedRows");
    let rule = format!("{}+\n", "+---".repeat(9));
    check(&format!("{rule}{}", format!("{}|\n{rule}", "| . ".repeat(9)).repeat(8)), "- RowCount");
    check(&format!("3\n{}\n{}", rows(13), rows(14)), "- RowCount");
}

#[test]
fn a_directive_behind_other_text_is_not_lost() {
    for line in ["Case 1: # expect: kill", "> # expect: kill", "# name: a # expect: kill"] {
        check(&format!("{line}\n{}", rows(9)), "+ Directive");
    }
    check(&format!("+-------+ # expect: kill\n{}", rows(9)), "+ Directive Layout");
    check(&format!("> 2\n{}", rows(9)), "+ PaddedCount CaseCount");
}

#[test]
fn mirrored_labels_are_labels() {
    let text = format!("J H G F E D C B A\n{}", rows(9));
    let sheet = read(&text, Game::Go9, Variant::default());
    assert!(matches!(
        &sheet.problems[..],
        [Problem { kind: ProblemKind::Layout { has_other_labels: true, .. }, .. }]
    ));
}

#[test]
fn row_numbers_must_be_consecutive() {
    let numbered =
        |numbers: &str| numbers.chars().map(|number| format!("{number} {EMPTY_ROW}")).collect::<String>();
    check(&numbered("987654321"), "+ Layout");
    check(&numbered("987754321"), "- RowNumber");
}

#[test]
fn a_board_is_typed_with_one_problem_at_a_time() {
    for game in Game::JUDGED {
        let text = picture(game).to_string();
        for end in 1..text.len() - 1 {
            assert_eq!(read(&text[..end], game, Variant::default()).problems.len(), 1, "{}", &text[..end]);
        }
    }
}

#[test]
fn prose_is_not_taken_for_a_directive() {
    let prose = [
        "# expect the unexpected",
        "# variation: joseki",
        "# expert: yes",
        "# note: x",
        "# Variants: see the manual",
        "# Expectation: edges are handled",
        "# Allowed: anything",
        "# Effect: none",
        "## expect: kill",
        "# # expect: kill",
        "# below: a ko",
    ];
    prose.iter().for_each(|line| check(&format!("{line}\n{}", rows(9)), "+"));
    let misses = [
        "# expected: kill",
        "# expect kill",
        "// expect: kill",
        "expect: kill",
        "# except: kill",
        "# expect = kill",
        "# allow_file: encoding",
        "# expect：kill",
        "# expect - kill",
        "# expect kill at J8.",
        "# Expected result: kill",
        "# @expect: kill",
        "# expectation: kill here",
        "# expert: kill",
        "# ｅｘｐｅｃｔ: kill",
        "# еxpect: kill",
    ];
    misses.iter().for_each(|line| check(&format!("{line}\n{}", rows(9)), "+ Directive"));
}

#[test]
fn a_bad_variant_leaves_boards_unread_until_a_good_one() {
    let empty = board(Game::Gomoku.grid(), "").to_string();
    let text = format!("{empty}# variant: renjo\n{}# variant: renju\n{empty}", empty.repeat(6));
    let sheet = read(&text, Game::Gomoku, Variant::Standard);
    let variants: Vec<_> = sheet.boards.iter().map(|entry| entry.board.map(|_| entry.variant)).collect();
    assert_eq!(variants, [&[Some(Variant::Standard)][..], &[None; 6], &[Some(Variant::Renju)]].concat());
}

/// A board with its line and its name.
type Found = (Option<Board>, usize, Option<String>);

/// The boards, and the problems that stop solving, read in parts.
fn in_parts(text: &str, game: Game, lines_at_a_time: usize) -> (Vec<Found>, Vec<String>) {
    let (mut stream, mut start, mut found) =
        (Stream::new(game, Variant::default()), 0, (Vec::new(), Vec::new()));
    let ends = lines(text, Span::new(0, text.len())).map(|line| next_line(text, line.end));
    for (end, is_last) in ends
        .skip(lines_at_a_time)
        .step_by(lines_at_a_time)
        .map(|end| (end, false))
        .chain([(text.len(), true)])
    {
        let sheet = stream.read(&text[start..end], is_last);
        found.0.extend(
            sheet
                .boards
                .iter()
                .map(|entry| (entry.board, entry.line, sheet.name_of(entry).map(str::to_owned))),
        );
        let stopping = sheet.problems.iter().filter(|problem| problem.kind.stops_solving());
        found.1.extend(stopping.map(|problem| name(&problem.kind)));
        start += sheet.text().len();
    }
    found
}

#[test]
fn a_stream_knows_a_title_above_a_long_run() {
    for title in ["Wow", "5\nWow"] {
        let (boards, problems) = in_parts(&format!("{title}\n{}", rows(45)), Game::Go9, 1);
        assert_eq!((boards.len(), problems.len()), (5, 0), "{title}");
    }
}

#[test]
fn a_stream_counts_the_rows_of_a_whole_run() {
    let (text, mut stream) = (rows(9 * 40 + 1), Stream::new(Game::Go9, Variant::default()));
    let first = stream.read(&text[..1000], false).text().len();
    let second = first + stream.read(&text[first..2000], false).text().len();
    assert!(0 < first && first < second);
    assert!(matches!(
        stream.read(&text[second..], true).problems[0].kind,
        ProblemKind::RowCount { found: 361 }
    ));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_form_gives_the_clean_boards((game, expected, text) in any_file()) {
        let sheet = read(&text, game, Variant::default());
        prop_assert!(!sheet.problems.iter().any(|problem| problem.kind.stops_solving()), "{text}\n{:?}", sheet.problems);
        prop_assert_eq!(boards(&sheet), expected.into_iter().map(Some).collect::<Vec<_>>(), "{}", text);
        prop_assert_eq!(guess_game(&text), Some(game));
    }

    #[test]
    fn one_slip_is_one_error_and_costs_one_verdict((game, [first, last], text) in any_slip()) {
        let sheet = read(&text, game, Variant::default());
        prop_assert_eq!(boards(&sheet), [Some(first), None, Some(last)], "{}", text);
        let of_the_slip: Vec<_> = sheet.problems.iter().filter(|problem| !matches!(problem.board, Some(0 | 2))).collect();
        prop_assert!(matches!(of_the_slip[..], [only] if only.kind.leaves_unread()), "{text}\n{of_the_slip:?}");
    }

    #[test]
    fn the_quick_test_agrees_with_the_slow_passes(board in any_board(Game::Gomoku.grid()), ending in "\n|\r\n|\r") {
        let quick = board.to_string().replace('\n', &ending);
        let slow = board.to_string().replace('\n', &format!(" {ending}"));
        for text in [quick, slow] {
            prop_assert_eq!(boards(&read(&text, Game::Gomoku, Variant::default())), [Some(board)]);
        }
    }

    #[test]
    fn a_stream_reads_what_one_reading_does((game, _, text) in any_file(), lines_at_a_time in 5..60usize) {
        prop_assert_eq!(in_parts(&text, game, lines_at_a_time), in_parts(&text, game, usize::MAX));
    }

    #[test]
    fn a_stream_refuses_what_one_reading_does(text in any_garbage(), lines_at_a_time in 1..30usize) {
        let (parts, whole) = (in_parts(&text, Game::Go9, lines_at_a_time), in_parts(&text, Game::Go9, usize::MAX));
        prop_assert_eq!(parts.1.is_empty(), whole.1.is_empty());
        prop_assert!(!whole.1.is_empty() || parts == whole);
        // No board is unread in silence.
        prop_assert!(whole.0.iter().all(|(board, ..)| board.is_some()) || !whole.1.is_empty());
    }
}
