//! The instances of a text: its shadow, then its outline, then its letters.

use super::Tessellator;
use crate::{
    Blend,
    camera::{affine, bounds_under},
    draw::figures::Text,
    instance::Instance,
    material::Source,
    store::Store,
    text_style::{Mark, Placement, SpanKind},
};
use njin_core::{Color, Rect, Transform, Vec2, vec2};

impl Tessellator<'_> {
    pub(super) fn text(&mut self, text: &Text, store: &mut Store) {
        let string = text.spanned(self.arenas);
        let mut placement = Placement {
            only_view: self.focus(|| text.bounds(string, &mut store.typesetter)),
            position: text.position,
            origin: text.origin(),
            to_pixels: self.view.to_pixels,
            visible: self.visible,
            reveal: text.reveal,
            grown: 0.0,
            time: self.time,
        };
        if let Some(at) = self.style.transform.map(affine) {
            if !at.matrix2.determinant().is_normal() {
                return;
            }
            placement.to_pixels *= at;
            placement.visible = bounds_under(at.inverse(), self.visible);
        }
        let grown = text.outline.map_or(0.0, |(width, _)| width);
        let outlined = Placement { grown, ..placement };
        if let Some((offset, color)) = text.shadow {
            let position = text.position + offset;
            self.text_pass(
                text,
                &Placement {
                    position,
                    ..outlined
                },
                Some(color),
                store,
            );
        }
        if let Some((_, color)) = text.outline {
            self.text_pass(text, &outlined, Some(color), store);
        }
        self.text_pass(text, &placement, None, store);
    }

    /// Draws all of a text in one colour, or else in its own.
    fn text_pass(
        &mut self,
        text: &Text,
        at: &Placement,
        one_color: Option<Color>,
        store: &mut Store,
    ) {
        let (string, base) = (text.spanned(self.arenas), self.style.color);
        let faded = |color: Color| color.alpha(color.a * base.a);
        let mut icons = std::mem::take(&mut store.icons);
        let emit = |index: usize, rect: Rect, mark: Mark| {
            let span = &string.spans[index];
            let color = one_color.or(span.style.color).map_or(base, faded);
            match (mark, span.kind) {
                (Mark::Glyph(region), _) => {
                    self.quad(Instance::stretched(rect, region, color), Source::of(region));
                }
                (Mark::Room, SpanKind::Keycap) => {
                    let em = rect.height;
                    let frame = Rect::centered(rect.center(), rect.size() + vec2(-0.3, 0.35) * em);
                    let (radius, width) = (0.3 * em + at.grown, 0.08 * em + 2.0 * at.grown);
                    let shape = Instance::shape(frame.grown(at.grown), radius, width, color);
                    self.quad(shape, Source::Atlas);
                }
                (Mark::Room, SpanKind::Icon(sprite, _)) if one_color.is_none() => {
                    icons.push((sprite, rect));
                }
                (Mark::Room, _) => {}
            }
        };
        (store.typesetter).place(string, &text.style, at, &mut store.textures, emit);
        for (sprite, rect) in icons.drain(..) {
            if let Some(region) = store.textures.region(sprite.texture) {
                let size = sprite.source.map_or(region.size, Rect::size);
                let at = Transform::from(rect.center()).scale(Vec2::splat(rect.height / size.y));
                let sprite = sprite.tint(faded(sprite.tint)).origin(Vec2::splat(0.5));
                let instance = Instance::sprite(&at, &sprite.blend(Blend::Alpha), region);
                self.quad(instance, Source::of(region));
            }
        }
        store.icons = icons;
    }
}
