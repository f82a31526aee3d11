//! Saved games.
//!
//! A load enters the saved scene, which spawns what it always does. [`origins`] notes where each of
//! those entities came from, [`matching`] pairs them with the ones in the save, and [`restore`] gives
//! them their saved values.

mod capture;
pub mod checkpoint;
mod file;
pub(crate) mod info;
mod lifecycle;
mod load;
mod matching;
mod origins;
mod read;
mod redirect;
mod restore;
mod slot;
mod solid_grid;
mod stored;
mod write;

pub(crate) use lifecycle::{after_scene_file, setup};
pub(crate) use load::load;
pub use origins::identify;
pub(crate) use origins::note_scene_entries;
pub(crate) use slot::{exists, list};
pub(crate) use write::{delete, save};

use crate::SaveData;
use njin_app::{Context, SceneId};
use njin_ecs::{Allow, ChildOf, Children, Dormant};
use njin_ecs::{Component, Entity, Persistent, Registry, Spawned, With, bevy_ecs};
use serde::{Deserialize, Serialize};

/// Puts an entity in saves, with its descendants. Their registered components are what is saved.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved;

/// The event that a save has been loaded, and its entities and state are in place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The slot it was in.
    pub slot: String,
    /// If the slot's newest save could not be loaded and this is the one before it, the reason.
    pub fallback: Option<String>,
    /// A message for each thing that the save names and the game no longer has, such as a texture.
    pub missing: Vec<String>,
}

fn children(world: &Registry, parent: Entity) -> impl Iterator<Item = Entity> {
    let children = world.get::<Children>(parent).into_iter().flatten().copied();
    children.filter(move |&child| world.get(child).map(ChildOf::parent) == Some(parent))
}

/// `roots` and their descendants, parents first.
fn with_descendants(world: &Registry, mut roots: Vec<Entity>) -> Vec<Entity> {
    let mut visited = 0;
    while let Some(&parent) = roots.get(visited) {
        visited += 1;
        roots.extend(children(world, parent));
    }
    roots
}

fn scene_of(world: &Registry, entity: Entity) -> SceneId {
    world.get(entity).map(SceneId::of).unwrap_or_default()
}

/// The scene that saves hold.
pub(crate) fn bottom_scene(ctx: &Context) -> SceneId {
    ctx.scenes.ids().next().unwrap_or_default()
}

fn sort_by_age(world: &Registry, entities: &mut [Entity]) {
    entities.sort_by_cached_key(|&entity| world.get(entity).map(Spawned::order));
}

/// The entities that a save holds, oldest first. What a pushed scene owns is left out.
fn members(ctx: &mut Context) -> Vec<Entity> {
    let (saved_scenes, world) = ([SceneId::NONE, bottom_scene(ctx)], &mut ctx.world);
    let marked = world.query_filtered::<Entity, (With<Saved>, Allow<Dormant>)>();
    let mut tops: Vec<_> = marked.into_iter().collect();
    tops.retain(|&entity| {
        let root = world.lineage(entity).last().unwrap_or(entity);
        let is_pushed =
            !saved_scenes.contains(&scene_of(world, root)) && !world.has::<Persistent>(root);
        !is_pushed && !(world.lineage(entity).skip(1)).any(|above| world.has::<Saved>(above))
    });
    let mut members = with_descendants(world, tops);
    sort_by_age(world, &mut members);
    members
}
