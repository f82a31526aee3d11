//! Shapes as a game gives them, and the convex pieces that they are cut into.

use njin_core::{Transform, Vec2};
use rapier2d::math::{Pose, Rotation, Vector};
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::query::{ShapeCastHit, ShapeCastOptions, cast_shapes};
use rapier2d::parry::shape::{self, Ball, Capsule, ConvexPolygon, Cuboid, SharedShape, TriMesh};
use rapier2d::parry::transformation::{convex_hull, hertel_mehlhorn};
use serde::{Deserialize, Serialize};
use std::f32::consts::PI;
use std::sync::Arc;

/// Past this many pixels an `f32` cannot tell one from the next.
const MAX_PIXELS: f32 = 16_777_216.0;
const MAX_CORNERS: usize = 1024;
const MIN_PIXELS: f32 = 0.001;

/// The shape of a [`Collider`](crate::Collider) or of a query, centred on its position.
///
/// One with no area, with a size that is not finite, or with over 1,024 corners touches nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// A box of this width and height.
    Rect(Vec2),
    /// A circle of this radius. Under an uneven scale it takes the larger factor.
    Circle(f32),
    /// An upright box with round ends.
    Capsule {
        /// Half its width.
        radius: f32,
        /// From tip to tip.
        height: f32,
    },
    /// Corners in either direction. It may be concave; one that crosses itself is its convex hull.
    Polygon(Vec<Vec2>),
}

impl Shape {
    /// Calls `each` with the convex pieces of the scaled shape.
    pub(crate) fn cut(&self, scale: Vec2, mut each: impl FnMut(Convex)) {
        let size = scale.abs();
        let usable = |length: f32| (MIN_PIXELS..MAX_PIXELS).contains(&length);
        match *self {
            Self::Rect(full) => {
                let half = full * size / 2.0;
                if usable(half.x) && usable(half.y) {
                    each(Convex::Rect(Cuboid::new(vector(half))));
                }
            }
            Self::Circle(radius) => {
                let radius = radius * size.max_element();
                if usable(radius) {
                    each(Convex::Circle(Ball::new(radius)));
                }
            }
            Self::Capsule { radius, height } => {
                let (radius, half) = (radius * size.x, height * size.y / 2.0);
                if usable(radius) && usable(half) {
                    each(match half - radius {
                        stem if usable(stem) => Convex::Capsule(Capsule::new_y(stem, radius)),
                        _ => Convex::Circle(Ball::new(radius)),
                    });
                }
            }
            Self::Polygon(ref corners) => cut_polygon(corners, scale, each),
        }
    }
}

pub(crate) fn cut_polygon(corners: &[Vec2], scale: Vec2, mut each: impl FnMut(Convex)) {
    if corners.len() > MAX_CORNERS || !corners.iter().all(|&at| in_range(at * scale)) {
        return;
    }
    let mut ring: Vec<_> = corners.iter().map(|&at| vector(at * scale)).collect();
    // Repeated and in-line corners defeat triangulation.
    while let Some(flat) = (0..ring.len()).find(|&i| turn(&ring, i).abs() < MIN_PIXELS) {
        ring.remove(flat);
    }
    if ring.len() < 3 {
        return;
    }
    let fan = ring.windows(2).map(|w| side(ring[0], w[0], w[1]));
    if fan.sum::<f32>() < 0.0 {
        ring.reverse();
    }
    let is_concave = (0..ring.len()).any(|i| turn(&ring, i) < 0.0) && !crosses_itself(&ring);
    let mesh = is_concave.then(|| TriMesh::from_polygon(ring.clone()));
    let rings = match mesh.flatten() {
        Some(mesh) => hertel_mehlhorn(mesh.vertices(), mesh.indices()),
        None => vec![convex_hull(&ring)],
    };
    for ring in rings {
        if let Some(polygon) = ConvexPolygon::from_convex_polyline_unmodified(ring) {
            each(Convex::Polygon(Arc::new(polygon)));
        }
    }
}

fn side(from: Vector, to: Vector, point: Vector) -> f32 {
    (to - from).perp_dot(point - from)
}

/// Positive where the ring is convex, at the corner after `i`.
fn turn(ring: &[Vector], i: usize) -> f32 {
    let corner = |step: usize| ring[(i + step) % ring.len()];
    side(corner(1), corner(2), corner(0))
}

fn crosses_itself(ring: &[Vector]) -> bool {
    let edge = |i: usize| [ring[i], ring[(i + 1) % ring.len()]];
    let splits = |[a, b]: [Vector; 2], [c, d]: [Vector; 2]| side(a, b, c) * side(a, b, d) < 0.0;
    (0..ring.len()).any(|i| (0..i).any(|j| splits(edge(i), edge(j)) && splits(edge(j), edge(i))))
}

/// Held by value, so that a query with a plain shape allocates nothing.
#[derive(Clone)]
pub(crate) enum Convex {
    Rect(Cuboid),
    Circle(Ball),
    Capsule(Capsule),
    Polygon(Arc<ConvexPolygon>),
}

impl Convex {
    pub(crate) fn shape(&self) -> &dyn shape::Shape {
        match self {
            Self::Rect(rect) => rect,
            Self::Circle(circle) => circle,
            Self::Capsule(capsule) => capsule,
            Self::Polygon(polygon) => &**polygon,
        }
    }

    /// Calls `then` with the corners of the shape and the radius that rounds them.
    pub(crate) fn with_corners<R>(&self, then: impl FnOnce(&[Vector], f32) -> R) -> R {
        match self {
            Self::Rect(rect) => {
                let half = rect.half_extents;
                let mirrored = half * Vector::new(-1.0, 1.0);
                then(&[-half, -mirrored, half, mirrored], 0.0)
            }
            Self::Circle(circle) => then(&[Vector::ZERO], circle.radius),
            Self::Capsule(Capsule { segment, radius }) => then(&[segment.a, segment.b], *radius),
            Self::Polygon(polygon) => then(polygon.points(), 0.0),
        }
    }

    /// Moves the shape from `start` at `velocity` against `wall`, which is the hit's first shape.
    /// An overlap at the start is no hit if the shape is moving out of it.
    pub(crate) fn cast(
        &self,
        start: &Pose,
        velocity: Vector,
        max_time: f32,
        wall: &Self,
        wall_pose: &Pose,
    ) -> Option<ShapeCastHit> {
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(max_time)
        };
        let (own, wall, still) = (self.shape(), wall.shape(), Vector::ZERO);
        cast_shapes(wall_pose, still, wall, start, velocity, own, options).ok()?
    }

    /// Reuses `last` if that is the same box or circle, so that many equal bodies share one shape
    /// in the CPU's cache.
    pub(crate) fn shared(&self, last: &mut Option<SharedShape>) -> SharedShape {
        last.take_if(|last| match self {
            Self::Rect(rect) => last.as_cuboid() != Some(rect),
            Self::Circle(circle) => last.as_ball() != Some(circle),
            Self::Capsule(_) | Self::Polygon(_) => true,
        });
        let new = || SharedShape(self.shape().clone_dyn().into());
        last.get_or_insert_with(new).clone()
    }

    /// The normal of the flat side that faces almost exactly along `direction`.
    pub(crate) fn face_along(&self, direction: Vector) -> Option<Vector> {
        let normals = match self {
            Self::Rect(_) => &[Vector::X, Vector::Y, Vector::NEG_X, Vector::NEG_Y],
            Self::Polygon(polygon) => polygon.normals(),
            Self::Circle(_) | Self::Capsule(_) => &[],
        };
        let mut normals = normals.iter().copied();
        normals.find(|normal| normal.dot(direction) > 0.9998)
    }

    /// A point well inside.
    pub(crate) fn middle(&self) -> Vector {
        match self {
            Self::Polygon(p) => p.points().iter().sum::<Vector>() / p.points().len() as f32,
            _ => Vector::ZERO,
        }
    }
}

/// A convex shape at an offset within its [part](crate::parts::Part).
#[derive(Clone)]
pub(crate) struct Piece {
    pub(crate) convex: Convex,
    pub(crate) offset: Vector,
    pub(crate) bounds: Aabb,
    pub(crate) one_way: bool,
}

impl Piece {
    pub(crate) fn new(convex: Convex, offset: Vec2, one_way: bool) -> Self {
        let offset = vector(offset);
        Self {
            bounds: convex.shape().compute_local_aabb().translated(offset),
            convex,
            offset,
            one_way,
        }
    }
}

/// False for NaN too.
pub(crate) fn in_range(value: Vec2) -> bool {
    value.x.abs() < MAX_PIXELS && value.y.abs() < MAX_PIXELS
}

/// The value, or zero if it is NaN or out of range.
pub(crate) fn or_zero(value: Vec2) -> Vec2 {
    if in_range(value) { value } else { Vec2::ZERO }
}

pub(crate) fn is_usable(place: &Transform) -> bool {
    in_range(place.position) && in_range(place.scale) && place.rotation.is_finite()
}

// rapier has its own version of glam.
#[inline]
pub(crate) fn vector(value: Vec2) -> Vector {
    Vector::new(value.x, value.y)
}

#[inline]
pub(crate) fn to_vec2(value: Vector) -> Vec2 {
    Vec2::new(value.x, value.y)
}

pub(crate) fn pose(place: Transform) -> Pose {
    Pose::new(vector(place.position), place.rotation)
}

/// From -π to π, within 0.000001. The `atan2` that is the same on every machine mispredicts so
/// many branches that it is a quarter of what a spinning body costs beyond rapier.
#[inline]
pub(crate) fn angle(rotation: &Rotation) -> f32 {
    // Abramowitz and Stegun 4.4.49: atan(x) / x in powers of x², from the highest.
    const TERMS: [f32; 9] = [
        0.002_866_225_7,
        -0.016_165_737,
        0.042_909_615,
        -0.075_289_64,
        0.106_562_64,
        -0.142_089,
        0.199_935_51,
        -0.333_331_47,
        1.0,
    ];
    let (sin, cos) = (rotation.sin(), rotation.cos());
    let half_tangent = sin / (1.0 + cos.abs());
    let square = half_tangent * half_tangent;
    let ratio = TERMS.iter().fold(0.0, |sum, term| sum * square + term);
    let near = 2.0 * half_tangent * ratio;
    if cos < 0.0 {
        PI.copysign(sin) - near
    } else {
        near
    }
}
