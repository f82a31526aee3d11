use crate::{ObjectShape, Properties, document::Object};
use njin_core::{Rect, Transform, Vec2, vec2};
use njin_ecs::{Component, Entity, Registry, Spawned, bevy_ecs};
use std::{collections::BTreeMap, f32::consts::TAU};

/// The straight sides that stand for a whole circle.
const CURVE_STEPS: u16 = 24;

/// What the editor said about the object that this entity was spawned for.
#[derive(Component, Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct LevelObject {
    id: String,
    class: String,
    shape: ObjectShape,
    /// In pixels, from the pivot.
    bounds: Rect,
    /// The scale that the file gives the entity.
    pub(super) scale: Vec2,
    draw_layer: i16,
    properties: Properties,
}

impl LevelObject {
    pub(super) fn new(object: &Object, properties: Properties, draw_layer: i16) -> Self {
        let bounds = match &object.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
                let corner = |pick| points.iter().copied().reduce(pick).unwrap_or_default();
                let [min, max] = [Vec2::min as fn(_, _) -> _, Vec2::max].map(corner);
                Rect::at(min, max - min)
            }
            _ => Rect::at(-object.pivot * object.size, object.size),
        };
        Self {
            id: object.id.clone(),
            class: object.class.clone(),
            shape: object.shape.clone(),
            bounds,
            scale: Vec2::ONE,
            draw_layer,
            properties,
        }
    }

    /// The newest entity of the object with this [`id`](Self::id).
    pub fn find(world: &mut Registry, id: &str) -> Option<Entity> {
        let all = world.query::<(Entity, &Self, &Spawned)>().into_iter();
        let newest = all
            .filter(|(_, object, _)| object.id == id)
            .max_by_key(|(.., spawned)| spawned.order());
        newest.map(|(entity, ..)| entity)
    }

    /// Tiled's number for it, or LDtk's iid. Edits to the file do not change it.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Tiled's class, or LDtk's entity identifier. It may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// What kind of outline it has.
    pub fn shape(&self) -> &ObjectShape {
        &self.shape
    }

    /// Its width and height in pixels, as in the editor.
    pub fn size(&self) -> Vec2 {
        self.bounds.size()
    }

    /// The box around it, in the space of the entity's `Transform`, as a collider wants it. The
    /// entity stands on the object's pivot, and a stretched tile or a prefab may have scaled it.
    pub fn bounds(&self) -> Rect {
        Rect::centered(
            self.bounds.center() / self.scale,
            self.size() / self.scale.abs(),
        )
    }

    /// The `layer` that puts a sprite between the level's layers where this object is.
    pub fn draw_layer(&self) -> i16 {
        self.draw_layer
    }

    /// All its properties, whether they filled a component or not. Points are in the world.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The corners of any shape, in the same space as [`bounds`](Self::bounds). A box runs clockwise
    /// from its top left, and a curve has 24 sides to the circle.
    pub fn outline(&self) -> Vec<Vec2> {
        let mut corners = Vec::new();
        self.append_outline(&mut corners);
        corners
    }

    /// Adds the [`outline`](Self::outline) to a list that you keep, so that it need not allocate.
    pub fn append_outline(&self, corners: &mut Vec<Vec2>) {
        let (middle, half, start) = (self.bounds.center(), self.size() / 2.0, corners.len());
        let around = |step: u16| Vec2::from_angle(f32::from(step) * TAU / f32::from(CURVE_STEPS));
        match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => corners.extend(points),
            ObjectShape::Point => corners.push(Vec2::ZERO),
            ObjectShape::Capsule if half.x != half.y => {
                let (radius, turn) = (half.min_element(), CURVE_STEPS / 2);
                let first = if half.x > half.y { 3 * turn / 2 } else { 0 };
                let end = (0..=turn).map(|step| half - radius + around(first + step) * radius);
                let opposite = end.clone().map(|point| middle - point);
                corners.extend(end.map(|point| middle + point).chain(opposite));
            }
            ObjectShape::Ellipse | ObjectShape::Capsule => {
                corners.extend((0..CURVE_STEPS).map(|step| middle + around(step) * half));
            }
            ObjectShape::Rectangle | ObjectShape::Text(_) => {
                let signs = [Vec2::NEG_ONE, vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0)];
                corners.extend(signs.map(|sign| middle + sign * half));
            }
        }
        (corners[start..].iter_mut()).for_each(|point| *point /= self.scale);
    }

    /// The [`outline`](Self::outline) in the world, for something to walk along.
    pub fn path(&self, at: &Transform) -> Vec<Vec2> {
        self.outline()
            .into_iter()
            .map(|point| at.apply(point))
            .collect()
    }
}

/// The living objects that any level may refer to. Tiled numbers each map's objects from 1, so
/// its ids mean nothing outside their map.
pub(super) fn of_every_file(world: &mut Registry) -> BTreeMap<String, Entity> {
    let all = world
        .query::<(Entity, &LevelObject, &Spawned)>()
        .into_iter();
    let mut unique: Vec<_> = all
        .filter(|(_, object, _)| object.id.parse::<u64>().is_err())
        .collect();
    unique.sort_by_key(|(.., spawned)| spawned.order());
    unique
        .into_iter()
        .map(|(entity, object, _)| (object.id.clone(), entity))
        .collect()
}
