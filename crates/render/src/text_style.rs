//! What a text call asks of the typesetter.

use crate::{Font, Sprite, instance::Region};
use njin_core::{Color, Rect, Vec2, glam::Affine2, setters};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// Which part of each line sits at the text's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

/// How a part of a text differs from the rest. What it leaves unset comes from the call.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpanStyle {
    /// It takes on the opacity of the call's colour.
    pub color: Option<Color>,
    /// Thickens the letters. For a font's own bold, load that file and set `font`.
    pub bold: bool,
    /// Slants the letters.
    pub italic: bool,
    /// The font.
    pub font: Option<Font>,
    /// The height of an em.
    pub size: Option<f32>,
    /// Multiplies the size.
    pub scale: f32,
    /// How far the letters bob up and down, in ems.
    pub wave: f32,
    /// How far the letters tremble, in ems.
    pub shake: f32,
}

impl SpanStyle {
    /// The same as the rest of the text.
    pub const fn new() -> Self {
        Self {
            color: None,
            bold: false,
            italic: false,
            font: None,
            size: None,
            scale: 1.0,
            wave: 0.0,
            shake: 0.0,
        }
    }

    setters! {
        color: Color => Some(color),
        bold: bool,
        italic: bool,
        font: Font => Some(font),
        size: f32 => Some(size),
        scale: f32,
        wave: f32,
        shake: f32,
    }
}

impl Default for SpanStyle {
    fn default() -> Self {
        Self::new()
    }
}

/// What stands in the text for an icon: a character of no direction, at which no line breaks.
pub(crate) const ICON: char = '*';

#[derive(Clone, Copy)]
pub(crate) enum SpanKind {
    Text,
    /// With its width over its height.
    Icon(Sprite, f32),
    /// The name of a key or a button, in a frame.
    Keycap,
}

#[derive(Clone, Copy)]
pub(crate) struct Span {
    /// In the text of the frame.
    pub(crate) start: usize,
    pub(crate) style: SpanStyle,
    pub(crate) kind: SpanKind,
    /// Whether it goes on with the sentence before it, as markup does, rather than keep its own direction.
    pub(crate) continues: bool,
}

/// A call's text, as spans that follow one another. There is at least one.
#[derive(Clone, Copy)]
pub(crate) struct Spanned<'a> {
    /// The text of the frame, up to the end of this call's.
    pub(crate) all: &'a str,
    pub(crate) spans: &'a [Span],
}

impl<'a> Spanned<'a> {
    pub(crate) fn ranges(self) -> impl Iterator<Item = (&'a Span, Range<usize>)> + Clone {
        let ends = self.spans[1..].iter().map(|span| span.start);
        let spans = self.spans.iter().zip(ends.chain([self.all.len()]));
        spans.map(|(span, end)| (span, span.start..end))
    }

    /// The stretches of text that each keep their own direction.
    pub(crate) fn pieces(self) -> impl Iterator<Item = &'a str> + Clone {
        let apart = self.spans[1..].iter().filter(|span| !span.continues);
        let cuts = apart.map(|span| span.start);
        let starts = std::iter::once(self.start()).chain(cuts.clone());
        starts
            .zip(cuts.chain([self.all.len()]))
            .map(move |(start, end)| &self.all[start..end])
    }

    pub(crate) fn start(self) -> usize {
        self.spans[0].start
    }

    /// The index of the span that holds a byte of `all`.
    pub(crate) fn span_at(self, byte: usize) -> usize {
        self.spans[1..].partition_point(|span| span.start <= byte)
    }

    /// Where each grapheme starts in `all`. An icon or a keycap is one, and a direction mark is none.
    pub(crate) fn graphemes(self) -> impl Iterator<Item = usize> {
        self.ranges().flat_map(move |(span, bytes)| {
            let most = match span.kind {
                SpanKind::Text => usize::MAX,
                _ => 1,
            };
            let found = self.all[bytes].grapheme_indices(true);
            let shown = found.filter(|(_, grapheme)| !grapheme.starts_with(is_direction_mark));
            shown.take(most).map(|(byte, _)| span.start + byte)
        })
    }
}

pub(crate) fn is_direction_mark(letter: char) -> bool {
    matches!(letter, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// What decides a text's layout, apart from its spans.
#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub(crate) font: Option<Font>,
    pub(crate) size: f32,
    pub(crate) line_height: f32,
    pub(crate) wrap: Option<f32>,
    pub(crate) align: Align,
    pub(crate) pixelated: bool,
    pub(crate) right_to_left: Option<bool>,
    pub(crate) bold: bool,
    pub(crate) italic: bool,
}

impl TextStyle {
    pub(crate) fn size_of(&self, span: &SpanStyle) -> f32 {
        // The shaper panics on a size of zero.
        let size = span.size.unwrap_or(self.size) * span.scale;
        if size > 0.0 && size.is_finite() {
            size
        } else {
            0.01
        }
    }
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
            bold: false,
            italic: false,
        }
    }
}

/// Where text goes, and the pixels that it must look sharp on.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) position: Vec2,
    pub(crate) origin: Vec2,
    pub(crate) to_pixels: Affine2,
    pub(crate) only_view: bool,
    pub(crate) visible: Rect,
    /// How many graphemes show.
    pub(crate) reveal: usize,
    /// How far the letters are grown, to make an outline.
    pub(crate) grown: f32,
    /// In seconds, for waves and shakes.
    pub(crate) time: f32,
}

/// One thing that a text draws.
pub(crate) enum Mark<'a> {
    Glyph(&'a Region),
    /// The room of an icon or a keycap.
    Room,
}
