//! A small game with a folder of assets, and art whose pixels tell where they came from.

use njin_app::{App, Config, Context, Headless, Module, Systems};
use njin_core::{Color, UVec2, Vec2};
use njin_level::{Tilemap, Tileset};
use njin_render::{Image, Texture, TextureOptions};
use std::{cell::RefCell, fs, io, path::PathBuf};
use tempfile::TempDir;

pub(crate) const BLACK: [u8; 4] = [0, 0, 0, 255];
pub(crate) const RED: [u8; 4] = [255, 0, 0, 255];
pub(crate) const GREEN: [u8; 4] = [0, 255, 0, 255];
pub(crate) const BLUE: [u8; 4] = [0, 0, 255, 255];
pub(crate) const WHITE: [u8; 4] = [255; 4];
/// Of tiles 0 to 3.
pub(crate) const COLORS: [Color; 4] = [Color::RED, Color::GREEN, Color::BLUE, Color::WHITE];

pub(crate) struct Game {
    pub(crate) run: Headless,
    folder: TempDir,
}

impl Game {
    /// 64 by 48 pixels, with no camera. It has the scenes `play` and `pause`.
    pub(crate) fn new() -> Self {
        Self::with(|config| config.hot_reload(false))
    }

    pub(crate) fn with(change: fn(Config) -> Config) -> Self {
        Self::with_systems(change, |_| ())
    }

    pub(crate) fn with_systems(change: fn(Config) -> Config, setup: fn(&mut Systems)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let config = Config::new("level")
            .size(64, 48)
            .background(Color::BLACK)
            .assets(folder.path());
        let scenes = Module::new("scenes", |systems| {
            systems.on_enter("play", |_: &mut Context| ());
            systems.on_enter("pause", |_: &mut Context| ());
        });
        let modules = [
            Module::new("data", njin_data::setup),
            njin_level::module(),
            scenes,
            Module::new("rules", setup),
        ];
        let app =
            App::new(change(config.start_scene("play"))).register_all(njin_builtin::modules());
        let mut run = app.register_all(modules).headless().unwrap();
        run.step().unwrap();
        sheet(UVec2::splat(8))
            .save_png(folder.path().join("tiles.png"))
            .unwrap();
        Self { run, folder }
    }

    pub(crate) fn ctx(&mut self) -> &mut Context {
        self.run.context()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn texture(&mut self, image: Image) -> Texture {
        self.ctx()
            .assets
            .graphics
            .add_texture(image, TextureOptions::new())
            .unwrap()
    }

    pub(crate) fn tileset_of(&mut self, image: Image, size: UVec2) -> Tileset {
        let texture = self.texture(image);
        Tileset::new(&self.ctx().assets, texture, size)
    }

    /// One tile of each of [`COLORS`].
    pub(crate) fn tileset(&mut self, width: u32, height: u32) -> Tileset {
        let size = UVec2::new(width, height);
        self.tileset_of(sheet(size), size)
    }

    /// Empty, with cells and tiles of 8 pixels.
    pub(crate) fn map(&mut self) -> Tilemap {
        Tilemap::new(self.tileset(8, 8), Vec2::splat(8.0))
    }

    /// Runs a frame.
    pub(crate) fn look(&mut self) -> Image {
        self.run.step().unwrap();
        self.run.screenshot().unwrap()
    }

    pub(crate) fn batches(&mut self) -> usize {
        self.ctx().assets.graphics.usage().batches
    }
}

fn sheet(tile: UVec2) -> Image {
    Image::from_fn(4 * tile.x, tile.y, |x, _| COLORS[(x / tile.x) as usize])
}

/// A map of 4 by 2 cells of 8 pixels on `tiles.png`, around its layers.
pub(crate) fn tmx(layers: &str) -> String {
    format!(
        r##"<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8" backgroundcolor="#0000ff">
  <properties><property name="music" value="cave"/></properties>
  <tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="4" columns="4">
    <image source="tiles.png" width="32" height="8" trans="ff00ff"/>
    <tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="100"/></animation></tile>
  </tileset>{layers}</map>"##
    )
}

pub(crate) fn tile_layer(name: &str, attributes: &str, gids: &str) -> String {
    format!(
        r#"<layer name="{name}" width="4" height="2" {attributes}><data encoding="csv">{gids}</data></layer>"#
    )
}

/// The warnings that `work` logs on this thread.
pub(crate) fn warnings(work: impl FnOnce()) -> Vec<String> {
    thread_local!(static LOG: RefCell<Vec<u8>> = RefCell::default());
    struct Log;
    impl io::Write for Log {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            LOG.with_borrow_mut(|log| log.write(bytes))
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    // One for the process: with one for each thread, tests race to say who listens to a call site.
    let subscriber = tracing_subscriber::fmt().with_max_level(tracing::Level::WARN);
    let _ = tracing::subscriber::set_global_default(subscriber.with_writer(|| Log).finish());
    LOG.take();
    work();
    let log = String::from_utf8(LOG.take()).unwrap();
    let own = log.lines().filter(|line| line.contains("njin_"));
    own.map(String::from).collect()
}

/// Checks that `work` logs one warning, which has all of `words`.
#[track_caller]
pub(crate) fn warns_once(words: &[&str], work: impl FnOnce()) {
    let log = warnings(work);
    assert!(
        log.len() == 1 && words.iter().all(|word| log[0].contains(word)),
        "{words:?} are not in one warning: {log:?}"
    );
}
