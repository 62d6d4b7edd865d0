//! Compiles that end in files on disk, alone or by the thousand.

pub(crate) mod build;
mod cache;
pub(crate) mod codes;
mod depfile;
pub(crate) mod embed;
mod job;
pub(crate) mod manifest;
mod output;
pub(crate) mod permute;
pub(crate) mod plan;
mod search;
pub(crate) mod watch;

pub(crate) use job::{Destination, Format, Job};
