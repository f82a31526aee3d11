//! Levels and physics together.

mod bodies;
mod paths;

use crate::support::*;
use njin::ecs::Solid;
use njin::level::{LevelContext, Tilemap, Tileset};
use njin::physics::{Body, Collider, CollisionEntered, FlowField, Pathfinder, Platformer, TopDown};
use njin::prelude::*;
use std::fs;
use tempfile::TempDir;

fn text_map(ctx: &mut Context, text: &str) -> Entity {
    let texture = ctx
        .assets
        .add_texture(Image::filled(16, 16, color(RED)))
        .unwrap();
    let tiles = Tileset::new(&ctx.assets, texture, uvec2(16, 16)).solid([0], Solid::Full);
    let map = Tilemap::new(tiles, Vec2::splat(16.0)).text(text, &[('#', 0u32)]);
    ctx.world.spawn((map.unwrap(), Transform::IDENTITY))
}

/// Eight pixels square, with its entity at its feet.
fn hero(ctx: &mut Context, x: f32, y: f32) -> Entity {
    let shape = Collider::rect(Vec2::splat(8.0)).offset(vec2(0.0, -4.0));
    ctx.world
        .spawn((Platformer::new(), shape, Transform::at(x, y)))
}

fn place(game: &mut Headless, entity: Entity) -> Vec2 {
    game.context()
        .world
        .global_transform(entity)
        .unwrap()
        .position
}

fn legs(game: &mut Headless, entity: Entity) -> njin::ecs::Mut<'_, Platformer> {
    game.context().world.get_mut(entity).unwrap()
}

/// Spawns a Tiled map whose tiles are 1: solid, 2: a slope up to the right, and 3: one-way.
fn tiled(map: &str, tileset: &str, layers: &str) -> (Headless, TempDir) {
    let folder = TempDir::new().unwrap();
    let tmx = format!(
        r#"<map version="1.10" orientation="orthogonal" tilewidth="16" tileheight="16" {map}>
         <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="3" columns="3">
          {tileset}<image source="t.png" width="48" height="16"/>
          <tile id="0"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
          <tile id="1"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
          <tile id="2"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
         </tileset>{layers}</map>"#
    );
    fs::write(folder.path().join("map.tmx"), tmx).unwrap();
    Image::filled(48, 16, color(RED))
        .save_png(folder.path().join("t.png"))
        .unwrap();
    fs::create_dir(folder.path().join("prefabs")).unwrap();
    let prefab = "Platformer = { run_speed = 60, wall_slide_speed = 30 }";
    fs::write(folder.path().join("prefabs/hero.toml"), prefab).unwrap();
    let mut game = empty(config().assets(folder.path()));
    game.context().spawn_level("map.tmx").unwrap();
    (game, folder)
}

#[test]
fn a_character_follows_edits_to_the_map_under_it() {
    let mut game = empty(config());
    let map = text_map(game.context(), "...\n###\n...\n###");
    let hero = hero(game.context(), 24.0, 0.0);
    game.steps(30).unwrap();
    assert_near(place(&mut game, hero), vec2(24.0, 16.0));
    assert_eq!(legs(&mut game, hero).ground(), Some(map));

    game.context()
        .world
        .get_mut::<Tilemap>(map)
        .unwrap()
        .remove(ivec2(1, 1));
    game.steps(30).unwrap();
    assert_near(place(&mut game, hero), vec2(24.0, 48.0));

    // A tile put where it stands lifts it out.
    game.context()
        .world
        .get_mut::<Tilemap>(map)
        .unwrap()
        .fill(ivec2(0, 2), ivec2(2, 2), 0u32);
    game.steps(30).unwrap();
    assert_near(place(&mut game, hero), vec2(24.0, 32.0));
}

#[test]
fn a_character_from_a_tiled_object_climbs_slopes_and_crosses_one_way_tiles() {
    // The second slope is the first, flipped.
    let layers = r#"<layer name="ground" width="9" height="4"><data encoding="csv">
        0,0,0,0,0,0,0,0,1, 0,0,0,0,0,0,3,3,1, 0,0,2,1,2147483650,0,0,0,1, 1,1,1,1,1,1,1,1,1</data></layer>
        <objectgroup name="cast"><object id="1" name="hero" type="hero" x="8" y="40"><properties>
        <property name="Platformer.jump_speed" type="float" value="280"/></properties><point/></object></objectgroup>"#;
    let (mut game, _folder) = tiled(r#"width="9" height="4""#, "", layers);
    let hero = game.context().find_entity("hero").unwrap();
    assert_eq!(legs(&mut game, hero).wall_slide_speed, Some(30.0));
    legs(&mut game, hero).steer(1.0);
    let mut highest = f32::MAX;
    for _ in 0..130 {
        game.step().unwrap();
        assert!(legs(&mut game, hero).is_grounded());
        highest = highest.min(place(&mut game, hero).y);
    }
    assert!((highest - 24.0).abs() < 0.01, "{highest}");
    assert_near(place(&mut game, hero), vec2(120.0, 40.0));

    legs(&mut game, hero).steer(0.0);
    legs(&mut game, hero).jump();
    game.steps(60).unwrap();
    assert_near(place(&mut game, hero), vec2(120.0, 8.0));
    legs(&mut game, hero).drop_through();
    game.steps(30).unwrap();
    assert_near(place(&mut game, hero), vec2(120.0, 40.0));
}

/// Checks that one tile is solid over just this square, by walking into it from each side.
#[track_caller]
fn assert_solid(game: &mut Headless, top_left: Vec2) {
    let center = top_left + 8.0;
    let walkers = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|side| {
        let mut walker = TopDown::new();
        walker.steer(-side);
        let parts = (
            walker,
            Collider::rect(Vec2::splat(4.0)),
            Transform::from(center + side * 30.0),
        );
        (game.context().world.spawn(parts), side)
    });
    game.steps(60).unwrap();
    for (walker, side) in walkers {
        assert_near(place(game, walker), center + side * 10.0);
    }
}

#[test]
fn offset_art_and_its_collider_move_together() {
    let layer =
        r#"<layer name="a" width="3" height="2"><data encoding="csv">0,0,0,0,0,1</data></layer>"#;
    let (mut game, _folder) = tiled(
        r#"width="3" height="2""#,
        r#"<tileoffset x="-8" y="0"/>"#,
        layer,
    );
    assert_solid(&mut game, vec2(24.0, 16.0));
    assert_eq!(bounds(&mut game, RED), Some([24, 16, 16, 16]));
}

#[test]
fn a_negative_tile_of_an_offset_infinite_map_is_drawn_and_solid_in_one_place() {
    let layer = r#"<layer name="a" width="1" height="1" offsetx="4" offsety="0"><data encoding="csv">
        <chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk></data></layer>"#;
    let (mut game, _folder) = tiled(r#"width="1" height="1" infinite="1""#, "", layer);
    game.context()
        .world
        .spawn((Camera::default(), Transform::IDENTITY));
    assert_solid(&mut game, vec2(-12.0, -16.0));
    // The origin is at the centre of the picture, (32, 24).
    assert_eq!(bounds(&mut game, RED), Some([20, 8, 16, 16]));
}

#[test]
fn a_crowd_follows_a_flow_field_through_a_maze_of_tiles() {
    let mut game = empty(config());
    let map = text_map(
        game.context(),
        "#######\n#.#...#\n#.#.#.#\n#...#.#\n#######",
    );
    let (goal, mut field) = (vec2(88.0, 56.0), FlowField::new());
    for i in 0..9 {
        let shape = [Collider::circle(7.0), Collider::rect(Vec2::splat(12.0))][i % 2].clone();
        game.context().world.spawn((
            TopDown::new(),
            shape,
            Transform::at(24.0, 24.0 + i as f32 * 3.0),
        ));
    }
    for _ in 0..240 {
        game.step().unwrap();
        let world = &mut game.context().world;
        field.aim(Pathfinder::of(world, map).unwrap(), goal);
        for (at, mut walker) in world.query::<(&Transform, &mut TopDown)>() {
            walker.steer(field.direction(at.position).unwrap());
        }
    }
    for at in game
        .context()
        .world
        .query_filtered::<&Transform, With<TopDown>>()
    {
        assert!(at.position.distance(goal) < 8.0, "{}", at.position);
    }
}

/// A hero among falling crates, which notes every contact and where everything is.
fn yard(log: &Log) -> App {
    let (contacts, places) = (log.clone(), log.clone());
    app(config(), move |systems| {
        systems.add(Phase::Startup, |ctx: &mut Context| {
            text_map(ctx, "#........#\n#........#\n#....#...#\n##########");
            hero(ctx, 24.0, 48.0);
            for i in 0..12 {
                let at = Transform::at(30.0 + ctx.rng.f32() * 100.0, i as f32 * -9.0);
                ctx.world.spawn((
                    Body::dynamic(),
                    Collider::rect(Vec2::splat(7.0)),
                    at.rotation(0.3),
                ));
            }
        });
        systems.add(Phase::Update, |ctx: &mut Context| {
            for mut hero in ctx.world.query::<&mut Platformer>() {
                hero.steer(f32::from(ctx.input.is_down(Key::D)));
                if ctx.input.just_pressed(Key::Space) {
                    hero.jump();
                }
            }
        });
        systems.on_event(move |_: &mut Context, _: &CollisionEntered| contacts.push("contact"));
        systems.add(Phase::FixedUpdate, move |ctx: &mut Context| {
            for at in ctx.world.query_filtered::<&Transform, With<Body>>() {
                places.push(format_args!("{at:?}"));
            }
        });
    })
}

#[test]
fn a_recorded_physics_game_replays_identically() {
    let (folder, log) = (TempDir::new().unwrap(), Log::default());
    let path = folder.path().join("yard.replay");
    let mut game = yard(&log).record(&path).headless().unwrap();
    game.press(Key::D);
    for frame in 0..200 {
        if frame % 50 == 20 {
            game.press(Key::Space);
            game.release(Key::Space);
        }
        game.step_by(ms(3 + frame * 7 % 31)).unwrap();
    }
    let heroes = game
        .context()
        .world
        .query_filtered::<&Transform, With<Platformer>>();
    assert!(heroes.single().unwrap().position.x > 50.0);
    game.finish().unwrap();
    let recorded = log.take();
    assert!(recorded.matches("contact").count() >= 12);

    Replay::open(&path).unwrap().play(yard(&log)).unwrap();
    assert!(log.take() == recorded);
}
