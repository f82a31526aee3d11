//! The particle presets and the post effects. Click for an explosion; 1 to 5 switch the effects.

use njin::prelude::*;

const GROUND: f32 = 200.0;

#[derive(Component)]
struct Comet;

fn spawn(ctx: &mut Context) {
    let presets = [
        ParticleEffect::sparks(),
        ParticleEffect::dust(),
        ParticleEffect::smoke(),
        ParticleEffect::fire(),
    ];
    for (place, effect) in presets.into_iter().enumerate() {
        ctx.world.spawn((
            Transform::at(column(place), GROUND - 4.0),
            Emitter::new(effect),
        ));
    }

    let trail = ParticleEffect::default()
        .rate(160.0)
        .lifetime(0.5..1.1)
        .speed(2.0..14.0)
        .size([7.0, 4.0, 0.0])
        .color([Color::WHITE, Color::CYAN, Color::BLUE])
        .look(ParticleLook::Glow)
        .blend(Blend::Additive);
    ctx.world.spawn((Comet, Emitter::new(trail)));

    *ctx.state.get_mut() = PostEffects::default().bloom(1.0).vignette(0.5);
    ctx.state.insert(Timer::repeating(1.0));
}

fn column(place: usize) -> f32 {
    80.0 + 80.0 * place as f32
}

fn fly(ctx: &mut Context) {
    let time = ctx.time.elapsed_game() as f32;
    for mut at in ctx.world.query_filtered::<&mut Transform, With<Comet>>() {
        at.position = vec2(
            240.0 + 170.0 * math::sin(time * 1.5),
            85.0 + 35.0 * math::sin(time * 3.0),
        );
    }
}

fn explode(ctx: &mut Context) {
    if ctx.state.get_mut::<Timer>().tick(ctx.time.delta()) > 0 {
        let at = vec2(column(4), GROUND - 24.0);
        ctx.state
            .get_mut::<Particles>()
            .burst(ParticleEffect::explosion(), at);
    }
    if ctx.input.just_pressed(MouseButton::Left)
        && let Some(at) = ctx.input.cursor()
    {
        ctx.state
            .get_mut::<Particles>()
            .burst(ParticleEffect::explosion().scale(2.0), at);
        ctx.state
            .get_mut::<ScreenFlash>()
            .start(Color::WHITE.alpha(0.4), 0.15);
    }
}

fn switch_effects(ctx: &mut Context) {
    let post = ctx.state.get_mut::<PostEffects>();
    for (key, value, on) in [
        (Key::Digit1, &mut post.bloom, 1.0),
        (Key::Digit2, &mut post.blur, 4.0),
        (Key::Digit3, &mut post.vignette, 0.5),
        (Key::Digit4, &mut post.saturation, 1.0),
        (Key::Digit5, &mut post.crt, 1.0),
    ] {
        if ctx.input.just_pressed(key) {
            *value = on - *value;
        }
    }
}

fn ground(ctx: &mut Context) {
    ctx.draw
        .rect(Rect::new(0.0, GROUND, 480.0, 70.0), Color::hex(0x343850));
}

fn labels(ctx: &mut Context) {
    for (place, name) in ["sparks", "dust", "smoke", "fire", "explosion"]
        .iter()
        .enumerate()
    {
        ctx.draw
            .text(name, vec2(column(place), GROUND + 20.0))
            .size(12.0)
            .centered();
    }
    let help = "1 bloom   2 blur   3 vignette   4 colour   5 CRT   click to explode";
    ctx.draw.text(help, vec2(240.0, 16.0)).size(12.0).centered();
}

fn main() -> Result {
    let config = Config::new("particles")
        .size(960, 540)
        .virtual_size(480, 270)
        .background(Color::hex(0x1a1c30));
    let module = Module::new("particles", |systems| {
        systems.add(Phase::Startup, spawn);
        systems.add(Phase::Update, fly);
        systems.add(Phase::Update, explode);
        systems.add(Phase::Update, switch_effects);
        systems.add(Phase::Render, ground);
        systems.add(Phase::PostRender, labels);
    });
    njin::create(config).register(module).run()
}
