//! Carries out a plan on many threads, compiling only what is out of date.

use super::cache::{self, Cache, NextCache, Record};
use super::output;
use super::plan::{Pipeline, Plan, Task};
use crate::diagnostics::Message;
use crate::driver::{self, Outcome, Session};
use crate::reflect::{self, EntryPoint, linkage};
use crate::source::{DiskFiles, FileCache};
use rustc_hash::FxHashSet;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    /// `None` is one for each core.
    pub threads: Option<NonZero<usize>>,
    pub shard: Shard,
}

/// One of `count` parts of a build, numbered from one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shard {
    pub number: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, count: 1 };
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    UpToDate,
    Compiled,
    Failed,
}

/// Hears of a build's progress, on the thread that started it.
pub(crate) trait Observer {
    fn begin(&mut self, task_count: usize);
    fn task_done(&mut self, task: &Task, status: Status, messages: &[Message]);
    /// A message about no one task.
    fn report(&mut self, message: &Message);
}

enum Done<'c> {
    UpToDate(&'c Record),
    /// With the digests of the artifacts.
    Ran(Box<Outcome>, Vec<u128>),
}

/// Returns every path that the result depends on.
pub(crate) fn build(plan: &Plan, settings: Settings, observer: &mut dyn Observer) -> FxHashSet<PathBuf> {
    let Shard { number, count } = settings.shard;
    let shard_suffix = if settings.shard == Shard::WHOLE { String::new() } else { format!("{number}-of-{count}") };
    let cache_path = plan.cache.as_ref().map(|path| path.with_added_extension(shard_suffix));
    let (cache, files) = (Cache::load(cache_path.as_deref()), FileCache::new(Box::new(DiskFiles)));
    let chosen = choose_shard(plan, settings.shard);
    observer.begin(chosen.len());
    plan.warnings.iter().for_each(|warning| observer.report(warning));

    let mut finished = Vec::with_capacity(chosen.len());
    let work = |claimed: &mut dyn Iterator<Item = usize>, send: &dyn Fn(usize, _)| {
        let items = claimed.map(|index| (index, plan.tasks[index].job.folder.as_path()));
        driver::in_sessions(&files, items, |session, index| {
            send(index, run(&plan.tasks[index], &cache, &files, session))
        });
    };
    let spawned = in_parallel(&chosen, settings.threads, work, |index, done| {
        match &done {
            Done::UpToDate(record) => observer.task_done(&plan.tasks[index], Status::UpToDate, &record.warnings()),
            Done::Ran(outcome, _) => {
                let status = if outcome.has_failed() { Status::Failed } else { Status::Compiled };
                observer.task_done(&plan.tasks[index], status, &outcome.messages);
            }
        }
        finished.push((index, done));
    });
    spawned.iter().for_each(|message| observer.report(message));
    finished.sort_by_key(|&(index, _)| index);
    plan.pipelines
        .iter()
        .flat_map(|pipeline| mismatches(pipeline, plan, &finished))
        .for_each(|message| observer.report(&message));

    let has_changed = finished.len() != cache.len() || finished.iter().any(|(_, done)| matches!(done, Done::Ran(..)));
    if let Some(path) = cache_path.filter(|_| has_changed) {
        remove_old_outputs(plan, &cache);
        next_cache(plan, &finished, &cache, &files).save(&path);
    }
    files.paths().into_iter().chain(plan.searched_folders.iter().cloned()).collect()
}

/// Tasks go round the shards in turn, but those of a pipeline stay together so that they can be compared.
fn choose_shard(plan: &Plan, shard: Shard) -> Vec<usize> {
    let mut leaders: Vec<_> = (0..plan.tasks.len()).collect();
    for pipeline in plan.pipelines.iter().filter(|_| shard != Shard::WHOLE) {
        let joined: FxHashSet<_> = pipeline.tasks.iter().map(|&task| leaders[task]).collect();
        let first = joined.iter().copied().min().unwrap_or_default();
        leaders.iter_mut().filter(|leader| joined.contains(leader)).for_each(|leader| *leader = first);
    }
    (0..plan.tasks.len()).filter(|&task| leaders[task] % shard.count + 1 == shard.number).collect()
}

/// Each thread calls `work` once, to claim items and send results. Returns an error if no thread could start.
fn in_parallel<T: Send>(
    items: &[usize],
    threads: Option<NonZero<usize>>,
    work: impl Fn(&mut dyn Iterator<Item = usize>, &dyn Fn(usize, T)) + Sync,
    mut receive: impl FnMut(usize, T),
) -> Option<Message> {
    let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get).min(items.len());
    let (next, (sender, results)) = (AtomicUsize::new(0), mpsc::channel());
    thread::scope(|scope| {
        let start = |_| {
            let (sender, next, work) = (sender.clone(), &next, &work);
            let mut claimed = std::iter::from_fn(move || items.get(next.fetch_add(1, Ordering::Relaxed)).copied());
            driver::spawn_on_large_stack(scope, move || {
                work(&mut claimed, &|item, result| _ = sender.send((item, result)))
            })
            .err()
        };
        let mut failures: Vec<_> = (0..threads).filter_map(start).collect();
        drop(sender);
        results.into_iter().for_each(|(item, result)| receive(item, result));
        failures.pop().filter(|_| failures.len() + 1 == threads)
    })
}

fn run<'c>(Task { job, .. }: &Task, cache: &'c Cache, files: &FileCache, session: &mut Session<'_>) -> Done<'c> {
    if let Some(record) = cache.up_to_date(job, files) {
        return Done::UpToDate(record);
    }
    // Where this fails, so does writing, with a better message.
    job.output_paths()
        .filter_map(|path| path.parent())
        .for_each(|folder| _ = std::fs::create_dir_all(job.folder.join(folder)));
    let (mut outcome, artifacts) = job.run(session);
    outcome.products.words = Vec::new();
    Done::Ran(Box::new(outcome), artifacts.iter().map(|bytes| cache::digest(bytes)).collect())
}

/// Compares each fragment shader with each vertex shader whose permutation agrees with its own.
fn mismatches(pipeline: &Pipeline, plan: &Plan, finished: &[(usize, Done<'_>)]) -> Vec<Message> {
    let entry_points = |&task: &usize| {
        let entry_points =
            finished.binary_search_by_key(&task, |&(index, _)| index).map(|position| match &finished[position].1 {
                Done::UpToDate(record) => &record.entry_points[..],
                Done::Ran(outcome, _) => &outcome.products.reflection.entry_points[..],
            });
        entry_points.into_iter().flatten().map(move |entry| (&plan.tasks[task].permutation, entry))
    };
    let stages: Vec<(_, &EntryPoint)> = pipeline.tasks.iter().flat_map(entry_points).collect();
    if stages.iter().any(|(_, entry)| linkage::stands_between(entry.stage)) {
        return Vec::new();
    }
    let mut texts = Vec::new();
    for (index, &(permutation, first)) in stages.iter().enumerate() {
        let agrees = |(name, value): &(String, String)| permutation.iter().all(|own| own.0 != *name || own.1 == *value);
        let partners = stages[..index].iter().filter(|(other, _)| other.iter().all(agrees));
        texts.extend(
            partners
                .filter_map(|&(_, second)| linkage::neighbours([first, second].into_iter()))
                .flat_map(linkage::mismatches),
        );
    }
    texts
        .into_iter()
        .map(|(_, text)| pipeline.document.message(reflect::codes::STAGE_MISMATCH, pipeline.place.clone(), text))
        .collect()
}

fn remove_old_outputs(plan: &Plan, cache: &Cache) {
    let jobs = plan.tasks.iter().map(|task| &task.job);
    let wanted: FxHashSet<_> = jobs.flat_map(|job| job.output_paths().map(|path| job.folder.join(path))).collect();
    if plan.removes_old_outputs {
        cache.remove_outputs(|path| wanted.contains(path));
    }
    let folders: FxHashSet<_> = wanted.iter().filter_map(|path| path.parent()).collect();
    folders.into_iter().for_each(output::remove_abandoned_files);
}

fn next_cache<'c>(
    plan: &Plan,
    finished: &[(usize, Done<'_>)],
    cache: &'c Cache,
    files: &'c FileCache,
) -> NextCache<'c> {
    let mut next = NextCache::new(cache, files);
    for (index, done) in finished {
        match done {
            Done::UpToDate(record) => next.keep(record),
            Done::Ran(outcome, _) if outcome.has_failed() => {}
            Done::Ran(outcome, digests) => next.add(&plan.tasks[*index].job, outcome, digests),
        }
    }
    next
}
