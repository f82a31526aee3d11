//! What the player has changed, kept between runs.

mod decode;
mod document;
mod encode;
mod file;
mod own;
mod paths;
mod record;
mod section;
mod shape;
mod standard;
mod stored;

pub use own::{GameSettings, OldSettings};

use crate::{Config, Context};
use document::Document;
use file::SettingsFile;
use njin_core::{Error, Result};
use njin_files::UserFiles;
use record::Record;
use section::{AnySection, Section};
use standard::{Levels, Revisions};
use std::any::{Any, type_name};

/// Seconds without a change before saving, so that dragging a slider writes once.
const QUIET_TIME: f64 = 0.5;

/// Keeps what the player has changed in `settings.toml`, in the user folder.
///
/// Volumes, fullscreen and bindings have one home each: `ctx.audio`, `ctx.window` and `ctx.input`.
/// Read and set them there. What [`Config`] and `Startup` set is the game's default, and any later
/// change is the player's: it is saved half a second after the last one, or at shutdown, and is in
/// force before the next run's `Startup`, and wins over what that sets.
/// A game's own settings are [`GameSettings`].
pub struct Settings {
    file: SettingsFile,
    record: Record,
    /// The record when it was last read or written.
    saved: Record,
    defaults: Levels,
    /// The levels when they were last looked at.
    seen: Levels,
    sections: Vec<Box<dyn AnySection>>,
    /// During `Startup`, as they were before it.
    starting: Option<Revisions>,
    resetting: bool,
    /// Whether a reset is yet to be saved.
    was_reset: bool,
    /// When the last change that is yet to be saved was made, in real seconds.
    changed_at: Option<f64>,
    unsaved: bool,
}

impl Settings {
    /// Adds settings of the game's own, with the player's changes if there are any. Call it in
    /// `Startup`; doing so again changes nothing.
    ///
    /// It fails if `T::default()` cannot be serialised, or if another type has its name. A saved
    /// value that it cannot use is a [`problem`](Self::problem) instead.
    pub fn register<T: GameSettings>(&mut self) -> Result {
        if self.try_get::<T>().is_some() {
            return Ok(());
        }
        if self.sections.iter().any(|known| known.name() == T::NAME) {
            return Err(format!("two types of settings are named {:?}", T::NAME).into());
        }
        let section = Section::<T>::open(&mut self.file.document, self.starting.is_some())
            .map_err(|error| error.context(type_name::<T>()))?;
        self.file.log_new_mistakes();
        self.sections.push(Box::new(section));
        Ok(())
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
    /// In `Startup` these are the game's defaults instead, without the player's choices, which win
    /// over them. Read what is in force with [`get`](Self::get).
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
        let mut sections = self.sections.iter();
        let section = sections.find_map(|any| (&**any as &dyn Any).downcast_ref::<Section<T>>())?;
        Some(section.get())
    }

    /// Settings of the game's own to change as with [`get_mut`](Self::get_mut), if they are registered.
    pub fn try_get_mut<T: GameSettings>(&mut self) -> Option<&mut T> {
        let mut sections = self.sections.iter_mut();
        let section =
            sections.find_map(|any| (&mut **any as &mut dyn Any).downcast_mut::<Section<T>>())?;
        Some(section.get_mut())
    }

    /// Returns every setting to the game's default, at the end of this frame.
    pub fn reset(&mut self) {
        self.resetting = true;
    }

    /// Why the last write failed, or else the first thing in the file that could not be read, to
    /// tell the player. It has been logged once.
    ///
    /// A setting that cannot be read has its default, and the others are read and saved as usual.
    /// Before it is replaced, the file that holds it is [set aside](UserFiles::set_aside).
    pub fn problem(&self) -> Option<&Error> {
        (self.file.unwritten.as_ref()).or(self.file.document.mistakes.first())
    }

    /// Whether changes are being saved. A write that failed is tried again at the next change and
    /// at shutdown.
    pub fn is_saving(&self) -> bool {
        self.file.unwritten.is_none()
    }

    pub(crate) fn open(files: UserFiles, config: &Config) -> Self {
        let (defaults, mut file) = (Levels::of_config(config), SettingsFile::open(files));
        let record = Record::read(&mut file.document);
        file.log_new_mistakes();
        Self {
            file,
            saved: record.clone(),
            record,
            defaults,
            seen: defaults,
            sections: Vec::new(),
            starting: None,
            resetting: false,
            was_reset: false,
            changed_at: None,
            unsaved: false,
        }
    }

    pub(crate) fn files(&self) -> &UserFiles {
        &self.file.files
    }

    pub(crate) fn starts_fullscreen(&self) -> bool {
        self.defaults.with(&self.record).fullscreen
    }

    pub(crate) fn before_startup(ctx: &mut Context) {
        Self::apply_record(ctx);
        ctx.input.set_editing_defaults(true);
        ctx.settings.starting = Some(Revisions::of(ctx));
    }

    fn apply_record(ctx: &mut Context) {
        ctx.input
            .load_bindings(ctx.settings.record.bindings.clone());
        Self::apply_levels(ctx);
    }

    /// Takes what `Startup` set as defaults, and lays the player's over them again.
    pub(crate) fn after_startup(ctx: &mut Context) {
        ctx.input.set_editing_defaults(false);
        for section in &mut ctx.settings.sections {
            section.end_startup();
        }
        let before = ctx.settings.starting.take().unwrap_or_default();
        ctx.settings.defaults = ctx.settings.defaults.following(before, ctx);
        Self::apply_levels(ctx);
    }

    pub(crate) fn end_frame(ctx: &mut Context) {
        Self::note_changes(ctx);
        let now = ctx.time.elapsed();
        if ctx
            .settings
            .changed_at
            .take_if(|then| now - *then >= QUIET_TIME)
            .is_some()
        {
            ctx.settings.save();
        }
    }

    pub(crate) fn end_game(ctx: &mut Context) {
        Self::note_changes(ctx);
        ctx.settings.save();
    }

    fn save(&mut self) {
        let write = |document: &mut Document| {
            let mut outcome = self.record.write(&self.saved, document, self.was_reset);
            for section in &self.sections {
                let written = section.write(document, self.was_reset);
                outcome = outcome.and(written.map_err(|error| error.context(section.name())));
            }
            if self.was_reset {
                document.remove_rejected();
            }
            outcome
        };
        if self.unsaved && self.file.save(write) {
            (self.unsaved, self.was_reset) = (false, false);
            self.saved = self.record.clone();
            self.sections.iter_mut().for_each(|own| own.mark_saved());
        }
    }

    fn apply_levels(ctx: &mut Context) {
        let levels = ctx.settings.defaults.with(&ctx.settings.record);
        levels.apply(ctx);
        // Read back, since the mixer clamps.
        ctx.settings.seen = Levels::of(ctx);
    }

    fn note_changes(ctx: &mut Context) {
        let mut changed = std::mem::take(&mut ctx.settings.resetting);
        if changed {
            (ctx.settings.record, ctx.settings.was_reset) = (Record::default(), true);
            ctx.settings.sections.iter_mut().for_each(|own| own.reset());
            Self::apply_record(ctx);
        }

        let now = Levels::of(ctx);
        let Self {
            record,
            defaults,
            seen,
            sections,
            ..
        } = &mut ctx.settings;
        if now != *seen {
            now.record(std::mem::replace(seen, now), *defaults, record);
            changed = true;
        }
        if *ctx.input.saved_bindings() != record.bindings {
            record.bindings.clone_from(ctx.input.saved_bindings());
            changed = true;
        }
        for section in sections {
            changed |= section.note_change();
        }
        if changed {
            ctx.settings.changed_at = Some(ctx.time.elapsed());
            ctx.settings.unsaved = true;
        }
    }
}

#[track_caller]
fn unregistered<T>() -> ! {
    let name = type_name::<T>();
    panic!("{name} is not among the settings: call ctx.settings.register::<{name}>() in Startup")
}
