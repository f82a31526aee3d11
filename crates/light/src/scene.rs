//! Gathers the lights and edges that matter to some areas of the world.

use crate::bounds_tree::Bounds;
use crate::edges::{Edge, Edges};
use crate::placed::{MAX_DISTANCE, Placed};
use crate::tiles::{Grid, TileOutlines};
use crate::{FindOutline, GridOccluder, Light, Occluder, OccluderShape};
use njin_builtin::{Interpolated, drawn_at, is_hidden};
use njin_core::{Rect, Transform, Vec2};
use njin_ecs::{ChildOf, Component, Entity, Has, Registry, SolidGrid, Spawned, With};
use njin_render::Graphics;

/// More than a camera's pixel snap moves what it follows, or rounding moves a side of a wide area.
const SLACK: f32 = 4.0;

/// Which of an entity's places counts.
#[derive(Clone, Copy)]
pub(crate) enum Moment {
    /// Where it is drawn in this frame.
    Drawn,
    /// Where the game's rules have it.
    Exact,
}

impl Moment {
    fn place(self, world: &Registry, entity: Entity) -> Option<Transform> {
        match self {
            Self::Drawn => drawn_at(world, entity),
            Self::Exact if is_hidden(world, entity) => None,
            Self::Exact => world.global_transform(entity),
        }
    }
}

/// It holds nothing between uses that a snapshot would need.
pub(crate) struct Scene {
    pub(crate) lights: Vec<Placed>,
    pub(crate) edges: Edges,
    /// Scratch space for [`Edges::shading`].
    pub(crate) found: Vec<Edge>,
    find_outline: FindOutline,
    tiles: TileOutlines,
    entities: Vec<Entity>,
    corners: Vec<Vec2>,
    caster_areas: Vec<Rect>,
}

impl Scene {
    pub(crate) fn new(find_outline: FindOutline) -> Self {
        Self {
            lights: Vec::new(),
            edges: Edges::default(),
            found: Vec::new(),
            find_outline,
            tiles: TileOutlines::default(),
            entities: Vec::new(),
            corners: Vec::new(),
            caster_areas: Vec::new(),
        }
    }

    /// Finds the lights that reach one of `areas`, and the edges that may shade those.
    pub(crate) fn gather(
        &mut self,
        (world, graphics): (&mut Registry, &Graphics),
        areas: impl Iterator<Item = Rect> + Clone,
        moment: Moment,
    ) {
        self.lights.clear();
        self.edges.clear();
        self.tiles.begin_round();
        let Some(all) = around(areas.clone()) else {
            return;
        };
        let extent = |light: &Light| light.enabled.then(|| Placed::extent(light));
        list_near(world, all, extent, &mut self.entities);
        // A sum's last bit depends on its order, and a query's on components that are only for drawing.
        (self.entities).sort_unstable_by_key(|it| world.get(*it).map(Spawned::order));
        self.lights
            .extend(self.entities.drain(..).filter_map(|entity| {
                let light =
                    Placed::new(world.get(entity)?, moment.place(world, entity)?, graphics)?;
                areas.clone().any(|it| light.touches(it)).then_some(light)
            }));

        self.caster_areas.clear();
        self.caster_areas.extend(areas.filter_map(|area| {
            let casting = (self.lights.iter()).filter(|it| it.mask != 0 && it.touches(area));
            around(casting.map(|it| it.casters_of(area)))
        }));
        if let Some(all) = around(self.caster_areas.iter().copied()) {
            self.add_occluders(world, all, moment);
            self.add_grids(world, all, moment);
        }
        self.edges.index();
        (self.lights.iter_mut()).for_each(|light| self.edges.lift(light));
    }

    fn add_occluders(&mut self, world: &mut Registry, around: Rect, moment: Moment) {
        let extent = |occluder: &Occluder| Some(occluder.extent());
        list_near(world, around, extent, &mut self.entities);
        for entity in self.entities.drain(..) {
            let (Some(occluder), Some(mut at)) =
                (world.get::<Occluder>(entity), moment.place(world, entity))
            else {
                continue;
            };
            self.corners.clear();
            if occluder.shape == OccluderShape::Auto {
                at.position = at.apply(occluder.offset);
                (self.find_outline)(world, entity, at, &mut self.corners);
            } else {
                occluder.corners(at, &mut self.corners);
            }
            (self.edges).add_outline(&self.corners, occluder.layers, around);
        }
    }

    fn add_grids(&mut self, world: &mut Registry, around: Rect, moment: Moment) {
        (self.entities).extend(world.query_filtered::<Entity, With<SolidGrid>>());
        for entity in self.entities.drain(..) {
            let options = world.lineage(entity).find_map(|it| world.get(it).copied());
            let GridOccluder { layers } = options.unwrap_or_default();
            // A grid needs no `Transform` to be solid.
            let unplaced = || world.global_transform(entity).is_none() && !is_hidden(world, entity);
            let at = (moment.place(world, entity)).or_else(|| unplaced().then(Transform::default));
            if let (Some(cells), Some(at), 1..) = (world.get(entity), at, layers) {
                let grid = Grid {
                    entity,
                    cells,
                    at,
                    layers,
                };
                (self.tiles).add(&grid, &self.caster_areas, around, &mut self.edges);
            }
        }
    }
}

/// A rectangle around `areas`, cut off where lights and edges end. The size of a larger one would be
/// too coarse to tell where its near side is.
fn around(areas: impl Iterator<Item = Rect>) -> Option<Rect> {
    let limit = Vec2::splat(MAX_DISTANCE);
    let corners = areas.map(|area| [area.min(), area.max()].map(|it| it.max(-limit).min(limit)));
    let [min, max] = corners.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)])?;
    Some(Rect::from_corners(min, max).grown(SLACK))
}

/// Lists the entities with a `T`, but for those whose `Transform` alone shows that they are too far
/// from `area`, and those without an extent.
fn list_near<T: Component>(
    world: &mut Registry,
    area: Rect,
    extent: impl Fn(&T) -> Option<f32>,
    entities: &mut Vec<Entity>,
) {
    let all = world.query::<(Entity, &T, &Transform, Has<ChildOf>, Has<Interpolated>)>();
    for (entity, own, at, is_child, is_blended) in all {
        let Some(extent) = extent(own) else { continue };
        let reach = extent * at.scale.abs().max_element();
        let bounds = Bounds {
            min: at.position - reach,
            max: at.position + reach,
        };
        if is_child || is_blended || bounds.touches(area) {
            entities.push(entity);
        }
    }
}
