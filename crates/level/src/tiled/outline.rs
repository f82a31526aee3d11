//! The shapes of objects, and the solids that those of a tile make.

use super::{model, point, templates::Filled};
use crate::{
    Properties, Property, Shape,
    document::{Solid, SolidShape},
};
use njin_core::{
    Result, Vec2,
    glam::{Affine2, Mat2},
    vec2,
};
use std::f32::consts::{FRAC_PI_2, TAU};

/// Of the polygon that stands for a circle.
const ROUND_SIDES: usize = 16;

/// `None` if the object names no shape, which makes it its template's or a rectangle.
pub(super) fn shape(object: &model::Object) -> Result<Option<Shape>> {
    let points = |points: &[model::Point]| -> Result<Vec<_>> {
        points
            .iter()
            .map(|at| point("a point", at.x, at.y))
            .collect()
    };
    Ok(Some(match object {
        model::Object {
            polygon: Some(all), ..
        } => Shape::Polygon(points(all)?),
        model::Object {
            polyline: Some(all),
            ..
        } => Shape::Polyline(points(all)?),
        model::Object {
            text: Some(text), ..
        } => Shape::Text(text.text.clone()),
        _ if object.ellipse => Shape::Ellipse,
        _ if object.capsule => Shape::Capsule,
        _ if object.point => Shape::Point,
        _ => return Ok(None),
    }))
}

/// The outline from the object's position, as it lies on a slanted map. Points and text have none.
pub(super) fn slanted(shape: &Shape, size: Vec2, slant: Mat2) -> Option<Shape> {
    let mut points = match shape {
        Shape::Rectangle => vec![Vec2::ZERO, vec2(size.x, 0.0), size, vec2(0.0, size.y)],
        Shape::Ellipse => rounded(size, size / 2.0),
        Shape::Capsule => rounded(size, Vec2::splat(size.min_element() / 2.0)),
        Shape::Polygon(points) | Shape::Polyline(points) => points.clone(),
        Shape::Point | Shape::Text(_) => return None,
    };
    points.iter_mut().for_each(|point| *point = slant * *point);
    Some(match shape {
        Shape::Polyline(_) => Shape::Polyline(points),
        _ => Shape::Polygon(points),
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
pub(super) fn solid(tile: &Properties, shapes: &[Filled], grid: Affine2) -> Solid {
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
            Some(Shape::Polygon(points)) if points.len() > 2 && points[0] != points[2] => {
                add(&points)
            }
            Some(Shape::Polyline(points)) => points.windows(2).for_each(add),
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
