//! `shaderc-rs build`

use super::progress::{MessageFormat, Progress};
use super::{Action, arguments, flags};
use crate::diagnostics::Message;
use crate::project::build::{self, Observer, Settings, Shard};
use crate::project::plan::{Document, Plan, Task};
use crate::project::{manifest, watch};
use crate::source::with_slashes;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::hash::BuildHasher;
use std::num::NonZero;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Build {
    /// The manifest
    #[arg(default_value = "shaders.toml")]
    manifest: PathBuf,
    /// Run the dxc and slangc command lines of this compile_commands.json, in place of a manifest
    #[arg(long, value_name = "FILE", conflicts_with = "manifest")]
    commands: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "COUNT")]
    jobs: Option<NonZero<usize>>,
    /// Build only part I of N
    #[arg(long, value_name = "I/N", value_parser = flags::reading("a part such as 1/4", shard))]
    shard: Option<Shard>,
    /// Build again whenever a source changes
    #[arg(long)]
    watch: bool,
    /// Keep the record of earlier builds here [default: in the output folder, or beside the commands]
    #[arg(long, value_name = "FILE")]
    cache: Option<PathBuf>,
    /// How to report messages and progress
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
}

/// An entry of `compile_commands.json`.
#[derive(Deserialize)]
struct Command {
    #[serde(default)]
    directory: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

impl Build {
    /// Returns whether it succeeded, unless it is watching.
    pub fn run(&self) -> bool {
        let settings = Settings { threads: self.jobs, shard: self.shard.unwrap_or(Shard::WHOLE) };
        let description = self.commands.as_ref().unwrap_or(&self.manifest);
        let mut watched = FxHashSet::default();
        loop {
            let (start, mut progress) = (self.watch.then(watch::settle), Progress::new(self.message_format));
            match Document::read(description).and_then(|document| self.plan(&document)) {
                Ok(plan) => watched = build::build(&plan, settings, &mut progress),
                Err(message) => progress.report(&message),
            }
            let has_succeeded = progress.finish();
            let Some(start) = start else { return has_succeeded };
            watched.insert(description.clone());
            watch::wait_for_change(&watched, start);
        }
    }

    fn plan(&self, document: &Document) -> Result<Plan, Message> {
        let plan = if self.commands.is_some() {
            read_commands(document)?
        } else {
            manifest::read(document, &super::read_flags)?
        };
        Ok(Plan { cache: self.cache.clone().or(plan.cache), ..plan })
    }
}

fn read_commands(document: &Document) -> Result<Plan, Message> {
    let text = document.text.as_str();
    let entries: Vec<&RawValue> = serde_json::from_str(text).map_err(|error| {
        let line_start =
            document.text.line_starts().get(error.line().saturating_sub(1)).map_or(0, |&start| start as usize);
        let offset = line_start + error.column().saturating_sub(1);
        document.fault(offset..offset, without_place(&error))
    })?;
    let mut plan = Plan { cache: Some(document.path.with_added_extension("shaderc-rs-cache")), ..Plan::default() };
    let mut writers = FxHashMap::default();
    for entry in entries {
        let offset = entry.get().as_ptr().addr() - text.as_ptr().addr();
        let fault = |text| document.fault(offset..offset + 1, text);
        let Command { directory, arguments, command } =
            serde_json::from_str(entry.get()).map_err(|error| fault(without_place(&error)))?;
        let words = arguments.or(command.as_deref().map(arguments::split));
        let words = words.ok_or_else(|| fault("an entry needs `arguments` or `command`".to_owned()))?;
        let folder = document.folder().join(with_slashes(directory));
        let tasks = match super::parse(&words, &folder).map_err(fault)? {
            Action::Compile(jobs, _) => jobs.into_iter().map(|job| Task { job, permutation: Vec::new() }).collect(),
            Action::Permute(tasks, _) => tasks,
            _ => return Err(fault("this command compiles nothing".to_owned())),
        };
        for mut task in tasks {
            task.job.folder.clone_from(&folder);
            let digest = FxBuildHasher.hash_one(&task.job);
            let mut paths =
                task.job.output_paths().map(|path| folder.join(path)).filter(|path| !path.starts_with("/dev"));
            if let Some(path) = paths.find(|path| *writers.entry(path.clone()).or_insert(digest) != digest) {
                return Err(fault(format!("an earlier command writes `{}` too", path.display())));
            }
            drop(paths);
            plan.tasks.push(task);
        }
    }
    Ok(plan)
}

fn without_place(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().to_owned()
}

fn shard(text: &str) -> Option<Shard> {
    let (number, count) = text.split_once('/')?;
    Some(Shard { number: number.parse().ok()?, count: count.parse().ok()? })
        .filter(|shard| (1..=shard.count).contains(&shard.number))
}
