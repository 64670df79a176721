//! The value of `# expect:`: reading it, writing it, and trying it on a board.

use crate::board::{Color, Grid, Point, PointSet, Position, Rules, Symmetry};
use crate::solver::search::{Outcome, Search, Searcher};
use crate::solver::{Analysis, Verdict, go, renju, verdict};
use crate::syntax::{BoardNode, Directive, Key, ParsedFile, Span};
use crate::words::{self, listed_points, quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expectation {
    Verdict(Verdict),
    /// Exactly these killing points.
    Kills(PointSet),
    /// Exactly these points are forbidden to Black under Renju.
    Forbidden(PointSet),
    Vcf {
        attacker: Color,
        wins: bool,
    },
    Ladder {
        stone: Point,
        works: bool,
    },
}

/// Why the value of an `# expect:` cannot be parsed.
pub(super) struct Malformed {
    pub(super) span: Span,
    pub(super) message: String,
    pub(super) suggestion: Option<&'static str>,
}

pub(crate) enum ExpectationStatus {
    Holds,
    /// Its search has not finished.
    Pending,
    Fails {
        /// What is true instead, in words that can follow "but".
        found: String,
        /// Lines or groups that show it, each with a remark.
        evidence: Vec<(Vec<Point>, String)>,
        /// The expectation that would hold in its place.
        correction: Option<Expectation>,
    },
}

/// A board's well-formed expectations.
pub(crate) fn expectations<'a>(
    parsed: &'a ParsedFile,
    node: &BoardNode,
) -> impl Iterator<Item = (&'a Directive, Expectation)> + use<'a> {
    let (text, grid) = (parsed.text(), node.grid);
    let directives = parsed.directives_of(node).iter().filter(|directive| directive.key == Key::Expect);
    directives
        .filter_map(move |directive| Some((directive, Expectation::parse(text, directive.value, grid).ok()?)))
}

impl Expectation {
    /// The words that an expectation can begin with.
    pub(crate) fn keywords(rules: Rules) -> impl Iterator<Item = &'static str> {
        let tactics: &[&str] = match rules {
            Rules::Gomoku => &["forbidden", "vcf", "no-vcf"],
            Rules::Go => &["ladder", "no-ladder"],
        };
        Verdict::all(rules).iter().map(|verdict| verdict.name()).chain(tactics.iter().copied())
    }

    pub(super) fn parse(text: &str, value: Span, grid: Grid) -> Result<Self, Malformed> {
        let fault = |part: &str, message: String, suggestion| Malformed {
            span: Span::of(part, text),
            message,
            suggestion,
        };
        let whole = &text[value];
        let mut words = whole.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
        let first = words.next().unwrap_or(whole);
        let rest: Vec<&str> = words.collect();
        let Some(keyword) = Self::keywords(grid.rules).find(|keyword| keyword.eq_ignore_ascii_case(first))
        else {
            let choices = words::listed(Self::keywords(grid.rules).map(quote), "or");
            let found = if first.is_empty() { "nothing".to_owned() } else { quote(first) };
            let (part, suggestion) = match words::nearest(whole, Self::keywords(grid.rules)) {
                Some(near) => (whole, Some(near)),
                None => (first, words::nearest(first, Self::keywords(grid.rules))),
            };
            return Err(fault(
                part,
                format!("found {found}, but a {} board can expect {choices}", grid.rules.title()),
                suggestion,
            ));
        };
        let point = |word: &str| {
            grid.parse_point(word).ok_or_else(|| {
                let (columns, size) = (grid.columns(), grid.height());
                let last = &columns[grid.width() - 1..];
                let gap = if grid.rules == Rules::Gomoku || last < "I" { "" } else { " without I" };
                fault(
                    word,
                    format!("{} is not a point: columns are A to {last}{gap}, rows 1 to {size}", quote(word)),
                    None,
                )
            })
        };
        let points = || rest.iter().map(|word| point(word)).collect::<Result<PointSet, _>>();
        let needs = |what: &str| fault(whole, format!("`{keyword}` takes {what}"), None);
        match (keyword, &rest[..]) {
            ("kill", [_, ..]) => points().map(Self::Kills),
            ("forbidden", []) => Err(needs("points, or `none`")),
            ("forbidden", [word]) if word.eq_ignore_ascii_case("none") => {
                Ok(Self::Forbidden(PointSet::EMPTY))
            }
            ("forbidden", _) => points().map(Self::Forbidden),
            ("vcf" | "no-vcf", [word]) => match Color::from_name(word) {
                Some(attacker) => Ok(Self::Vcf { attacker, wins: keyword == "vcf" }),
                None => {
                    let suggestion = words::nearest(word, Color::ALL.map(Color::name));
                    Err(fault(
                        word,
                        format!("found {}, expected `black` or `white`", quote(word)),
                        suggestion,
                    ))
                }
            },
            ("vcf" | "no-vcf", _) => Err(needs("one colour: `black` or `white`")),
            ("ladder" | "no-ladder", [word]) => {
                Ok(Self::Ladder { stone: point(word)?, works: keyword == "ladder" })
            }
            ("ladder" | "no-ladder", _) => Err(needs("one point: a stone of the group to be taken")),
            (_, []) => {
                Verdict::from_name(grid.rules, keyword).map(Self::Verdict).ok_or_else(|| needs("more words"))
            }
            _ => Err(Malformed { suggestion: Some(keyword), ..needs("nothing after it") }),
        }
    }

    /// The most exact expectation of a board's verdict that holds.
    pub(crate) fn of(position: &Position) -> Self {
        let analysis = Analysis::of(position);
        match analysis.verdict {
            Verdict::Kill => Self::Kills(analysis.killing_points()),
            other => Self::Verdict(other),
        }
    }

    /// As a directive spells it.
    pub(crate) fn written(&self, grid: Grid) -> String {
        let negation = |holds: bool| if holds { "" } else { "no-" };
        match *self {
            Self::Verdict(verdict) => verdict.to_string(),
            Self::Kills(points) => format!("kill {}", grid.point_names(points).join(" ")),
            Self::Forbidden(points) if points.is_empty() => "forbidden none".to_owned(),
            Self::Forbidden(points) => format!("forbidden {}", grid.point_names(points).join(" ")),
            Self::Vcf { attacker, wins } => format!("{}vcf {}", negation(wins), attacker.name()),
            Self::Ladder { stone, works } => format!("{}ladder {}", negation(works), grid.point_name(stone)),
        }
    }

    /// Whether both are about the same question, such as the verdict, whatever answer each expects.
    pub(crate) fn has_same_subject(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Verdict(_) | Self::Kills(_), Self::Verdict(_) | Self::Kills(_)) => true,
            (Self::Forbidden(_), Self::Forbidden(_)) => true,
            (Self::Vcf { attacker: one, .. }, Self::Vcf { attacker: other, .. }) => one == other,
            (Self::Ladder { stone: one, .. }, Self::Ladder { stone: other, .. }) => one == other,
            _ => false,
        }
    }

    pub(crate) fn transformed(self, grid: Grid, symmetry: Symmetry) -> Self {
        let moved = |points: PointSet| points.iter().map(|point| symmetry.apply(grid, point)).collect();
        match self {
            Self::Kills(points) => Self::Kills(moved(points)),
            Self::Forbidden(points) => Self::Forbidden(moved(points)),
            Self::Ladder { stone, works } => Self::Ladder { stone: symmetry.apply(grid, stone), works },
            Self::Verdict(_) | Self::Vcf { .. } => self,
        }
    }

    /// The same claim about the board with its colours swapped. Kills, ladders and Renju's fouls are about
    /// one colour only, so they stay as they are.
    pub(crate) fn with_colors_swapped(self) -> Self {
        match self {
            Self::Verdict(Verdict::Black) => Self::Verdict(Verdict::White),
            Self::Verdict(Verdict::White) => Self::Verdict(Verdict::Black),
            Self::Vcf { attacker, wins } => Self::Vcf { attacker: attacker.opponent(), wins },
            _ => self,
        }
    }

    pub(crate) fn status(self, position: &Position, searcher: Searcher) -> ExpectationStatus {
        let (board, variant, grid) = (&position.board, position.variant, position.board.grid());
        let fails =
            |found: String, evidence, correction| ExpectationStatus::Fails { found, evidence, correction };
        match self {
            Self::Verdict(expected) => match verdict(position) {
                actual if actual == expected => ExpectationStatus::Holds,
                actual => wrong_verdict(position, Self::Verdict(actual)),
            },
            Self::Kills(_) => match Self::of(position) {
                actual if actual == self => ExpectationStatus::Holds,
                actual => wrong_verdict(position, actual),
            },
            Self::Forbidden(expected) => {
                let renju::Fouls { forbidden: fouls, unknown } = renju::fouls(board);
                if !unknown.is_empty() {
                    let points = listed_points(grid, unknown);
                    return fails(
                        format!("the search for fouls at {points} ran out of budget"),
                        Vec::new(),
                        None,
                    );
                }
                let actual: PointSet = fouls.iter().map(|&(point, _)| point).collect();
                let found = match actual.len() {
                    _ if actual == expected => return ExpectationStatus::Holds,
                    0 => "no point is forbidden".to_owned(),
                    _ => format!("Black may not play {}", listed_points(grid, actual)),
                };
                let unexpected = fouls.iter().filter(|&&(point, _)| !expected.contains(point));
                let evidence = unexpected.map(|&(point, foul)| (vec![point], foul.in_words())).collect();
                fails(found, evidence, Some(Self::Forbidden(actual)))
            }
            Self::Vcf { attacker, wins } => {
                let claims = [
                    format!("{attacker} wins by fours"),
                    format!("{attacker} has no win by continuous fours"),
                ];
                let outcome = searcher(&Search::Vcf(*board, attacker, variant));
                search_status(grid, outcome, wins, claims, Self::Vcf { attacker, wins: !wins })
            }
            Self::Ladder { stone, works } => {
                let (name, attacker) = (grid.point_name(stone), position.side_to_move());
                let group = go::group_at(board, stone).filter(|group| group.color == attacker.opponent());
                let Some(first) = group.and_then(|group| group.stones.first()) else {
                    return fails(
                        format!("there is no {} stone at {name}", attacker.opponent().name()),
                        Vec::new(),
                        None,
                    );
                };
                let claims = [format!("{attacker} takes {name}"), format!("no ladder takes {name}")];
                search_status(
                    grid,
                    searcher(&Search::Ladder(*board, first)),
                    works,
                    claims,
                    Self::Ladder { stone, works: !works },
                )
            }
        }
    }
}

fn wrong_verdict(position: &Position, actual: Expectation) -> ExpectationStatus {
    let (grid, killer, analysis) = (position.board.grid(), position.side_to_move(), Analysis::of(position));
    let found = match analysis.verdict {
        Verdict::Black => "only Black has five in a row".to_owned(),
        Verdict::White => "only White has five in a row".to_owned(),
        Verdict::Both => "both have five in a row".to_owned(),
        Verdict::None => "neither has five in a row".to_owned(),
        Verdict::Kill => format!("{killer} kills at {}", listed_points(grid, analysis.killing_points())),
        Verdict::NoKill => format!("no {} group has exactly one liberty", killer.opponent().name()),
    };
    let fives = analysis.fives.iter().map(|five| {
        (five.points(), format!("{}'s {}", five.color, grid.point_names(five.points()).join(" ")))
    });
    let kills = analysis.kills.iter().map(|kill| (kill.captures.iter().collect(), words::kill(grid, kill)));
    let evidence = fives.chain(kills).collect();
    ExpectationStatus::Fails { found, evidence, correction: Some(actual) }
}

/// Judges an expectation by the outcome of its search. `claims` are the words for a success and for a failure.
fn search_status(
    grid: Grid,
    outcome: Option<Outcome>,
    expected: bool,
    claims: [String; 2],
    opposite: Expectation,
) -> ExpectationStatus {
    let [success, failure] = claims;
    match outcome {
        None => ExpectationStatus::Pending,
        Some(Outcome::Unknown) => ExpectationStatus::Fails {
            found: "the search ran out of budget".to_owned(),
            evidence: Vec::new(),
            correction: None,
        },
        Some(Outcome::Success(moves)) if !expected => ExpectationStatus::Fails {
            found: format!("{success}: {}", words::moves(grid, &moves).join(" ")),
            evidence: vec![(moves.iter().flatten().take(1).copied().collect(), "the first move".to_owned())],
            correction: Some(opposite),
        },
        Some(Outcome::Failure) if expected => {
            ExpectationStatus::Fails { found: failure, evidence: Vec::new(), correction: Some(opposite) }
        }
        Some(_) => ExpectationStatus::Holds,
    }
}
