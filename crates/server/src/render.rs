//! Sprites, shapes, text, cameras, render targets and shaders.

pub use njin_render::{
    Adapter, Align, Backend, Batch, Blend, Call, Camera, Draw, Filter, Font, FrameStats, Graphics,
    GraphicsUsage, Image, LightMap, LightShader, LightTriangle, Pixels, PostPass, Recorded,
    RenderError, Scaling, Screen, Shader, Space, SpanStyle, Sprite, StillSprites, TextCall,
    Texture, TextureOptions, Uniform, Vertex, View,
};
