//! Obstacles expanded by a character's shape (Minkowski differences), so that the character can be
//! treated as a point.
//!
//! A general shape cast finds its normals by iteration, and their noise snags a character on the
//! seams of a floor. These normals are exact. Coordinates are relative to the character, so they
//! stay precise far from the origin.

use njin_core::Vec2;

/// One side of an [`Outline`].
#[derive(Clone, Copy)]
pub(super) struct Side {
    start: Vec2,
    span: Vec2,
    normal: Vec2,
}

/// Appends the sides of the places at which `mover` would overlap `fixed`, leaving out the radii.
/// Each is the corners of a convex polygon, a line or a point.
pub(super) fn expand(fixed: &[Vec2], mover: &[Vec2], sides: &mut Vec<Side>) {
    let first = sides.len();
    let mut start = add_spans(fixed, 1.0, sides) + add_spans(mover, -1.0, sides);
    let added = &mut sides[first..];
    added.sort_unstable_by(|a, b| turn(a.normal.perp()).total_cmp(&turn(b.normal.perp())));
    for side in added {
        side.start = start;
        start += side.span;
    }
    if sides.len() == first {
        sides.push(Side {
            start,
            span: Vec2::ZERO,
            normal: Vec2::NEG_Y,
        });
    }
}

/// Appends the sides of `points` times `sign`, clockwise. Returns the corner that they start from
/// when in order of [`turn`].
fn add_spans(points: &[Vec2], sign: f32, sides: &mut Vec<Side>) -> Vec2 {
    let pairs = || points.iter().zip(points.iter().cycle().skip(1));
    let area: f32 = pairs()
        .map(|(a, b)| (*a - points[0]).perp_dot(*b - points[0]))
        .sum();
    let mut first = (f32::INFINITY, points[0]);
    for (&a, &b) in pairs() {
        let (a, b) = if area < 0.0 { (b, a) } else { (a, b) };
        let span = (b - a) * sign;
        if let Some(along) = span.try_normalize() {
            sides.push(Side {
                start: Vec2::ZERO,
                span,
                normal: -along.perp(),
            });
            if turn(along) < first.0 {
                first = (turn(along), a);
            }
        }
    }
    first.1 * sign
}

/// Rises from 0 to 4 as `direction` turns clockwise from +x.
fn turn(direction: Vec2) -> f32 {
    let x = direction.x / (direction.x.abs() + direction.y.abs());
    if direction.y < 0.0 { 3.0 + x } else { 1.0 - x }
}

/// The places at which a character overlaps one convex obstacle.
#[derive(Clone, Copy)]
pub(super) struct Outline<'a> {
    pub(super) sides: &'a [Side],
    pub(super) radius: f32,
}

impl Outline<'_> {
    /// How far `point` is outside, negative if inside, and the shortest way out.
    pub(super) fn gap(&self, point: Vec2) -> (f32, Vec2) {
        let (mut gap, mut normal) = (f32::NEG_INFINITY, Vec2::NEG_Y);
        for side in self.sides {
            let beyond = (point - side.start).dot(side.normal);
            if beyond > gap {
                (gap, normal) = (beyond, side.normal);
            }
        }
        let is_point = self.sides.len() == 1;
        if self.radius > 0.0 && (gap > -1e-3 || is_point) {
            gap = f32::INFINITY;
            for side in self.sides {
                let from = point - side.start;
                let along = from.dot(side.span) / side.span.length_squared().max(f32::MIN_POSITIVE);
                let away = from - side.span * along.clamp(0.0, 1.0);
                let distance = away.length();
                if distance < gap {
                    gap = distance;
                    let faces = along > 0.0 && along < 1.0 || distance < 1e-3;
                    let facing = side.normal * from.dot(side.normal).signum();
                    normal = if faces { facing } else { away / distance };
                }
            }
        }
        (gap - self.radius, normal)
    }

    /// How far a point goes along the unit vector `way` until it is `depth` inside, and the normal
    /// there; `None` if that is more than `length`.
    pub(super) fn enter(
        &self,
        from: Vec2,
        way: Vec2,
        length: f32,
        depth: f32,
    ) -> Option<(f32, Vec2)> {
        // The gap is convex along a line, so Newton's steps never overshoot.
        let mut distance = 0.0;
        for _ in 0..32 {
            let (gap, normal) = self.gap(from + way * distance);
            let approach = -normal.dot(way);
            if approach < 1e-4 {
                return None;
            }
            if gap + depth < depth * 0.1 {
                return Some((distance + (gap + depth) / approach, normal));
            }
            distance += (gap + depth) / approach;
            if distance > length {
                return None;
            }
        }
        None
    }

    /// How far it extends beyond `point` along the unit vector `way`.
    pub(super) fn extent(&self, point: Vec2, way: Vec2) -> f32 {
        let corners = self.sides.iter().map(|side| (side.start - point).dot(way));
        corners.fold(f32::NEG_INFINITY, f32::max) + self.radius
    }
}
