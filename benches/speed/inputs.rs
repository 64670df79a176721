//! Seeded boards to measure on.

use boardlint::Game;

/// Boards of scattered stones, from a twentieth full to four fifths. Each is its rows, with their line feeds.
pub(crate) fn boards(game: Game) -> impl Iterator<Item = String> {
    let mut random = fastrand::Rng::with_seed(1);
    let stones = if game == Game::Gomoku { ['B', 'W'] } else { ['x', 'o'] };
    std::iter::repeat_with(move || {
        let (density, mut board) = (random.u8(5..80), String::new());
        for _ in 0..game.size() {
            board.extend(
                (0..game.size())
                    .map(|_| if random.u8(..100) < density { stones[random.usize(..2)] } else { '.' }),
            );
            board.push('\n');
        }
        board
    })
}

/// The next boards in the judge's format, without its limit on their number.
pub(crate) fn judge_file(game: Game, boards: impl Iterator<Item = String>, count: usize) -> String {
    let gap = if game == Game::Gomoku { "" } else { "\n" };
    boards.take(count).fold(format!("{count}\n"), |text, board| text + gap + &board)
}

/// The same rows with a space between their cells.
pub(crate) fn spaced(board: &str) -> String {
    board.lines().map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(" ") + "\n").collect()
}
