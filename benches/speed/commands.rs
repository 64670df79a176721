//! The command line.

use std::fs;
use std::path::Path;

use boardlint::Game;

use crate::inputs::{boards, judge_file, spaced};
use crate::measure::{best, peak_megabytes, shell, table};

const SOLVE: &str = "\"$BOARDLINT\" solve input";

pub(crate) fn solve(folder: &Path, peers: [Option<&str>; 2]) {
    table(&["`solve`", "Time", "Memory", "`wc -l`", "Scalar baseline", "Peer"]);
    for ((game, count), peer) in [(Game::Gomoku, 500_000), (Game::Go9, 1_000_000)].into_iter().zip(peers) {
        fs::write(folder.join("input"), judge_file(game, boards(game), count)).unwrap();
        let ours = best(folder, 10, SOLVE);
        shell(folder, &format!("{SOLVE} > ours"));
        let compare = |command: &str| {
            shell(folder, &format!("{command} < input > theirs"));
            let [our_answers, theirs] = ["ours", "theirs"].map(|name| fs::read(folder.join(name)).unwrap());
            let time = best(folder, 3, &format!("{command} < input"));
            format!(
                "{time:.0} ms, {:.0}x{}",
                time / ours,
                if our_answers == theirs { "" } else { ", other answers" }
            )
        };
        println!(
            "| {count} {} boards | {ours:.0} ms | {:.0} MB | {:.0} ms | {} | {} |",
            game.name(),
            peak_megabytes(folder, SOLVE),
            best(folder, 10, "wc -l input"),
            compare(&format!("\"$BENCH\" --scalar {}", game.size())),
            peer.map_or_else(|| "none".to_owned(), compare),
        );
    }
}

pub(crate) fn sizes(folder: &Path) {
    table(&["`solve`, on 90 MB", "Time", "Memory"]);
    for game in [Game::Go9, Game::Go13, Game::Go19] {
        let count = 90_000_000 / (game.size() * (game.size() + 1) + 1);
        fs::write(folder.join("input"), judge_file(game, boards(game), count)).unwrap();
        let command = format!("{SOLVE} --game {}", game.name());
        println!(
            "| {count} {} boards | {:.0} ms | {:.0} MB |",
            game.name(),
            best(folder, 10, &command),
            peak_megabytes(folder, &command)
        );
    }
}

pub(crate) fn check(folder: &Path) {
    let mut boards = boards(Game::Gomoku);
    for number in 0..10_000 {
        let inner = folder.join((number / 100).to_string());
        fs::create_dir_all(&inner).unwrap();
        fs::write(inner.join(format!("{number}.gomoku")), judge_file(Game::Gomoku, &mut boards, 10)).unwrap();
    }
    let [ours, cat] =
        ["\"$BOARDLINT\" check", "find . -type f -exec cat {} +"].map(|command| best(folder, 10, command));
    table(&["`check`", "Time", "`find` with `cat`"]);
    println!("| 10000 files of 10 gomoku boards | {ours:.0} ms | {cat:.0} ms |");
}

/// Source code that holds no board: copies of the parts of this program that have no tests.
pub(crate) fn hosts(folder: &Path) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let entries =
        ["cli", "project", "server"].into_iter().flat_map(|part| fs::read_dir(source.join(part)).unwrap());
    let texts: Vec<String> =
        entries.filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok()).collect();
    table(&["`check` on source code", "Time", "Memory", "`find` with `cat`"]);
    for (files, joined) in [(10_000, 1), (1000, 20)] {
        let (tree, mut texts, mut bytes) = (folder.join(files.to_string()), texts.iter().cycle(), 0);
        for number in 0..files {
            let (inner, text) = (tree.join((number / 100).to_string()), texts.by_ref().take(joined));
            let text: String = text.map(String::as_str).collect();
            bytes += text.len();
            fs::create_dir_all(&inner).unwrap();
            fs::write(inner.join(format!("{number}.rs")), text).unwrap();
        }
        let config = "[[overrides]]\nfiles = ['*.rs']\ngame = 'goban'\nembedded = true\n";
        fs::write(tree.join("boardlint.toml"), config).unwrap();
        let commands = ["\"$BOARDLINT\" check", "find . -type f -exec cat {} +"];
        let ([ours, cat], memory) =
            (commands.map(|command| best(&tree, 10, command)), peak_megabytes(&tree, commands[0]));
        println!("| {files} files, {} MB | {ours:.0} ms | {memory:.0} MB | {cat:.0} ms |", bytes / 1_000_000);
    }
}

pub(crate) fn tactics(folder: &Path) {
    table(&["`solve --tactics`", "Time, on one core"]);
    for (game, undecided) in [("gomoku", "None"), ("go9", "no-kill")] {
        shell(
            folder,
            &format!(
                "\"$BOARDLINT\" generate --game {game} --random 2000 --seed 1 --verdict {undecided} -o input"
            ),
        );
        let time = best(folder, 3, &format!("RAYON_NUM_THREADS=1 {SOLVE} --tactics --variant renju"));
        println!("| 2000 generated {game} boards, verdict `{undecided}` | {time:.0} ms |");
    }
}

/// Time and memory at one, ten and a hundred times the size, which should grow by no more than that.
pub(crate) fn growth(folder: &Path) {
    type Spoil = fn(&str) -> String;
    let kinds: [(&str, &str, Spoil); 8] = [
        ("clean", "", |board| format!("{board}\n")),
        ("each board spaced", "", |board| spaced(board) + "\n"),
        ("each board spaced, with `--fix`", "--fix", |board| spaced(board) + "\n"),
        ("stray text in place of each board", "", |_| "hi\n\n".repeat(60)),
        ("a wrong character in each board", "", |board| format!("Q{}\n", &board[1..])),
        ("each board half typed", "", |board| format!("{}\n\n", &board[..100])),
        ("each board a row short, with only comments between", "", |board| {
            board[16..].to_owned() + "# next\n"
        }),
        ("each board spaced and in lower case, with `--fix`", "--fix", |board| {
            board.replace('.', ". ").replace('B', "b ").replace('W', "w ") + "\n"
        }),
    ];
    let counts = [1000, 10_000, 100_000];
    table(&["`check` on one gomoku file", "1000 boards", "10000", "100000"]);
    for (kind, options, spoil) in kinds {
        let figures = counts.map(|count| {
            fs::write(
                folder.join("input"),
                boards(Game::Gomoku).take(count).map(|board| spoil(&board)).collect::<String>(),
            )
            .unwrap();
            let command = format!("\"$BOARDLINT\" check --game gomoku {options} - < input");
            format!("{:.0} ms, {:.0} MB", best(folder, 3, &command), peak_megabytes(folder, &command))
        });
        println!("| {kind} | {} |", figures.join(" | "));
    }
}
