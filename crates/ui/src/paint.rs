//! Draws the widgets where the layout put them.

use crate::Widgets;
use crate::metrics::inset;
use crate::node::{Kind, Node, Scroll};
use crate::pen::Pen;
use njin_core::{Color, Rect, Vec2, vec2};
use njin_render::Align;
use unicode_segmentation::UnicodeSegmentation;

const DISABLED_OPACITY: f32 = 0.35;

fn faded(color: Color, opacity: f32) -> Color {
    color.alpha(color.a * opacity)
}

/// A strip across the middle of an area.
fn strip(area: Rect, height: f32) -> Rect {
    let y = area.y + ((area.height - height) / 2.0).floor();
    Rect::new(area.x, y, area.width, height)
}

impl Widgets {
    /// Returns where the caret is, if a text field is being typed in.
    pub(crate) fn paint(
        &mut self,
        pen: &mut Pen,
        shows_focus: bool,
        shadows: bool,
    ) -> Option<Rect> {
        let (mut caret, mut disabled_until, mut card_until) = (None, 0, 0);
        for index in 0..self.nodes.len() {
            let node = self.nodes[index].clone();
            if !node.enabled {
                disabled_until = disabled_until.max(node.end);
            }
            if node.kind == Kind::Card {
                card_until = card_until.max(node.end);
            }
            if node.visible().is_none() {
                continue;
            }
            pen.clip = node.clip;
            let opacity = if index < disabled_until {
                DISABLED_OPACITY
            } else {
                1.0
            };
            if node.control.is_none() {
                self.paint_element(&node, pen, opacity, shadows && index >= card_until);
                continue;
            }
            let focused = shows_focus && node.control == self.focus;
            let skin = pen.theme.control(focused, node.control == self.pressed);
            pen.skin(skin, node.rect);
            self.paint_control(&node, pen, opacity);
            if matches!(node.kind, Kind::Field { .. }) {
                caret = self.paint_field(&node, pen, opacity, focused).or(caret);
            }
        }
        caret
    }

    fn paint_element(&self, node: &Node, pen: &mut Pen, opacity: f32, shadow: bool) {
        let (theme, rect) = (pen.theme, node.rect);
        let color = |usual| faded(node.look.color.unwrap_or(usual), opacity);
        match node.kind {
            Kind::Label | Kind::Heading => {
                let (text, lettering) = (&self.text[node.name.clone()], pen.lettering(node));
                let align = node.look.align.unwrap_or(pen.align);
                let color = color(match node.kind {
                    Kind::Heading => theme.accent,
                    _ => theme.text_color,
                });
                // With no frame behind it, text must stand out from any world.
                if shadow {
                    let under = rect.translated(Vec2::splat(pen.metrics.of(0.07)));
                    let black = Color::BLACK.alpha(0.7 * color.a);
                    pen.text(text, lettering, under, align, black);
                }
                pen.text(text, lettering, rect, align, color);
            }
            Kind::Image(sprite) => pen.image(sprite, rect, color(sprite.tint)),
            Kind::Bar(filled) => {
                pen.skin(theme.field, rect);
                let mut inner = rect.grown(if rect.height > 3.0 { -1.0 } else { 0.0 });
                inner.width = (inner.width * filled).ceil();
                if inner.width > 0.0 {
                    let radius = (theme.field.corner(pen.metrics.em) - 1.0).max(0.0);
                    pen.rect(inner, radius, color(theme.accent));
                }
            }
            Kind::List { index, .. } => paint_scrollbar(self.scrolls[index], rect, pen),
            _ => {}
        }
    }

    fn paint_control(&self, node: &Node, pen: &mut Pen, opacity: f32) {
        let (theme, metrics, lettering) = (pen.theme, pen.metrics, pen.lettering(node));
        let [name, value] = self.name_and_value(node);
        let color = faded(theme.text_color, opacity);
        let accent = faded(theme.accent, opacity);
        let (inner, gadget) = (inset(node.rect, metrics.padding()), metrics.gadget(node));
        let plain = node.kind == Kind::Button && value.is_empty();
        if node.kind != Kind::Card {
            let align = if plain { Align::Center } else { Align::Left };
            pen.text(name, lettering, inner, align, color);
        }
        let round = theme.field.corner(metrics.em);
        match node.kind {
            Kind::Button if !plain => pen.text(value, lettering, inner, Align::Right, accent),
            Kind::Toggle(on) => {
                let track = strip(gadget, metrics.of(0.9));
                pen.skin(theme.field, track);
                let mut knob = track.grown(-metrics.of(0.14));
                knob.x += if on { knob.width - knob.height } else { 0.0 };
                knob.width = knob.height;
                if on {
                    pen.rect(track, round, accent);
                }
                let color = if on {
                    faded(Color::BLACK, 0.7)
                } else {
                    faded(color, 0.5)
                };
                pen.rect(knob, round / 2.0, color);
            }
            Kind::Slider(along) => {
                let mut track = strip(gadget, metrics.of(0.4));
                pen.skin(theme.field, track);
                let mut knob = strip(gadget, metrics.of(0.9));
                knob.width = metrics.knob();
                knob.x += ((gadget.width - knob.width) * along).round();
                track.width = knob.center().x - track.x;
                pen.rect(track, round / 2.0, accent);
                pen.rect(knob, round / 2.0, color);
            }
            Kind::Choice => {
                pen.text(value, lettering, gadget, Align::Center, accent);
                let (y, size) = (gadget.center().y, metrics.of(0.3));
                for (tip, inwards) in [(gadget.x, 1.3), (gadget.max().x, -1.3)] {
                    let base = tip + inwards * size;
                    pen.triangle(
                        [vec2(tip, y), vec2(base, y - size), vec2(base, y + size)],
                        color,
                    );
                }
            }
            _ => {}
        }
    }

    fn paint_field(
        &mut self,
        node: &Node,
        pen: &mut Pen,
        opacity: f32,
        focused: bool,
    ) -> Option<Rect> {
        let Kind::Field {
            mut caret,
            composing,
        } = node.kind
        else {
            return None;
        };
        let (metrics, lettering) = (pen.metrics, pen.lettering(node));
        let (value, editor) = (&self.text[node.value.clone()], &mut self.editor);
        let (frame, thin) = (metrics.gadget(node), metrics.of(0.08));
        pen.skin(pen.theme.field, frame);
        pen.clip = pen.clip.intersection(frame)?;
        let mut area = inset(frame, vec2(metrics.gap(), 0.0));
        let color = faded(pen.theme.text_color, opacity);
        if !focused {
            pen.text(value, lettering, area, Align::Left, color);
            return None;
        }
        editor.runs.set_line(value);
        let end = pen.measure(value, lettering).x;
        let runs = &editor.runs;
        let mut x_of = |byte: usize| runs.x_of(byte, |part| pen.measure(part, lettering).x);
        if let Some(x) = editor
            .clicked_x
            .take()
            .filter(|_| editor.composing.is_empty())
        {
            let x = x - area.x + editor.scroll;
            let stops = value
                .grapheme_indices(true)
                .map(|(byte, _)| byte)
                .chain([value.len()]);
            caret = stops
                .min_by_key(|&byte| (x_of(byte) - x).abs() as u32)
                .unwrap_or(0);
            (editor.caret, editor.idle) = (caret, 0.0);
        }
        let ([from, to], caret) = (composing.map(&mut x_of), x_of(caret));
        let (from, to) = (from.min(to), from.max(to));
        let scroll = editor.scroll.min(end - area.width).min(caret);
        editor.scroll = scroll.max(caret - area.width).max(0.0);
        area.x -= editor.scroll;
        pen.text(value, lettering, area, Align::Left, color);
        if to > from {
            let underline = Rect::new(area.x + from, area.max().y - 2.0 * thin, to - from, thin);
            pen.rect(underline, 0.0, pen.theme.accent);
        }
        let caret = Rect::new(
            area.x + caret,
            area.y + thin,
            thin,
            area.height - 2.0 * thin,
        );
        if editor.idle.fract() < 0.6 {
            pen.rect(caret, 0.0, pen.theme.accent);
        }
        Some(caret)
    }
}

fn paint_scrollbar(scroll: Scroll, view: Rect, pen: &mut Pen) {
    let hidden = scroll.content - view.height;
    if hidden <= 0.0 {
        return;
    }
    let width = pen.metrics.of(0.33);
    let mut bar = Rect::new(view.max().x - width, view.y, width, view.height);
    pen.rect(bar, width / 2.0, faded(pen.theme.text_color, 0.1));
    let shown = view.height * view.height / scroll.content;
    bar.height = shown.max(pen.metrics.em).round();
    bar.y += ((view.height - bar.height) * scroll.offset / hidden).round();
    pen.rect(bar, width / 2.0, faded(pen.theme.text_color, 0.5));
}
