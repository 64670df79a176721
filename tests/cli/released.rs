//! What was written for the first release keeps working: files, configurations, calls and programs.

use std::collections::BTreeMap;

use boardlint::{Color, Game, Options, Severity, Variant, Verdict};
use serde::Deserialize;
use serde_json::Value;

use crate::sandbox::{Sandbox, corner, gomoku, utf16};

#[derive(Deserialize)]
struct Recording {
    files: BTreeMap<String, String>,
    calls: Vec<Call>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    arguments: String,
    /// The file that is its standard input.
    input: Option<String>,
    code: i32,
    out: Option<String>,
    json: Option<String>,
    /// A file, and its text afterwards.
    writes: Option<(String, String)>,
}

/// A value without the keys that the recorded one lacks, since keys may be added.
fn without_new_keys(value: &Value, recorded: &Value) -> Value {
    match value {
        Value::Object(object) => (object.iter())
            .filter_map(|(key, value)| Some((key.clone(), without_new_keys(value, recorded.get(key)?))))
            .collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| without_new_keys(item, &recorded[index])).collect()
        }
        Value::String(text) => text.replace(std::path::MAIN_SEPARATOR, "/").into(),
        other => other.clone(),
    }
}

#[test]
fn recorded_calls_give_what_they_gave() {
    let Recording { files, calls } = toml::from_str(include_str!("released.toml")).unwrap();
    for Call { arguments, input, code, out, json, writes } in calls {
        let sandbox = Sandbox::new();
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        let run = sandbox.run_with(&arguments, input.map_or("", |name| &files[&name]));
        assert_eq!(run.code, code, "{arguments}: {run:?}");
        if let Some(out) = out {
            assert_eq!(run.out, out, "{arguments}");
        }
        if let Some(json) = json {
            let recorded: Value = serde_json::from_str(&json).unwrap();
            assert_eq!(without_new_keys(&run.json(), &recorded), recorded, "{arguments}");
        }
        if let Some((name, text)) = writes {
            assert_eq!(sandbox.read(&name), text, "{arguments}");
        }
    }
}

#[test]
fn a_utf16_file_passes_with_a_warning() {
    let sandbox = Sandbox::with("a.go9", utf16(&corner()));
    assert_eq!((sandbox.run("check a.go9").code, sandbox.rules("a.go9")), (0, vec!["encoding".to_owned()]));
}

/// The types are written out, so that a changed one does not compile.
#[test]
fn library_calls_keep_their_types_and_answers() {
    const ROWS: usize = Game::Gomoku.size();
    let mut options = Options::default();
    (options.variant, options.judge) = (Variant::Standard, true);
    let text = format!("# name: lines\n{}", gomoku("WWWWWW . .BBBBB"));

    let cases: Vec<boardlint::Case> = boardlint::read(&text, Game::from_name("gomoku").unwrap(), &options);
    let (line, name): (usize, Option<String>) = (cases[0].line, cases[0].name.clone());
    let position: &boardlint::Position = cases[0].position.as_ref().unwrap();
    let rows: Vec<String> = position.rows();
    assert_eq!((line, name.unwrap().as_str(), rows.len()), (2, "lines", ROWS));
    assert_eq!((position.game().name(), position.variant()), ("gomoku", Variant::Standard));

    let solution: boardlint::Solution = boardlint::solve(position);
    let boardlint::Five { color, points, .. } = &solution.fives[0];
    assert_eq!((solution.verdict, *color), (Verdict::Black, Color::Black));
    assert_eq!(points.join(" "), "B13 C13 D13 E13 F13");

    let corner = boardlint::read(&corner(), Game::Go9, &options).remove(0).position.unwrap();
    let kill: boardlint::Kill = boardlint::solve(&corner).kills.remove(0);
    assert_eq!((kill.point, kill.captures), ("J8".to_owned(), vec!["J9".to_owned()]));

    let found: boardlint::Diagnostic = boardlint::lint(&text, Game::Gomoku, &options).remove(0);
    let (rule, start, _): (&'static str, boardlint::Location, String) =
        (found.rule, found.start, found.message);
    assert_eq!((rule, found.severity, start.line, start.column), ("judge-format", Severity::Error, 1, 1));
    assert!(start <= found.end);
}
