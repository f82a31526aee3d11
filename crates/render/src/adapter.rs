/// Which graphics interfaces to try.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// `Native`, then `Gl`, with any GPU ahead of a software rasteriser; or those that the variable
    /// `WGPU_BACKEND` names.
    #[default]
    Auto,
    /// Vulkan, Metal, Direct3D 12 or WebGPU.
    Native,
    /// OpenGL ES 3, OpenGL 3.3 or WebGL2.
    Gl,
}

/// What a renderer draws with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adapter {
    /// The GPU, or the software rasteriser.
    pub name: String,
    /// Such as `vulkan` or `gl`.
    pub backend: String,
    /// The driver and its version.
    pub driver: String,
    /// The longest side of a texture, in pixels.
    pub max_texture_side: u32,
}
