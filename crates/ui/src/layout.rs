//! Layout: measures from the leaves up, then places from the root down.

use crate::Widgets;
use crate::metrics::{inset, share};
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
    matches!(node.kind, Kind::Button | Kind::Card)
}

impl Widgets {
    /// Returns the size of the contents, with lists shortened to fit `max_height` if they can.
    pub(crate) fn measure(&mut self, painter: &mut Painter, max_height: f32) -> Vec2 {
        let excess = self.measure_all(painter, f32::INFINITY).y - max_height;
        let heights = self.scrolls.iter().map(|list| self.nodes[list.node].size.y);
        if let Some(tallest) = heights.reduce(f32::max).filter(|_| excess > 0.0) {
            let list_height = (tallest - excess).floor().max(painter.metrics.row());
            self.measure_all(painter, list_height);
        }
        self.nodes[0].size
    }

    fn measure_all(&mut self, painter: &mut Painter, list_height: f32) -> Vec2 {
        for index in (0..self.nodes.len()).rev() {
            self.nodes[index].size = self.measure_one(index, painter, list_height);
        }
        self.nodes[0].size
    }

    fn measure_one(&mut self, index: usize, painter: &mut Painter, list_height: f32) -> Vec2 {
        let (metrics, node) = (painter.metrics, &self.nodes[index]);
        let (gap, style) = (metrics.gap(), painter.style(node));
        let [name, value] = self.name_and_value(node);
        let children = children(&self.nodes, index);
        let gaps = gap * children.clone().count().saturating_sub(1) as f32;
        let stacked = || {
            let is_space = |child: &Node| matches!(child.kind, Kind::Space(_));
            children.clone().fold(vec2(0.0, gaps), |all, child| {
                let width = if is_space(child) { 0.0 } else { child.size.x };
                vec2(all.x.max(width), all.y + child.size.y)
            })
        };
        let sized = |usual: Vec2| {
            let width = node.look.width.unwrap_or(usual.x);
            vec2(width, node.look.height.unwrap_or(usual.y)).round()
        };
        let scale = node.look.scale.unwrap_or(1.0);
        match node.kind {
            Kind::Column => stacked(),
            Kind::Card => stacked() + 2.0 * metrics.padding().x,
            Kind::Row => {
                let even = self.even_width(index);
                children.fold(vec2(gaps, 0.0), |all, child| {
                    let width = if shares_width(child) {
                        even
                    } else {
                        child.size.x
                    };
                    let is_space = matches!(child.kind, Kind::Space(_));
                    vec2(
                        all.x + width,
                        all.y.max(if is_space { 0.0 } else { child.size.y }),
                    )
                })
            }
            Kind::List { rows, index } => {
                let content = stacked();
                let most = (rows.max(1) as f32 * (metrics.row() + gap) - gap).min(list_height);
                self.scrolls[index].content = content.y;
                match content.y > most {
                    true => vec2(content.x + metrics.scrollbar(), most),
                    false => content,
                }
            }
            Kind::Label | Kind::Heading => sized(painter.measure(name, style)),
            Kind::Space(pixels) => Vec2::splat(pixels.round()),
            Kind::Image(sprite) => sized(painter.image_size(&sprite) * scale),
            Kind::Bar(_) => sized(vec2(metrics.of(8.0), metrics.of(0.6)) * scale),
            kind => {
                let text = painter.measure(name, style);
                let least = metrics.value_width(kind);
                let value_area = match kind {
                    Kind::Button => painter.measure(value, style).x,
                    Kind::Choice => least.max(painter.measure(value, style).x + metrics.of(2.0)),
                    _ => least,
                };
                let between = if value_area > 0.0 && text.x > 0.0 {
                    metrics.of(1.0)
                } else {
                    0.0
                };
                drop(children);
                self.nodes[index].look.width = Some(value_area);
                text + vec2(between + value_area, 0.0) + 2.0 * metrics.padding()
            }
        }
    }

    fn even_width(&self, row: usize) -> f32 {
        let evened = children(&self.nodes, row).filter(|child| shares_width(child));
        evened.fold(0.0, |widest, child| child.size.x.max(widest))
    }

    /// Places everything within `area`, and scrolls the focus into view if it has moved.
    pub(crate) fn arrange(&mut self, painter: &Painter, area: Rect) {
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
}
