//! The language server.

use boardlint::Game;
use serde_json::json;

use crate::client::{Client, range};
use crate::inputs::{boards, judge_file, spaced};
use crate::measure::{milliseconds, processor_milliseconds, resident_megabytes, table};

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

fn apart(count: usize, spell: fn(&str) -> String) -> String {
    boards(Game::Gomoku).take(count).map(|board| spell(&board) + "\n").collect()
}

pub(crate) fn keystroke() {
    let allowed = "# allow-file: nonstandard-layout\n";
    // Each has a row on this line, which is in mid-file.
    let files = [
        ("100 clean boards", apart(100, str::to_owned), 16 * 50 + 5),
        ("100,000 clean boards", apart(100_000, str::to_owned), 16 * 50_000 + 5),
        ("100,000 that touch", gomoku(100_000), 15 * 50_000 + 5),
        ("10,000 spaced, no diagnostics", allowed.to_owned() + &apart(10_000, spaced), 16 * 5000 + 5),
        ("10,000 spaced, 1,000 diagnostics shown", apart(10_000, spaced), 16 * 5000 + 5),
    ];
    table(&["A keystroke in", "Time", "Two empty round trips"]);
    for (name, text, line) in files {
        let mut client = start();
        client.open(URI, "gomoku", &text);
        client.diagnostics(URI);
        let empty = 2.0 * median(|_| _ = client.request("no/such", json!({})));
        let typed = median(|number| type_cell(&mut client, line, 4, ["B", "."][number % 2]));
        println!("| {name} | {typed:.2} ms | {empty:.2} ms |");
    }
}

/// All that VS Code asks for after a keystroke, in the server's own processor time.
pub(crate) fn requests() {
    let text_document = json!({
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        "semanticTokens": {"requests": {"range": true, "full": true}, "tokenTypes": [], "tokenModifiers": [], "formats": []},
    });
    let mut client = Client::start(json!({"capabilities": {"textDocument": text_document}})).0;
    client.open(URI, "gomoku", &apart(1000, str::to_owned));
    client.diagnostics(URI);
    let (line, keys) = (16 * 500 + 5, 400);
    let (cursor, screen) = (range((line, 5), (line, 5)), range((line - 30, 0), (line + 30, 0)));
    let before = processor_milliseconds(client.process.id());
    for number in 0..keys {
        type_cell(&mut client, line, 4, ["B", "."][number % 2]);
        for (method, range) in [
            ("textDocument/semanticTokens/full", &screen),
            ("textDocument/semanticTokens/range", &screen),
            ("textDocument/codeAction", &cursor),
            ("textDocument/documentHighlight", &cursor),
            ("textDocument/documentSymbol", &cursor),
            ("textDocument/foldingRange", &cursor),
            ("boardlint/grid", &screen),
            ("boardlint/cell", &cursor),
            ("boardlint/tests", &cursor),
        ] {
            let position = json!({"line": line, "character": 5});
            client.request(method, json!({"textDocument": {"uri": URI}, "range": range, "position": position, "context": {"diagnostics": []}}));
        }
    }
    table(&["All that VS Code asks after a keystroke", "The server's time"]);
    println!(
        "| 1,000 Gomoku boards | {:.1} ms |",
        (processor_milliseconds(client.process.id()) - before) / keys as f64
    );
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
