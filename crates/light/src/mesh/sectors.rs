//! Cuts a point or spot light into a fan of sectors.

use super::{List, MARGIN, Source, Writer, empty_lists, sort};
use crate::edges::distance;
use njin_core::{Vec2, vec2};
use std::f32::consts::FRAC_PI_2;

/// More sectors make shorter lists, and thinner triangles.
const EDGES_PER_SECTOR: usize = 3;
/// In pixels, at a sector's far end.
const NARROWEST: f32 = 8.0;
const MAX_SECTORS: usize = 2048;

/// A stand-in for the angle that needs no trigonometry: 1 for each quarter turn, from -2 to 2. It
/// grows no faster than the angle in radians.
#[inline]
fn quarters(point: Vec2) -> f32 {
    let sum = point.abs().element_sum().max(f32::MIN_POSITIVE);
    (1.0 - point.x / sum).copysign(point.y)
}

fn direction_at(quarters: f32) -> Vec2 {
    let x = 1.0 - quarters.abs();
    vec2(x, (1.0 - x.abs()).copysign(quarters)).normalize()
}

#[derive(Clone, Copy)]
struct Sector {
    /// The directions of its sides and of its middle.
    sides: [Vec2; 2],
    middle: Vec2,
    /// Past this all of it is dark.
    reach: f32,
}

#[derive(Default)]
pub(super) struct Sectors(Vec<Sector>);

/// The directions that a fan covers.
struct Fan {
    axis: Vec2,
    /// To each side of the axis, in [`quarters`].
    half: f32,
}

impl Fan {
    /// The cone, or what the view fills as seen from the light, whichever is narrower.
    fn of(source: &Source) -> Self {
        let cosine = source.cone.max(-1.0);
        let cone = Self {
            axis: source.axis,
            half: quarters(vec2(cosine, (1.0 - cosine * cosine).sqrt())),
        };
        let middle = source.view[0] + source.view[2];
        let mut view = Self {
            axis: middle.normalize_or(Vec2::X),
            half: 0.0,
        };
        let angles = source.view.map(|corner| view.angle(corner).abs());
        view.half = angles.into_iter().fold(0.0, f32::max) * 1.01;
        // A wider one may hold the light.
        if view.half < cone.half.min(1.0) {
            view
        } else {
            cone
        }
    }

    #[inline]
    fn angle(&self, point: Vec2) -> f32 {
        quarters(vec2(self.axis.dot(point), self.axis.perp_dot(point)))
    }
}

impl Sectors {
    pub(super) fn cut(&mut self, writer: &mut Writer, lists: &mut Vec<List>) {
        let (source, fan) = (writer.source, Fan::of(writer.source));
        let corners = source.view.map(Vec2::length);
        let reach = source.reach.min(corners.into_iter().fold(0.0, f32::max));
        let count = (source.edges.len() / EDGES_PER_SECTOR)
            .min((std::f32::consts::PI * fan.half * reach / NARROWEST) as usize)
            .clamp(12, MAX_SECTORS);
        let side = |index: usize| {
            let share = index as f32 / count as f32;
            fan.axis
                .rotate(direction_at((2.0 * share - 1.0) * fan.half))
        };
        let mut last = side(0);
        self.0.clear();
        self.0.extend((1..=count).map(|index| {
            let next = side(index);
            let sides = [std::mem::replace(&mut last, next), next];
            let middle = (sides[0] + sides[1]).normalize();
            Sector {
                sides,
                middle,
                reach,
            }
        }));
        let lists = empty_lists(lists, count);
        self.list_edges(source, &fan, reach, lists);

        // Neighbours share their corners, so that no pixel falls between two, or in both.
        let far = |index: usize| {
            let sector = &self.0[index % count];
            (sector.reach + MARGIN) / sector.middle.dot(sector.sides[0])
        };
        for (index, (sector, list)) in self.0.iter().zip(lists).enumerate() {
            list.retain(|&(near, _)| near <= sector.reach.max(source.softness) + MARGIN);
            sort(list);
            let [before, own, after] = [index + count - 1, index, index + 1].map(far);
            let [a, b] = sector.sides;
            let corners = [Vec2::ZERO, a * own.max(before), b * own.max(after)];
            writer.piece(&[corners], sector.middle, list);
        }
    }

    /// Gives each edge to the sectors that its shadow touches, and shortens those that it fills.
    fn list_edges(&mut self, source: &Source, fan: &Fan, reach: f32, lists: &mut [List]) {
        let count = lists.len() as f32;
        let per_quarter = count / (2.0 * fan.half);
        for (index, &[a, b]) in (0..).zip(source.edges) {
            let nearest = distance([a, b], Vec2::ZERO);
            if nearest > reach {
                continue;
            }
            let sine = (source.softness + MARGIN) / nearest;
            // The tangent is more than the angle by which a shadow's side is blurred.
            let blur = (sine / (1.0 - sine * sine).sqrt()).min(FRAC_PI_2);
            let (first, second) = (fan.angle(a), fan.angle(b));
            let (low, high) = match (first.min(second), first.max(second)) {
                (low, high) if high - low > 2.0 => (high, low + 4.0),
                span => span,
            };
            let is_everywhere = high - low + 2.0 * (blur + 1.0 / per_quarter) >= 4.0;
            let depth = if a.perp_dot(b) < 0.0 {
                source.wall_depth
            } else {
                0.0
            };
            let turns: &[f32] = if is_everywhere {
                &[0.0]
            } else {
                &[0.0, -4.0, 4.0]
            };
            for turn in turns {
                let place = |angle: f32| (angle + turn + fan.half) * per_quarter;
                let touched = match is_everywhere {
                    true => 0..lists.len(),
                    false => {
                        place(low - blur) as usize..(place(high + blur) + 1.0).min(count) as usize
                    }
                };
                let filled = place(low + blur)..=place(high - blur) - 1.0;
                for at in touched {
                    let sector = &mut self.0[at];
                    lists[at].push((a.dot(sector.middle).min(b.dot(sector.middle)), index));
                    if filled.contains(&(at as f32)) {
                        let [near, far] = sector.sides.map(|it| a.perp_dot(b) / it.perp_dot(b - a));
                        sector.reach = sector.reach.min(near.max(far) + depth);
                    }
                }
            }
        }
    }
}
