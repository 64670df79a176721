//! Drives the real binary, as a command and over the protocol.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod authoring;
mod check;
mod sandbox;
