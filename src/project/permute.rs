//! One job for each combination of some macros' values.

use super::plan::Task;
use super::{Destination, Format, Job};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

const MOST_PERMUTATIONS: usize = 65_536;

/// A macro, and the values that it takes.
pub(crate) type Axis = (String, Vec<String>);
/// A value for each macro.
pub(crate) type Permutation = Vec<(String, String)>;

/// The error is a message.
pub(crate) fn permute(job: &Job, axes: &[Axis]) -> Result<Vec<Task>, String> {
    axes.iter().try_for_each(check)?;
    let count = axes.iter().fold(1usize, |count, (_, values)| count.saturating_mul(values.len()));
    if count > MOST_PERMUTATIONS {
        return Err(format!("there are more than {MOST_PERMUTATIONS} permutations"));
    }
    let task = |mut number: usize| {
        let choose = |(name, values): &Axis| {
            let value = values[number % values.len()].clone();
            number /= values.len();
            (name.clone(), value)
        };
        specialize(job.clone(), axes.iter().map(choose).collect())
    };
    Ok((0..count).map(task).collect())
}

fn check((name, values): &Axis) -> Result<(), String> {
    if name.is_empty() || !name.chars().all(|character| character.is_alphanumeric() || character == '_') {
        return Err(format!("`{name}` is no name for a macro"));
    }
    let mut seen = FxHashSet::default();
    match values.iter().find(|value| !seen.insert(in_file_name(value))) {
        Some(value) => {
            Err(format!("two values of `{name}` would both write files named after `{}`", in_file_name(value)))
        }
        None if values.is_empty() => Err(format!("`{name}` has no values")),
        None => Ok(()),
    }
}

fn in_file_name(value: &str) -> String {
    value.replace(|character: char| !character.is_alphanumeric() && !".+-".contains(character), "_")
}

fn specialize(mut job: Job, permutation: Permutation) -> Task {
    job.options.defines.extend(permutation.iter().cloned());
    for artifact in &mut job.artifacts {
        if let Destination::File(path) = &mut artifact.destination {
            *path = rename(path, &permutation);
        }
        if let Format::Depfile(targets) = &mut artifact.format {
            targets.iter_mut().for_each(|target| *target = rename(target, &permutation));
        }
    }
    Task { job, permutation }
}

/// Puts each value in place of its `{NAME}`, or else `.NAME-value` before the extension.
fn rename(path: &Path, permutation: &Permutation) -> PathBuf {
    let mut path = path.to_owned();
    for (name, value) in permutation {
        let value = in_file_name(value);
        let (text, placeholder) = (path.to_string_lossy(), format!("{{{name}}}"));
        path = match path.extension() {
            _ if text.contains(&placeholder) => text.replace(&placeholder, &value).into(),
            Some(extension) => path.with_extension(format!("{name}-{value}.{}", extension.display())),
            None => format!("{text}.{name}-{value}").into(),
        };
    }
    path
}
