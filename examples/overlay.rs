//! The overlay, a profiler scope and gizmos. F12 hides the overlay, F7 freezes time and F8 steps.

use njin::{
    debug::{Gizmos, Overlay, overlay_is_shown},
    prelude::*,
};

const PEN: Rect = Rect::new(40.0, 60.0, 580.0, 520.0);
const RADIUS: f32 = 14.0;
const SIGHT: f32 = 90.0;

#[derive(Component)]
struct Velocity(Vec2);

fn spawn(ctx: &mut Context) {
    for index in 0..12_u8 {
        let within = vec2(ctx.rng.range(0.1..0.9), ctx.rng.range(0.1..0.9));
        let heading = Vec2::from_angle(ctx.rng.range(0.0..std::f32::consts::TAU));
        let color = Color::hsv(f32::from(index) / 12.0, 0.5, 0.9);
        ctx.world.spawn((
            Transform::from(PEN.min() + within * PEN.size()),
            Sprite::solid(Vec2::splat(1.4 * RADIUS), color),
            Velocity(heading * 100.0),
        ));
    }
    // All four panels, even in a release build.
    let overlay = ctx.state.get_mut::<Overlay>();
    overlay.set_shown(true);
    overlay.set_detailed(true);
}

fn bounce(ctx: &mut Context) {
    let (gizmos, room) = (ctx.state.get_mut::<Gizmos>(), PEN.grown(-RADIUS));
    for (mut at, mut velocity) in ctx.world.query::<(&mut Transform, &mut Velocity)>() {
        let next = at.position + velocity.0 * ctx.time.delta();
        at.position = next.clamp(room.min(), room.max());
        velocity.0 = Vec2::select(at.position.cmpeq(next), velocity.0, -velocity.0);
        // Made in a tick, so it stays through frames that have none.
        gizmos.arrow(at.position, at.position + velocity.0 / 2.0, Color::WHITE);
    }
}

fn look_around(ctx: &mut Context) {
    let _scope = ctx.profiler.scope("neighbours");
    let gizmos = ctx.state.get_mut::<Gizmos>();
    let near = |at: &&Transform| at.position.distance(PEN.center()) < 2.0 * SIGHT;
    let mut seen = 0;
    for at in ctx.world.query::<&Transform>().into_iter().filter(near) {
        gizmos
            .line(PEN.center(), at.position, Color::ORANGE)
            .width(1.0);
        seen += 1;
    }
    gizmos
        .circle(PEN.center(), 2.0 * SIGHT, Color::ORANGE)
        .width(1.0);
    gizmos.label(format_args!("sees {seen}"), PEN.center(), Color::ORANGE);
}

fn outline_bodies(ctx: &mut Context) {
    let gizmos = ctx.state.get_mut::<Gizmos>();
    gizmos.rect(PEN, Color::GREEN).width(1.0);
    for at in ctx.world.query::<&Transform>() {
        gizmos.circle(at.position, RADIUS, Color::GREEN).width(1.0);
    }
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, spawn);
    systems.add(Phase::FixedUpdate, bounce);
    systems.add(Phase::Update, look_around);
    systems
        .add(Phase::PostRender, outline_bodies)
        .run_if(overlay_is_shown);
}

fn main() -> Result {
    let config = Config::new("overlay")
        .size(960, 640)
        .background(Color::rgb8(38, 44, 62));
    njin::create(config)
        .register(Module::new("flock", setup))
        .run()
}
