//! Small helpers for rectangles and transforms.

use njin_core::{IVec2, Rect, Transform, Vec2, vec2};

/// The first and the last cell of the smallest rectangle that holds `extent` and `cell`.
pub(crate) fn including(extent: Option<(IVec2, IVec2)>, cell: IVec2) -> (IVec2, IVec2) {
    extent.map_or((cell, cell), |(first, last)| {
        (first.min(cell), last.max(cell))
    })
}

/// Clockwise from the top left.
pub(crate) fn corners(rect: Rect) -> [Vec2; 4] {
    let (min, max) = (rect.min(), rect.max());
    [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
}

/// The inverse of `at.apply`.
pub(crate) fn local_point(at: Transform, point: Vec2) -> Vec2 {
    Vec2::from_angle(-at.rotation).rotate(point - at.position) / at.scale
}
