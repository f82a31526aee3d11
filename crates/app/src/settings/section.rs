//! A game's own settings while it runs.

use super::paths::{self, Choices, child};
use super::{document::Document, encode::encode, own::GameSettings, shape::Shape, stored::Stored};
use njin_core::Result;
use serde::de::{Error as _, value::Error};
use std::{any::Any, cell::OnceCell};

pub(super) struct Section<T> {
    value: T,
    /// The value when it was last looked at.
    seen: T,
    /// The value when it was last read or written.
    saved: T,
    defaults: T,
    /// That of `T::default()`, so that what is saved can be read before `Startup` has set anything.
    shape: Shape,
    starting: Option<Starting<T>>,
}

/// A section during `Startup`, when the game changes the defaults under the player's choices.
struct Starting<T> {
    chosen: Choices,
    /// The choices over the defaults, worked out when they are asked for.
    in_force: OnceCell<T>,
}

impl<T: GameSettings> Section<T> {
    pub(super) fn open(document: &mut Document, in_startup: bool) -> Result<Self> {
        let shape = Shape::of::<T>(&encode(&T::default())?);
        let stored = Stored::<T>::read(document, &shape);
        let mut keys = stored.chosen.keys();
        if let Some((path, fields)) = keys.find_map(|it| Some((it, shape.fields_if_unknown(it)?))) {
            let message = Error::unknown_field(&path[path.len() - 1], fields);
            let path = [&*child(&stored.path, "values"), path].concat();
            tracing::warn!("{}", document.describe(&path, message));
        }
        Ok(Self {
            starting: in_startup.then(|| Starting {
                chosen: stored.chosen,
                in_force: stored.value.clone().into(),
            }),
            seen: stored.value.clone(),
            saved: stored.value.clone(),
            value: stored.value,
            defaults: T::default(),
            shape,
        })
    }

    pub(super) fn get(&self) -> &T {
        let Some(Starting { chosen, in_force }) = &self.starting else {
            return &self.value;
        };
        if chosen.is_empty() {
            return &self.defaults;
        }
        in_force.get_or_init(|| {
            let defaults = encode(&self.defaults).ok();
            let merged = defaults.and_then(|all| self.shape.read(&all, chosen).ok());
            // If the two do not fit together, the player's win.
            merged.unwrap_or_else(|| self.value.clone())
        })
    }

    pub(super) fn get_mut(&mut self) -> &mut T {
        let Some(starting) = &mut self.starting else {
            return &mut self.value;
        };
        starting.in_force.take();
        &mut self.defaults
    }

    fn changes(&self, value: &T) -> Result<Choices> {
        let defaults = self.shape.flatten(&encode(&self.defaults)?);
        Ok(self.shape.changes(&defaults, &encode(value)?))
    }
}

/// What can be done to a section without knowing its type.
pub(super) trait AnySection: Any {
    fn name(&self) -> &'static str;
    fn end_startup(&mut self);
    fn reset(&mut self);
    /// Returns whether the value has changed since the last call.
    fn note_change(&mut self) -> bool;
    /// Makes the changes since [`mark_saved`](Self::mark_saved). After a reset it first removes
    /// the choices that the document holds.
    fn write(&self, document: &mut Document, was_reset: bool) -> Result;
    fn mark_saved(&mut self);
}

impl<T: GameSettings> AnySection for Section<T> {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn end_startup(&mut self) {
        self.value = self.get().clone();
        self.starting = None;
        self.mark_saved();
    }

    fn reset(&mut self) {
        self.value = self.defaults.clone();
        self.mark_saved();
    }

    fn note_change(&mut self) -> bool {
        if self.value == self.seen {
            return false;
        }
        let before = std::mem::replace(&mut self.seen, self.value.clone());
        // A NaN differs from itself in every frame, which would put off saving for ever.
        let text = |value| encode(value).ok().map(|table| table.to_string());
        text(&before) != text(&self.value)
    }

    fn write(&self, document: &mut Document, was_reset: bool) -> Result {
        let mut edits = paths::edits(&self.changes(&self.saved)?, self.changes(&self.value)?);
        if edits.is_empty() && !was_reset {
            return Ok(());
        }
        let stored = Stored::<T>::read(document, &self.shape);
        if was_reset {
            let paths = stored.chosen.keys();
            let known = paths.filter(|path| self.shape.fields_if_unknown(path).is_none());
            edits.splice(..0, known.map(|path| (path.clone(), None)));
        }
        stored.write(document, &self.shape, edits);
        Ok(())
    }

    fn mark_saved(&mut self) {
        (self.seen, self.saved) = (self.value.clone(), self.value.clone());
    }
}
