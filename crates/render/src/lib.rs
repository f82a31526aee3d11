#![doc = include_str!("../README.md")]

mod camera;
mod draw;
pub mod embed;
mod error;
mod gpu;
mod image;
mod instance;
mod list;
mod parallel;
mod plan;
mod renderer;
mod screen;
#[cfg(feature = "serde")]
mod serial;
mod sprite;
mod store;
mod text;

pub use camera::{Camera, View};
pub use draw::{Call, Draw, PostPass, Space, Vertex};
pub use error::RenderError;
pub use image::Image;
pub use plan::FrameStats;
pub use renderer::{Adapter, Backend, Renderer};
pub use screen::Screen;
pub use sprite::{Blend, Sprite};
pub use store::{
    Graphics, GraphicsUsage,
    batches::Batch,
    shaders::{Shader, Uniform},
    textures::{Filter, Texture, TextureOptions},
};
pub use text::{Align, Font};
