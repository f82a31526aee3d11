//! Layout: measures from the leaves up, then places from the root down.

mod measure;

use crate::Widgets;
use crate::metrics::{inset, mirrored, share};
use crate::node::{Kind, Node};
use crate::painter::Painter;
use njin_core::{Rect, Vec2, vec2};

fn children(nodes: &[Node], parent: usize) -> impl Iterator<Item = &Node> + Clone {
    let under = move |index: usize| (index < nodes[parent].end).then_some(index);
    std::iter::successors(under(parent + 1), move |&child| under(nodes[child].end))
        .map(|child| &nodes[child])
}

/// The buttons and cards of a row are all as wide as the widest.
fn shares_width(node: &Node) -> bool {
    matches!(node.kind, Kind::Button | Kind::Card | Kind::Tab(_))
}

impl Widgets {
    fn even_width(&self, row: usize) -> f32 {
        let evened = children(&self.nodes, row).filter(|child| shares_width(child));
        evened.fold(0.0, |widest, child| child.size.x.max(widest))
    }

    /// The size of the largest of a node's children, each way.
    fn largest_child(&self, parent: usize) -> Vec2 {
        children(&self.nodes, parent).fold(Vec2::ZERO, |most, child| most.max(child.size))
    }

    /// Places everything within `area`, and scrolls the focus into view if it has moved.
    pub(crate) fn arrange(&mut self, painter: &Painter, area: Rect) {
        self.arrange_from_left(painter, area);
        if painter.metrics.right_to_left {
            for node in &mut self.nodes {
                node.rect = mirrored(node.rect, area);
                if node.list.is_some() {
                    node.clip = mirrored(node.clip, area);
                }
            }
        }
    }

    fn arrange_from_left(&mut self, painter: &Painter, area: Rect) {
        self.place(0, area, painter.clip, &mut 0.0, painter);
        if !std::mem::take(&mut self.reveal) {
            return;
        }
        let Some(node) = self.focused_node() else {
            return;
        };
        let (mut rect, mut list) = (node.rect, node.list);
        while let Some(scroll) = list.map(|list| &mut self.scrolls[list]) {
            let view = self.nodes[scroll.node].rect;
            // A neighbour stays in sight, to show that there is more.
            let margin = painter.metrics.row() + painter.metrics.gap();
            let spare = (view.height - rect.height) / 2.0;
            let wanted = rect.grown(spare.clamp(0.0, margin).floor());
            let by = (wanted.max().y - view.max().y)
                .max(0.0)
                .min(wanted.y - view.y);
            scroll.offset += by;
            (rect, list) = (view, self.nodes[scroll.node].list);
        }
        self.place(0, area, painter.clip, &mut 0.0, painter);
    }

    fn place(
        &mut self,
        index: usize,
        rect: Rect,
        clip: Rect,
        unscrolled: &mut f32,
        painter: &Painter,
    ) {
        let node = &mut self.nodes[index];
        (node.rect, node.clip, node.unscrolled) = (rect, clip, *unscrolled);
        match node.kind {
            Kind::Column => self.place_column(index, rect, clip, unscrolled, painter),
            Kind::Card => {
                let inner = inset(rect, Vec2::splat(painter.metrics.padding().x));
                self.place_column(index, inner, clip, unscrolled, painter);
            }
            Kind::Row => self.place_row(index, rect, clip, unscrolled, painter),
            Kind::Grid(columns) => {
                self.place_grid((index, columns), rect, clip, unscrolled, painter)
            }
            Kind::Wrap => self.place_lines(index, rect, clip, unscrolled, painter),
            Kind::List { index: list, .. } => {
                let scroll = &mut self.scrolls[list];
                let hidden = (scroll.content - rect.height).max(0.0);
                scroll.offset = scroll.offset.clamp(0.0, hidden);
                let offset = scroll.offset.round();
                let bar = if hidden > 0.0 {
                    painter.metrics.scrollbar()
                } else {
                    0.0
                };
                let inner = Rect::new(rect.x, rect.y - offset, rect.width - bar, rect.height);
                let clip = clip.intersection(rect).unwrap_or_default();
                *unscrolled += offset;
                self.place_column(index, inner, clip, unscrolled, painter);
                *unscrolled += hidden - offset;
            }
            _ => {}
        }
    }

    fn place_column(
        &mut self,
        parent: usize,
        area: Rect,
        clip: Rect,
        unscrolled: &mut f32,
        painter: &Painter,
    ) {
        let (mut child, mut y) = (parent + 1, area.y);
        while child < self.nodes[parent].end {
            let node = &self.nodes[child];
            let width = if node.kind.stretches() {
                area.width
            } else {
                node.size.x
            };
            let left = (area.width - width) * share(node.look.align.unwrap_or(painter.align));
            let rect = Rect::new(area.x + left.floor(), y, width, node.size.y);
            let next = node.end;
            self.place(child, rect, clip, unscrolled, painter);
            (child, y) = (next, rect.max().y + painter.metrics.gap());
        }
    }

    fn place_row(
        &mut self,
        parent: usize,
        area: Rect,
        clip: Rect,
        unscrolled: &mut f32,
        painter: &Painter,
    ) {
        let even = self.even_width(parent);
        let spare = area.width - self.nodes[parent].size.x;
        let stretching = children(&self.nodes, parent).filter(|child| child.kind.stretches());
        let (mut x, extra) = match stretching.count() {
            0 => (area.x + (spare * share(painter.align)).floor(), 0.0),
            count => (area.x, spare / count as f32),
        };
        let (mut child, above) = (parent + 1, *unscrolled);
        while child < self.nodes[parent].end {
            let node = &self.nodes[child];
            let width = if shares_width(node) {
                even
            } else {
                node.size.x
            };
            let right = x + width + if node.kind.stretches() { extra } else { 0.0 };
            let fills = matches!(node.kind, Kind::Card | Kind::List { .. });
            let height = if fills { area.height } else { node.size.y };
            let y = area.y + ((area.height - height) / 2.0).floor();
            let rect = Rect::new(x.round(), y, right.round() - x.round(), height);
            let (next, mut own) = (node.end, above);
            self.place(child, rect, clip, &mut own, painter);
            *unscrolled = unscrolled.max(own);
            (child, x) = (next, right + painter.metrics.gap());
        }
    }

    fn place_grid(
        &mut self,
        (parent, columns): (usize, usize),
        area: Rect,
        clip: Rect,
        unscrolled: &mut f32,
        painter: &Painter,
    ) {
        let (mut cell, gap) = (self.largest_child(parent), painter.metrics.gap());
        let (mut left, spare) = (area.x, area.width - self.nodes[parent].size.x);
        match children(&self.nodes, parent).all(|child| child.kind.stretches()) {
            true => cell.x += spare / columns as f32,
            false => left += (spare * share(painter.align)).floor(),
        }
        let (mut child, mut place) = (parent + 1, 0);
        while child < self.nodes[parent].end {
            let node = &self.nodes[child];
            let steps = vec2((place % columns) as f32, (place / columns) as f32);
            let corner = vec2(left, area.y) + steps * (cell + gap);
            let mut rect = Rect::from_corners(corner.round(), (corner + cell).round());
            if !node.kind.stretches() {
                rect = Rect::at((rect.center() - node.size / 2.0).floor(), node.size);
            }
            let next = node.end;
            self.place(child, rect, clip, unscrolled, painter);
            (child, place) = (next, place + 1);
        }
    }

    /// The end and the size of the line that starts at `first`, within `width`.
    fn line_from(&self, parent: usize, first: usize, width: f32, gap: f32) -> (usize, Vec2) {
        let (mut end, mut size) = (self.nodes[first].end, self.nodes[first].size);
        while let Some(next) = self.nodes[..self.nodes[parent].end].get(end)
            && size.x + gap + next.size.x <= width
        {
            (end, size) = (
                next.end,
                vec2(size.x + gap + next.size.x, size.y.max(next.size.y)),
            );
        }
        (end, size)
    }

    fn place_lines(
        &mut self,
        parent: usize,
        area: Rect,
        clip: Rect,
        unscrolled: &mut f32,
        painter: &Painter,
    ) {
        let (mut child, mut y, gap) = (parent + 1, area.y, painter.metrics.gap());
        while child < self.nodes[parent].end {
            let (end, line) = self.line_from(parent, child, self.nodes[parent].size.x, gap);
            let mut x = area.x + ((area.width - line.x) * share(painter.align)).floor();
            while child < end {
                let (size, next) = (self.nodes[child].size, self.nodes[child].end);
                let corner = vec2(x, y + ((line.y - size.y) / 2.0).floor());
                self.place(child, Rect::at(corner, size), clip, unscrolled, painter);
                (child, x) = (next, x + size.x + gap);
            }
            y += line.y + gap;
        }
    }
}
