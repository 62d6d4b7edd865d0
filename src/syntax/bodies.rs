//! Leaves a large file's function bodies out of its tree, so that each thread can parse those that it checks.
//!
//! Nothing is reported here. After a failure the file is parsed again as a whole, which words the errors.

use super::ast::Stmt;
use super::build::Builder;
use super::classify::Classified;
use super::terminal::Terminal;
use super::{MatrixOrders, Terminals, grammar};
use crate::lex::Token;
use crate::options::MatrixOrder;
use crate::options::dialect::SyntaxRules;
use crate::source::{Arena, Names};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

/// Small bodies are parsed together, up to about this many tokens.
const BATCH_TOKENS: usize = 600;

/// The bodies that a tree lacks, and all that parsing them takes.
pub(crate) struct UnparsedBodies {
    bodies: Vec<Body>,
    tokens: Vec<Token>,
    terminals: Vec<Terminal>,
    matrix_orders: Vec<(usize, Option<MatrixOrder>)>,
    rules: SyntaxRules,
}

struct Body {
    tokens: Range<usize>,
    /// Some thread has parsed it.
    is_well_formed: AtomicBool,
    is_sound: AtomicBool,
}

impl UnparsedBodies {
    /// Keeps only the tokens in these ranges.
    pub(super) fn new(
        ranges: &[Range<usize>],
        mut tokens: Vec<Token>,
        mut terminals: Vec<Terminal>,
        matrix_orders: &MatrixOrders,
        rules: SyntaxRules,
    ) -> Self {
        let (mut bodies, mut kept) = (Vec::with_capacity(ranges.len()), 0);
        for range in ranges {
            tokens.copy_within(range.clone(), kept);
            terminals.copy_within(range.clone(), kept);
            bodies.push(Body {
                tokens: kept..kept + range.len(),
                is_well_formed: false.into(),
                is_sound: false.into(),
            });
            kept += range.len();
        }
        tokens.truncate(kept);
        tokens.shrink_to_fit();
        let new_index = |old: usize| {
            let next = ranges.partition_point(|range| range.end <= old);
            bodies.get(next).map_or(kept, |body| body.tokens.start + old.saturating_sub(ranges[next].start))
        };
        let matrix_orders = matrix_orders.iter().map(|&(first, order)| (new_index(first), order)).collect();
        UnparsedBodies { bodies, tokens, terminals, matrix_orders, rules }
    }
}

/// The tokens of each `{ … }` after `Type name(…)`. A wrong guess is a syntax error.
pub(super) fn find(Classified { terminals, partners }: &Classified) -> Vec<Range<usize>> {
    use Terminal::*;
    let (mut ranges, mut at) = (Vec::new(), 0);
    while let Some(distance) = terminals[at..].iter().position(|&terminal| terminal == OpenBrace) {
        at += distance;
        if terminals[..at].ends_with(&[CloseParen])
            && let [.., Name | CloseAngle, Name] = terminals[..partners[at - 1] as usize]
        {
            ranges.push(at..partners[at] as usize + 1);
            at = partners[at] as usize;
        }
        at += 1;
    }
    ranges
}

/// Parses bodies for one thread, each at most once.
pub(crate) struct BodyParser<'a> {
    unparsed: &'a UnparsedBodies,
    builder: Builder<'a, 'a>,
    parsed: Vec<Option<&'a Stmt<'a>>>,
    order: Option<Order>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Forward,
    Backward,
}

impl<'a> BodyParser<'a> {
    pub fn new(arena: &'a Arena, names: &'a Names<'a>, unparsed: &'a UnparsedBodies) -> Self {
        let builder = Builder::new(arena, names, &unparsed.tokens, &unparsed.matrix_orders, unparsed.rules);
        BodyParser { unparsed, builder, parsed: vec![None; unparsed.bodies.len()], order: None }
    }

    pub fn parse(&mut self, number: u32) -> Option<&'a Stmt<'a>> {
        let number = number as usize;
        if self.parsed[number].is_none() {
            self.parse_together(self.batch_from(number))?;
        }
        self.parsed[number]
    }

    /// From now on, bodies will mostly be asked for in this order.
    pub fn expect(&mut self, order: Order) {
        self.order = Some(order);
    }

    /// A body with those that will be asked for next. Taking turns less often with the checker suits the caches.
    fn batch_from(&self, number: usize) -> Range<usize> {
        let bodies = &self.unparsed.bodies;
        let mut batch = number..number + 1;
        while let Some(order) = self.order {
            let next = if order == Order::Forward { batch.end } else { batch.start.wrapping_sub(1) };
            let is_wanted = |body: &Body| self.parsed[next].is_none() && !body.is_sound.load(Ordering::Relaxed);
            let tokens = bodies[batch.start].tokens.start..bodies[batch.end - 1].tokens.end;
            if tokens.len() >= BATCH_TOKENS || !bodies.get(next).is_some_and(is_wanted) {
                break;
            }
            batch = batch.start.min(next)..batch.end.max(next + 1);
        }
        batch
    }

    fn parse_together(&mut self, numbers: Range<usize>) -> Option<()> {
        let bodies = &self.unparsed.bodies[numbers.clone()];
        let (first, end) = (bodies.first()?.tokens.start, bodies.last()?.tokens.end);
        let terminals = Terminals::new(&self.unparsed.terminals[..end], first, &[]);
        self.builder.begin_bodies(end - first);
        grammar::FileParser::new().parse(&mut self.builder, terminals).ok()?;
        for (place, block) in self.parsed[numbers].iter_mut().zip(self.builder.take_bodies()?) {
            *place = Some(block);
        }
        bodies.iter().for_each(|body| body.is_well_formed.store(true, Ordering::Relaxed));
        Some(())
    }

    /// Set once some thread has checked the body, and found nothing to say.
    pub fn soundness(&self, number: u32) -> &'a AtomicBool {
        &self.unparsed.bodies[number as usize].is_sound
    }

    /// Parses the bodies that no thread has, and says whether they are well formed.
    pub fn parse_remaining(&mut self) -> bool {
        let mut bodies = self.unparsed.bodies.iter().zip(0..);
        bodies.all(|(body, number)| body.is_well_formed.load(Ordering::Relaxed) || self.parse(number).is_some())
    }
}
