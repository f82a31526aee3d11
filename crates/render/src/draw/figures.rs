//! The kinds of drawing.

use crate::{
    Batch, Sprite, Texture,
    text::Typesetter,
    text_style::{Spanned, TextStyle},
};
use njin_core::{Color, Rect, Transform, Vec2};
use std::ops::Range;

pub(crate) enum Figure {
    Box(RoundBox),
    Line(Stroke),
    Path(Path),
    Picture(Picture),
    NineSlice(NineSlice),
    Text(Text),
    Mesh(Mesh),
    Batch(Retained),
}

/// A rectangle or a circle.
pub struct RoundBox {
    pub(crate) rect: Rect,
    pub(crate) radius: f32,
    pub(crate) outline: Option<f32>,
    pub(crate) rotation: f32,
}

impl RoundBox {
    pub(crate) fn new(rect: Rect, radius: f32) -> Self {
        Self {
            rect,
            radius,
            outline: None,
            rotation: 0.0,
        }
    }
}

/// A straight line.
pub struct Stroke {
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    pub(crate) width: f32,
    pub(crate) round: bool,
}

/// A polygon or a polyline.
pub struct Path {
    pub(crate) points: Range<usize>,
    pub(crate) closed: bool,
    pub(crate) outline: Option<f32>,
}

/// One sprite.
pub struct Picture {
    pub(crate) sprite: Sprite,
    pub(crate) at: Transform,
}

/// A picture whose corners keep their size.
pub struct NineSlice {
    pub(crate) sprite: Sprite,
    pub(crate) rect: Rect,
    pub(crate) top_left: Vec2,
    pub(crate) bottom_right: Vec2,
    pub(crate) border_scale: f32,
}

/// Text.
pub struct Text {
    /// Where it ends in the text of the frame.
    pub(crate) end: usize,
    pub(crate) spans: Range<usize>,
    pub(crate) position: Vec2,
    pub(crate) style: TextStyle,
    /// Where in the block the position is, from 0 to 1. By default the alignment decides.
    pub(crate) origin: Option<Vec2>,
    /// How far down the block the position is, without an `origin`.
    pub(crate) anchor_y: f32,
    pub(crate) outline: Option<(f32, Color)>,
    pub(crate) shadow: Option<(Vec2, Color)>,
    /// How many graphemes show.
    pub(crate) reveal: usize,
}

impl Text {
    pub(crate) fn spanned<'a>(&self, arenas: &'a super::Arenas) -> Spanned<'a> {
        Spanned {
            all: &arenas.text[..self.end],
            spans: &arenas.spans[self.spans.clone()],
        }
    }

    pub(crate) fn bounds(&self, string: Spanned, typesetter: &mut Typesetter) -> Rect {
        let size = typesetter.measure(string, &self.style);
        Rect::at(self.position - size * self.origin(), size)
    }

    pub(crate) fn origin(&self) -> Vec2 {
        (self.origin).unwrap_or(Vec2::new(self.style.align.anchor(), self.anchor_y))
    }
}

/// Textured triangles.
pub struct Mesh {
    pub(crate) texture: Texture,
    pub(crate) vertices: Range<usize>,
    pub(crate) indices: Range<usize>,
}

/// A corner of a mesh's triangles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// Where it is drawn.
    pub position: Vec2,
    /// From (0, 0) at the texture's top left to (1, 1) at its bottom right.
    pub uv: Vec2,
    /// Multiplies the texture, blended across each triangle.
    pub color: Color,
}

/// A retained batch.
pub struct Retained {
    pub(crate) batch: Batch,
    pub(crate) at: Transform,
}
