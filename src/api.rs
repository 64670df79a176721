//! The library's interface: plain data, so that the modules behind it stay free to change.

use crate::board::{self, Color, Game, Variant};
use crate::lint::{Facts, File, Settings, Severity, search_now};
use crate::solver::{Analysis, Verdict};
use crate::syntax::{self, LineIndex, Location, ParsedFile, ReadOptions};

/// How a text is read and linted. Start from the default.
///
/// ```
/// let mut options = boardlint::Options::default();
/// options.judge = true;
/// let found = boardlint::lint(&".........\n".repeat(9), boardlint::Game::Go9, &options);
/// assert_eq!(found[0].rule, "judge-format");
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The Gomoku variant, until a `# variant:` names another.
    pub variant: Variant,
    /// Whether [`lint`] refuses any byte that the judge's format forbids.
    pub judge: bool,
}

impl Options {
    fn reading(&self) -> ReadOptions {
        ReadOptions { variant: self.variant, ..ReadOptions::default() }
    }
}

/// A board that [`read`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The line of its first row, from 1.
    pub line: usize,
    /// The text of its `# name:`.
    pub name: Option<String>,
    /// Nothing if the board is unread; [`lint`] says why.
    pub position: Option<Position>,
}

/// A board whose every cell is certain, with its variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    game: Game,
    position: board::Position,
}

impl Position {
    /// The game that it is a position of.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The variant that it is judged by.
    ///
    /// ```
    /// let text = format!("# variant: renju\n{}", "...............\n".repeat(15));
    /// let position = boardlint::read(&text, boardlint::Game::Gomoku, &Default::default()).remove(0).position.unwrap();
    /// assert_eq!((position.game(), position.variant()), (boardlint::Game::Gomoku, boardlint::Variant::Renju));
    /// ```
    pub fn variant(&self) -> Variant {
        self.position.variant
    }

    /// The rows from the top, in the game's own alphabet.
    ///
    /// ```
    /// let cases = boardlint::read(&"…….XO\n".repeat(9), boardlint::Game::Go9, &Default::default());
    /// assert_eq!(cases[0].position.as_ref().unwrap().rows()[0], ".......xo");
    /// ```
    pub fn rows(&self) -> Vec<String> {
        self.position.board.rows().collect()
    }
}

/// What [`solve`] found. Points are coordinates such as `H8`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The judge's answer.
    pub verdict: Verdict,
    /// Every winning line of a Gomoku board.
    pub fives: Vec<Five>,
    /// Every killing point of a Go board.
    pub kills: Vec<Kill>,
}

/// A winning line of a [`Solution`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Five {
    /// Whose it is.
    pub color: Color,
    /// Its stones, from one end to the other.
    pub points: Vec<String>,
}

/// A killing point of a [`Solution`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kill {
    /// Where the side to move plays.
    pub point: String,
    /// The stones that it takes.
    pub captures: Vec<String>,
}

/// A problem that [`lint`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The rule's name, such as `row-length`.
    pub rule: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// What was found and what was expected. The wording may change in any release.
    pub message: String,
    /// Where it begins.
    pub start: Location,
    /// The place just after it.
    pub end: Location,
}

/// Finds the boards in a text. It never fails: a board in doubt is found, but has no position.
///
/// ```
/// let cases = boardlint::read("# name: draft\n....x....\n", boardlint::Game::Go9, &Default::default());
/// assert_eq!((cases[0].line, cases[0].name.as_deref()), (2, Some("draft")));
/// assert!(cases[0].position.is_none());
/// ```
pub fn read(text: &str, game: Game, options: &Options) -> Vec<Case> {
    let cases = |parsed: ParsedFile| {
        let case = |node: &syntax::BoardNode| Case {
            line: node.line + 1,
            name: parsed.name_of(node).map(str::to_owned),
            position: node.position().map(|position| Position { game, position }),
        };
        parsed.boards.iter().map(case).collect::<Vec<_>>()
    };
    syntax::parts(text, game, &options.reading()).flat_map(cases).collect()
}

/// Finds a position's verdict, with the stones that decide it.
///
/// ```
/// use boardlint::{Color, Game};
///
/// let text = format!("WWWWW..........\n{}", "...............\n".repeat(14));
/// let cases = boardlint::read(&text, Game::Gomoku, &Default::default());
/// let five = &boardlint::solve(cases[0].position.as_ref().unwrap()).fives[0];
/// assert_eq!((five.color, five.points[4].as_str()), (Color::White, "E15"));
/// ```
pub fn solve(position: &Position) -> Solution {
    let grid = position.position.board.grid();
    let Analysis { verdict, fives, kills } = Analysis::of(&position.position);
    Solution {
        verdict,
        fives: fives
            .iter()
            .map(|five| Five { color: five.color, points: grid.point_names(five.points()) })
            .collect(),
        kills: kills
            .iter()
            .map(|kill| Kill {
                point: grid.point_name(kill.point),
                captures: grid.point_names(kill.captures),
            })
            .collect(),
    }
}

/// Runs the default rules on a text. It reads no configuration and no answer file.
///
/// ```
/// let found = boardlint::lint("....x....\n", boardlint::Game::Go9, &Default::default());
/// assert_eq!((found[0].rule, found[0].severity), ("row-count", boardlint::Severity::Error));
/// ```
pub fn lint(text: &str, game: Game, options: &Options) -> Vec<Diagnostic> {
    let mut settings = Settings::default();
    settings.set_judge(options.judge);
    settings.reading = options.reading();
    let (index, mut diagnostics) = (LineIndex::new(text, 0), Vec::new());
    File::read(text, game, &settings, &Facts::default()).lint(&search_now, |found| {
        diagnostics.push(Diagnostic {
            rule: found.rule.name,
            severity: found.severity,
            message: found.message_with_help(),
            start: index.locate(found.span.start),
            end: index.locate(found.span.end),
        });
    });
    diagnostics
}
