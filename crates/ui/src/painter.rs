//! Draws and measures with the theme's font and skins.

use crate::metrics::{Metrics, mirrored, opposite, share};
use crate::node::{Kind, Node};
use crate::{Skin, Theme};
use njin_core::{Color, Markup, Rect, Vec2, vec2};
use njin_render::{Align, Draw, Space, Sprite, TextCall};

#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    size: f32,
    wrap: Option<f32>,
    is_markup: bool,
    reveal: Option<usize>,
    at_top: bool,
    pub(crate) has_shadow: bool,
}

impl TextStyle {
    pub(crate) fn wrapped(self, wrap: Option<f32>) -> Self {
        Self { wrap, ..self }
    }

    pub(crate) fn line(self) -> f32 {
        (self.size * 1.25).ceil()
    }
}

pub(crate) struct Painter<'a> {
    pub(crate) draw: &'a mut Draw,
    pub(crate) theme: &'a Theme,
    pub(crate) metrics: Metrics,
    pub(crate) layer: i16,
    pub(crate) clip: Rect,
    /// Where widgets lie across a column unless they say otherwise.
    pub(crate) align: Align,
    /// The widget being drawn, if what is drawn is to be flipped within it.
    pub(crate) mirror: Option<Rect>,
}

impl Painter<'_> {
    pub(crate) fn style(&self, node: &Node) -> TextStyle {
        let em = self.metrics.em;
        let size = match node.kind {
            Kind::Heading if self.theme.pixelated => 2.0 * em,
            Kind::Heading => self.metrics.of(1.45),
            _ => em,
        };
        TextStyle {
            size: (node.look.scale).map_or(size, |scale| (size * scale).round().max(1.0)),
            wrap: node.wraps[0],
            is_markup: node.look.is_markup,
            reveal: node.look.reveal,
            at_top: node.look.lines.is_some(),
            has_shadow: false,
        }
    }

    fn call(&mut self, text: &str, at: Vec2, style: TextStyle) -> TextCall<'_> {
        let font = self.draw.language_font().or(self.theme.font);
        let call = match style.is_markup {
            true => self.draw.markup(Markup(text), at),
            false => self.draw.text(text, at),
        };
        let mut call = call
            .size(style.size)
            .reveal(style.reveal.unwrap_or(usize::MAX));
        if let Some(width) = style.wrap {
            call = call.wrap(width);
        }
        if let Some(font) = font {
            call = call.font(font);
        }
        if self.theme.pixelated {
            call = call.pixelated();
        }
        call
    }

    pub(crate) fn plain(&mut self, text: &str, style: TextStyle) -> String {
        self.call(text, Vec2::ZERO, style).plain()
    }

    pub(crate) fn placed(&self, rect: Rect) -> Rect {
        self.mirror.map_or(rect, |area| mirrored(rect, area))
    }

    pub(crate) fn measure(&mut self, text: &str, style: TextStyle) -> Vec2 {
        if text.is_empty() {
            return vec2(0.0, style.line());
        }
        self.call(text, Vec2::ZERO, style).measure().size().ceil()
    }

    /// Draws text in the middle of the area's height.
    pub(crate) fn text(
        &mut self,
        text: &str,
        style: TextStyle,
        area: Rect,
        align: Align,
        color: Color,
    ) {
        let (area, layer, clip) = (self.placed(area), self.layer, self.clip);
        let align = self.mirror.map_or(align, |_| opposite(align));
        let spare = (area.height - self.measure(text, style).y) * f32::from(!style.at_top);
        let at = (area.min() + vec2(area.width * share(align), spare / 2.0)).floor();
        let offset = Vec2::splat(self.metrics.of(0.07));
        let mut call = self.call(text, at, style).align(align).color(color);
        if style.has_shadow {
            call = call.shadow(offset, Color::BLACK.alpha(0.7));
        }
        call.space(Space::Screen).layer(layer).clip(clip);
    }

    pub(crate) fn skin(&mut self, skin: Skin, rect: Rect) {
        let rect = self.placed(rect);
        skin.draw(self.draw, rect, self.metrics.em, self.layer, self.clip);
    }

    pub(crate) fn rect(&mut self, rect: Rect, radius: f32, color: Color) {
        let call = self.draw.rect(self.placed(rect), color).radius(radius);
        call.space(Space::Screen).layer(self.layer).clip(self.clip);
    }

    pub(crate) fn triangle(&mut self, corners: [Vec2; 3], color: Color) {
        let call = self.draw.polygon(&corners, color);
        call.space(Space::Screen).layer(self.layer).clip(self.clip);
    }

    pub(crate) fn image_size(&self, sprite: &Sprite) -> Vec2 {
        let whole = || Some(self.draw.graphics().texture_size(sprite.texture)?.as_vec2());
        sprite
            .source
            .map(Rect::size)
            .or_else(whole)
            .unwrap_or_default()
    }

    pub(crate) fn image(&mut self, sprite: Sprite, rect: Rect, tint: Color) {
        let mut at = njin_core::Transform::from(rect.center());
        at.scale = rect.size() / self.image_size(&sprite).max(Vec2::ONE);
        let call = self
            .draw
            .sprite(sprite.origin(Vec2::splat(0.5)), at)
            .color(tint);
        call.space(Space::Screen).layer(self.layer).clip(self.clip);
    }
}
