//! What lies above all the panels: a tooltip, or the thing being dragged.

use crate::node::{Kind, Node};
use crate::ui::Drag;
use crate::{Widgets, painter::Painter};
use njin_core::{Rect, vec2};
use njin_render::Align;
use std::ops::Range;

/// The seconds before a tooltip shows.
pub(crate) const TOOLTIP_DELAY: f32 = 0.5;

impl Widgets {
    /// The nodes of the control that is being dragged.
    pub(crate) fn dragged_nodes(&self, drag: &Drag) -> Option<Range<usize>> {
        let first = (self.nodes.iter()).position(|node| node.payload == Some(drag.payload))?;
        Some(first..self.nodes[first].end)
    }

    pub(crate) fn paint_dragged(
        &mut self,
        nodes: Range<usize>,
        drag: &Drag,
        painter: &mut Painter,
    ) {
        let (own, lifted) = (self.nodes[nodes.start].rect, painter.metrics.of(0.5));
        let over_focus =
            self.focused_node().map_or(own, |node| node.rect).min() + vec2(lifted, -lifted);
        let offset = drag.corner().unwrap_or(over_focus).round() - own.min();
        for index in nodes {
            let mut node = self.nodes[index].clone();
            (node.rect, node.clip) = (node.rect.translated(offset), painter.clip);
            self.paint_node(&node, painter, 1.0, false);
        }
    }

    /// Whether the focused control's tooltip is due.
    pub(crate) fn shows_tooltip(&self) -> bool {
        self.focused_node().is_some_and(|node| {
            let is_pointed_at = self.pointer.is_some_and(|at| node.is_under(at));
            let rests =
                self.focus_age >= TOOLTIP_DELAY && (is_pointed_at || !self.focus_is_pointed);
            rests && self.shows_focus && !node.tooltip.is_empty() && self.dragged.is_none()
        })
    }

    pub(crate) fn paint_tooltip(&mut self, painter: &mut Painter) {
        let Some((control, name)) = self.focused_node().map(|it| (it.rect, it.tooltip.clone()))
        else {
            return;
        };
        let (metrics, room) = (painter.metrics, painter.clip.grown(-painter.metrics.gap()));
        let mut node = Node {
            kind: Kind::Label,
            end: self.nodes.len() + 1,
            name,
            clip: painter.clip,
            ..Node::default()
        };
        node.look.scale = Some(0.85);
        node.wraps[0] = Some(metrics.of(16.0).min(room.width - 2.0 * metrics.padding().x));
        let (text, style) = (&self.text[node.name.clone()], painter.style(&node));
        let size = painter.measure(text, style) + 2.0 * metrics.padding();
        // A finger would cover what is below.
        let (above, below) = (
            control.y - metrics.gap() - size.y,
            control.max().y + metrics.gap(),
        );
        let goes_above = below + size.y > room.max().y || (self.held.is_some() && above >= room.y);
        let corner = vec2(
            control.center().x - size.x / 2.0,
            if goes_above { above } else { below },
        );
        node.rect = Rect::at(corner.min(room.max() - size).max(room.min()).floor(), size);
        painter.skin(painter.theme.field.outline(painter.theme.accent), node.rect);
        painter.text(
            text,
            style,
            node.rect,
            Align::Center,
            painter.theme.text_color,
        );
        // So that tests find it.
        self.nodes.push(node);
    }

    /// Notes where the custom widgets are, for the next frame's responses.
    pub(crate) fn remember_custom_corners(&mut self) {
        self.custom_corners.clear();
        let customs = self
            .nodes
            .iter()
            .filter(|node| matches!(node.kind, Kind::Custom(_)));
        self.custom_corners
            .extend(customs.map(|node| node.rect.min()));
    }
}
