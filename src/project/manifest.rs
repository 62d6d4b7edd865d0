//! Reads `shaders.toml`. Its options are those of `compile`, whose parser reads them too.

use super::permute::{Axis, permute};
use super::plan::{Document, Pipeline, Plan};
use super::{Format, Job, search};
use crate::diagnostics::Message;
use crate::options::{Language, Options};
use crate::preprocess::codes::LETTER_CASE;
use crate::source::with_slashes;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use toml::{Spanned, Value};

const VERSION: u32 = 1;

/// Turns flags such as `--layout=scalar` into the options for an input file. The error is a message.
pub(crate) type ReadFlags<'f> = &'f dyn Fn(&[String], &Path) -> Result<Options, String>;

type Table = BTreeMap<Spanned<String>, Value>;

#[derive(Deserialize)]
struct Versioned {
    version: Spanned<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    version: u32,
    output: Option<String>,
    emit: Option<Vec<Kind>>,
    #[serde(default)]
    options: Table,
    #[serde(default)]
    shader: Vec<Shader>,
    #[serde(default)]
    pipeline: Vec<PipelineTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shader {
    /// A path or a glob.
    file: Spanned<String>,
    /// The outputs' path without its extension.
    name: Option<String>,
    emit: Option<Vec<Kind>>,
    #[serde(default)]
    permute: BTreeMap<String, Vec<Value>>,
    #[serde(default)]
    options: Table,
    #[serde(default)]
    entry: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PipelineTable {
    shaders: Spanned<Vec<Spanned<String>>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Spirv,
    Asm,
    Rust,
    C,
    Reflection,
}

pub(crate) fn read(document: &Document, read_flags: ReadFlags<'_>) -> Result<Plan, Message> {
    let syntax_fault = |error: toml::de::Error| document.fault(error.span().unwrap_or_default(), error.message());
    let manifest = toml::from_str::<Manifest>(document.text.as_str());
    // A later version's keys are no fault worth reporting.
    if manifest.as_ref().map_or(true, |manifest| manifest.version != VERSION) {
        let Versioned { version } = toml::from_str(document.text.as_str()).map_err(syntax_fault)?;
        if *version.get_ref() != VERSION {
            return Err(document.fault(version.span(), format!("this compiler reads manifests of version {VERSION}")));
        }
    }
    let manifest = manifest.map_err(syntax_fault)?;
    let output = with_slashes(manifest.output.as_deref().unwrap_or("build"));
    let plan = Plan {
        cache: Some(document.folder().join(&output).join(".shaderc-rs-cache")),
        removes_old_outputs: true,
        ..Plan::default()
    };
    let (options, outputs, tasks_by_name) = Default::default();
    let mut reader =
        Reader { document, manifest: &manifest, read_flags, output, plan, options, outputs, tasks_by_name };
    manifest.shader.iter().try_for_each(|shader| reader.add_shader(shader))?;
    manifest.pipeline.iter().try_for_each(|pipeline| reader.add_pipeline(pipeline))?;
    Ok(reader.plan)
}

struct Reader<'r> {
    document: &'r Document,
    manifest: &'r Manifest,
    read_flags: ReadFlags<'r>,
    output: PathBuf,
    plan: Plan,
    /// Reading flags is slow beside a build that has nothing to do.
    options: FxHashMap<(Vec<String>, Option<Language>), Options>,
    outputs: FxHashSet<PathBuf>,
    /// By the path of their source, and by their shader's `name`, in lower case.
    tasks_by_name: FxHashMap<PathBuf, Vec<usize>>,
}

impl Reader<'_> {
    fn add_shader(&mut self, shader: &Shader) -> Result<(), Message> {
        let document = self.document;
        let fault = |text| document.fault(shader.file.span(), text);
        let axes: Vec<Axis> =
            shader.permute.iter().map(|(name, values)| (name.clone(), values.iter().map(text_of).collect())).collect();
        for file in self.matching_files(&shader.file)? {
            let name = match &shader.name {
                Some(name) => {
                    with_slashes(name.replace("{stem}", &file.file_stem().unwrap_or_default().to_string_lossy()))
                }
                None => file
                    .with_extension("")
                    .components()
                    .filter(|part| matches!(part, Component::Normal(_)))
                    .collect::<PathBuf>(),
            };
            let job = self.job(shader, &file, &name)?;
            let first = self.plan.tasks.len();
            self.plan.tasks.extend(permute(&job, &axes).map_err(fault)?);
            for path in self.plan.tasks[first..].iter().flat_map(|task| task.job.output_paths()) {
                if !self.outputs.insert(path.to_owned()) {
                    return Err(fault(format!("two shaders write `{}`: give one a `name`", path.display())));
                }
            }
            for key in [file, name] {
                self.tasks_by_name.entry(in_lower_case(&key)).or_default().extend(first..self.plan.tasks.len());
            }
        }
        Ok(())
    }

    fn matching_files(&mut self, written: &Spanned<String>) -> Result<Vec<PathBuf>, Message> {
        let (document, pattern) = (self.document, written.get_ref().replace('\\', "/"));
        let found = search::files(document.folder(), &pattern).map_err(|text| document.fault(written.span(), text))?;
        if found.are_in_other_case {
            let text = format!("the file is spelled `{}`", found.files[0].display());
            self.plan.warnings.push(document.message(LETTER_CASE, written.span(), text));
        }
        self.plan.searched_folders.extend(search::folders(document.folder(), &pattern));
        Ok(found.files)
    }

    fn job(&mut self, shader: &Shader, file: &Path, name: &Path) -> Result<Job, Message> {
        let mut job = Job::new(self.options_for(shader, file)?);
        (job.inputs, job.folder) = (vec![file.to_owned()], self.document.folder().to_owned());
        for kind in shader.emit.as_deref().or(self.manifest.emit.as_deref()).unwrap_or(&[Kind::Spirv]) {
            let (format, extension) = match kind {
                Kind::Spirv => (Format::Spirv, "spv"),
                Kind::Asm => (Format::Assembly, "spvasm"),
                Kind::Rust => (Format::Rust, "rs"),
                Kind::C => (Format::C, "h"),
                Kind::Reflection => (Format::Reflection, "json"),
            };
            job.add(format, self.output.join(name).with_added_extension(extension));
        }
        Ok(job)
    }

    /// A shader's lists and tables add to the shared ones, and its other values replace them.
    fn options_for(&mut self, shader: &Shader, file: &Path) -> Result<Options, Message> {
        let is_replaced = |key| shader.options.get(key).is_some_and(|value| !value.is_array() && !value.is_table());
        let shared = self.manifest.options.iter().filter(|&(key, _)| !is_replaced(key));
        let mut groups: Vec<(Range<usize>, _)> =
            shared.chain(&shader.options).map(|(key, value)| (key.span(), flags(key.get_ref(), value))).collect();
        groups.push((shader.file.span(), shader.entry.iter().map(|entry| format!("--entry={entry}")).collect()));
        let key = (groups.iter().flat_map(|(_, flags)| flags.clone()).collect::<Vec<_>>(), Language::of_path(file));
        if let Some(known) = self.options.get(&key) {
            return Ok(known.clone());
        }
        let options = (self.read_flags)(&key.0, file).map_err(|whole_fault| {
            let alone = |(place, flags): &(Range<usize>, Vec<String>)| {
                Some((place.clone(), (self.read_flags)(flags, Path::new("any.hlsl")).err()?))
            };
            let (place, text) = groups.iter().find_map(alone).unwrap_or((shader.file.span(), whole_fault));
            self.document.fault(place, text)
        })?;
        Ok(self.options.entry(key).or_insert(options).clone())
    }

    fn add_pipeline(&mut self, pipeline: &PipelineTable) -> Result<(), Message> {
        let mut tasks = Vec::new();
        for name in pipeline.shaders.get_ref() {
            let found = self.tasks_by_name.get(&in_lower_case(&with_slashes(name.get_ref())));
            tasks.extend(found.ok_or_else(|| self.document.fault(name.span(), "no shader has this file or name"))?);
        }
        tasks.sort_unstable();
        tasks.dedup();
        tasks.iter().for_each(|&task: &usize| self.plan.tasks[task].job.wants_reflection = true);
        self.plan.pipelines.push(Pipeline { tasks, document: self.document.clone(), place: pipeline.shaders.span() });
        Ok(())
    }
}

fn in_lower_case(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

fn flags(key: &str, value: &Value) -> Vec<String> {
    match value {
        Value::Boolean(true) => vec![format!("--{key}")],
        Value::Boolean(false) => Vec::new(),
        Value::Array(items) => items.iter().flat_map(|item| flags(key, item)).collect(),
        Value::Table(table) => table.iter().map(|(name, item)| format!("--{key}={name}={}", text_of(item))).collect(),
        _ => vec![format!("--{key}={}", text_of(value))],
    }
}

/// A macro that is `true` or `false` is 1 or 0, so that `#if` reads it in both languages.
fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Boolean(holds) => u8::from(*holds).to_string(),
        _ => value.to_string(),
    }
}
