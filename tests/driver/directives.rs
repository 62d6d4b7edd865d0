//! The comments that say what a test shader must do. `docs/testing.md` describes them.

use crate::gpu::{Job, Resource, Slot};
use crate::values::Values;
use ash::vk::{self, DescriptorType as Descriptor};

#[derive(Default)]
pub struct Directives {
    /// The arguments of each run.
    pub runs: Vec<Vec<String>>,
    /// All but its module.
    pub job: Job,
    pub expectations: Vec<(Target, Values)>,
    /// Text, and whether the assembly must have it or lack it.
    pub assembly: Vec<(String, bool)>,
    pub snapshots: Vec<String>,
    pub messages: Vec<ExpectedMessage>,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Resource(Slot),
    Pixel(usize, usize),
}

#[derive(Debug)]
pub struct ExpectedMessage {
    pub severity: String,
    pub line: usize,
    pub text: String,
}

impl Directives {
    pub fn parse(source: &str) -> Self {
        let mut directives = Directives::default();
        for (index, line) in source.lines().enumerate() {
            for (key, value) in line.split("// ").skip(1).filter_map(|comment| comment.split_once(':')) {
                directives.read(index + 1, &key.split(' ').collect::<Vec<_>>(), value.trim());
            }
        }
        for (target, values) in &directives.expectations {
            if let Target::Resource(slot) = *target
                && directives.job.resources.iter().all(|resource| resource.slot != slot)
            {
                directives
                    .job
                    .resources
                    .push(resource(slot, &format!("storage u8 0*{}", values.size().next_multiple_of(16))));
            }
        }
        directives
    }

    fn read(&mut self, line: usize, key: &[&str], value: &str) {
        let numbers = || value.split(' ').map(|number| number.parse::<u32>().unwrap()).collect::<Vec<_>>();
        match *key {
            ["args"] => self.runs.push(value.split_whitespace().map(str::to_owned).collect()),
            ["bind", slot] => self.job.resources.push(resource(parse_slot(slot), value)),
            ["push"] => self.job.push_constants = Values::parse(value).to_data(),
            ["spec", id] => self.job.specialization.push((id.parse().unwrap(), Values::parse(value).to_data().bytes)),
            ["dispatch"] => self.job.groups = Some(numbers().try_into().expect("`dispatch` takes three numbers")),
            ["draw"] => self.job.vertices = Some(numbers()[0]),
            ["expect", slot] => self.expectations.push((Target::Resource(parse_slot(slot)), Values::parse(value))),
            ["expect", "pixel", x, y] => {
                self.expectations.push((Target::Pixel(x.parse().unwrap(), y.parse().unwrap()), Values::parse(value)));
            }
            [kind @ ("contains" | "lacks")] => self.assembly.push((value.to_owned(), kind == "contains")),
            ["snapshot"] => self.snapshots.push(value.to_owned()),
            [severity @ ("error" | "warning")] => {
                self.messages.push(ExpectedMessage { severity: severity.to_owned(), line, text: value.to_owned() });
            }
            ["expect" | "bind" | "spec", ..] => panic!("line {line}: a malformed directive"),
            _ => {}
        }
    }
}

/// `[SET.]BINDING[[ELEMENT]]`
pub fn parse_slot(text: &str) -> Slot {
    let (set, rest) = text.split_once('.').unwrap_or(("0", text));
    let (binding, element) = rest.trim_end_matches(']').split_once('[').unwrap_or((rest, "0"));
    let [set, binding, element] = [set, binding, element].map(|number| number.parse().expect("a slot's number"));
    Slot { set, binding, element }
}

fn resource(slot: Slot, description: &str) -> Resource {
    let mut words = description.split_whitespace().peekable();
    let (descriptor, has_format, has_extent) = match words.next().unwrap() {
        "storage" => (Descriptor::STORAGE_BUFFER, false, false),
        "uniform" => (Descriptor::UNIFORM_BUFFER, false, false),
        "texels" => (Descriptor::UNIFORM_TEXEL_BUFFER, true, false),
        "rwtexels" => (Descriptor::STORAGE_TEXEL_BUFFER, true, false),
        "texture" => (Descriptor::SAMPLED_IMAGE, true, true),
        "image" => (Descriptor::STORAGE_IMAGE, true, true),
        "combined" => (Descriptor::COMBINED_IMAGE_SAMPLER, true, true),
        "sampler" => (Descriptor::SAMPLER, false, false),
        "scene" => (Descriptor::ACCELERATION_STRUCTURE_KHR, false, false),
        other => panic!("unknown kind of resource `{other}`"),
    };
    let (format, texel_size) = if has_format { format(words.next().unwrap()) } else { Default::default() };
    let lengths = words.next_if(|_| has_extent).into_iter().flat_map(|extent| extent.split('x'));
    let extent: Vec<u32> = lengths.map(|length| length.parse().unwrap()).collect();
    let filter = if words.next_if_eq(&"linear").is_some() { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
    let mut data = Values::parse(&words.collect::<Vec<_>>().join(" ")).to_data();
    let least_size = texel_size * extent.iter().product::<u32>() as usize;
    data.bytes.resize(data.bytes.len().max(least_size), 0);
    Resource { slot, descriptor, format, extent, filter, data }
}

/// With the size of a texel.
fn format(name: &str) -> (vk::Format, usize) {
    match name {
        "r32f" => (vk::Format::R32_SFLOAT, 4),
        "r32u" => (vk::Format::R32_UINT, 4),
        "r32i" => (vk::Format::R32_SINT, 4),
        "rg32f" => (vk::Format::R32G32_SFLOAT, 8),
        "rgba32f" => (vk::Format::R32G32B32A32_SFLOAT, 16),
        "rgba32u" => (vk::Format::R32G32B32A32_UINT, 16),
        "rgba32i" => (vk::Format::R32G32B32A32_SINT, 16),
        "rgba8" => (vk::Format::R8G8B8A8_UNORM, 4),
        other => panic!("unknown format `{other}`"),
    }
}
