//! Puts what `ide` and `lint` find into the protocol's types.

pub(super) mod diagnostics;
pub(super) mod editing;
pub(super) mod extensions;
pub(super) mod hints;
pub(super) mod navigation;
pub(super) mod tokens;
