//! What the fuzz targets in `tests/fuzz` call. Each function panics if a promise is broken. It exists only in a
//! build for fuzzing.

use crate::board::Game;
use crate::formats::svg::{Diagram, to_svg};
use crate::formats::{RecordFormat, Request, import, in_declared_encoding, to_sgf};
use crate::lint::invariants::assert_invariants;
use crate::project::Decoded;
use crate::server::frames::{Guard, is_acceptable};

/// Decodes, reads, lints and fixes a file. The first byte picks the game and `--judge`.
pub fn reader(input: &[u8]) {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let game = Game::JUDGED[usize::from(choice) % Game::JUDGED.len()];
    assert_invariants(&Decoded::new(bytes.to_vec()).text, game, choice & 2 != 0);
}

/// Feeds the frame guard in chunks whose size the first byte gives.
pub fn frames(input: &[u8]) {
    let Some((&chunk, bytes)) = input.split_first() else { return };
    let mut guard = Guard::default();
    for body in bytes.chunks(usize::from(chunk) + 1).flat_map(|bytes| guard.feed(bytes)) {
        assert!(is_acceptable(&body), "tower-lsp would stop at {body:?}");
    }
}

/// Imports a text in every format. What is imported must survive SGF, and be drawn.
pub fn importers(input: &[u8]) {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let text = in_declared_encoding(bytes).unwrap_or_else(|| String::from_utf8_lossy(bytes).into_owned());
    let game = Game::ALL.get(usize::from(choice % 4)).copied();
    let moves = usize::from(choice / 4).checked_sub(32);
    _ = RecordFormat::detect(&text);
    for format in [RecordFormat::Sgf, RecordFormat::Psq, RecordFormat::Moves] {
        match import(format, &text, Request { game, size: None, moves }) {
            Ok(imported) => {
                let again = import(RecordFormat::Sgf, &to_sgf(&imported.records), Request::default());
                assert_eq!(again.ok().map(|again| again.records).as_ref(), Some(&imported.records));
                let first = imported.records.into_iter().take(1);
                let diagrams: Vec<Diagram> =
                    first.map(|found| Diagram { position: found.board.into(), name: found.name }).collect();
                assert!(!to_svg(&diagrams).contains(|c: char| c.is_control() && c != '\n'));
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
}
