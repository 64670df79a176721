use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252};
use proptest::prelude::*;

use super::*;
use crate::board::fixture::seeded;

#[test]
fn wide_encodings_are_written_back_as_they_were() {
    let files: [&[u8]; 4] = [
        b"\xFF\xFEx\0\n\0",
        b"\xFE\xFF\0x\0\n",
        b"\xFF\xFE\0\0x\0\0\0\n\0\0\0",
        b"\0\0\xFE\xFF\0\0\0x\0\0\0\n",
    ];
    for bytes in files {
        let decoded = Decoded::new(bytes.to_vec());
        assert_eq!(decoded.text, "x\n");
        assert_eq!(decoded.encode(&decoded.text, decoded.storage), bytes);
    }
}

#[test]
fn the_rows_tell_a_legacy_encoding() {
    let boards = [
        (GBK, "……·●○\n"),
        (SHIFT_JIS, "・・・・・・・●○\n"),
        (BIG5, "＋＋＋＋＋＋＋●○\n"),
        (EUC_KR, "……·●○\n"),
        (WINDOWS_1252, "…….xo\n"),
    ];
    for (encoding, row) in boards {
        let text = row.repeat(9);
        assert_eq!(Decoded::new(encoding.encode(&text).0.into_owned()).text, text, "{}", encoding.name());
    }
}

#[test]
fn one_stray_byte_does_not_garble_utf8() {
    assert_eq!(Decoded::new(["………\n".as_bytes(), b"# caf\xE9\n"].concat()).text, "………\n# café\n");
}

#[test]
fn a_stray_byte_far_from_the_rest_does_not_either() {
    let text = format!("●○\n{}", ".........\n".repeat(20_000));
    assert!(Decoded::new([text.as_bytes(), b"# caf\xE9\n"].concat()).text.starts_with("●○"));
}

#[test]
fn one_zero_byte_does_not_make_a_file_binary() {
    assert_eq!(Decoded::new(b"....\0....\n".to_vec()).storage, Storage::Utf8);
    assert_eq!(Decoded::new(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x01".to_vec()).storage, Storage::Binary);
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Decodes as `solve` does. The first part is large enough to tell the first encoding.
fn in_parts(bytes: &[u8], size: usize) -> String {
    let (mut buffer, mut text) = (ReadBuffer::default(), String::new());
    let (first, rest) = bytes.split_at(bytes.len().min(8192));
    let parts: Vec<&[u8]> = std::iter::once(first).chain(rest.chunks(size)).collect();
    for (index, part) in parts.iter().enumerate() {
        buffer.raw.extend(*part);
        let lines = buffer.whole_lines(index + 1 == parts.len()).text;
        text += lines;
        let length = lines.len();
        buffer.consume(length);
    }
    text
}

#[test]
fn wide_characters_that_hold_the_byte_of_a_line_feed_stay_wide() {
    let paragraph = "黑先上一手不成".repeat(200);
    for line in ["上手", "上一手", "┊┊┊", "《上》", "ગુજરાતી એ", "ਪੰਜਾਬੀ", "‣ a", "………", &paragraph]
    {
        for text in [format!("{line}\r\n"), format!("x\n{line}"), format!("x\n{line}\n# {line}\n")] {
            let decoded = Decoded::new(utf16(&format!("\u{feff}{text}")));
            assert_eq!((&decoded.text, decoded.storage), (&text, Storage::Marked("UTF-16")));
        }
    }
}

#[test]
fn the_encoding_may_change_within_a_line() {
    let board = ".......xo\n".repeat(9);
    let (open, rest) = (board.trim_end(), format!("\n{board}"));
    for bytes in [
        [open.as_bytes(), &utf16(&rest)].concat(),
        [&utf16(&format!("\u{feff}{open}")), rest.as_bytes()].concat(),
    ] {
        assert_eq!(Decoded::new(bytes).text, board.repeat(2));
    }
}

#[test]
fn every_marked_encoding_may_stand_beside_a_narrow_one() {
    let wides: [&[u8]; 3] =
        [b"\xFE\xFF\0x\0\n\0o\0\n", b"\xFF\xFE\0\0x\0\0\0\n\0\0\0o\0\0\0\n\0\0\0", b"\xFF\xFEx\0\n\0o\0\n\0"];
    for wide in wides {
        assert_eq!(Decoded::new([b"# caf\xE9\n", wide].concat()).text, "# café\nx\no\n");
        assert_eq!(Decoded::new([wide, b"# caf\xE9\n"].concat()).text, "x\no\n# café\n");
    }
}

#[test]
fn stray_zeros_are_no_change_of_encoding() {
    for text in ["....\n\0....\n".to_owned(), ".........\r\n\0".repeat(2) + &"....\n".repeat(40)] {
        assert_eq!(Decoded::new(text.clone().into_bytes()).text, text);
    }
}

/// The text that one command appends, and whether it begins with a byte order mark.
fn any_part() -> impl Strategy<Value = (String, bool)> {
    let title =
        prop::sample::select(vec!["", "\n", "2\n", "Case 1:\n", "# expect: kill\n", "上一手\n", "# café\n"]);
    let row = prop::sample::select(vec![".......xo\n", "xoxoxoxox\n", "……·●○\n", "┼┼┼┼●○┼┼┼\n", "─ . x .\n"]);
    let rows = prop::sample::select(vec![0, 9, 9, 15, 900]);
    (title, row, rows, any::<bool>(), any::<bool>()).prop_map(|(title, row, rows, is_crlf, is_marked)| {
        let text = if rows == 0 { "# name: a\n".to_owned() } else { title.to_owned() + &row.repeat(rows) };
        (if is_crlf { text.replace('\n', "\r\n") } else { text }, is_marked)
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn parts_in_utf8_and_utf16_give_their_text(
        parts in prop::collection::vec(any_part(), 2..5),
        starts_wide: bool,
        size in 1000..5000_usize,
    ) {
        let mut bytes = Vec::new();
        for (index, (text, is_marked)) in parts.iter().enumerate() {
            let is_marked = if index == 0 { starts_wide } else { *is_marked };
            let text = format!("{}{text}", if is_marked { "\u{feff}" } else { "" });
            bytes.extend(if (index % 2 == 0) == starts_wide { utf16(&text) } else { text.into_bytes() });
        }
        let (decoded, text) = (Decoded::new(bytes.clone()), parts.iter().map(|(text, _)| &**text).collect::<String>());
        prop_assert!(decoded.text == text && in_parts(&bytes, size) == text);
        prop_assert_eq!(decoded.storage, Storage::Guessed("a mix of UTF-8 and UTF-16"));
    }

    #[test]
    fn any_bytes_are_decoded_and_kept(bytes in prop::collection::vec(prop::sample::select(&b"\0\0\n\r.# \xFF\xFE"[..]), 0..40)) {
        let decoded = Decoded::new(bytes.clone());
        prop_assert_eq!(&in_parts(&bytes, 1), &decoded.text);
        prop_assert!(*decoded.bytes() == bytes);
    }
}
