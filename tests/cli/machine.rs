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
    assert_eq!(sandbox.shell("ln -s . here; mkfifo pipe.go9; boardlint check").code, 0);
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

#[test]
fn a_huge_or_endless_answer_file_or_configuration_is_refused() {
    for name in ["a.ans", "boardlint.toml"] {
        let (huge, odd) = ("larger than the limit", "it is a pipe or a device");
        for (make, cause) in
            [("dd if=/dev/null bs=1048576 seek=9 of=", huge), ("mkfifo ", odd), ("ln -s /dev/zero ", odd)]
        {
            let run =
                Sandbox::with("a.go9", corner()).shell(&format!("{make}{name} 2>/dev/null; boardlint check"));
            assert!(run.code == 2 && run.err.contains(name) && run.err.contains(cause), "{run:?}");
        }
    }
    let sandbox = Sandbox::with("a.go9", corner());
    assert!(sandbox.run("check --config /dev/zero").err.contains("limit of 1 MiB"));
    assert_eq!(sandbox.shell("boardlint check --config <(echo 'exclude = []')").code, 0);
}

#[test]
fn a_file_with_several_names_is_reported_once_under_its_own() {
    let sandbox = Sandbox::with("real/b.go9", go("Q"));
    sandbox.shell("ln -s real/b.go9 a.go9; ln -s real folder");
    for paths in ["", "a.go9 real/b.go9", "real folder"] {
        assert_eq!(sandbox.files(paths), ["real/b.go9"], "{paths}");
    }
}

#[test]
fn a_link_has_an_answer_file_of_its_own() {
    let sandbox = Sandbox::with("b.go9", corner());
    sandbox.shell("ln -s b.go9 a.go9; boardlint solve --write-answers .");
    assert_eq!([sandbox.read("a.ans"), sandbox.read("b.ans")], [KILL; 2]);
    sandbox.write("a.ans", "stale\n");
    assert_eq!(sandbox.files(""), ["a.go9"]);
}

#[test]
fn nothing_is_written_through_a_link_that_leaves_the_folder() {
    let sandbox = Sandbox::with("outside/a.go9", corner().to_uppercase());
    sandbox.write("outside/b.ans", "stale\n");
    sandbox.write("data/b.go9", corner());
    sandbox.shell("ln -s ../outside/a.go9 ../outside/b.ans data");
    for command in ["format", "check --fix --unsafe-fixes", "solve --write-answers"] {
        let run = sandbox.run(&format!("{command} data"));
        assert!(run.err.contains("is left alone: it is a link to "), "{run:?}");
        assert_eq!(
            [sandbox.read("outside/a.go9"), sandbox.read("outside/b.ans")],
            [&corner().to_uppercase(), "stale\n"]
        );
    }
    sandbox.run("check --fix --unsafe-fixes data/a.go9 data/b.go9");
    assert_eq!([sandbox.read("outside/a.go9"), sandbox.read("outside/b.ans")], [&corner(), KILL]);
}
