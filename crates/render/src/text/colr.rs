//! Rasterises COLRv1 colour glyphs, which swash leaves blank.

use super::brush::Fill;
use crate::{Image, image::unpremultiply};
use cosmic_text::skrifa::{
    self, FontRef, GlyphId, MetadataProvider,
    color::{Brush, ColorGlyphFormat, ColorPainter, CompositeMode},
    instance::{LocationRef, Size},
    outline::OutlinePen,
    raw::{TableProvider, types::BoundingBox},
};
use njin_core::{IVec2, Vec2, ivec2, uvec2};
use tiny_skia::{
    BlendMode, FillRule, IntRect, Mask, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Transform,
};

/// How far from the pen a glyph may draw, in ems.
const REACH: f32 = 4.0;

/// Whether a glyph is a COLRv1 one. Its plain outline is then only for renderers without colour.
pub(super) fn is_painted(font: &[u8], id: u16) -> bool {
    FontRef::from_index(font, 0).is_ok_and(|font| {
        let glyphs = font.color_glyphs();
        glyphs
            .get_with_format(id.into(), ColorGlyphFormat::ColrV1)
            .is_some()
    })
}

pub(super) type Rasterise = fn(&[u8], u16, f32, Vec2) -> Option<(IVec2, Image)>;

/// A glyph's picture, with a clear border of one pixel, and its top left corner from the pen.
/// `None` if the glyph is damaged or blank.
pub(super) fn rasterise(font: &[u8], id: u16, size: f32, pen: Vec2) -> Option<(IVec2, Image)> {
    let font = FontRef::from_index(font, 0).ok()?;
    let glyphs = font.color_glyphs();
    let glyph = glyphs.get_with_format(id.into(), ColorGlyphFormat::ColrV1)?;
    let scale = size / f32::from(font.head().ok()?.units_per_em());
    let (palettes, reach) = (font.color_palettes(), REACH * size);
    let palette = palettes.get(0);
    let mut recorder = Recorder {
        font: &font,
        palette: palette.as_ref().map_or(&[], |palette| palette.colors()),
        transforms: vec![Transform::from_row(scale, 0.0, 0.0, -scale, pen.x, pen.y)],
        clips: vec![Rect::from_ltrb(-reach, -reach, reach, reach)],
        steps: Vec::new(),
        inked: None,
    };
    glyph.paint(LocationRef::default(), &mut recorder).ok()?;
    let area = recorder.inked?.make_outset(1, 1)?;
    let pixels = paint(&recorder.steps, area)?.take();
    let straight = pixels.as_chunks().0.iter().copied().map(unpremultiply);
    let image = Image::from_pixels(uvec2(area.width(), area.height()), straight.collect());
    Some((ivec2(area.x(), area.y()), image))
}

/// In pixels from the pen. Steps are recorded first, since the picture's size follows from them.
enum Step {
    /// An empty shape hides everything.
    PushClip(Option<Path>),
    PopClip,
    Fill(Fill, IntRect),
    PushLayer,
    PopLayer(BlendMode),
}

struct Recorder<'a> {
    font: &'a FontRef<'a>,
    palette: &'a [skrifa::color::Color],
    transforms: Vec<Transform>,
    /// The bounds of each open clip, within those before it.
    clips: Vec<Option<Rect>>,
    steps: Vec<Step>,
    inked: Option<IntRect>,
}

impl Recorder<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn bounds(&self) -> Option<Rect> {
        *self.clips.last()?
    }

    fn push_clip(&mut self, shape: Option<Path>) {
        let shape = shape.and_then(|shape| shape.transform(self.transform()));
        let both = shape.as_ref().zip(self.bounds());
        let bounds = both.and_then(|(shape, outer)| shape.bounds().intersect(&outer));
        self.clips.push(bounds);
        self.steps
            .push(Step::PushClip(shape.filter(|_| bounds.is_some())));
    }
}

impl ColorPainter for Recorder<'_> {
    fn push_transform(&mut self, by: skrifa::color::Transform) {
        let by = Transform::from_row(by.xx, by.yx, by.xy, by.yy, by.dx, by.dy);
        self.transforms.push(self.transform().pre_concat(by));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        let (mut pen, place) = (
            Pen(PathBuilder::new()),
            (Size::unscaled(), LocationRef::default()),
        );
        let outline = self.font.outline_glyphs().get(id);
        let drawn = outline.and_then(|outline| outline.draw(place, &mut pen).ok());
        self.push_clip(drawn.and_then(|_| pen.0.finish()));
    }

    fn push_clip_box(&mut self, area: BoundingBox<f32>) {
        let rect = Rect::from_ltrb(area.x_min, area.y_min, area.x_max, area.y_max);
        self.push_clip(rect.map(PathBuilder::from_rect));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
        self.steps.push(Step::PopClip);
    }

    fn fill(&mut self, brush: Brush<'_>) {
        if let Some(area) = self.bounds().and_then(|bounds| bounds.round_out())
            && let Some(fill) = Fill::new(brush, self.palette, self.transform())
        {
            self.inked = union(self.inked.unwrap_or(area), area);
            self.steps.push(Step::Fill(fill, area));
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.steps.push(Step::PushLayer);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        self.steps.push(Step::PopLayer(blend_mode(mode)));
    }
}

fn union(a: IntRect, b: IntRect) -> Option<IntRect> {
    let (left, top) = (a.left().min(b.left()), a.top().min(b.top()));
    IntRect::from_ltrb(
        left,
        top,
        a.right().max(b.right()),
        a.bottom().max(b.bottom()),
    )
}

fn paint(steps: &[Step], area: IntRect) -> Option<Pixmap> {
    let (width, height) = (area.width(), area.height());
    let to_picture = Transform::from_translate(-area.x() as f32, -area.y() as f32);
    let (mut layers, mut clips) = (vec![Pixmap::new(width, height)?], Vec::<Mask>::new());
    for step in steps {
        match step {
            Step::PushClip(shape) => {
                let mut mask = Mask::new(width, height)?;
                if let Some(shape) = shape {
                    mask.fill_path(shape, FillRule::Winding, true, to_picture);
                }
                let outer = clips.last().map_or(&[][..], Mask::data);
                for (own, &outer) in mask.data_mut().iter_mut().zip(outer) {
                    *own = (u16::from(*own) * u16::from(outer) / 255) as u8;
                }
                clips.push(mask);
            }
            Step::PopClip => _ = clips.pop(),
            Step::Fill(fill, part) => {
                let (x, y, patch) = (part.x() - area.x(), part.y() - area.y(), fill.patch(*part)?);
                let (paint, layer) = (PixmapPaint::default(), layers.last_mut()?);
                layer.draw_pixmap(
                    x,
                    y,
                    patch.as_ref(),
                    &paint,
                    Transform::identity(),
                    clips.last(),
                );
            }
            Step::PushLayer => layers.push(Pixmap::new(width, height)?),
            &Step::PopLayer(blend_mode) => {
                let paint = PixmapPaint {
                    blend_mode,
                    ..PixmapPaint::default()
                };
                let (top, below) = (layers.pop()?, layers.last_mut()?);
                below.draw_pixmap(0, 0, top.as_ref(), &paint, Transform::identity(), None);
            }
        }
    }
    layers.pop()
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    match mode {
        CompositeMode::Src => BlendMode::Source,
        CompositeMode::Dest => BlendMode::Destination,
        CompositeMode::SrcOver => BlendMode::SourceOver,
        CompositeMode::DestOver => BlendMode::DestinationOver,
        CompositeMode::SrcIn => BlendMode::SourceIn,
        CompositeMode::DestIn => BlendMode::DestinationIn,
        CompositeMode::SrcOut => BlendMode::SourceOut,
        CompositeMode::DestOut => BlendMode::DestinationOut,
        CompositeMode::SrcAtop => BlendMode::SourceAtop,
        CompositeMode::DestAtop => BlendMode::DestinationAtop,
        CompositeMode::Xor => BlendMode::Xor,
        CompositeMode::Plus => BlendMode::Plus,
        CompositeMode::Screen => BlendMode::Screen,
        CompositeMode::Overlay => BlendMode::Overlay,
        CompositeMode::Darken => BlendMode::Darken,
        CompositeMode::Lighten => BlendMode::Lighten,
        CompositeMode::ColorDodge => BlendMode::ColorDodge,
        CompositeMode::ColorBurn => BlendMode::ColorBurn,
        CompositeMode::HardLight => BlendMode::HardLight,
        CompositeMode::SoftLight => BlendMode::SoftLight,
        CompositeMode::Difference => BlendMode::Difference,
        CompositeMode::Exclusion => BlendMode::Exclusion,
        CompositeMode::Multiply => BlendMode::Multiply,
        CompositeMode::HslHue => BlendMode::Hue,
        CompositeMode::HslSaturation => BlendMode::Saturation,
        CompositeMode::HslColor => BlendMode::Color,
        CompositeMode::HslLuminosity => BlendMode::Luminosity,
        // The format says that an unknown mode clears too.
        _ => BlendMode::Clear,
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
