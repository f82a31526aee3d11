//! What the player has changed, kept between runs.

mod builtin;
mod choices;
mod decode;
mod document;
mod encode;
mod file;
mod game_settings;
mod section;
mod stored;
mod tree;

pub use game_settings::{GameSettings, OldSettings};

use crate::{Config, Context};
use builtin::{Controls, Language, Output, Revisions};
use decode::Shape;
use file::SettingsFile;
use njin_core::{Error, Result};
use njin_files::UserFiles;
use section::{AnySection, Section};
use std::any::{Any, type_name};
use std::collections::BTreeMap;

/// Seconds without a change before saving, so that dragging a slider writes once.
const SAVE_DELAY: f64 = 0.5;

/// Keeps what the player has changed in `settings.toml`, in the user folder.
///
/// Read and set volumes in `ctx.audio`, fullscreen in `ctx.window`, bindings in `ctx.input` and the
/// language in `ctx.locale`. A game's own settings are [`GameSettings`].
///
/// What [`Config`] and `Startup` set is the game's default. Any later change counts as the player's
/// choice, and is saved half a second after the last change, or at shutdown. In the next run the
/// choices are applied before `Startup`, and override the defaults.
///
/// ```
/// # use njin_app::{App, Config};
/// # use njin_audio::Bus;
/// let mut game = App::new(Config::new("doc")).headless()?;
/// game.context().audio.set_bus_volume(Bus::Music, 0.5);
/// game.steps(60)?;
/// let file = game.context().assets.user_files.read("settings.toml")?.unwrap();
/// assert!(String::from_utf8(file)?.contains("music = 0.5"));
/// # Ok::<(), njin_core::Error>(())
/// ```
pub struct Settings {
    file: SettingsFile,
    /// The engine's settings and the game's, by name.
    sections: BTreeMap<&'static str, Box<dyn AnySection>>,
    /// Until `Startup` ends, the revisions from before it.
    startup: Option<Revisions>,
    reset_requested: bool,
    /// Whether a reset is yet to be saved.
    was_reset: bool,
    /// When the last unsaved change was made, in real seconds.
    changed_at: Option<f64>,
}

impl Settings {
    /// Adds settings of the game's own, with the player's changes if there are any. Call it in
    /// `Startup`; doing so again changes nothing.
    ///
    /// It fails if `T::default()` cannot be serialised, or if another type has its name. A saved
    /// value that it cannot use is a [`problem`](Self::problem) instead.
    ///
    /// ```
    /// # use njin_app::{App, Config, GameSettings};
    /// #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    /// struct Comfort {
    ///     large_text: bool,
    /// }
    ///
    /// impl GameSettings for Comfort {
    ///     const NAME: &str = "comfort";
    /// }
    ///
    /// # let mut game = App::new(Config::new("doc")).headless()?;
    /// # let ctx = game.context();
    /// ctx.settings.register::<Comfort>()?;
    /// ctx.settings.get_mut::<Comfort>().large_text = true;
    /// assert!(ctx.settings.get::<Comfort>().large_text);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn register<T: GameSettings>(&mut self) -> Result {
        if self.try_get::<T>().is_some() {
            return Ok(());
        }
        if self.sections.contains_key(T::NAME) {
            return Err(format!("two types of settings are named {:?}", T::NAME).into());
        }
        (self.add_section::<T>(false)).map_err(|error| error.context(type_name::<T>()))
    }

    /// Settings of the game's own.
    ///
    /// # Panics
    /// If they are not registered; see [`try_get`](Self::try_get).
    #[track_caller]
    pub fn get<T: GameSettings>(&self) -> &T {
        let Some(value) = self.try_get() else {
            unregistered::<T>()
        };
        value
    }

    /// Settings of the game's own, to change. The change is noticed and saved.
    ///
    /// In `Startup` these are the game's defaults instead, without the player's choices, which
    /// override them. Read the effective values with [`get`](Self::get).
    ///
    /// # Panics
    /// If they are not registered; see [`try_get_mut`](Self::try_get_mut).
    #[track_caller]
    pub fn get_mut<T: GameSettings>(&mut self) -> &mut T {
        let Some(value) = self.try_get_mut() else {
            unregistered::<T>()
        };
        value
    }

    /// Settings of the game's own, if they are registered.
    pub fn try_get<T: GameSettings>(&self) -> Option<&T> {
        let section: &dyn Any = &**self.sections.get(T::NAME)?;
        section.downcast_ref().map(Section::get)
    }

    /// Settings of the game's own to change as with [`get_mut`](Self::get_mut), if they are registered.
    pub fn try_get_mut<T: GameSettings>(&mut self) -> Option<&mut T> {
        let section: &mut dyn Any = &mut **self.sections.get_mut(T::NAME)?;
        section.downcast_mut().map(Section::get_mut)
    }

    /// Returns every setting to the game's default, at the end of this frame.
    pub fn reset(&mut self) {
        self.reset_requested = true;
    }

    /// Why the last write failed, or else the first thing in the file that could not be read, to
    /// tell the player. It has been logged once.
    ///
    /// A setting that cannot be read has its default, and the others are read and saved as usual.
    /// Before it is replaced, the file that holds it is [set aside](UserFiles::set_aside).
    pub fn problem(&self) -> Option<&Error> {
        (self.file.write_error.as_ref()).or(self.file.document.errors.first())
    }

    /// Whether changes are being saved. A write that failed is tried again at the next change and
    /// at shutdown.
    pub fn is_saving(&self) -> bool {
        self.file.write_error.is_none()
    }

    pub(crate) fn open(files: UserFiles, config: &Config) -> Self {
        let mut settings = Self {
            file: SettingsFile::open(files),
            sections: BTreeMap::new(),
            startup: Some(Revisions::default()),
            reset_requested: false,
            was_reset: false,
            changed_at: None,
        };
        (settings.add_section::<Output>(true))
            .and(settings.add_section::<Controls>(true))
            .and(settings.add_section::<Language>(true))
            .expect("the engine's defaults can be serialised");
        settings.get_mut::<Output>().fullscreen = config.fullscreen;
        settings
    }

    pub(crate) fn files(&self) -> &UserFiles {
        &self.file.files
    }

    pub(crate) fn starts_fullscreen(&self) -> bool {
        self.get::<Output>().fullscreen
    }

    pub(crate) fn before_startup(ctx: &mut Context) {
        Controls::apply(ctx);
        Output::apply(ctx);
        Language::apply(ctx);
        ctx.input.set_editing_defaults(true);
        ctx.settings.startup = Some(builtin::revisions(ctx));
    }

    /// Takes what `Startup` set as defaults, and applies the player's choices to them again.
    pub(crate) fn after_startup(ctx: &mut Context) {
        ctx.input.set_editing_defaults(false);
        let before = ctx.settings.startup.take();
        Output::capture(ctx, before);
        Language::capture_default(ctx);
        ctx.settings.each_section(|it| it.end_startup());
        Self::apply_as_saved(ctx);
    }

    pub(crate) fn end_frame(ctx: &mut Context) {
        Self::detect_changes(ctx);
        let (settings, now) = (&mut ctx.settings, ctx.time.elapsed());
        if (settings.changed_at).is_some_and(|then| now - then >= SAVE_DELAY) {
            settings.save();
        }
    }

    /// Writes what has changed, without waiting for more changes.
    pub(crate) fn save_now(ctx: &mut Context) {
        Self::detect_changes(ctx);
        if ctx.settings.changed_at.is_some() || !ctx.settings.is_saving() {
            ctx.settings.save();
        }
    }

    fn add_section<T: GameSettings>(&mut self, is_builtin: bool) -> Result {
        let mut shape = Shape::of::<T>()?;
        shape.is_builtin = is_builtin;
        let section = Section::<T>::open(&mut self.file.document, shape, self.startup.is_some());
        self.sections.insert(T::NAME, Box::new(section));
        self.file.log_new_errors();
        Ok(())
    }

    fn each_section(&mut self, action: fn(&mut dyn AnySection)) {
        self.sections.values_mut().for_each(|it| action(&mut **it));
    }

    /// Applies the volumes, fullscreen and the language, and counts only later changes as the player's.
    fn apply_as_saved(ctx: &mut Context) {
        Language::apply(ctx);
        Output::apply(ctx);
        // Read back, since the mixer clamps.
        Output::capture(ctx, None);
        ctx.settings.each_section(|it| it.mark_saved());
    }

    fn detect_changes(ctx: &mut Context) {
        let mut changed = std::mem::take(&mut ctx.settings.reset_requested);
        if changed {
            ctx.settings.was_reset = true;
            ctx.settings.each_section(|it| it.reset());
            Controls::apply(ctx);
            Self::apply_as_saved(ctx);
        }
        Controls::capture(ctx);
        Language::capture(ctx);
        Output::capture(ctx, None);
        for section in ctx.settings.sections.values_mut() {
            changed |= section.detect_change();
        }
        if changed {
            ctx.settings.changed_at = Some(ctx.time.elapsed());
        }
    }

    fn save(&mut self) {
        self.changed_at = None;
        let is_saved = self.file.save(|document| {
            let mut outcome = Ok(());
            for (name, section) in &self.sections {
                let written = section.write(document, self.was_reset);
                outcome = outcome.and(written.map_err(|error| error.context(name)));
            }
            if self.was_reset {
                document.remove_rejected();
            }
            outcome
        });
        if is_saved {
            self.was_reset = false;
            self.each_section(|it| it.mark_saved());
        }
    }
}

#[track_caller]
fn unregistered<T>() -> ! {
    let name = type_name::<T>();
    panic!("{name} is not among the settings: call ctx.settings.register::<{name}>() in Startup")
}
