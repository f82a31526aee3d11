//! The edges that cast shadows, in the world.

use crate::bounds_tree::{Bounds, BoundsTree};
use crate::placed::{MAX_DISTANCE, Placed};
use njin_core::{Rect, Vec2};
use std::ops::Range;

/// Its ends, in the order that goes clockwise around what is solid.
pub(crate) type Edge = [Vec2; 2];

/// Rounding would put a light that is this near an edge now on one side, now on the other.
const TOUCHING: f32 = 0.005;

/// An occluder's whole outline, or one edge of a grid.
struct Group {
    edges: Range<u32>,
    layers: u32,
}

#[derive(Default)]
pub(crate) struct Edges {
    all: Vec<Edge>,
    groups: BoundsTree<Group>,
}

impl Edges {
    pub(crate) fn clear(&mut self) {
        self.all.clear();
        self.groups.items.clear();
    }

    /// Adds a polygon that winds either way, if it touches `area`.
    pub(crate) fn add_outline(&mut self, corners: &[Vec2], layers: u32, area: Rect) {
        let next = corners.iter().cycle().skip(1);
        let sides = corners.iter().zip(next).map(|(&a, &b)| [a, b]);
        let fan = (sides.clone()).map(|[a, b]| (a - corners[0]).perp_dot(b - corners[0]));
        let is_clockwise = fan.sum::<f32>() >= 0.0;
        let sides = sides.map(|[a, b]| if is_clockwise { [a, b] } else { [b, a] });
        self.add(corners, sides, layers, area);
    }

    pub(crate) fn add_edge(&mut self, edge: Edge, layers: u32, area: Rect) {
        self.add(&edge, [edge].into_iter(), layers, area);
    }

    fn add(
        &mut self,
        corners: &[Vec2],
        sides: impl Iterator<Item = Edge>,
        layers: u32,
        area: Rect,
    ) {
        let bounds = Bounds::around(corners);
        let in_range = |it: &Vec2| it.abs().cmplt(Vec2::splat(MAX_DISTANCE)).all();
        if bounds.touches(area) && corners.iter().all(in_range) {
            let first = self.all.len() as u32;
            self.all.extend(sides.filter(|[a, b]| a != b));
            let edges = first..self.all.len() as u32;
            self.groups.items.push((bounds, Group { edges, layers }));
        }
    }

    /// Call it after the last one is added.
    pub(crate) fn index(&mut self) {
        self.groups.build();
    }

    pub(crate) fn all(&self) -> &[Edge] {
        &self.all
    }

    /// Moves a light that lies on an outline to just outside it.
    pub(crate) fn lift(&self, light: &mut Placed) {
        let (position, mut outward) = (light.position, Vec2::ZERO);
        let source = Rect::centered(position, Vec2::splat(2.0 * TOUCHING));
        self.groups.search(source, &mut |_, group| {
            for &[a, b] in self
                .of(group)
                .iter()
                .filter(|_| group.layers & light.mask != 0)
            {
                if distance([a, b], position) <= TOUCHING {
                    outward += (a - b).perp().normalize_or_zero();
                }
            }
        });
        light.position += outward.normalize_or_zero() * 4.0 * TOUCHING;
    }

    fn of(&self, group: &Group) -> &[Edge] {
        &self.all[group.edges.start as usize..group.edges.end as usize]
    }

    /// Fills `found` with the edges that may shade some of `area` from `light`, and returns the
    /// softness to use. A flame that reached through a wall would light the other side, so it
    /// shrinks to the nearest edge.
    pub(crate) fn shading(&self, light: &Placed, area: Rect, found: &mut Vec<Edge>) -> f32 {
        found.clear();
        if light.mask == 0 {
            return 0.0;
        }
        let source = Rect::at(light.position, Vec2::ZERO);
        let mut add = |bounds: Bounds, group: &Group| {
            let edges = self.of(group);
            let may_hold = !light.is_directional && edges.len() > 2 && bounds.touches(source);
            if group.layers & light.mask != 0 && !(may_hold && contains(edges, light.position)) {
                found.extend(edges);
            }
        };
        self.groups.search(light.casters_of(area), &mut add);
        let mut softness = light.softness;
        if !light.is_directional {
            found.retain(|edge| {
                let distance = distance(*edge, light.position);
                softness = softness.min(distance);
                distance > TOUCHING
            });
        }
        if softness > TOUCHING { softness } else { 0.0 }
    }
}

fn contains(outline: &[Edge], point: Vec2) -> bool {
    let crosses = |&&[a, b]: &&Edge| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
    };
    outline.iter().filter(crosses).count() % 2 == 1
}

#[inline]
pub(crate) fn distance([a, b]: Edge, point: Vec2) -> f32 {
    let (along, to_point) = (b - a, point - a);
    let share = to_point.dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    to_point.distance(along * share.clamp(0.0, 1.0))
}
