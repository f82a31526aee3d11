//! Draws and measures with the theme's font and skins.

use crate::metrics::{Metrics, share};
use crate::node::{Kind, Node};
use crate::{Skin, Theme};
use njin_core::{Color, Rect, Vec2, vec2};
use njin_render::{Align, Draw, Space, Sprite};

#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    size: f32,
    wrap: Option<f32>,
}

pub(crate) struct Painter<'a> {
    pub(crate) draw: &'a mut Draw,
    pub(crate) theme: &'a Theme,
    pub(crate) metrics: Metrics,
    pub(crate) layer: i16,
    pub(crate) clip: Rect,
    /// Where widgets lie across a column unless they say otherwise.
    pub(crate) align: Align,
}

macro_rules! styled_text {
    ($painter:ident, $text:expr, $at:expr, $style:expr) => {{
        let call = $painter.draw.text($text, $at);
        let mut call = call.size($style.size);
        if let Some(width) = $style.wrap {
            call = call.wrap(width);
        }
        if let Some(font) = $painter.theme.font {
            call = call.font(font);
        }
        if $painter.theme.pixelated {
            call = call.pixelated();
        }
        call
    }};
}

impl Painter<'_> {
    pub(crate) fn style(&self, node: &Node) -> TextStyle {
        let em = self.metrics.em;
        let size = match node.kind {
            Kind::Heading if self.theme.pixelated => 2.0 * em,
            Kind::Heading => self.metrics.of(1.45),
            _ => em,
        };
        let widest = (self.draw.screen().size().x - 4.0 * em).max(em);
        TextStyle {
            size: (node.look.scale).map_or(size, |scale| (size * scale).round().max(1.0)),
            wrap: match node.kind {
                Kind::Label | Kind::Heading => Some(node.look.width.unwrap_or(widest)),
                _ => None,
            },
        }
    }

    pub(crate) fn measure(&mut self, text: &str, style: TextStyle) -> Vec2 {
        if text.is_empty() {
            return vec2(0.0, (style.size * 1.25).ceil());
        }
        let call = styled_text!(self, text, Vec2::ZERO, style);
        call.measure().size().ceil()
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
        let spare = area.height - self.measure(text, style).y;
        let at = (area.min() + vec2(area.width * share(align), spare / 2.0)).floor();
        let call = styled_text!(self, text, at, style)
            .align(align)
            .color(color);
        call.space(Space::Screen).layer(self.layer).clip(self.clip);
    }

    pub(crate) fn skin(&mut self, skin: Skin, rect: Rect) {
        skin.draw(self.draw, rect, self.metrics.em, self.layer, self.clip);
    }

    pub(crate) fn rect(&mut self, rect: Rect, radius: f32, color: Color) {
        let call = self.draw.rect(rect, color).radius(radius);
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
