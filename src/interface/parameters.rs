//! Takes shader parameters apart into descriptors and blocks.

use super::attributes::{any_attribute, calls, element_order, integer_argument, spelling};
use super::binding::{Request, Wish};
use super::layout::{holds_data, holds_resource, named_layout};
use super::{
    Block, BlockClass, Builder, Count, Descriptor, DescriptorId, DescriptorKind, Parameter, Source, Specialization,
    codes, texture_shape,
};
use crate::check::{Field, Storage};
use crate::diagnostics::{Diagnostic, LIMIT};
use crate::library::BuiltinType;
use crate::options::dialect::{BindingScheme, LayoutRule};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Ty, TyKind};
use std::rc::Rc;

/// How many descriptors an array may be taken apart into.
const MOST_SEPARATE_ELEMENTS: i64 = 1 << 16;
pub(super) const PUSH_CONSTANT: [&str; 3] = ["vk_push_constant", "push_constant", "layout_push_constant"];
const SHADER_RECORD: [&str; 6] = [
    "vk_shader_record_ext",
    "vk_shader_record_nv",
    "vk_shader_record",
    "shader_record",
    "layout_shaderRecordEXT",
    "layout_shaderRecordNV",
];

/// What the parts of a parameter inherit on the way down.
#[derive(Clone)]
pub(super) struct Path<'a> {
    pub name: String,
    pub decl: Option<&'a Decl<'a>>,
    pub span: Span,
    count: Count<'a>,
    /// The request for bindings that its descriptors join.
    request: usize,
    /// The request of the whole parameter, which numbers the sets of the parameter blocks in it.
    root: usize,
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn declare_parameters(&mut self) {
        let mut loose = Vec::new();
        let mut loose_request =
            (self.rules.bindings == BindingScheme::ByParameter).then(|| self.request(Wish::default()));
        let mut constants = Vec::new();
        for decl in self.ordered_parameters() {
            let ty = self.checker.variable_type(DeclRef::plain(decl));
            if self.checker.storage(decl) == Storage::Specialization {
                constants.push((decl, ty));
                continue;
            }
            let class = self.special_class(decl.syntax, ty);
            if class.is_none() && holds_data(self.checker, ty) {
                let matrix_order = self.checker.matrix_order(decl);
                let field = Field { name: decl.name, ty, decl: Some(decl), is_base: false, matrix_order };
                loose.push((self.interface.parameters.len(), field));
                loose_request = loose_request.or_else(|| Some(self.request(Wish::default())));
            }
            let wish = self.read_wish(decl, ty);
            let source = self.declare(decl, ty, class, wish);
            self.interface.parameter_positions.insert(decl, self.interface.parameters.len());
            self.interface.parameters.push(Parameter { decl, ty, source, member: None });
        }
        self.gather_loose_variables(&loose, loose_request);
        self.number_specializations(&constants);
        self.check_push_constants();
    }

    /// slangc takes a module before those that it imports, and a namespace after what stands beside it.
    fn ordered_parameters(&self) -> Vec<&'a Decl<'a>> {
        let mut parameters = self.checker.shader_parameters();
        if self.rules.bindings == BindingScheme::ByParameter {
            let ranks = self.checker.module_ranks();
            parameters.sort_by_key(|decl| (ranks.get(decl.module.0 as usize).copied(), decl.ancestors().count()));
        }
        parameters
    }

    /// Of all that places a global, slangc heeds only `vk::binding` here, and hosts are written against that.
    pub(super) fn declare_entry_uniform(&mut self, decl: &'a Decl<'a>, ty: Ty<'a>) -> Source {
        let attributes = [any_attribute(decl.syntax, &PUSH_CONSTANT), any_attribute(decl.syntax, &SHADER_RECORD)];
        let attributes = attributes.into_iter().flatten().map(|attribute| (spelling(attribute), attribute.name.span));
        let registers = calls(decl.syntax, "register").map(|(_, span)| ("register".to_owned(), span));
        for (name, span) in attributes.chain(registers) {
            self.report(
                codes::IGNORED_PLACEMENT,
                span,
                format!("`{name}` has no effect on an entry point's parameter"),
            );
        }
        let wish = Wish { register: None, ..self.read_wish(decl, ty) };
        self.declare(decl, ty, None, wish)
    }

    /// Takes apart a global variable, or a parameter of an entry point.
    fn declare(&mut self, decl: &'a Decl<'a>, ty: Ty<'a>, class: Option<BlockClass>, wish: Wish) -> Source {
        let syntax = decl.syntax;
        if let Some(span) = wish.attribute.filter(|_| self.rules.bindings == BindingScheme::ByResource) {
            if class.is_some() {
                self.report(codes::BINDING, span, "push constants and shader records have no binding");
            } else if !holds_resource(self.checker, ty) {
                let message = format!(
                    "`{}` is no resource: it joins `$Globals`, and has no binding of its own",
                    syntax.name.name
                );
                self.report(codes::BINDING, span, message);
            }
        }
        let request = self.request(wish);
        let name = syntax.name.name.as_str().to_owned();
        let path = Path { name, decl: Some(decl), span: syntax.name.span, count: Count::One, request, root: request };
        match (class, ty.builtin()) {
            (None, _) => self.split(ty, &path),
            (Some(class), Some((BuiltinType::ConstantBuffer, arguments))) => {
                self.split_group(arguments[0], class, named_layout(arguments), &path)
            }
            (Some(class), _) => self.split_group(ty, class, None, &path),
        }
    }

    fn special_class(&mut self, syntax: &'a ast::Decl<'a>, ty: Ty<'a>) -> Option<BlockClass> {
        let push_constant = any_attribute(syntax, &PUSH_CONSTANT).map(|found| (found, BlockClass::PushConstant));
        let shader_record = any_attribute(syntax, &SHADER_RECORD).map(|found| (found, BlockClass::ShaderRecord));
        let (attribute, class) = push_constant.or(shader_record)?;
        let builtin = ty.without_arrays().builtin().map(|(builtin, _)| builtin);
        let is_buffer = builtin == Some(BuiltinType::ConstantBuffer) && ty.builtin().is_some();
        if !is_buffer && builtin.is_some_and(BuiltinType::is_resource) {
            let message = format!("`{}` suits a struct or a constant buffer, not `{ty}`", spelling(attribute));
            self.report(codes::ATTRIBUTE, attribute.name.span, message);
            return None;
        }
        Some(class)
    }

    fn split(&mut self, ty: Ty<'a>, path: &Path<'a>) -> Source {
        if !holds_resource(self.checker, ty) {
            return Source::Data;
        }
        match (ty.kind(), ty.builtin()) {
            (TyKind::Array(element, length), _) => self.split_array(element, length, path),
            (_, Some((BuiltinType::ConstantBuffer, arguments))) => {
                self.split_group(arguments[0], BlockClass::Uniform, named_layout(arguments), path)
            }
            (_, Some((builtin @ (BuiltinType::TextureBuffer | BuiltinType::StorageBlock), arguments))) => {
                self.split_group(arguments[0], BlockClass::of(builtin), named_layout(arguments), path)
            }
            (_, Some((BuiltinType::ParameterBlock, arguments))) => {
                let request = self.request(Wish::default());
                self.requests[path.root].sets.push(request);
                self.split_group(arguments[0], BlockClass::Uniform, None, &Path { request, ..path.clone() })
            }
            (_, Some((builtin, _))) => Source::Resource(self.add_resource(ty, builtin, path)),
            _ => self.split_struct(ty, path),
        }
    }

    fn split_struct(&mut self, ty: Ty<'a>, path: &Path<'a>) -> Source {
        let in_buffer = path.decl.is_some_and(|decl| decl.kind == DeclKind::Buffer);
        let (mut fields, mut members) = (Vec::new(), 0..);
        for field in self.checker.fields(ty) {
            let is_data = !holds_resource(self.checker, field.ty);
            let member = (is_data || holds_data(self.checker, field.ty)).then(|| members.next()).flatten();
            let source = match field.decl {
                _ if is_data => Source::Data,
                // To DXC, a resource in a `cbuffer` is a global like any other.
                Some(decl) if in_buffer && self.rules.bindings == BindingScheme::ByResource => {
                    let wish = self.read_wish(decl, field.ty);
                    self.declare(decl, field.ty, None, wish)
                }
                decl => {
                    self.split(field.ty, &Path { name: format!("{}.{}", path.name, field.name), decl, ..path.clone() })
                }
            };
            fields.push((source, member));
        }
        Source::Fields(fields.into())
    }

    fn split_array(&mut self, element: Ty<'a>, length: Option<Ty<'a>>, path: &Path<'a>) -> Source {
        let is_of_structs = element.without_arrays().builtin().is_none();
        let is_separate = self.rules.bindings == BindingScheme::ByResource
            && (is_of_structs || self.options.bindings.flatten_resource_arrays);
        let fixed = length.and_then(Ty::as_int);
        if let Some(length) = fixed.filter(|_| is_separate && path.count == Count::One) {
            if length > MOST_SEPARATE_ELEMENTS {
                self.report(
                    LIMIT,
                    path.span,
                    format!("an array cannot take more than {MOST_SEPARATE_ELEMENTS} bindings"),
                );
                return Source::Data;
            }
            let element_at =
                |index| self.split(element, &Path { name: format!("{}[{index}]", path.name), ..path.clone() });
            return Source::Elements((0..length).map(element_at).collect());
        }
        let count = match (path.count, length, fixed.and_then(|length| u32::try_from(length).ok())) {
            (Count::One, None, _) | (Count::Unbounded, _, Some(_)) => Count::Unbounded,
            (Count::One, _, Some(length)) => Count::Fixed(length),
            (Count::One, Some(length), None) => Count::Specialized(length),
            (Count::Fixed(outer), _, Some(length)) if outer.checked_mul(length).is_some() => {
                Count::Fixed(outer * length)
            }
            _ => {
                self.report(
                    codes::PARAMETER,
                    path.span,
                    "only the outermost array around a resource may lack a fixed length",
                );
                Count::Unbounded
            }
        };
        Source::Array(Rc::new(self.split(element, &Path { count, ..path.clone() })))
    }

    fn split_group(
        &mut self,
        contents: Ty<'a>,
        class: BlockClass,
        rule: Option<LayoutRule>,
        path: &Path<'a>,
    ) -> Source {
        let is_block_first = self.rules.bindings == BindingScheme::ByParameter;
        let has_block =
            holds_data(self.checker, contents) || !is_block_first && !holds_resource(self.checker, contents);
        if is_block_first {
            let block = has_block.then(|| self.add_group_block(contents, class, rule, path));
            return Source::Group(block, Rc::new(self.split(contents, path)));
        }
        let first_inner = self.requests.len();
        let inner = Rc::new(self.split(contents, path));
        let mut path = path.clone();
        if self.requests.len() > first_inner {
            let wish = std::mem::take(&mut self.requests[path.request].wish);
            path.request = self.request(wish);
        }
        Source::Group(has_block.then(|| self.add_group_block(contents, class, rule, &path)), inner)
    }

    fn add_group_block(
        &mut self,
        contents: Ty<'a>,
        class: BlockClass,
        rule: Option<LayoutRule>,
        path: &Path<'a>,
    ) -> DescriptorId {
        let type_name = match (self.rules.has_prefixed_names, class) {
            (false, _) => contents.to_string(),
            _ if path.decl.is_some_and(|decl| decl.kind == DeclKind::Buffer) => format!("type.{}", path.name),
            (true, BlockClass::Uniform) => format!("type.ConstantBuffer.{contents}"),
            (true, BlockClass::Storage | BlockClass::WritableStorage) => format!("type.TextureBuffer.{contents}"),
            (true, BlockClass::PushConstant) => format!("type.PushConstant.{contents}"),
            (true, BlockClass::ShaderRecord) => format!("type.ShaderRecordBufferKHR.{contents}"),
        };
        let rule = rule.unwrap_or(class.rule(self.rules));
        let order = path.decl.and_then(|decl| element_order(decl.syntax).or_else(|| self.checker.matrix_order(decl)));
        let block = Block::around(self.checker, &mut self.layouts, contents, class, rule, order);
        self.add_descriptor(DescriptorKind::Block(Block { type_name, ..block }), path)
    }

    /// Makes one block of variables that stand alone in the source. Each of `fields` takes bytes.
    pub(super) fn add_gathered_block(
        &mut self,
        name: &str,
        fields: &[Field<'a>],
        class: BlockClass,
        span: Span,
    ) -> DescriptorId {
        let rule =
            if class == BlockClass::Uniform { self.rules.uniform_layout } else { self.rules.entry_parameter_layout };
        let layout = self.layouts.place(self.checker, fields, rule);
        let type_name = if self.rules.has_prefixed_names { format!("type.{name}") } else { name.to_owned() };
        let size = layout.extent.size as u32;
        let block = Block { type_name, class, rule, members: layout.members, is_wrapper: false, size };
        self.interface.add(Descriptor::new(name.to_owned(), DescriptorKind::Block(block), Count::One, span))
    }

    fn gather_loose_variables(&mut self, loose: &[(usize, Field<'a>)], request: Option<usize>) {
        let (Some(&(first, _)), Some(request)) = (loose.first(), request) else { return };
        let name = if self.rules.has_prefixed_names { "$Globals" } else { "globalParams" };
        let fields: Vec<_> = loose.iter().map(|&(_, field)| field).collect();
        let block =
            self.add_gathered_block(name, &fields, BlockClass::Uniform, self.interface.parameters[first].decl.span());
        for (&(parameter, _), position) in loose.iter().zip(0..) {
            self.interface.parameters[parameter].member = Some((block, position));
        }
        self.requests[request].wish.slot = self.options.bindings.globals;
        self.requests[request].descriptors.push(block);
    }

    fn add_resource(&mut self, ty: Ty<'a>, builtin: BuiltinType, path: &Path<'a>) -> DescriptorId {
        let id = self.add_descriptor(DescriptorKind::Resource(ty), path);
        if let Some((texel, shape)) = texture_shape(ty) {
            let mut descriptor = self.interface.descriptor(id).clone();
            self.describe_texture(&mut descriptor, texel, shape);
            self.interface.descriptors[id.0] = descriptor;
        }
        if let (Some((_, &[element, ..])), Some(decl)) = (ty.builtin(), path.decl)
            && matches!(element.without_arrays().kind(), TyKind::Matrix(..))
        {
            let order = element_order(decl.syntax).or(decl.syntax.matrix_order);
            self.interface.descriptors[id.0].matrix_order = order.filter(|&order| order != self.options.matrix_order);
        }
        self.declare_counter(id, builtin, path.request);
        id
    }

    fn add_descriptor(&mut self, kind: DescriptorKind<'a>, path: &Path<'a>) -> DescriptorId {
        let mut descriptor = Descriptor::new(path.name.clone(), kind, path.count, path.span);
        descriptor.decl = path.decl;
        descriptor.is_combined = path.decl.is_some_and(|decl| decl.attribute("vk_combinedImageSampler").is_some());
        let takes_binding = descriptor.takes_binding();
        let id = self.interface.add(descriptor);
        if takes_binding {
            self.requests[path.request].descriptors.push(id);
        }
        id
    }

    pub(super) fn request(&mut self, wish: Wish) -> usize {
        self.requests.push(Request { wish, ..Request::default() });
        self.requests.len() - 1
    }

    /// Gives the constants that name no id the lowest free ones.
    fn number_specializations(&mut self, constants: &[(&'a Decl<'a>, Ty<'a>)]) {
        let mut explicit_id = |decl: &'a Decl<'a>| {
            integer_argument(
                self.checker,
                decl,
                any_attribute(decl.syntax, &["vk_constant_id", "layout_constant_id"])?,
                0,
            )
        };
        let ids: Vec<_> = constants.iter().map(|&(decl, _)| explicit_id(decl)).collect();
        let mut free = (0..).filter(|&id| !ids.contains(&Some(id)));
        for (&(decl, ty), id) in constants.iter().zip(&ids) {
            if !matches!(ty.kind(), TyKind::Scalar(_) | TyKind::Enum(..)) {
                self.report(
                    codes::PARAMETER,
                    decl.span(),
                    format!("a specialization constant must be a scalar, not `{ty}`"),
                );
            }
            let id = id.or_else(|| free.next()).unwrap_or_default();
            self.interface.specializations.push(Specialization { decl, ty, id });
        }
    }

    fn check_push_constants(&mut self) {
        let is_pushed = |descriptor: &&Descriptor<'a>| matches!(&descriptor.kind, DescriptorKind::Block(block) if block.class == BlockClass::PushConstant);
        let mut blocks = self.interface.descriptors.iter().filter(is_pushed);
        if let (BindingScheme::ByResource, Some(first), Some(second)) =
            (self.rules.bindings, blocks.next(), blocks.next())
        {
            let error =
                Diagnostic::new(codes::PARAMETER, second.span, "a shader can have only one block of push constants");
            self.checker.diagnostics.push(error.label(first.span, "the first is here"));
        }
    }
}
