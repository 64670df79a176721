//! Which rules are on for one file, and how it is read.

use super::rules::{JUDGE_FORMAT, NOT_FOR_HOSTS, OFF_IN_HOSTS};
use super::{RULES, Rule, Severity};
use crate::syntax::{Host, ReadOptions};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub(crate) reading: ReadOptions,
    /// The rules that the file itself silences.
    pub(crate) allowed: RuleSet,
    /// Whether the text is being formatted, which also tidies what is not worth a diagnostic.
    pub(super) is_formatting: bool,
    /// In the order of [`RULES`]. Nothing means off.
    severities: [Option<Severity>; RULES.len()],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            reading: ReadOptions::default(),
            allowed: RuleSet::default(),
            is_formatting: false,
            severities: RULES.map(|rule| rule.default),
        }
    }
}

fn position(rule: &Rule) -> usize {
    RULES.iter().position(|&listed| std::ptr::eq(listed, rule)).unwrap_or_default()
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RuleSet(u64);

const _: () = assert!(RULES.len() <= u64::BITS as usize);

impl RuleSet {
    pub(super) fn contains(self, rule: &Rule) -> bool {
        self.0 != 0 && self.0 >> position(rule) & 1 == 1
    }

    pub(super) fn add_all(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<&'static Rule> for RuleSet {
    fn from_iter<I: IntoIterator<Item = &'static Rule>>(rules: I) -> Self {
        Self(rules.into_iter().fold(0, |set, rule| set | 1 << position(rule)))
    }
}

impl Settings {
    /// These settings in a file that silences some rules.
    pub(crate) fn allowing(&self, allowed: RuleSet) -> Self {
        Self { allowed, ..self.clone() }
    }

    /// Whether a finding of this rule could be reported, by the rule or for the judge.
    pub(super) fn wants(&self, rule: &Rule) -> bool {
        self.severity(rule).is_some() && (!self.allowed.contains(rule) || rule == &JUDGE_FORMAT)
            || rule.judge_forbids && self.is_judge()
    }

    pub(crate) fn severity(&self, rule: &Rule) -> Option<Severity> {
        self.severities[position(rule)]
    }

    pub(crate) fn set(&mut self, rule: &Rule, severity: Option<Severity>) {
        self.severities[position(rule)] = severity;
    }

    /// Turns a rule on, as a warning if nothing says how severe it is.
    pub(crate) fn enable(&mut self, rule: &Rule) {
        let usual =
            if rule == &JUDGE_FORMAT { Severity::Error } else { rule.default.unwrap_or(Severity::Warning) };
        self.set(rule, self.severity(rule).or(Some(usual)));
    }

    /// Turns off the rules that a host has only if they are asked for.
    pub(crate) fn set_host_defaults(&mut self) {
        OFF_IN_HOSTS.into_iter().for_each(|rule| self.set(rule, None));
    }

    /// Makes these the settings of a host, to which some rules never apply.
    pub(crate) fn set_host(&mut self, host: Host) {
        NOT_FOR_HOSTS.into_iter().for_each(|rule| self.set(rule, None));
        self.reading.host = Some(host);
    }

    pub(crate) fn is_judge(&self) -> bool {
        self.severity(&JUDGE_FORMAT).is_some()
    }

    pub(crate) fn set_judge(&mut self, judge: bool) {
        self.set(&JUDGE_FORMAT, judge.then_some(Severity::Error));
    }
}
