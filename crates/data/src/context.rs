//! What a running game can do with its named types.

use crate::types::{Owner, Types};
use crate::value::{Env, Layer, Mistake, Reader, Value};
use crate::{name, save, scene};
use njin_app::{Context, Later};
use njin_core::Result;
use njin_ecs::{Bundle, Entity};
use njin_render::Texture;

/// Prefabs, saves and components by name, as methods of [`Context`]. An error leaves the world as
/// it was.
pub trait DataContext: crate::Sealed {
    /// Spawns `prefabs/NAME.toml`, and adds `extra` to its root in place of what the file gives.
    fn spawn_prefab(&mut self, name: &str, extra: impl Bundle) -> Result<Entity>;

    /// The oldest entity with this [`Name`](crate::Name).
    fn find_entity(&mut self, name: &str) -> Option<Entity>;

    /// Lets files and saves refer to a texture that was made in code, as if `name` were its path.
    fn name_texture(&mut self, name: &str, texture: Texture);

    /// Writes the [`Saved`](crate::Saved) entities, the registered state, the bottom scene's name
    /// and `ctx.rng` to a slot. A save there that is damaged or newer is an error, and stays.
    /// It is also an error if the new one could not be loaded, or if the scenes have all exited, as
    /// in `Shutdown`. While a [`load`](Self::load) is pending, the save waits for it.
    ///
    /// Under `with_state` that value is out of `ctx.state`, so saving is an error; use `ctx.later.run`.
    fn save(&mut self, slot: &str) -> Result;

    /// Reads and checks a save now. At the start of the next frame its scene is entered afresh, its
    /// entities replace the [`Saved`](crate::Saved) ones, and [`Loaded`](crate::Loaded) is sent.
    /// Like any request for a scene, it gives way to a later one.
    fn load(&mut self, slot: &str) -> Result;

    /// Whether a slot holds a save, sound or not.
    fn has_save(&self, slot: &str) -> bool;

    /// The slots that hold a save, sorted.
    fn list_saves(&self) -> Result<Vec<String>>;

    /// Empties a slot, even of a save that is damaged or newer. An empty one is no error.
    fn delete_save(&mut self, slot: &str) -> Result;

    /// The names of the registered components, sorted.
    fn component_names(&self) -> Vec<String>;

    /// The names of the registered state, sorted.
    fn state_names(&self) -> Vec<String>;

    /// An entity's component, if it is alive and has one.
    fn read_component(&self, entity: Entity, name: &str) -> Result<Option<Value>>;

    /// Sets the fields that `value` gives, as an override in a scene file does, or adds the
    /// component. A dead entity is left alone.
    fn write_component(&mut self, entity: Entity, name: &str, value: &Value) -> Result;

    /// A value of `ctx.state`, if it is there.
    fn read_state(&self, name: &str) -> Result<Option<Value>>;

    /// Like [`write_component`](Self::write_component), for a value of `ctx.state`.
    fn write_state(&mut self, name: &str, value: &Value) -> Result;
}

impl DataContext for Context {
    fn spawn_prefab(&mut self, name: &str, extra: impl Bundle) -> Result<Entity> {
        scene::spawn_prefab(self, name, None, extra)
    }

    fn find_entity(&mut self, name: &str) -> Option<Entity> {
        name::find(self, name)
    }

    fn name_texture(&mut self, name: &str, texture: Texture) {
        Types::edit(self).textures.insert(name.into(), texture);
    }

    fn save(&mut self, slot: &str) -> Result {
        save::save(self, slot)
    }

    fn load(&mut self, slot: &str) -> Result {
        save::load(self, slot)
    }

    fn has_save(&self, slot: &str) -> bool {
        save::list(self).is_ok_and(|slots| slots.iter().any(|other| other == slot))
    }

    fn list_saves(&self) -> Result<Vec<String>> {
        save::list(self)
    }

    fn delete_save(&mut self, slot: &str) -> Result {
        save::delete(self, slot)
    }

    fn component_names(&self) -> Vec<String> {
        Types::of(self).components.keys().cloned().collect()
    }

    fn state_names(&self) -> Vec<String> {
        Types::of(self).states.keys().cloned().collect()
    }

    fn read_component(&self, entity: Entity, name: &str) -> Result<Option<Value>> {
        let value = (Types::of(self).component(name)?.get)(self, entity);
        Ok(value.transpose().map_err(|mistake| mistake.under(name))?)
    }

    fn write_component(&mut self, entity: Entity, name: &str, value: &Value) -> Result {
        let (types, old) = (Types::of(self), self.read_component(entity, name)?);
        let put = read_over(self, &types, old, value, &*types.component(name)?.read);
        put.map_err(|mistake| mistake.under(name))?(self, entity);
        Ok(())
    }

    fn read_state(&self, name: &str) -> Result<Option<Value>> {
        let value = (Types::of(self).state(name)?.get)(self);
        Ok(value.transpose().map_err(|mistake| mistake.under(name))?)
    }

    fn write_state(&mut self, name: &str, value: &Value) -> Result {
        let (types, old) = (Types::of(self), self.read_state(name)?);
        let put = read_over(self, &types, old, value, types.state(name)?.read);
        put.map_err(|mistake| mistake.under(name))?(&mut self.state, Owner::SameOrGame);
        Ok(())
    }
}

fn read_over<T>(
    ctx: &mut Context,
    types: &Types,
    old: Option<Value>,
    new: &Value,
    read: impl FnOnce(Reader) -> Result<T, Mistake>,
) -> Result<T, Mistake> {
    let layers: Vec<_> = old
        .iter()
        .chain([new])
        .map(|value| Layer { value, scope: 0 })
        .collect();
    read(Reader::new(
        &layers,
        &mut Env {
            ctx,
            types,
            find: &name::find_alive,
        },
    ))
}

/// Prefabs inside a query loop, as a method of [`Later`].
pub trait DataLater: crate::Sealed {
    /// [`DataContext::spawn_prefab`], once the running system returns. Its error is that system's.
    fn spawn_prefab(&mut self, name: &str, extra: impl Bundle) -> Entity;
}

impl DataLater for Later {
    fn spawn_prefab(&mut self, name: &str, extra: impl Bundle) -> Entity {
        let (root, name) = (self.spawn(()), name.to_owned());
        self.run(move |ctx| {
            let spawned = scene::spawn_prefab(ctx, &name, Some(root), extra);
            if spawned.is_err() {
                ctx.world.despawn(root);
            }
            spawned.map(drop)
        });
        root
    }
}
