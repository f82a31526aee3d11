//! Shapes and wraps text, and remembers the result while it keeps being drawn.

use super::{
    bidi::{BidiText, is_blank},
    fonts::Fonts,
};
use crate::text_style::{Span, SpanKind, Spanned, TextStyle};
use cosmic_text::{
    Attrs, AttrsList, Buffer, Family, LayoutGlyph, LayoutRun, Metrics, Shaping, Wrap, fontdb,
};
use njin_core::{Vec2, vec2};
use rustc_hash::FxHashMap;
use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
};

/// Layouts kept for reuse, so that a counter that changes every frame allocates none.
const MAX_SPARE: usize = 256;
/// How much wider a bold letter is, in ems.
pub(super) const BOLD_GROWTH: f32 = 0.045;
/// The width in the default font of the character that stands for an icon, in ems.
const ICON_ADVANCE: f32 = 0.551;

pub(super) struct Glyph {
    pub(super) face: fontdb::ID,
    pub(super) id: u16,
    pub(super) span: usize,
    /// More than one for a ligature.
    pub(super) graphemes: Range<usize>,
    pub(super) right_to_left: bool,
    pub(super) advance: f32,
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

#[derive(Default)]
pub(super) struct Layouts {
    /// By a 64-bit hash of the text and style, so that looking one up copies nothing.
    known: FxHashMap<u64, Layout>,
    spare: Vec<Layout>,
    shaper: Shaper,
}

/// The buffers that shaping reuses.
struct Shaper {
    buffer: Buffer,
    prepared: BidiText,
    graphemes: Vec<usize>,
}

impl Default for Shaper {
    fn default() -> Self {
        Self {
            buffer: Buffer::new_empty(Metrics::new(1.0, 1.0)),
            prepared: BidiText::default(),
            graphemes: Vec::new(),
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
        for (span, bytes) in text.ranges() {
            (&text.all[bytes], span.continues, Face::of(span, style)).hash(&mut hasher);
        }
        (style.align, style.right_to_left).hash(&mut hasher);
        let lengths = [Some(style.size), Some(style.line_height), style.wrap];
        lengths.map(|it| it.map(f32::to_bits)).hash(&mut hasher);
        let layout = self.known.entry(hasher.finish()).or_insert_with(|| {
            let mut layout = self.spare.pop().unwrap_or_default();
            layout.shape(text, style, &mut self.shaper, fonts);
            layout
        });
        layout.used = true;
        layout
    }
}

/// What of a span's style moves its glyphs. Numbers are kept as their bits.
#[derive(Clone, Copy, PartialEq, Hash)]
struct Face {
    font: Option<crate::Font>,
    size: u32,
    spacing: u32,
    is_keycap: bool,
}

impl Face {
    fn of(span: &Span, style: &TextStyle) -> Self {
        let bold = span.style.bold || style.bold;
        let (font, spacing) = match span.kind {
            SpanKind::Icon(_, aspect) => (None, aspect - ICON_ADVANCE),
            _ => (
                span.style.font.or(style.font),
                f32::from(bold) * BOLD_GROWTH,
            ),
        };
        Self {
            font,
            size: style.size_of(&span.style).to_bits(),
            spacing: spacing.to_bits(),
            is_keycap: matches!(span.kind, SpanKind::Keycap),
        }
    }

    fn attributes<'a>(self, style: &TextStyle, fonts: &'a Fonts) -> Attrs<'a> {
        let size = f32::from_bits(self.size);
        Attrs::new()
            .family(Family::Name(fonts.family(self.font)))
            .metrics(Metrics::new(size, size * style.line_height))
            .letter_spacing(f32::from_bits(self.spacing))
    }
}

impl Shaper {
    fn shape(&mut self, text: Spanned, style: &TextStyle, fonts: &mut Fonts) {
        let (buffer, prepared) = (&mut self.buffer, &mut self.prepared);
        prepared.fill(text.pieces(), style.right_to_left);
        self.graphemes.clear();
        self.graphemes.extend(text.graphemes());
        buffer.set_metrics(Metrics::new(style.size, style.size * style.line_height));
        buffer.set_wrap(Wrap::WordOrGlyph);
        // Slightly wider, so that text fits in the width that it measured.
        buffer.set_size(style.wrap.map(|width| width + 0.01), None);
        let first = Face::of(&text.spans[0], style);
        let plain = first.attributes(style, fonts);
        let left = Some(cosmic_text::Align::Left);
        buffer.set_text(&prepared.text, &plain, Shaping::Advanced, left);
        if text.spans.iter().any(|span| Face::of(span, style) != first) {
            // `set_rich_text` would split paragraphs by other rules than `set_text` does.
            let place = |byte| prepared.place_of(byte - text.start());
            let placed =
                |(span, bytes): (_, Range<usize>)| (span, place(bytes.start), place(bytes.end));
            let (mut spans, mut start) = (text.ranges().map(placed).peekable(), 0);
            for line in &mut buffer.lines {
                let (mut list, end) = (AttrsList::new(&plain), start + line.text().len());
                while let Some(&(span, from, to)) = spans.peek() {
                    let (from, cut) = (from.clamp(start, end), to.clamp(start, end));
                    let attributes = Face::of(span, style).attributes(style, fonts);
                    list.add_span(from - start..cut.max(from) - start, &attributes);
                    if to > end {
                        break;
                    }
                    spans.next();
                }
                start = end + line.ending().as_str().len();
                line.set_attrs_list(list);
            }
        }
        buffer.shape_until_scroll(&mut fonts.system, false);
    }
}

impl Layout {
    fn shape(&mut self, text: Spanned, style: &TextStyle, shaper: &mut Shaper, fonts: &mut Fonts) {
        self.glyphs.clear();
        self.size = Vec2::ZERO;
        let line_height = style.size * style.line_height;
        // cosmic-text panics on a size of zero, which a tween may pass through.
        if !(style.size > 0.0 && line_height > 0.0 && line_height.is_finite()) {
            return;
        }
        shaper.shape(text, style, fonts);
        let buffer = &shaper.buffer;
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
            let width = self.add_line(&run, kept, |glyph| {
                let origin = |byte| text.start() + shaper.prepared.origin_of(start + byte);
                let (from, last) = (origin(glyph.start), origin(glyph.end.max(1) - 1));
                let begun = |byte| shaper.graphemes.partition_point(|&start| start <= byte);
                let first = begun(from).saturating_sub(1);
                (text.span_at(from), first..begun(last).max(first + 1))
            });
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
        source_of: impl Fn(&LayoutGlyph) -> (usize, Range<usize>),
    ) -> f32 {
        let (count, mut pen) = (run.glyphs.len(), 0.0);
        let from_left =
            (0..count).map(|index| &run.glyphs[if run.rtl { count - 1 - index } else { index }]);
        for glyph in from_left.filter(|glyph| kept.contains(&glyph.start)) {
            let (span, graphemes) = source_of(glyph);
            self.glyphs.push(Glyph {
                face: glyph.font_id,
                id: glyph.glyph_id,
                span,
                graphemes,
                right_to_left: glyph.level.is_rtl(),
                advance: glyph.w,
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
