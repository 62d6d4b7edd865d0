//! Run by `build.rs`: turns the library's Slang files into the tables that `index.rs` reads.

#[path = "generate/scan.rs"]
mod scan;

use std::{error::Error, fmt::Write, fs, path::Path};

use scan::Declaration;

const LIBRARY_FOLDER: &str = "src/library";

pub fn generate(output: &Path) -> Result<(), Box<dyn Error>> {
    let mut declarations = Vec::new();
    for path in library_files()? {
        let text = fs::read_to_string(&path)?;
        declarations.extend(scan::declarations(&text).map_err(|error| format!("{}: {error}", path.display()))?);
    }
    let declarations = merge_namespaces(declarations);
    let tables = Tables::new(&declarations);
    fs::write(output.join("library_text.slang"), &tables.text)?;
    fs::write(output.join("library_index.rs"), tables.to_rust()?)?;
    Ok(())
}

fn library_files() -> Result<Vec<std::path::PathBuf>, Box<dyn Error>> {
    let folder = Path::new(LIBRARY_FOLDER).join("slang");
    println!("cargo:rerun-if-changed={}", folder.display());
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, std::io::Error>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "slang"));
    paths.sort();
    Ok(paths)
}

/// Makes one declaration of a namespace that several files open.
fn merge_namespaces(declarations: Vec<Declaration>) -> Vec<Declaration> {
    let mut merged: Vec<Declaration> = Vec::new();
    for declaration in declarations {
        let same = |other: &&mut Declaration| other.kind == "Namespace" && other.name == declaration.name;
        match merged.iter_mut().find(same).filter(|_| declaration.kind == "Namespace") {
            Some(first) => first.members.extend(declaration.members),
            None => merged.push(declaration),
        }
    }
    for declaration in &mut merged {
        declaration.members = merge_namespaces(std::mem::take(&mut declaration.members));
    }
    merged
}

/// The declarations breadth first, so that the members of each stand together, in their order.
struct Tables<'a> {
    declarations: Vec<&'a Declaration>,
    members: Vec<(usize, usize)>,
    texts: Vec<(usize, usize)>,
    global_count: usize,
    text: String,
}

impl<'a> Tables<'a> {
    fn new(globals: &'a [Declaration]) -> Self {
        let mut declarations: Vec<&Declaration> = globals.iter().collect();
        let (mut members, mut texts, mut text) = (Vec::new(), Vec::new(), String::new());
        while let Some(&declaration) = declarations.get(members.len()) {
            members.push((declarations.len(), declarations.len() + declaration.members.len()));
            declarations.extend(&declaration.members);
            texts.push((text.len(), text.len() + declaration.text.len()));
            text.extend([declaration.text.as_str(), "\n"]);
        }
        Self { declarations, members, texts, global_count: globals.len(), text }
    }

    fn to_rust(&self) -> Result<String, std::fmt::Error> {
        let mut names = Names::default();
        let mut rows = String::new();
        for ((declaration, text), members) in self.declarations.iter().zip(&self.texts).zip(&self.members) {
            writeln!(
                rows,
                "Row {{ text: {text:?}, body_length: {}, name: {:?}, bases: {:?}, digits: {:?}, members: {members:?}, kind: EntryKind::{}, language: {}, extends_numbers: {} }},",
                declaration.body_length(),
                names.range(&declaration.name),
                names.range(&declaration.bases.join(" ")),
                names.range(&target_digits(declaration).unwrap_or_default()),
                declaration.kind,
                declaration.language.map_or("None".to_owned(), |language| format!("Some(Language::{language})")),
                self.extends_numbers(declaration),
            )?;
        }
        let mut rust = String::new();
        writeln!(rust, "static ROWS: [Row; {}] = [\n{rows}];", self.declarations.len())?;
        writeln!(rust, "const GLOBAL_COUNT: u16 = {};", self.global_count)?;
        let mut keyed_table = |table: &str, mut pairs: Vec<(&str, usize)>, groups: &[(usize, usize)]| {
            for &(start, end) in groups {
                pairs[start..end].sort_by_key(|&(name, row)| (name.len(), name, row));
            }
            let keys: Vec<_> = pairs.iter().map(|&(name, row)| (names.range(name), row)).collect();
            writeln!(rust, "static {table}: [Key; {}] = {keys:?};", keys.len())
        };
        let by_name = self.declarations.iter().enumerate().map(|(row, it)| (lookup_name(it), row)).collect();
        keyed_table("BY_NAME", by_name, &[&self.members[..], &[(0, self.global_count)]].concat())?;
        for (table, pairs) in [("EXTENSIONS_BY_MEMBER", self.extension_members()), ("GENERICS", self.generics())] {
            let whole = [(0, pairs.len())];
            keyed_table(table, pairs, &whole)?;
        }
        let conforming: Vec<_> = self.extensions().filter(|(_, it)| !it.bases.is_empty()).map(|(row, _)| row).collect();
        writeln!(rust, "static EXTENSIONS_WITH_BASES: [u16; {}] = {conforming:?};", conforming.len())?;
        writeln!(rust, "const NAMES: &str = {:?};", names.text)?;
        Ok(rust)
    }

    /// Whether it is `extension<T : __Family> T`.
    fn extends_numbers(&self, extension: &Declaration) -> bool {
        let is_bound = |family: &&Declaration| {
            family.text.starts_with("[__family")
                && family.name.starts_with("__")
                && extension.text.starts_with(&format!("extension<T : {}> T ", family.name))
        };
        extension.kind == "Extension" && self.declarations.iter().any(is_bound)
    }

    fn extensions(&self) -> impl Iterator<Item = (usize, &'a Declaration)> {
        self.declarations.iter().copied().enumerate().filter(|(_, declaration)| declaration.kind == "Extension")
    }

    fn extension_members(&self) -> Vec<(&'a str, usize)> {
        let of_extension = |(row, it): (usize, &'a Declaration)| it.members.iter().map(move |it| (&*it.name, row));
        let mut pairs: Vec<_> = self.extensions().flat_map(of_extension).collect();
        pairs.sort();
        pairs.dedup();
        pairs
    }

    fn generics(&self) -> Vec<(&'a str, usize)> {
        let rows = self.declarations.iter().enumerate();
        rows.filter(|(_, it)| it.is_generic).map(|(row, it)| (it.name.as_str(), row)).collect()
    }
}

/// For an extension of `Name<T, 2, N>`, `_2_`.
fn target_digits(extension: &Declaration) -> Option<String> {
    let (_, rest) = extension.text.strip_prefix("extension")?.split_once(&format!("> {}<", extension.name))?;
    let arguments = rest.split_once('>').filter(|(arguments, _)| !arguments.contains(['<', '(']))?.0;
    let is_digit = |argument: &&str| matches!(argument.as_bytes(), [b'0'..=b'9']);
    Some(arguments.split(", ").map(|argument| Some(argument).filter(is_digit).unwrap_or("_")).collect())
}

/// An extension carries its target's name, but is not found by it.
fn lookup_name(declaration: &Declaration) -> &str {
    if declaration.kind == "Extension" { "" } else { &declaration.name }
}

/// All names in one string, so that the tables hold offsets and need no relocation.
#[derive(Default)]
struct Names {
    text: String,
    starts: std::collections::HashMap<String, usize>,
}

impl Names {
    fn range(&mut self, name: &str) -> (usize, usize) {
        let start = *self.starts.entry(name.to_owned()).or_insert_with(|| {
            self.text.push_str(name);
            self.text.len() - name.len()
        });
        (start, start + name.len())
    }
}
