//! `audit`, `generate` and `stress`: from no test cases to good ones.

use serde_json::Value;

use crate::sandbox::{BINARY, Run, Sandbox, corner, go, gomoku, utf16};

const GAMES: [&str; 2] = ["gomoku", "go9"];

fn audit(sandbox: &Sandbox, paths: &str) -> Vec<Value> {
    sandbox.run(&format!("audit --output-format json {paths}")).json().as_array().unwrap().clone()
}

fn entry<'a>(results: &'a [Value], name: &str) -> &'a Value {
    results.iter().find(|entry| entry["trap"] == name).unwrap()
}

#[test]
fn the_default_suite_is_a_clean_judge_file_that_catches_every_wrong_solution() {
    let sandbox = Sandbox::new();
    for game in GAMES {
        assert_eq!(sandbox.run(&format!("generate --game {game} -o all.{game}")).err, "");
    }
    assert_eq!(sandbox.rules("--judge"), [""; 0]);
    let run = sandbox.run("audit --min-caught 100 .");
    assert_eq!((run.code, run.out.matches("(100%)").count()), (0, 2), "{run:?}");
}

#[test]
fn annotated_boards_meet_their_own_expectations() {
    let sandbox = Sandbox::new();
    for game in GAMES {
        sandbox.run(&format!("generate --game {game} --annotate -o all.{game}"));
        sandbox.run(&format!("generate --game {game} --annotate --random 10 --seed 1 -o random.{game}"));
    }
    assert_eq!(sandbox.rules("--extend-select missing-expectation"), [""; 0]);
    let start = "100\n\n# name: corner stone, last liberty A8\n# expect: kill A8\nox.......\n";
    assert!(sandbox.read("all.go9").starts_with(start));
}

#[test]
fn a_seed_that_was_not_given_is_printed_and_repeats_the_boards() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("generate --game go9 --random 3");
    let seed = first.err.split_whitespace().nth(2).unwrap();
    let again = sandbox.run(&format!("generate --game go9 --random 3 --seed {seed}"));
    assert_eq!((&*again.out, &*again.err), (&*first.out, ""));
}

#[test]
fn random_boards_may_pass_the_judges_limit_with_a_note() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("generate --game gomoku --random 11 --seed 1 --verdict both");
    assert_eq!(
        run.err,
        "note: the judge allows 10 boards in a file, and this has 11; --out-dir writes several files\n"
    );
    assert_eq!(sandbox.run_with("solve", run.out).out, "Both\n".repeat(11));
}

#[test]
fn a_folder_gets_numbered_judge_files_after_those_that_it_has() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("generate --game gomoku --random 25 --seed 1 --out-dir out");
    assert_eq!((run.code, &*run.out), (0, ""));
    assert_eq!(run.err.replace('\\', "/"), "Wrote 25 boards, with answers: out/001.in to out/003.in\n");
    assert_eq!(sandbox.rules("--judge --game gomoku out"), [""; 0]);
    let answers: String = (1..=3).map(|number| sandbox.read(&format!("out/00{number}.ans"))).collect();
    let in_one_file = sandbox.run("generate --game gomoku --random 25 --seed 1").out;
    assert_eq!(answers, sandbox.run_with("solve", in_one_file).out);

    sandbox.write("out/004.ans", "mine");
    sandbox.run("generate --game gomoku --out-dir out");
    assert_eq!(sandbox.read("out/004.ans"), "mine");
    assert_eq!(sandbox.read("out/005.in"), sandbox.run("generate --game gomoku").out);

    let run = sandbox.run("generate --game gomoku --out-dir out/004.ans");
    assert!(run.code == 2 && run.err.contains("cannot make the folder"), "{run:?}");
}

#[test]
fn a_verdict_picks_from_the_default_suite() {
    let sandbox = Sandbox::new();
    for verdict in ["Black", "White", "Both", "None"] {
        let run = sandbox
            .run_with("solve", sandbox.run(&format!("generate --game gomoku --verdict {verdict}")).out);
        assert!(run.code == 0 && run.out.lines().all(|line| line == verdict), "{run:?}");
    }
}

#[test]
fn senseless_calls_are_refused() {
    for (call, complaint) in [
        ("generate --game go9 --random 1 --verdict Both", "a Go board is kill or no-kill, not `Both`"),
        ("generate --game go9 --random 0", "1..=10000000"),
        ("generate --game go9 --out-dir a --annotate", "cannot be used with"),
        ("audit --solution ' .", "a quote is not closed"),
        ("audit --append notes.txt", "must end in"),
        ("audit --append new.go9", "no boards yet"),
        ("audit --min-caught 101 .", "from 0 to 100"),
        ("stress -- program", "--game"),
        ("stress --game go9 --timeout 0 -- program", "above 0"),
        ("stress --game go9 --runs 0 -- program", "nothing to try"),
        ("stress --game go9 -- ./no-such-program", "cannot run ./no-such-program"),
    ] {
        let run = Sandbox::new().run(call);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(complaint), "{call}: {run:?}");
    }
}

#[test]
fn audit_names_the_file_and_board_that_catch_a_wrong_solution() {
    let sandbox = Sandbox::with("a.go9", corner());
    sandbox.write("b.go9", format!("{}\n# name: eye\n{}", go(""), go(".ox oox xx")));
    let results = audit(&sandbox, "a.go9 b.go9");
    let place = serde_json::json!({"file": "b.go9", "board": 2, "line": 12, "name": "eye"});
    assert_eq!(entry(&results, "liberty-counted-twice")["caught_by"], place);
    // A kill ends one file and no kill starts the next, but each file has a process of its own.
    assert_eq!(entry(&results, "kill-kept-between-cases")["caught"], false);
    assert!(sandbox.run("audit .").out.contains(" b.go9:12, board 2: eye\n"));
}

#[test]
fn the_boards_that_audit_offers_close_every_gap() {
    let sandbox = Sandbox::with("a.gomoku", gomoku(""));
    let run = sandbox.run("audit --examples --min-caught 1 a.gomoku");
    assert!(run.code == 1 && run.err.contains("--min-caught asks for 1%"), "{run:?}");
    let is_offered = |line: &&str| line.starts_with('#') || line.len() == 15 && !line.contains(' ');
    sandbox.write("b.gomoku", run.out.lines().filter(is_offered).collect::<Vec<_>>().join("\n"));
    assert_eq!(sandbox.run("audit --min-caught 100 b.gomoku").code, 0);
    assert_eq!(sandbox.rules("--ignore duplicate-board b.gomoku"), [""; 0]);
}

#[test]
fn audit_leads_with_the_score_and_what_is_missed() {
    let run = Sandbox::with("a.go9", corner()).run("audit a.go9");
    let first_words: Vec<&str> = run.out.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(
        first_words.chunk_by(|a, b| a == b).map(|run| run[0]).collect::<Vec<_>>(),
        ["Go:", "missed", "caught"]
    );
    assert_eq!(first_words.len(), 22);
}

#[test]
fn the_command_that_audit_suggests_closes_every_gap_and_keeps_the_file_clean() {
    let renju = format!("# variant: renju\n{}", gomoku(""));
    for (name, text, options) in [
        ("a.go9", format!("# name: mine\n{}", corner().trim_end()), ""),
        ("a.go9", format!("1\n\n{}", corner()), "--judge"),
        ("a.go9", format!("1\n# mine\n{}", corner()).replace('\n', "\r\n"), ""),
        ("a.gomoku", renju, ""),
        ("a.gomoku", format!("1\n{}", gomoku("BBBBB")), "--judge"),
        ("data/a.in", format!("1\n{}", gomoku("")), "--judge --game gomoku"),
    ] {
        let sandbox = Sandbox::with(name, &text);
        let answers = format!("{}.ans", name.split('.').next().unwrap());
        sandbox.write(&answers, sandbox.run(&format!("solve {name}")).out);
        let advice = sandbox.run(&format!("audit {name}")).err;
        assert_eq!(sandbox.run(advice.split_once("run: boardlint ").unwrap().1).code, 0, "{advice}");

        assert_eq!(sandbox.rules(options), [""; 0], "{text}");
        let game = options.trim_start_matches("--judge");
        assert_eq!(sandbox.run(&format!("audit --min-caught 100 {game} .")).code, 0, "{text}");
        let now = sandbox.read(name);
        assert!(now.contains(text.trim_start_matches('1')), "{now}");
        assert!(!text.contains('\r') || now.matches('\r').count() == now.matches('\n').count());
    }
}

#[test]
fn appending_keeps_the_encoding_and_adds_nothing_twice() {
    let sandbox = Sandbox::with("a.go9", utf16(&corner()));
    sandbox.run("audit --append a.go9");
    let once = std::fs::read(sandbox.path("a.go9")).unwrap();
    assert!(once.starts_with(&utf16(&format!("{}\n# name: catches", corner()))));
    assert!(sandbox.run("audit --append a.go9").err.ends_with("Nothing to add.\n"));
    assert_eq!(std::fs::read(sandbox.path("a.go9")).unwrap(), once);
}

#[test]
fn a_judge_file_is_never_taken_past_the_limit() {
    let full = format!("10\n{}", gomoku("").repeat(10));
    let sandbox = Sandbox::with("a.in", &full);
    let run = sandbox.run("audit --game gomoku --append a.in");
    assert!(run.code == 2 && run.err.contains("the judge allows 10"), "{run:?}");
    assert_eq!(sandbox.read("a.in"), full);

    assert_eq!(sandbox.run("audit --game gomoku --append b.in a.in").code, 0);
    assert_eq!(sandbox.rules("--judge --game gomoku b.in"), [""; 0]);
    assert_eq!(sandbox.read("b.ans"), sandbox.run("solve b.in").out);
}

#[test]
fn stress_takes_the_game_from_the_files_or_the_configuration() {
    let sandbox = Sandbox::with("a.gomoku", gomoku(""));
    sandbox.write("b.go9", corner());
    let stress = |paths: &str| {
        let arguments = format!("stress --seed 1 --runs 1 --timeout 60 {paths} --");
        Run::of(sandbox.command(BINARY).args(arguments.split_whitespace()).args([BINARY, "solve"]), b"").err
    };
    assert!(stress("a.gomoku").starts_with("Passed 2 runs with 11 boards"));
    assert!(stress(".").contains("a.gomoku holds Gomoku and b.go9 holds Go"));
    let table = |game| format!("[[overrides]]\nfiles = ['{game}/*.in']\ngame = '{game}'\n");
    sandbox.write("boardlint.toml", table("go9"));
    assert!(stress("").starts_with("Passed 1 run with 100 boards"));
    sandbox.write("boardlint.toml", table("go9") + &table("gomoku"));
    assert!(stress("").contains("cannot tell which game"));
}

#[test]
fn an_unread_board_is_refused_and_not_skipped() {
    let sandbox = Sandbox::with("a.go9", format!("{}\n{}", corner(), go("Q")));
    for call in ["audit a.go9", "stress --game go9 a.go9 -- program"] {
        let run = sandbox.run(call);
        assert!(run.code == 1 && run.out.is_empty() && run.err.contains("invalid-character"), "{run:?}");
    }
}

#[test]
fn what_no_judge_has_a_problem_for_is_refused_with_the_cause() {
    let sandbox = Sandbox::with("a.go13", format!("# large\n{}", ".............\n".repeat(13)));
    for (call, cause) in [
        ("audit a.go13", "a.go13:2: found 13x13 Go, but this command is for the two judge problems"),
        ("audit --append a.go13", "a.go13:2: found 13x13 Go"),
        ("stress a.go13 -- program", "a.go13:2: found 13x13 Go"),
        ("stress --game go19 -- program", "go19 is Go on 19x19, but"),
        ("generate --game goban --out-dir out", "goban is Go on any size, but"),
    ] {
        let run = sandbox.run(call);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(cause), "{call}: {run:?}");
    }
    assert!(!sandbox.path("out").exists());
}

#[test]
fn audit_says_that_it_ignores_variants() {
    let sandbox = Sandbox::with("a.gomoku", format!("# variant: renju\n{}", gomoku("BBBBBB")));
    assert!(sandbox.run("audit a.gomoku").err.contains("freestyle"));
    assert_eq!(entry(&audit(&sandbox, "a.gomoku"), "six-not-counted")["caught"], true);
}

#[test]
fn the_guide_lists_every_wrong_solution_with_its_mistake() {
    let sandbox = Sandbox::new();
    for game in GAMES {
        sandbox.run(&format!("generate --game {game} -o all.{game}"));
    }
    let row = |entry: &Value| {
        format!("| `{}` | {} |", entry["trap"].as_str().unwrap(), entry["mistake"].as_str().unwrap())
    };
    let guide = include_str!("../../docs/writing-test-cases.md");
    let tables = guide.split_once("## The wrong solutions").unwrap().1;
    let listed: Vec<&str> = tables.lines().filter(|line| line.starts_with("| `")).collect();
    assert_eq!(listed, audit(&sandbox, ".").iter().map(row).collect::<Vec<_>>());
}

#[test]
fn a_right_program_passes_and_gets_a_long_file_in_parts() {
    let sandbox = Sandbox::with("long.gomoku", gomoku("BBBBB").repeat(11));
    let arguments = "stress --game gomoku long.gomoku --seed 1 --runs 2 --timeout 60 --".split(' ');
    let run = Run::of(sandbox.command(BINARY).args(arguments).args([BINARY, "solve"]), b"");
    assert_eq!((run.code, &*run.out, &*run.err), (0, "", "Passed 4 runs with 31 boards (--seed 1).\n"));
}

/// The tested programs are shell scripts, most of which spoil the input or the output of `boardlint solve`.
#[cfg(unix)]
mod scripts {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    fn command(sandbox: &Sandbox, options: &str, script: &str) -> Command {
        let mut command = sandbox.command(BINARY);
        let timeout = if options.contains("--timeout") { "" } else { "--timeout 60" };
        command.args(format!("stress --seed 1 --runs 2 {timeout} {options} -- sh -c").split_whitespace());
        command.args([&format!("solve() {{ \"$0\" solve; }}; {script}"), BINARY]);
        command
    }

    fn stress(options: &str, script: &str) -> Run {
        Run::of(&mut command(&Sandbox::new(), options, script), b"")
    }

    fn eventually(mut holds: impl FnMut() -> bool) -> bool {
        (0..2000).any(|attempt| {
            std::thread::sleep(Duration::from_millis(attempt.min(10)));
            holds()
        })
    }

    /// A process that was killed may take a moment to go, and counts as gone once it is a zombie.
    fn assert_all_ended(sandbox: &Sandbox) {
        let ids = sandbox.read("ids");
        assert_ne!(ids, "");
        for id in ids.lines() {
            let state = || Run::of(sandbox.command("ps").args(["-o", "stat=", "-p", id]), b"").out;
            assert!(eventually(|| matches!(state().trim().chars().next(), None | Some('Z'))), "{id} lives");
        }
    }

    #[test]
    fn a_wrong_answer_is_shrunk_drawn_and_named() {
        let run = stress("--game gomoku", "solve | sed s/Both/Black/");
        assert_eq!((run.code, run.out.lines().count(), run.out.matches(['B', 'W']).count()), (1, 16, 10));
        for part in [
            "error: wrong answer (run 1, the default suite)\nShrunk to 1 board with 10 stones",
            "[B]",
            "expected: `Both`\nactual:   `Black`\n",
            "classic mistake black-hides-white.",
        ] {
            assert!(run.err.contains(part), "{part} in {}", run.err);
        }
    }

    #[test]
    fn own_files_come_first_and_an_unknown_mistake_gets_no_name() {
        let sandbox = Sandbox::with("mine.go9", go(". . ...ox ...x ..xx") + &corner());
        let run =
            Run::of(&mut command(&sandbox, "--game go9 mine.go9", "solve | sed 's/Can k/Can not k/'"), b"");
        assert_eq!(run.out, format!("1\n\n{}", corner()));
        assert!(run.err.contains("(run 1, mine.go9)") && !run.err.contains("classic"), "{run:?}");
    }

    #[test]
    fn audit_says_which_file_first_catches_each_own_solution() {
        let sandbox = Sandbox::with("a.gomoku", gomoku(""));
        sandbox.write("b.gomoku", gomoku("").repeat(11) + &gomoku("BBBBB"));
        sandbox.write("wrong one.sh", "boardlint solve | sed s/Black/White/");
        let audit = |options: &str| sandbox.shell(&format!("boardlint audit --timeout 60 {options} ."));
        let own = r#"--solution 'boardlint solve' --solution "sh 'wrong one.sh'" --solution 'sh typo.sh'"#;

        let results = audit(&format!("{own} --output-format json")).json().as_array().unwrap().clone();
        assert_eq!(entry(&results, "boardlint solve")["caught"], false);
        let place = serde_json::json!({"file": "b.gomoku", "board": 12, "line": 166, "name": null});
        assert_eq!(entry(&results, "sh 'wrong one.sh'")["caught_by"], place);

        let run = audit(own);
        for part in [
            "of 27 wrong",
            "missed  boardlint solve\n",
            "board 12 (wrong answer)\n",
            " a.gomoku (the program crashed",
        ] {
            assert!(run.out.contains(part), "{part} in {}", run.out);
        }
        assert!(run.err.contains("`sh typo.sh` does not even answer an empty board"), "{}", run.err);
        assert_eq!(audit("--solution ./no-such-program").code, 2);
    }

    #[test]
    fn a_hang_is_shrunk_to_the_board_that_causes_it() {
        let sandbox = Sandbox::with("a.go9", go("x") + &go("xx") + &go("x . ..o") + &go("xxx"));
        let script = "cat > input; grep -q o input && exec sleep 600; solve < input";
        let run = Run::of(&mut command(&sandbox, "a.go9 --timeout 2", script), b"");
        assert_eq!(run.out, format!("1\n\n{}", go(". . ..o")), "{}", run.err);
    }

    #[test]
    fn a_mistake_that_needs_a_second_board_keeps_two() {
        let run = stress("--game go9", "solve | sed 's/#2:/#1:/'");
        assert_eq!(run.out, format!("2\n\n{0}\n{0}", go("")));
        assert!(run.err.contains("actual, from line 2:   `Case #1: Can not"), "{}", run.err);
    }

    #[test]
    fn each_kind_of_failure_is_called_by_its_name() {
        for (script, words) in [
            ("solve | tr A-Z a-z", "their letter case differs"),
            ("solve | sed 's/^/ /'", "their white space differs"),
            ("solve; exit 3", "crashed with exit status: 3"),
            ("kill -KILL $$", "SIGKILL"),
            ("yes", "more than 1 MiB"),
            ("true", "error: the program printed nothing"),
            ("solve > out.txt", "as with `freopen`"),
        ] {
            let run = stress("--game gomoku", script);
            assert_eq!((run.code, &*run.out), (1, &*format!("1\n{}", gomoku(""))), "{script}");
            assert!(run.err.contains(words), "{script}: {}", run.err);
        }
    }

    #[test]
    fn trailing_space_and_a_flood_on_standard_error_are_no_failure() {
        let run = stress("--game go9", "yes | head -c 3000000 >&2; solve | sed 's/$/ /'");
        assert!(run.code == 0 && run.err.contains("most judges forgive"), "{run:?}");
    }

    #[test]
    fn the_programs_output_stays_text() {
        let run = stress("--game go9 --color always", r"printf '\033[2J\377'; printf '\033]0;title\007' >&2");
        assert!(run.err.contains(r"\u{1b}[2J") && run.err.contains(r"\u{1b}]0;title\u{7}"), "{}", run.err);
    }

    #[test]
    fn a_hanging_program_is_ended_with_its_children() {
        let sandbox = Sandbox::new();
        let script = "sleep 600 & echo $! >> ids; echo $$ >> ids; wait";
        let run = Run::of(&mut command(&sandbox, "--game go9 --timeout 0.5", script), b"");
        assert!(run.code == 1 && run.err.contains("timed out after 0.5 s"), "{run:?}");
        assert_all_ended(&sandbox);
    }

    #[test]
    fn a_child_that_holds_the_pipes_neither_fails_a_run_nor_outlives_it() {
        let sandbox = Sandbox::new();
        let escapes = cfg!(target_os = "linux") && std::fs::exists("/proc/thread-self/children").unwrap();
        let script = format!("{} sleep 600 & echo $! >> ids; solve", if escapes { "setsid" } else { "" });
        assert_eq!(Run::of(&mut command(&sandbox, "--game go9", &script), b"").code, 0);
        assert_all_ended(&sandbox);
    }

    #[test]
    fn an_interruption_ends_the_program_too() {
        for signal in [Signal::INT, Signal::TERM] {
            let sandbox = Sandbox::with("ids", "");
            let script = "sleep 600 & echo $! >> ids; echo $$ >> ids; wait";
            let mut stress = command(&sandbox, "--game go9", script).stdout(Stdio::piped()).spawn().unwrap();
            assert!(eventually(|| sandbox.read("ids").lines().count() == 2));
            kill_process(Pid::from_child(&stress), signal).unwrap();
            assert_eq!(stress.wait().unwrap().code(), None);
            assert_all_ended(&sandbox);
        }
    }
}
