//! A server: two runners race for one second of real time, and it prints who is ahead.

use njin_server::prelude::*;

#[derive(Component)]
struct Runner(&'static str);

fn line_up(ctx: &mut Context) {
    for name in ["hare", "tortoise"] {
        // The same rules as the client's, so they may spawn sprites that nobody sees.
        let sprite = Sprite::solid(Vec2::ONE, Color::WHITE);
        ctx.world.spawn((Runner(name), Transform::IDENTITY, sprite));
    }
    ctx.state.get_mut::<Tweens>().after(1.0, judge);
}

fn run(ctx: &mut Context) {
    for mut at in ctx.world.query_filtered::<&mut Transform, With<Runner>>() {
        at.position.x += ctx.rng.range(0.0..100.0) * ctx.time.delta();
    }
}

fn judge(ctx: &mut Context) {
    let runners = ctx.world.query::<(&Runner, &Transform)>();
    let ahead = runners
        .iter()
        .max_by(|a, b| a.1.position.x.total_cmp(&b.1.position.x));
    if let Some((Runner(name), _)) = ahead {
        println!("The {name} leads after {} ticks", ctx.time.tick());
    }
    ctx.quit();
}

fn main() -> Result {
    let rules = Module::new("race", |systems| {
        systems.add(Phase::Startup, line_up);
        systems.add(Phase::FixedUpdate, run);
    });
    njin_server::create(Config::new("referee"))
        .register(rules)
        .serve()
}
