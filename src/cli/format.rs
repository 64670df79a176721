//! `boardlint format`.

use rayon::prelude::*;

use super::arguments::{Files, Reading};
use super::output::{self, Failure, Outcome, Status, tell};
use super::rewrite;
use crate::lint::words::{counted, printable};
use crate::lint::{Mode, Storage, fix};
use crate::project::{Resolver, Source};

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
    reading: Reading,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let resolver = arguments.reading.resolver(arguments.files.flags()?)?;
    let (sources, color) = (arguments.files.discover(&resolver)?, output::stdout_has_color());
    let is_dry_run = arguments.check || arguments.diff;
    if !is_dry_run && arguments.files.has_stdin() {
        rewrite::pass_on_if_excluded(&sources)?;
    }
    let results: Vec<_> =
        sources.into_par_iter().map(|source| format(arguments, &resolver, &source?, color)).collect();
    let (mut status, mut changed, mut unchanged, mut shown) = (Status::Fine, 0, 0, String::new());
    for result in results {
        match result {
            Ok(Some(text)) => (changed, shown) = (changed + 1, shown + &text),
            Ok(None) => unchanged += 1,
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

/// What to print for a file that changes.
fn format(
    arguments: &Arguments,
    resolver: &Resolver,
    source: &Source,
    color: bool,
) -> Result<Option<String>, Failure> {
    let file = source.load(resolver.resolve(source.path())?, false)?;
    if file.facts.storage == Storage::Binary {
        return Err(Failure::Faulty(format!("{source}: found binary data, expected a text file of boards")));
    }
    let fixed = fix(&file.decoded.text, file.game, &file.settings, &file.facts, Mode::Format);
    let shown = if arguments.diff {
        rewrite::diff(source, &file, &fixed, color)
    } else if arguments.check {
        format!("Would reformat {}\n", printable(&source.to_string()))
    } else {
        rewrite::save(source, &file, &fixed)?;
        String::new()
    };
    Ok((fixed.fixes > 0).then_some(shown))
}
