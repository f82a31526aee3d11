//! A game's shader after compiling: its source and the layout of its uniforms.

use std::{fmt, ops::Range};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Float,
    Signed,
    Unsigned,
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Float => "f32",
            Self::Signed => "i32",
            Self::Unsigned => "u32",
        })
    }
}

pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) words: Range<usize>,
    pub(crate) scalar: Scalar,
}

impl Field {
    pub(crate) fn shape(&self) -> (Scalar, usize) {
        (self.scalar, self.words.len())
    }
}

#[derive(Default)]
pub(crate) struct Program {
    pub(crate) file: String,
    /// The game's code, then the engine's, so that line numbers are those of the file.
    pub(crate) source: String,
    pub(crate) fields: Vec<Field>,
    pub(crate) uniform_words: usize,
}

impl Program {
    pub(crate) fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}
