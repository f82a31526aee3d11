use crate::resolution::Resolution;
use crate::window::{CursorGrab, ImageFile};
use njin_core::{Color, UVec2, uvec2};
use njin_files::{AssetSource, AssetWatcher, EmbeddedAssets};
use njin_render::Backend;
use std::path::PathBuf;

/// How a game starts. [`load`](Self::load) reads one from a project file.
///
/// ```
/// # use njin_app::Config;
/// let config = Config::new("hello").size(800, 600).target_fps(60.0);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    pub(crate) title: String,
    pub(crate) size: UVec2,
    pub(crate) resolution: Resolution,
    pub(crate) resizable: bool,
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    pub(crate) cursor_visible: bool,
    pub(crate) cursor_grab: CursorGrab,
    pub(crate) cursor_image: Option<ImageFile>,
    pub(crate) cursor_hotspot: UVec2,
    pub(crate) icon: Option<ImageFile>,
    pub(crate) min_size: Option<UVec2>,
    pub(crate) target_fps: Option<f32>,
    pub(crate) tick_rate: u32,
    pub(crate) background: Color,
    pub(crate) seed: Option<u64>,
    pub(crate) assets: PathBuf,
    pub(crate) embedded: Option<EmbeddedAssets>,
    /// `None` leaves it to the kind of build.
    pub(crate) hot_reload: Option<bool>,
    pub(crate) overlay: Option<bool>,
    pub(crate) id: Option<String>,
    pub(crate) user_folder: Option<PathBuf>,
    pub(crate) start_scene: Option<String>,
    pub(crate) backend: Backend,
    pub(crate) system_languages: Option<std::sync::Arc<str>>,
}

impl Config {
    /// A resizable window of 1280 by 720 with this title, vsync and a black background.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # use njin_core::vec2;
    /// let mut game = App::new(Config::new("Cave")).headless()?;
    /// assert_eq!(game.context().window.title(), "Cave");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: uvec2(1280, 720),
            resolution: Resolution::default(),
            resizable: true,
            fullscreen: false,
            vsync: true,
            cursor_visible: true,
            cursor_grab: CursorGrab::Free,
            cursor_image: None,
            cursor_hotspot: UVec2::ZERO,
            icon: None,
            min_size: None,
            target_fps: None,
            tick_rate: 60,
            background: Color::BLACK,
            seed: None,
            assets: "assets".into(),
            embedded: None,
            hot_reload: None,
            overlay: None,
            id: None,
            user_folder: None,
            start_scene: None,
            backend: Backend::Auto,
            system_languages: None,
        }
    }

    /// Sets the window's size in logical pixels.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # use njin_core::vec2;
    /// let mut game = App::new(Config::new("Cave").size(960, 540)).headless()?;
    /// assert_eq!(game.context().window.size(), vec2(960.0, 540.0));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn size(self, width: u32, height: u32) -> Self {
        Self {
            size: uvec2(width, height).max(UVec2::ONE),
            ..self
        }
    }

    /// Sets the smallest that the window can be made, in logical pixels. A browser and a tiling
    /// desktop may still give less.
    pub fn min_size(self, width: u32, height: u32) -> Self {
        Self {
            min_size: Some(uvec2(width, height).max(UVec2::ONE)),
            ..self
        }
    }

    /// Sets whether the player can resize the window.
    pub fn resizable(self, resizable: bool) -> Self {
        Self { resizable, ..self }
    }

    /// Sets whether the window fills the screen, without a border, until the player chooses.
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// Sets whether frames wait for the display.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Sets whether the cursor shows over the window.
    pub fn cursor_visible(self, cursor_visible: bool) -> Self {
        Self {
            cursor_visible,
            ..self
        }
    }

    /// Sleeps so as to run at most N frames a second. Below 1 means no cap.
    pub fn target_fps(self, fps: f32) -> Self {
        Self {
            target_fps: Some(fps),
            ..self
        }
    }

    /// Sets how many times a second `FixedUpdate` runs; 60 by default.
    pub fn tick_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    /// Sets the colour behind everything.
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Seeds `ctx.rng`. By default each run in a window differs, and headless runs use 0.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Sets the folder that assets are read from; `assets` by default. A relative one is looked
    /// for in the package under `cargo run`, beside the executable, and in the working directory.
    pub fn assets(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            assets: folder.into(),
            ..self
        }
    }

    /// Reads assets from the executable instead of a folder:
    /// `config.embedded(njin::files::embed_assets!())`.
    pub fn embedded(self, assets: EmbeddedAssets) -> Self {
        Self {
            embedded: Some(assets),
            ..self
        }
    }

    /// Sets whether assets are loaded again when their files are saved; by default they are in
    /// debug builds.
    pub fn hot_reload(self, hot_reload: bool) -> Self {
        Self {
            hot_reload: Some(hot_reload),
            ..self
        }
    }

    /// Sets whether the debug overlay starts shown; by default it does in debug builds. It has no
    /// effect without the feature `debug`.
    pub fn overlay(self, shown: bool) -> Self {
        Self {
            overlay: Some(shown),
            ..self
        }
    }

    /// Names the game's folder of saves and settings; by default the title does. Set it before
    /// shipping, so that a new title does not leave the players' files behind. Each id has its own
    /// folder, even if another differs only in case or punctuation.
    ///
    /// It is also the window's app id on Wayland and its class on X11.
    pub fn id(self, id: impl Into<String>) -> Self {
        Self {
            id: Some(id.into()),
            ..self
        }
    }

    /// Keeps saves and settings in this folder. By default a game in a window uses the platform's
    /// folder for user data, and a headless one uses memory. A browser has no folders, and uses its
    /// own storage whatever this says.
    pub fn user_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            user_folder: Some(folder.into()),
            ..self
        }
    }

    /// Sets the scene that enters after `Startup`, unless `Startup` asks for another.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # use njin_core::vec2;
    /// let title = Module::new("title", |systems| _ = systems.on_enter("title", |_| ()));
    /// let mut game = App::new(Config::new("Cave").start_scene("title")).register(title).headless()?;
    /// assert_eq!(game.context().scenes.current(), Some("title"));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn start_scene(self, name: impl Into<String>) -> Self {
        Self {
            start_scene: Some(name.into()),
            ..self
        }
    }

    /// Sets which graphics interfaces to try.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Acts as if the system had these languages, such as `"vi-VN,en"`. This is for tests: a
    /// headless game does not ask the system.
    pub fn system_languages(mut self, languages: &str) -> Self {
        self.system_languages = Some(languages.into());
        self
    }

    /// The size that the window opens with.
    pub(crate) fn first_size(&self) -> UVec2 {
        self.size.max(self.min_size.unwrap_or(UVec2::ONE))
    }

    pub(crate) fn asset_source(&self) -> (AssetSource, Option<AssetWatcher>) {
        let source = match self.embedded {
            Some(assets) => AssetSource::embedded(assets),
            None => AssetSource::new(&self.assets),
        };
        let hot_reload = self.hot_reload.unwrap_or(cfg!(debug_assertions));
        let watcher = hot_reload.then(|| AssetWatcher::new(&source));
        (source, watcher)
    }
}
