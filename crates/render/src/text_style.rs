//! What a text call asks of the typesetter.

use crate::{Font, View};
use njin_core::{Color, Rect, Vec2};

/// Which part of each line sits at the text's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// The left end.
    #[default]
    Left,
    /// The middle.
    Center,
    /// The right end.
    Right,
}

impl Align {
    pub(crate) fn anchor(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// A call's own text, followed by its spans.
#[derive(Clone, Copy)]
pub(crate) struct Spanned<'a> {
    /// The text of the frame, up to the end of this call's.
    pub(crate) all: &'a str,
    pub(crate) start: usize,
    /// Where each span starts, and its colour.
    pub(crate) spans: &'a [(usize, Color)],
}

impl<'a> Spanned<'a> {
    pub(crate) fn pieces(self) -> impl Iterator<Item = &'a str> + Clone {
        let cuts = self.spans.iter().map(|&(start, _)| start);
        let starts = std::iter::once(self.start).chain(cuts.clone());
        let ends = cuts.chain([self.all.len()]);
        starts
            .zip(ends)
            .map(move |(start, end)| &self.all[start..end])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub(crate) font: Option<Font>,
    pub(crate) size: f32,
    pub(crate) line_height: f32,
    pub(crate) wrap: Option<f32>,
    pub(crate) align: Align,
    pub(crate) pixelated: bool,
    pub(crate) right_to_left: Option<bool>,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            font: None,
            size: 16.0,
            line_height: 1.25,
            wrap: None,
            align: Align::Left,
            pixelated: false,
            right_to_left: None,
        }
    }
}

/// Where text goes, and the view that it must look sharp in.
pub(crate) struct Placement<'a> {
    pub(crate) position: Vec2,
    pub(crate) anchor_y: f32,
    pub(crate) view: &'a View,
    pub(crate) only_view: bool,
    pub(crate) visible: Rect,
}
