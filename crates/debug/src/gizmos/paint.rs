//! Carries gizmos through the cameras to the window, where post effects cannot reach them.

use super::{Mark, Shape, Sheet};
use crate::pen::{BACKING, FONT_SIZE, Letterbox, on_top};
use njin_core::{Rect, Vec2, vec2};
use njin_render::{Draw, View};

const ARROW_HEAD: f32 = 10.0;
const CROSS_ARM: f32 = 5.0;

pub(super) fn sheet(draw: &mut Draw, sheet: &Sheet) {
    if sheet.marks.is_empty() {
        return;
    }
    for index in 0..draw.views().len() {
        let view = draw.views()[index].clone();
        if view.camera().target.is_none() && view.camera().layers.contains(&0) {
            Painter::new(draw, Some(view)).marks(sheet);
        }
    }
    Painter::new(draw, None).marks(sheet);
}

struct Painter<'a> {
    draw: &'a mut Draw,
    /// `None` for the marks that are on the screen.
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

    fn marks(&mut self, sheet: &Sheet) {
        for mark in &sheet.marks {
            if mark.on_screen == self.view.is_none() {
                self.mark(mark, sheet);
            }
        }
    }

    fn mark(&mut self, mark: &Mark, sheet: &Sheet) {
        match mark.shape {
            Shape::Path { ref points, closed } => {
                let points = &sheet.points[points.clone()];
                let ends = points
                    .iter()
                    .skip(1)
                    .chain(points.first().filter(|_| closed));
                for (from, to) in points.iter().zip(ends) {
                    self.line(self.place(*from), self.place(*to), mark);
                }
            }
            Shape::Arrow { from, to } => {
                let (from, to) = (self.place(from), self.place(to));
                self.line(from, to, mark);
                let back = ((from - to) / 2.0).clamp_length_max(ARROW_HEAD);
                for side in [-0.5, 0.5] {
                    self.line(to, to + back + back.perp() * side, mark);
                }
            }
            Shape::Circle { center, radius } => {
                let middle = self.place(center);
                let radius = middle.distance(self.place(center + Vec2::X * radius));
                // An outline lies inside its edge, and a gizmo's lines are centred.
                let disc = self
                    .draw
                    .circle(middle, radius + mark.width / 2.0, mark.color);
                on_top(disc.outline(mark.width)).clip(self.clip);
            }
            Shape::Cross(at) => {
                let at = self.place(at);
                for arm in [vec2(CROSS_ARM, CROSS_ARM), vec2(CROSS_ARM, -CROSS_ARM)] {
                    self.line(at - arm, at + arm, mark);
                }
            }
            Shape::Label { ref bytes, at } => {
                let (text, at) = (&sheet.text[bytes.clone()], self.place(at));
                let size = self.draw.text(text, at).size(FONT_SIZE).measure().size();
                let backing = Rect::centered(at, size + vec2(8.0, 2.0));
                on_top(self.draw.rect(backing, BACKING).radius(3.0)).clip(self.clip);
                let text = self.draw.text(text, at).size(FONT_SIZE).centered();
                on_top(text.color(mark.color)).clip(self.clip);
            }
        }
    }

    fn place(&self, point: Vec2) -> Vec2 {
        let through = |view: &View| view.world_to_screen(point);
        self.letterbox
            .point(self.view.as_ref().map_or(point, through))
    }

    fn line(&mut self, from: Vec2, to: Vec2, mark: &Mark) {
        let line = self.draw.line(from, to, mark.color);
        on_top(line.width(mark.width).round_ends()).clip(self.clip);
    }
}
