//! What earlier builds read and wrote, by content.
//!
//! A record holds only while every file that it names has the recorded contents, outputs included, and every path
//! that was searched in vain is still absent. So a cache that is old, or from a build that ran at the same time,
//! can cost a compile but never hide one. A damaged cache fails its checksum and counts as empty.

use super::{Destination, Job, output};
use crate::diagnostics::{self, Message, Place, Severity};
use crate::driver::Outcome;
use crate::reflect::EntryPoint;
use crate::source::FileCache;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

const HEADER: &str = "shaderc-rs cache 1";

type Digest = u128;

/// A source's path, and the digest of its text unless it is absent.
type Fact = (PathBuf, Option<Digest>);

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    facts: Vec<Fact>,
    records: Vec<Record>,
}

/// One job that succeeded.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    key: Digest,
    /// Positions among the facts.
    facts: Vec<usize>,
    outputs: Vec<(PathBuf, Digest)>,
    warnings: Vec<Warning>,
    /// Only for the members of pipelines.
    pub entry_points: Vec<EntryPoint>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Warning {
    code: String,
    text: String,
    place: Option<(PathBuf, u32, u32)>,
    rendered: Box<str>,
}

/// The cache as a build found it.
pub(super) struct Cache {
    stored: Stored,
    by_key: FxHashMap<Digest, usize>,
    holds: Vec<OnceLock<bool>>,
    /// Tells one build of the compiler from another.
    compiler: String,
}

impl Cache {
    pub fn load(path: Option<&Path>) -> Self {
        let text = path.and_then(|path| std::fs::read_to_string(path).ok()).unwrap_or_default();
        let body = text.split_once('\n').filter(|&(first_line, body)| first_line == header(body));
        let stored: Stored = body.and_then(|(_, body)| serde_json::from_str(body).ok()).unwrap_or_default();
        let by_key = stored.records.iter().enumerate().map(|(index, record)| (record.key, index)).collect();
        let program = std::env::current_exe().and_then(std::fs::metadata).ok();
        let compiler = format!(
            "{} {:?}",
            env!("CARGO_PKG_VERSION"),
            program.map(|program| (program.len(), program.modified().ok()))
        );
        Cache { holds: vec![OnceLock::new(); stored.facts.len()], stored, by_key, compiler }
    }

    fn key(&self, job: &Job) -> Digest {
        let mut hasher = Xxh3::new();
        (&self.compiler, job).hash(&mut hasher);
        hasher.digest128()
    }

    /// The job's record, if running it would change nothing.
    pub fn up_to_date(&self, job: &Job, files: &FileCache) -> Option<&Record> {
        let record = &self.stored.records[*self.by_key.get(&self.key(job))?];
        let holds = |&index: &usize| {
            let fact = self.stored.facts.get(index);
            fact.is_some_and(|(path, digest)| *self.holds[index].get_or_init(|| source_digest(path, files) == *digest))
        };
        (record.facts.iter().all(holds) && record.outputs.iter().all(is_intact)).then_some(record)
    }

    pub fn paths_of<'c>(&'c self, record: &'c Record) -> impl Iterator<Item = &'c Path> {
        record.facts.iter().map(|&index| self.stored.facts[index].0.as_path())
    }

    /// Removes the files that were recorded as outputs, are untouched since, and are not wanted now.
    pub fn remove_outputs(&self, is_wanted: impl Fn(&Path) -> bool) {
        let outputs = self.stored.records.iter().flat_map(|record| &record.outputs);
        outputs
            .filter(|output| !is_wanted(&output.0) && is_intact(output))
            .for_each(|(path, _)| _ = std::fs::remove_file(path));
    }

    pub fn len(&self) -> usize {
        self.stored.records.len()
    }
}

impl Record {
    pub fn warnings(&self) -> Vec<Message> {
        let restore = |Warning { code, text, place, rendered }| Message {
            severity: Severity::Warning,
            code: crate::driver::find_code(&code).unwrap_or(diagnostics::INTERNAL).id,
            text,
            place: place.map(|(file, line, column)| Place { file, line, column }),
            rendered_in_color: Box::clone(&rendered),
            rendered,
        };
        self.warnings.iter().cloned().map(restore).collect()
    }
}

/// The cache that a build leaves.
pub(super) struct NextCache<'c> {
    previous: &'c Cache,
    files: &'c FileCache,
    stored: Stored,
    fact_positions: FxHashMap<OsString, usize>,
}

impl<'c> NextCache<'c> {
    pub fn new(previous: &'c Cache, files: &'c FileCache) -> Self {
        NextCache { previous, files, stored: Stored::default(), fact_positions: FxHashMap::default() }
    }

    pub fn keep(&mut self, record: &Record) {
        let facts = self.previous.paths_of(record).map(|path| self.fact(path)).collect();
        self.stored.records.push(Record { facts, ..record.clone() });
    }

    /// `digests` are those of the job's artifacts, in order. A job that prints is never recorded.
    pub fn add(&mut self, job: &Job, outcome: &Outcome, digests: &[Digest]) {
        if job.artifacts.iter().any(|artifact| matches!(artifact.destination, Destination::StandardOutput)) {
            return;
        }
        let paths = outcome.dependencies.read.iter().chain(&outcome.dependencies.absent);
        let facts = paths.map(|path| self.fact(&job.folder.join(path))).collect();
        let outputs = job.output_paths().map(|path| job.folder.join(path)).zip(digests.iter().copied()).collect();
        let store = |Message { code, text, place, rendered, .. }| {
            let place = Option::map(place, |Place { file, line, column }| (file, line, column));
            Warning { code: code.to_owned(), text, place, rendered }
        };
        let warnings = outcome.messages.iter().cloned().map(store).collect();
        let entry_points =
            if job.wants_reflection { outcome.products.reflection.entry_points.clone() } else { Vec::new() };
        self.stored.records.push(Record { key: self.previous.key(job), facts, outputs, warnings, entry_points });
    }

    /// Failing to save costs only time, so it is no error.
    pub fn save(&self, path: &Path) {
        let Ok(body) = serde_json::to_string(&self.stored) else { return };
        let text = format!("{}\n{body}", header(&body));
        _ = output::write_all([(Some(path.to_owned()), text.as_bytes())].into_iter());
    }

    /// The files' cache still has what the compiles saw, whatever has happened on disk since.
    fn fact(&mut self, path: &Path) -> usize {
        if let Some(&known) = self.fact_positions.get(path.as_os_str()) {
            return known;
        }
        self.fact_positions.insert(path.into(), self.stored.facts.len());
        self.stored.facts.push((path.to_owned(), source_digest(path, self.files)));
        self.stored.facts.len() - 1
    }
}

pub(super) fn digest(bytes: &[u8]) -> Digest {
    xxh3_128(bytes)
}

fn header(body: &str) -> String {
    format!("{HEADER} {:032x}", digest(body.as_bytes()))
}

fn source_digest(path: &Path, files: &FileCache) -> Option<Digest> {
    files.read(path).ok().map(|text| digest(text.as_str().as_bytes()))
}

fn is_intact((path, expected): &(PathBuf, Digest)) -> bool {
    std::fs::read(path).is_ok_and(|bytes| digest(&bytes) == *expected)
}
