//! How a kit saves what its components' forms leave out, and what it spawns from files.

use crate::asset_names::TextureFinder;
use crate::systems::register;
use crate::types::Types;
use crate::value::{AssetId, Mistake, Output, Reader, Value};
use njin_app::{Assets, Context, State, Systems};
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

    /// The entities to ask besides the saved ones. Those that no scene spawned are passed over.
    fn unmarked(_ctx: &mut Context) -> Vec<Entity> {
        Vec::new()
    }

    /// An entity's part, if there is anything to save.
    fn capture(ctx: &Context, entity: Entity, saving: &Saving) -> Option<Self>;

    /// Runs just before a load replaces an entity's components.
    fn before_restore(_ctx: &mut Context, _entity: Entity) {}

    /// Runs once all saved components are in place, with `None` for an entity that had nothing to
    /// save. An error costs this part alone, and is listed in [`Loaded`](crate::Loaded).
    fn restore(ctx: &mut Context, entity: Entity, part: Option<Self>) -> Result;
}

/// The part that says how to spawn a file's entities again, which [`identify`](crate::identify) gave
/// ids. It is on their owner.
pub trait Spawner: SavePart {
    /// Spawns what the scene that has just entered has asked for and does not have yet.
    fn spawn_pending(ctx: &mut Context) -> Result;

    /// Spawns it all, since the scene has not.
    fn spawn(&self, ctx: &mut Context) -> Result;

    /// Whether its file is still there. If not, a load takes the scene's new one for it, renamed.
    fn exists(&self, ctx: &Context) -> bool;

    /// Spawns the entities of `owner` whose ids are `wanted`, and which have died since the save.
    fn revive(ctx: &mut Context, owner: Entity, wanted: &dyn Fn(&str) -> bool) -> Result;

    /// Finds a texture that it named with `name_texture`. `None` if the name is not one of its own.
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
}

/// What a [`SavePart`] can ask about the save that is being made.
#[derive(Default)]
pub struct Saving {
    pub(super) saved: FxHashSet<Entity>,
    pub(super) spawned_again: FxHashSet<Entity>,
    pub(super) owners: FxHashSet<Entity>,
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

    /// Whether a texture has a path or a name, without which it cannot be saved.
    pub fn has_name(&self, ctx: &Context, texture: Texture) -> bool {
        let names = &Types::of(ctx).assets;
        names.name(&ctx.assets, AssetId::texture(texture)).is_some()
    }

    /// Whether a load needs the entities that [`identify`](crate::identify) gave this owner: the
    /// save holds entities, or one of the owner's was saved before it died.
    pub fn needs(&self, owner: Entity) -> bool {
        self.owners.contains(&owner)
    }
}

pub(super) type AnyPart = Box<dyn Any>;

#[derive(Clone)]
pub(crate) struct PartType {
    pub(super) unmarked: fn(&mut Context) -> Vec<Entity>,
    pub(super) capture: fn(&Context, Entity, &Saving, Output) -> Option<Result<Value, Mistake>>,
    pub(super) read: fn(Reader) -> Result<AnyPart, Mistake>,
    pub(super) before_restore: fn(&mut Context, Entity),
    pub(super) restore: fn(&mut Context, Entity, Option<AnyPart>) -> Result,
}

#[derive(Clone)]
pub(crate) struct SpawnerType {
    pub(super) spawn_pending: fn(&mut Context) -> Result,
    pub(super) spawn: fn(AnyPart, &mut Context) -> Result,
    pub(super) exists: fn(AnyPart, &Context) -> bool,
    pub(super) revive: fn(&mut Context, Entity, &dyn Fn(&str) -> bool) -> Result,
}

fn typed<T: 'static>(part: AnyPart) -> T {
    *part.downcast().expect("the same type has read it")
}

/// Puts a part in every save, in place of an earlier one of its name.
pub fn register_part<T: SavePart>(systems: &mut Systems) {
    register(systems, &format!("part {}", T::NAME), |types, _| {
        let part = PartType {
            unmarked: T::unmarked,
            capture: |ctx, entity, saving, to| Some(to.write(&T::capture(ctx, entity, saving)?)),
            read: |reader| Ok(Box::new(reader.read::<T>()?)),
            before_restore: T::before_restore,
            restore: |ctx, entity, part| T::restore(ctx, entity, part.map(typed)),
        };
        types.parts.insert(T::NAME, part);
        Ok(())
    });
}

/// Like [`register_part`], for a [`Spawner`].
pub fn register_spawner<T: Spawner>(systems: &mut Systems) {
    register_part::<T>(systems);
    register(systems, &format!("spawner {}", T::NAME), |types, _| {
        let spawner = SpawnerType {
            spawn_pending: T::spawn_pending,
            spawn: |part, ctx| typed::<T>(part).spawn(ctx),
            exists: |part, ctx| typed::<T>(part).exists(ctx),
            revive: T::revive,
        };
        types.spawners.insert(T::NAME, spawner);
        types.assets.finders.push(T::texture as TextureFinder);
        Ok(())
    });
}

/// Like [`register_part`], for a [`StatePart`].
pub fn register_state_part<T: StatePart>(systems: &mut Systems) {
    register(systems, T::NAME, |types, _| types.add_state_part::<T>());
}
