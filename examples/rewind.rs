//! Rewind as a mechanic: knock the tower down with Space, and hold Backspace to undo it.

use njin::prelude::*;

const SECONDS: f32 = 10.0;
const FLOOR: f32 = 320.0;

fn build(ctx: &mut Context) {
    ctx.history.set_seconds(SECONDS);
    let block = |size, color| (Sprite::solid(size, color), Collider::rect(size));
    let floor = block(vec2(640.0, 40.0), Color::GRAY);
    ctx.world.spawn((Transform::at(320.0, FLOOR + 20.0), floor));
    for row in 0..8 {
        for column in 0..8 - row {
            let place = vec2(column as f32 + row as f32 / 2.0, -0.5 - row as f32);
            let at = Transform::from(vec2(360.0, FLOOR) + place * vec2(26.0, 24.0));
            let brick = block(Vec2::splat(24.0), Color::ORANGE);
            (ctx.world).spawn((at, brick, Body::dynamic(), Interpolated::new()));
        }
    }
}

fn throw(ctx: &mut Context) {
    if ctx.input.just_pressed(Key::Space) {
        let mut body = Body::dynamic();
        (body.velocity, body.mass) = (vec2(800.0, ctx.rng.range(-330.0..-200.0)), 25.0);
        let look = Sprite::solid(Vec2::splat(28.0), Color::CYAN);
        let shape = Collider::rect(Vec2::splat(28.0));
        (ctx.world).spawn((
            Transform::at(30.0, 260.0),
            body,
            look,
            shape,
            Interpolated::new(),
        ));
    }
}

/// Goes back by as many ticks as real time has gone forward.
fn rewind(ctx: &mut Context) {
    let is_held = ctx.input.is_down(Key::Backspace);
    ctx.time.set_paused(is_held);
    if is_held {
        let (now, tick) = (ctx.time.elapsed(), f64::from(ctx.time.fixed_delta()));
        let before = now - ctx.time.frame_duration().as_secs_f64();
        let ticks = (now / tick).round() - (before / tick).round();
        ctx.history
            .seek(ctx.time.tick().saturating_sub(ticks as u64));
    }
}

fn hud(ctx: &mut Context) {
    ctx.draw
        .text("Space throws. Hold Backspace to rewind.", vec2(12.0, 10.0));
    let oldest = ctx.history.ticks().next().unwrap_or(0);
    let left = ctx.time.tick().saturating_sub(oldest) as f32 * ctx.time.fixed_delta();
    let bar = Rect::new(12.0, 36.0, 200.0 * (left / SECONDS).min(1.0), 6.0);
    ctx.draw.rect(bar, Color::CYAN);
}

fn game() -> App {
    let config = Config::new("Rewind").design_size(640, 360).overlay(false);
    njin::create(config).register(Module::new("rewind", |systems| {
        systems.add(Phase::Startup, build);
        systems.add(Phase::FixedUpdate, throw);
        systems.add(Phase::Update, rewind);
        systems.add(Phase::PostRender, hud);
    }))
}

fn main() -> Result {
    game().run()
}

#[test]
fn rewinding_takes_a_throw_back() -> Result {
    let mut game = game().headless()?;
    game.steps(30)?;
    let before = game.checksum();
    game.press(Key::Space);
    game.steps(60)?;
    game.press(Key::Backspace);
    game.steps(62)?;
    assert_eq!((game.context().time.tick(), game.checksum()), (30, before));
    Ok(())
}
