//! Cuts polygons and polylines into triangles, with a fringe one pixel wide that fades out.

use njin_core::{Vec2, math};

/// How far a sharp join may stick out, in half widths.
const MITRE_LIMIT: f32 = 4.0;

/// A position, and whether the drawing is opaque or clear there.
type Corner = (Vec2, bool);

#[derive(Default)]
pub(crate) struct Outliner {
    points: Vec<Vec2>,
    closed: bool,
    triangulator: earcut::Earcut<f32>,
    indices: Vec<u32>,
}

impl Outliner {
    pub(super) fn set_points(&mut self, points: impl Iterator<Item = Vec2>, closed: bool) {
        self.points.clear();
        self.points.extend(points.filter(|point| point.is_finite()));
        self.points.dedup();
        if closed && self.points.first() == self.points.last() {
            self.points.pop();
        }
        self.closed = closed;
    }

    pub(super) fn fill(&mut self, pixel: f32, mut emit: impl FnMut([Corner; 3])) {
        let count = self.points.len();
        if count < 3 {
            return;
        }
        let from_first = |index: usize| self.points[index] - self.points[0];
        let area: f32 = (2..count)
            .map(|i| from_first(i - 1).perp_dot(from_first(i)))
            .sum();
        let inwards = area.signum() * pixel / 2.0;
        let points = self.points.iter().map(Vec2::to_array);
        self.triangulator.earcut(points, &[], &mut self.indices);
        let section = |index: usize| {
            let (point, offset) = (
                self.points[index % count],
                self.mitre(index % count) * inwards,
            );
            [(point + offset, true), (point - offset, false)]
        };
        for triangle in self.indices.as_chunks::<3>().0 {
            emit(triangle.map(|index| section(index as usize)[0]));
        }
        strip((0..=count).map(section), emit);
    }

    pub(super) fn stroke(&self, width: f32, pixel: f32, emit: impl FnMut([Corner; 3])) {
        let count = self.points.len();
        if count < 2 {
            return;
        }
        let section = |point: Vec2, across: Vec2, opaque: bool| {
            let (inner, outer) = (
                across * (width - pixel) / 2.0,
                across * (width + pixel) / 2.0,
            );
            [
                (-outer, false),
                (-inner, opaque),
                (inner, opaque),
                (outer, false),
            ]
            .map(|(offset, opaque)| (point + offset, opaque))
        };
        let join = |index: usize| {
            let (index, point) = (index % count, self.points[index % count]);
            let [before, after] = self.normals(index);
            // A mitre would be a long spike, so each edge ends square and the gap is filled.
            let bevelled = before.midpoint(after).length() < MITRE_LIMIT.recip();
            let across = if bevelled {
                [Some(before), Some(after)]
            } else {
                [Some(self.mitre(index)), None]
            };
            across
                .into_iter()
                .flatten()
                .map(move |across| section(point, across, true))
        };
        if self.closed {
            return strip((0..count).flat_map(join).chain(join(0).take(1)), emit);
        }
        let last = count - 1;
        let end = |index: usize, edge: usize, steps: [(f32, bool); 2]| {
            let along = self.direction(edge);
            steps.map(|(step, opaque)| {
                section(
                    self.points[index] + along * step * pixel,
                    along.perp(),
                    opaque,
                )
            })
        };
        let opening = end(0, 0, [(-0.5, false), (0.5, true)]);
        let closing = end(last, last - 1, [(-0.5, true), (0.5, false)]);
        strip(
            opening
                .into_iter()
                .chain((1..last).flat_map(join))
                .chain(closing),
            emit,
        );
    }

    /// Of the edge that starts at point `index`.
    fn direction(&self, index: usize) -> Vec2 {
        (self.points[(index + 1) % self.points.len()] - self.points[index]).normalize_or_zero()
    }

    /// Of the edges that end and start at point `index`.
    fn normals(&self, index: usize) -> [Vec2; 2] {
        let before = index.checked_sub(1).unwrap_or(self.points.len() - 1);
        [before, index].map(|edge| self.direction(edge).perp())
    }

    /// The offset from point `index` that is one unit to the right of both its edges.
    fn mitre(&self, index: usize) -> Vec2 {
        let [before, after] = self.normals(index);
        let middle = before.midpoint(after);
        middle / middle.length_squared().max(math::powi(MITRE_LIMIT, -2))
    }
}

/// Joins each cross-section to the next with two triangles for each band.
fn strip<const N: usize>(
    sections: impl Iterator<Item = [Corner; N]>,
    mut emit: impl FnMut([Corner; 3]),
) {
    sections.reduce(|from, to| {
        for band in 1..N {
            emit([from[band - 1], from[band], to[band]]);
            emit([from[band - 1], to[band], to[band - 1]]);
        }
        to
    });
}
