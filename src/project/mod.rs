//! Finding, decoding and writing files, and the configuration. The only module that touches the disk.

mod config;
mod decode;
mod discover;
mod error;
pub(crate) mod limits;
mod numbered;
mod record;
mod resolve;
mod source;
mod stream;
mod watch;
mod write;

pub(crate) use config::{CONFIG_NAME, Patterns, config_fault};
pub(crate) use decode::Decoded;
pub(crate) use discover::{discover, is_board_path};
pub(crate) use error::Error;
pub(crate) use numbered::NumberedFiles;
pub(crate) use resolve::{ConfigChoice, Flags, Resolved, Resolver};
pub(crate) use source::{BoardFile, Source, answer_path, read_answers};
pub(crate) use stream::stream;
pub(crate) use watch::{Fingerprint, Stamp, nearest_config, stamp};
pub(crate) use write::{Spool, write_atomically};
