//! Finds the rectangles that touch an area, among many.

use njin_core::{Rect, Vec2};

const LEAF: usize = 8;

#[derive(Clone, Copy, Default)]
pub(crate) struct Bounds {
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
}

impl Bounds {
    pub(crate) fn around(points: &[Vec2]) -> Self {
        let each = points.iter().map(|&it| Self { min: it, max: it });
        each.reduce(Self::union).unwrap_or_default()
    }

    /// Unlike `Rect::overlaps`, it is true for one with no area, such as an upright edge.
    pub(crate) fn touches(self, area: Rect) -> bool {
        (self.min.cmple(area.max()) & self.max.cmpge(area.min())).all()
    }

    fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }
}

/// A binary tree in which each node holds one half of its parent's items.
pub(crate) struct BoundsTree<T> {
    pub(crate) items: Vec<(Bounds, T)>,
    /// The children of node `n` are `2n + 1` and `2n + 2`.
    nodes: Vec<Bounds>,
}

impl<T> Default for BoundsTree<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            nodes: Vec::new(),
        }
    }
}

impl<T> BoundsTree<T> {
    /// Call it after a change to `items`, which it reorders.
    pub(crate) fn build(&mut self) {
        let leaves = self.items.len().div_ceil(LEAF).next_power_of_two();
        self.nodes.resize(2 * leaves, Bounds::default());
        split(&mut self.items, &mut self.nodes, 0);
    }

    pub(crate) fn search(&self, area: Rect, found: &mut impl FnMut(Bounds, &T)) {
        self.search_node(&self.items, 0, area, found);
    }

    fn search_node(
        &self,
        items: &[(Bounds, T)],
        node: usize,
        area: Rect,
        found: &mut impl FnMut(Bounds, &T),
    ) {
        if items.len() <= LEAF {
            let touching = items.iter().filter(|(bounds, _)| bounds.touches(area));
            touching.for_each(|(bounds, item)| found(*bounds, item));
        } else if self.nodes[node].touches(area) {
            let (low, high) = items.split_at(items.len() / 2);
            self.search_node(low, 2 * node + 1, area, found);
            self.search_node(high, 2 * node + 2, area, found);
        }
    }
}

fn split<T>(items: &mut [(Bounds, T)], nodes: &mut [Bounds], node: usize) {
    if items.len() <= LEAF {
        return;
    }
    let all = items.iter().map(|(bounds, _)| *bounds);
    nodes[node] = all.reduce(Bounds::union).unwrap_or_default();
    let axis = (nodes[node].max - nodes[node].min).max_position();
    let middle = |(bounds, _): &(Bounds, T)| bounds.min[axis] + bounds.max[axis];
    let half = items.len() / 2;
    items.select_nth_unstable_by(half, |a, b| middle(a).total_cmp(&middle(b)));
    let (low, high) = items.split_at_mut(half);
    split(low, nodes, 2 * node + 1);
    split(high, nodes, 2 * node + 2);
}
