//! Registering types, in a module's setup.

use crate::SaveData;
use crate::parts::{AnyPart, PartType, SavePart, Spawner, SpawnerType, StatePart};
use crate::types::{Types, hashers};
use njin_app::{Context, Systems};
use njin_core::Result;
use njin_ecs::{Component, Entity, Registry};
use njin_schedule::Phase;
use serde::{Serialize, de::DeserializeOwned};
use std::{
    any::{TypeId, type_name},
    rc::Rc,
};

/// What [`Systems`] can register. It takes effect at the start of the module's `Startup`, where a
/// name that another type has is an error. Registering a type again under its name replaces it.
pub trait DataSystems: crate::Sealed {
    /// Lets scene files, prefabs and saves hold a component under `name`.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Module}, njin_core::Transform, njin_data::*};
    /// # use njin_ecs::{Component, bevy_ecs};
    /// #[derive(Component, serde::Serialize, serde::Deserialize)]
    /// struct Health(u32);
    ///
    /// let rules = Module::new("rules", |systems| systems.register_component::<Health>("Health"));
    /// # let app = App::new(Config::new("doc")).register(Module::new("data", njin_data::setup));
    /// # let mut game = app.register(rules).headless()?;
    /// # let ctx = game.context();
    /// let hero = ctx.world.spawn(Health(3));
    /// assert_eq!(ctx.read_component(hero, "Health")?, Some(Value::Int(3)));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    fn register_component<T: Component + Serialize + DeserializeOwned>(&mut self, name: &str);

    /// Like [`register_component`](Self::register_component), for a component that is written as
    /// another type: one without serde, or one that holds an asset's handle. `from` also
    /// runs just to check a file, so it should change nothing but the asset cache.
    fn register_component_as<T: Component, Form: Serialize + DeserializeOwned + 'static>(
        &mut self,
        name: &str,
        to: fn(&T, &Context, Entity) -> Result<Form>,
        from: fn(Form, &mut Context) -> Result<T>,
    );

    /// Says that saves leave a component out on purpose, which is otherwise an error. A load
    /// leaves it as the scene spawned it.
    fn register_unsaved<T: Component>(&mut self);

    /// Lets scene files set a value of `ctx.state` under `name`, and puts it in every save.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Module}, njin_core::Transform, njin_data::*};
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct Score(u32);
    ///
    /// let rules = Module::new("rules", |systems| systems.register_state::<Score>("Score"));
    /// # let app = App::new(Config::new("doc")).register(Module::new("data", njin_data::setup));
    /// # let mut game = app.register(rules).headless()?;
    /// # let ctx = game.context();
    /// ctx.state.insert(Score(7));
    /// assert_eq!(ctx.read_state("Score")?, Some(Value::Int(7)));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    fn register_state<T: Serialize + DeserializeOwned + 'static>(&mut self, name: &str);

    /// Leaves a registered component or state out of `checksum`, because it changes with each frame
    /// and the game's rules do not read it.
    fn checksum_ignore<T: 'static>(&mut self);

    /// Like [`checksum_ignore`](Self::checksum_ignore), for the whole of each entity that has a `T`.
    fn checksum_ignore_entities<T: Component>(&mut self);

    /// Adds the step that brings older saves up to `version`, which counts from 1. The game's
    /// saves have the highest version registered, or 0.
    fn register_migration(
        &mut self,
        version: u32,
        migrate: impl Fn(&mut SaveData) -> Result + 'static,
    );
}

impl DataSystems for Systems {
    fn register_component<T: Component + Serialize + DeserializeOwned>(&mut self, name: &str) {
        register(self, name, |types, name| {
            types.add_component(
                name,
                |own: &T, _, _, output| output.write(own),
                hashers::each_directly::<T>(),
                |own, _| Ok(own),
            )
        });
    }

    fn register_component_as<T: Component, Form: Serialize + DeserializeOwned + 'static>(
        &mut self,
        name: &str,
        to: fn(&T, &Context, Entity) -> Result<Form>,
        from: fn(Form, &mut Context) -> Result<T>,
    ) {
        register(self, name, move |types, name| {
            types.add_component(
                name,
                move |own, ctx, entity, output| output.write(&to(own, ctx, entity)?),
                hashers::each_converted(to),
                from,
            )
        });
    }

    fn register_unsaved<T: Component>(&mut self) {
        register(self, type_name::<T>(), |types, _| {
            types.unsaved.push(TypeId::of::<T>());
            Ok(())
        });
    }

    fn register_state<T: Serialize + DeserializeOwned + 'static>(&mut self, name: &str) {
        register(self, name, Types::add_state::<T>);
    }

    fn checksum_ignore<T: 'static>(&mut self) {
        add_cosmetic(self, type_name::<T>(), TypeId::of::<T>());
    }

    fn checksum_ignore_entities<T: Component>(&mut self) {
        register(self, type_name::<T>(), |types, _| {
            types.cosmetic_entities.push(Registry::has::<T>);
            Ok(())
        });
    }

    fn register_migration(
        &mut self,
        version: u32,
        migrate: impl Fn(&mut SaveData) -> Result + 'static,
    ) {
        let migrate = Rc::new(migrate);
        register(self, &format!("migration {version}"), move |types, _| {
            if version == 0 || types.migrations.insert(version, migrate.clone()).is_some() {
                return Err("versions count from 1, and each has one migration".into());
            }
            Ok(())
        });
    }
}

fn add_cosmetic(systems: &mut Systems, name: &str, id: TypeId) {
    register(systems, name, move |types, _| {
        types.cosmetic.push(id);
        Ok(())
    });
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
        types.assets.finders.push(T::texture);
        Ok(())
    });
}

/// Like [`register_part`], for a [`StatePart`].
pub fn register_state_part<T: StatePart>(systems: &mut Systems) {
    register(systems, T::NAME, |types, _| types.add_state_part::<T>());
}

fn register(systems: &mut Systems, name: &str, add: impl Fn(&mut Types, &str) -> Result + 'static) {
    let (label, name) = (format!("register {name}"), name.to_owned());
    let system = move |ctx: &mut Context| add(Types::edit(ctx), &name);
    systems
        .add(Phase::Startup, system)
        .order(i32::MIN)
        .named(label);
}

/// Says that games may already be using the name of a component or state that has just been
/// registered. One that registers its own type under it gets the name, and this type becomes `njin_NAME`.
pub fn register_weak_name(systems: &mut Systems, name: &str) {
    register(systems, name, |types, name| {
        if types.component(name).is_ok() {
            types.weak_names.push(name.into());
        } else {
            types.state(name)?;
            types.weak_state_names.push(name.into());
        }
        Ok(())
    });
}

/// Whether a component has this name only by [`register_weak_name`].
pub fn is_weak_name(ctx: &Context, name: &str) -> bool {
    Types::of(ctx).weak_names.iter().any(|weak| weak == name)
}
