//! Widgets that a game draws itself.

use super::Widgets;
use crate::node::{Kind, length};
use njin_core::{Rect, Vec2};
use njin_render::Draw;
use std::fmt::Display;

/// The place and the state of a [custom widget](Widgets::custom).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Response {
    /// For its drawing, this starts at (0, 0). In what `custom` returns it is on the screen, where the
    /// player last saw it; in a panel's first frame that is not known yet, and it starts at (0, 0) too.
    pub rect: Rect,
    /// Whether it can be used.
    pub enabled: bool,
    /// Whether it has the focus, which the mouse also gives.
    pub focused: bool,
    /// Whether the mouse button or a finger is down on it.
    pub pressed: bool,
    /// Whether it was clicked, tapped or chosen in this frame.
    pub activated: bool,
    /// Where the mouse or a finger is on it, from its top left corner.
    pub pointer: Option<Vec2>,
}

impl Widgets {
    /// A control of `size` that `paint` draws, with (0, 0) at its top left corner. It is laid out, focused
    /// and clipped like a button. Its name is for screen readers and tests.
    ///
    /// ```
    /// # use {njin_app::Context, njin_core::{Color, vec2}, njin_ui::*};
    /// fn swatch(ui: &mut Widgets, ctx: &mut Context) -> bool {
    ///     let response = ui.custom("Red", vec2(48.0, 48.0), &mut ctx.draw, |draw, it| {
    ///         let radius = if it.focused { 24.0 } else { 18.0 };
    ///         draw.circle(it.rect.center(), radius, Color::RED);
    ///     });
    ///     response.activated
    /// }
    /// ```
    #[track_caller]
    pub fn custom(
        &mut self,
        name: impl Display,
        size: Vec2,
        draw: &mut Draw,
        paint: impl FnOnce(&mut Draw, Response),
    ) -> Response {
        let (index, enabled) = (self.recorded.len(), !self.next_disabled);
        let control = self.control(Kind::Custom(index), name, "");
        let corner = self.custom_corners.get(index).copied().unwrap_or_default();
        let rect = Rect::at(Vec2::ZERO, self.set_size(size));
        let pointer = self.pointer.map(|at| at - corner);
        let response = Response {
            focused: self.last_has_focus && self.shows_focus,
            pressed: control.is_some() && control == self.pressed,
            activated: self.is_activated(control),
            pointer: pointer.filter(|&at| rect.contains(at)),
            rect,
            enabled,
        };
        self.recorded
            .push(draw.record(|draw| paint(draw, response)));
        Response {
            rect: rect.translated(corner),
            ..response
        }
    }

    /// Like [`custom`](Self::custom), for a picture that takes no input. `paint` gets its rectangle.
    pub fn canvas(&mut self, size: Vec2, draw: &mut Draw, paint: impl FnOnce(&mut Draw, Rect)) {
        self.add(Kind::Custom(self.recorded.len()), "");
        let rect = Rect::at(Vec2::ZERO, self.set_size(size));
        self.recorded.push(draw.record(|draw| paint(draw, rect)));
    }

    fn set_size(&mut self, size: Vec2) -> Vec2 {
        let size = size.map(|side| length(side).unwrap_or(0.0).round());
        let look = &mut self.last().look;
        (look.width, look.height) = (Some(size.x), Some(size.y));
        size
    }
}
