//! Says where each argument of an entry point comes from, and where its results go.

use super::varying::Origin;
use super::{
    BlockClass, Builder, DescriptorId, Flow, Mode, Rate, Source, Varying, VaryingTree, WorkgroupExtent, codes,
    holds_data, holds_resource,
};
use crate::check::{Direction, EntryPoint, Field, Parameter};
use crate::library::BuiltinType;
use crate::options::{EntryNaming, Stage};
use crate::syntax::ast;
use crate::types::{Decl, DeclRef, ScalarClass, Ty, TyKind};
use spirv::{BuiltIn, ExecutionMode, StorageClass};

pub(crate) struct EntryInterface<'a> {
    /// Its name in the module.
    pub name: String,
    pub stage: Stage,
    pub main: Call<'a>,
    /// A hull shader's second function, which runs once for each patch.
    pub patch_constants: Option<Call<'a>>,
    /// The global `in` and `out` variables.
    pub globals: Vec<(DeclRef<'a>, Argument)>,
    pub varyings: Vec<Varying<'a>>,
    pub modes: Vec<Mode>,
    pub workgroup_size: Option<[WorkgroupExtent<'a>; 3]>,
    /// It uses rasterizer-ordered views, and places no interlock itself.
    pub is_interlocked: bool,
}

/// A function that the pipeline calls.
pub(crate) struct Call<'a> {
    pub function: DeclRef<'a>,
    pub arguments: Vec<Argument>,
    pub result: VaryingTree,
}

#[derive(Clone, Debug)]
pub(crate) enum Argument {
    /// Read before the call, written after it, or both.
    Varying {
        input: Option<VaryingTree>,
        output: Option<VaryingTree>,
    },
    /// A shader parameter, perhaps with bytes in a block.
    Uniform {
        source: Source,
        member: Option<(DescriptorId, u32)>,
    },
    /// All vertices of a patch or a primitive.
    Vertices(VaryingTree),
    Stream {
        number: u32,
        vertex: VaryingTree,
    },
    /// A mesh's vertices or primitives, which the shader writes in place.
    MeshElements(VaryingTree),
    MeshIndices(BuiltIn),
    /// One variable of a storage class of its own: a payload, or the attributes of a hit.
    Payload(StorageClass),
}

/// The words that give a geometry shader's input primitive.
const PRIMITIVES: [(&str, ExecutionMode, u32); 5] = [
    ("point", ExecutionMode::InputPoints, 1),
    ("line", ExecutionMode::InputLines, 2),
    ("triangle", ExecutionMode::Triangles, 3),
    ("lineadj", ExecutionMode::InputLinesAdjacency, 4),
    ("triangleadj", ExecutionMode::InputTrianglesAdjacency, 6),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum MeshRole {
    Vertices,
    Primitives,
    Indices,
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn describe_entry_point(&mut self, point: &EntryPoint<'a>, entry_count: usize) -> EntryInterface<'a> {
        let name = match &self.options.entry_naming {
            EntryNaming::Fixed(name) => name.clone(),
            EntryNaming::MainIfAlone if entry_count == 1 => "main".to_owned(),
            _ => point.name.as_str().to_owned(),
        };
        let main = Call { function: point.function, arguments: Vec::new(), result: VaryingTree::Parts([].into()) };
        let (varyings, modes, stage) = (Vec::new(), Vec::new(), point.stage);
        let mut entry = EntryInterface {
            name,
            stage,
            main,
            patch_constants: None,
            globals: Vec::new(),
            varyings,
            modes,
            workgroup_size: None,
            is_interlocked: false,
        };
        self.read_modes(&mut entry);
        let output_rate = if stage == Stage::Hull {
            Rate::Vertex(entry.operand_of(ExecutionMode::OutputVertices).unwrap_or(1))
        } else {
            Rate::Invocation
        };
        self.describe_globals(&mut entry, output_rate);
        entry.main = self.describe_call(&mut entry, point.function, output_rate);
        if stage == Stage::Hull {
            self.require_attribute(&entry, "patchconstantfunc");
            let function = self.checker.patch_constant_function(point.function);
            entry.patch_constants = function.map(|function| self.describe_call(&mut entry, function, Rate::Patch));
        }
        self.check_stage_needs(&mut entry);
        self.mark_per_vertex_inputs(&mut entry);
        for flow in [Flow::Input, Flow::Output] {
            self.assign_locations(&mut entry.varyings, stage, flow);
        }
        self.add_implied_modes(&mut entry);
        entry
    }

    fn describe_globals(&mut self, entry: &mut EntryInterface<'a>, output_rate: Rate) {
        for decl in self.checker.stage_globals() {
            let direction = if decl.modifiers().has("out") { Direction::Out } else { Direction::In };
            let ty = self.checker.variable_type(decl.into());
            let parameter = Parameter { name: decl.name, ty, direction, syntax: Some(decl.syntax) };
            let argument =
                self.describe_argument(entry, &[], &parameter, Origin::output(entry.stage, output_rate, decl));
            if !matches!(argument, Argument::Varying { .. } | Argument::Vertices(_)) {
                self.refuse(decl.syntax, format!("`{}` must be a parameter of the entry point", decl.name));
            }
            entry.globals.push((decl.into(), argument));
        }
    }

    fn describe_call(&mut self, entry: &mut EntryInterface<'a>, function: DeclRef<'a>, output_rate: Rate) -> Call<'a> {
        let signature = self.checker.signature(function);
        let origin = Origin::output(entry.stage, output_rate, function.decl);
        let mut call = Call { function, arguments: Vec::new(), result: VaryingTree::Parts([].into()) };
        let has_result = !signature.result.is_void();
        if has_result && !matches!(entry.stage, Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Fragment) {
            self.report(
                codes::ENTRY_SIGNATURE,
                function.decl.span(),
                format!("a {} shader returns nothing", entry.stage.name()),
            );
        } else if self.rules.checks_system_value_types && is_array_of_structs(signature.result) {
            self.refuse(function.decl.syntax, "an entry point cannot return an array of structs");
        } else if has_result && self.rules.numbers_result_first {
            call.result = self.flatten(&mut entry.varyings, signature.result, origin.clone());
        }
        for parameter in signature.parameters {
            let decl = self.parameter_decl(function, parameter);
            let origin = Origin::output(entry.stage, output_rate, decl);
            let argument = self.describe_argument(entry, &call.arguments, parameter, origin);
            call.arguments.push(argument);
        }
        if has_result && !self.rules.numbers_result_first {
            call.result = self.flatten(&mut entry.varyings, signature.result, origin);
        }
        self.gather_uniforms(entry.stage, &mut call, signature.parameters);
        call
    }

    fn parameter_decl(&mut self, function: DeclRef<'a>, parameter: &Parameter<'a>) -> &'a Decl<'a> {
        parameter.syntax.map_or(function.decl, |syntax| self.checker.parameter_variable(function.decl, syntax))
    }

    fn describe_argument(
        &mut self,
        entry: &mut EntryInterface<'a>,
        earlier: &[Argument],
        parameter: &Parameter<'a>,
        origin: Origin<'a>,
    ) -> Argument {
        let (ty, syntax) = (parameter.ty, origin.decl.syntax);
        let builtin = ty.builtin().map(|(builtin, _)| builtin);
        let is_uniform = syntax.modifiers.has("uniform")
            || holds_resource(self.checker, ty)
            || self.is_implicitly_uniform(entry.stage, parameter, syntax);
        if is_uniform && self.rules.has_entry_uniforms {
            return Argument::Uniform { source: self.declare_entry_uniform(origin.decl, ty), member: None };
        }
        match (entry.stage, builtin) {
            (
                Stage::Hull | Stage::Domain | Stage::Geometry,
                Some(BuiltinType::InputPatch | BuiltinType::OutputPatch),
            ) => self.describe_patch(entry, ty, origin),
            (Stage::Geometry, Some(stream)) if stream.is_stream() => {
                self.describe_stream(entry, earlier, parameter, origin)
            }
            (_, Some(misplaced))
                if misplaced.is_stream() || matches!(misplaced, BuiltinType::InputPatch | BuiltinType::OutputPatch) =>
            {
                self.refuse(syntax, format!("a {} shader takes no `{ty}`", entry.stage.name()))
            }
            (Stage::Geometry, _) if PRIMITIVES.iter().any(|(word, ..)| syntax.modifiers.has(word)) => {
                self.describe_primitive(entry, ty, origin)
            }
            (Stage::Mesh, _) if syntax.modifiers.has("payload") => match parameter.direction {
                Direction::In | Direction::ConstRef => Argument::Payload(StorageClass::TaskPayloadWorkgroupEXT),
                _ => self.refuse(syntax, "a mesh shader can only read its payload"),
            },
            (Stage::Mesh, _) if let Some(role) = mesh_role(syntax, builtin) => {
                self.describe_mesh_output(entry, earlier, parameter, role, origin)
            }
            (stage, _) if stage.is_ray_tracing() && !is_system_value(syntax) => {
                self.describe_ray_argument(stage, earlier, parameter, syntax)
            }
            _ => {
                let reads = parameter.direction != Direction::Out;
                let writes = matches!(parameter.direction, Direction::Out | Direction::InOut);
                let rate = if entry.stage == Stage::Domain { Rate::Patch } else { Rate::Invocation };
                let input = reads.then(|| {
                    self.flatten(&mut entry.varyings, ty, Origin { flow: Flow::Input, rate, ..origin.clone() })
                });
                Argument::Varying { input, output: writes.then(|| self.flatten(&mut entry.varyings, ty, origin)) }
            }
        }
    }

    /// In a stage without inputs of its own, a parameter that is no system value can only come from the host.
    /// A bare pointer does in any stage.
    fn is_implicitly_uniform(&mut self, stage: Stage, parameter: &Parameter<'a>, syntax: &'a ast::Decl<'a>) -> bool {
        (matches!(stage, Stage::Compute | Stage::RayGeneration)
            || parameter.ty.as_pointer().is_some() && !stage.is_ray_tracing())
            && parameter.direction == Direction::In
            && !self.has_semantic(parameter.ty, syntax)
    }

    fn has_semantic(&mut self, ty: Ty<'a>, syntax: &'a ast::Decl<'a>) -> bool {
        let fields = if matches!(ty.kind(), TyKind::Struct(_)) { self.checker.fields(ty) } else { &[] };
        super::attributes::semantic(syntax).is_some()
            || fields.iter().any(|field| self.has_semantic(field.ty, field.decl.map_or(syntax, |decl| decl.syntax)))
    }

    /// The bytes of `uniform` parameters are push constants, or the shader record in a ray tracing stage.
    fn gather_uniforms(&mut self, stage: Stage, call: &mut Call<'a>, parameters: &[Parameter<'a>]) {
        let (mut fields, mut members) = (Vec::new(), Vec::new());
        for (argument, parameter @ &Parameter { name, ty, .. }) in call.arguments.iter_mut().zip(parameters) {
            if let Argument::Uniform { source, member } = argument
                && !matches!(source, Source::Group(..))
                && holds_data(self.checker, ty)
            {
                let decl = self.parameter_decl(call.function, parameter);
                let matrix_order = self.checker.matrix_order(decl);
                fields.push(Field { name, ty, decl: Some(decl), is_base: false, matrix_order });
                members.push(member);
            }
        }
        if !fields.is_empty() {
            let class = if stage.is_ray_tracing() { BlockClass::ShaderRecord } else { BlockClass::PushConstant };
            let block = self.add_gathered_block("entryPointParams", &fields, class, call.function.decl.span());
            members.into_iter().zip(0..).for_each(|(member, position)| *member = Some((block, position)));
        }
    }

    fn describe_patch(&mut self, entry: &mut EntryInterface<'a>, ty: Ty<'a>, origin: Origin<'a>) -> Argument {
        let Some((builtin, &[point, count])) = ty.builtin() else {
            return self.refuse(origin.decl.syntax, "a patch needs a size");
        };
        if origin.rate == Rate::Patch {
            // A patch constant function sees the variables of its hull shader.
            if builtin == BuiltinType::OutputPatch {
                let is_same = self.checker.signature(entry.main.function).result == point;
                let vertices = Argument::Vertices(entry.main.result.clone());
                return if is_same {
                    vertices
                } else {
                    self.refuse(origin.decl.syntax, format!("the hull shader does not return `{point}`"))
                };
            }
            let parameters = self.checker.signature(entry.main.function).parameters;
            if let Some(position) = parameters.iter().position(|parameter| parameter.ty == ty) {
                return entry.main.arguments[position].clone();
            }
        }
        let count = count.as_int().unwrap_or(1) as u32;
        if let Some(&(_, mode, _)) =
            PRIMITIVES.iter().find(|primitive| entry.stage == Stage::Geometry && primitive.2 == count)
        {
            entry.add_mode(mode, None);
        }
        Argument::Vertices(self.flatten(
            &mut entry.varyings,
            point,
            Origin { flow: Flow::Input, rate: Rate::Vertex(count), ..origin },
        ))
    }

    fn describe_primitive(&mut self, entry: &mut EntryInterface<'a>, ty: Ty<'a>, origin: Origin<'a>) -> Argument {
        let (word, mode, count) =
            PRIMITIVES.into_iter().find(|(word, ..)| origin.decl.syntax.modifiers.has(word)).unwrap_or(PRIMITIVES[0]);
        if PRIMITIVES.iter().any(|&(_, other, _)| other != mode && entry.has_mode(other)) {
            return self.refuse(origin.decl.syntax, "a geometry shader takes one kind of primitive");
        }
        entry.add_mode(mode, None);
        match fixed_array(ty) {
            Some((vertex, length)) if length == count || !holds_data(self.checker, vertex) => {
                Argument::Vertices(self.flatten(
                    &mut entry.varyings,
                    vertex,
                    Origin { flow: Flow::Input, rate: Rate::Vertex(count), ..origin },
                ))
            }
            _ => self.refuse(origin.decl.syntax, format!("a `{word}` is an array of {count}")),
        }
    }

    fn describe_stream(
        &mut self,
        entry: &mut EntryInterface<'a>,
        earlier: &[Argument],
        parameter: &Parameter<'a>,
        origin: Origin<'a>,
    ) -> Argument {
        let (mode, vertex) = match parameter.ty.builtin() {
            _ if parameter.direction == Direction::In => {
                return self.refuse(origin.decl.syntax, "an output stream must be `inout`");
            }
            Some((BuiltinType::PointStream, &[vertex])) => (ExecutionMode::OutputPoints, vertex),
            Some((BuiltinType::LineStream, &[vertex])) => (ExecutionMode::OutputLineStrip, vertex),
            Some((_, &[vertex])) => (ExecutionMode::OutputTriangleStrip, vertex),
            _ => return self.refuse(origin.decl.syntax, "an output stream needs a type of vertex"),
        };
        let number = earlier.iter().filter(|argument| matches!(argument, Argument::Stream { .. })).count() as u32;
        if number > 0 && !entry.has_mode(mode) {
            return self.refuse(origin.decl.syntax, "all streams of a geometry shader must give one kind of primitive");
        }
        entry.add_mode(mode, None);
        Argument::Stream {
            number,
            vertex: self.flatten(&mut entry.varyings, vertex, Origin { stream: number, ..origin }),
        }
    }

    fn describe_mesh_output(
        &mut self,
        entry: &mut EntryInterface<'a>,
        earlier: &[Argument],
        parameter: &Parameter<'a>,
        role: MeshRole,
        origin: Origin<'a>,
    ) -> Argument {
        let wrapped = parameter.ty.builtin().map(|_| self.checker.fields(parameter.ty)[0].ty);
        let Some((element, count)) =
            fixed_array(wrapped.unwrap_or(parameter.ty)).filter(|(element, _)| fixed_array(*element).is_none())
        else {
            return self.refuse(origin.decl.syntax, "a mesh shader's output must be an array of one dimension");
        };
        if wrapped.is_none() && parameter.direction != Direction::Out && parameter.direction != Direction::Ref {
            return self.refuse(origin.decl.syntax, "a mesh shader's output must be an `out` parameter");
        }
        let mode =
            if role == MeshRole::Vertices { ExecutionMode::OutputVertices } else { ExecutionMode::OutputPrimitivesEXT };
        let has_indices = earlier.iter().any(|argument| matches!(argument, Argument::MeshIndices(_)));
        if role == MeshRole::Vertices && entry.has_mode(mode) || role == MeshRole::Indices && has_indices {
            return self.refuse(origin.decl.syntax, "a mesh shader has one array of vertices, and one of indices");
        }
        if entry.operand_of(mode).is_some_and(|known| known != count) {
            let message = format!(
                "`{}` has {count} elements, but the indices and the primitives must be equally many",
                origin.name
            );
            return self.refuse(entry.main.function.decl.syntax, message);
        }
        entry.add_mode(mode, Some(count));
        let rate = match role {
            MeshRole::Vertices => Rate::Vertex(count),
            MeshRole::Primitives => Rate::Primitive(count),
            MeshRole::Indices => return self.describe_mesh_indices(entry, element, origin.decl.syntax),
        };
        Argument::MeshElements(self.flatten(&mut entry.varyings, element, Origin { rate, ..origin }))
    }

    fn describe_mesh_indices(
        &mut self,
        entry: &EntryInterface<'a>,
        element: Ty<'a>,
        syntax: &'a ast::Decl<'a>,
    ) -> Argument {
        let (built_in, corners, expected) = match () {
            () if entry.has_mode(ExecutionMode::OutputPoints) => (BuiltIn::PrimitivePointIndicesEXT, 1, "uint"),
            () if entry.has_mode(ExecutionMode::OutputLinesEXT) => (BuiltIn::PrimitiveLineIndicesEXT, 2, "uint2"),
            () => (BuiltIn::PrimitiveTriangleIndicesEXT, 3, "uint3"),
        };
        match element.as_numeric() {
            Some((scalar, shape))
                if scalar.class() == ScalarClass::Unsigned && scalar.bits() == 32 && shape.count() == corners =>
            {
                Argument::MeshIndices(built_in)
            }
            _ => self.refuse(syntax, format!("the indices of this topology are `{expected}`, not `{element}`")),
        }
    }

    fn describe_ray_argument(
        &mut self,
        stage: Stage,
        earlier: &[Argument],
        parameter: &Parameter<'a>,
        syntax: &'a ast::Decl<'a>,
    ) -> Argument {
        let is_written = matches!(parameter.direction, Direction::Out | Direction::InOut);
        let storage = match (stage, is_written) {
            (Stage::AnyHit | Stage::ClosestHit | Stage::Miss, true) => StorageClass::IncomingRayPayloadKHR,
            (Stage::AnyHit | Stage::ClosestHit, false) => StorageClass::HitAttributeKHR,
            (Stage::Callable, true) => StorageClass::IncomingCallableDataKHR,
            (Stage::Miss | Stage::Callable, false) => return self.refuse(syntax, "a payload must be `inout`"),
            _ => return self.refuse(syntax, format!("a {} shader takes no parameters", stage.name())),
        };
        if earlier.iter().any(|argument| matches!(argument, Argument::Payload(other) if *other == storage)) {
            return self.refuse(syntax, "a ray tracing shader has one payload, and one set of attributes");
        }
        Argument::Payload(storage)
    }

    fn check_stage_needs(&mut self, entry: &mut EntryInterface<'a>) {
        let arguments = || entry.main.arguments.iter().chain(entry.globals.iter().map(|(_, argument)| argument));
        let has = |wanted: fn(&Argument) -> bool| arguments().any(wanted);
        let missing = match entry.stage {
            Stage::Geometry if !has(|argument| matches!(argument, Argument::Stream { .. })) => "an output stream",
            Stage::Geometry if !has(|argument| matches!(argument, Argument::Vertices(_))) => {
                if self.rules.assumes_triangles {
                    return entry.add_mode(ExecutionMode::Triangles, None);
                }
                "an input primitive"
            }
            Stage::Mesh if !entry.has_mode(ExecutionMode::OutputVertices) => "an array of `vertices`",
            Stage::Mesh if !has(|argument| matches!(argument, Argument::MeshIndices(_))) => "an array of `indices`",
            _ => return,
        };
        if !self.checker.diagnostics.iter().any(|diagnostic| diagnostic.code == codes::ENTRY_SIGNATURE) {
            let decl = entry.main.function.decl;
            self.report(
                codes::ENTRY_SIGNATURE,
                decl.span(),
                format!("the {} shader `{}` needs {missing}", entry.stage.name(), decl.name),
            );
        }
    }

    fn refuse(&mut self, syntax: &'a ast::Decl<'a>, message: impl Into<String>) -> Argument {
        self.report(codes::ENTRY_SIGNATURE, syntax.name.span, message);
        Argument::Varying { input: None, output: None }
    }
}

impl EntryInterface<'_> {
    pub fn operand_of(&self, mode: ExecutionMode) -> Option<u32> {
        self.modes.iter().find(|known| known.0 == mode)?.1
    }
}

fn fixed_array(ty: Ty<'_>) -> Option<(Ty<'_>, u32)> {
    let TyKind::Array(element, length) = ty.kind() else { return None };
    Some((element, length?.as_int()?.try_into().ok()?))
}

fn is_array_of_structs(ty: Ty<'_>) -> bool {
    ty != ty.without_arrays() && matches!(ty.without_arrays().kind(), TyKind::Struct(_))
}

fn mesh_role(syntax: &ast::Decl<'_>, builtin: Option<BuiltinType>) -> Option<MeshRole> {
    let roles = [
        ("vertices", BuiltinType::OutputVertices, MeshRole::Vertices),
        ("primitives", BuiltinType::OutputPrimitives, MeshRole::Primitives),
        ("indices", BuiltinType::OutputIndices, MeshRole::Indices),
    ];
    roles
        .into_iter()
        .find(|&(word, wrapper, _)| syntax.modifiers.has(word) || builtin == Some(wrapper))
        .map(|(.., role)| role)
}

/// Whether a parameter of a ray tracing shader names a built-in, rather than its payload or attributes.
fn is_system_value<'a>(syntax: &'a ast::Decl<'a>) -> bool {
    let names = ["SV_PrimitiveID", "SV_DeviceIndex"];
    super::attributes::semantic(syntax)
        .is_some_and(|(semantic, _)| names.iter().any(|name| name.eq_ignore_ascii_case(semantic)))
}
