//! What the renderer draws, checked pixel by pixel on the native backend and on OpenGL.

mod frames;
mod stage;
