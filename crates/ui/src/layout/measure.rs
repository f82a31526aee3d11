//! Finds the size that each widget needs, breaking text into lines where it would be too wide.

use super::{children, shares_width};
use crate::Widgets;
use crate::node::{Kind, Node};
use crate::painter::Painter;
use njin_core::{Vec2, vec2};

impl Widgets {
    /// Returns the size of the contents, with text wrapped and lists shortened to fit `room` if they can.
    pub(crate) fn measure(&mut self, painter: &mut Painter, room: Vec2) -> Vec2 {
        self.measure_node(0, painter, vec2(room.x, f32::INFINITY));
        let excess = self.nodes[0].size.y - room.y;
        let heights = self.scrolls.iter().map(|list| self.nodes[list.node].size.y);
        if let Some(tallest) = heights.reduce(f32::max).filter(|_| excess > 0.0) {
            let list_height = (tallest - excess).floor().max(painter.metrics.row());
            self.measure_node(0, painter, vec2(room.x, list_height));
        }
        let is_too_tall = self.nodes[0].size.y > room.y;
        self.scrolls_whole = is_too_tall || (self.scrolls_whole && excess > 0.0);
        self.nodes[0].size
    }

    /// `most` is the width on offer, and the height of the tallest list.
    fn measure_node(&mut self, index: usize, painter: &mut Painter, most: Vec2) {
        let (metrics, gap) = (painter.metrics, painter.metrics.gap());
        let most = vec2(most.x.max(metrics.em).floor(), most.y);
        let narrowed = |by: f32| most - vec2(by, 0.0);
        let size = match self.nodes[index].kind {
            Kind::Column => self.measure_column(index, painter, most),
            Kind::Card => {
                let padding = 2.0 * metrics.padding().x;
                self.measure_column(index, painter, narrowed(padding)) + padding
            }
            Kind::List { rows, index: list } => {
                let of_rows = rows.max(1) as f32 * (metrics.row() + gap) - gap;
                let tallest = self.nodes[index].look.height.unwrap_or(of_rows).min(most.y);
                let mut content = self.measure_column(index, painter, most);
                if content.y > tallest && content.x + metrics.scrollbar() > most.x {
                    content = self.measure_column(index, painter, narrowed(metrics.scrollbar()));
                }
                self.scrolls[list].content = content.y;
                match content.y > tallest {
                    true => vec2(content.x + metrics.scrollbar(), tallest),
                    false => content,
                }
            }
            Kind::Row => self.measure_row(index, painter, most),
            Kind::Grid(columns) => {
                let cell = (most.x + gap) / columns as f32 - gap;
                self.measure_children(index, painter, vec2(cell, most.y), |_| true);
                let rows = children(&self.nodes, index).count().div_ceil(columns);
                let counts = vec2(columns as f32, rows as f32);
                (counts * (self.largest_child(index) + gap) - gap).max(Vec2::ZERO)
            }
            Kind::Wrap => {
                self.measure_children(index, painter, most, |_| true);
                let (mut child, mut size) = (index + 1, vec2(0.0, -gap));
                while child < self.nodes[index].end {
                    let (end, line) = self.line_from(index, child, most.x, gap);
                    (child, size) = (end, vec2(size.x.max(line.x), size.y + gap + line.y));
                }
                size.max(Vec2::ZERO)
            }
            _ => self.measure_leaf(index, painter, most.x),
        };
        self.nodes[index].size = size;
    }

    fn measure_children(
        &mut self,
        parent: usize,
        painter: &mut Painter,
        most: Vec2,
        is_wanted: impl Fn(&Node) -> bool,
    ) {
        let mut child = parent + 1;
        while child < self.nodes[parent].end {
            if is_wanted(&self.nodes[child]) {
                self.measure_node(child, painter, most);
            }
            child = self.nodes[child].end;
        }
    }

    fn gaps(&self, parent: usize, painter: &Painter) -> f32 {
        painter.metrics.gap() * children(&self.nodes, parent).count().saturating_sub(1) as f32
    }

    fn measure_column(&mut self, index: usize, painter: &mut Painter, most: Vec2) -> Vec2 {
        self.measure_children(index, painter, most, |_| true);
        children(&self.nodes, index).fold(vec2(0.0, self.gaps(index, painter)), |all, child| {
            let width = if is_space(child) { 0.0 } else { child.size.x };
            vec2(all.x.max(width), all.y + child.size.y)
        })
    }

    fn measure_row(&mut self, index: usize, painter: &mut Painter, most: Vec2) -> Vec2 {
        self.measure_children(index, painter, most, |_| true);
        let (gaps, room) = (
            self.gaps(index, painter),
            most.x - self.gaps(index, painter),
        );
        if self.widths_in_row(index).map(|it| it.1).sum::<f32>() > room {
            // The narrow ones and the pictures keep their widths, and the others share the rest.
            let mut share = 0.0;
            for _ in children(&self.nodes, index) {
                let keeps = |&(child, width): &(&Node, f32)| width <= share || is_rigid(child);
                let kept: f32 = self.widths_in_row(index).filter(keeps).map(|it| it.1).sum();
                let others = self.widths_in_row(index).filter(|it| !keeps(it)).count();
                let wider = (room - kept) / others.max(1) as f32;
                if wider <= share {
                    break;
                }
                share = wider;
            }
            self.measure_children(index, painter, vec2(share, most.y), |it| it.size.x > share);
        }
        (self.widths_in_row(index)).fold(vec2(gaps, 0.0), |all, (child, width)| {
            vec2(
                all.x + width,
                all.y.max(if is_space(child) { 0.0 } else { child.size.y }),
            )
        })
    }

    fn widths_in_row(&self, row: usize) -> impl Iterator<Item = (&Node, f32)> {
        let even = self.even_width(row);
        let width = move |child: &Node| {
            if shares_width(child) {
                even
            } else {
                child.size.x
            }
        };
        children(&self.nodes, row).map(move |child| (child, width(child)))
    }

    fn measure_leaf(&mut self, index: usize, painter: &mut Painter, most: f32) -> Vec2 {
        let (metrics, node) = (painter.metrics, &self.nodes[index]);
        let (look, scale) = (node.look, node.look.scale.unwrap_or(1.0));
        let sized = |usual: Vec2| {
            vec2(
                look.width.unwrap_or(usual.x),
                look.height.unwrap_or(usual.y),
            )
            .round()
        };
        match node.kind {
            Kind::Label | Kind::Heading => {
                let widest = (painter.draw.screen().size().x - 4.0 * metrics.em).max(metrics.em);
                let wrap = Some(look.width.unwrap_or(widest).min(most));
                let style = painter.style(node).wrapped(wrap);
                let mut size = painter.measure(self.name_and_value(node)[0], style);
                size.y = size.y.max(look.lines.unwrap_or(0) as f32 * style.line());
                self.nodes[index].wraps[0] = wrap;
                sized(size).min(vec2(most, f32::MAX))
            }
            Kind::Space(pixels) => Vec2::splat(pixels.round()),
            Kind::Image(sprite) => sized(painter.image_size(&sprite) * scale),
            Kind::Bar(_) => sized(vec2(metrics.of(8.0), metrics.of(0.6)) * scale),
            Kind::Custom(_) => sized(Vec2::ZERO),
            _ => self.measure_control(index, painter, most),
        }
    }

    fn measure_control(&mut self, index: usize, painter: &mut Painter, most: f32) -> Vec2 {
        let (metrics, node) = (painter.metrics, &self.nodes[index]);
        let ([name, value], style) = (self.name_and_value(node), painter.style(node).wrapped(None));
        let (mut text, mut wraps) = (painter.measure(name, style), [None; 2]);
        let least = metrics.value_width(node.kind);
        let arrows = if node.kind == Kind::Choice {
            metrics.of(2.0)
        } else {
            0.0
        };
        let mut value_area = match node.kind {
            Kind::Button | Kind::Tab(_) => painter.measure(value, style),
            Kind::Choice => {
                (painter.measure(value, style) + vec2(arrows, 0.0)).max(vec2(least, 0.0))
            }
            _ => vec2(least, 0.0),
        };
        let between = if value_area.x > 0.0 && text.x > 0.0 {
            metrics.of(1.0)
        } else {
            0.0
        };
        let room = (most - 2.0 * metrics.padding().x - between).max(metrics.em);
        if text.x + value_area.x > room {
            value_area.x = value_area.x.min((room - text.x).max(room / 2.0).floor());
            wraps = [room - value_area.x, value_area.x - arrows].map(|it| Some(it.max(metrics.em)));
            text = painter.measure(name, style.wrapped(wraps[0]));
            if !matches!(node.kind, Kind::Field { .. }) {
                value_area.y = painter.measure(value, style.wrapped(wraps[1])).y;
            }
        }
        let node = &mut self.nodes[index];
        (node.look.width, node.wraps) = (Some(value_area.x), wraps);
        vec2(text.x + between + value_area.x, text.y.max(value_area.y)) + 2.0 * metrics.padding()
    }
}

fn is_space(node: &Node) -> bool {
    matches!(node.kind, Kind::Space(_))
}

fn is_rigid(node: &Node) -> bool {
    matches!(
        node.kind,
        Kind::Space(_) | Kind::Image(_) | Kind::Bar(_) | Kind::Custom(_)
    )
}
