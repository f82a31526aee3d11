//! Hot reload: files are saved on disk, and the game is stepped until it shows them.

mod custom;
mod data;
mod media;
mod saving;

use crate::support::{color, config, ms, start};
use njin::prelude::*;
use std::{fs, path::PathBuf, time::Instant};
use tempfile::TempDir;

/// A game, and a folder that holds its `assets`.
struct Studio {
    game: Headless,
    folder: TempDir,
    probes: u32,
}

impl Studio {
    fn new() -> Self {
        Self::with(true, |_| ())
    }

    fn with(hot_reload: bool, setup: impl FnOnce(&mut Systems) + 'static) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let config = config().assets(folder.path().join("assets"));
        let game = start(config.hot_reload(hot_reload), setup);
        Self {
            game,
            folder,
            probes: 0,
        }
    }

    fn ctx(&mut self) -> &mut Context {
        self.game.context()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("assets").join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path("")).unwrap();
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Shows a picture at the top left.
    fn show(&mut self, path: impl AsRef<std::path::Path>) -> Texture {
        let texture = self.ctx().assets.texture(path).unwrap();
        self.ctx()
            .world
            .spawn(Sprite::new(texture).origin(Vec2::ZERO));
        texture
    }

    #[track_caller]
    fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            self.game.step().unwrap();
            if done(self) {
                return;
            }
            assert!(
                Instant::now() < deadline,
                "it never happened: {:?}",
                self.errors()
            );
            std::thread::sleep(ms(5));
        }
    }

    fn corner(&mut self) -> [u8; 4] {
        self.game.screenshot().unwrap().pixel(0, 0)
    }

    #[track_caller]
    fn until_corner(&mut self, pixel: [u8; 4]) {
        self.until(|studio| studio.corner() == pixel);
    }

    fn errors(&mut self) -> Vec<String> {
        self.ctx()
            .assets
            .reload_errors()
            .map(|error| error.to_string())
            .collect()
    }

    /// Waits for the one error, which contains `words`.
    #[track_caller]
    fn until_error(&mut self, words: &str) {
        self.until(|studio| matches!(&studio.errors()[..], [only] if only.contains(words)));
    }

    /// Waits until every earlier save has been taken in, by making a later one.
    fn settle(&mut self) {
        for _ in 0..2 {
            self.probes += 1;
            let probe = self.probes;
            self.write("probe.json", probe.to_string());
            self.until(|studio| *studio.ctx().assets.tuning::<u32>("probe.json").unwrap() == probe);
        }
    }
}

fn png(width: u32, height: u32, pixel: [u8; 4]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    Image::filled(width, height, color(pixel))
        .save_png(&path)
        .unwrap();
    fs::read(path).unwrap()
}
