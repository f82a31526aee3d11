//! Sprite sheets, Aseprite files and their playback.

mod aseprite;
mod blending;
pub(crate) mod builder;
mod exports;
mod playback;
mod refusals;

use crate::support::{Log, config, logged, ms};
use njin::{
    animation::{Animator, ClipFinished, FrameEntered, SheetAssets, SpriteSheet},
    prelude::*,
};
use std::fs;
use tempfile::TempDir;

/// A game with an empty asset folder, which logs each frame entered and each clip finished.
struct Stage {
    game: Headless,
    log: Log,
    folder: TempDir,
}

impl Stage {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (game, log) = logged(config().assets(folder.path()), |systems, log| {
            let (frames, ends) = (log.clone(), log.clone());
            systems.on_event(move |_: &mut Context, event: &FrameEntered| frames.push(event.frame));
            systems.on_event(move |_: &mut Context, event: &ClipFinished| {
                ends.push(format_args!("end:{}", event.clip()));
            });
        });
        Self { game, log, folder }
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn load(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<SpriteSheet> {
        self.write(name, bytes);
        let assets = &mut self.game.context().assets;
        assets.unload(name);
        assets.sprite_sheet(name)
    }

    fn spawn(&mut self, animator: Animator) -> Entity {
        self.game
            .context()
            .world
            .spawn((Transform::at(20.0, 20.0), animator))
    }

    fn with<T>(
        &mut self,
        entity: Entity,
        use_it: impl FnOnce(&mut Animator, &mut Sprite) -> T,
    ) -> T {
        let mut query = self
            .game
            .context()
            .world
            .query::<(&mut Animator, &mut Sprite)>();
        let (mut animator, mut sprite) = query.get_mut(entity).unwrap();
        use_it(&mut animator, &mut sprite)
    }

    /// What is logged in this many milliseconds.
    fn run(&mut self, milliseconds: u64) -> String {
        for _ in 0..milliseconds / 10 {
            self.game.step_by(ms(10)).unwrap();
        }
        self.game.step_by(ms(milliseconds % 10)).unwrap();
        self.log.take()
    }

    /// What a clip logs in this many milliseconds.
    fn play(&mut self, sheet: &SpriteSheet, clip: &str, milliseconds: u64) -> String {
        let entity = self.spawn(Animator::playing(sheet, clip).unwrap());
        let log = self.run(milliseconds);
        self.game.context().world.despawn(entity);
        log
    }
}
