//! The traits through which a kit saves data that its components' file forms leave out, and entities
//! that it spawns from files.

use crate::value::{Output, Reader, Value, ValueError};
use njin_app::{Assets, Context, State};
use njin_core::Result;
use njin_ecs::Entity;
use njin_render::Texture;
use rustc_hash::FxHashSet;
use serde::{Serialize, de::DeserializeOwned};
use std::any::Any;

/// Something about an entity that saves hold and scene files do not, such as how far its animation
/// has got. It may hold entities and asset handles.
pub trait SavePart: Serialize + DeserializeOwned + 'static {
    /// Its key in the file.
    const NAME: &str;

    /// The entities whose part is saved although they are not `Saved`. Only those that `Startup` or the
    /// scene spawned count.
    fn unmarked(_ctx: &mut Context) -> Vec<Entity> {
        Vec::new()
    }

    /// An entity's part, if there is anything to save.
    fn capture(ctx: &Context, entity: Entity, saving: &Saving) -> Option<Self>;

    /// Runs just before a load replaces an entity's components.
    fn before_restore(_ctx: &mut Context, _entity: Entity) {}

    /// Runs once all saved components are in place, with `None` for an entity that had nothing to save.
    /// After an error the load goes on without this part, and lists it in [`Loaded`](crate::Loaded).
    fn restore(ctx: &mut Context, entity: Entity, part: Option<Self>) -> Result;
}

/// A part that tells a load how to spawn a file's entities again, such as a level's. It is saved on the
/// `owner` that was passed to [`identify`](crate::identify).
pub trait Spawner: SavePart {
    /// Runs when a scene has entered. Spawns any file that the scene has requested and that is not
    /// spawned yet.
    fn spawn_pending(ctx: &mut Context) -> Result;

    /// Spawns the file's entities. A load calls this if the scene has not spawned them.
    fn spawn(&self, ctx: &mut Context) -> Result;

    /// Whether the file still exists. If it does not, a load assumes that it was renamed to the one
    /// that the scene has spawned.
    fn exists(&self, ctx: &Context) -> bool;

    /// Respawns the dead entities of `owner` for whose id `wanted` is true.
    fn revive(ctx: &mut Context, owner: Entity, wanted: &dyn Fn(&str) -> bool) -> Result;

    /// Finds a texture that the kit named with `name_texture`. Returns `None` for any other name.
    fn texture(assets: &mut Assets, name: &str) -> Option<Result<Texture>>;
}

/// What saves hold of a kit's own value in `ctx.state`. It is treated as registered state is, but
/// tools and replays do not list it.
pub trait StatePart: Serialize + DeserializeOwned + 'static {
    /// Its key in the file.
    const NAME: &str;

    /// Takes it from the kit's value, if that is there.
    fn capture(state: &State) -> Option<Self>;

    /// Runs before the saved scene enters, and again once the entities that it names are in place.
    fn restore(self, state: &mut State);

    /// Runs in place of `restore` for a save that was made when there was nothing to capture.
    fn restore_absent(_state: &mut State) {}
}

/// What a [`SavePart`] can ask about the save that is being made.
#[derive(Default)]
pub struct Saving {
    pub(crate) saved: FxHashSet<Entity>,
    pub(crate) spawned_again: FxHashSet<Entity>,
    pub(crate) owners: FxHashSet<Entity>,
}

impl Saving {
    /// Whether an entity is `Saved`, or is below one that is.
    pub fn is_saved(&self, entity: Entity) -> bool {
        self.saved.contains(&entity)
    }

    /// Whether a saved entity comes from `Startup` or the scene, and so has all its parts in any run.
    pub fn is_spawned_again(&self, entity: Entity) -> bool {
        self.spawned_again.contains(&entity)
    }

    /// Whether a load needs the entities that [`identify`](crate::identify) gave this owner. It does if
    /// the save holds any entity, or if one of the owner's was `Saved` and has been despawned.
    pub fn needs(&self, owner: Entity) -> bool {
        self.owners.contains(&owner)
    }
}

pub(crate) type AnyPart = Box<dyn Any>;

#[derive(Clone)]
pub(crate) struct PartType {
    pub(crate) unmarked: fn(&mut Context) -> Vec<Entity>,
    pub(crate) capture: fn(&Context, Entity, &Saving, Output) -> Option<Result<Value, ValueError>>,
    pub(crate) read: fn(Reader) -> Result<AnyPart, ValueError>,
    pub(crate) before_restore: fn(&mut Context, Entity),
    pub(crate) restore: fn(&mut Context, Entity, Option<AnyPart>) -> Result,
}

#[derive(Clone)]
pub(crate) struct SpawnerType {
    pub(crate) spawn_pending: fn(&mut Context) -> Result,
    pub(crate) spawn: fn(AnyPart, &mut Context) -> Result,
    pub(crate) exists: fn(AnyPart, &Context) -> bool,
    pub(crate) revive: fn(&mut Context, Entity, &dyn Fn(&str) -> bool) -> Result,
}
