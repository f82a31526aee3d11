//! Draws a text field, and works out where in its text a pointer is.

use super::faded;
use crate::Widgets;
use crate::metrics::{inset, mirrored};
use crate::node::{Kind, Node};
use crate::painter::Painter;
use njin_core::{Rect, Vec2, vec2};
use njin_render::Align;
use unicode_segmentation::UnicodeSegmentation;

impl Widgets {
    /// Returns where the caret is, if the field has the focus.
    pub(super) fn paint_field(
        &mut self,
        node: &Node,
        painter: &mut Painter,
        opacity: f32,
        focused: bool,
    ) -> Option<Rect> {
        let Kind::Field {
            mut caret,
            mut anchor,
            composing,
        } = node.kind
        else {
            return None;
        };
        let (metrics, style) = (painter.metrics, painter.style(node).wrapped(None));
        let (value, editor) = (&self.text[node.value.clone()], &mut self.editor);
        let (mut frame, thin) = (metrics.value_area(node), metrics.of(0.08));
        painter.skin(painter.theme.field, frame);
        if focused && self.offers_keyboard {
            let button = metrics.keyboard_button(node);
            paint_keyboard_icon(button, painter);
            frame.width -= button.width;
        }
        // The text has a direction of its own.
        if let Some(area) = painter.mirror.take() {
            frame = mirrored(frame, area);
        }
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
        let (clicked, dragged) = (editor.clicked_x.take(), editor.dragged_x.take());
        if editor.composing.is_empty() && clicked.or(dragged).is_some() {
            let mut byte_at = |x: f32| {
                let x = x - area.x + editor.scroll;
                let stops = value.grapheme_indices(true).map(|(byte, _)| byte);
                (stops.chain([value.len()])).min_by_key(|&byte| (x_of(byte) - x).abs() as u32)
            };
            anchor = clicked.and_then(&mut byte_at).unwrap_or(anchor);
            caret = dragged.and_then(&mut byte_at).unwrap_or(anchor);
            (editor.caret, editor.anchor, editor.idle) = (caret, Some(anchor), 0.0);
        }
        let anchor = x_of(anchor);
        let ([from, to], caret) = (composing.map(&mut x_of), x_of(caret));
        let (from, to) = (from.min(to), from.max(to));
        let scroll = editor.scroll.min(end - area.width).min(caret);
        editor.scroll = scroll.max(caret - area.width).max(0.0);
        area.x -= editor.scroll;
        if anchor != caret {
            let (left, width) = (area.x + anchor.min(caret), (anchor - caret).abs());
            let selection = Rect::new(left, area.y + thin, width, area.height - 2.0 * thin);
            painter.rect(selection, 0.0, faded(painter.theme.accent, 0.4));
        }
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

/// Two rows of keys and a space bar.
fn paint_keyboard_icon(area: Rect, painter: &mut Painter) {
    let (key, color) = (painter.metrics.of(0.16), painter.theme.accent);
    let corner = (area.center() - vec2(3.5, 2.5) * key).floor();
    for index in 0..8_u8 {
        let steps = vec2((index % 4).into(), (index / 4).into());
        painter.rect(
            Rect::at(corner + 2.0 * key * steps, Vec2::splat(key)),
            0.0,
            color,
        );
    }
    painter.rect(
        Rect::at(corner + vec2(1.0, 4.0) * key, vec2(5.0, 1.0) * key),
        0.0,
        color,
    );
}
