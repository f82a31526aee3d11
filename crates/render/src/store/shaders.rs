use crate::{
    Texture,
    error::{RenderError, Result},
    program::{Program, Scalar},
};
use njin_core::{Color, Vec2};
use std::sync::Arc;

pub(crate) const EXTRA_TEXTURES: usize = 4;

/// A value for a field of a shader's uniform struct: `f32`, `i32`, `u32`, `Vec2`, `Color`, or an
/// array of these for a vector, a matrix or an array.
pub trait Uniform: sealed::Words {}

impl<T: sealed::Words> Uniform for T {}

mod sealed {
    pub trait Words {
        const SCALAR: super::Scalar;
        const COUNT: usize;
        fn write(&self, words: &mut [u32]);
    }
}

macro_rules! words {
    ($($type:ty: $scalar:ident, $count:literal, $words:expr;)*) => {$(
        impl sealed::Words for $type {
            const SCALAR: Scalar = Scalar::$scalar;
            const COUNT: usize = $count;
            fn write(&self, words: &mut [u32]) {
                words.copy_from_slice(bytemuck::cast_slice(&$words(*self)));
            }
        }
    )*};
}

words! {
    f32: Float, 1, |value| [value];
    i32: Signed, 1, |value| [value];
    u32: Unsigned, 1, |value| [value];
    Vec2: Float, 2, <[f32; 2]>::from;
    Color: Float, 4, Color::to_array;
}

impl<T: sealed::Words, const N: usize> sealed::Words for [T; N] {
    const SCALAR: Scalar = T::SCALAR;
    const COUNT: usize = T::COUNT * N;
    fn write(&self, words: &mut [u32]) {
        self.iter()
            .zip(words.chunks_mut(T::COUNT))
            .for_each(|(item, words)| item.write(words));
    }
}

#[derive(Clone)]
pub(crate) struct ShaderEntry {
    pub(crate) program: Arc<Program>,
    pub(crate) uniforms: Vec<u32>,
    pub(crate) textures: [Texture; EXTRA_TEXTURES],
}

impl ShaderEntry {
    pub(super) fn new(program: Arc<Program>) -> Self {
        Self {
            uniforms: vec![0; program.uniform_words],
            textures: [Texture::WHITE; EXTRA_TEXTURES],
            program,
        }
    }

    pub(super) fn set_program(&mut self, program: Arc<Program>) {
        let old = std::mem::replace(self, Self::new(program));
        self.textures = old.textures;
        for field in &self.program.fields {
            let same = old
                .program
                .field(&field.name)
                .filter(|old| old.shape() == field.shape());
            if let Some(same) = same {
                self.uniforms[field.words.clone()]
                    .copy_from_slice(&old.uniforms[same.words.clone()]);
            }
        }
    }

    pub(super) fn set_uniform<T: Uniform>(&mut self, name: &str, value: &T) -> Result {
        let Program { file, fields, .. } = &*self.program;
        let Some(field) = self.program.field(name) else {
            // Without a compiler the fields are unknown, so every name passes.
            if cfg!(not(feature = "gpu")) {
                return Ok(());
            }
            let known: Vec<_> = fields.iter().map(|field| &field.name).collect();
            let message = format!("{file} has no uniform `{name}`; it has {known:?}");
            return Err(RenderError::Uniform(message));
        };
        let (scalar, count) = field.shape();
        if (scalar, count) != (T::SCALAR, T::COUNT) {
            return Err(RenderError::Uniform(format!(
                "uniform `{name}` of {file} takes {count} x {scalar}, not {} x {}",
                T::COUNT,
                T::SCALAR
            )));
        }
        value.write(&mut self.uniforms[field.words.clone()]);
        Ok(())
    }

    pub(super) fn set_texture(&mut self, slot: usize, texture: Texture) -> Result {
        let missing = || RenderError::Uniform(format!("texture slots are 0 to 3, not {slot}"));
        *self.textures.get_mut(slot).ok_or_else(missing)? = texture;
        Ok(())
    }
}
