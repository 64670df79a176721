//! `boardlint convert`.

use std::path::PathBuf;

use super::arguments::Reading;
use super::load::{Case, ReadingLog, cases, note_judge_limit};
use super::output::{self, Failure, Outcome, Status};
use crate::board::{Game, Variant};
use crate::formats::svg::{Diagram, to_svg};
use crate::formats::{Position, RecordFormat, import, sgf_value, to_sgf};
use crate::lint::{Storage, words};
use crate::project::{Decoded, Flags, Resolved, Source};
use crate::syntax::{Key, judge_text, read};

/// Turn game records into boards, and boards into other formats
///
/// Reads board files, SGF, Piskvork .psq and move lists such as `h8 i9`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boardlint convert examples/ancient-go.go9 --to svg -o boards.svg")]
pub(super) struct Arguments {
    /// The file; `-` is standard input
    file: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Target,
    /// Take a record's position after this many moves, instead of its last
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Board,
    Judge,
    Sgf,
    Svg,
}

/// The boards, each with the directives that a board file keeps for it, other than its name and variant.
type Boards = Vec<(Case, String)>;

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let source = Source::from_argument(&arguments.file, None);
    source.refuse_as_output(arguments.output.as_deref())?;
    let resolved = arguments.reading.resolver(Flags::default())?.resolve(source.path())?;
    let decoded = source.read()?;
    let extension = arguments.file.extension().unwrap_or_default().to_string_lossy();
    let by_content = || RecordFormat::detect(&decoded.text).filter(|_| Game::from_name(&extension).is_none());
    let boards = match RecordFormat::from_extension(&extension).or_else(by_content) {
        Some(format) if decoded.storage != Storage::Binary => {
            from_record(&source, format, &decoded, &resolved, arguments.moves)?
        }
        _ if arguments.moves.is_some() => {
            return Err(Failure::Trouble(format!("--move needs a game record, but {source} has no moves")));
        }
        _ => from_board_file(&source, decoded, resolved)?,
    };
    let has_variant = |(case, _): &&(Case, String)| {
        Game::of(case.position.board.grid()) == Game::Gomoku && case.position.variant != Variant::default()
    };
    if let (Some((case, _)), Target::Judge | Target::Sgf) = (boards.iter().find(has_variant), arguments.to) {
        output::note(&format!(
            "this format has no place for the variant {}, so a verdict may differ",
            case.position.variant.name()
        ));
    }
    let text = write(arguments.to, boards);
    output::emit(arguments.output.as_deref(), |out| out.write_all(text.as_bytes()))?;
    Ok(Status::Fine)
}

fn from_record(
    source: &Source,
    format: RecordFormat,
    decoded: &Decoded,
    resolved: &Resolved,
    moves: Option<usize>,
) -> Result<Boards, Failure> {
    let declared = sgf_value(&decoded.text, "CA").and_then(|name| decoded.in_encoding(name));
    if let (Storage::Guessed(name), RecordFormat::Sgf, None) = (decoded.storage, format, &declared) {
        // In some encodings a letter can end in a backslash, which would hide the moves after it.
        output::note(&format!("{source} seems to be in {name}; if it is not, name its encoding in CA[]"));
    }
    let text = declared.as_deref().unwrap_or(&decoded.text);
    let is_renju = sgf_value(text, "RU").and_then(Variant::from_name) == Some(Variant::Renju);
    if is_renju && resolved.settings.variant != Variant::Renju {
        output::note(&format!("{source} was played under Renju; `--variant renju` keeps that"));
    }
    let positions = import(format, text, resolved.game, moves).map_err(|error| {
        let message = format!("{source}: {error}");
        if error.needs_game() { Failure::Trouble(message) } else { Failure::Faulty(message) }
    })?;
    let case = |Position { board, name }| Case {
        position: crate::board::Position { variant: resolved.settings.variant, ..board.into() },
        name,
        line: 1,
    };
    Ok(positions.into_iter().map(|position| (case(position), String::new())).collect())
}

fn from_board_file(source: &Source, decoded: Decoded, resolved: Resolved) -> Result<Boards, Failure> {
    let file = source.board_file(decoded, resolved, None)?;
    let sheet = read(&file.decoded.text, file.game, file.settings.variant);
    let mut log = ReadingLog::new(source);
    log.take(&sheet, &file.facts);
    if log.finish() != Status::Fine {
        return Err(Failure::Reported(Status::Faulty));
    }
    let directives = sheet.boards.iter().enumerate().map(|(index, entry)| {
        let for_the_file = if index == 0 { &sheet.file_directives[..] } else { &[] };
        let all = for_the_file.iter().chain(sheet.directives_of(entry));
        let kept = all.filter(|directive| !matches!(directive.key, Key::Name | Key::Variant));
        kept.map(|directive| {
            format!("# {}: {}\n", directive.key.name(), words::printable(&sheet.text()[directive.value]))
        })
        .collect()
    });
    Ok(cases(&sheet).zip(directives).collect())
}

fn write(target: Target, boards: Boards) -> String {
    match target {
        Target::Board => board_text(&boards),
        Target::Judge => {
            if let Some((first, _)) = boards.first() {
                note_judge_limit(Game::of(first.position.board.grid()), boards.len());
            }
            judge_text(&boards.iter().map(|(case, _)| case.position.board).collect::<Vec<_>>())
        }
        Target::Sgf => to_sgf(
            &boards
                .into_iter()
                .map(|(Case { position, name, .. }, _)| Position {
                    board: position.board,
                    name: name.map(|name| words::printable(&name).into_owned()),
                })
                .collect::<Vec<_>>(),
        ),
        Target::Svg => to_svg(
            &boards
                .into_iter()
                .map(|(Case { position, name, .. }, _)| Diagram { position, name })
                .collect::<Vec<_>>(),
        ),
    }
}

fn board_text(boards: &Boards) -> String {
    let mut variant = Variant::default();
    let written = boards.iter().map(|(case, directives)| {
        let is_new = Game::of(case.position.board.grid()) == Game::Gomoku
            && std::mem::replace(&mut variant, case.position.variant) != case.position.variant;
        let variant =
            if is_new { format!("# variant: {}\n", case.position.variant.name()) } else { String::new() };
        let name = case
            .name
            .as_ref()
            .map(|name| format!("# name: {}\n", words::printable(name)))
            .unwrap_or_default();
        format!("{variant}{name}{directives}{}", case.position.board)
    });
    written.collect::<Vec<_>>().join("\n")
}
