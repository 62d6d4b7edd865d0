//! Compiles that end in files on disk, alone or by the thousand.

pub(crate) mod depfile;
pub(crate) mod embed;
mod job;
mod output;

pub(crate) use job::{Artifact, Destination, Format, Job};
