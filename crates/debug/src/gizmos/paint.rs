//! Projects gizmos through the cameras and draws them on the window, above the post effects.

use super::{GizmoBuffer, GizmoData, Shape};
use crate::painter::{BACKING, FONT_SIZE, Letterbox, on_top};
use njin_core::{Rect, Vec2, vec2};
use njin_render::{Draw, View};

const ARROW_HEAD: f32 = 10.0;
const CROSS_ARM: f32 = 5.0;

pub(super) fn draw_buffer(draw: &mut Draw, buffer: &GizmoBuffer) {
    if buffer.items.is_empty() {
        return;
    }
    for index in 0..draw.views().len() {
        let view = draw.views()[index].clone();
        if view.camera().target.is_none() && view.camera().layers.contains(&0) {
            Painter::new(draw, Some(view)).draw_all(buffer);
        }
    }
    Painter::new(draw, None).draw_all(buffer);
}

struct Painter<'a> {
    draw: &'a mut Draw,
    /// `None` for the gizmos in screen coordinates.
    view: Option<View>,
    letterbox: Letterbox,
    clip: Rect,
}

impl<'a> Painter<'a> {
    fn new(draw: &'a mut Draw, view: Option<View>) -> Self {
        let letterbox = Letterbox::of(draw.screen());
        let area = view.as_ref().map_or(draw.screen().rect(), View::viewport);
        Self {
            clip: letterbox.rect(area),
            draw,
            view,
            letterbox,
        }
    }

    fn draw_all(&mut self, buffer: &GizmoBuffer) {
        for gizmo in &buffer.items {
            if gizmo.on_screen == self.view.is_none() {
                self.draw_one(gizmo, buffer);
            }
        }
    }

    fn draw_one(&mut self, gizmo: &GizmoData, buffer: &GizmoBuffer) {
        match gizmo.shape {
            Shape::Path { ref points, closed } => {
                let points = &buffer.points[points.clone()];
                let ends = points
                    .iter()
                    .skip(1)
                    .chain(points.first().filter(|_| closed));
                for (from, to) in points.iter().zip(ends) {
                    self.line(self.place(*from), self.place(*to), gizmo);
                }
            }
            Shape::Arrow { from, to } => {
                let (from, to) = (self.place(from), self.place(to));
                self.line(from, to, gizmo);
                let back = ((from - to) / 2.0).clamp_length_max(ARROW_HEAD);
                for side in [-0.5, 0.5] {
                    self.line(to, to + back + back.perp() * side, gizmo);
                }
            }
            Shape::Circle { center, radius } => {
                let middle = self.place(center);
                let radius = middle.distance(self.place(center + Vec2::X * radius));
                // An outline lies inside its edge, and a gizmo's lines are centred.
                let disc = self
                    .draw
                    .circle(middle, radius + gizmo.width / 2.0, gizmo.color);
                on_top(disc.outline(gizmo.width)).clip(self.clip);
            }
            Shape::Cross(at) => {
                let at = self.place(at);
                for arm in [vec2(CROSS_ARM, CROSS_ARM), vec2(CROSS_ARM, -CROSS_ARM)] {
                    self.line(at - arm, at + arm, gizmo);
                }
            }
            Shape::Label { ref bytes, at } => {
                let (text, at) = (&buffer.text[bytes.clone()], self.place(at));
                let size = self.draw.text(text, at).size(FONT_SIZE).measure().size();
                let backing = Rect::centered(at, size + vec2(8.0, 2.0));
                on_top(self.draw.rect(backing, BACKING).radius(3.0)).clip(self.clip);
                let text = self.draw.text(text, at).size(FONT_SIZE).centered();
                on_top(text.color(gizmo.color)).clip(self.clip);
            }
        }
    }

    fn place(&self, point: Vec2) -> Vec2 {
        let through = |view: &View| view.world_to_screen(point);
        self.letterbox
            .point(self.view.as_ref().map_or(point, through))
    }

    fn line(&mut self, from: Vec2, to: Vec2, gizmo: &GizmoData) {
        let line = self.draw.line(from, to, gizmo.color);
        on_top(line.width(gizmo.width).round_ends()).clip(self.clip);
    }
}
