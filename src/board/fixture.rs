//! Boards for tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Board, Color, Game, Point, PointSet, Symmetry};

/// A board with this picture in its top left corner. White space parts the rows.
pub(crate) fn board(game: Game, picture: &str) -> Board {
    let mut board = Board::empty(game);
    for (row, cells) in picture.split_whitespace().enumerate() {
        for (column, cell) in cells.chars().enumerate() {
            let stone = Color::ALL.into_iter().find(|&color| game.symbol(Some(color)) == cell);
            assert!(row < game.size() && column < game.size() && (stone.is_some() || cell == '.'));
            board = board.with(Point::new(row, column), stone);
        }
    }
    board
}

/// The points with these coordinates.
pub(crate) fn points(game: Game, names: &str) -> PointSet {
    names.split_whitespace().map(|name| game.parse_point(name).unwrap()).collect()
}

/// Random boards, from nearly empty to nearly full.
pub(crate) fn any_board(game: Game) -> impl Strategy<Value = Board> {
    (1..48u8, 1..48u8, prop::collection::vec(0..100u8, game.size().pow(2))).prop_map(
        move |(black, white, draws)| {
            let drawn = |range: std::ops::Range<u8>| {
                game.points()
                    .iter()
                    .zip(&draws)
                    .filter(|(_, draw)| range.contains(draw))
                    .map(|p| p.0)
                    .collect()
            };
            Board::new(game, drawn(100 - black..100), drawn(100 - black - white..100 - black))
        },
    )
}

pub(crate) fn any_symmetry() -> impl Strategy<Value = Symmetry> {
    prop::sample::select(&Symmetry::ALL[..])
}

/// Settings that make a property test try the same cases every time, unless `PROPTEST_RNG_SEED` or
/// `PROPTEST_CASES` asks for others.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    proptest::test_runner::contextualize_config(config)
}
