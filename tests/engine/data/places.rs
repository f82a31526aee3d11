//! A small game with a scene for each way of building one. Arrows run, Space jumps, X digs or builds
//! behind the hero, and B drops a stone.

use crate::support::{app, config};
use njin::physics::{Joint, JointKind};
use njin::{ecs::SolidGrid, prelude::*};
use serde::{Deserialize, Serialize};
use std::path::Path;

pub(super) const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/data/places");

/// `None` is the game without scenes.
pub(super) const PLACES: [Option<&str>; 7] = [
    Some("cave"),
    Some("hall"),
    Some("vault"),
    Some("lobby"),
    Some("stream"),
    Some("cellar"),
    None,
];

#[derive(Component, Serialize, Deserialize)]
pub(super) struct Hero {}

#[derive(Component, Serialize, Deserialize)]
pub(super) struct Coin {}

#[derive(Component, Serialize, Deserialize)]
pub(super) struct Door {}

#[derive(Component, Serialize, Deserialize)]
pub(super) struct Lift {}

#[derive(Component, Serialize, Deserialize)]
pub(super) struct Slide {}

#[derive(Component, Serialize, Deserialize)]
pub(super) struct Stone {}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Purse(pub(super) u32);

/// Not saved, like the record of a game that spawns its levels as the player comes near them.
struct Streamed;

pub(super) fn game(assets: &Path, user_folder: &Path, place: Option<&'static str>) -> App {
    let config = config().assets(assets).user_folder(user_folder);
    let config = place.into_iter().fold(config, Config::start_scene);
    app(config.hot_reload(false), move |systems| {
        systems.register_component::<Hero>("Hero");
        systems.register_component::<Coin>("Coin");
        systems.register_component::<Door>("Door");
        systems.register_component::<Lift>("Lift");
        systems.register_component::<Slide>("Slide");
        systems.register_component::<Stone>("Stone");
        systems.register_state::<Purse>("Purse");
        systems.add(Phase::Startup, |ctx| ctx.state.insert(Purse(0)));
        if place.is_none() {
            systems.add(Phase::Startup, |ctx| build(ctx, "hall.tmx"));
        }
        systems.on_enter("hall", |ctx| build(ctx, "hall.tmx"));
        systems.on_enter("vault", |ctx| build(ctx, "vault.tmx"));
        systems.on_enter("cellar", build_cellar);
        systems.add(Phase::PreUpdate, stream).in_scene("stream");
        systems.add(Phase::FixedUpdate, steer);
        systems.add(Phase::FixedUpdate, take_coins);
        systems.add(Phase::FixedUpdate, dig);
    })
}

fn build(ctx: &mut Context, level: &str) -> Result {
    ctx.spawn_level(level)?;
    let hero = ctx.spawn_prefab("hero", Transform::at(56.0, 80.0))?;
    let follow = Follow::new(hero).dead_zone(vec2(24.0, 24.0));
    ctx.world.spawn(follow.look_ahead(0.2));

    let deck = (Body::kinematic(), Collider::rect(vec2(32.0, 6.0)));
    let at = Transform::at(128.0, 93.0);
    let lift = ctx.world.spawn((Saved, Lift {}, at, deck));
    let tweens = ctx.state.get_mut::<Tweens>();
    let rise = tweens.move_to(lift, vec2(128.0, 50.0), 1.3);
    rise.yoyo().forever();

    let at = Transform::at(0.0, -100.0);
    let rail = ctx.world.spawn((Saved, at, Body::kinematic()));
    let slider = JointKind::Slider { axis: Vec2::X };
    let slide = ctx.world.spawn((Saved, Slide {}, at, Body::dynamic()));
    let joint = Joint::new(slider, rail, slide).limits(0.0, 50.0);
    ctx.world.insert(slide, joint.motor(40.0));
    Ok(())
}

/// Its map is made in code.
fn build_cellar(ctx: &mut Context) -> Result {
    let texture = ctx.assets.add_texture(Image::filled(32, 16, Color::RED))?;
    let tileset = Tileset::new(&ctx.assets, texture, uvec2(16, 16));
    let mut map = Tilemap::new(tileset, vec2(16.0, 16.0)).solid(true);
    map.fill(ivec2(-60, 6), ivec2(60, 7), 0);
    ctx.world.spawn((Saved, map));
    ctx.spawn_prefab("hero", Transform::at(56.0, 80.0))?;
    Ok(())
}

fn stream(ctx: &mut Context) -> Result {
    if !ctx.state.contains::<Streamed>() {
        ctx.state.insert_scoped(Streamed);
        ctx.spawn_level("cave.tmx")?;
    }
    Ok(())
}

fn steer(ctx: &mut Context) {
    for (at, mut legs) in ctx.world.query::<(&Transform, &mut Platformer)>() {
        legs.steer(ctx.input.value(Key::Right) - ctx.input.value(Key::Left));
        legs.hold_jump(ctx.input.is_down(Key::Space));
        if ctx.input.just_pressed(Key::Space) {
            legs.jump();
        }
        if ctx.input.just_pressed(Key::B) {
            ctx.later.spawn((Saved, Stone {}, *at));
        }
    }
}

fn take_coins(ctx: &mut Context) {
    for hero in places_of::<Hero>(ctx) {
        for (coin, at) in ctx
            .world
            .query_filtered::<(Entity, &Transform), With<Coin>>()
        {
            if at.position.distance(hero) < 10.0 {
                ctx.later.despawn(coin);
                ctx.state.get_mut::<Purse>().0 += 1;
            }
        }
    }
}

fn dig(ctx: &mut Context) {
    if !ctx.input.just_pressed(Key::X) {
        return;
    }
    for hero in places_of::<Hero>(ctx) {
        let cell = ivec2((hero.x / 16.0).floor() as i32 - 2, 6);
        for mut map in ctx.world.query::<&mut Tilemap>() {
            if map.remove(cell).is_none() {
                map.set(cell, 1);
            }
        }
    }
}

pub(super) fn count<T: Component>(game: &mut Headless) -> usize {
    game.context().world.query::<&T>().iter().count()
}

/// From left to right.
pub(super) fn places_of<T: Component>(ctx: &mut Context) -> Vec<Vec2> {
    let found = ctx.world.query_filtered::<&Transform, With<T>>();
    let mut places: Vec<_> = found.iter().map(|at| at.position).collect();
    places.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    places
}

/// The solid cells of each map and tile object.
pub(super) fn solids(ctx: &mut Context) -> Vec<Vec<[i32; 2]>> {
    let cells = |grid: &SolidGrid| grid.cells().map(|(cell, _)| cell.to_array()).collect();
    let grids = ctx.world.query::<&SolidGrid>();
    let mut grids: Vec<Vec<_>> = grids.iter().map(cells).collect();
    grids.sort();
    grids
}

/// Takes the first coin, drops a stone, digs, and ends in the middle of a jump.
pub(super) fn play_a_little(game: &mut Headless) -> Result {
    game.steps(10)?;
    game.press(Key::Right);
    game.steps(24)?;
    game.release(Key::Right);
    for key in [Key::B, Key::X, Key::Space] {
        game.press(key);
        game.steps(6)?;
    }
    Ok(())
}
