//! Colliders, and the options of solid grids.

use crate::Shape;
use njin_core::{Transform, Vec2, setters};
use njin_ecs::{Component, bevy_ecs};
use serde::{Deserialize, Serialize};

/// A shape that blocks bodies or, as a sensor, only reports overlaps. Its entity's `Transform`
/// scales and rotates it.
///
/// It belongs to the nearest [`Body`](crate::Body) on its entity or an ancestor, and is static if
/// there is none. Two colliders meet when the `mask` of each has one of the other's `layers`.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Transform)]
#[serde(default)]
#[non_exhaustive]
pub struct Collider {
    /// A 16 px square by default.
    pub shape: Shape,
    /// From the entity to the shape's centre.
    pub offset: Vec2,
    /// The layers that it is on, one a bit; `1` by default.
    pub layers: u32,
    /// The layers that it meets; all by default.
    pub mask: u32,
    /// Whether it only reports what enters and exits.
    pub sensor: bool,
    /// Whether it is a one-way platform, which blocks only what lands on its top.
    pub one_way: bool,
    /// 0 is ice; 0.5 by default. A pair uses the geometric mean.
    pub friction: f32,
    /// The share of speed kept in a bounce; 0 by default. A pair uses the larger.
    pub bounce: f32,
}

impl Default for Collider {
    fn default() -> Self {
        Self::rect(Vec2::splat(16.0))
    }
}

impl Collider {
    /// A solid collider of any shape.
    pub fn new(shape: Shape) -> Self {
        let usual = GridCollider::default();
        Self {
            shape,
            offset: Vec2::ZERO,
            layers: usual.layers,
            mask: usual.mask,
            sensor: false,
            one_way: false,
            friction: usual.friction,
            bounce: usual.bounce,
        }
    }

    /// A box of this width and height.
    ///
    /// ```
    /// # use {njin_core::vec2, njin_physics::{Collider, Shape}};
    /// let hero = Collider::rect(vec2(10.0, 14.0));
    /// assert_eq!(hero.shape, Shape::Rect(vec2(10.0, 14.0)));
    /// ```
    pub fn rect(size: Vec2) -> Self {
        Self::new(Shape::Rect(size))
    }

    /// A circle.
    ///
    /// ```
    /// # use njin_physics::{Collider, Shape};
    /// let ball = Collider::circle(8.0).bounce(0.5);
    /// assert_eq!((ball.shape, ball.bounce), (Shape::Circle(8.0), 0.5));
    /// ```
    pub fn circle(radius: f32) -> Self {
        Self::new(Shape::Circle(radius))
    }

    /// An upright capsule, `height` from tip to tip.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::new(Shape::Capsule { radius, height })
    }

    /// A polygon, which may be concave.
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(Shape::Polygon(corners.into_iter().collect()))
    }

    /// Sets the field `sensor` to true.
    #[must_use]
    pub fn sensor(mut self) -> Self {
        self.sensor = true;
        self
    }

    /// Sets the field `one_way` to true.
    #[must_use]
    pub fn one_way(mut self) -> Self {
        self.one_way = true;
        self
    }

    setters!(offset: Vec2, layers: u32, mask: u32, friction: f32, bounce: f32);

    pub(crate) fn surface(&self) -> GridCollider {
        GridCollider {
            layers: self.layers,
            mask: self.mask,
            friction: self.friction,
            bounce: self.bounce,
        }
    }
}

/// Options for the `SolidGrid`s of this entity and its descendants, such as a whole level.
/// A grid without one is solid with the defaults, which are those of a [`Collider`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GridCollider {
    /// The layers that the cells are on.
    pub layers: u32,
    /// The layers that they meet.
    pub mask: u32,
    /// 0 is ice.
    pub friction: f32,
    /// The share of speed kept in a bounce.
    pub bounce: f32,
}

impl Default for GridCollider {
    fn default() -> Self {
        Self {
            layers: 1,
            mask: u32::MAX,
            friction: 0.5,
            bounce: 0.0,
        }
    }
}

impl GridCollider {
    setters!(layers: u32, mask: u32, friction: f32, bounce: f32);

    pub(crate) fn meets(self, other: Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }
}
