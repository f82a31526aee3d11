//! Draws the controls over the window, so that they can lie on its bars and stay sharp.

use super::control::{Kind, TRAVEL, TouchControl};
use crate::Theme;
use njin_core::{Color, Vec2};
use njin_locale::Locale;
use njin_render::{Draw, Space};

/// Left, right, up and down: the order of a control's actions.
const WAYS: [Vec2; 4] = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y];
const BACKING: Color = Color::BLACK.alpha(0.45);

pub(super) struct Painter<'a> {
    draw: &'a mut Draw,
    theme: &'a Theme,
    locale: &'a Locale,
    line: f32,
}

impl<'a> Painter<'a> {
    pub(super) fn new(
        draw: &'a mut Draw,
        theme: &'a Theme,
        locale: &'a Locale,
        scale: f32,
    ) -> Self {
        let line = 2.0 * scale;
        Self {
            draw,
            theme,
            locale,
            line,
        }
    }

    pub(super) fn control(
        &mut self,
        control: &TouchControl,
        mut fingers: impl Iterator<Item = Vec2> + Clone,
    ) {
        let (center, radius) = (control.rect.center(), control.radius());
        let held = |action: usize| fingers.clone().any(|at| control.pushes(at)[action] > 0.0);
        match control.kind {
            Kind::Button => {
                self.disc(center, radius, held(0));
                self.label(control, center, radius, held(0));
            }
            Kind::Pair => {
                for (action, &way) in WAYS[..2].iter().enumerate() {
                    let center = control.center_of(action);
                    self.disc(center, radius, held(action));
                    self.arrow(center, way * radius * 0.4, held(action));
                }
            }
            Kind::Dpad => {
                self.disc(center, radius, false);
                for (action, way) in WAYS.into_iter().enumerate() {
                    let way = way * radius;
                    self.arrow(center + way * 0.6, way * 0.25, held(action));
                }
            }
            Kind::Stick => {
                let tilt = fingers.next().map(|at| control.tilt(at));
                let knob = center + tilt.unwrap_or_default() * radius * TRAVEL;
                self.disc(center, radius, false);
                self.disc(knob, radius * 0.42, tilt.is_some());
            }
        }
    }

    fn ink(&self, held: bool) -> Color {
        match held {
            true => self.theme.accent,
            false => self.theme.text_color.alpha(0.75),
        }
    }

    fn disc(&mut self, center: Vec2, radius: f32, held: bool) {
        let ink = self.ink(held);
        let fill = if held { ink.alpha(0.3) } else { BACKING };
        self.draw.circle(center, radius, fill).space(Space::Window);
        let ring = self.draw.circle(center, radius, ink);
        ring.outline(self.line).space(Space::Window);
    }

    /// `tip` is measured from the middle.
    fn arrow(&mut self, center: Vec2, tip: Vec2, held: bool) {
        let (base, ink) = (center - tip * 0.6, self.ink(held));
        let corners = [center + tip, base + tip.perp(), base - tip.perp()];
        self.draw.polygon(&corners, ink).space(Space::Window);
    }

    fn label(&mut self, control: &TouchControl, center: Vec2, radius: f32, held: bool) {
        let (font, ink) = (
            self.draw.language_font().or(self.theme.font),
            self.ink(held),
        );
        let text = &self.locale.text(&control.key).or(&control.label);
        let usual = (radius * 0.5).max(8.0 * self.line);
        let mut size = usual;
        // Measures first, so that a long label shrinks to fit.
        for measuring in [true, false] {
            let mut call = self.draw.text(text, center).size(size.floor().max(1.0));
            if let Some(font) = font {
                call = call.font(font);
            }
            let call = call.centered().color(ink).space(Space::Window);
            if measuring {
                size = usual * (1.7 * radius / call.measure().width).min(1.0);
            }
        }
    }
}
