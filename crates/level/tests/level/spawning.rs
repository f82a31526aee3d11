//! Spawning a level: its root, its layers, its scene and its errors.

use crate::support::*;
use njin_core::{Color, IVec2, Rect, Transform, vec2};
use njin_ecs::{Entity, Persistent, Solid, SolidGrid};
use njin_level::{LevelContext, LevelLayer, LevelOptions, SpawnedLevel};
use njin_render::{Camera, Sprite};
use std::time::Duration;

const THINGS: &str = r#"<objectgroup name="things"><object id="1" name="hero" x="4" y="4"/>
  <object id="2" gid="3" x="16" y="16" width="16" height="8"/></objectgroup>"#;

fn cave() -> Game {
    let game = Game::new();
    let (ground, roof) = (
        tile_layer("ground", "", "1,1,0,0,0,0,0,0"),
        tile_layer("roof", "", "0,2,0,0,0,0,0,0"),
    );
    game.write("cave.tmx", &tmx(&format!("{ground}{THINGS}{roof}")));
    game
}

fn spawn(game: &mut Game, options: LevelOptions) -> (Entity, SpawnedLevel) {
    let root = game.ctx().spawn_level_with("cave.tmx", options).unwrap();
    (
        root,
        game.ctx().world.get::<SpawnedLevel>(root).unwrap().clone(),
    )
}

#[test]
fn the_root_tells_the_rectangle_background_properties_and_layers() {
    let mut game = cave();
    let (_, level) = spawn(
        &mut game,
        LevelOptions::new()
            .at(vec2(10.0, 20.0))
            .solid("ground")
            .paint_background(true),
    );
    assert_eq!(level.bounds(), Rect::new(10.0, 20.0, 32.0, 16.0));
    assert_eq!(
        (level.background(), level.properties().text("music")),
        (Some(Color::BLUE), Some("cave"))
    );
    let (world, ground) = (&game.ctx().world, level.layer("ground").unwrap());
    assert_eq!(
        world.get::<SolidGrid>(ground).unwrap().get(IVec2::X),
        &Solid::Full
    );
    assert!(!world.has::<SolidGrid>(level.layer("roof").unwrap()));
    assert_eq!(
        world
            .get::<Transform>(level.objects().next().unwrap())
            .unwrap()
            .position,
        vec2(14.0, 24.0)
    );
    let got = game.look();
    assert_eq!(
        [got.pixel(9, 20), got.pixel(10, 20), got.pixel(10, 35)],
        [BLACK, RED, BLUE]
    );
}

#[test]
fn sprites_of_layer_zero_are_drawn_where_the_object_layer_is() {
    let mut game = cave();
    let mut draw_layers = |options| {
        let (root, level) = spawn(&mut game, options);
        let world = &mut game.ctx().world;
        let layers: Vec<_> = level
            .layers()
            .map(|layer| world.get::<LevelLayer>(layer).unwrap().draw_layer())
            .collect();
        world.despawn(root);
        layers
    };
    assert_eq!(draw_layers(LevelOptions::new()), [-10, 0, 10]);
    assert_eq!(
        draw_layers(LevelOptions::new().first_layer(5).y_sort("roof")),
        [5, 15, 15]
    );
    spawn(&mut game, LevelOptions::new());
    game.ctx()
        .world
        .spawn(Sprite::solid(vec2(32.0, 4.0), Color::WHITE));
    let got = game.look();
    assert_eq!([got.pixel(0, 0), got.pixel(8, 0)], [WHITE, GREEN]);
}

#[test]
fn tile_objects_animate_and_layers_scroll_unless_only_the_picture_is_spawned() {
    for (picture_only, sky_x, object) in [(false, 32, WHITE), (true, 0, BLUE)] {
        let mut game = Game::new();
        let sky = tile_layer("sky", r#"parallaxx="0""#, "1,0,0,0,0,0,0,0");
        game.write("cave.tmx", &tmx(&format!("{sky}{THINGS}")));
        let (_, level) = spawn(&mut game, LevelOptions::new().picture_only(picture_only));
        assert_eq!(level.objects().count(), if picture_only { 0 } else { 2 });
        game.ctx()
            .world
            .spawn((Transform::at(32.0, 24.0), Camera::default()));
        game.run.step_by(Duration::from_millis(110)).unwrap();
        let got = game.look();
        assert_eq!(
            [got.pixel(sky_x, 0), got.pixel(16, 8), got.pixel(31, 15)],
            [RED, object, object]
        );
    }
}

#[test]
fn despawning_the_root_takes_all_but_persistent_objects() {
    let mut game = cave();
    let (root, level) = spawn(&mut game, LevelOptions::new());
    let (world, hero) = (&mut game.ctx().world, level.objects().next().unwrap());
    world.insert(hero, Persistent);
    world.despawn(root);
    assert!(world.len() == 1 && world.contains(hero));
}

#[test]
fn a_thousand_scene_changes_leak_nothing() {
    let mut game = cave();
    let mut held = Vec::new();
    for _ in 0..1000 {
        spawn(&mut game, LevelOptions::new());
        game.run.step().unwrap();
        held.push(game.ctx().assets.graphics.usage());
        game.ctx().scenes.restart();
        game.run.step().unwrap();
        assert_eq!((game.ctx().world.len(), game.batches()), (0, 0));
    }
    held.dedup();
    assert!(
        matches!(held[..], [only] if (only.textures, only.batches) == (1, 2)),
        "{held:?}"
    );
    game.ctx().assets.unload("cave.tmx");
    assert_eq!(game.ctx().assets.graphics.usage().textures, 0);
}

#[test]
fn an_error_names_the_file_and_spawns_nothing() {
    let mut game = cave();
    game.write("cave.txt", "");
    game.write("prefabs/bat.toml", "Wings = 2");
    game.write(
        "bats.tmx",
        &tmx(r#"<objectgroup><object id="1"/><object id="2" type="bat"/></objectgroup>"#),
    );
    let cases = [
        (
            "cave.tmx",
            LevelOptions::new().solid("gruond"),
            "no layer `gruond`; the level has `ground`, `roof`, `things`",
        ),
        (
            "cave.tmx",
            LevelOptions::new().level("Attic"),
            "no level `Attic`",
        ),
        ("cave.txt", LevelOptions::new(), ".tmx, .tmj, .ldtk"),
        ("bats.tmx", LevelOptions::new(), "object 2"),
    ];
    for (file, options, words) in cases {
        let error = game
            .ctx()
            .spawn_level_with(file, options)
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(file) && error.contains(words), "{error}");
        assert!(game.ctx().world.is_empty());
    }
}

#[test]
fn a_scene_file_spawns_a_level_at_its_entity() {
    let mut game = cave();
    let scene = "[[entity]]\nTransform.position = [8, 0]\nLevel = { file = 'cave.tmx', solid = ['ground'] }";
    game.write("scenes/cave.toml", scene);
    game.ctx().scenes.set("cave");
    let got = game.look();
    assert_eq!([0, 8, 16].map(|x| got.pixel(x, 0)), [BLACK, RED, GREEN]);
    assert_eq!(game.ctx().world.query::<&SolidGrid>().count(), 1);
    game.ctx().scenes.set("play");
    game.run.step().unwrap();
    assert!(game.ctx().world.is_empty());
}
