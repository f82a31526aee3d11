//! The files that the released examples stored.
#![allow(dead_code, reason = "each example uses a part of this")]

use njin::files::UserFiles;
use njin::prelude::*;
use std::path::PathBuf;
use tempfile::TempDir;

fn path(name: &str) -> PathBuf {
    let release = "../tests/fixtures/released/62c5fd3/examples";
    [env!("CARGO_MANIFEST_DIR"), release, name].iter().collect()
}

/// A copy, for the game to change as it likes.
pub(crate) fn user_folder(game: &str) -> Result<TempDir> {
    let folder = TempDir::new()?;
    let from = UserFiles::in_folder(path(game).join("user"));
    let to = UserFiles::in_folder(&folder);
    for name in from.list("")? {
        to.write(&name, from.read(&name)?.ok_or("a fixture is gone")?)?;
    }
    Ok(folder)
}

/// Plays a recording, and checks that the game lasts to its last frame.
pub(crate) fn play(name: &str, app: App) -> Result<Headless> {
    watch(name, app, |_| ())
}

/// Like `play`, and calls `look` after each frame.
pub(crate) fn watch(name: &str, app: App, mut look: impl FnMut(&mut Context)) -> Result<Headless> {
    let replay = Replay::open(path(name))?;
    let frames = replay.frames();
    let mut game = app.replay(replay).headless()?;
    while game.is_running() {
        game.step()?;
        look(game.context());
    }
    assert_eq!(game.context().time.frame(), frames);
    Ok(game)
}

/// Player 1's buttons for an action, by name.
pub(crate) fn bindings(ctx: &Context, action: &str) -> Vec<String> {
    let buttons = ctx.input.bindings(1, action);
    buttons.map(|button| button.to_string()).collect()
}

/// The master, music and effects volumes.
pub(crate) fn volumes(ctx: &Context) -> [f32; 3] {
    let [music, effects] = [Bus::Music, Bus::Sfx].map(|bus| ctx.audio.bus_volume(bus));
    [ctx.audio.master_volume(), music, effects]
}
