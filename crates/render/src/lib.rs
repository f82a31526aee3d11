#![doc = include_str!("../README.md")]
// Only the renderer and the typesetter read what draw calls record.
#![cfg_attr(
    not(all(feature = "gpu", feature = "text")),
    allow(dead_code, unused_imports)
)]

mod adapter;
mod camera;
mod draw;
mod error;
mod handles;
mod image;
mod instance;
mod material;
mod order;
mod pixels;
mod program;
mod screen;
mod sprite;
mod stats;
mod store;
#[cfg_attr(not(feature = "text"), path = "no_text.rs")]
mod text;
mod text_style;
mod textures;

#[cfg(feature = "gpu")]
mod atlas;
#[cfg(feature = "gpu")]
pub mod embed;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(feature = "gpu")]
mod list;
#[cfg(feature = "gpu")]
mod plan;
#[cfg(feature = "gpu")]
mod renderer;
#[cfg(feature = "gpu")]
mod tessellate;
#[cfg(feature = "gpu")]
mod wgsl;

#[cfg(not(feature = "gpu"))]
mod no_gpu;
#[cfg(not(feature = "gpu"))]
use no_gpu::{atlas, list, renderer, wgsl};

pub use adapter::{Adapter, Backend};
pub use camera::{Camera, View};
pub use draw::{
    Call, Draw, LightMap, LightShader, LightTriangle, PostPass, Recorded, Space, StillSprites,
    TextCall, Vertex,
};
pub use error::RenderError;
pub use handles::{Batch, Font, Shader, Texture};
pub use image::Image;
pub use pixels::Pixels;
pub use renderer::{PixelRead, Renderer};
pub use screen::{Scaling, Screen};
pub use sprite::{Blend, Sprite};
pub use stats::FrameStats;
pub use store::{Graphics, GraphicsUsage, shaders::Uniform};
pub use text_style::{Align, SpanStyle};
pub use textures::{Filter, TextureOptions};
