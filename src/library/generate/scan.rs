//! Splits the library's own tidy files into declarations, without parsing them.
//!
//! It relies on three habits of those files: comments are `//` lines, a declaration's header holds no
//! comparison or shift, and `operator` is followed directly by its symbol.

pub struct Declaration {
    /// The name of a variant of `EntryKind`.
    pub kind: &'static str,
    /// For an extension, the head of its target; empty if that is a generic parameter.
    pub name: String,
    pub text: String,
    /// The name of a variant of `Language`.
    pub language: Option<&'static str>,
    pub is_generic: bool,
    pub bases: Vec<String>,
    pub members: Vec<Declaration>,
}

impl Declaration {
    /// The length of the `{ … }` that a function ends in, or zero.
    pub fn body_length(&self) -> usize {
        if !matches!(self.kind, "Function" | "Constructor") || !self.text.ends_with('}') {
            return 0;
        }
        let mut depth = 0;
        let opens_body = |byte| {
            depth += i32::from(byte == b'}') - i32::from(byte == b'{');
            depth == 0
        };
        self.text.bytes().rev().position(opens_body).map_or(0, |distance| distance + 1)
    }
}

const LANGUAGE_MARKS: [(&str, &str); 2] = [("[__only(hlsl)]", "Hlsl"), ("[__only(slang)]", "Slang")];
const KEYWORDS: [(&str, &str); 8] = [
    ("struct", "Struct"),
    ("interface", "Interface"),
    ("extension", "Extension"),
    ("namespace", "Namespace"),
    ("enum", "Enum"),
    ("typealias", "TypeAlias"),
    ("associatedtype", "AssociatedType"),
    ("property", "Property"),
];

pub fn declarations(file: &str) -> Result<Vec<Declaration>, String> {
    let code = file.lines().map(|line| line.split("//").next().unwrap_or_default().trim());
    split(&code.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" "))
}

fn split(mut text: &str) -> Result<Vec<Declaration>, String> {
    let (mut found, mut section) = (Vec::new(), None);
    while !text.trim().is_empty() {
        let length = declaration_length(text).ok_or_else(|| format!("`{text:.60}` does not end"))?;
        match LANGUAGE_MARKS.iter().find(|(mark, _)| text[..length - 1].trim() == *mark) {
            // A mark that stands alone holds for all that follows it.
            Some(&(_, language)) => section = Some(language),
            None => {
                let declaration = describe(text[..length].trim())?;
                found.push(Declaration { language: declaration.language.or(section), ..declaration });
            }
        }
        text = &text[length..];
    }
    Ok(found)
}

/// A declaration ends at a semicolon, or at a closing brace that no semicolon follows.
fn declaration_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, character) in text.char_indices() {
        depth += i32::from(matches!(character, '{' | '(')) - i32::from(matches!(character, '}' | ')'));
        if depth == 0 && (character == ';' || (character == '}' && !text[at + 1..].starts_with(';'))) {
            return Some(at + 1);
        }
    }
    None
}

fn describe(text: &str) -> Result<Declaration, String> {
    let header = without_attributes(text);
    let attributes = &text[..text.len() - header.len()];
    let language = LANGUAGE_MARKS.iter().find(|(mark, _)| attributes.contains(mark));
    let text = language.map_or(text.to_owned(), |(mark, _)| text.replacen(mark, "", 1));
    let words = outer_words(header);
    let mut declaration = Declaration {
        kind: "Variable",
        name: String::new(),
        text: text.trim().to_owned(),
        language: language.map(|&(_, language)| language),
        is_generic: false,
        bases: Vec::new(),
        members: Vec::new(),
    };
    let keyword = words
        .iter()
        .enumerate()
        .find_map(|(at, word)| KEYWORDS.iter().find(|(keyword, _)| *keyword == word.text).map(|&(_, kind)| (at, kind)));
    let name = match keyword {
        Some((at, _)) => words[at + 1..].iter().find(|word| word.text != "class"),
        None => words.iter().find(|word| word.text == "operator").or(words.last()),
    };
    let name = name.ok_or_else(|| format!("`{header:.60}` declares no name"))?;
    declaration.name = name.text.to_owned();
    declaration.is_generic = name.rest.starts_with('<');
    declaration.kind = match (keyword, name.text) {
        (Some((_, kind)), _) => kind,
        (None, "__init") => "Constructor",
        (None, "__subscript") => "Subscript",
        (None, _) if name.rest.starts_with(['(', '<']) => "Function",
        (None, _) => "Variable",
    };
    if declaration.kind == "Extension" {
        declaration.is_generic = false;
        let parameters = &header[..header.len() - name.rest.len() - name.text.len()];
        if parameters.split(|it| !is_word_character(it)).any(|word| word == name.text) {
            declaration.name.clear();
        }
    }
    if matches!(declaration.kind, "Struct" | "Interface" | "Extension" | "Namespace") {
        declaration.bases = words.iter().filter(|word| word.is_base).map(|word| word.text.to_owned()).collect();
        take_members(&mut declaration)?;
    }
    Ok(declaration)
}

fn take_members(declaration: &mut Declaration) -> Result<(), String> {
    let text = &declaration.text;
    let (Some(open), Some(close)) = (text.find('{'), text.rfind('}')) else {
        return Err(format!("`{text:.60}` has no body"));
    };
    declaration.members = split(&text[open + 1..close])?;
    declaration.text = format!("{}{{}}", &text[..open]);
    Ok(())
}

fn without_attributes(mut text: &str) -> &str {
    while let (true, Some(end)) = (text.starts_with('['), text.find(']')) {
        text = text[end + 1..].trim_start_matches(']').trim_start();
    }
    text
}

/// A word of a header that stands outside all angle brackets.
struct Word<'a> {
    text: &'a str,
    rest: &'a str,
    is_base: bool,
}

fn outer_words(header: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let (mut rest, mut depth, mut is_base) = (header, 0, false);
    while let Some(first) = rest.chars().next() {
        let length = word_length(rest);
        let (text, after) = rest.split_at(length.max(first.len_utf8()));
        match first {
            '<' => depth += 1,
            '>' => depth -= 1,
            _ if depth > 0 => {}
            '(' | '{' | '[' | '=' | ';' => break,
            ':' => is_base = true,
            _ if text == "where" => break,
            _ if length > 0 => words.push(Word { text, rest: after.trim_start(), is_base }),
            _ => {}
        }
        rest = after;
    }
    words
}

fn word_length(text: &str) -> usize {
    let length = text.find(|it| !is_word_character(it)).unwrap_or(text.len());
    if &text[..length] != "operator" {
        return length;
    }
    let after = &text[length..];
    if after.starts_with("()") {
        return length + 2;
    }
    let symbol = after.find(|it| !"+-*/%<>=!&|^~".contains(it)).unwrap_or(0);
    // In `operator+<T>`, the last `<` opens the generic parameters.
    length + symbol - usize::from(after[symbol..].starts_with(is_word_character))
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
