//! Rules, diagnostics, fixes and settings. Knows no files: what a rule needs from the disk is handed to it.

mod diagnostic;
mod expectation;
mod fix;
#[cfg(any(test, fuzzing))]
pub(crate) mod invariants;
mod rule;
mod rules;
mod search;
mod settings;
#[cfg(test)]
mod tests;
pub(crate) mod words;

pub use diagnostic::Severity;
pub(crate) use diagnostic::{Applicability, Diagnostic, Finding, Fix, Place, SHOWN_LIMIT, keep_shown};
pub(crate) use expectation::{Expectation, Status, expectations};
pub(crate) use fix::{Fixed, Mode, fix};
pub(crate) use rule::{Rule, Twist};
pub(crate) use rules::{DUPLICATE_FILE, MISSING_ANSWER_FILE, RULES, judge_output};
pub(crate) use search::{Outcome, Search, Searcher, search_now};
pub(crate) use settings::Settings;

use crate::board::Position;
use crate::syntax::{Directive, Entry, Key, Problem, ProblemKind, Sheet, Span};

/// What is known of a file beyond its text.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Facts {
    pub(crate) storage: Storage,
    pub(crate) answers: Option<Answers>,
    /// The name of the answer file, if one could stand beside the file and none does.
    pub(crate) missing_answers: Option<String>,
    /// The earlier file of the same run that has the same boards.
    pub(crate) repeats: Option<String>,
}

/// How a file's text is kept on the disk.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Storage {
    #[default]
    Utf8,
    /// In the encoding that its byte order mark names.
    Marked(&'static str),
    Guessed(&'static str),
    /// It is no text at all.
    Binary,
}

/// The `.ans` file beside a board file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Answers {
    pub(crate) file_name: String,
    pub(crate) text: String,
    pub(crate) storage: Storage,
}

/// All that a rule may look at.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) sheet: &'a Sheet<'a>,
    pub(crate) settings: &'a Settings,
    pub(crate) facts: &'a Facts,
    pub(crate) searcher: Searcher<'a>,
}

impl<'a> Context<'a> {
    pub(crate) fn text(&self) -> &'a str {
        self.sheet.text()
    }

    /// The boards that were read, each with its place in the sheet.
    fn read_boards(&self) -> impl Iterator<Item = (usize, &'a Entry, Position)> + use<'a> {
        self.sheet
            .boards
            .iter()
            .enumerate()
            .filter_map(|(index, entry)| Some((index, entry, entry.position()?)))
    }

    /// The board that a problem is about.
    fn entry(&self, problem: &Problem) -> Option<&'a Entry> {
        self.sheet.boards.get(problem.board?)
    }

    /// The boards that stand next before and next after a span.
    fn neighbours(&self, span: Span) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let boards = &self.sheet.boards;
        let before = boards[..boards.partition_point(|entry| entry.span.end <= span.start)].last();
        let after = boards.get(boards.partition_point(|entry| entry.span.start < span.end));
        before.into_iter().chain(after)
    }

    fn is_beside_unread_board(&self, span: Span) -> bool {
        self.neighbours(span).any(|entry| entry.board.is_none())
    }

    /// Whether the rows around these lines could be parted into other boards without them.
    fn holds_boards_apart(&self, lines: Span) -> bool {
        let sheet = self.sheet;
        let is_inside = sheet
            .boards
            .get(sheet.board_from(lines.start))
            .is_some_and(|entry| entry.span.start < lines.start && lines.end < entry.span.end);
        self.is_beside_unread_board(lines)
            || !is_inside && self.neighbours(lines).any(|entry| sheet.is_in_pieces(entry))
    }
}

/// Runs every rule that is on. The diagnostics come in the order of their places.
pub(crate) fn lint(context: &Context) -> Vec<Diagnostic> {
    let mut collector = Collector::new(context);
    for problem in &context.sheet.problems {
        if let Some((rule, finding)) = explain(context, problem) {
            collector.add(rule, finding);
        }
    }
    if context.facts.storage == Storage::Binary {
        return collector.diagnostics;
    }
    let mut findings = Vec::new();
    for rule in RULES {
        if context.settings.severity(rule).is_some() || rule.judge_forbids && context.settings.is_judge() {
            (rule.check)(context, &mut findings);
            findings.drain(..).for_each(|finding| collector.add(rule, finding));
        }
    }
    collector.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    collector.diagnostics
}

/// The errors that keep a sheet from being answered as a whole, whatever the settings.
pub(crate) fn reading_errors<'a>(
    sheet: &'a Sheet,
    facts: &'a Facts,
) -> impl Iterator<Item = Diagnostic> + 'a {
    let problems = sheet.problems.iter().filter(|problem| problem.kind.stops_solving());
    let findings = problems.filter_map(|problem| reading_error(sheet, facts, problem));
    findings.map(|(rule, finding)| Diagnostic::new(sheet, rule, Severity::Error, finding))
}

/// The first error of an unread board, or else the bad `variant` above it.
pub(crate) fn why_unread(sheet: &Sheet, board: usize) -> Option<String> {
    let causes = || sheet.problems.iter().filter(|problem| problem.kind.leaves_unread());
    let is_above = |problem: &&Problem| {
        matches!(problem.kind, ProblemKind::Directive(..)) && sheet.board_from(problem.span.start) <= board
    };
    let cause = causes().find(|problem| problem.board == Some(board)).or_else(|| causes().rfind(is_above))?;
    reading_error(sheet, &Facts::default(), cause).map(|(_, finding)| finding.message_with_help())
}

fn reading_error(sheet: &Sheet, facts: &Facts, problem: &Problem) -> Option<(&'static Rule, Finding)> {
    explain(&Context { sheet, settings: &Settings::default(), facts, searcher: &search_now }, problem)
}

fn explain(context: &Context, problem: &Problem) -> Option<(&'static Rule, Finding)> {
    RULES.into_iter().find_map(|rule| {
        let finding = (rule.explain)(context, problem)?;
        Some((rule, Finding { board: problem.board, leaves_unread: problem.kind.leaves_unread(), ..finding }))
    })
}

/// The rule names in an `allow` directive.
fn allowed_names<'a>(text: &'a str, directive: &Directive) -> impl Iterator<Item = &'a str> + use<'a> {
    text[directive.value].split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty())
}

/// Gives findings their severity, and drops those that are silenced.
struct Collector<'a> {
    context: &'a Context<'a>,
    allowed_in_file: Vec<&'static Rule>,
    /// Each board that allows a rule, in order.
    allowed_in_boards: Vec<(usize, &'static str)>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Collector<'a> {
    fn new(context: &'a Context) -> Self {
        let sheet = context.sheet;
        let rules = |directive| allowed_names(sheet.text(), directive).filter_map(Rule::named);
        let mut allowed_in_file: Vec<_> = sheet.file_directives.iter().flat_map(rules).collect();
        allowed_in_file.sort_by_key(|rule| rule.name);
        allowed_in_file.dedup();
        let allows = sheet.directives.iter().filter(|directive| directive.key == Key::Allow);
        let mut allowed_in_boards: Vec<_> = allows
            .flat_map(|allow| rules(allow).map(|rule| (sheet.board_from(allow.span.start), rule.name)))
            .collect();
        allowed_in_boards.sort_unstable();
        Self { context, allowed_in_file, allowed_in_boards, diagnostics: Vec::new() }
    }

    fn is_allowed(&self, rule: &Rule, finding: &Finding) -> bool {
        let board = finding.board_in(self.context.sheet);
        rule != &rules::JUDGE_FORMAT
            && (self.allowed_in_file.contains(&rule)
                || self.allowed_in_boards.binary_search(&(board, rule.name)).is_ok())
    }

    fn add(&mut self, rule: &'static Rule, finding: Finding) {
        let Context { sheet, settings, .. } = self.context;
        let severity = if finding.leaves_unread {
            Some(Severity::Error)
        } else {
            settings.severity(rule).filter(|_| !self.is_allowed(rule, &finding))
        };
        // What the judge forbids is an error however its own rule is set, and is still said only once.
        if rule.judge_forbids && settings.is_judge() && severity != Some(Severity::Error) {
            self.add(&rules::JUDGE_FORMAT, rules::for_the_judge(self.context, rule, finding));
        } else if let Some(severity) = severity {
            self.diagnostics.push(Diagnostic::new(sheet, rule, severity, finding));
        }
    }
}
