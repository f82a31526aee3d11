//! What the renderer draws, checked pixel by pixel on the native backend and on OpenGL.

mod blending;
mod cameras;
mod color_fonts;
mod fonts;
mod frames;
mod geometry;
mod images;
mod markup;
mod mipmaps;
mod nonsense;
mod order;
mod post;
mod scaling;
mod shader_errors;
mod shaders;
mod shapes;
mod spans;
mod sprites;
mod stage;
mod targets;
mod text;
mod textures;
