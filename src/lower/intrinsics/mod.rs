//! Lowers the library's functions that have no body.

mod atomic;
mod buffer;
mod bytes;
mod cooperative;
mod debug;
mod math;
mod sampling;
mod scalars;
mod stage;
mod texel;
mod wave;

use super::resources::descriptor_class;
use super::{Lowerer, Place, Result};
use crate::check::tree::{Direction, Function};
use crate::ir::{Operation, Type, Value, Values};
use crate::library::Intrinsic;
use crate::types::{Ty, TyKind};
use spirv::{Op, StorageClass};

/// A call of an intrinsic, whose arguments are found by the names of its parameters.
#[derive(Clone, Copy)]
struct Call<'a, 'c> {
    function: &'a Function<'a>,
    arguments: &'c [Place<'a>],
    /// The IR type of its result.
    result: Type,
}

impl<'a, 'c> Call<'a, 'c> {
    fn named(self, name: &str) -> Option<&'c Place<'a>> {
        let mut parameters = self.function.signature.parameters.iter();
        self.arguments.get(parameters.position(|parameter| parameter.name.as_str() == name)?)
    }

    /// The argument of an `in` parameter, if this overload has it.
    fn value(self, name: &str) -> Option<Value> {
        self.named(name)?.as_value()
    }

    /// An `in` argument that every overload has.
    fn at(self, position: usize) -> Value {
        self.arguments.get(position).and_then(Place::as_value).unwrap_or(Value::VOID)
    }

    fn last(self) -> Value {
        self.at(self.arguments.len().saturating_sub(1))
    }

    fn result_ty(self) -> Ty<'a> {
        self.function.signature.result
    }

    fn name(self) -> &'a str {
        self.function.reference.decl.name.as_str()
    }
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        function: &'a Function<'a>,
        arguments: &[Place<'a>],
    ) -> Result<Place<'a>> {
        let ty = function.signature.result;
        if intrinsic == Intrinsic::WrappedElement {
            let (array, index) = (self.field(&arguments[0], 0), self.read(&arguments[1])?);
            return Ok(self.element(&array, ty, index));
        }
        let mut arguments = arguments.to_vec();
        let keeps_first = matches!(intrinsic, Intrinsic::Interpolate | Intrinsic::AttributeAtVertex);
        let needs_places =
            matches!(intrinsic, Intrinsic::Address | Intrinsic::CooperativeElement | Intrinsic::DispatchMesh);
        for (argument, parameter) in arguments.iter_mut().zip(function.signature.parameters).skip(keeps_first.into()) {
            let is_borrowed = parameter.direction == Direction::ConstRef && !needs_places;
            let is_resource = argument.ty.builtin().is_some_and(|(builtin, _)| builtin.is_resource());
            if is_resource || is_borrowed || argument.is_passed_in_place() {
                *argument = Place::value(argument.ty, self.read(argument)?);
            }
        }
        let call = Call { function, arguments: &arguments, result: self.ty(ty)? };
        let value = self.with_precision(ty, |this| this.intrinsic_value(intrinsic, call))?;
        Ok(if function.signature.returns_place { Place::pointer(ty, value) } else { Place::value(ty, value) })
    }

    /// The result, or for a `ref` accessor the pointer to it.
    fn intrinsic_value(&mut self, intrinsic: Intrinsic, call: Call<'a, '_>) -> Result<Value> {
        use Intrinsic::*;
        Ok(match intrinsic {
            Any => self.reduce_bools(Op::Any, call.at(0)),
            All => self.reduce_bools(Op::All, call.at(0)),
            Dot => self.dot(call.at(0), call.at(1)),
            Multiply => self.multiply(call)?,
            Transpose => self.transpose(call),
            Sample | SampleLevelZero => self.sample(call, intrinsic == SampleLevelZero)?,
            GatherRed => self.gather(call, 0)?,
            GatherGreen => self.gather(call, 1)?,
            GatherBlue => self.gather(call, 2)?,
            GatherAlpha => self.gather(call, 3)?,
            ClampedLevelOfDetail => self.level_of_detail(call, 0),
            UnclampedLevelOfDetail => self.level_of_detail(call, 1),
            LoadTexel => self.load_texel(call)?,
            StoreTexel => self.store_texel(call),
            TexelPointer => self.texel_pointer(call)?,
            TextureDimensions => self.texture_dimensions(call)?,
            SampleCount => self.sample_count(call.at(0)),
            BufferElement => self.buffer_element(call.at(0), call.at(1)),
            LoadElement | StoreElement => self.move_element(call),
            BufferLength => self.buffer_length(call.at(0)),
            BufferStride => self.buffer_stride(call.at(0)),
            BufferCounter => self.buffer_counter(call.at(0))?,
            LoadBytes => self.load_bytes(call)?,
            StoreBytes => self.store_bytes(call)?,
            LoadAddress | StoreAddress => self.access_address(call)?,
            AtomicAdd
            | AtomicSubtract
            | AtomicMin
            | AtomicMax
            | AtomicAnd
            | AtomicOr
            | AtomicXor
            | AtomicExchange
            | AtomicCompareExchange
            | AtomicLoad
            | AtomicStore => self.atomic(intrinsic, call)?,
            WaveReduce | WavePrefix => self.wave_arithmetic(call, intrinsic == WavePrefix)?,
            NonUniform => self.builder.emit_like(Operation::NonUniform, &[call.at(0)]),
            ResourceFromHeap => {
                let is_by_type = call.value("options").is_some_and(|options| self.builder.as_index(options) == Some(0));
                self.resource_from_heap(call.function, call.at(0), is_by_type)?
            }
            AccelerationStructureAt => {
                self.builder.emit(Op::ConvertUToAccelerationStructureKHR, call.result, &[call.at(0)])
            }
            RayPayload => self.ray_variable(StorageClass::RayPayloadKHR, call.result),
            CallableData => self.ray_variable(StorageClass::CallableDataKHR, call.result),
            HitAttribute => self.ray_variable(StorageClass::HitAttributeKHR, call.result),
            HitObjectAttribute if self.reorders_portably() => {
                self.ray_variable(StorageClass::HitObjectAttributeEXT, call.result)
            }
            HitObjectAttribute => self.ray_variable(StorageClass::HitObjectAttributeNV, call.result),
            IgnoreHit => self.end_invocation(Op::IgnoreIntersectionKHR, &[]),
            AcceptHit => self.end_invocation(Op::TerminateRayKHR, &[]),
            DispatchMesh => self.dispatch_mesh(call)?,
            AppendVertex | RestartStrip => self.use_stream(call)?,
            Interpolate => self.interpolate(call)?,
            AttributeAtVertex => self.attribute_at_vertex(call)?,
            WorkgroupSize => self.workgroup_size()?,
            SizeUnderLayout | AlignmentUnderLayout => {
                let extent = self.extent_under(call.function.reference.arguments);
                self.builder
                    .bits(call.result, if intrinsic == SizeUnderLayout { extent.size } else { extent.alignment })
            }
            StringHash => self.string_hash(call.at(0))?,
            Printf => self.print(call),
            Abort => self.abort(call)?,
            MultiplyAdd => self.multiply_add(call),
            Footprint => self.footprint(call),
            TensorSetting => self.set_tensor(call)?,
            ReordersPortably => {
                let is_portable = self.reorders_portably();
                self.builder.boolean(is_portable)
            }
            DescriptorKind | DescriptorAccess => {
                let (kind, access) = descriptor_class(call.function.reference.arguments[0]);
                self.builder.bits(call.result, if intrinsic == DescriptorKind { kind } else { access })
            }
            ViewDescriptor => self.resource_in(call.result_ty(), |this, element| Ok(this.view(call.at(0), element)))?,
            DebugBreak => self.non_semantic("NonSemantic.DebugBreak", &[]),
            BufferElements => self.buffer_elements(call.at(0)),
            PointerCast => self.cast_pointer(call)?,
            Pointee => self.read(&call.arguments[0])?,
            Address => {
                self.address(&call.arguments[0]).and_then(|pointer| self.as_pointer_of(pointer, call.result_ty()))?
            }
            ExecutionMode => self.execution_mode(call)?,
            CooperativeConstruct => self.construct_cooperative(call)?,
            CooperativeConvert => self.convert_cooperative(call.at(0), call.result),
            CooperativeElement => self.cooperative_element(call)?,
            CooperativeArithmetic => self.cooperative_arithmetic(call)?,
            CooperativeMultiply => self.multiply_cooperative_matrices(call)?,
            CooperativeVectorMultiply => self.multiply_cooperative_vector(call)?,
            WrappedElement => return Err(self.internal("a place is used as a value")),
        })
    }

    /// The values of all arguments, with those of a pack one by one.
    fn unpacked(&mut self, call: Call<'a, '_>) -> Values {
        let mut operands = Values::new();
        for (argument, value) in call.arguments.iter().filter_map(|argument| Some((argument, argument.as_value()?))) {
            let is_pack = matches!(argument.ty.kind(), TyKind::Pack(_));
            operands.extend(if is_pack { self.builder.parts(value) } else { Values::from_slice(&[value]) });
        }
        operands
    }

    /// `vk::ext_execution_mode`, whose operands are literals, and its twin, whose operands are constants.
    fn execution_mode(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let (takes_ids, mut operands) = (call.name().ends_with("_id"), Values::new());
        for (position, argument) in self.unpacked(call).into_iter().enumerate() {
            if takes_ids && position > 0 {
                operands.push(self.as_specializable(argument)?);
            } else {
                operands.extend(self.literal_words(argument)?);
            }
        }
        self.builder.emit_void(Op::ExecutionMode, &operands);
        Ok(Value::VOID)
    }
}
