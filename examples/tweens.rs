//! Managed timers and tweens, in game time and in real time.

use njin::{builtin::Tweens, prelude::*};
use std::f32::consts::TAU;

const EASES: [Ease; 5] = [
    Ease::Linear,
    Ease::SineInOut,
    Ease::CubicOut,
    Ease::BackInOut,
    Ease::BounceOut,
];

fn row_y(row: usize) -> f32 {
    100.0 + 60.0 * row as f32
}

fn start(ctx: &mut Context) {
    let tweens = ctx.state.get_mut::<Tweens>();
    let block = |color| Sprite::solid(Vec2::splat(32.0), color);
    for (row, ease) in EASES.into_iter().enumerate() {
        let at = Transform::at(220.0, row_y(row));
        let runner = ctx.world.spawn((at, block(Color::CYAN)));
        let run = tweens.move_to(runner, vec2(700.0, row_y(row)), 1.5);
        run.ease(ease).yoyo().forever();
    }
    let corner = Transform::at(750.0, 36.0);
    let spinner = ctx.world.spawn((corner, block(Color::YELLOW)));
    tweens.rotate_to(spinner, TAU, 2.0).forever().real_time();
    tweens.every(0.2, puff);
}

/// A square that swells, fades and removes itself.
fn puff(ctx: &mut Context) {
    let at = Transform::at(ctx.rng.range(80.0..720.0), 490.0);
    let look = Sprite::solid(Vec2::splat(12.0), Color::ORANGE);
    let puff = ctx.world.spawn((at, look));
    let tweens = ctx.state.get_mut::<Tweens>();
    tweens
        .scale_to(puff, Vec2::splat(6.0), 1.0)
        .ease(Ease::CubicOut);
    tweens
        .tint_to(puff, Color::RED.alpha(0.0), 0.7)
        .delay(0.3)
        .on_done(move |ctx| ctx.later.despawn(puff));
}

fn pause(ctx: &mut Context) {
    if ctx.input.just_pressed(Key::Space) {
        ctx.time.set_paused(!ctx.time.is_paused());
    }
}

fn labels(ctx: &mut Context) {
    let help = "Space: pause. The yellow square is on real time.";
    ctx.draw.text(help, vec2(12.0, 10.0));
    for (row, ease) in EASES.into_iter().enumerate() {
        let at = vec2(12.0, row_y(row) - 10.0);
        ctx.draw.text(format_args!("{ease:?}"), at);
    }
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, start);
    systems.add(Phase::Update, pause);
    systems.add(Phase::PostRender, labels);
}

fn main() -> Result {
    njin::create(Config::new("tweens").size(800, 600))
        .register(Module::new("tweens", setup))
        .run()
}
