//! `boardlint format`.

use rayon::prelude::*;

use super::arguments::{Files, ReadArguments};
use super::output::{self, CommandResult, Failure, Status, note, tell};
use super::rewrite;
use crate::lint::{Mode, Storage};
use crate::project::{Resolver, Source, WriteScope};
use crate::words::{counted, printable};

/// Rewrite boards in the clean form
///
/// Applies the safe fixes for characters and layout, to boards that were read. It changes no verdict, and is
/// harmless on save and on a judge's file.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boardlint format --check examples")]
pub(super) struct Arguments {
    #[command(flatten)]
    files: Files,
    /// Write nothing; list the files that would change, and exit 1 if there is one
    #[arg(long)]
    check: bool,
    /// Write nothing; show the changes, and exit 1 if there is one
    #[arg(long)]
    diff: bool,
    /// Print no summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    reading: ReadArguments,
}

pub(super) fn run(arguments: &Arguments) -> CommandResult {
    let resolver = arguments.reading.resolver(arguments.files.flags()?)?;
    let (sources, color) = (arguments.files.discover(&resolver)?, output::stdout_has_color());
    let is_dry_run = arguments.check || arguments.diff;
    if !is_dry_run && arguments.files.has_stdin() {
        rewrite::pass_on_if_excluded(&sources)?;
    }
    let scope = WriteScope(&arguments.files.paths());
    let results: Vec<_> =
        sources.into_par_iter().map(|source| format(arguments, &resolver, &scope, &source?, color)).collect();
    let (mut status, mut changed, mut unchanged, mut shown) = (Status::Fine, 0, 0, String::new());
    for result in results {
        match result {
            Ok(Formatted::Changed(text)) => (changed, shown) = (changed + 1, shown + &text),
            Ok(Formatted::Unchanged) => unchanged += 1,
            Ok(Formatted::LeftAlone(refusal)) => {
                note(&refusal);
                unchanged += 1;
            }
            Err(failure) => status = status.max(failure.report()),
        }
    }
    output::print(&shown)?;
    if !arguments.quiet {
        let verb = if is_dry_run { "would be reformatted" } else { "reformatted" };
        tell(format_args!(
            "{} {verb}, {} left unchanged.\n",
            counted(changed, "file"),
            counted(unchanged, "file")
        ));
    }
    Ok(status.max(Status::faulty_if(is_dry_run && changed > 0)))
}

enum Formatted {
    /// With what to print.
    Changed(String),
    Unchanged,
    /// With the note that says why.
    LeftAlone(String),
}

fn format(
    arguments: &Arguments,
    resolver: &Resolver,
    scope: &WriteScope,
    source: &Source,
    color: bool,
) -> Result<Formatted, Failure> {
    let file = source.load(resolver.resolve(source.path())?, false)?;
    if file.file_info.storage == Storage::Binary && file.settings.reading.host.is_none() {
        return Err(Failure::Faulty(format!("{source}: found binary data, expected a text file of boards")));
    }
    let fixed = match rewrite::fix_if_allowed(source, &file, Mode::Format, scope) {
        (_, Some(refusal)) => return Ok(Formatted::LeftAlone(refusal)),
        (fixed, None) => fixed,
    };
    let shown = if arguments.diff {
        rewrite::diff(source, &file, &fixed, color)
    } else if arguments.check {
        format!("Would reformat {}\n", printable(&source.to_string()))
    } else {
        rewrite::save(source, &file, &fixed)?;
        String::new()
    };
    Ok(if fixed.fixes > 0 { Formatted::Changed(shown) } else { Formatted::Unchanged })
}
