//! What a panel's closure records, to be laid out and painted once it returns.

use njin_core::{Color, Rect, Vec2};
use njin_render::{Align, Sprite};
use std::{ops::Range, panic::Location};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Column,
    Row,
    /// With so many columns.
    Grid(usize),
    /// A row that breaks into lines.
    Wrap,
    List {
        rows: usize,
        index: usize,
    },
    Card,
    Label,
    Heading,
    Space(f32),
    Image(Sprite),
    Bar(f32),
    Button,
    Toggle(bool),
    Slider(f32),
    Choice,
    /// With whether it is the open one.
    Tab(bool),
    /// With its place among the panel's recorded drawings.
    Custom(usize),
    /// In bytes of its value: the caret, the selection's other end, and the ends of what is being composed.
    Field {
        caret: usize,
        anchor: usize,
        composing: [usize; 2],
    },
}

impl Kind {
    /// Whether it takes all the width on offer.
    pub(crate) fn stretches(self) -> bool {
        !matches!(
            self,
            Self::Label
                | Self::Heading
                | Self::Space(_)
                | Self::Image(_)
                | Self::Bar(_)
                | Self::Custom(_)
        )
    }
}

/// Nodes are stored parents first, so those under one follow it.
#[derive(Clone, Default)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    /// The index past its last descendant.
    pub(crate) end: usize,
    /// Bytes of the panel's text.
    pub(crate) name: Range<usize>,
    pub(crate) value: Range<usize>,
    /// Its place among the panel's controls.
    pub(crate) control: Option<usize>,
    pub(crate) enabled: bool,
    /// The innermost list that it is in.
    pub(crate) list: Option<usize>,
    pub(crate) look: Look,
    /// Bytes of the panel's text.
    pub(crate) tooltip: Range<usize>,
    /// What dragging it carries.
    pub(crate) payload: Option<usize>,
    pub(crate) takes_drops: bool,
    /// The widths at which its name and its value break into lines.
    pub(crate) wraps: [Option<f32>; 2],
    /// The size that it needs.
    pub(crate) size: Vec2,
    /// The rectangle that the layout gave it.
    pub(crate) rect: Rect,
    pub(crate) clip: Rect,
    /// How much lower it would lie if no list hid anything.
    pub(crate) unscrolled: f32,
}

impl Node {
    pub(crate) fn visible(&self) -> Option<Rect> {
        self.rect.intersection(self.clip)
    }

    pub(crate) fn is_under(&self, point: Vec2) -> bool {
        self.rect.contains(point) && self.clip.contains(point)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Look {
    pub(crate) color: Option<Color>,
    pub(crate) scale: Option<f32>,
    pub(crate) width: Option<f32>,
    pub(crate) height: Option<f32>,
    pub(crate) align: Option<Align>,
    pub(crate) is_markup: bool,
    pub(crate) reveal: Option<usize>,
    pub(crate) lines: Option<usize>,
    pub(crate) is_announced: bool,
}

/// The options of a label, a heading, an image or a bar that was just added.
pub struct WidgetBuilder<'a>(pub(crate) &'a mut Look);

impl WidgetBuilder<'_> {
    /// Sets the colour of text or of a bar's filling, or the tint of an image.
    pub fn color(self, color: Color) -> Self {
        self.0.color = Some(color);
        self
    }

    /// Multiplies its usual size.
    pub fn scale(self, scale: f32) -> Self {
        self.0.scale = length(scale);
        self
    }

    /// Sets its width in pixels. Text breaks into lines there.
    pub fn width(self, width: f32) -> Self {
        self.0.width = length(width);
        self
    }

    /// Sets its height in pixels.
    pub fn height(self, height: f32) -> Self {
        self.0.height = length(height);
        self
    }

    /// Sets where it lies across its column: by default in the middle, or at a HUD's own side.
    pub fn align(self, align: Align) -> Self {
        self.0.align = Some(align);
        self
    }

    /// Shows only the first so many graphemes of text. The rest keep their room.
    pub fn reveal(self, graphemes: usize) -> Self {
        self.0.reveal = Some(graphemes);
        self
    }

    /// Keeps room for at least so many lines of text, which starts at the top of it.
    pub fn lines(self, lines: usize) -> Self {
        self.0.lines = Some(lines);
        self
    }

    /// Has a screen reader say the text whenever it appears or changes.
    pub fn announce(self) -> Self {
        self.0.is_announced = true;
        self
    }
}

/// `None` unless the length is finite, so that a NaN does not spread through the layout.
pub(crate) fn length(value: f32) -> Option<f32> {
    value.is_finite().then(|| value.max(0.0))
}

/// From 0 to 1, and 0 for NaN.
pub(crate) fn fraction(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// How far a list is scrolled.
#[derive(Clone, Copy)]
pub(crate) struct Scroll {
    /// The call that adds it.
    pub(crate) site: &'static Location<'static>,
    pub(crate) node: usize,
    pub(crate) offset: f32,
    /// The height of all its rows.
    pub(crate) content: f32,
    /// Its offset when the mouse or a finger last went down on it, if that was the last press.
    pub(crate) grabbed_at: Option<f32>,
}

impl Scroll {
    pub(crate) fn new(site: &'static Location<'static>) -> Self {
        Self {
            site,
            node: 0,
            offset: 0.0,
            content: 0.0,
            grabbed_at: None,
        }
    }
}
