//! Options that place resources in descriptor sets.

/// The letter of a Direct3D register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RegisterClass {
    B,
    S,
    T,
    U,
}

impl RegisterClass {
    pub fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            'b' => Some(Self::B),
            's' => Some(Self::S),
            't' => Some(Self::T),
            'u' => Some(Self::U),
            _ => None,
        }
    }
}

/// A place in a descriptor set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub set: u32,
    pub binding: u32,
}

/// `-fvk-t-shift AMOUNT SPACE` and its kin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BindingShift {
    pub class: RegisterClass,
    pub amount: i32,
    /// Absent for all spaces.
    pub space: Option<u32>,
}

/// `-fvk-bind-register`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RegisterBinding {
    pub class: RegisterClass,
    pub register: u32,
    pub space: u32,
    pub slot: Slot,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct BindingOptions {
    pub shifts: Vec<BindingShift>,
    /// Shifts resources that have no `register` too.
    pub shift_automatic: bool,
    pub registers: Vec<RegisterBinding>,
    /// `-auto-binding-space`: the set of resources that name none.
    pub default_set: Option<u32>,
    pub globals: Option<Slot>,
    pub resource_heap: Option<Slot>,
    pub sampler_heap: Option<Slot>,
    pub counter_heap: Option<Slot>,
    /// `-bindless-space-index`: the set of the arrays behind `DescriptorHandle`.
    pub bindless_set: Option<u32>,
    /// `-fspv-use-descriptor-heap`: heaps are those of `SPV_EXT_descriptor_heap`.
    pub native_heaps: bool,
    pub resource_heap_stride: Option<u32>,
    pub sampler_heap_stride: Option<u32>,
    pub unified_heap_stride: bool,
    pub flatten_resource_arrays: bool,
}

impl BindingOptions {
    /// The last shift given for this space, else the last one given for all spaces.
    pub fn shift(&self, class: RegisterClass, space: u32) -> Option<i32> {
        let last = |space| self.shifts.iter().rfind(|shift| shift.class == class && shift.space == space);
        last(Some(space)).or_else(|| last(None)).map(|shift| shift.amount)
    }
}
