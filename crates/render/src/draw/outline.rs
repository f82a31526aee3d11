//! Cuts polygons and polylines into triangles, with a fringe one pixel wide that fades out.

use njin_core::Vec2;

/// How far a sharp join may stick out, in half widths.
const MITRE_LIMIT: f32 = 4.0;

/// A position, and whether the drawing is opaque or clear there.
type Corner = (Vec2, bool);

#[derive(Default)]
pub(super) struct Outliner {
    points: Vec<Vec2>,
    closed: bool,
    triangulator: earcut::Earcut<f32>,
    indices: Vec<u32>,
}

impl Outliner {
    pub(super) fn set_points(&mut self, points: &[Vec2], closed: bool) {
        self.points.clear();
        self.points
            .extend(points.iter().filter(|point| point.is_finite()));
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
        let section = |index: usize, shift: Vec2, opaque: bool| {
            let (point, mitre) = (self.points[index] + shift, self.mitre(index));
            let (inner, outer) = (mitre * (width - pixel) / 2.0, mitre * (width + pixel) / 2.0);
            [
                (-outer, false),
                (-inner, opaque),
                (inner, opaque),
                (outer, false),
            ]
            .map(|(offset, opaque)| (point + offset, opaque))
        };
        let plain = |index: usize| section(index % count, Vec2::ZERO, true);
        if self.closed {
            return strip((0..=count).map(plain), emit);
        }
        let last = count - 1;
        let (start, end) = (
            self.direction(0) * pixel / 2.0,
            self.direction(last - 1) * pixel / 2.0,
        );
        let opening = [section(0, -start, false), section(0, start, true)];
        let closing = [section(last, -end, true), section(last, end, false)];
        strip(
            opening
                .into_iter()
                .chain((1..last).map(plain))
                .chain(closing),
            emit,
        );
    }

    /// Of the edge that starts at point `index`.
    fn direction(&self, index: usize) -> Vec2 {
        (self.points[(index + 1) % self.points.len()] - self.points[index]).normalize_or_zero()
    }

    /// The offset from point `index` that is one unit to the right of both its edges.
    fn mitre(&self, index: usize) -> Vec2 {
        let last = self.points.len() - 1;
        let (before, after) = match (self.closed, index) {
            (true, 0) => (last, 0),
            (false, 0) => (0, 0),
            (false, _) if index == last => (last - 1, last - 1),
            _ => (index - 1, index),
        };
        let middle = (self.direction(before) + self.direction(after)).perp() / 2.0;
        middle / middle.length_squared().max(MITRE_LIMIT.powi(-2))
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
