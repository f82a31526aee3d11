//! Draws the widgets where the layout put them.

mod field;
mod floating;

use crate::Widgets;
use crate::metrics::inset;
use crate::node::{Kind, Node, Scroll};
use crate::painter::Painter;
use njin_core::{Color, Rect, vec2};
use njin_render::{Align, Space};
use std::ops::Range;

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
    /// Returns where the caret is, if a text field is being typed in. `lifted` are the nodes that are
    /// being dragged, which leave a hollow.
    pub(crate) fn paint(
        &mut self,
        painter: &mut Painter,
        shadows: bool,
        lifted: Range<usize>,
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
            if !lifted.contains(&index) {
                caret = self
                    .paint_node(&node, painter, opacity, shadows && index >= card_until)
                    .or(caret);
            } else if index == lifted.start {
                painter.skin(painter.theme.field, node.rect);
            }
        }
        caret
    }

    fn paint_node(
        &mut self,
        node: &Node,
        painter: &mut Painter,
        opacity: f32,
        shadow: bool,
    ) -> Option<Rect> {
        let focused = self.shows_focus && node.control == self.focus;
        let mut caret = None;
        painter.mirror = painter.metrics.right_to_left.then_some(node.rect);
        if let Kind::Custom(index) = node.kind {
            let (at, layer, clip) = (node.rect.min().into(), painter.layer, painter.clip);
            (painter.draw).place(&self.recorded[index], at, Space::Screen, layer, clip);
        } else if node.control.is_none() {
            self.paint_element(node, painter, opacity, shadow);
        } else {
            painter.skin(
                painter.theme.control(focused, node.control == self.pressed),
                node.rect,
            );
            self.paint_control(node, painter, opacity);
            caret = self.paint_field(node, painter, opacity, focused);
        }
        painter.mirror = None;
        caret
    }

    fn paint_element(&self, node: &Node, painter: &mut Painter, opacity: f32, shadow: bool) {
        let (theme, rect) = (painter.theme, node.rect);
        let color = |usual| faded(node.look.color.unwrap_or(usual), opacity);
        match node.kind {
            Kind::Label | Kind::Heading => {
                let (text, mut style) = (&self.text[node.name.clone()], painter.style(node));
                let align = node.look.align.unwrap_or(painter.align);
                let color = color(match node.kind {
                    Kind::Heading => theme.accent,
                    _ => theme.text_color,
                });
                // With no frame behind it, text must stand out from any world.
                style.has_shadow = shadow;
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
        let plain = matches!(node.kind, Kind::Button | Kind::Tab(_)) && value.is_empty();
        if node.kind != Kind::Card {
            let align = if plain { Align::Center } else { Align::Left };
            let color = if node.kind == Kind::Tab(true) {
                accent
            } else {
                color
            };
            painter.text(name, style, inner, align, color);
        }
        let style = style.wrapped(node.wraps[1]);
        let round = theme.field.corner(metrics.em);
        match node.kind {
            Kind::Button if !plain => painter.text(value, style, inner, Align::Right, accent),
            Kind::Tab(true) => {
                let (y, thick) = (node.rect.max().y, metrics.of(0.14));
                painter.rect(
                    Rect::new(inner.x, y - thick, inner.width, thick),
                    0.0,
                    accent,
                );
            }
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
                let value_area = painter.placed(value_area);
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
