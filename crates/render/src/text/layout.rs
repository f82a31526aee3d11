//! Shapes and wraps text, and remembers the result while it keeps being drawn.

use super::{
    bidi::{BidiText, is_blank},
    fonts::Fonts,
};
use crate::text_style::{Spanned, TextStyle};
use cosmic_text::{Attrs, Buffer, Family, LayoutGlyph, LayoutRun, Metrics, Shaping, Wrap, fontdb};
use njin_core::{Vec2, vec2};
use rustc_hash::FxHashMap;
use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
};

/// Layouts kept for reuse, so that a counter that changes every frame allocates none.
const MAX_SPARE: usize = 256;

pub(super) struct Glyph {
    pub(super) face: fontdb::ID,
    pub(super) id: u16,
    /// 0 in the call's own text, and from 1 in its spans.
    pub(super) piece: usize,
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
    prepared: BidiText,
    family: String,
}

impl Default for Layouts {
    fn default() -> Self {
        Self {
            known: FxHashMap::default(),
            spare: Vec::new(),
            buffer: Buffer::new_empty(Metrics::new(1.0, 1.0)),
            prepared: BidiText::default(),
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

    pub(super) fn get(&mut self, text: Spanned, style: &TextStyle, fonts: &mut Fonts) -> &Layout {
        let mut hasher = DefaultHasher::new();
        text.pieces().for_each(|piece| piece.hash(&mut hasher));
        (style.font, style.align, style.right_to_left).hash(&mut hasher);
        let lengths = [Some(style.size), Some(style.line_height), style.wrap];
        lengths.map(|it| it.map(f32::to_bits)).hash(&mut hasher);
        let layout = self.known.entry(hasher.finish()).or_insert_with(|| {
            let mut layout = self.spare.pop().unwrap_or_default();
            fonts.family(style.font).clone_into(&mut self.family);
            self.prepared.fill(text.pieces(), style.right_to_left);
            layout.shape(&self.prepared, style, &self.family, &mut self.buffer, fonts);
            layout
        });
        layout.used = true;
        layout
    }
}

impl Layout {
    fn shape(
        &mut self,
        text: &BidiText,
        style: &TextStyle,
        family: &str,
        buffer: &mut Buffer,
        fonts: &mut Fonts,
    ) {
        self.glyphs.clear();
        self.size = Vec2::ZERO;
        let line_height = style.size * style.line_height;
        // cosmic-text panics on a size of zero, which a tween may pass through.
        if !(style.size > 0.0 && line_height > 0.0 && line_height.is_finite()) {
            return;
        }
        buffer.set_metrics(Metrics::new(style.size, line_height));
        buffer.set_wrap(Wrap::WordOrGlyph);
        // Slightly wider, so that text fits in the width that it measured.
        buffer.set_size(style.wrap.map(|width| width + 0.01), None);
        let attributes = Attrs::new().family(Family::Name(family));
        buffer.set_text(
            &text.text,
            &attributes,
            Shaping::Advanced,
            Some(cosmic_text::Align::Left),
        );
        buffer.shape_until_scroll(&mut fonts.system, false);

        let mut runs = buffer.layout_runs().peekable();
        let (mut paragraph, mut skipped) = (None, 0.0);
        // Where the paragraph of that number starts in the prepared text.
        let (mut counted, mut start) = (0, 0);
        while let Some(run) = runs.next() {
            for passed in &buffer.lines[counted..run.line_i] {
                start += passed.text().len() + passed.ending().as_str().len();
            }
            counted = run.line_i;
            let continued = paragraph.replace(run.line_i) == Some(run.line_i);
            let continues = runs.peek().is_some_and(|next| next.line_i == run.line_i);
            let kept = without_wrapped_spaces(&run, continued, continues);
            if continued && kept.is_empty() {
                skipped += run.line_height;
                continue;
            }
            let first = self.glyphs.len();
            let width = self.add_line(&run, kept, |byte| text.piece_at(start + byte));
            for glyph in &mut self.glyphs[first..] {
                glyph.line = vec2(-width * style.align.anchor(), run.line_y - skipped);
            }
            let bottom = run.line_top + run.line_height - skipped;
            self.size = self.size.max(vec2(width, bottom));
            for glyph in run.glyphs.iter().filter(|glyph| glyph.glyph_id == 0) {
                fonts.report_missing(run.text.get(glyph.start..glyph.end).unwrap_or(""));
            }
        }
    }

    /// Adds the glyphs that start in the bytes `kept`, closed up from the left. Returns their width.
    fn add_line(
        &mut self,
        run: &LayoutRun,
        kept: Range<usize>,
        piece_at: impl Fn(usize) -> usize,
    ) -> f32 {
        let (count, mut pen) = (run.glyphs.len(), 0.0);
        let from_left =
            (0..count).map(|index| &run.glyphs[if run.rtl { count - 1 - index } else { index }]);
        for glyph in from_left.filter(|glyph| kept.contains(&glyph.start)) {
            self.glyphs.push(Glyph {
                face: glyph.font_id,
                id: glyph.glyph_id,
                piece: piece_at(glyph.start),
                line: Vec2::ZERO,
                offset: vec2(pen, glyph.y)
                    + vec2(glyph.x_offset, -glyph.y_offset) * glyph.font_size,
            });
            pen += glyph.w;
        }
        pen
    }
}

/// The bytes of its paragraph that a line shows. cosmic-text drops only one space at a wrap.
fn without_wrapped_spaces(run: &LayoutRun, continued: bool, continues: bool) -> Range<usize> {
    let is_inked = |glyph: &&LayoutGlyph| {
        let cluster = run.text.get(glyph.start..glyph.end);
        !cluster.is_some_and(|cluster| cluster.chars().all(is_blank))
    };
    let inked = run.glyphs.iter().filter(is_inked).map(|glyph| glyph.start);
    let start = if continued {
        inked.clone().min().unwrap_or(usize::MAX)
    } else {
        0
    };
    let end = if continues {
        inked.max().map_or(0, |last| last + 1)
    } else {
        usize::MAX
    };
    start..end
}
