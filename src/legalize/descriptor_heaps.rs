//! Restates the heaps of `SPV_EXT_descriptor_heap`, which until here are one array for each type of descriptor.
//!
//! The extension has one untyped variable for each heap. An access names the array's type, and a buffer's descriptor
//! is turned into a pointer by an instruction of its own.

use crate::ir::{
    ConstantKind, Decoration, Function, GlobalId, ImageType, Local, Module, Node, Type, TypeKind, Value, Values,
};
use crate::options::Options;
use spirv::{BuiltIn, Decoration as Kind, Op, StorageClass};

pub fn address_native_heaps(module: &mut Module, options: &Options) {
    if !options.bindings.native_heaps {
        return;
    }
    let untyped =
        module.types.other(Op::TypeUntypedPointerKHR, &[Value::literal(StorageClass::UniformConstant as u32)]);
    let mut heaps = Heaps { options, untyped, variables: Vec::new() };
    module.edit_functions(|module, function| {
        function.edit(|function, local, nodes| {
            if function[local].is(Op::AccessChain) {
                heaps.restate_access(module, function, local, nodes);
            } else if function[local].is(Op::ImageTexelPointer) {
                heaps.restate_texel_pointer(module, function, local);
            }
        });
    });
}

struct Heaps<'h> {
    options: &'h Options,
    /// The type of a pointer into a heap.
    untyped: Type,
    variables: Vec<(BuiltIn, GlobalId)>,
}

impl Heaps<'_> {
    fn restate_access(&mut self, module: &mut Module, function: &mut Function, local: Local, nodes: &mut Vec<Node>) {
        let (instruction, operands) = (function[local], Values::from_slice(function.operands(local)));
        let Some(array) = operands[0].as_global() else { return };
        let Some(heap @ (BuiltIn::ResourceHeapEXT | BuiltIn::SamplerHeapEXT)) = module.globals[array].built_in() else {
            return;
        };
        let Some((whole, storage)) = module.types.as_pointer(module.globals[array].ty) else { return };
        let element = module.types.part(whole, 0).unwrap_or(whole);
        let is_buffer = storage != StorageClass::UniformConstant;
        let descriptor = if is_buffer { buffer_descriptor(module, storage) } else { element };
        let stride = self.stride(module, heap, descriptor);
        let base = module.types.intern(TypeKind::Heap { element: descriptor, stride });
        let access = [base.into(), self.variable(module, heap, array).into(), operands[1]];
        if !is_buffer {
            (function.instructions[local].operation, function.instructions[local].ty) =
                (Op::UntypedAccessChainKHR.into(), self.untyped);
            return function.set_operands(local, &access);
        }
        let mut add = |op: Op, ty, operands: &[Value]| {
            let added = function.add(op.into(), ty, operands, instruction.location);
            nodes.push(Node::Instruction(added));
            Value::from(added)
        };
        let descriptor = add(Op::UntypedAccessChainKHR, self.untyped, &access);
        let buffer = add(Op::BufferPointerEXT, module.types.pointer(element, storage), &[descriptor]);
        if module.globals[array].has(Kind::Coherent) {
            add(Op::Decorate, Type::VOID, &[buffer, Value::literal(Kind::Coherent as u32)]);
        }
        function.set_operands(local, &[&[buffer], &operands[2..]].concat());
    }

    fn restate_texel_pointer(&self, module: &Module, function: &mut Function, local: Local) {
        let mut operands = Values::from_slice(function.operands(local));
        if let Some((_, &[base, ..])) = function.definition(operands[0])
            && let Some(&TypeKind::Heap { element, .. }) = base.as_type().map(|base| &module.types[base])
        {
            operands.insert(0, element.into());
            function.instructions[local].operation = Op::UntypedImageTexelPointerEXT.into();
            function.set_operands(local, &operands);
        }
    }

    fn variable(&mut self, module: &mut Module, heap: BuiltIn, array: GlobalId) -> GlobalId {
        if let Some(&(_, known)) = self.variables.iter().find(|(known, _)| *known == heap) {
            return known;
        }
        let mut variable = module.globals[array].clone();
        (variable.ty, variable.decorations) =
            (self.untyped, vec![Decoration::new(Kind::BuiltIn, &[Value::literal(heap as u32)])]);
        let variable = module.globals.push(variable);
        self.variables.push((heap, variable));
        variable
    }

    /// What the options say, else the size that the device gives the descriptor.
    fn stride(&self, module: &mut Module, heap: BuiltIn, descriptor: Type) -> Value {
        let bindings = &self.options.bindings;
        let asked =
            if heap == BuiltIn::SamplerHeapEXT { bindings.sampler_heap_stride } else { bindings.resource_heap_stride };
        let address = module.types.is_integer(descriptor).then_some(8);
        match asked.filter(|&stride| stride > 0).or(address) {
            Some(stride) => module.word(stride),
            None if bindings.unified_heap_stride && heap == BuiltIn::ResourceHeapEXT => widest_descriptor(module),
            None => size_of(module, descriptor),
        }
    }
}

fn buffer_descriptor(module: &mut Module, storage: StorageClass) -> Type {
    module.types.other(Op::TypeBufferEXT, &[Value::literal(storage as u32)])
}

fn size_of(module: &mut Module, descriptor: Type) -> Value {
    let kind = ConstantKind::Instruction { opcode: Op::ConstantSizeOfEXT as u32, operands: [descriptor.into()].into() };
    module.add_constant(Type::UINT, kind)
}

/// The larger of an image's descriptor and a buffer's.
fn widest_descriptor(module: &mut Module) -> Value {
    let image = module.types.intern(TypeKind::Image(ImageType {
        sampled_type: Type::FLOAT,
        dim: spirv::Dim::Dim2D,
        depth: 2,
        is_arrayed: false,
        is_multisampled: false,
        is_storage: false,
        format: spirv::ImageFormat::Unknown,
    }));
    let [image, buffer] = [image, buffer_descriptor(module, StorageClass::Uniform)].map(|ty| size_of(module, ty));
    let is_image = module
        .add_constant(Type::BOOL, ConstantKind::Operation { op: Op::UGreaterThan, operands: [image, buffer].into() });
    module.add_constant(
        Type::UINT,
        ConstantKind::Operation { op: Op::Select, operands: [is_image, image, buffer].into() },
    )
}
