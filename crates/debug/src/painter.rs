//! Draws above the game, in logical pixels of the window, so a virtual size does not blur it.

use njin_core::{Color, Rect, Vec2};
use njin_render::{Align, Call, Draw, Screen, Space};
use std::fmt::Display;

pub(crate) const TEXT: Color = Color::rgb8(230, 234, 242);
pub(crate) const DIM: Color = Color::rgb8(146, 156, 176);
pub(crate) const ACCENT: Color = Color::rgb8(112, 184, 255);
pub(crate) const GOOD: Color = Color::rgb8(108, 214, 148);
pub(crate) const WARNING: Color = Color::rgb8(250, 200, 90);
pub(crate) const BAD: Color = Color::rgb8(255, 106, 106);
pub(crate) const BACKING: Color = Color::rgb8(14, 17, 25).alpha(0.9);

pub(crate) const FONT_SIZE: f32 = 12.0;
pub(crate) const LINE: f32 = 15.0;
/// Around and inside panels.
pub(crate) const GAP: f32 = 6.0;

pub(crate) fn on_top<K>(call: Call<'_, K>) -> Call<'_, K> {
    call.space(Space::Window).layer(i16::MAX)
}

pub(crate) fn window(screen: Screen) -> Rect {
    screen.unscaled().rect()
}

/// Converts screen coordinates to logical pixels of the window.
#[derive(Clone, Copy)]
pub(crate) struct Letterbox {
    origin: Vec2,
    scale: f32,
}

impl Letterbox {
    pub(crate) fn of(screen: Screen) -> Self {
        let (picture, factor) = (screen.picture(), screen.scale_factor());
        Self {
            origin: picture.min() / factor,
            scale: picture.width / factor / screen.size().x,
        }
    }

    pub(crate) fn point(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    pub(crate) fn rect(self, rect: Rect) -> Rect {
        Rect::at(self.point(rect.min()), rect.size() * self.scale)
    }
}

/// Draws inside one rectangle, and nowhere else.
pub(crate) struct PanelPainter<'a> {
    draw: &'a mut Draw,
    area: Rect,
}

impl<'a> PanelPainter<'a> {
    /// Draws a panel's backing over `area`.
    pub(crate) fn panel(draw: &'a mut Draw, area: Rect) -> Self {
        on_top(draw.rect(area, BACKING).radius(5.0));
        Self { draw, area }
    }

    /// The width that is left inside the padding.
    pub(crate) fn width(&self) -> f32 {
        self.area.width - 2.0 * GAP
    }

    /// `rect` is measured from the corner of the padding, as are all places.
    pub(crate) fn fill(&mut self, rect: Rect, color: Color) {
        let rect = rect.translated(self.area.min() + GAP);
        on_top(self.draw.rect(rect, color)).clip(self.area);
    }

    pub(crate) fn text(&mut self, text: impl Display, at: Vec2, size: f32, color: Color) {
        let call = self.draw.text(text, self.area.min() + GAP + at);
        on_top(call.size(size).color(color)).clip(self.area);
    }

    /// A line that ends at `at`.
    pub(crate) fn right(&mut self, text: impl Display, at: Vec2, color: Color) {
        let call = self.draw.text(text, self.area.min() + GAP + at);
        on_top(call.size(FONT_SIZE).color(color).align(Align::Right)).clip(self.area);
    }

    /// A line of text with a dim note after it.
    pub(crate) fn text_with_note(&mut self, text: &str, note: &str, at: Vec2, color: Color) {
        let call = self.draw.text(text, self.area.min() + GAP + at);
        let call = call.span(format_args!("  {note}"), DIM);
        on_top(call.size(FONT_SIZE).color(color)).clip(self.area);
    }

    /// From now on, draws nothing to the right of `x`.
    pub(crate) fn cut_off_at(&mut self, x: f32) {
        self.area.width = GAP + x;
    }
}
