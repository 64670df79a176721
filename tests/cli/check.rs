//! `check`: finding files, exit codes, and what a person reads.

use crate::sandbox::{Sandbox, corner, go, gomoku};

#[test]
fn a_clean_file_gives_only_the_summary() {
    let run = Sandbox::with("a.go9", format!("1\n\n{}", corner())).run("check --judge");
    assert_eq!((run.code, &*run.out, &*run.err), (0, "", "Checked 1 board in 1 file: no problems.\n"));
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let sandbox = Sandbox::with("a.go9", go("Q"));
    sandbox.write("b.GOMOKU", gomoku("Q"));
    sandbox.write("c.txt", "hello");
    let run = sandbox.run("check --output-format concise --quiet a.go9 missing.go9 c.txt b.GOMOKU");
    assert_eq!((run.code, run.out.lines().count()), (2, 2));
    let errors: Vec<&str> = run.err.lines().collect();
    assert!(errors[0].starts_with("error: cannot read missing.go9: "));
    assert_eq!(errors[1..], ["error: cannot tell which game c.txt holds; name it with --game"]);
    assert_eq!(sandbox.rules(""), ["invalid-character"; 2]);
}
