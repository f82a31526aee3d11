//! Lantern Night: a fox has stolen the festival's flame. Talk to the village, and win it back at cards.
//!
//! Each file is one module. The dialogue is `assets/story.ink`, the other words are in
//! `assets/locales`, and the village is `assets/scenes/town.toml`. Save any of them while playing.

mod bag;
mod battle;
mod cards;
mod controls;
mod hero;
mod menus;
mod story;
#[cfg(test)]
mod tests;
mod town;

use njin::prelude::*;

const TITLE: &str = "title";
const TOWN: &str = "town";
const BAG: &str = "bag";
const BATTLE: &str = "battle";
const PAUSE: &str = "pause";
const SAVE: &str = "save";
const LOAD: &str = "load";
const SETTINGS: &str = "settings";
const ENDING: &str = "ending";

const INK: Color = Color::hex(0x2a1f33);
const GOLD: Color = Color::hex(0xffc857);

fn config() -> Result<Config> {
    Config::load("town/njin.toml")
}

fn lantern_night(config: Config) -> App {
    njin::create(config).register_all([
        Module::new("controls", controls::setup),
        Module::new("hero", hero::setup),
        Module::new("town", town::setup),
        Module::new("story", story::setup),
        Module::new("bag", bag::setup),
        Module::new("battle", battle::setup),
        Module::new("menus", menus::setup),
        story::dialogue_box().module(),
        controls::touch_controls().module(),
        SaveScreen::saving(hero::save_info).module(SAVE),
        SaveScreen::loading().module(LOAD),
        SettingsScreen::new().module(SETTINGS),
    ])
}

fn main() -> Result {
    lantern_night(config()?).run()
}
