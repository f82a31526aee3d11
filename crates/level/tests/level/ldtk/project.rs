//! The fixture project, as JSON to edit and then spawn.

use njin_app::{App, Config, Context, Headless, Module, Systems};
use njin_core::{Result, Transform};
use njin_ecs::Entity;
use njin_level::{LevelContext, LevelObject, LevelOptions, SpawnedLevel};
use serde_json::{Value, json};
use std::{fs, path::Path};
use tempfile::TempDir;

pub(crate) const DOOR: &str = "/levels/0/layerInstances/0/entityInstances/0";

pub(crate) struct Project {
    pub(crate) json: Value,
    pub(crate) game: Headless,
    folder: TempDir,
}

impl Project {
    pub(crate) fn new() -> Self {
        Self::with(false, |_| ())
    }

    pub(crate) fn with(hot_reload: bool, setup: fn(&mut Systems)) -> Self {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/ldtk");
        let folder = TempDir::new().unwrap();
        for name in ["tiles.png", "tiles.aseprite"] {
            fs::copy(fixtures.join(name), folder.path().join(name)).unwrap();
        }
        let config = Config::new("test").size(64, 64).assets(folder.path());
        let app = App::new(
            config
                .hot_reload(hot_reload)
                .background(njin_core::Color::BLACK),
        )
        .register_all(njin_builtin::modules())
        .register_all([
            Module::new("data", njin_data::setup),
            njin_level::module(),
            Module::new("test", setup),
        ]);
        Self {
            json: serde_json::from_slice(&fs::read(fixtures.join("world.ldtk")).unwrap()).unwrap(),
            game: app.headless().unwrap(),
            folder,
        }
    }

    pub(crate) fn ctx(&mut self) -> &mut Context {
        self.game.context()
    }

    /// Sets some keys of the object at a JSON pointer.
    pub(crate) fn set(&mut self, pointer: &str, keys: Value) -> &mut Self {
        let object = self
            .json
            .pointer_mut(pointer)
            .unwrap()
            .as_object_mut()
            .unwrap();
        object.extend(keys.as_object().unwrap().clone());
        self
    }

    /// Replaces the fields of the first level's door with these names, types and values.
    pub(crate) fn fields(&mut self, fields: Value) -> &mut Self {
        let each = fields.as_array().unwrap().iter();
        let each = each.map(
            |field| json!({"__identifier": field[0], "__type": field[1], "__value": field[2]}),
        );
        self.set(DOOR, json!({"fieldInstances": each.collect::<Vec<_>>()}))
    }

    pub(crate) fn write(&mut self, name: &str, text: &str) -> &mut Self {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        njin_files::write_atomic(path, text).unwrap();
        self
    }

    pub(crate) fn try_spawn(&mut self, options: LevelOptions) -> Result<Entity> {
        let text = serde_json::to_string_pretty(&self.json).unwrap();
        self.write("world.ldtk", &text)
            .ctx()
            .spawn_level_with("world.ldtk", options)
    }

    pub(crate) fn spawn(&mut self) -> Entity {
        self.try_spawn(LevelOptions::new()).unwrap()
    }

    /// Checks that spawning fails with each of these words, and leaves nothing behind.
    #[track_caller]
    pub(crate) fn refuses(&mut self, words: &[&str]) {
        let error = self.try_spawn(LevelOptions::new()).unwrap_err().to_string();
        for word in words.iter().chain(&["world.ldtk"]) {
            assert!(error.contains(word), "no `{word}` in: {error}");
        }
        assert_eq!(self.ctx().world.len(), 0);
    }

    pub(crate) fn layer(&mut self, level: Entity, name: &str) -> Entity {
        self.ctx()
            .world
            .get::<SpawnedLevel>(level)
            .unwrap()
            .layer(name)
            .unwrap()
    }

    pub(crate) fn object(&mut self, id: &str) -> (Entity, Transform, LevelObject) {
        let world = &mut self.ctx().world;
        let entity = LevelObject::find(world, id).unwrap();
        (
            entity,
            *world.get(entity).unwrap(),
            world.get::<LevelObject>(entity).unwrap().clone(),
        )
    }

    /// Draws a frame, and checks the colour at each point to within rounding.
    #[track_caller]
    pub(crate) fn shows(&mut self, pixels: &[(u32, u32, [u8; 3])]) {
        self.game.step().unwrap();
        let image = self.game.screenshot().unwrap();
        for &(x, y, expected) in pixels {
            let found = image.pixel(x, y);
            let is_near = expected.iter().zip(found).all(|(a, b)| a.abs_diff(b) <= 2);
            assert!(is_near, "({x}, {y}) is {found:?}, not {expected:?}");
        }
    }
}
