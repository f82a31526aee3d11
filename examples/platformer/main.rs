//! Ember Trail: carry the lantern's flame through three levels and light the beacon.
//!
//! Run with the arrows, A and D, or a gamepad; jump with Space or the south button; pause with
//! Escape or Start.
//! A touch screen has its own buttons for these.
//!
//! Each file is one njin module. The levels are Tiled maps whose objects spawn the prefabs in
//! `assets/prefabs`, where the tuning is. The rules announce each `Moment` as an event, and
//! `feedback.rs` alone decides how it looks, sounds and feels.
//!
//! After a change to the rules or the levels, have the bot record the playthrough again:
//!
//! ```sh
//! cargo run --example platformer -- --record examples/platformer/playthrough.replay
//! ```

mod bot;
mod dark;
mod enemies;
mod feedback;
mod hero;
mod hud;
mod layers;
mod menus;
#[cfg(test)]
#[path = "../released/platformer.rs"]
mod released;
#[cfg(test)]
#[path = "../round_trip.rs"]
mod round_trip;
mod shuttle;
#[cfg(test)]
mod tests;
mod things;
mod trail;

use njin::prelude::*;

const TITLE: &str = "title";
const PLAY: &str = "play";
const PAUSE: &str = "pause";
const SETTINGS: &str = "settings";
const ENDING: &str = "ending";

fn config() -> Result<Config> {
    Config::load("platformer/njin.toml")
}

fn ember_trail(config: Config) -> App {
    njin::create(config).register_all([
        Module::new("trail", trail::setup),
        Module::new("dark", dark::setup),
        Module::new("hero", hero::setup),
        Module::new("shuttle", shuttle::setup),
        Module::new("enemies", enemies::setup),
        Module::new("things", things::setup),
        Module::new("feedback", feedback::setup),
        Module::new("hud", hud::setup),
        Module::new("menus", menus::setup),
        hero::touch_controls().module(),
        menus::settings_screen().module(SETTINGS),
    ])
}

fn main() -> Result {
    let app = ember_trail(config()?);
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match arguments.as_slice() {
        [] => app.run(),
        [flag, file] if flag == "--record" => {
            let mut bot = bot::Bot::new(app.record(file).headless()?, bot::KEYBOARD);
            bot.play_through()?;
            bot.game.finish()
        }
        _ => Err("usage: platformer [--record FILE]".into()),
    }
}
