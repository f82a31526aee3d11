//! The kinds of drawing, and the options that each adds to [`Call`].

use super::Call;
use crate::{
    Align, Batch, Font, Sprite, Texture,
    text::{Spanned, TextStyle, Typesetter},
};
use njin_core::{Color, Rect, Transform, Vec2};
use std::{fmt, ops::Range};

pub(super) enum Figure {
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
    pub(super) rect: Rect,
    pub(super) radius: f32,
    pub(super) outline: Option<f32>,
    pub(super) rotation: f32,
}

impl RoundBox {
    pub(super) fn new(rect: Rect, radius: f32) -> Self {
        Self {
            rect,
            radius,
            outline: None,
            rotation: 0.0,
        }
    }
}

impl Call<'_, RoundBox> {
    /// Rounds the corners.
    pub fn radius(self, radius: f32) -> Self {
        self.with(|shape| shape.radius = radius)
    }

    /// Draws only a band of this width, inside the edge.
    pub fn outline(self, width: f32) -> Self {
        self.with(|shape| shape.outline = Some(width))
    }

    /// Turns it clockwise about its centre.
    pub fn rotation(self, radians: f32) -> Self {
        self.with(|shape| shape.rotation = radians)
    }
}

/// A straight line.
pub struct Stroke {
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    pub(super) width: f32,
    pub(super) round: bool,
}

impl Stroke {
    pub(super) fn new(from: Vec2, to: Vec2) -> Self {
        Self {
            from,
            to,
            width: 1.0,
            round: false,
        }
    }
}

impl Call<'_, Stroke> {
    /// Sets the width.
    pub fn width(self, width: f32) -> Self {
        self.with(|line| line.width = width)
    }

    /// Adds a half circle to each end.
    pub fn round_ends(self) -> Self {
        self.with(|line| line.round = true)
    }
}

/// A polygon or a polyline.
pub struct Path {
    pub(super) points: Range<usize>,
    pub(super) closed: bool,
    pub(super) outline: Option<f32>,
}

impl Call<'_, Path> {
    /// Draws only a line of this width, centred on the edge.
    pub fn outline(self, width: f32) -> Self {
        self.with(|path| path.outline = Some(width))
    }
}

/// One sprite.
pub struct Picture {
    pub(super) sprite: Sprite,
    pub(super) at: Transform,
}

/// A picture whose corners keep their size.
pub struct NineSlice {
    pub(super) sprite: Sprite,
    pub(super) rect: Rect,
    pub(super) top_left: Vec2,
    pub(super) bottom_right: Vec2,
    pub(super) border_scale: f32,
}

impl NineSlice {
    pub(super) fn new(sprite: Sprite, rect: Rect, border: f32) -> Self {
        let corner = Vec2::splat(border);
        Self {
            sprite,
            rect,
            top_left: corner,
            bottom_right: corner,
            border_scale: 1.0,
        }
    }
}

impl Call<'_, NineSlice> {
    /// Sets the sizes in texels of two opposite corners, for borders that differ.
    pub fn corners(self, top_left: Vec2, bottom_right: Vec2) -> Self {
        self.with(|slice| (slice.top_left, slice.bottom_right) = (top_left, bottom_right))
    }

    /// Sets how many units one texel of the border covers.
    pub fn border_scale(self, scale: f32) -> Self {
        self.with(|slice| slice.border_scale = scale)
    }
}

/// Text.
pub struct Text {
    pub(super) bytes: Range<usize>,
    pub(super) spans: Range<usize>,
    pub(super) position: Vec2,
    pub(super) style: TextStyle,
    /// How far down the block the position is, from 0 to 1.
    pub(super) anchor_y: f32,
}

impl Text {
    pub(super) fn spanned<'a>(&self, arenas: &'a super::Arenas) -> Spanned<'a> {
        Spanned {
            all: &arenas.text[..self.bytes.end],
            start: self.bytes.start,
            spans: &arenas.spans[self.spans.clone()],
        }
    }

    pub(super) fn bounds(&self, string: Spanned, typesetter: &mut Typesetter) -> Rect {
        let size = typesetter.measure(string, &self.style);
        let anchor = Vec2::new(self.style.align.anchor(), self.anchor_y);
        Rect::at(self.position - size * anchor, size)
    }
}

impl Call<'_, Text> {
    /// Sets the font size: the height of an em.
    pub fn size(self, size: f32) -> Self {
        self.with(|text| text.style.size = size)
    }

    /// Sets the font; Noto Sans by default.
    pub fn font(self, font: Font) -> Self {
        self.with(|text| text.style.font = Some(font))
    }

    /// Breaks lines that would be wider than this, between words if it can.
    pub fn wrap(self, width: f32) -> Self {
        self.with(|text| text.style.wrap = Some(width))
    }

    /// Sets which part of each line sits at the position.
    pub fn align(self, align: Align) -> Self {
        self.with(|text| text.style.align = align)
    }

    /// Puts the middle of the whole text at the position.
    pub fn centered(self) -> Self {
        self.align(Align::Center).with(|text| text.anchor_y = 0.5)
    }

    /// Sets the distance between lines as a multiple of the size; 1.25 by default.
    pub fn line_height(self, factor: f32) -> Self {
        self.with(|text| text.style.line_height = factor)
    }

    /// Draws it unsmoothed on a grid of whole units, as a pixel font wants.
    pub fn pixelated(self) -> Self {
        self.with(|text| text.style.pixelated = true)
    }

    /// Sets whether its lines, and so its spans, run from the right. By default the text decides.
    pub fn right_to_left(self, right_to_left: bool) -> Self {
        self.with(|text| text.style.right_to_left = Some(right_to_left))
    }

    /// Adds more text in a colour of its own. It takes on the opacity of the call's colour. Whatever
    /// its direction, it does not reorder the text around it, so it may hold a player's name.
    pub fn span(self, more: impl fmt::Display, color: Color) -> Self {
        let bytes = self.draw.write_text(more);
        self.draw.arenas.spans.push((bytes.start, color));
        self.with(|text| (text.bytes.end, text.spans.end) = (bytes.end, text.spans.end + 1))
    }

    /// Draws nothing, and returns the rectangle that the text would fill.
    #[must_use]
    pub fn measure(mut self) -> Rect {
        let Some(text) = self.kind.take() else {
            return Rect::default();
        };
        let string = text.spanned(&self.draw.arenas);
        text.bounds(string, &mut self.draw.graphics.lock().typesetter)
    }
}

/// Textured triangles.
pub struct Mesh {
    pub(super) texture: Texture,
    pub(super) vertices: Range<usize>,
    pub(super) indices: Range<usize>,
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
    pub(super) batch: Batch,
    pub(super) at: Transform,
}
