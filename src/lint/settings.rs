//! Which rules are on for one file, and how it is read.

use super::rules::JUDGE_FORMAT;
use super::{RULES, Rule, Severity};
use crate::board::Variant;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub(crate) variant: Variant,
    /// In the order of [`RULES`]. Nothing means off.
    severities: [Option<Severity>; RULES.len()],
}

impl Default for Settings {
    fn default() -> Self {
        Self { variant: Variant::default(), severities: RULES.map(|rule| rule.default) }
    }
}

fn position(rule: &Rule) -> usize {
    RULES.iter().position(|&listed| std::ptr::eq(listed, rule)).unwrap_or_default()
}

impl Settings {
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

    pub(crate) fn is_judge(&self) -> bool {
        self.severity(&JUDGE_FORMAT).is_some()
    }

    pub(crate) fn set_judge(&mut self, judge: bool) {
        self.set(&JUDGE_FORMAT, judge.then_some(Severity::Error));
    }
}
