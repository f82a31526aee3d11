//! Planets to poke at: select one and drag its numbers, or open the Tools tab. F10 hides the
//! inspector, which stays sharp over the game's 320 by 180 pixels.

use njin::inspector::{Inspector, egui};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

const SUN: Vec2 = vec2(90.0, 90.0);

#[derive(Component, Serialize, Deserialize)]
struct Orbit {
    radius: f32,
    speed: f32,
    angle: f32,
}

#[derive(Serialize, Deserialize)]
struct Sky {
    color: Color,
    shows_paths: bool,
}

fn body(name: &str, side: f32, color: Color) -> impl Bundle {
    (Name(name.into()), Sprite::solid(Vec2::splat(side), color))
}

fn orbit(around: Entity, radius: f32) -> impl Bundle {
    let orbit = Orbit {
        radius,
        speed: 20.0 / radius,
        angle: radius,
    };
    (orbit, ChildOf(around))
}

fn spawn(ctx: &mut Context) {
    let world = &mut ctx.world;
    let sun = world.spawn((
        body("Mặt Trời", 20.0, Color::hex(0xffc857)),
        Transform::from(SUN),
    ));
    let earth = world.spawn((body("Earth", 8.0, Color::hex(0x4ea5d9)), orbit(sun, 45.0)));
    world.spawn((body("Moon", 3.0, Color::WHITE), orbit(earth, 11.0)));
    world.spawn((body("Mars", 6.0, Color::hex(0xe4572e)), orbit(sun, 70.0)));
    ctx.state.insert(Sky {
        color: Color::hex(0x141428),
        shows_paths: true,
    });

    let inspector = ctx.state.get_mut::<Inspector>();
    inspector.set_enabled(true);
    inspector.set_open(true);
    inspector.set_selected(Some(earth));
    inspector.add_panel("Tools", move |ctx, ui| tools(ctx, ui, sun));
}

fn tools(ctx: &mut Context, ui: &mut egui::Ui, sun: Entity) {
    let mut scale = ctx.time.scale();
    if ui
        .add(egui::Slider::new(&mut scale, 0.0..=4.0).text("time"))
        .changed()
    {
        ctx.time.set_scale(scale);
    }
    if ui.button("Add a comet").clicked() {
        let radius = ctx.rng.range(20.0..85.0);
        ctx.world
            .spawn((body("Comet", 2.0, Color::WHITE), orbit(sun, radius)));
    }
}

fn revolve(ctx: &mut Context) {
    for (mut at, mut orbit) in ctx.world.query::<(&mut Transform, &mut Orbit)>() {
        orbit.angle += orbit.speed * ctx.time.delta();
        at.position = Vec2::from_angle(orbit.angle) * orbit.radius;
    }
}

fn sky(ctx: &mut Context) {
    let sky = ctx.state.get::<Sky>();
    ctx.draw.set_background(sky.color);
    if sky.shows_paths {
        for (at, global) in ctx.world.query::<(&Transform, &GlobalTransform)>() {
            let faint = Color::WHITE.alpha(0.15);
            ctx.draw
                .circle(global.position - at.position, at.position.length(), faint)
                .outline(1.0)
                .layer(-1);
        }
    }
}

fn setup(systems: &mut Systems) {
    systems.register_component::<Orbit>("Orbit");
    systems.register_state::<Sky>("Sky");
    systems.add(Phase::Startup, spawn);
    systems.add(Phase::Update, revolve);
    systems.add(Phase::Render, sky);
}

fn main() -> Result {
    let config = Config::new("inspector")
        .size(960, 540)
        .virtual_size(320, 180)
        .overlay(false);
    njin::create(config)
        .register(Module::new("planets", setup))
        .run()
}
