//! Dependencies as a makefile's rule, which Make, Ninja and CMake read.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

pub(super) fn render(targets: &[PathBuf], dependencies: &[PathBuf]) -> String {
    let targets: Vec<_> = targets.iter().map(|target| escape(target)).collect();
    let dependencies = dependencies.iter().filter(|path| *path != Path::new(crate::source::STANDARD_INPUT));
    let dependencies: String = dependencies.map(|path| format!(" \\\n  {}", escape(path))).collect();
    format!("{}:{dependencies}\n", targets.join(" "))
}

fn escape(path: &Path) -> String {
    let text = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let mut escaped = String::with_capacity(text.len());
    for (index, character) in text.char_indices() {
        let is_drive_colon = index == 1 && text[index..].starts_with(":/");
        match character {
            ' ' | '\t' | '#' | ':' if !is_drive_colon => escaped.push('\\'),
            '$' => escaped.push('$'),
            _ => {}
        }
        escaped.push(if character == '\n' { '?' } else { character });
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_all_but_a_drive_letter() {
        let rule = render(&["C:/out/a b.spv".into()], &["x#1/$y.h".into(), "a:b.h".into()]);
        assert_eq!(rule, "C:/out/a\\ b.spv: \\\n  x\\#1/$$y.h \\\n  a\\:b.h\n");
    }
}
