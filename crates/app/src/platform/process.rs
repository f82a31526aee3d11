//! A game as a process of an operating system, with or without a window.

pub(super) mod crash;
pub(super) mod stop;

use super::pacer::Pacer;
use crate::{App, Headless};
use njin_core::{Instant, Result};
use njin_files::UserFiles;
use std::hash::{BuildHasher, RandomState};
use std::{path::Path, time::Duration};

pub(crate) fn serve(mut app: App) -> Result {
    app.mode.headless = true;
    // A server need not have the game's art.
    (app.config.icon, app.config.cursor_image) = (None, None);
    crash::CrashReporter::new(&app).watch(|| {
        let _listener = stop::listen();
        let (mut game, mut pacer) = (Headless::start(app)?, Pacer::default());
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

/// The files of a game that names a `folder` for them, or else of `game`.
pub(crate) fn user_files(game: &str, folder: Option<&Path>) -> UserFiles {
    let files = folder
        .map(UserFiles::in_folder)
        .or_else(|| UserFiles::for_game(game));
    files.unwrap_or_else(|| {
        tracing::warn!("this user has no home folder, so saves and settings will not last");
        UserFiles::in_memory()
    })
}
