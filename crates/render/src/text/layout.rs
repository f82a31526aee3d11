//! Shapes and wraps text, and remembers the result while it keeps being drawn.

use super::{Font, fonts::Fonts};
use cosmic_text::{Attrs, Buffer, Family, Metrics, Shaping, Wrap, fontdb};
use njin_core::{Vec2, vec2};
use rustc_hash::FxHashMap;
use std::{
    borrow::Cow,
    hash::{DefaultHasher, Hash, Hasher},
};

/// Layouts kept for reuse, so that a counter that changes every frame allocates none.
const MAX_SPARE: usize = 256;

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

#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub(crate) font: Option<Font>,
    pub(crate) size: f32,
    pub(crate) line_height: f32,
    pub(crate) wrap: Option<f32>,
    pub(crate) align: Align,
    pub(crate) pixelated: bool,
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
        }
    }
}

pub(super) struct Glyph {
    pub(super) face: fontdb::ID,
    pub(super) id: u16,
    /// Where its characters start in the text.
    pub(super) byte: usize,
    /// The left end of its baseline, from the text's position.
    pub(super) line: Vec2,
    /// Its pen, from there.
    pub(super) offset: Vec2,
}

#[derive(Default)]
pub(super) struct Layout {
    pub(super) glyphs: Vec<Glyph>,
    pub(super) size: Vec2,
    used: bool,
}

pub(super) struct Layouts {
    /// By a 64-bit hash of the text and style, so that looking one up copies nothing.
    known: FxHashMap<u64, Layout>,
    spare: Vec<Layout>,
    buffer: Buffer,
    family: String,
}

impl Default for Layouts {
    fn default() -> Self {
        Self {
            known: FxHashMap::default(),
            spare: Vec::new(),
            buffer: Buffer::new_empty(Metrics::new(1.0, 1.0)),
            family: String::new(),
        }
    }
}

impl Layouts {
    pub(super) fn clear(&mut self) {
        self.known.clear();
    }

    /// Forgets what the last frame did not use.
    pub(super) fn begin_frame(&mut self) {
        let unused = self
            .known
            .extract_if(|_, layout| !std::mem::take(&mut layout.used));
        self.spare.extend(unused.map(|(_, layout)| layout));
        self.spare.truncate(MAX_SPARE);
    }

    pub(super) fn get(&mut self, text: &str, style: &TextStyle, fonts: &mut Fonts) -> &Layout {
        let TextStyle {
            font,
            size,
            line_height,
            wrap,
            align,
            ..
        } = *style;
        let mut hasher = DefaultHasher::new();
        (
            text,
            font,
            align,
            wrap.map(f32::to_bits),
            [size, line_height].map(f32::to_bits),
        )
            .hash(&mut hasher);
        let layout = self.known.entry(hasher.finish()).or_insert_with(|| {
            let mut layout = self.spare.pop().unwrap_or_default();
            fonts.family(font).clone_into(&mut self.family);
            layout.shape(text, style, &self.family, &mut self.buffer, fonts);
            layout
        });
        layout.used = true;
        layout
    }
}

impl Layout {
    fn shape(
        &mut self,
        text: &str,
        style: &TextStyle,
        family: &str,
        buffer: &mut Buffer,
        fonts: &mut Fonts,
    ) {
        self.glyphs.clear();
        self.size = Vec2::ZERO;
        let line_height = style.size * style.line_height;
        // cosmic-text panics on a size of nothing, which a tween may well pass through.
        if !(style.size > 0.0 && line_height > 0.0 && line_height.is_finite()) {
            return;
        }
        buffer.set_metrics(Metrics::new(style.size, line_height));
        buffer.set_wrap(Wrap::WordOrGlyph);
        // A hair wider, so that text fits in the width that it measured.
        buffer.set_size(style.wrap.map(|width| width + 0.01), None);
        let attributes = Attrs::new().family(Family::Name(family));
        buffer.set_text(
            &with_plain_line_ends(text),
            &attributes,
            Shaping::Advanced,
            Some(cosmic_text::Align::Left),
        );
        buffer.shape_until_scroll(&mut fonts.system, false);

        let (mut paragraph, mut paragraph_start) = (0, 0);
        for run in buffer.layout_runs() {
            for passed in &buffer.lines[paragraph..run.line_i] {
                paragraph_start += passed.text().len() + passed.ending().as_str().len();
            }
            paragraph = run.line_i;
            self.size = self
                .size
                .max(vec2(run.line_w, run.line_top + run.line_height));
            self.glyphs.extend(run.glyphs.iter().map(|glyph| Glyph {
                face: glyph.font_id,
                id: glyph.glyph_id,
                byte: paragraph_start + glyph.start,
                line: vec2(-run.line_w * style.align.anchor(), run.line_y),
                offset: vec2(glyph.x, glyph.y)
                    + vec2(glyph.x_offset, -glyph.y_offset) * glyph.font_size,
            }));
        }
    }
}

/// cosmic-text breaks lines only at CR and LF, and panics if another paragraph separator has text
/// of both directions around it. Each is replaced by as many bytes, so that spans stay in place.
fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    const SEPARATORS: [char; 5] = ['\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2029}'];
    SEPARATORS
        .into_iter()
        .fold(text.into(), |text: Cow<str>, separator| {
            match text.contains(separator) {
                true => text
                    .replace(separator, &"  \n"[3 - separator.len_utf8()..])
                    .into(),
                false => text,
            }
        })
}
