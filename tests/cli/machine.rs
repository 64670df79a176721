//! What a Unix machine can do to a command: links, pipes, full disks and odd names.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::sandbox::{KILL, Sandbox, corner, go};

#[test]
fn a_fix_keeps_the_mode_and_the_link() {
    let sandbox = Sandbox::with("real.txt", corner().to_uppercase());
    fs::set_permissions(sandbox.path("real.txt"), Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", sandbox.path("a.go9")).unwrap();
    assert_eq!(sandbox.run("check --fix").code, 0);
    assert_eq!(sandbox.read("real.txt"), corner());
    assert!(sandbox.path("a.go9").is_symlink());
    assert_eq!(sandbox.path("real.txt").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_failed_write_leaves_the_file_whole_and_nothing_beside_it() {
    let text = corner().to_uppercase().repeat(100);
    // A limit on the size of files stands in for a full disk.
    for obstacle in ["ulimit -f 1", "chmod a-w a.go9"] {
        for command in ["format", "check --fix", "generate --game go9 -o a.go9"] {
            let sandbox = Sandbox::with("a.go9", &text);
            let run = sandbox.shell(&format!("{obstacle}; boardlint {command}"));
            assert!(run.code == 2 && run.err.contains("error: cannot write a.go9: "), "{run:?}");
            assert!(sandbox.read("a.go9") == text);
            assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
        }
    }
}

#[test]
fn a_closed_pipe_is_silent() {
    let sandbox = Sandbox::with("a.go9", corner().repeat(5000));
    for command in ["solve a.go9", "show a.go9", "check -q --output-format json", "convert a.go9 --to sgf"] {
        assert_eq!(sandbox.shell(&format!("boardlint {command} | head -n 1")).err, "", "{command}");
    }
}

#[test]
fn link_loops_and_named_pipes_do_not_hang() {
    let sandbox = Sandbox::with("a.go9", corner());
    assert_eq!(sandbox.shell("ln -s . here; mkfifo pipe.go9 a.ans; boardlint check").code, 0);
    assert_eq!(
        sandbox.run("check pipe.go9").err,
        "error: cannot read pipe.go9: it is a pipe that nothing writes to\n"
    );
    assert_eq!(sandbox.shell("boardlint solve <(cat a.go9)").out, KILL);
    let run = sandbox.shell("ln -s loop.go9 loop.go9; boardlint check");
    assert!(run.code == 2 && run.err.starts_with("error: cannot read loop.go9: "), "{run:?}");
}

#[test]
fn a_path_through_a_link_is_not_taken_for_another_file() {
    let sandbox = Sandbox::with("here/a.go9", corner());
    sandbox.write("there/a.go9", go("Q"));
    sandbox.shell("mkdir there/inner; ln -s ../there/inner here/link");
    assert_eq!(sandbox.rules("here/a.go9 here/link/../a.go9"), ["invalid-character"]);
}

#[test]
fn output_to_a_descriptor_does_not_replace_its_file() {
    let sandbox = Sandbox::with("a.go9", corner());
    sandbox.shell("echo before > log; { boardlint solve a.go9 -o /dev/stdout; echo after; } >> log");
    assert_eq!(sandbox.read("log"), format!("before\n{KILL}after\n"));
}

#[test]
fn stress_shows_the_end_of_a_long_standard_error() {
    let script =
        "boardlint stress --game gomoku -- sh -c 'yes noise | head -c 2500000 >&2; echo REASON >&2; exit 3'";
    assert!(Sandbox::new().shell(script).err.contains("REASON"));
}

#[test]
fn a_huge_or_endless_file_is_refused() {
    let sandbox = Sandbox::new();
    fs::File::create(sandbox.path("huge.go9")).unwrap().set_len(1 << 30).unwrap();
    for (call, limit) in
        [("check huge.go9", "512 MiB"), ("solve huge.go9", "64 KiB"), ("check /dev/zero", "64 KiB")]
    {
        let run = sandbox.run(call);
        assert!(run.code == 2 && run.err.contains(limit), "{run:?}");
    }
}

/// Other systems refuse to make such a name.
#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_text_is_checked_and_printed_harmlessly() {
    let sandbox = Sandbox::new();
    sandbox.write(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"\xFF\n\x1b.go9"), go("Q"));
    assert_eq!(sandbox.files(""), ["\u{fffd}\n\x1b.go9"]);
    assert!(sandbox.run("check --output-format concise").out.starts_with("\u{fffd}\\n\\u{1b}.go9:1:1: "));
}
