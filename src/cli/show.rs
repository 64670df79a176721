//! `boardlint show`.

use std::path::PathBuf;

use super::arguments::Reading;
use super::draw::draw;
use super::load::{ReadingLog, each_file};
use super::output::{self, Outcome, STRONG, Status, styled};
use crate::ide::describe;
use crate::lint::words::printable;
use crate::syntax::{Entry, Sheet, read};

/// Draw the boards of a file, with their verdicts
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boardlint show examples/ancient-go.go9")]
pub(super) struct Arguments {
    /// The file; `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let color = output::stdout_has_color();
    each_file(std::slice::from_ref(&arguments.file), &arguments.reading, |source, resolved| {
        let file = source.load(resolved, false)?;
        let sheet = read(&file.decoded.text, file.game, file.settings.variant);
        output::emit(None, |out| {
            sheet.boards.iter().zip(1..).try_for_each(|(entry, number)| {
                let strong = styled(color, STRONG);
                let name =
                    sheet.name_of(entry).map(|name| format!(": {}", printable(name))).unwrap_or_default();
                writeln!(
                    out,
                    "{strong}Board {number}{name}{strong:#} ({}:{})",
                    printable(&source.to_string()),
                    entry.line + 1
                )?;
                writeln!(out, "{}", body(&sheet, entry, color))
            })
        })?;
        let mut log = ReadingLog::new(source);
        log.take(&sheet, &file.facts);
        Ok(log.finish())
    })?;
    Ok(Status::Fine)
}

fn body(sheet: &Sheet, entry: &Entry, color: bool) -> String {
    let Some(position) = &entry.position() else { return format!("{}\n", describe::status(sheet, entry)) };
    let details: String = describe::details(position).iter().map(|line| format!("  {line}\n")).collect();
    format!("{}{}\n{details}", draw(position, color), describe::headline(position))
}
