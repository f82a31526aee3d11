//! A game that uses a kit of its own, which is in `grass.rs`.
//!
//! The arrows change the wind, F5 saves and F9 loads. Edit `kit/assets/reeds.toml` while it runs.

mod grass;
#[cfg(test)]
mod tests;

use grass::{Tuft, Wind};
use njin::prelude::*;

fn plant(ctx: &mut Context) -> Result {
    for column in 0..9 {
        let tuft = Tuft::load("reeds.toml".into(), ctx)?;
        let at = Transform::at(64.0 + 64.0 * column as f32, 260.0);
        ctx.world.spawn((tuft, at, Saved));
    }
    ctx.state.get_mut::<Wind>().strength = 0.3;
    Ok(())
}

fn control(ctx: &mut Context) -> Result {
    let turn = ctx.input.value(Key::Right) - ctx.input.value(Key::Left);
    let wind = ctx.state.get_mut::<Wind>();
    wind.strength = (wind.strength + turn * ctx.time.delta()).clamp(-1.0, 1.0);
    if ctx.input.just_pressed(Key::F5) {
        ctx.save("meadow")?;
    }
    if ctx.input.just_pressed(Key::F9) && ctx.has_save("meadow") {
        ctx.load("meadow")?;
    }
    Ok(())
}

fn help(ctx: &mut Context) {
    ctx.draw
        .text("Arrows: wind    F5: save    F9: load", vec2(16.0, 16.0));
}

fn game(config: Config) -> App {
    let meadow = Module::new("meadow", |systems| {
        systems.on_enter("meadow", plant);
        systems.add(Phase::Update, control);
        systems.add(Phase::PostRender, help);
    });
    let config = config.size(640, 360).start_scene("meadow");
    njin::create(config)
        .register(grass::module())
        .register(meadow)
}

fn main() -> Result {
    game(Config::new("kit").assets("kit/assets")).run()
}
