//! Lowers shader parameters: their types, their variables, and the values that code sees.
//!
//! A texture or a sampler is its loaded image. A buffer is the pointer to its block, paired with the pointer to
//! its counter in a program that has counters. A constant buffer or a parameter block is the value of its contents.

mod heap;
mod layout;
mod parameter;
mod types;
mod variable;
mod view;

pub(super) use parameter::ParameterPlace;
pub(super) use view::descriptor_class;

use super::entry::Stream;
use crate::interface::{DescriptorId, Layouts};
use crate::ir::{GlobalId, Type, Value};
use crate::options::dialect::LayoutRule;
use crate::options::{MatrixOrder, Slot};
use crate::types::Ty;
use rustc_hash::FxHashMap;
use spirv::StorageClass;

/// What lowering remembers of the interface.
pub(super) struct State<'a> {
    pub layouts: Layouts<'a>,
    laid_out_structs: FxHashMap<(Ty<'a>, LayoutRule), Type>,
    variables: FxHashMap<DescriptorId, GlobalId>,
    /// The arrays that stand for heaps, by their pointers' types. A native heap has no slot.
    heaps: FxHashMap<(Option<Slot>, Type), GlobalId>,
    /// The types of resource that some declaration calls `globallycoherent`.
    coherent_types: Option<Vec<Ty<'a>>>,
    /// The blocks of counters and of other views of a buffer, by what they hold.
    plain_blocks: FxHashMap<Type, Type>,
    group_blocks: FxHashMap<Ty<'a>, Type>,
    /// The variables through which values reach other ray tracing shaders.
    pub ray_variables: FxHashMap<(StorageClass, Type), GlobalId>,
    /// The output streams of all geometry shaders. A stream's value is its position here.
    pub streams: Vec<Stream<'a>>,
    pub workgroup_size: Option<Value>,
}

impl State<'_> {
    pub fn new(matrix_order: MatrixOrder) -> Self {
        State {
            layouts: Layouts::new(matrix_order),
            laid_out_structs: FxHashMap::default(),
            variables: FxHashMap::default(),
            heaps: FxHashMap::default(),
            coherent_types: None,
            plain_blocks: FxHashMap::default(),
            group_blocks: FxHashMap::default(),
            ray_variables: FxHashMap::default(),
            streams: Vec::new(),
            workgroup_size: None,
        }
    }
}
