//! Cuts a directional light into a grid of cells, whose columns run along its rays.

use super::{List, MARGIN, Writer, empty_lists, sort};
use crate::bounds_tree::Bounds;
use njin_core::{Vec2, vec2};

/// The least length and width of a cell, in pixels.
const SMALLEST: Vec2 = vec2(64.0, 12.0);

pub(super) fn cut(writer: &mut Writer, lists: &mut Vec<List>) {
    let source = writer.source;
    let (axis, length, softness) = (source.axis, source.reach, source.softness);
    // Along the rays, and across them.
    let turned = |point: Vec2| vec2(axis.dot(point), axis.perp_dot(point));
    let view = Bounds::around(&source.view.map(turned));
    let (min, size) = (view.min - 1.0, view.max - view.min + 2.0);
    let wanted = SMALLEST.max(vec2(length, softness) / 2.0);
    let most = (source.edges.len() + 1) as f32;
    let counts = (size / wanted).ceil().clamp(Vec2::ONE, Vec2::splat(most));
    let (cell, [rows, columns]) = (size / counts, counts.to_array().map(|it| it as usize));
    let lists = empty_lists(lists, rows * columns);

    for (index, edge) in (0..).zip(source.edges) {
        let [a, b] = edge.map(turned);
        // A directional light does not fade inside an occluder, so only the edges that it leaves by count.
        if (b.y - a.y) * length <= -(b.x - a.x).abs() * softness {
            continue;
        }
        let low = (a.min(b) - vec2(0.0, softness) - MARGIN - min) / cell;
        let high = (a.max(b) + vec2(length, softness) + MARGIN - min) / cell;
        let [low, high] = [low.floor(), high.floor() + 1.0].map(|it| it.min(counts).as_uvec2());
        for (row, column) in (low.x..high.x).flat_map(|x| (low.y..high.y).map(move |y| (x, y))) {
            lists[row as usize * columns + column as usize].push((a.x.min(b.x), index));
        }
    }
    for (index, list) in lists.iter_mut().enumerate() {
        let (row, column) = (index / columns, index % columns);
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(x, y)| axis.rotate(min + cell * vec2((row + x) as f32, (column + y) as f32)));
        sort(list);
        writer.piece(&[[a, b, c], [a, c, d]], axis, list);
    }
}
