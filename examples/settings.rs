//! The ready settings screen, with a row of the game's own. The choices are still there the next
//! time it starts. Its project file is built in; `Config::load("njin.toml")` would read one from disk.

use njin::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Comfort {
    large_hero: bool,
}

impl GameSettings for Comfort {
    const NAME: &str = "comfort";
}

/// What `Startup` sets is the game's default. The player's own choice wins over it.
fn defaults(ctx: &mut Context) -> Result {
    ctx.audio.set_master_volume(0.8);
    ctx.input.add_axis2("move").wasd().stick(Stick::Left);
    ctx.input
        .add_action("glow")
        .bind(Key::LeftShift)
        .bind(PadButton::West);
    ctx.settings.register::<Comfort>()
}

fn open_settings(ctx: &mut Context) {
    ctx.scenes.push("settings");
}

fn hero(ctx: &mut Context) {
    let position = ctx.window.size() / 2.0 + 80.0 * ctx.input.axis2("move");
    let large = ctx.settings.get::<Comfort>().large_hero;
    let glowing = ctx.input.is_down("glow");
    let color = if glowing { Color::WHITE } else { Color::ORANGE };
    ctx.draw
        .circle(position, if large { 40.0 } else { 20.0 }, color);
}

fn hint(ctx: &mut Context) {
    Panel::hud(Anchor::TopRight).show(ctx, |ui, ctx| {
        if ui.button("Settings (Escape)") || ctx.input.just_pressed(Key::Escape) {
            open_settings(ctx);
        }
    });
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, defaults);
    systems.on_enter("options", open_settings);
    systems.add(Phase::Render, hero).in_scene("options");
    systems
        .add(Phase::PostRender, hint)
        .in_scene("options")
        .run_if(|ctx| !ctx.scenes.is_covered());
}

fn config() -> Result<Config> {
    Config::from_toml(include_str!("assets/files/njin.toml"))
}

fn game(config: Config) -> App {
    let screen = SettingsScreen::new().rows(|ui, ctx| {
        ui.toggle(
            "Large hero",
            &mut ctx.settings.get_mut::<Comfort>().large_hero,
        );
    });
    njin::create(config)
        .register(Module::new("options", setup))
        .register(screen.module("settings"))
}

fn main() -> Result {
    game(config()?).run()
}

#[cfg(test)]
#[path = "released/settings.rs"]
mod released;
