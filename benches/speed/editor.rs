//! The language server.

use boardlint::Game;
use serde_json::json;

use crate::client::{Client, range};
use crate::inputs::{boards, judge_file};
use crate::measure::{milliseconds, resident_megabytes, table};

const URI: &str = "untitled:a";

fn start() -> Client {
    Client::start(json!({"capabilities": {"workspace": {"inlayHint": {"refreshSupport": true}}}})).0
}

fn gomoku(count: usize) -> String {
    judge_file(Game::Gomoku, boards(Game::Gomoku), count)
}

/// An edit on this line, its diagnostics and a screen of hints.
fn type_cell(client: &mut Client, line: usize, column: usize, cell: &str) {
    client.change(URI, range((line, column), (line, column + 1)), cell);
    client.diagnostics(URI);
    client.hints(URI, line.saturating_sub(30)..line + 30);
}

fn median(mut action: impl FnMut(usize)) -> f64 {
    let mut times: Vec<f64> = (0..400).map(|number| milliseconds(|| action(number))).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub(crate) fn keystroke() {
    table(&["A keystroke", "Time", "Two empty round trips"]);
    for count in [100, 1000, 10_000] {
        let mut client = start();
        client.open(URI, "gomoku", &gomoku(count));
        client.diagnostics(URI);
        let empty = 2.0 * median(|_| _ = client.request("no/such", json!({})));
        let typed = median(|number| type_cell(&mut client, count * 7, 3, ["B", "."][number % 2]));
        println!("| {count} gomoku boards | {typed:.2} ms | {empty:.2} ms |");
    }
}

pub(crate) fn memory() {
    let (mut client, mut random, text) = (start(), fastrand::Rng::with_seed(1), gomoku(100));
    let report = |client: &Client, stage: &str| {
        println!("| {stage} | {:.1} MB |", resident_megabytes(client.process.id()))
    };
    table(&["The server, with 100 gomoku boards, after", "Memory"]);
    client.open(URI, "gomoku", &text);
    for edits in 1..=100_000 {
        type_cell(
            &mut client,
            random.usize(1..=1500),
            random.usize(..15),
            random.choice(["B", "W", ".", "."]).unwrap(),
        );
        if [1, 10_000, 50_000, 100_000].contains(&edits) {
            report(&client, &format!("keystroke {edits}"));
        }
    }
    for number in 0..1000 {
        let uri = format!("untitled:{number}");
        client.open(&uri, "gomoku", &text);
        client.hints(&uri, 0..60);
        client.close(&uri);
    }
    report(&client, "1000 more files opened and closed");
}
