//! What the `dxc` and `slangc` command lines have in common.

use crate::options::{BindingShift, Options, RegisterBinding, RegisterClass, Slot, Stage};
use crate::source::SourceText;
use std::path::Path;
use std::str::FromStr;

/// The error is a message.
pub(super) type Result<T = ()> = std::result::Result<T, String>;

/// The words that have not been read yet.
pub(super) struct Arguments {
    rest: std::vec::IntoIter<String>,
    /// The flag being read, for messages.
    flag: String,
}

impl Arguments {
    /// Drops empty words, and puts the words of each response file in place of its `@name`.
    pub fn new(words: &[String], folder: &Path) -> Result<Self> {
        let mut expanded = Vec::with_capacity(words.len());
        for word in words.iter().filter(|word| !word.is_empty()) {
            match word.strip_prefix('@') {
                Some(path) => {
                    let bytes =
                        std::fs::read(folder.join(path)).map_err(|error| format!("cannot read `{path}`: {error}"))?;
                    let text = SourceText::decode(&bytes);
                    expanded.extend(
                        text.as_str().lines().filter(|line| !line.trim_start().starts_with('#')).flat_map(split),
                    );
                }
                None => expanded.push(word.clone()),
            }
        }
        Ok(Arguments { rest: expanded.into_iter(), flag: String::new() })
    }

    pub fn next_flag(&mut self) -> Option<String> {
        self.rest.next().inspect(|flag| self.flag.clone_from(flag))
    }

    pub fn value(&mut self) -> Result<String> {
        self.rest.next().ok_or_else(|| format!("`{}` needs a value", self.flag))
    }

    /// The value that is joined to a flag, or else the next word.
    pub fn joined_or_next(&mut self, joined: &str) -> Result<String> {
        match joined.trim_start_matches([' ', '=']) {
            "" => self.value(),
            joined => Ok(joined.to_owned()),
        }
    }

    pub fn parsed<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        let value = self.value()?;
        parse(&value).ok_or_else(|| self.invalid(&value))
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T> {
        self.parsed(|value| value.parse().ok())
    }

    pub fn invalid(&self, value: &str) -> String {
        format!("`{value}` is no valid value for `{}`", self.flag)
    }

    pub fn unknown(&self) -> String {
        format!("unknown option `{}`", self.flag)
    }

    /// `BINDING SET`
    fn slot(&mut self) -> Result<Slot> {
        Ok(Slot { binding: self.number()?, set: self.number()? })
    }

    /// Reads a `-fvk-…` or `-fspv-…` flag that both compilers have, if this is one.
    pub fn shared_flag(&mut self, name: &str, options: &mut Options) -> Result<bool> {
        use crate::options::BufferLayout::*;
        match name {
            "fvk-use-gl-layout" => options.layout = Std,
            "fvk-use-dx-layout" => options.layout = DirectX,
            "fvk-use-scalar-layout" => options.layout = Scalar,
            "fvk-invert-y" => options.invert_y = true,
            "fvk-use-dx-position-w" => options.dx_position_w = true,
            "fspv-reflect" => options.reflection_decorations = true,
            "fvk-bind-globals" => options.bindings.globals = Some(self.slot()?),
            "fvk-b-shift" => self.shift(RegisterClass::B, options)?,
            "fvk-s-shift" => self.shift(RegisterClass::S, options)?,
            "fvk-t-shift" => self.shift(RegisterClass::T, options)?,
            "fvk-u-shift" => self.shift(RegisterClass::U, options)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Reads one of DXC's own flags that place resources, if this is one.
    pub fn binding_flag(&mut self, name: &str, options: &mut Options) -> Result<bool> {
        let bindings = &mut options.bindings;
        match name {
            "fvk-auto-shift-bindings" => bindings.shift_automatic = true,
            "fvk-bind-resource-heap" => bindings.resource_heap = Some(self.slot()?),
            "fvk-bind-sampler-heap" => bindings.sampler_heap = Some(self.slot()?),
            "fvk-bind-counter-heap" => bindings.counter_heap = Some(self.slot()?),
            "fvk-resource-heap-stride" => bindings.resource_heap_stride = Some(self.number()?),
            "fvk-sampler-heap-stride" => bindings.sampler_heap_stride = Some(self.number()?),
            "fspv-use-descriptor-heap" => bindings.native_heaps = true,
            "fspv-flatten-resource-arrays" => bindings.flatten_resource_arrays = true,
            "auto-binding-space" => bindings.default_set = Some(self.number()?),
            "fvk-bind-register" | "vkbr" => {
                let (class, register) = self.parsed(register)?;
                bindings.registers.push(RegisterBinding { class, register, space: self.number()?, slot: self.slot()? });
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn shift(&mut self, class: RegisterClass, options: &mut Options) -> Result {
        options.bindings.shifts.push(BindingShift { class, amount: self.number()?, space: self.parsed(space)? });
        Ok(())
    }
}

/// `t5`
pub(super) fn register(text: &str) -> Option<(RegisterClass, u32)> {
    Some((RegisterClass::from_letter(text.chars().next()?)?, text[1..].parse().ok()?))
}

/// A number, or `all`.
pub(super) fn space(text: &str) -> Option<Option<u32>> {
    if text.eq_ignore_ascii_case("all") { Some(None) } else { text.parse().ok().map(Some) }
}

/// `NAME` or `NAME=VALUE`.
pub(super) fn definition(text: &str, default: &str) -> (String, String) {
    let (name, value) = text.split_once('=').unwrap_or((text, default));
    (name.to_owned(), value.to_owned())
}

/// A Direct3D profile such as `ps_6_0`: its prefix and its shader model.
pub(super) fn shader_profile(profile: &str) -> Option<(&str, (u8, u8))> {
    let (prefix, model) = profile.split_once('_')?;
    let (major, minor) = model.split_once('_')?;
    let is_known = profile_stage(prefix).is_some() || matches!(prefix, "lib" | "sm");
    is_known.then_some((prefix, (major.parse().ok()?, if minor == "x" { 15 } else { minor.parse().ok()? })))
}

pub(super) fn profile_stage(prefix: &str) -> Option<Stage> {
    Some(match prefix {
        "vs" => Stage::Vertex,
        "hs" => Stage::Hull,
        "ds" => Stage::Domain,
        "gs" => Stage::Geometry,
        "as" => Stage::Task,
        "ms" => Stage::Mesh,
        "ps" => Stage::Fragment,
        "cs" => Stage::Compute,
        _ => return None,
    })
}

/// Splits a line at spaces outside quotation marks. A backslash escapes only those marks, so Windows paths survive.
pub(super) fn split(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' if let Some(mark) = characters.next_if(|&next| next == '"') => word.push(mark),
            '"' | '\'' if quote.is_none() => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ if quote.is_none() && character.is_whitespace() => words.push(std::mem::take(&mut word)),
            _ => word.push(character),
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}

/// Whether a list of words, separated by spaces, has this one.
pub(super) fn is_listed(word: &str, list: &str) -> bool {
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}
