//! Finds the files that a manifest's path or glob names.

use std::path::{Component, Path, PathBuf};

pub(super) struct Matches {
    /// In order, and relative to the manifest.
    pub files: Vec<PathBuf>,
    /// They match only if letter case is ignored.
    pub are_in_other_case: bool,
}

/// There is at least one file. The error is a message.
pub(super) fn files(folder: &Path, pattern: &str) -> Result<Matches, String> {
    if folder.join(pattern).is_file() {
        return Ok(Matches { files: vec![pattern.into()], are_in_other_case: false });
    }
    let folder: PathBuf = folder.components().filter(|&part| part != Component::CurDir).collect();
    for (spelling, are_in_other_case) in [(pattern, false), (&in_any_case(pattern), true)] {
        let paths = expand(&folder, spelling).map_err(|error| error.msg.to_owned())?.filter(|path| path.is_file());
        let files: Vec<_> = paths.map(|path| path.strip_prefix(&folder).unwrap_or(&path).to_owned()).collect();
        if !files.is_empty() {
            return Ok(Matches { files, are_in_other_case });
        }
    }
    Err(format!("no file matches `{pattern}`"))
}

/// The folders in which a new file or folder could come to match a glob.
pub(super) fn folders(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let ends = pattern.match_indices('/').map(|(slash, _)| slash).filter(|_| pattern.contains(['*', '?', '[']));
    ends.flat_map(|end| expand(folder, &pattern[..end]).into_iter().flatten()).collect()
}

fn expand(folder: &Path, pattern: &str) -> Result<impl Iterator<Item = PathBuf> + use<>, glob::PatternError> {
    let whole = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
    Ok(glob::glob(&whole.to_string_lossy())?.flatten())
}

/// Makes a class of each letter, because `glob` does not ignore case in a name without wildcards.
fn in_any_case(pattern: &str) -> String {
    let mut is_in_class = false;
    let respell = |character: char| {
        is_in_class = character == '[' || is_in_class && character != ']';
        if character.is_alphabetic() && !is_in_class {
            format!("[{character}{}{}]", character.to_lowercase(), character.to_uppercase())
        } else {
            character.to_string()
        }
    };
    pattern.chars().map(respell).collect()
}
