//! The shapes of objects, and the solids that those of a tile make.

use crate::{
    ObjectShape, Properties, Property,
    document::{Object, Solid, SolidShape},
};
use njin_core::{
    Vec2,
    glam::{Affine2, Mat2},
    vec2,
};
use std::f32::consts::{FRAC_PI_2, TAU};

/// Of the polygon that stands for a circle.
const ROUND_SIDES: usize = 16;

/// The outline from the object's position, as it lies on a slanted map. Points and text have none.
pub(super) fn slanted(shape: &ObjectShape, size: Vec2, slant: Mat2) -> Option<ObjectShape> {
    let mut points = match shape {
        ObjectShape::Rectangle => vec![Vec2::ZERO, vec2(size.x, 0.0), size, vec2(0.0, size.y)],
        ObjectShape::Ellipse => rounded(size, size / 2.0),
        ObjectShape::Capsule => rounded(size, Vec2::splat(size.min_element() / 2.0)),
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points.clone(),
        ObjectShape::Point | ObjectShape::Text(_) => return None,
    };
    points.iter_mut().for_each(|point| *point = slant * *point);
    Some(match shape {
        ObjectShape::Polyline(_) => ObjectShape::Polyline(points),
        _ => ObjectShape::Polygon(points),
    })
}

/// A box with rounded corners, clockwise from the right.
fn rounded(size: Vec2, radius: Vec2) -> Vec<Vec2> {
    let (far, steps) = (size - radius, ROUND_SIDES / 4);
    let mut points = Vec::new();
    for (quarter, center) in [far, vec2(radius.x, far.y), radius, vec2(far.x, radius.y)]
        .into_iter()
        .enumerate()
    {
        let angle = |step| quarter as f32 * FRAC_PI_2 + step as f32 * TAU / ROUND_SIDES as f32;
        points.extend((0..=steps).map(|step| center + radius * turn(angle(step))));
    }
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    points
}

/// Rounded, so that right angles are exact and no platform's sine shows in a collision.
fn turn(angle: f32) -> Vec2 {
    (Vec2::from_angle(angle) * 16_384.0).round() / 16_384.0
}

/// What a tile blocks. `grid` takes the coordinates of its shapes to its picture.
pub(super) fn solid(tile: &Properties, shapes: &[Object], grid: Affine2) -> Solid {
    let is_off = |properties: &Properties| properties.get("solid") == Some(&Property::Bool(false));
    if is_off(tile) {
        return Solid::No;
    }
    let mut solids = Vec::new();
    for object in shapes.iter().filter(|object| !is_off(&object.properties)) {
        let one_way = tile.is("one_way") || object.properties.is("one_way");
        let (at, facing) = (
            grid.transform_point2(object.position),
            turn(object.rotation),
        );
        let mut add = |points: &[Vec2]| {
            let points = points
                .iter()
                .map(|point| at + facing.rotate(*point))
                .collect();
            solids.push(SolidShape { points, one_way });
        };
        match slanted(&object.shape, object.size, grid.matrix2) {
            Some(ObjectShape::Polygon(points)) if points.len() > 2 && points[0] != points[2] => {
                add(&points)
            }
            Some(ObjectShape::Polyline(points)) => points.windows(2).for_each(add),
            _ => {}
        }
    }
    match &*solids {
        [] if tile.is("one_way") => Solid::OneWay,
        [] if tile.is("solid") => Solid::Full,
        [] => Solid::No,
        _ => Solid::Shapes(solids),
    }
}
