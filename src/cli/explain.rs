//! `shaderc-rs explain`, which prints a section of `docs/messages.md`.

use super::arguments::Result;
use crate::driver::{all_codes, find_code};

const MANUAL: &str = include_str!("../../docs/messages.md");

pub(super) fn list() -> String {
    let mut lines: Vec<_> = all_codes().map(|code| format!("{}  {}\n", code.id, code.summary)).collect();
    lines.sort();
    lines.concat()
}

pub(super) fn explain(id: &str) -> Result<String> {
    let code = find_code(&id.to_ascii_uppercase())
        .ok_or_else(|| format!("there is no code `{id}`; `shaderc-rs explain` lists them"))?;
    let section = MANUAL.split("\n## ").find_map(|section| section.strip_prefix(code.id)).unwrap_or_default();
    let mut text = format!("{}: {}\n\n{}\n", code.id, code.summary, section.trim());
    if !code.other_names.is_empty() {
        text += &format!("\nUnder `dxc` and `slangc` it is also called {}.\n", code.other_names.join(" or "));
    }
    Ok(text)
}
