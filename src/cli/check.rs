//! `boardlint check`.

use rayon::prelude::*;

use super::arguments::{Files, Reading, RuleParser, Rules};
use super::output::{self, Failure, Outcome, Status, tell};
use super::report::{Format, Report, Tally};
use super::rewrite;
use crate::lint::{Context, Facts, Mode, Settings, Storage, fix, lint, search_now};
use crate::project::{Flags, Resolver, Source};
use crate::syntax::read;

/// Lint board files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boardlint check --deny-warnings examples")]
pub(super) struct Arguments {
    #[command(flatten)]
    files: Files,
    /// How to print diagnostics
    #[arg(long, value_name = "FORMAT", default_value = "full")]
    output_format: Format,
    /// Apply the safe fixes
    #[arg(long)]
    fix: bool,
    /// With --fix or --diff, apply the unsafe fixes too
    #[arg(long)]
    unsafe_fixes: bool,
    /// Write nothing; show what --fix would change, and exit 1 if that is anything
    #[arg(long)]
    diff: bool,
    /// Refuse any byte that the judge's format forbids
    #[arg(long)]
    judge: bool,
    /// Be a Kattis input validator: --judge on standard input, with exit 42 for valid and 43 for not
    #[arg(long, conflicts_with_all = ["paths", "fix", "diff", "config", "stdin_filename", "exit_zero", "ignore"])]
    kattis: bool,
    /// Run only these rules; ALL is every rule but judge-format
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = RuleParser, hide_possible_values = true)]
    select: Option<Vec<Rules>>,
    /// Run these rules too
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = RuleParser, hide_possible_values = true)]
    extend_select: Vec<Rules>,
    /// Do not run these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = RuleParser, hide_possible_values = true)]
    ignore: Vec<Rules>,
    /// Exit 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Exit 0 whatever is found
    #[arg(long)]
    exit_zero: bool,
    /// Print the diagnostics, but no summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(mut arguments: Arguments) -> Outcome {
    if arguments.kattis {
        (arguments.files.paths, arguments.reading.isolated, arguments.judge) = (vec!["-".into()], true, true);
    }
    let resolver = arguments.reading.resolver(Flags {
        judge: arguments.judge,
        select: arguments.select.as_deref().map(<[_]>::concat),
        extend_select: arguments.extend_select.concat(),
        ignore: arguments.ignore.concat(),
        ..arguments.files.flags()?
    })?;
    let sources = arguments.files.discover(&resolver)?;
    // A fixed text from standard input takes standard output for itself.
    let is_filter = arguments.fix && !arguments.diff && arguments.files.has_stdin();
    if is_filter {
        rewrite::pass_on_if_excluded(&sources)?;
    }
    let run =
        Run { arguments: &arguments, resolver: &resolver, color: is_filter || output::stdout_has_color() };
    let results: Vec<Result<Report, Failure>> =
        sources.into_par_iter().map(|source| run.check(&source?)).collect();

    let (mut reports, mut trouble) = (Vec::with_capacity(results.len()), Status::Fine);
    for result in results {
        match result {
            Ok(report) => reports.push(report),
            Err(failure) => trouble = trouble.max(failure.report()),
        }
    }
    let format = if arguments.diff { Format::Full } else { arguments.output_format };
    if is_filter {
        let mut text = Vec::new();
        _ = format.write(&reports, &mut text);
        tell(String::from_utf8_lossy(&text));
    } else {
        output::emit(None, |out| format.write(&reports, out))?;
    }
    let tally: Tally = reports.iter().map(|report| report.tally).sum();
    if !arguments.quiet && !reports.is_empty() {
        tell(tally.summary(arguments.diff));
    }
    Ok(status(&arguments, &tally, trouble))
}

fn status(arguments: &Arguments, tally: &Tally, trouble: Status) -> Status {
    let is_faulty = tally.errors > 0
        || arguments.deny_warnings && tally.warnings > 0
        || arguments.diff && tally.fixed > 0;
    match trouble.max(Status::faulty_if(is_faulty && !arguments.exit_zero)) {
        Status::Fine if arguments.kattis => Status::KattisValid,
        // Input that is over a limit, or of no game, is not valid either.
        _ if arguments.kattis => Status::KattisInvalid,
        status => status,
    }
}

struct Run<'a> {
    arguments: &'a Arguments,
    resolver: &'a Resolver,
    color: bool,
}

impl Run<'_> {
    fn check(&self, source: &Source) -> Result<Report, Failure> {
        let arguments = self.arguments;
        let file = source.load(self.resolver.resolve(source.path())?, true)?;
        let report = |text: &str, settings: &Settings, facts: &Facts| {
            let sheet = read(text, file.game, settings.variant);
            let diagnostics = lint(&Context { sheet: &sheet, settings, facts, searcher: &search_now });
            arguments.output_format.report(source, &sheet, facts, &diagnostics, self.color)
        };
        if !arguments.diff && (!arguments.fix || file.facts.storage == Storage::Binary) {
            return Ok(report(&file.decoded.text, &file.settings, &file.facts));
        }
        let mode = if arguments.unsafe_fixes { Mode::Unsafe } else { Mode::Safe };
        let fixed = fix(&file.decoded.text, file.game, &file.settings, &file.facts, mode);
        let mut report = if arguments.diff {
            Report::of_diff(source, rewrite::diff(source, &file, &fixed, self.color))
        } else {
            rewrite::save(source, &file, &fixed)?;
            report(&fixed.text, &file.settings, &Facts { storage: fixed.storage, ..file.facts.clone() })
        };
        report.tally.fixed = fixed.fixes;
        Ok(report)
    }
}
