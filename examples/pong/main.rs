//! Pong against the computer. Move with W and S, the arrow keys or the mouse.
//!
//! Each file is one njin module. `ball.rs` announces hits and goals as events, and the score, the
//! effects and the sounds listen, so none of them knows of the others.
//!
//! A second gamepad takes the computer's place. So does another machine, if the variable `MATCH` has
//! the two addresses or a room; see docs/online.md.
//!
//! With `--screenshot FILE` it plays by itself, with no window, and saves a picture.

mod autoplay;
pub(crate) mod ball;
mod court;
mod effects;
mod look;
mod menus;
mod paddle;
#[cfg(test)]
#[path = "../released/pong.rs"]
mod released;
mod score;
mod sounds;
#[cfg(test)]
mod tests;

use njin::prelude::*;

const TITLE: &str = "title";
const PLAY: &str = "play";
const PAUSE: &str = "pause";
const GAME_OVER: &str = "game over";

fn config() -> Config {
    Config::new("Pong")
        .size(960, 600)
        .design_size(960, 600) // the court and a margin
        .scaling(Scaling::Expand)
        .target_fps(240.0) // for displays without vsync
        .background(look::NIGHT)
        .start_scene(TITLE)
}

pub(crate) fn pong() -> App {
    pong_with(config())
}

fn pong_with(config: Config) -> App {
    njin::create(config).register_all([
        Module::new("look", look::setup),
        Module::new("court", court::setup),
        Module::new("paddle", paddle::setup),
        Module::new("ball", ball::setup),
        Module::new("score", score::setup),
        Module::new("effects", effects::setup),
        Module::new("sounds", sounds::setup),
        Module::new("menus", menus::setup),
    ])
}

fn main() -> Result {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match arguments.as_slice() {
        [] => match njin::app::variable("MATCH") {
            Some(text) => pong().online(text.parse()?).run(),
            None => pong().run(),
        },
        [flag, file] if flag == "--screenshot" => {
            let mut game = pong().headless()?;
            autoplay::play_into_a_rally(&mut game)?;
            game.screenshot()?.save_png(file)?;
            game.finish()
        }
        _ => Err("usage: pong [--screenshot FILE]".into()),
    }
}
