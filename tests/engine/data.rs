//! Named types, scene files, prefabs and saves.

mod building;
mod damaged;
mod identity;
mod lifecycle;
mod mistakes;
mod names;
mod places;
mod releases;
mod round_trips;
mod saves;
mod scene_files;
mod slots;
mod values;

use crate::support::{config, start};
use njin::{data::*, prelude::*};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/data");

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Health {
    now: f32,
    max: f32,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Mood {
    Idle,
    Patrol { range: f32 },
    Chase { target: Entity },
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Target(Entity);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Score(u32);

fn types(systems: &mut Systems) {
    systems.register_component::<Health>("Health");
    systems.register_component::<Mood>("Mood");
    systems.register_component::<Target>("Target");
    systems.register_state::<Score>("Score");
}

/// A game on the fixtures, with no scene yet.
fn game_with(setup: impl FnOnce(&mut Systems) + 'static) -> Headless {
    start(config().assets(FIXTURES), |systems| {
        types(systems);
        setup(systems);
    })
}

fn enter(game: &mut Headless, scene: &str) -> Result {
    game.context().scenes.set(scene);
    game.step()
}

fn yard() -> Headless {
    let mut game = game_with(|_| ());
    enter(&mut game, "yard").unwrap();
    game
}

/// A game whose assets are these files.
fn game_on(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> (Headless, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name.as_ref());
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    (start(config().assets(folder.path()), types), folder)
}

fn named(game: &mut Headless, name: &str) -> Entity {
    game.context().find_entity(name).expect(name)
}

fn get<T: Component + Clone>(game: &mut Headless, entity: Entity) -> T {
    game.context().world.get::<T>(entity).unwrap().clone()
}

fn children(game: &mut Headless, entity: Entity) -> Vec<Entity> {
    game.context()
        .world
        .get::<Children>(entity)
        .unwrap()
        .to_vec()
}

fn names_by_age(game: &mut Headless) -> String {
    let query = game.context().world.query::<(&njin::ecs::Spawned, &Name)>();
    let mut names: Vec<_> = query
        .iter()
        .map(|(age, name)| (age.order(), name.0.as_str()))
        .collect();
    names.sort();
    names
        .iter()
        .map(|(_, name)| *name)
        .collect::<Vec<_>>()
        .join(" ")
}

fn reload(game: &mut Headless, slot: &str) -> Result {
    game.context().load(slot)?;
    game.step()
}

#[track_caller]
fn assert_says<T>(outcome: Result<T>, parts: &[&str]) {
    let message = outcome
        .err()
        .expect("an error")
        .to_string()
        .replace('\\', "/");
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in {message:?}");
    }
}
