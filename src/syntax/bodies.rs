//! Leaves a large file's function bodies out of its tree, so that each thread can parse those that it checks.
//!
//! Nothing is reported here. After a failure the file is parsed again as a whole, which words the errors.

use super::ast::Stmt;
use super::build::Builder;
use super::classify::Classified;
use super::terminal::Terminal;
use super::{Terminals, grammar};
use crate::lex::Token;
use crate::options::MatrixOrder;
use crate::options::dialect::SyntaxRules;
use crate::source::{Arena, Names};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

/// Fewer tokens are parsed and checked sooner than a second thread gets going.
const LEAST_TOKENS: usize = 4000;

/// The bodies that a tree lacks, and all that parsing them takes.
pub(crate) struct UnparsedBodies {
    pub(super) bodies: Vec<Body>,
    pub(super) tokens: Vec<Token>,
    pub(super) terminals: Vec<Terminal>,
    pub(super) matrix_orders: Vec<(usize, Option<MatrixOrder>)>,
    pub(super) rules: SyntaxRules,
}

pub(super) struct Body {
    pub tokens: Range<usize>,
    /// Some thread has parsed it.
    is_well_formed: AtomicBool,
}

/// Each `{ … }` after `Type name(…)`, if they are worth a thread. A wrong guess is a syntax error.
pub(super) fn find(Classified { terminals, partners }: &Classified) -> Option<Vec<Body>> {
    use Terminal::*;
    let (mut bodies, mut at) = (Vec::new(), 0);
    while let Some(distance) = terminals[at..].iter().position(|&terminal| terminal == OpenBrace) {
        at += distance;
        if terminals[..at].ends_with(&[CloseParen])
            && let [.., Name | CloseAngle, Name] = terminals[..partners[at - 1] as usize]
        {
            bodies.push(Body { tokens: at..partners[at] as usize + 1, is_well_formed: AtomicBool::new(false) });
            at = partners[at] as usize;
        }
        at += 1;
    }
    (bodies.iter().map(|body| body.tokens.len()).sum::<usize>() >= LEAST_TOKENS).then_some(bodies)
}

/// Parses bodies for one thread, each at most once.
pub(crate) struct BodyParser<'a> {
    unparsed: &'a UnparsedBodies,
    builder: Builder<'a, 'a>,
    parsed: Vec<Option<&'a Stmt<'a>>>,
}

impl<'a> BodyParser<'a> {
    pub fn new(arena: &'a Arena, names: &'a Names<'a>, unparsed: &'a UnparsedBodies) -> Self {
        let builder = Builder::new(arena, names, &unparsed.tokens, &unparsed.matrix_orders, unparsed.rules);
        BodyParser { unparsed, builder, parsed: vec![None; unparsed.bodies.len()] }
    }

    pub fn parse(&mut self, number: u32) -> Option<&'a Stmt<'a>> {
        let (body, parsed) = (&self.unparsed.bodies[number as usize], &mut self.parsed[number as usize]);
        if parsed.is_none() {
            let terminals = Terminals::new(&self.unparsed.terminals[..body.tokens.end], body.tokens.start, &[]);
            grammar::FileParser::new().parse(&mut self.builder, terminals).ok()?;
            *parsed = Some(self.builder.take_body()?);
            body.is_well_formed.store(true, Ordering::Relaxed);
        }
        *parsed
    }

    /// Parses the bodies that no thread has, and says whether they are well formed.
    pub fn parse_remaining(&mut self) -> bool {
        let mut bodies = self.unparsed.bodies.iter().zip(0..);
        bodies.all(|(body, number)| body.is_well_formed.load(Ordering::Relaxed) || self.parse(number).is_some())
    }
}
