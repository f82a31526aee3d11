//! What a running game can do with its named types.

use crate::types::{Owner, Types};
use crate::value::{AssetId, AssetKind, Value};
use crate::{SaveInfo, name, save, scene};
use njin_app::{Context, Later};
use njin_audio::Sound;
use njin_core::Result;
use njin_ecs::{Bundle, Entity};
use njin_render::{Image, Texture};

/// Prefabs, saves and components by name, as methods of [`Context`]. An error leaves the world as
/// it was.
pub trait DataContext: crate::Sealed {
    /// Spawns `prefabs/NAME.toml`, and adds `extra` to its root in place of what the file gives.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Module}, njin_core::Transform, njin_data::*};
    /// # let folder = tempfile::tempdir()?;
    /// # std::fs::create_dir(folder.path().join("prefabs"))?;
    /// # std::fs::write(folder.path().join("prefabs/guard.toml"), "name = 'guard'")?;
    /// # let app = App::new(Config::new("doc").assets(folder.path())).register(Module::new("data", njin_data::setup));
    /// # let mut game = app.headless()?;
    /// # let ctx = game.context();
    /// // prefabs/guard.toml has: name = "guard"
    /// let guard = ctx.spawn_prefab("guard", (Transform::at(40.0, 0.0), Saved))?;
    /// assert_eq!(ctx.find_entity("guard"), Some(guard));
    /// assert!(ctx.world.has::<Saved>(guard));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    fn spawn_prefab(&mut self, name: &str, extra: impl Bundle) -> Result<Entity>;

    /// The oldest entity with this [`Name`](crate::Name). One in a hidden scene comes last.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Module}, njin_core::Transform, njin_data::*};
    /// # let app = App::new(Config::new("doc")).register(Module::new("data", njin_data::setup));
    /// # let mut game = app.headless()?;
    /// # let ctx = game.context();
    /// let door = ctx.world.spawn(Name("door".into()));
    /// assert_eq!(ctx.find_entity("door"), Some(door));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    fn find_entity(&mut self, name: &str) -> Option<Entity>;

    /// Lets files and saves refer to a texture that was made in code, as if `name` were its path.
    fn name_texture(&mut self, name: &str, texture: Texture);

    /// Like [`name_texture`](Self::name_texture), for a sound.
    fn name_sound(&mut self, name: &str, sound: Sound);

    /// Writes the [`Saved`](crate::Saved) entities, the registered state, the bottom scene's name
    /// and `ctx.rng` to a slot. The slot keeps its previous save, and one that cannot be loaded is
    /// set aside under another name. While a [`load`](Self::load) is pending, this writes the game
    /// that is being loaded.
    ///
    /// If a saved entity has a component that is not registered, all the rest is written and the
    /// error names that component. After any other error the slot holds what it held.
    ///
    /// Saving inside `with_state` is an error, since that value is out of `ctx.state`. Use
    /// `ctx.later.run` there.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Module}, njin_core::Transform, njin_data::*};
    /// # let app = App::new(Config::new("doc")).register(Module::new("data", njin_data::setup));
    /// # let mut game = app.headless()?;
    /// # let ctx = game.context();
    /// ctx.world.spawn((Transform::at(40.0, 0.0), Saved));
    /// ctx.save("quick")?;
    /// assert_eq!(ctx.list_saves()?, ["quick"]);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    fn save(&mut self, slot: &str) -> Result;

    /// Like [`save`](Self::save), with something for a menu to show. It also keeps a thumbnail of what
    /// the cameras see at the end of this frame, without the HUD and menus.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Module}, njin_data::*};
    /// # let app = App::new(Config::new("doc")).register(Module::new("data", njin_data::setup));
    /// # let mut game = app.headless()?;
    /// # let ctx = game.context();
    /// ctx.save_with("first", SaveInfo::new("The inn").detail("level", 3))?;
    /// assert_eq!(ctx.save_info("first")?.unwrap().details["level"], "3");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    fn save_with(&mut self, slot: &str, info: SaveInfo) -> Result;

    /// The title, details and date of a slot's save, without loading it. An empty slot has none.
    /// It reads the file, so keep the result rather than ask in every frame.
    fn save_info(&self, slot: &str) -> Result<Option<SaveInfo>>;

    /// The picture that [`save_with`](Self::save_with) took, of at most 320 by 180 pixels. A replay may
    /// have another or none, so a game's rules must not depend on it.
    fn save_thumbnail(&self, slot: &str) -> Result<Option<Image>>;

    /// Reads and checks a save now, or the slot's previous one if the newest cannot be loaded. At the
    /// start of the next frame the saved scene is entered again, the entities take their saved values,
    /// and [`Loaded`](crate::Loaded) is sent. Restarting or switching to another scene before then
    /// cancels the load.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Module}, njin_core::Transform, njin_data::*};
    /// # let app = App::new(Config::new("doc")).register(Module::new("data", njin_data::setup));
    /// # let mut game = app.headless()?;
    /// # let ctx = game.context();
    /// let hero = ctx.world.spawn((Name("hero".into()), Saved));
    /// ctx.save("quick")?;
    /// ctx.world.despawn(hero);
    /// ctx.load("quick")?;
    /// game.step()?;
    /// assert!(game.context().find_entity("hero").is_some());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    fn load(&mut self, slot: &str) -> Result;

    /// Whether a slot holds a save, even a damaged one.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Module}, njin_core::Transform, njin_data::*};
    /// # let app = App::new(Config::new("doc")).register(Module::new("data", njin_data::setup));
    /// # let mut game = app.headless()?;
    /// # let ctx = game.context();
    /// assert!(!ctx.has_save("quick"));
    /// ctx.save("quick")?;
    /// assert!(ctx.has_save("quick"));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    fn has_save(&self, slot: &str) -> bool;

    /// The slots that hold a save, sorted.
    fn list_saves(&self) -> Result<Vec<String>>;

    /// Empties a slot, its previous save included. A file that is damaged or from a newer version
    /// is set aside instead. An empty slot is no error.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Module}, njin_core::Transform, njin_data::*};
    /// # let app = App::new(Config::new("doc")).register(Module::new("data", njin_data::setup));
    /// # let mut game = app.headless()?;
    /// # let ctx = game.context();
    /// ctx.save("quick")?;
    /// ctx.delete_save("quick")?;
    /// assert!(!ctx.has_save("quick"));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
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
        let names = &mut Types::edit(self).assets;
        names.give(name, AssetId::texture(texture));
    }

    fn name_sound(&mut self, name: &str, sound: Sound) {
        let names = &mut Types::edit(self).assets;
        names.give(name, AssetId(AssetKind::Sound, sound.to_bits()));
    }

    fn save(&mut self, slot: &str) -> Result {
        save::save(self, slot, None)
    }

    fn save_with(&mut self, slot: &str, info: SaveInfo) -> Result {
        save::save(self, slot, Some(info))
    }

    fn save_info(&self, slot: &str) -> Result<Option<SaveInfo>> {
        save::info::read(self, slot)
    }

    fn save_thumbnail(&self, slot: &str) -> Result<Option<Image>> {
        save::info::read_thumbnail(self, slot)
    }

    fn load(&mut self, slot: &str) -> Result {
        save::load(self, slot, &scene::SceneFiles)
    }

    fn has_save(&self, slot: &str) -> bool {
        save::exists(self, slot)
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
        let types = Types::of(self);
        types
            .listed_states()
            .map(|(name, _)| name.clone())
            .collect()
    }

    fn read_component(&self, entity: Entity, name: &str) -> Result<Option<Value>> {
        let types = Types::of(self);
        let value = (types.component(name)?.get)(self, entity, types.plain());
        Ok(value.transpose().map_err(|error| error.under(name))?)
    }

    fn write_component(&mut self, entity: Entity, name: &str, value: &Value) -> Result {
        let (types, old) = (Types::of(self), self.read_component(entity, name)?);
        let layers: Vec<_> = old.iter().chain([value]).collect();
        let put = types.read_written(self, &layers, &*types.component(name)?.read);
        put.map_err(|error| error.under(name))?(self, entity);
        Ok(())
    }

    fn read_state(&self, name: &str) -> Result<Option<Value>> {
        let types = Types::of(self);
        let value = (types.state(name)?.get)(self, types.plain());
        Ok(value.transpose().map_err(|error| error.under(name))?)
    }

    fn write_state(&mut self, name: &str, value: &Value) -> Result {
        let (types, old) = (Types::of(self), self.read_state(name)?);
        let layers: Vec<_> = old.iter().chain([value]).collect();
        let put = types.read_written(self, &layers, types.state(name)?.read);
        put.map_err(|error| error.under(name))?(&mut self.state, Owner::SameOrGame);
        Ok(())
    }
}

/// Prefabs inside a query loop, as a method of [`Later`].
pub trait DataLater: crate::Sealed {
    /// Calls [`DataContext::spawn_prefab`] once the running system returns. If that fails, the system
    /// fails.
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
