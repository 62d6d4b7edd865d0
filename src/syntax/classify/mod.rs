//! Gives each token its terminal, settling what an LR(1) grammar cannot: which `<` opens a list, which word is a
//! keyword, and which `*` makes a pointer. It inserts nothing, and it is where the dialects' syntax differs.
//!
//! One pass over all tokens matches brackets and notes the few tokens in doubt; the other steps visit only those.

mod angles;
mod brackets;
mod context;
mod effects;
mod keywords;
mod words;

use super::terminal::Terminal;
use crate::diagnostics::Diagnostic;
use crate::lex::{Token, TokenKind};
use crate::options::dialect::SyntaxRules;
use crate::source::{Names, Symbol};
use words::Word;

/// What has been seen of each name, in any scope and any order.
pub(super) struct Vocabulary {
    entries: Vec<Usage>,
    is_builtin_generic: fn(&str) -> bool,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    word: Word,
    is_met: bool,
    is_generic: bool,
    is_value: bool,
}

impl Vocabulary {
    pub fn new(is_builtin_generic: fn(&str) -> bool) -> Self {
        Vocabulary { entries: Vec::new(), is_builtin_generic }
    }

    /// Forgets how these tokens used their names.
    pub fn forget(&mut self, tokens: &[Token]) {
        for token in tokens {
            let usage = &mut self.entries[token.symbol.index()];
            (usage.is_generic, usage.is_value) = (false, false);
        }
    }

    /// Finds out what the token's word is, when it is first met.
    #[inline]
    fn meet(&mut self, token: &Token, names: &Names<'_>) {
        if self.entries.get(token.symbol.index()).is_none_or(|usage| !usage.is_met) {
            self.add(token.symbol, names);
        }
    }

    #[inline(never)]
    fn add(&mut self, symbol: Symbol, names: &Names<'_>) {
        self.entries.resize(names.count(), Usage::default());
        self.entries[symbol.index()] =
            Usage { word: Word::of(names.get(symbol).as_str()), is_met: true, ..Usage::default() };
    }
}

/// Side tables, with an entry for each token.
#[derive(Default)]
pub(super) struct Classified {
    pub terminals: Vec<Terminal>,
    /// For a bracket or an angle, the index of the other of the pair.
    pub partners: Vec<u32>,
}

pub(super) fn classify(
    tokens: &mut [Token],
    names: &Names<'_>,
    rules: SyntaxRules,
    vocabulary: &mut Vocabulary,
) -> Result<Classified, Diagnostic> {
    let first_guess = |token: &Token| {
        vocabulary.meet(token, names);
        Terminal::of(token.kind)
    };
    let terminals = tokens.iter().map(first_guess).collect();
    let partners = vec![0; tokens.len()];
    let mut classifier =
        Classifier { tokens, names, rules, vocabulary, terminals, partners, settled_names: Vec::new() };
    let doubts = classifier.match_brackets()?;
    classifier.settle_angles(&doubts.angles);
    for at in doubts.others {
        classifier.settle(at as usize);
    }
    Ok(Classified { terminals: classifier.terminals, partners: classifier.partners })
}

struct Classifier<'c, 'a> {
    tokens: &'c mut [Token],
    names: &'c Names<'a>,
    rules: SyntaxRules,
    vocabulary: &'c mut Vocabulary,
    terminals: Vec<Terminal>,
    partners: Vec<u32>,
    /// The words of `spirv_asm` blocks, in order.
    settled_names: Vec<usize>,
}

impl<'a> Classifier<'_, 'a> {
    fn at(&self, index: usize) -> Terminal {
        self.terminals.get(index).copied().unwrap_or(Terminal::Edge)
    }

    fn before(&self, index: usize) -> Terminal {
        self.at(index.wrapping_sub(1))
    }

    fn partner(&self, index: usize) -> usize {
        self.partners[index] as usize
    }

    fn kind(&self, index: usize) -> Option<TokenKind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    fn word(&self, index: usize) -> Word {
        self.tokens.get(index).map_or(Word::Plain, |token| self.vocabulary.entries[token.symbol.index()].word)
    }

    fn usage(&mut self, index: usize) -> &mut Usage {
        &mut self.vocabulary.entries[self.tokens[index].symbol.index()]
    }

    fn spelling(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.spelling(self.names))
    }

    /// A word that is not `is`, `as`, `where` or `throws`.
    fn is_name(&self, index: usize) -> bool {
        let is_infix = matches!(self.word(index), Word::SlangInfix(_)) && self.at(index + 1) == Terminal::Name;
        self.at(index) == Terminal::Name && !(is_infix && self.rules.slang_keywords)
    }

    fn skip(&mut self, range: std::ops::RangeInclusive<usize>) {
        self.terminals[range].fill(Terminal::Skipped);
    }
}
