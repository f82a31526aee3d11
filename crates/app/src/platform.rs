//! The one place that chooses what a game runs on. The feature `window` brings the window, the GPU,
//! fonts, the sound card, gamepads and the file watcher; `Cargo.toml` lists each.

#[cfg(all(feature = "window", target_family = "wasm"))]
mod browser;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod desktop;
#[cfg(feature = "window")]
mod open_window;
mod pacer;

#[cfg(all(feature = "window", target_family = "wasm"))]
pub(crate) use browser::{fresh_seed, run};
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub(crate) use desktop::run;
#[cfg(not(feature = "window"))]
pub(crate) use serve as run;

use crate::{App, Headless};
use njin_core::{Instant, Result};
use njin_files::UserFiles;
use std::time::Duration;

pub(crate) fn serve(mut app: App) -> Result {
    app.mode.headless = true;
    let (mut game, mut pacer) = (Headless::start(app)?, pacer::Pacer::default());
    game.set_render_targets(false);
    game.run_to_end(|ctx| {
        if let Some(due) = pacer.sleep_until(Instant::now()) {
            std::thread::sleep(due - Instant::now());
        }
        pacer.start_frame(Instant::now());
        pacer.end_frame(Some(Duration::from_secs_f32(ctx.time.fixed_delta())));
    })
}

#[cfg(not(all(feature = "window", target_family = "wasm")))]
pub(crate) fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(())
}

pub(crate) fn user_files(game: &str) -> UserFiles {
    UserFiles::for_game(game).unwrap_or_else(|| {
        tracing::warn!("this user has no home folder, so saves and settings will not last");
        UserFiles::in_memory()
    })
}
