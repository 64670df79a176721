//! Each file in `tests/fixtures` beside what boardlint makes of it: its boards, its diagnostics with their places
//! underlined, and the diff of its fixes.

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

fn rendered(name: &str, text: &[u8]) -> String {
    let sandbox = Sandbox::with(name, text);
    let solved = sandbox.run(&format!("solve --keep-going {name}")).json();
    let boards = solved.as_array().unwrap().iter().map(|board| {
        let rows = board["rows"]
            .as_array()
            .map(|rows| rows.iter().map(|row| format!("\n  {}", row.as_str().unwrap())));
        let verdict = board["verdict"].as_str().unwrap_or("unread");
        format!("line {}: {verdict}{}\n", board["line"], rows.into_iter().flatten().collect::<String>())
    });
    let [diagnostics, diff] =
        ["check", "check --diff --unsafe-fixes"].map(|command| sandbox.run(&format!("{command} {name}")).out);
    format!("{}\n{diagnostics}{diff}", boards.collect::<String>())
}

#[test]
fn each_fixture_gives_its_snapshot() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let fixtures: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|ending| ending != "snap" && ending != "new"))
        .collect();
    assert!(!fixtures.is_empty());
    for path in fixtures {
        let name = path.file_name().unwrap().to_str().unwrap();
        insta::with_settings!({snapshot_path => &folder, prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(name, rendered(name, &fs::read(&path).unwrap()));
        });
    }
}
