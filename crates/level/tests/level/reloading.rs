//! Saving a level's file while it is being played.

use crate::support::*;
use njin_core::{Color, Transform, Vec2, ivec2, vec2};
use njin_data::{DataContext, Value};
use njin_ecs::{Entity, SolidGrid};
use njin_level::{Backdrop, LevelContext, LevelObject, LevelOptions, SpawnedLevel, Tile, Tilemap};
use njin_render::{Image, Sprite, Texture};
use std::time::{Duration, Instant};

mod objects;

fn level(gids: &str, objects: &str) -> String {
    tmx(&format!(
        "{}<objectgroup>{objects}</objectgroup>",
        tile_layer("ground", "", gids)
    ))
}

fn playing(objects: &str) -> (Game, Entity) {
    let mut game = Game::with(|config| config.hot_reload(true));
    game.write("cave.tmx", &level("1,0,0,0,0,0,0,0", objects));
    let root = game
        .ctx()
        .spawn_level_with("cave.tmx", LevelOptions::new().solid("ground"))
        .unwrap();
    (game, root)
}

#[track_caller]
fn until(game: &mut Game, mut done: impl FnMut(&mut Game) -> bool) {
    let start = Instant::now();
    while !done(game) {
        assert!(start.elapsed().as_secs() < 60, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
        game.run.step().unwrap();
    }
}

fn save(game: &mut Game, objects: &str) {
    game.write("cave.tmx", &level("2,2,0,0,0,0,0,0", objects));
    until(game, |game| game.look().pixel(0, 0) == GREEN);
}

fn place(game: &mut Game, entity: Entity) -> Option<Vec2> {
    game.ctx()
        .world
        .get::<Transform>(entity)
        .map(|at| at.position)
}

#[test]
fn saving_renews_the_layers_and_only_the_objects_that_changed() {
    let same = r#"<object id="1" name="hero"/><object id="2" name="coin"/>"#;
    let lever = r#"<object id="6" name="lever"><properties><property name="opens" type="object" value="5"/></properties></object>"#;
    let (mut game, root) = playing(&format!(
        r#"{same}<object id="3" name="sign"/><object id="4" name="bat"/><object id="5" name="door"/>{lever}"#
    ));
    let [hero, coin, sign, bat, door] =
        ["hero", "coin", "sign", "bat", "door"].map(|name| game.ctx().find_entity(name).unwrap());
    let world = &mut game.ctx().world;
    let ground = world
        .get::<SpawnedLevel>(root)
        .unwrap()
        .layer("ground")
        .unwrap();
    world.insert(hero, Transform::at(50.0, 9.0));
    world.despawn(coin);

    save(
        &mut game,
        &format!(
            r#"{same}<object id="3" name="sign" x="7"/><object id="5" name="door" width="4"/>{lever}"#
        ),
    );
    let places = [hero, sign, bat, door].map(|entity| place(&mut game, entity));
    let (walked, moved) = (vec2(50.0, 9.0), vec2(7.0, 0.0));
    assert_eq!(places, [Some(walked), Some(moved), None, Some(Vec2::ZERO)]);
    let ctx = game.ctx();
    assert_eq!(ctx.find_entity("coin"), None);
    assert_eq!(
        ctx.world.get::<SolidGrid>(ground).unwrap().cells().count(),
        2
    );
    assert_eq!(ctx.world.get::<LevelObject>(door).unwrap().size().x, 4.0);
    let lever = ctx.find_entity("lever").unwrap();
    assert_eq!(
        ctx.world
            .get::<LevelObject>(lever)
            .unwrap()
            .properties()
            .entity("opens"),
        Some(door)
    );
    assert_eq!(ctx.assets.graphics.usage().textures, 1);
}

#[test]
fn a_broken_save_keeps_the_level_until_it_is_mended() {
    let (mut game, _) = playing(r#"<object id="1" name="hero"/>"#);
    game.write("prefabs/bat.toml", "Wings = 2");
    for (broken, words) in [
        (level("x,0,0,0,0,0,0,0", ""), "ground"),
        (
            level("3,0,0,0,0,0,0,0", r#"<object id="2" type="bat"/>"#),
            "Wings",
        ),
    ] {
        game.write("cave.tmx", &broken);
        until(&mut game, |game| {
            game.ctx()
                .assets
                .reload_errors()
                .any(|error| error.to_string().contains(words))
        });
        assert!(game.look().pixel(0, 0) == RED && game.ctx().find_entity("hero").is_some());
    }
    save(&mut game, "");
    assert_eq!(game.ctx().assets.reload_errors().count(), 0);
}

#[test]
fn objects_added_under_a_pause_menu_belong_to_the_level_s_scene() {
    let (mut game, _) = playing("");
    game.ctx().scenes.push("pause");
    game.run.step().unwrap();
    save(&mut game, r#"<object id="1" name="bat"/>"#);
    game.ctx().scenes.pop();
    game.run.step().unwrap();
    assert!(game.ctx().find_entity("bat").is_some());
}

#[test]
fn saving_a_tileset_s_picture_reaches_tiles_and_objects() {
    let (mut game, _) = playing(r#"<object id="1" gid="1" x="16" y="8" width="8" height="8"/>"#);
    Image::filled(32, 8, Color::BLUE)
        .save_png(game.path("tiles.png"))
        .unwrap();
    until(&mut game, |game| game.look().pixel(0, 0) == BLUE);
    assert_eq!(game.look().pixel(16, 0), BLUE);
}

fn link(id: u32) -> String {
    let next = id + 1;
    format!(
        r#"<object id="{id}"><properties><property name="next" type="object" value="{next}"/></properties></object>"#
    )
}

#[test]
fn a_long_chain_of_references_reaches_an_object_that_a_save_adds() {
    let chain: String = (1..5000).map(link).collect();
    let (mut game, root) = playing(&chain);
    save(&mut game, &format!(r#"{chain}<object id="5000"/>"#));
    let world = &game.ctx().world;
    let all: Vec<_> = world.get::<SpawnedLevel>(root).unwrap().objects().collect();
    assert_eq!(all.len(), 5000);
    for pair in all.windows(2) {
        let object = world.get::<LevelObject>(pair[0]).unwrap();
        assert_eq!(object.properties().entity("next"), Some(pair[1]));
    }
}

#[test]
fn a_kept_tile_object_follows_the_shapes_of_its_tile() {
    let crate_ = r#"<object id="1" name="crate" gid="1" x="32" y="32"/>"#;
    let (mut game, _) = playing(crate_);
    let entity = game.ctx().find_entity("crate").unwrap();
    assert!(!game.ctx().world.has::<SolidGrid>(entity));
    let shape = r#"<tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile></tileset>"#;
    let shaped = level("1,0,0,0,0,0,0,0", crate_).replace("</tileset>", shape);
    game.write("cave.tmx", &shaped);
    until(&mut game, |game| game.ctx().world.has::<SolidGrid>(entity));
    save(&mut game, crate_);
    assert!(place(&mut game, entity).is_some());
    assert!(!game.ctx().world.has::<SolidGrid>(entity));
}

#[test]
fn another_file_on_the_same_root_shares_no_object_with_the_last() {
    let (mut game, root) = playing(r#"<object id="1" name="coin"/>"#);
    let coin = game.ctx().find_entity("coin").unwrap();
    game.ctx().world.despawn(coin);
    game.write(
        "hill.tmx",
        &level("2,0,0,0,0,0,0,0", r#"<object id="1" name="coin" x="9"/>"#),
    );
    let file = Value::table([("file", Value::Text("hill.tmx".into()))]);
    game.ctx().write_component(root, "Level", &file).unwrap();
    assert_eq!(game.look().pixel(0, 0), GREEN);
    let coin = game.ctx().find_entity("coin").unwrap();
    assert_eq!(place(&mut game, coin), Some(vec2(9.0, 0.0)));
}

/// Saves the file, and waits for the level to follow.
fn save_whole(game: &mut Game, text: &str) {
    let file = game
        .ctx()
        .assets
        .load::<njin_level::Level>("cave.tmx")
        .unwrap();
    let before = game.ctx().assets.version(file);
    game.write("cave.tmx", text);
    until(game, |game| game.ctx().assets.version(file) != before);
}

fn layer_of(game: &mut Game, root: Entity, name: &str) -> Entity {
    let level = game.ctx().world.get::<SpawnedLevel>(root).unwrap();
    level.layer(name).unwrap()
}

#[test]
fn a_tile_object_keeps_what_the_game_changed_in_its_sprite_and_takes_what_the_file_changed() {
    let flash =
        r#"<properties><property name="Sprite.flash" type="float" value="0.5"/></properties>"#;
    let objects = format!(
        r#"<object id="1" name="hero" gid="1">{flash}</object><object id="2" name="lamp" gid="3"/>
        <object id="3" name="chest" gid="1"/><object id="4" name="ghost" gid="1"/>"#
    );
    let (mut game, _) = playing(&objects);
    let [hero, lamp, chest, ghost] =
        ["hero", "lamp", "chest", "ghost"].map(|name| game.ctx().find_entity(name).unwrap());
    let world = &mut game.ctx().world;
    let mut sprite = world.get_mut::<Sprite>(hero).unwrap();
    assert_eq!(sprite.flash, 0.5);
    (sprite.flip_x, sprite.visible, sprite.flash) = (true, false, 0.25);
    let mut sprite = world.get_mut::<Sprite>(chest).unwrap();
    (sprite.texture, sprite.tint) = (Texture::WHITE, Color::BLUE);
    world.remove::<Sprite>(ghost);
    game.run.steps(8).unwrap();

    for opacity in [0.5, 0.25] {
        let text = level("1,0,0,0,0,0,0,0", &objects);
        let faded = format!(r#"<objectgroup opacity="{opacity}">"#);
        save_whole(&mut game, &text.replace("<objectgroup>", &faded));
        let ctx = game.ctx();
        let [hero, lamp, chest] =
            [hero, lamp, chest].map(|one| *ctx.world.get::<Sprite>(one).unwrap());
        assert_eq!((hero.flip_x, hero.visible, hero.flash), (true, false, 0.25));
        assert_eq!((hero.tint.a, lamp.tint.a), (opacity, opacity));
        assert_eq!((chest.texture, chest.tint), (Texture::WHITE, Color::BLUE));
        assert!(!ctx.world.has::<Sprite>(ghost));
        // The colour key makes each version of the file a texture of its own.
        assert!(ctx.assets.graphics.texture_size(hero.texture).is_some());
        assert_eq!(lamp.texture, hero.texture);
    }
}

#[test]
fn a_door_that_the_game_opened_stays_open() {
    let door = r#"<object id="1" name="door" gid="1"><properties><property name="solid" type="bool" value="true"/></properties></object>"#;
    let (mut game, _) = playing(door);
    let entity = game.ctx().find_entity("door").unwrap();
    assert!(game.ctx().world.remove::<SolidGrid>(entity).is_some());
    for gids in ["2,0,0,0,0,0,0,0", "3,0,0,0,0,0,0,0"] {
        save_whole(&mut game, &level(gids, door));
        assert!(!game.ctx().world.has::<SolidGrid>(entity));
    }
}

#[test]
fn a_layer_keeps_the_game_s_edits_and_takes_the_file_s() {
    let (mut game, root) = playing("");
    let ground = layer_of(&mut game, root, "ground");
    let world = &mut game.ctx().world;
    world.get_mut::<Transform>(ground).unwrap().position.y = 8.0;
    let mut map = world.get_mut::<Tilemap>(ground).unwrap();
    map.remove(ivec2(0, 0));
    map.set(ivec2(-40, 1), 3);
    map.visible = false;

    let text = tmx(&tile_layer("ground", "opacity='0.5'", "1,2,0,0,0,0,0,0"));
    // A tileset that grows moves the ids of those after it.
    let shifted = text.replace("firstgid=\"1\"", "firstgid='11'");
    for (text, first) in [(text, 0), (shifted.replace(">1,2,", ">11,12,"), 10)] {
        save_whole(&mut game, &text);
        let world = &game.ctx().world;
        let map = world.get::<Tilemap>(ground).unwrap();
        let expected = [(ivec2(-40, 1), first + 3), (ivec2(1, 0), first + 1)];
        let tiles: Vec<_> = map.tiles().collect();
        assert_eq!(tiles, expected.map(|(cell, id)| (cell, Tile::new(id))));
        assert_eq!((map.visible, map.tint.a), (false, 0.5));
        let solid = world.get::<SolidGrid>(ground).unwrap().cells();
        assert!(
            solid
                .map(|(cell, _)| cell)
                .eq(expected.map(|(cell, _)| cell))
        );
        assert_eq!(place(&mut game, ground), Some(vec2(0.0, 8.0)));
    }
}

#[test]
fn an_image_layer_keeps_the_game_s_edits_and_takes_the_file_s() {
    let (mut game, root) = playing("");
    let with_sky = |attributes: &str| {
        let sky = format!(
            "<imagelayer name='sky' {attributes}><image source='tiles.png'/></imagelayer></map>"
        );
        level("1,0,0,0,0,0,0,0", "").replace("</map>", &sky)
    };
    save_whole(&mut game, &with_sky(""));
    let sky = layer_of(&mut game, root, "sky");
    game.ctx()
        .world
        .get_mut::<Backdrop>(sky)
        .unwrap()
        .sprite
        .tint = Color::RED;
    save_whole(&mut game, &with_sky("repeatx='1'"));
    let backdrop = game.ctx().world.get::<Backdrop>(sky).unwrap();
    assert_eq!(
        (backdrop.sprite.tint, backdrop.repeat_x),
        (Color::RED, true)
    );
}

#[test]
fn edits_to_one_file_s_layer_do_not_reach_another_file_s() {
    let (mut game, root) = playing("");
    let ground = layer_of(&mut game, root, "ground");
    let mut map = game.ctx().world.get_mut::<Tilemap>(ground).unwrap();
    map.set(ivec2(0, 0), 3);
    game.write("hill.tmx", &level("2,0,0,0,0,0,0,0", ""));
    let file = Value::table([("file", Value::Text("hill.tmx".into()))]);
    game.ctx().write_component(root, "Level", &file).unwrap();
    assert_eq!(game.look().pixel(0, 0), GREEN);
}

#[test]
fn saving_the_project_changes_the_defaults_of_its_classes() {
    let project = |keys: u32| {
        format!(
            r#"{{"propertyTypes": [{{"type": "class", "name": "Door", "members": [{{"name": "keys", "type": "int", "value": {keys}}}]}}]}}"#
        )
    };
    let mut game = Game::with(|config| config.hot_reload(true));
    game.write("game.tiled-project", &project(3));
    let door = r#"<object id="1" name="door" type="Door"/>"#;
    game.write("cave.tmx", &level("1,0,0,0,0,0,0,0", door));
    game.ctx().spawn_level("cave.tmx").unwrap();
    let keys = |game: &mut Game| {
        let door = game.ctx().find_entity("door")?;
        let object = game.ctx().world.get::<LevelObject>(door)?;
        object.properties().int("keys")
    };
    assert_eq!(keys(&mut game), Some(3));
    game.write("game.tiled-project", &project(4));
    until(&mut game, |game| keys(game) == Some(4));
}
