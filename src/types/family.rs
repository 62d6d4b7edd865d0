//! Sets of numeric types, which the library's built-in constraints stand for.

use super::{Scalar, ScalarClass, Shape};

/// Every type that has one of a set of elements in one of a set of shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    elements: u32,
    shapes: u8,
}

impl Family {
    pub const SCALAR: u8 = 1;
    pub const VECTOR: u8 = 2;
    pub const MATRIX: u8 = 4;
    pub const ALL: Family = Family { elements: u32::MAX, shapes: Self::SCALAR | Self::VECTOR | Self::MATRIX };

    /// Reads the arguments of `[__family("fiub", "svm", width)]`.
    pub fn parse(classes: &str, shapes: &str, width: Option<u32>) -> Family {
        let letters = |text: &str| text.bytes().fold(0u32, |set, letter| set | 1 << (letter % 32));
        let (classes, shapes) = (letters(classes), letters(shapes));
        let has = |set: u32, letter: u8| set & 1 << (letter % 32) != 0;
        let letter = |scalar: Scalar| match scalar.class() {
            ScalarClass::Float => b'f',
            ScalarClass::Signed => b'i',
            ScalarClass::Unsigned => b'u',
            ScalarClass::Bool => b'b',
        };
        let is_member = |scalar: &Scalar| has(classes, letter(*scalar)) && width.is_none_or(|w| w == scalar.bits());
        let named = [(b's', Self::SCALAR), (b'v', Self::VECTOR), (b'm', Self::MATRIX)];
        Family {
            elements: Scalar::ALL.into_iter().filter(is_member).map(|scalar| 1 << scalar as u32).sum(),
            shapes: named.into_iter().filter(|&(letter, _)| has(shapes, letter)).map(|(_, bit)| bit).sum(),
        }
    }

    pub fn of(scalar: Scalar, shape: Shape) -> Family {
        let shapes = match shape {
            Shape::Scalar => Self::SCALAR,
            Shape::Vector(_) => Self::VECTOR,
            Shape::Matrix(..) => Self::MATRIX,
        };
        Family { elements: 1 << scalar as u32, shapes }
    }

    pub fn shapes(self) -> u8 {
        self.shapes
    }

    pub fn with_shapes(self, shapes: u8) -> Family {
        Family { shapes, ..self }
    }

    pub fn intersect(self, other: Family) -> Family {
        Family { elements: self.elements & other.elements, shapes: self.shapes & other.shapes }
    }

    pub fn includes(self, other: Family) -> bool {
        self.intersect(other) == other
    }

    pub fn has_element(self, scalar: Scalar) -> bool {
        self.elements & (1 << scalar as u32) != 0
    }

    pub fn elements(self) -> impl Iterator<Item = Scalar> {
        Scalar::ALL.into_iter().filter(move |&scalar| self.has_element(scalar))
    }
}
