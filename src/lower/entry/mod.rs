//! Wraps each entry point in a function without parameters, which reads the stage's inputs, calls the user's
//! function and writes the outputs.

mod access;
mod modes;
mod variables;

pub(super) use access::StagePlace;

use super::{Lowerer, Place, Result};
use crate::check::tree::{Body, Direction, ExprKind, Parameter, Storage};
use crate::interface::{Argument, Call, EntryInterface, Flow, VaryingTree};
use crate::ir::{self, Hint, Type, Value};
use crate::library::Intrinsic;
use crate::options::Stage;
use crate::types::Ty;
use spirv::{BuiltIn, Op, StorageClass};
use std::rc::Rc;
use variables::StageVariables;

/// An output stream of a geometry shader.
#[derive(Clone)]
pub(super) struct Stream<'a> {
    pub ty: Ty<'a>,
    /// Its number, where the shader has several.
    pub number: Option<u32>,
    pub vertex: Place<'a>,
}

/// The entry point that is being wrapped.
struct Wrapper<'a, 'l> {
    entry: &'l EntryInterface<'a>,
    variables: Rc<StageVariables<'a>>,
    first_stream: u32,
    /// Which control point a hull shader's invocation writes.
    control_point: Option<Value>,
}

impl<'a, 'l> Lowerer<'a, 'l> {
    pub(super) fn entry_points(&mut self) -> Result<()> {
        self.place_task_payloads()?;
        // Functions are shared between entry points, so all streams are known before any is lowered.
        let entries = self.interface.entry_points.iter();
        let wrappers: Vec<_> = entries.map(|entry| self.prepare(entry)).collect::<Result<_>>()?;
        wrappers.into_iter().try_for_each(|wrapper| self.wrap(wrapper))
    }

    fn prepare(&mut self, entry: &'l EntryInterface<'a>) -> Result<Wrapper<'a, 'l>> {
        let variables = Rc::new(self.stage_variables(entry)?);
        let first_stream = self.resources.streams.len() as u32;
        let parameters = self.checker.signature(entry.main.function).parameters;
        let has_several =
            entry.main.arguments.iter().any(|argument| matches!(argument, Argument::Stream { number: 1.., .. }));
        for (argument, parameter) in entry.main.arguments.iter().zip(parameters) {
            if let (Argument::Stream { number, vertex }, Some((_, &[ty]))) = (argument, parameter.ty.builtin()) {
                let vertex = StagePlace::of(ty, &variables, vertex, None, Flow::Output);
                self.resources.streams.push(Stream {
                    ty: parameter.ty,
                    number: has_several.then_some(*number),
                    vertex,
                });
            }
        }
        Ok(Wrapper { entry, variables, first_stream, control_point: None })
    }

    fn wrap(&mut self, mut wrapper: Wrapper<'a, 'l>) -> Result<()> {
        let (entry, span) = (wrapper.entry, wrapper.entry.main.function.decl.span());
        let suspended = self.begin_function(&entry.name, span);
        self.locate(span);
        self.preserve_descriptors()?;
        self.locate(span);
        let modes = self.execution_modes(entry)?;
        self.read_global_inputs(&wrapper)?;
        self.initialize_statics()?;
        if entry.stage == Stage::Hull {
            let invocation = wrapper.variables.input(BuiltIn::InvocationId);
            let invocation =
                invocation.unwrap_or_else(|| self.builder.built_in_input(BuiltIn::InvocationId, Type::UINT));
            wrapper.control_point = Some(self.builder.load(invocation.into()));
        }
        if entry.is_interlocked {
            self.builder.emit_void(Op::BeginInvocationInterlockEXT, &[]);
        }
        self.call_from_pipeline(&wrapper, &entry.main)?;
        self.write_global_outputs(&wrapper)?;
        if entry.is_interlocked {
            self.builder.emit_void(Op::EndInvocationInterlockEXT, &[]);
        }
        if let Some((call, control_point)) = entry.patch_constants.as_ref().zip(wrapper.control_point.take()) {
            self.call_once_for_patch(&wrapper, call, control_point)?;
        }
        let function = self.finish_function(suspended);
        let (name, model) = (entry.name.clone(), modes::execution_model(entry.stage));
        let mut interface =
            if self.options.preserve_interface { wrapper.variables.all() } else { wrapper.variables.outputs() };
        if self.options.optimization == 0 && entry.stage.is_ray_tracing() {
            interface.extend(self.inputs_named_from(function));
        }
        self.builder.entry_points.push(ir::EntryPoint { name, model, function, modes, interface, span });
        Ok(())
    }

    /// Unoptimised, a ray's values stay inputs even where nothing comes of them, so that a debugger can show them.
    fn inputs_named_from(&self, root: ir::FunctionId) -> Vec<ir::GlobalId> {
        let functions = self.builder.call_tree(root).into_iter().map(|id| &self.builder.functions[id]);
        let operands = functions.flat_map(|function| {
            function.reachable_instructions().into_iter().flat_map(|local| function.operands(local))
        });
        let globals = operands.filter_map(|operand| operand.as_global());
        globals.filter(|&global| self.builder.storage(global) == StorageClass::Input).collect()
    }

    fn read_global_inputs(&mut self, wrapper: &Wrapper<'a, 'l>) -> Result<()> {
        for (global, argument) in &wrapper.entry.globals {
            let variable = self.global(*global)?;
            let input = match argument {
                Argument::Varying { input: Some(input), .. } => {
                    StagePlace::of(variable.ty, &wrapper.variables, input, None, Flow::Input)
                }
                Argument::Vertices(vertex) => StagePlace::of_all(variable.ty, &wrapper.variables, vertex, Flow::Input),
                _ => continue,
            };
            let value = self.read(&input)?;
            self.write(&variable, value)?;
        }
        Ok(())
    }

    fn write_global_outputs(&mut self, wrapper: &Wrapper<'a, 'l>) -> Result<()> {
        for (global, argument) in &wrapper.entry.globals {
            if let Argument::Varying { output: Some(output), .. } = argument {
                let variable = self.global(*global)?;
                self.write_outputs(wrapper, output, &variable)?;
            }
        }
        Ok(())
    }

    /// The first invocation runs the patch constant function, once all have written their control points.
    fn call_once_for_patch(&mut self, wrapper: &Wrapper<'a, 'l>, call: &Call<'a>, control_point: Value) -> Result<()> {
        let operands =
            [spirv::Scope::Workgroup as u32, spirv::Scope::Invocation as u32, 0].map(|it| self.builder.uint(it));
        self.builder.emit_void(Op::ControlBarrier, &operands);
        let is_first = self.builder.compare(Op::IEqual, control_point, operands[2]);
        let label = self.builder.begin_if(is_first, Hint::None);
        self.call_from_pipeline(wrapper, call)?;
        self.builder.next_arm(label);
        self.builder.end(label);
        Ok(())
    }

    fn call_from_pipeline(&mut self, wrapper: &Wrapper<'a, 'l>, call: &Call<'a>) -> Result<()> {
        let signature = self.checker.signature(call.function);
        let mut arguments = Vec::new();
        for (argument, parameter) in call.arguments.iter().zip(signature.parameters) {
            arguments.push(self.pipeline_argument(wrapper, argument, parameter)?);
        }
        let result = if wrapper.entry.stage == Stage::Mesh {
            let function = self.checker.function(call.function);
            self.in_place(function, arguments.clone())?
        } else {
            self.call(call.function, &arguments)?
        };
        self.locate(call.function.decl.span());
        self.write_outputs(wrapper, &call.result, &result)?;
        for (argument, place) in call.arguments.iter().zip(&arguments) {
            if let Argument::Varying { output: Some(output), .. } = argument {
                self.write_outputs(wrapper, output, place)?;
            }
        }
        Ok(())
    }

    fn write_outputs(&mut self, wrapper: &Wrapper<'a, 'l>, outputs: &VaryingTree, source: &Place<'a>) -> Result<()> {
        let value = self.read(source)?;
        self.write(&StagePlace::of(source.ty, &wrapper.variables, outputs, wrapper.control_point, Flow::Output), value)
    }

    fn pipeline_argument(
        &mut self,
        wrapper: &Wrapper<'a, 'l>,
        argument: &Argument,
        parameter: &Parameter<'a>,
    ) -> Result<Place<'a>> {
        let ty = parameter.ty;
        let value = match argument {
            Argument::Uniform { source, member } => {
                let place = self.uniform_place(ty, source, *member)?;
                self.read(&place)?
            }
            Argument::Varying { input: Some(input), .. } => {
                let place = StagePlace::of(ty, &wrapper.variables, input, None, Flow::Input);
                if parameter.direction == Direction::In && self.reinterpolates() {
                    return Ok(place);
                }
                self.read(&place)?
            }
            Argument::Varying { input: None, .. } => self.first_or_undefined(&[], ty)?,
            Argument::Vertices(vertex) => {
                self.read(&StagePlace::of_all(ty, &wrapper.variables, vertex, Flow::Input))?
            }
            Argument::Stream { number, .. } => {
                let (lowered, position) = (self.ty(ty)?, self.builder.uint(wrapper.first_stream + number));
                self.builder.construct(lowered, &[position])
            }
            Argument::MeshElements(element) => {
                return Ok(StagePlace::of_all(ty, &wrapper.variables, element, Flow::Output));
            }
            &Argument::MeshIndices(built_in) => return self.mesh_indices(ty, built_in),
            &Argument::Payload(storage) => {
                let lowered = self.ty(ty)?;
                let span = parameter.syntax.map_or(self.span(), |syntax| syntax.name.span);
                return Ok(Place::pointer(
                    ty,
                    self.builder.add_global(parameter.name.as_str(), lowered, storage, span).into(),
                ));
            }
        };
        let is_written = matches!(parameter.direction, Direction::Out | Direction::InOut | Direction::Ref);
        Ok(if is_written { self.temporary(ty, value) } else { Place::value(ty, value) })
    }

    /// Whether some function needs to know which input a value came from.
    fn reinterpolates(&self) -> bool {
        let mut functions = self.checker.reached_functions().iter();
        functions.any(|it| matches!(it.body, Body::Intrinsic(Intrinsic::Interpolate | Intrinsic::AttributeAtVertex)))
    }

    /// Moves each groupshared variable that `DispatchMesh` hands on into the storage class of task payloads.
    fn place_task_payloads(&mut self) -> Result<()> {
        if !self.interface.entry_points.iter().any(|entry| entry.stage == Stage::Task) {
            return Ok(());
        }
        let mut payloads = Vec::new();
        for function in self.checker.reached_functions() {
            function.for_each_expr(&mut |expr| {
                if let ExprKind::Call(&callee, &[_, _, _, payload]) = expr.kind
                    && let ExprKind::Global(global) = payload.kind
                    && callee.decl.is_library()
                    && callee.decl.name.as_str() == "DispatchMesh"
                {
                    payloads.push((global, payload.ty));
                }
            });
        }
        for (global, ty) in payloads {
            if self.checker.storage(global.decl) == Storage::GroupShared && !self.globals.contains_key(&global) {
                let (lowered, storage) = (self.ty(ty)?, StorageClass::TaskPayloadWorkgroupEXT);
                let variable = self.builder.add_global(global.decl.name.as_str(), lowered, storage, global.decl.span());
                self.globals.insert(global, Place::pointer(ty, variable.into()));
            }
        }
        Ok(())
    }
}
