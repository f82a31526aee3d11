//! Click to drop stones. S saves and L loads, in this run or a later one.

use njin::data::{DataContext, DataSystems, Saved};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

const SLOT: &str = "quick";

#[derive(Default, Serialize, Deserialize)]
struct Stones(u32);

/// Not registered, so not saved.
struct Status(String);

fn begin(ctx: &mut Context) {
    ctx.state.insert(Stones::default());
    ctx.state
        .insert(Status("Click to drop a stone. S saves, L loads.".into()));
}

fn drop_stone(ctx: &mut Context) {
    if ctx.input.just_pressed(MouseButton::Left)
        && let Some(cursor) = ctx.input.cursor()
    {
        let stone = Sprite::solid(
            vec2(24.0, 24.0),
            Color::hsv(ctx.rng.range(0.0..1.0), 0.6, 1.0),
        );
        ctx.world.spawn((Saved, Transform::from(cursor), stone));
        ctx.state.get_mut::<Stones>().0 += 1;
    }
}

fn save_or_load(ctx: &mut Context) {
    let outcome = if ctx.input.just_pressed(Key::S) {
        ctx.save(SLOT).map(|()| "Saved.")
    } else if ctx.input.just_pressed(Key::L) {
        ctx.load(SLOT).map(|()| "Loaded.")
    } else {
        return;
    };
    // A missing or damaged save is news for the player, not a reason to quit.
    ctx.state.insert(Status(
        outcome.map_or_else(|error| error.to_string(), String::from),
    ));
}

fn hud(ctx: &mut Context) {
    let (Stones(count), Status(status)) = (ctx.state.get(), ctx.state.get());
    ctx.draw
        .text(format_args!("{count} stones. {status}"), vec2(8.0, 6.0));
}

fn setup(systems: &mut Systems) {
    systems.register_state::<Stones>("Stones");
    systems.add(Phase::Startup, begin);
    systems.add(Phase::Update, drop_stone);
    systems.add(Phase::Update, save_or_load);
    systems.add(Phase::PostRender, hud);
}

fn config() -> Config {
    Config::new("njin saves example").size(640, 360)
}

fn game(config: Config) -> App {
    njin::create(config).register(Module::new("stones", setup))
}

fn main() -> Result {
    game(config()).run()
}

#[cfg(test)]
#[path = "released/saves.rs"]
mod released;
