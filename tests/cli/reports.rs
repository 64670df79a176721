//! The output formats of `check`. A user's text stays text in each.

use serde_json::json;

use crate::sandbox::{BINARY, Run, Sandbox, go};

const NAME: &str = "a, 100% & é.go9";

fn report(format: &str) -> Run {
    let text = format!("# name: <b> [x] {{0}} %0A \x1b[2J\n{}", go("...Q").replacen("...", "…", 1));
    Sandbox::with(NAME, text).run(&format!("check --output-format {format}"))
}

#[test]
fn no_format_passes_on_a_control_character() {
    for format in ["full", "concise", "json", "github", "gitlab", "junit", "sarif"] {
        let run = report(format);
        assert!(
            run.code == 1 && run.out.contains("invalid-character") && !run.out.contains('\x1b'),
            "{run:?}"
        );
    }
}

#[test]
fn json_counts_columns_in_characters() {
    let found = &report("json").json()[0];
    let (start, end) = (json!({"line": 2, "column": 2}), json!({"line": 2, "column": 3}));
    assert_eq!(
        [&found["file"], &found["severity"], &found["start"], &found["end"]],
        [&json!(NAME), &json!("error"), &start, &end]
    );
    assert_eq!(found["fixes"][0]["applicability"], "editor");
    assert_eq!(found["fixes"][0]["edits"], json!([{"start": start, "end": end, "text": "."}]));
}

#[test]
fn github_escapes_properties_and_the_message() {
    let out = report("github").out;
    let start = "::error title=boardlint (invalid-character),file=a%2C 100%25 & é.go9,line=2,endLine=2,col=2,endColumn=3::";
    assert!(out.starts_with(start) && out.contains("%250A") && out.lines().count() == 1, "{out}");
}

#[test]
fn gitlab_fingerprints_are_distinct_and_survive_a_move() {
    let fingerprints = |above: &str| {
        let sandbox = Sandbox::with("a.go9", format!("{above}{0}\n{0}", go("Q")));
        let found = sandbox.run("check --output-format gitlab").json();
        assert_eq!(found[0]["location"]["path"], "a.go9");
        [0, 1].map(|index| found[index]["fingerprint"].as_str().unwrap().to_owned())
    };
    let [first, second] = fingerprints("");
    assert_ne!(first, second);
    assert_eq!(fingerprints("# moved\n"), [first, second]);
}

#[test]
fn junit_is_well_formed() {
    let out = report("junit").out;
    let document = roxmltree::Document::parse(&out).unwrap();
    let element = |name| document.descendants().find(|node| node.has_tag_name(name)).unwrap();
    assert_eq!(
        [element("testsuite").attribute("name"), element("testsuite").attribute("failures")],
        [Some(NAME), Some("1")]
    );
    assert!(element("failure").attribute("message").unwrap().contains("<b>"));
}

#[test]
fn sarif_escapes_the_uri_and_the_message() {
    let result = &report("sarif").json()["runs"][0]["results"][0];
    let uri = &result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
    assert_eq!(uri, "a%2C%20100%25%20%26%20%C3%A9.go9");
    assert!(result["message"]["text"].as_str().unwrap().contains(r"\[x\] {{0}}"));
}

#[test]
fn colour_is_forced_by_the_option_and_refused_by_no_color() {
    let sandbox = Sandbox::with("a.go9", go("Q"));
    assert!(sandbox.run("check --color always").out.contains('\x1b'));
    let run =
        Run::of(sandbox.command(BINARY).arg("check").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"), b"");
    assert!(!run.out.contains('\x1b') && !run.err.contains('\x1b'));
}

#[test]
fn a_gitlab_fingerprint_survives_a_move_that_changes_its_message() {
    let fingerprint = |above: &str| {
        let sandbox = Sandbox::with("a.go9", format!("{above}{0}\n{0}", go("x")));
        sandbox.run("check --output-format gitlab").json()[0]["fingerprint"].as_str().unwrap().to_owned()
    };
    assert_eq!(fingerprint(""), fingerprint(&format!("# moved\n{}\n", go("o"))));
}

#[test]
fn a_file_that_cannot_be_read_shows_in_junit_and_sarif() {
    let sandbox = Sandbox::with("a.go9", go("x"));
    let out = sandbox.run("check --output-format junit a.go9 <gone>.go9").out;
    let document = roxmltree::Document::parse(&out).unwrap();
    let counts = ["tests", "failures", "errors"].map(|name| document.root_element().attribute(name).unwrap());
    assert_eq!(counts, ["2", "0", "1"]);
    let error = document.descendants().find(|node| node.has_tag_name("error")).unwrap();
    assert!(error.attribute("message").unwrap().starts_with("cannot read <gone>.go9"));

    let call = |paths| {
        sandbox.run(&format!("check --output-format sarif {paths}")).json()["runs"][0]["invocations"][0]
            .take()
    };
    assert_eq!(call("a.go9")["executionSuccessful"], true);
    let failed = call("a.go9 gone.go9");
    assert_eq!(failed["executionSuccessful"], false);
    assert_eq!(failed["toolExecutionNotifications"][0]["level"], "error");
}

#[test]
fn sarif_stays_within_the_limit_of_github_and_keeps_the_errors() {
    let sandbox = Sandbox::with("a.go9", go("x") + &"# a: b\nText\n".repeat(25_001));
    sandbox.write("b.go9", go("Q"));
    let run = sandbox.run("check --output-format sarif --select stray-text");
    let log = &run.json()["runs"][0];
    assert_eq!(log["results"].as_array().unwrap().len(), 25_000);
    assert_eq!(log["results"][24_999]["ruleId"], "invalid-character");
    let said = log["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"].as_str().unwrap();
    assert!(said.starts_with("left out 2 diagnostics") && run.err.contains(said), "{said}");
}

#[test]
fn long_reports_of_many_files_keep_their_order() {
    let (sandbox, mut expected) = (Sandbox::new(), Vec::new());
    for (number, boards) in [900, 0, 1, 400, 0, 700].into_iter().enumerate() {
        sandbox.write(format!("{number}.go9"), go("x") + &format!("\n{}", go("Q")).repeat(boards));
        expected.extend(vec![format!("{number}.go9"); boards]);
    }
    assert_eq!(sandbox.files(""), expected);
}
