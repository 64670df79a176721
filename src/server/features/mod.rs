//! Puts what `ide` and `lint` find into the protocol's types.

pub(super) mod diagnostics;
pub(super) mod editing;
pub(super) mod extensions;
pub(super) mod grid;
pub(super) mod hints;
pub(super) mod navigation;
pub(super) mod testing;
pub(super) mod tokens;
pub(super) mod type_over;
