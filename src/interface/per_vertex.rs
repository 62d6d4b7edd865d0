//! Finds the inputs of a fragment shader that have a value for each of the primitive's three vertices.

use super::varying::interpolation;
use super::{Builder, EntryInterface, Flow, Interpolation, Varying};
use crate::check::ExprKind;
use crate::options::Stage;
use crate::syntax::ast;
use crate::types::DeclRef;

impl<'a> Builder<'_, 'a> {
    pub(super) fn mark_per_vertex_inputs(&mut self, entry: &mut EntryInterface<'a>) {
        if entry.stage != Stage::Fragment || !self.checker.reached_functions().iter().any(|it| is_reader(it.reference))
        {
            return;
        }
        let read = self.declarations_read_at_vertices();
        let declares = |varying: &Varying<'a>, named: &&ast::Decl<'a>| std::ptr::eq(*named, varying.decl.syntax);
        // What a helper function was given may be any flat input.
        let marks_all = !read.iter().all(|named| entry.varyings.iter().any(|varying| declares(varying, named)));
        for varying in &mut entry.varyings {
            if varying.flow != Flow::Input || varying.system_value().is_some() {
                continue;
            }
            let is_read = read.iter().any(|named| declares(varying, named));
            let is_spread = self.rules.spreads_flat_inputs && varying.scalar().is_float();
            let is_per_vertex = if varying.interpolation.contains(Interpolation::FLAT) {
                is_read || marks_all || is_spread
            } else {
                is_read && !self.rules.spreads_flat_inputs
            };
            if is_per_vertex {
                varying.interpolation |= Interpolation::PER_VERTEX;
                if is_spread {
                    varying.interpolation &= interpolation(varying.decl.syntax) | Interpolation::PER_VERTEX;
                }
            }
        }
    }

    /// The innermost field, parameter or local in the first argument of each `GetAttributeAtVertex`.
    fn declarations_read_at_vertices(&mut self) -> Vec<&'a ast::Decl<'a>> {
        let mut inputs = Vec::new();
        for &function in self.checker.reached_functions() {
            function.for_each_expr(&mut |expr| match expr.kind {
                ExprKind::Call(&callee, &[input, _]) if is_reader(callee) => inputs.push((function, input)),
                _ => {}
            });
        }
        let mut read = Vec::new();
        for (function, input) in inputs {
            read.extend(std::iter::successors(Some(input), |part| part.whole()).find_map(|part| match part.kind {
                ExprKind::Field(whole, position) => Some(self.checker.fields(whole.ty)[position as usize].decl?.syntax),
                ExprKind::Local(local) => function.locals[local.0 as usize].syntax,
                _ => None,
            }));
        }
        read
    }
}

fn is_reader(callee: DeclRef<'_>) -> bool {
    callee.decl.is_library() && callee.decl.name.as_str() == "GetAttributeAtVertex"
}
