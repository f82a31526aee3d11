//! The one place that chooses what a game runs on. The feature `window` brings the window, the GPU,
//! fonts, the sound card, gamepads and the file watcher; `Cargo.toml` lists each.

#[cfg(feature = "window")]
mod desktop;
#[cfg(feature = "window")]
mod open_window;
mod pacer;

mod crash;
mod stop;

#[cfg(feature = "window")]
pub(crate) use desktop::run;
#[cfg(not(feature = "window"))]
pub(crate) use serve as run;

use crate::{App, Headless};
use njin_core::{Instant, Result};
use njin_files::UserFiles;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

pub(crate) fn serve(mut app: App) -> Result {
    app.mode.headless = true;
    // A server need not have the game's art.
    (app.config.icon, app.config.cursor_image) = (None, None);
    crash::CrashReporter::new(&app).watch(|| {
        let _listener = stop::listen();
        let (mut game, mut pacer) = (Headless::start(app)?, pacer::Pacer::default());
        game.set_render_targets(false);
        game.run_while(|ctx| {
            if let Some(due) = pacer.sleep_until(Instant::now()) {
                std::thread::sleep(due - Instant::now());
            }
            pacer.start_frame(Instant::now());
            pacer.end_frame(Some(Duration::from_secs_f32(ctx.time.fixed_delta())));
            !stop::is_requested()
        })
    })
}

/// Runs frames as fast as they go.
pub(crate) fn run_headless(app: App) -> Result {
    let _listener = stop::listen();
    app.headless()?.run_while(|_| !stop::is_requested())
}

pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

pub(crate) fn user_files(game: &str) -> UserFiles {
    UserFiles::for_game(game).unwrap_or_else(|| {
        tracing::warn!("this user has no home folder, so saves and settings will not last");
        UserFiles::in_memory()
    })
}
