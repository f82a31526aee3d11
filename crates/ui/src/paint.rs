//! Draws the widgets where the layout put them.

use crate::Widgets;
use crate::metrics::inset;
use crate::node::{Kind, Node, Scroll};
use crate::painter::Painter;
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
        painter: &mut Painter,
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
            painter.clip = node.clip;
            let opacity = if index < disabled_until {
                DISABLED_OPACITY
            } else {
                1.0
            };
            if node.control.is_none() {
                self.paint_element(&node, painter, opacity, shadows && index >= card_until);
                continue;
            }
            let focused = shows_focus && node.control == self.focus;
            let skin = painter.theme.control(focused, node.control == self.pressed);
            painter.skin(skin, node.rect);
            self.paint_control(&node, painter, opacity);
            if matches!(node.kind, Kind::Field { .. }) {
                caret = self.paint_field(&node, painter, opacity, focused).or(caret);
            }
        }
        caret
    }

    fn paint_element(&self, node: &Node, painter: &mut Painter, opacity: f32, shadow: bool) {
        let (theme, rect) = (painter.theme, node.rect);
        let color = |usual| faded(node.look.color.unwrap_or(usual), opacity);
        match node.kind {
            Kind::Label | Kind::Heading => {
                let (text, style) = (&self.text[node.name.clone()], painter.style(node));
                let align = node.look.align.unwrap_or(painter.align);
                let color = color(match node.kind {
                    Kind::Heading => theme.accent,
                    _ => theme.text_color,
                });
                // With no frame behind it, text must stand out from any world.
                if shadow {
                    let under = rect.translated(Vec2::splat(painter.metrics.of(0.07)));
                    let black = Color::BLACK.alpha(0.7 * color.a);
                    painter.text(text, style, under, align, black);
                }
                painter.text(text, style, rect, align, color);
            }
            Kind::Image(sprite) => painter.image(sprite, rect, color(sprite.tint)),
            Kind::Bar(filled) => {
                painter.skin(theme.field, rect);
                let mut inner = rect.grown(if rect.height > 3.0 { -1.0 } else { 0.0 });
                inner.width = (inner.width * filled).ceil();
                if inner.width > 0.0 {
                    let radius = (theme.field.corner(painter.metrics.em) - 1.0).max(0.0);
                    painter.rect(inner, radius, color(theme.accent));
                }
            }
            Kind::List { index, .. } => paint_scrollbar(self.scrolls[index], rect, painter),
            _ => {}
        }
    }

    fn paint_control(&self, node: &Node, painter: &mut Painter, opacity: f32) {
        let (theme, metrics, style) = (painter.theme, painter.metrics, painter.style(node));
        let [name, value] = self.name_and_value(node);
        let color = faded(theme.text_color, opacity);
        let accent = faded(theme.accent, opacity);
        let inner = inset(node.rect, metrics.padding());
        let value_area = metrics.value_area(node);
        let plain = node.kind == Kind::Button && value.is_empty();
        if node.kind != Kind::Card {
            let align = if plain { Align::Center } else { Align::Left };
            painter.text(name, style, inner, align, color);
        }
        let round = theme.field.corner(metrics.em);
        match node.kind {
            Kind::Button if !plain => painter.text(value, style, inner, Align::Right, accent),
            Kind::Toggle(on) => {
                let track = strip(value_area, metrics.of(0.9));
                painter.skin(theme.field, track);
                let mut knob = track.grown(-metrics.of(0.14));
                knob.x += if on { knob.width - knob.height } else { 0.0 };
                knob.width = knob.height;
                if on {
                    painter.rect(track, round, accent);
                }
                let color = if on {
                    faded(Color::BLACK, 0.7)
                } else {
                    faded(color, 0.5)
                };
                painter.rect(knob, round / 2.0, color);
            }
            Kind::Slider(along) => {
                let mut track = strip(value_area, metrics.of(0.4));
                painter.skin(theme.field, track);
                let mut knob = strip(value_area, metrics.of(0.9));
                knob.width = metrics.knob();
                knob.x += ((value_area.width - knob.width) * along).round();
                track.width = knob.center().x - track.x;
                painter.rect(track, round / 2.0, accent);
                painter.rect(knob, round / 2.0, color);
            }
            Kind::Choice => {
                painter.text(value, style, value_area, Align::Center, accent);
                let (y, size) = (value_area.center().y, metrics.of(0.3));
                for (tip, inwards) in [(value_area.x, 1.3), (value_area.max().x, -1.3)] {
                    let base = tip + inwards * size;
                    painter.triangle(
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
        painter: &mut Painter,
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
        let (metrics, style) = (painter.metrics, painter.style(node));
        let (value, editor) = (&self.text[node.value.clone()], &mut self.editor);
        let (frame, thin) = (metrics.value_area(node), metrics.of(0.08));
        painter.skin(painter.theme.field, frame);
        painter.clip = painter.clip.intersection(frame)?;
        let mut area = inset(frame, vec2(metrics.gap(), 0.0));
        let color = faded(painter.theme.text_color, opacity);
        if !focused {
            painter.text(value, style, area, Align::Left, color);
            return None;
        }
        editor.runs.set_line(value);
        let end = painter.measure(value, style).x;
        let runs = &editor.runs;
        let mut x_of = |byte: usize| runs.x_of(byte, |part| painter.measure(part, style).x);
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
        painter.text(value, style, area, Align::Left, color);
        if to > from {
            let underline = Rect::new(area.x + from, area.max().y - 2.0 * thin, to - from, thin);
            painter.rect(underline, 0.0, painter.theme.accent);
        }
        let caret = Rect::new(
            area.x + caret,
            area.y + thin,
            thin,
            area.height - 2.0 * thin,
        );
        if editor.idle.fract() < 0.6 {
            painter.rect(caret, 0.0, painter.theme.accent);
        }
        Some(caret)
    }
}

fn paint_scrollbar(scroll: Scroll, view: Rect, painter: &mut Painter) {
    let hidden = scroll.content - view.height;
    if hidden <= 0.0 {
        return;
    }
    let width = painter.metrics.of(0.33);
    let mut bar = Rect::new(view.max().x - width, view.y, width, view.height);
    painter.rect(bar, width / 2.0, faded(painter.theme.text_color, 0.1));
    let shown = view.height * view.height / scroll.content;
    bar.height = shown.max(painter.metrics.em).round();
    bar.y += ((view.height - bar.height) * scroll.offset / hidden).round();
    painter.rect(bar, width / 2.0, faded(painter.theme.text_color, 0.5));
}
