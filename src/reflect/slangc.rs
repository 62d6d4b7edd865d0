//! Reflection in the form of `slangc -reflection-json`. A resource inside a struct is a parameter of its own here.

use super::table::json_name;
use super::{Attribute, Binding, DescriptorType, EntryPoint, Member, Reflection, Scalar, StageVariable, Type};
use serde_json::{Value as Json, json};

pub(crate) fn render(reflection: &Reflection) -> Json {
    let writer = Writer(reflection);
    let bindings = reflection.bindings.iter().map(|binding| writer.binding(binding));
    let push_constants = reflection.push_constants.iter().enumerate().map(|(index, block)| {
        json!({"name": block.name, "binding": {"kind": "pushConstantBuffer", "index": index}, "type": writer.constant_buffer(&block.contents)})
    });
    let constants = reflection.specialization_constants.iter().map(|constant| {
        json!({"name": constant.name, "binding": {"kind": "specializationConstant", "index": constant.id}, "type": scalar(constant.scalar)})
    });
    let parameters: Vec<_> = bindings.chain(push_constants).chain(constants).collect();
    json!({"parameters": parameters, "entryPoints": Vec::from_iter(reflection.entry_points.iter().map(|entry| writer.entry_point(entry)))})
}

struct Writer<'r>(&'r Reflection);

impl Writer<'_> {
    fn binding(&self, binding: &Binding) -> Json {
        let ty = match (binding.descriptor_type, &binding.contents) {
            (DescriptorType::UniformBuffer, Some(contents)) => self.constant_buffer(contents),
            (DescriptorType::Sampler, _) => json!({"kind": "samplerState"}),
            _ => self.resource(binding),
        };
        let ty = match binding.count {
            Some(1) => ty,
            count => json!({"kind": "array", "elementCount": count.unwrap_or(0), "elementType": ty}),
        };
        with_attributes(json!({"name": binding.name, "binding": slot(binding), "type": ty}), &binding.attributes)
    }

    fn constant_buffer(&self, contents: &Type) -> Json {
        let size = if let Type::Struct { index } = *contents { self.0.structs[index].size } else { 0 };
        let layout = json!({"type": self.ty(contents), "binding": {"kind": "uniform", "offset": 0, "size": size}});
        json!({"kind": "constantBuffer", "elementType": self.ty(contents), "elementVarLayout": layout})
    }

    fn resource(&self, binding: &Binding) -> Json {
        let name = binding.source_type.split('<').next().unwrap_or_default();
        let (shape, result) = match (binding.descriptor_type, binding.contents.as_ref()) {
            (DescriptorType::StorageBuffer, Some(Type::Array { element, .. })) => {
                ("structuredBuffer".to_owned(), Some(&**element))
            }
            (DescriptorType::StorageBuffer, _) => ("byteAddressBuffer".to_owned(), None),
            (DescriptorType::AccelerationStructure, _) => ("accelerationStructure".to_owned(), None),
            (DescriptorType::UniformTexelBuffer | DescriptorType::StorageTexelBuffer, texel) => {
                ("textureBuffer".to_owned(), texel)
            }
            (_, texel) => {
                let dimensions = ["1D", "3D", "Cube"].into_iter().find(|dimensions| name.contains(dimensions));
                (format!("texture{}", dimensions.unwrap_or("2D")), texel)
            }
        };
        let mut resource = json!({"kind": "resource", "baseShape": shape});
        let flags = [
            ("array", name.ends_with("Array")),
            ("multisample", name.contains("MS")),
            ("combined", binding.descriptor_type == DescriptorType::CombinedImageSampler),
        ];
        flags.into_iter().filter(|&(_, holds)| holds).for_each(|(flag, _)| resource[flag] = true.into());
        if binding.is_writable {
            resource["access"] = "readWrite".into();
        }
        result.into_iter().for_each(|result| resource["resultType"] = self.ty(result));
        resource
    }

    fn ty(&self, ty: &Type) -> Json {
        match ty {
            Type::Scalar { scalar: element } => scalar(*element),
            Type::Vector { scalar: element, count } => {
                json!({"kind": "vector", "elementCount": count, "elementType": scalar(*element)})
            }
            Type::Matrix { scalar: element, rows, columns, .. } => {
                json!({"kind": "matrix", "rowCount": rows, "columnCount": columns, "elementType": scalar(*element)})
            }
            Type::Array { element, length, stride } => {
                json!({"kind": "array", "elementCount": length.unwrap_or(0), "elementType": self.ty(element), "uniformStride": stride})
            }
            Type::Struct { index } => {
                let described = &self.0.structs[*index];
                json!({"kind": "struct", "name": described.name, "fields": Vec::from_iter(described.members.iter().map(|member| self.field(member)))})
            }
            Type::Pointer { target } => json!({"kind": "pointer", "valueType": target}),
        }
    }

    fn field(&self, member: &Member) -> Json {
        let stride = match member.ty {
            Type::Vector { scalar, .. } => scalar.size(),
            Type::Array { stride, .. } => stride,
            _ => 0,
        };
        let binding = json!({"kind": "uniform", "offset": member.offset, "size": member.size, "elementStride": stride});
        with_attributes(
            json!({"name": member.name, "type": self.ty(&member.ty), "binding": binding}),
            &member.attributes,
        )
    }

    fn entry_point(&self, entry: &EntryPoint) -> Json {
        let variables = |variables: &[StageVariable], kind| {
            Vec::from_iter(variables.iter().map(|variable| self.variable(variable, entry, kind)))
        };
        let used = |binding: &Binding| {
            let mut place = slot(binding);
            place["used"] = u8::from(binding.used_by.contains(&entry.name)).into();
            json!({"name": binding.name, "binding": place})
        };
        let (parameters, bindings) =
            (variables(&entry.inputs, "varyingInput"), Vec::from_iter(self.0.bindings.iter().map(used)));
        let mut json =
            json!({"name": entry.name, "stage": entry.stage.name(), "parameters": parameters, "bindings": bindings});
        match &variables(&entry.outputs, "varyingOutput")[..] {
            [] => {}
            [only] => json["result"] = only.clone(),
            fields => json["result"] = json!({"type": {"kind": "struct", "fields": fields}}),
        }
        entry.workgroup_size.into_iter().for_each(|size| json["threadGroupSize"] = json!(size));
        with_attributes(json, &entry.attributes)
    }

    fn variable(&self, variable: &StageVariable, entry: &EntryPoint, kind: &str) -> Json {
        let mut json = json!({"name": variable.name, "type": self.ty(&variable.ty)});
        if let Some(location) = variable.location {
            (json["stage"], json["binding"]) = (entry.stage.name().into(), json!({"kind": kind, "index": location}));
        }
        if let Some(semantic) = &variable.semantic {
            let name = semantic.trim_end_matches(|character: char| character.is_ascii_digit());
            json["semanticName"] = name.to_ascii_uppercase().into();
            if let Ok(index @ 1..) = semantic[name.len()..].parse::<u32>() {
                json["semanticIndex"] = index.into();
            }
        }
        json
    }
}

fn scalar(scalar: Scalar) -> Json {
    json!({"kind": "scalar", "scalarType": json_name(&scalar)})
}

fn slot(binding: &Binding) -> Json {
    let mut slot = json!({"kind": "descriptorTableSlot", "index": binding.binding});
    if binding.set != 0 {
        slot["space"] = binding.set.into();
    }
    slot
}

fn with_attributes(mut json: Json, attributes: &[Attribute]) -> Json {
    if !attributes.is_empty() {
        json["userAttribs"] = json!(attributes);
    }
    json
}
