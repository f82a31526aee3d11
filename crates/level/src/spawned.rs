//! The component that lists what has been spawned from a level file.

use crate::{Level, LevelInfo, LevelLayer, LevelOptions, Properties, objects::SpawnedObject};
use bevy_ecs::{lifecycle::HookContext, world::DeferredWorld};
use njin_app::Handle;
use njin_core::{Color, Rect};
use njin_ecs::{Component, Entity, Persistent, Registry, SolidGrid, bevy_ecs};

/// On the root entity of a level. Its layers are the root's children. Its objects are not, so their
/// transforms are in the world, but they are despawned with it unless they are `Persistent`.
#[derive(Component, Clone)]
#[component(on_despawn = despawn_objects)]
pub struct SpawnedLevel {
    pub(crate) file: Handle<Level>,
    pub(crate) path: String,
    pub(crate) options: LevelOptions,
    /// A load has spawned it, and the game has not yet called `spawn_level` for it.
    pub(crate) is_unclaimed: bool,
    pub(crate) levels: Vec<LevelInfo>,
    pub(crate) layers: Vec<(LevelLayer, Entity)>,
    pub(crate) objects: Vec<SpawnedObject>,
    /// Backgrounds, and the pictures that stand in for objects.
    pub(crate) decor: Vec<Entity>,
}

impl SpawnedLevel {
    /// The rectangle around its levels, as spawned in the world. It suits a camera's bounds.
    pub fn bounds(&self) -> Rect {
        self.levels
            .iter()
            .map(|level| level.bounds)
            .reduce(Rect::union)
            .unwrap_or_default()
    }

    /// The background colour of its first level.
    pub fn background(&self) -> Option<Color> {
        self.levels[0].background
    }

    /// The properties of its first level.
    pub fn properties(&self) -> &Properties {
        &self.levels[0].properties
    }

    /// Each of its levels, with the rectangle that it was spawned in.
    pub fn levels(&self) -> &[LevelInfo] {
        &self.levels
    }

    /// The first layer of this name. It has a [`LevelLayer`], and a [`Tilemap`](crate::Tilemap) or a
    /// [`Backdrop`](crate::Backdrop) unless it holds objects.
    pub fn layer(&self, name: &str) -> Option<Entity> {
        self.layers
            .iter()
            .find(|(layer, _)| layer.name == name)
            .map(|(_, entity)| *entity)
    }

    /// A copy of the solid cells of every layer of this name, joined in one grid whose origin is the
    /// world's, so that a path can lead from one level into the next. `None` if none has a grid.
    ///
    /// The cells have the size of the first such layer's. Each goes where its centre is in the world.
    pub fn solid_grid(&self, world: &Registry, name: &str) -> Option<SolidGrid> {
        let mut joined = None;
        for &(_, entity) in self.layers.iter().filter(|(layer, _)| layer.name == name) {
            let Some(grid) = world.get::<SolidGrid>(entity) else {
                continue;
            };
            let place = world.global_transform(entity).unwrap_or_default();
            let size = grid.cell_size();
            let joined = joined.get_or_insert_with(|| SolidGrid::new(size * place.scale.abs()));
            for (cell, solid) in grid.cells() {
                let center = place.apply((cell.as_vec2() + 0.5) * size);
                joined.set(joined.cell_at(center), solid.clone());
            }
            crate::solids::join_maps(joined, grid, place);
        }
        joined
    }

    /// Its layers, level by level and bottom first.
    pub fn layers(&self) -> impl Iterator<Item = Entity> {
        self.layers.iter().map(|(_, entity)| *entity)
    }

    /// The entities of its objects in the file's order, including any despawned since.
    pub fn objects(&self) -> impl Iterator<Item = Entity> {
        self.objects.iter().map(|spawned| spawned.entity)
    }
}

fn despawn_objects(world: DeferredWorld, root: HookContext) {
    let level = world.get::<SpawnedLevel>(root.entity);
    let objects = level.into_iter().flat_map(SpawnedLevel::objects);
    let is_mortal = |&entity: &Entity| world.get::<Persistent>(entity).is_none();
    njin_ecs::embed::despawn_too(&world, objects.filter(is_mortal));
}
