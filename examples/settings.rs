//! An options screen whose choices are still there the next time it starts. Its project file is
//! built into the executable; `Config::load("njin.toml")` would read one from disk.

use njin::app::GameSettings;
use njin::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Comfort {
    large_text: bool,
}

impl GameSettings for Comfort {
    const NAME: &str = "comfort";
}

/// What `Startup` sets is the game's default. The player's own choice wins over it.
fn defaults(ctx: &mut Context) -> Result {
    ctx.audio.set_master_volume(0.8);
    ctx.settings.register::<Comfort>()
}

fn change(ctx: &mut Context) {
    for (key, direction) in [(Key::Left, -1.0), (Key::Right, 1.0)] {
        if ctx.input.is_down(key) {
            let volume = ctx.audio.master_volume() + direction * ctx.time.delta_real();
            ctx.audio.set_master_volume(volume.min(1.0));
        }
    }
    if ctx.input.just_pressed(Key::F) {
        ctx.window.set_fullscreen(!ctx.window.is_fullscreen());
    }
    if ctx.input.just_pressed(Key::T) {
        ctx.settings.get_mut::<Comfort>().large_text ^= true;
    }
    if ctx.input.just_pressed(Key::R) {
        ctx.settings.reset();
    }
}

fn show(ctx: &mut Context) {
    let large = ctx.settings.get::<Comfort>().large_text;
    let text = format!(
        "Left, Right: volume {:.0}%\nF: fullscreen {}\nT: large text {large}\nR: reset",
        ctx.audio.master_volume() * 100.0,
        ctx.window.is_fullscreen(),
    );
    let size = if large { 36.0 } else { 22.0 };
    ctx.draw.text(&text, vec2(24.0, 24.0)).size(size);
    if ctx.settings.problem().is_some() {
        let warning = "Settings are not being saved; the log says why.";
        ctx.draw.text(warning, vec2(24.0, 320.0)).color(Color::RED);
    }
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, defaults);
    systems.add(Phase::Update, change).in_scene("options");
    systems.add(Phase::PostRender, show).in_scene("options");
}

fn main() -> Result {
    let config = Config::from_toml(include_str!("assets/files/njin.toml"))?;
    njin::create(config)
        .register(Module::new("options", setup))
        .run()
}
