//! Functions: their instructions, regions and constructs.

use super::{Decoration, FunctionId, Location, Text, Type, Value, handles};
use cranelift_entity::{PrimaryMap, SecondaryMap};
use smallvec::SmallVec;
use spirv::{GlslStd450Op, Op};
use std::ops::Index;

handles! {
    /// An instruction, and the value that it gives.
    Local;
    /// A construct, as its exits name it.
    Label;
    RegionId;
}

pub type Values = SmallVec<[Value; 4]>;

/// What an instruction does. SPIR-V's instructions have SPIR-V's operands, less the result and its type.
///
/// `OpVariable` has no operands, and stands where the variable comes into scope. `OpCapability`, `OpExtension`,
/// `OpExecutionMode` (less its entry point) and `OpDecorate` may stand in a body, and count only if they stay there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Core(Op),
    Glsl(GlslStd450Op),
    /// An opcode that the grammar does not know. It has a result unless its type is void.
    Unknown(u32),
    /// A parameter of the function or of a loop, or a result of a construct. It stands in no region.
    Parameter,
    /// `(composite, index)`: the part of an array or matrix at a run-time index.
    ExtractDynamic,
    /// `(value)`: the same data in a type of another layout, where a `bool` may be a `uint` and a vector an array.
    /// Also an image under the type that it would have without its declared format.
    Relayout,
    /// `(pointer)`: for a pointer to an array, the array of the pointers to its elements.
    Elements,
    /// `(arrays...)`: the array of structs whose members come from these arrays.
    Zip,
    /// `(value)`: the pointer that a value was loaded from, as an image's atomics need.
    AddressOf,
    /// `(pointer)`: the same descriptor, as one of another type.
    View,
    /// `(value)`: the value, which may differ between invocations where it selects a descriptor.
    NonUniform,
    /// `(value)`: the value, with no contraction in anything that contributes to it.
    Precise,
    /// `(value, variable, indices...)`: from here on, this part of a source variable has this value, or an unknown one
    /// if that is void. It keeps nothing alive.
    DebugValue,
    /// `(pointer, variable, indices...)`: this part of a source variable lives there. It keeps nothing alive.
    DebugDeclare,
}

impl Operation {
    /// Whether a driver might fuse or reorder it, unless it is marked `NoContraction`.
    pub fn can_contract(self) -> bool {
        match self {
            Operation::Core(op) => (Op::SNegate..=Op::Dot).contains(&op),
            other => other == Operation::Glsl(GlslStd450Op::Fma),
        }
    }

    pub fn is_debug(self) -> bool {
        matches!(self, Operation::DebugValue | Operation::DebugDeclare)
    }
}

impl From<Op> for Operation {
    fn from(op: Op) -> Self {
        Operation::Core(op)
    }
}

impl From<GlslStd450Op> for Operation {
    fn from(op: GlslStd450Op) -> Self {
        Operation::Glsl(op)
    }
}

bitflags::bitflags! {
    /// The common decorations of an instruction's result.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Marks: u8 {
        const RELAXED_PRECISION = 1;
        const NO_CONTRACTION = 2;
        const NON_UNIFORM = 4;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub operation: Operation,
    pub ty: Type,
    pub marks: Marks,
    pub location: Location,
    first_operand: u32,
    operand_count: u32,
}

impl Instruction {
    pub fn is(&self, op: Op) -> bool {
        self.operation == Operation::Core(op)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Instruction(Local),
    Construct(Label),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Leaves an enclosing construct, with its results.
    Exit(Label),
    /// Starts the next trip of an enclosing loop, with its parameters.
    Continue(Label),
    Return,
    /// Ends the invocation, as `OpKill` or `OpEmitMeshTasksEXT` does. `OpNop` stands for an instruction that the
    /// grammar does not know, whose opcode is the first operand.
    Terminate(Op),
    Unreachable,
}

#[derive(Clone, Debug)]
pub struct Region {
    pub nodes: Vec<Node>,
    pub ending: Ending,
    /// The ending's operands.
    pub operands: Values,
    pub location: Location,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConstructKind {
    /// Runs the first arm if its operand is true, else the second.
    If,
    /// Runs the arm whose list holds its operand's bits. One more arm, the last, is the default.
    Switch(Vec<Vec<u64>>),
    /// Runs its arm, with the operands as the first values of its parameters.
    Loop,
    /// Runs its arm once.
    Scope,
}

/// What the source asks of a construct.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hint {
    #[default]
    None,
    Flatten,
    DontFlatten,
    /// Unrolled here if the trips are known, else left to the driver.
    Unroll,
    /// Left to the driver to unroll.
    DriverUnroll,
    DontUnroll,
}

#[derive(Clone, Debug)]
pub struct Construct {
    pub kind: ConstructKind,
    pub hint: Hint,
    pub operands: Values,
    pub parameters: Vec<Local>,
    pub arms: SmallVec<[RegionId; 2]>,
    pub results: Vec<Local>,
    pub location: Location,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inlining {
    #[default]
    Automatic,
    Always,
    /// Only where SPIR-V cannot express the call.
    Never,
}

/// A function. Its tables may hold entries that the body no longer reaches.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: Option<Text>,
    pub parameters: Vec<Local>,
    pub result: Type,
    /// `None` for a function that is imported.
    pub body: Option<RegionId>,
    pub inlining: Inlining,
    pub decorations: Vec<Decoration>,
    pub location: Location,
    pub instructions: PrimaryMap<Local, Instruction>,
    pub regions: PrimaryMap<RegionId, Region>,
    pub constructs: PrimaryMap<Label, Construct>,
    /// The names of variables and parameters, in order of their handles.
    pub names: Vec<(Local, Text)>,
    operands: Vec<Value>,
}

impl Default for Function {
    fn default() -> Self {
        Function {
            name: None,
            parameters: Vec::new(),
            result: Type::VOID,
            body: None,
            inlining: Inlining::Automatic,
            decorations: Vec::new(),
            location: Location::NONE,
            instructions: PrimaryMap::new(),
            regions: PrimaryMap::new(),
            constructs: PrimaryMap::new(),
            names: Vec::new(),
            operands: Vec::new(),
        }
    }
}

impl Index<Local> for Function {
    type Output = Instruction;

    fn index(&self, local: Local) -> &Instruction {
        &self.instructions[local]
    }
}

impl Function {
    /// A function with the same name and properties, and no parameters or body yet.
    pub fn header(&self) -> Function {
        let Function { name, result, inlining, location, .. } = *self;
        Function { name, result, inlining, location, decorations: self.decorations.clone(), ..Function::default() }
    }

    /// A side table with room for every local so far.
    pub fn side_table<T: Clone + Default>(&self) -> SecondaryMap<Local, T> {
        let mut table = SecondaryMap::new();
        table.resize(self.instructions.len());
        table
    }

    /// Adds an instruction to the table. The caller places it in a region.
    pub fn add(&mut self, operation: Operation, ty: Type, operands: &[Value], location: Location) -> Local {
        let (first_operand, operand_count) = (self.operands.len() as u32, operands.len() as u32);
        self.operands.extend_from_slice(operands);
        let marks = Marks::empty();
        self.instructions.push(Instruction { operation, ty, marks, location, first_operand, operand_count })
    }

    #[inline]
    pub fn operands(&self, local: Local) -> &[Value] {
        let instruction = &self.instructions[local];
        &self.operands[instruction.first_operand as usize..][..instruction.operand_count as usize]
    }

    pub fn set_operands(&mut self, local: Local, operands: &[Value]) {
        let instruction = &mut self.instructions[local];
        (instruction.first_operand, instruction.operand_count) = (self.operands.len() as u32, operands.len() as u32);
        self.operands.extend_from_slice(operands);
    }

    /// Replaces every operand of every instruction, construct and ending.
    pub fn replace_operands(&mut self, replace: impl Fn(Value) -> Value) {
        let of_regions = self.regions.values_mut().flat_map(|region| &mut region.operands);
        let of_constructs = self.constructs.values_mut().flat_map(|construct| &mut construct.operands);
        for operand in self.operands.iter_mut().chain(of_regions).chain(of_constructs) {
            *operand = replace(*operand);
        }
    }

    /// The operation and operands that give a value, if it is an instruction's.
    #[inline]
    pub fn definition(&self, value: Value) -> Option<(Operation, &[Value])> {
        value.as_local().map(|local| (self[local].operation, self.operands(local)))
    }

    /// The variable, parameter or other source that a pointer points into.
    pub fn root(&self, mut pointer: Value) -> Value {
        while let Some((Operation::Core(Op::AccessChain | Op::PtrAccessChain | Op::ImageTexelPointer), &[base, ..])) =
            self.definition(pointer)
        {
            pointer = base;
        }
        pointer
    }

    pub fn name_of(&self, local: Local) -> Option<Text> {
        self.names.binary_search_by_key(&local, |&(named, _)| named).ok().map(|index| self.names[index].1)
    }

    pub fn is_exported(&self) -> bool {
        self.body.is_some() && self.decorations.iter().any(|mark| mark.is(spirv::Decoration::LinkageAttributes))
    }

    /// The regions that the body reaches, each before those inside it.
    pub fn reachable_regions(&self) -> Vec<RegionId> {
        let mut regions = Vec::from_iter(self.body);
        let mut next = 0;
        while let Some(&region) = regions.get(next) {
            for &node in &self.regions[region].nodes {
                if let Node::Construct(label) = node {
                    regions.extend(&self.constructs[label].arms);
                }
            }
            next += 1;
        }
        regions
    }

    /// The body's instructions, in the order of the text.
    pub fn reachable_instructions(&self) -> Vec<Local> {
        let mut instructions = Vec::with_capacity(self.instructions.len());
        if let Some(body) = self.body {
            self.visit(body, &mut |local| instructions.push(local));
        }
        instructions
    }

    /// Visits the instructions of a region and of those inside it, in the order of the text.
    pub fn visit(&self, region: RegionId, visitor: &mut impl FnMut(Local)) {
        for &node in &self.regions[region].nodes {
            match node {
                Node::Instruction(local) => visitor(local),
                Node::Construct(label) => self.constructs[label].arms.iter().for_each(|&arm| self.visit(arm, visitor)),
            }
        }
    }

    /// Visits the arms of a construct, and of those inside it.
    pub fn visit_arms(&self, label: Label, visitor: &mut impl FnMut(RegionId)) {
        for &arm in &self.constructs[label].arms {
            visitor(arm);
            for &node in &self.regions[arm].nodes {
                if let Node::Construct(inner) = node {
                    self.visit_arms(inner, visitor);
                }
            }
        }
    }

    /// Whether the table holds such an instruction, which the body may no longer reach.
    pub fn may_contain(&self, is_sought: impl Fn(&Instruction) -> bool) -> bool {
        self.instructions.values().any(is_sought)
    }

    /// Visits the body's instructions. Each visit may add nodes, which go before the instruction.
    pub fn edit(&mut self, mut edit: impl FnMut(&mut Function, Local, &mut Vec<Node>)) {
        for region in self.reachable_regions() {
            let old = std::mem::take(&mut self.regions[region].nodes);
            let mut nodes = Vec::with_capacity(old.len());
            for node in old {
                if let Node::Instruction(local) = node {
                    edit(self, local, &mut nodes);
                }
                nodes.push(node);
            }
            self.regions[region].nodes = nodes;
        }
    }

    /// Puts instructions at the start of the body.
    pub fn prepend(&mut self, instructions: impl IntoIterator<Item = Local>) {
        if let Some(body) = self.body {
            self.regions[body].nodes.splice(..0, instructions.into_iter().map(Node::Instruction));
        }
    }

    /// For each result of a construct and each parameter of a loop, the values that flow into it.
    pub fn inflows(&self) -> Vec<(Local, Value)> {
        let mut inflows = Vec::new();
        for region in self.reachable_regions().into_iter().map(|id| &self.regions[id]) {
            let receivers = match region.ending {
                Ending::Exit(label) => &self.constructs[label].results[..],
                Ending::Continue(label) => &self.constructs[label].parameters,
                _ => &[],
            };
            inflows.extend(receivers.iter().copied().zip(region.operands.iter().copied()));
            for &node in &region.nodes {
                if let Node::Construct(label) = node {
                    let Construct { parameters, operands, .. } = &self.constructs[label];
                    inflows.extend(parameters.iter().copied().zip(operands.iter().copied()));
                }
            }
        }
        inflows
    }

    /// Each function that the body names, once for each time that it does.
    pub fn callees(&self) -> Vec<FunctionId> {
        let mut callees = Vec::new();
        if let Some(body) = self.body.filter(|_| self.operands.iter().any(|value| value.as_function().is_some())) {
            self.visit(body, &mut |local| {
                callees.extend(self.operands(local).iter().filter_map(|it| it.as_function()))
            });
        }
        callees
    }
}
