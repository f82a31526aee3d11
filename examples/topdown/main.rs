//! Gravebell: cross the forest and the graveyard, ring the bell, and hold out until dawn.
//!
//! Each file is one module. The world is `assets/world.ldtk`, whose entities spawn the prefabs of
//! their names, and the other numbers are in `assets/tuning.toml`. Save any of them while playing.
//!
//! A test replays `playthrough.replay`. After a change to the rules, record it again:
//!
//! ```sh
//! cargo test --example topdown -- --ignored record_the_playthrough
//! ```

mod bell;
#[cfg(test)]
mod bot;
mod combat;
mod controls;
mod crowd;
mod enemies;
mod feedback;
mod hud;
mod knight;
mod light;
mod menus;
mod pickups;
#[cfg(test)]
#[path = "../released/topdown.rs"]
mod released;
#[cfg(test)]
#[path = "../round_trip.rs"]
mod round_trip;
mod saves;
#[cfg(test)]
mod tests;
mod tuning;
mod upgrades;
mod weapons;
mod world;

use njin::prelude::*;

const TITLE: &str = "title";
const PLAY: &str = "play";
const LEVEL_UP: &str = "level up";
const PAUSE: &str = "pause";
const SETTINGS: &str = "settings";
const GAME_OVER: &str = "game over";
const ENDING: &str = "ending";

fn config() -> Result<Config> {
    Config::load("topdown/njin.toml")
}

fn gravebell() -> Result<App> {
    Ok(gravebell_with(config()?))
}

fn gravebell_with(config: Config) -> App {
    njin::create(config).register_all([
        Module::new("controls", controls::setup),
        Module::new("world", world::setup),
        Module::new("crowd", crowd::setup),
        Module::new("enemies", enemies::setup),
        Module::new("knight", knight::setup),
        Module::new("weapons", weapons::setup),
        Module::new("combat", combat::setup),
        Module::new("pickups", pickups::setup),
        Module::new("bell", bell::setup),
        Module::new("upgrades", upgrades::setup),
        Module::new("feedback", feedback::setup),
        Module::new("light", light::setup),
        Module::new("hud", hud::setup),
        Module::new("saves", saves::setup),
        Module::new("menus", menus::setup),
        controls::touch_controls().module(),
        controls::settings_screen().module(SETTINGS),
    ])
}

fn main() -> Result {
    gravebell()?.run()
}
