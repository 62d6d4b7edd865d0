//! Intrinsics that touch a stage's own variables, or end its invocation.

use super::Call;
use crate::interface::Interpolation;
use crate::ir::{Hint, Type, Value};
use crate::lower::entry::Stream;
use crate::lower::{Lowerer, Result, codes};
use crate::source::Span;
use spirv::{GlslStd450Op as Glsl, MemorySemantics, Op, Scope, StorageClass};

impl<'a> Lowerer<'a, '_> {
    pub(super) fn ray_variable(&mut self, storage: StorageClass, ty: Type) -> Value {
        let new_variable = || self.builder.add_global("", ty, storage, Span::NONE);
        (*self.resources.ray_variables.entry((storage, ty)).or_insert_with(new_variable)).into()
    }

    pub(super) fn end_invocation(&mut self, op: Op, operands: &[Value]) -> Value {
        self.builder.terminate(op, operands);
        Value::VOID
    }

    pub(super) fn dispatch_mesh(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let semantics = MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::WORKGROUP_MEMORY;
        let barrier =
            [Scope::Workgroup as u32, Scope::Workgroup as u32, semantics.bits()].map(|it| self.builder.uint(it));
        self.builder.emit_void(Op::ControlBarrier, &barrier);
        let storage = StorageClass::TaskPayloadWorkgroupEXT;
        let payload = match call.arguments[3].as_pointer() {
            Some(pointer) if pointer.as_global().is_some() && self.builder.storage_of(pointer) == Some(storage) => {
                pointer
            }
            _ => {
                let value = self.read(&call.arguments[3])?;
                let copy = self.ray_variable(storage, self.builder.type_of(value));
                self.builder.store(copy, value);
                copy
            }
        };
        Ok(self.end_invocation(Op::EmitMeshTasksEXT, &[call.at(0), call.at(1), call.at(2), payload]))
    }

    /// Appends the call's `vertex`, or ends the strip if it has none.
    pub(super) fn use_stream(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let streams = (0..).zip(self.resources.streams.clone());
        let mut candidates: Vec<_> = streams.filter(|(_, stream)| stream.ty == call.arguments[0].ty).collect();
        let (_, last) = candidates
            .pop()
            .ok_or_else(|| self.error(codes::INTRINSIC, "this stream is no output of a geometry shader"))?;
        if candidates.is_empty() {
            return self.emit_to(&last, call.value("vertex"));
        }
        let position = self.builder.extract(call.at(0), 0);
        let label =
            self.builder.begin_switch(position, candidates.iter().map(|&(at, _)| vec![at]).collect(), Hint::None);
        for (_, stream) in &candidates {
            self.emit_to(stream, call.value("vertex"))?;
            self.builder.next_arm(label);
        }
        self.emit_to(&last, call.value("vertex"))?;
        self.builder.end(label);
        Ok(Value::VOID)
    }

    fn emit_to(&mut self, stream: &Stream<'a>, vertex: Option<Value>) -> Result<Value> {
        if let Some(vertex) = vertex {
            self.write(&stream.vertex, vertex)?;
        }
        let [only, numbered] = if vertex.is_some() {
            [Op::EmitVertex, Op::EmitStreamVertex]
        } else {
            [Op::EndPrimitive, Op::EndStreamPrimitive]
        };
        let number = stream.number.map(|number| self.builder.uint(number));
        self.builder.emit_void(if number.is_some() { numbered } else { only }, number.as_slice());
        Ok(Value::VOID)
    }

    pub(super) fn interpolate(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let (op, operand) = match (call.value("sampleIndex"), call.value("offset")) {
            (Some(sample), _) => (Glsl::InterpolateAtSample, Some(sample)),
            (_, Some(sixteenths)) => {
                let ty = self.builder.types.vector(Type::FLOAT, 2);
                let (offset, scale) = (self.builder.convert(sixteenths, ty), self.builder.number(ty, 1.0 / 16.0));
                (Glsl::InterpolateAtOffset, Some(self.builder.emit_like(Op::FMul, &[offset, scale])))
            }
            _ => (Glsl::InterpolateAtCentroid, None),
        };
        self.refetch_input(&call.arguments[0], &|this, variable, _| Ok(this.interpolate_at(op, variable, operand)))
    }

    fn interpolate_at(&mut self, op: Glsl, pointer: Value, operand: Option<Value>) -> Value {
        let ty = self.builder.pointee(pointer);
        match self.builder.part_count(ty).filter(|_| !self.builder.types.is_vector(ty)) {
            Some(count) => {
                let part = |index| {
                    let part = self.builder.access_part(pointer, index);
                    self.interpolate_at(op, part, operand)
                };
                let parts: Vec<_> = (0..count).map(part).collect();
                self.builder.construct(ty, &parts)
            }
            None if self.builder.types.scalar(ty) != Type::FLOAT => self.builder.load(pointer),
            None => self.builder.emit(op, ty, &[pointer].into_iter().chain(operand).collect::<Vec<_>>()),
        }
    }

    pub(super) fn attribute_at_vertex(&mut self, call: Call<'a, '_>) -> Result<Value> {
        self.refetch_input(&call.arguments[0], &|this, variable, interpolation| {
            if !interpolation.contains(Interpolation::PER_VERTEX) {
                return Err(
                    this.error(codes::INTRINSIC, "`GetAttributeAtVertex` takes an input that is `nointerpolation`")
                );
            }
            let pointer = this.builder.access(variable, call.at(1));
            Ok(this.builder.load(pointer))
        })
    }

    pub(super) fn workgroup_size(&mut self) -> Result<Value> {
        let variable = self
            .resources
            .workgroup_size
            .ok_or_else(|| self.error(codes::INTRINSIC, "this stage has no workgroups"))?;
        Ok(self.builder.load(variable))
    }
}
