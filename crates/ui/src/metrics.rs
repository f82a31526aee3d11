//! The measures that follow from the text size, in whole pixels so that edges stay sharp.

use crate::node::{Kind, Node};
use njin_core::{Rect, Vec2, vec2};
use njin_render::Align;

#[derive(Clone, Copy, Default)]
pub(crate) struct Metrics {
    pub(crate) em: f32,
    pub(crate) right_to_left: bool,
}

impl Metrics {
    pub(crate) fn of(self, ems: f32) -> f32 {
        (self.em * ems).round().max(1.0)
    }

    pub(crate) fn gap(self) -> f32 {
        self.of(0.28)
    }

    /// Between a control's edge and its contents.
    pub(crate) fn padding(self) -> Vec2 {
        vec2(self.of(0.7), self.of(0.27))
    }

    pub(crate) fn line(self) -> f32 {
        (self.em * 1.25).ceil()
    }

    pub(crate) fn row(self) -> f32 {
        self.line() + 2.0 * self.padding().y
    }

    /// The width of a slider's knob.
    pub(crate) fn knob(self) -> f32 {
        self.of(0.45)
    }

    /// The strip beside the rows of a list that scrolls.
    pub(crate) fn scrollbar(self) -> f32 {
        self.of(0.7)
    }

    /// The least width of the part of a control that shows its value.
    pub(crate) fn value_width(self, kind: Kind) -> f32 {
        self.of(match kind {
            Kind::Toggle(_) => 1.8,
            Kind::Field { .. } => 10.0,
            _ => 7.5,
        })
    }

    /// Where a point on a widget would be if the widget read from the left.
    pub(crate) fn unmirrored(self, point: Vec2, widget: Rect) -> Vec2 {
        match self.right_to_left {
            true => vec2(2.0 * widget.center().x - point.x, point.y),
            false => point,
        }
    }

    /// The part of a text field that opens the on-screen keyboard.
    pub(crate) fn keyboard_button(self, node: &Node) -> Rect {
        let (frame, width) = (self.value_area(node), self.of(1.6));
        Rect::new(frame.max().x - width, frame.y, width, frame.height)
    }

    /// The part of a control that shows its value, as if it read from the left.
    pub(crate) fn value_area(self, node: &Node) -> Rect {
        let inner = inset(node.rect, self.padding());
        let width = match node.name.is_empty() && !matches!(node.kind, Kind::Toggle(_)) {
            true => inner.width,
            false => node.look.width.unwrap_or(self.value_width(node.kind)),
        };
        Rect::new(inner.max().x - width, inner.y, width, inner.height)
    }
}

pub(crate) fn inset(rect: Rect, by: Vec2) -> Rect {
    Rect::at(rect.min() + by, rect.size() - 2.0 * by)
}

/// How much of the spare width goes on the left.
pub(crate) fn share(align: Align) -> f32 {
    match align {
        Align::Center => 0.5,
        Align::Right => 1.0,
        _ => 0.0,
    }
}

/// `rect`, flipped from side to side about the middle of `area`.
pub(crate) fn mirrored(rect: Rect, area: Rect) -> Rect {
    let x = area.x + area.max().x - rect.max().x;
    Rect { x, ..rect }
}

pub(crate) fn opposite(align: Align) -> Align {
    match align {
        Align::Left => Align::Right,
        Align::Right => Align::Left,
        middle => middle,
    }
}
