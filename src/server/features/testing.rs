//! Boards with expectations, as the tests of an editor's test view.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Value, json};

use crate::ide::navigate::{self, Test};
use crate::lint::Context;
use crate::server::positions::Buffer;

/// A test's `id` lasts while its text and outcome do, so that an editor never shows a result that it has not earned.
pub(crate) fn list(context: &Context, buffer: &Buffer) -> Vec<Value> {
    let (sheet, mut seen) = (context.sheet, HashMap::<u64, usize>::new());
    let describe = |test: Test| {
        let (entry, mut hasher) = (&sheet.boards[test.index], DefaultHasher::new());
        (&sheet.text()[test.span], entry.variant.name(), test.failures.is_empty()).hash(&mut hasher);
        let hash = hasher.finish();
        let copy = *seen.entry(hash).and_modify(|copies| *copies += 1).or_default();
        let failures = test.failures.iter();
        let failures =
            failures.map(|(span, message)| json!({"message": message, "range": buffer.range(*span)}));
        json!({
            "id": format!("{hash:x}-{copy}"),
            "board": test.index + 1,
            "name": sheet.name_of(entry),
            "range": buffer.range(test.span),
            "failures": failures.collect::<Value>(),
        })
    };
    navigate::tests(context).into_iter().map(describe).collect()
}
