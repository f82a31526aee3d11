//! A camera that follows and shakes, hit-stop, and a faded restart.

use njin::{
    builtin::{Follow, Shake},
    prelude::*,
};

const LEVEL: Rect = Rect::new(0.0, 0.0, 1600.0, 1000.0);
const SPEED: f32 = 320.0;

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Target;

fn build_level(ctx: &mut Context) {
    let hero = ctx.world.spawn((
        Transform::from(LEVEL.center()),
        Sprite::solid(Vec2::splat(28.0), Color::CYAN).layer(2),
        Interpolated::new(),
        Hero,
    ));
    let follow = Follow::new(hero)
        .dead_zone(vec2(60.0, 40.0))
        .look_ahead(0.35)
        .bounds(LEVEL);
    let camera = Camera::default().pixel_snap(true);
    ctx.world.spawn((camera, follow, Shake::new()));
    for _ in 0..40 {
        let at = LEVEL.size() * vec2(ctx.rng.f32(), ctx.rng.f32());
        let look = Sprite::solid(Vec2::splat(36.0), Color::ORANGE).layer(1);
        ctx.world.spawn((Transform::from(at), look, Target));
    }
}

fn walk(ctx: &mut Context) {
    let held = |key| f32::from(ctx.input.is_down(key));
    let way = vec2(held(Key::D) - held(Key::A), held(Key::S) - held(Key::W));
    for mut at in ctx.world.query_filtered::<&mut Transform, With<Hero>>() {
        let step = way.normalize_or_zero() * SPEED * ctx.time.delta();
        at.position = (at.position + step).clamp(LEVEL.min(), LEVEL.max());
    }
}

fn smash(ctx: &mut Context) -> Result {
    let (hero, targets, mut shake) = ctx.world.queries::<(
        Query<&Transform, With<Hero>>,
        Query<(Entity, &Transform), With<Target>>,
        Query<&mut Shake>,
    )>();
    let hero = hero.single()?.position;
    for (target, at) in targets {
        if (at.position - hero).abs().max_element() < 32.0 {
            ctx.later.despawn(target);
            // The game freezes for a moment, and the picture shakes on.
            ctx.time.hit_stop(0.08);
            shake.single_mut()?.add_trauma(0.7);
        }
    }
    Ok(())
}

fn restart(ctx: &mut Context) {
    if ctx.input.just_pressed(Key::R) {
        ctx.scenes.fade_restart();
    }
}

fn floor(ctx: &mut Context) {
    for (column, row) in (0..16).flat_map(|x| (0..10).map(move |y| (x, y))) {
        let tile = Rect::at(ivec2(column, row).as_vec2() * 100.0, Vec2::splat(100.0));
        ctx.draw.rect(tile.grown(-2.0), Color::hex(0x252b3d));
    }
}

fn help(ctx: &mut Context) {
    let text = "WASD: run into the boxes    R: restart";
    ctx.draw.text(text, vec2(12.0, 10.0));
}

fn setup(systems: &mut Systems) {
    systems.on_enter("level", build_level);
    systems.add(Phase::FixedUpdate, walk);
    systems.add(Phase::FixedUpdate, smash).after(walk);
    systems.add(Phase::Update, restart);
    systems.add(Phase::Render, floor);
    systems.add(Phase::PostRender, help);
}

fn main() -> Result {
    let config = Config::new("camera").size(800, 600).start_scene("level");
    njin::create(config)
        .register(Module::new("camera", setup))
        .run()
}
