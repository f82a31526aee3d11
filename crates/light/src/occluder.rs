use njin_core::{Transform, Vec2, setters, vec2};
use njin_ecs::{Component, Entity, Registry, bevy_ecs};
use serde::{Deserialize, Serialize};
use std::f32::consts::{PI, TAU};

/// Appends the corners, in the world, of the shape that an entity has for another purpose. The
/// transform is where the entity is.
pub type FindOutline = fn(&Registry, Entity, Transform, &mut Vec<Vec2>);

/// How far a circle's sides may lie inside it.
const CIRCLE_ERROR: f32 = 0.1;

/// The shape of an [`Occluder`], centred on its position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum OccluderShape {
    /// That of the entity's collider, or else of its object in the level editor.
    #[default]
    Auto,
    /// A box of this width and height.
    Rect(Vec2),
    /// A circle of this radius.
    Circle(f32),
    /// Corners in either direction. It may be concave, and two corners make a thin wall.
    Polygon(Vec<Vec2>),
}

/// Casts shadows. Its entity's `Transform` moves, turns and scales it.
///
/// A light that is inside it shines as if it were not there, so a hero can have both.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Transform)]
#[serde(default)]
#[non_exhaustive]
pub struct Occluder {
    /// One with a number that is NaN or infinite casts no shadow.
    pub shape: OccluderShape,
    /// From the entity to the shape's centre.
    pub offset: Vec2,
    /// The layers that it is on, one a bit; `1` by default. See [`Light::mask`](crate::Light#structfield.mask).
    pub layers: u32,
}

impl Default for Occluder {
    fn default() -> Self {
        Self::auto()
    }
}

impl Occluder {
    const fn new(shape: OccluderShape) -> Self {
        Self {
            shape,
            offset: Vec2::ZERO,
            layers: 1,
        }
    }

    /// Takes the shape of the entity's collider, or else of its level object, and follows changes to it.
    pub const fn auto() -> Self {
        Self::new(OccluderShape::Auto)
    }

    /// A box of this width and height.
    pub const fn rect(size: Vec2) -> Self {
        Self::new(OccluderShape::Rect(size))
    }

    /// A circle.
    pub const fn circle(radius: f32) -> Self {
        Self::new(OccluderShape::Circle(radius))
    }

    /// A polygon, which may be concave.
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(OccluderShape::Polygon(corners.into_iter().collect()))
    }

    setters!(offset: Vec2, layers: u32);

    /// No corner is further than this from the entity, before it is scaled.
    pub(crate) fn extent(&self) -> f32 {
        let own = match &self.shape {
            OccluderShape::Auto => f32::INFINITY,
            OccluderShape::Rect(size) => size.length() / 2.0,
            OccluderShape::Circle(radius) => *radius,
            OccluderShape::Polygon(corners) => {
                let distances = corners.iter().map(|corner| corner.length_squared());
                distances.fold(0.0, f32::max).sqrt()
            }
        };
        own + self.offset.length()
    }

    /// Appends the corners, in the world, of any shape but `Auto`.
    pub(crate) fn corners(&self, at: Transform, corners: &mut Vec<Vec2>) {
        let axis = Vec2::from_angle(at.rotation);
        let place = |corner: Vec2| at.position + axis.rotate((corner + self.offset) * at.scale);
        match self.shape {
            OccluderShape::Rect(size) => {
                let signs = [Vec2::NEG_ONE, vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0)];
                corners.extend(signs.map(|sign| place(sign * size / 2.0)));
            }
            OccluderShape::Circle(radius) if radius > 0.0 => {
                let largest = radius * at.scale.abs().max_element();
                let sides =
                    ((PI * (largest / (2.0 * CIRCLE_ERROR)).sqrt()) as usize).clamp(16, 128);
                let step = Vec2::from_angle(TAU / sides as f32);
                let around = std::iter::successors(Some(Vec2::X), |last| Some(step.rotate(*last)));
                corners.extend(around.take(sides).map(|unit| place(unit * radius)));
            }
            OccluderShape::Polygon(ref own) => corners.extend(own.iter().copied().map(place)),
            OccluderShape::Circle(_) | OccluderShape::Auto => {}
        }
    }
}

/// Options for the shadows of the `SolidGrid`s of this entity and its descendants, such as a level
/// or one of its layers. A grid without one casts shadows on layer `1`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GridOccluder {
    /// The layers that the cells are on, one a bit.
    pub layers: u32,
}

impl Default for GridOccluder {
    fn default() -> Self {
        Self { layers: 1 }
    }
}

impl GridOccluder {
    /// Casts no shadows, as suits water or a pit.
    pub const NONE: Self = Self { layers: 0 };

    setters!(layers: u32);
}
