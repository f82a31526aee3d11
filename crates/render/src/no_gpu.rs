//! Replaces the modules that need the `gpu` feature, when it is off.

pub(crate) mod renderer {
    use crate::{Adapter, Backend, Draw, Graphics, Image, Pixels, RenderError, error::Result};
    use std::convert::Infallible;

    /// Cannot be made, since the `gpu` feature is off.
    pub struct Renderer(Infallible);

    /// Cannot be made, since the `gpu` feature is off.
    pub struct PixelRead(Infallible);

    #[expect(missing_docs, reason = "nobody can call the methods")]
    impl Renderer {
        /// Returns [`RenderError::NoGpuFeature`].
        pub fn offscreen(_: &Graphics, _: Backend) -> Result<Self> {
            Err(RenderError::NoGpuFeature)
        }

        pub fn render(&mut self, _: &mut Draw) -> Result<bool> {
            match self.0 {}
        }

        pub fn skip(&mut self, _: &mut Draw) -> Result {
            match self.0 {}
        }

        pub fn capture(&mut self, _: &mut Draw) -> Result<Image> {
            match self.0 {}
        }

        pub fn read(&mut self, _: &mut Draw, _: Pixels) -> Result<Image> {
            match self.0 {}
        }

        pub fn start_read(&mut self, _: &mut Draw, _: Pixels) -> Result<PixelRead> {
            match self.0 {}
        }

        pub fn finish_read(&self, _: &PixelRead) -> Option<Result<Image>> {
            match self.0 {}
        }

        pub fn wait(&self, _: usize) {}

        pub fn set_vsync(&mut self, _: bool) {}

        pub fn adapter(&self) -> &Adapter {
            match self.0 {}
        }
    }
}

/// Accepts any source, and finds no uniforms in it.
pub(crate) mod wgsl {
    use crate::{error::Result, program::Program};
    use std::sync::Arc;

    pub(crate) fn compile(_: &str, _: &str) -> Result<Arc<Program>> {
        Ok(Arc::default())
    }

    pub(crate) use compile as compile_light;
}

/// Has no room for any texture.
pub(crate) mod atlas {
    use njin_core::UVec2;

    #[derive(Clone, Copy)]
    pub(crate) struct Allocation {
        pub(crate) page: u8,
        pub(crate) corner: UVec2,
    }

    #[derive(Default)]
    pub(crate) struct Atlas {}

    impl Atlas {
        pub(crate) fn allocate(&mut self, _: UVec2, _: bool) -> Option<Allocation> {
            None
        }

        pub(crate) fn retire(&mut self, _: Allocation) {}

        pub(crate) fn free_retired(&mut self) {}

        pub(crate) fn has_mipmaps(&self) -> bool {
            false
        }

        pub(crate) fn pages(&self) -> usize {
            0
        }
    }
}

/// Drops every instance.
pub(crate) mod list {
    use crate::{instance::Instance, material::Material, order::Order};
    use std::ops::Range;

    #[derive(Default)]
    pub(crate) struct List {}

    impl List {
        pub(crate) fn clear(&mut self) {}

        pub(crate) fn len(&self) -> usize {
            0
        }

        pub(crate) fn culled(&self) -> usize {
            0
        }

        pub(crate) fn push(&mut self, _: Order, _: Instance, _: &Material) {}

        pub(crate) fn fill(&mut self, _: usize, _: impl Fn(Range<usize>, &mut ChunkWriter)) {}
    }

    pub(crate) struct ChunkWriter {
        pub(crate) culled: usize,
    }

    impl ChunkWriter {
        pub(crate) fn through_memory(&mut self, _: impl FnOnce(&mut Self)) {}

        pub(crate) fn push(&mut self, _: Order, _: Instance, _: impl Fn() -> Material) {}
    }
}
