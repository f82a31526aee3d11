//! One type of settings while the game runs.

use super::choices::{Choices, Edits, diff};
use super::{decode::Shape, document::Document, encode::encode, tree::child};
use super::{game_settings::GameSettings, stored::Stored};
use njin_core::Result;
use serde::de::{Error as _, value::Error};
use std::{any::Any, cell::OnceCell};

pub(super) struct Section<T> {
    value: T,
    /// The value at the end of the last frame.
    previous: T,
    /// The value when it was last read or written.
    saved: T,
    defaults: T,
    shape: Shape,
    /// Until `Startup` ends, the game edits `defaults`. This holds the player's choices, and caches
    /// the result of applying them to `defaults`.
    startup: Option<(Choices, OnceCell<T>)>,
}

impl<T: GameSettings> Section<T> {
    pub(super) fn open(document: &mut Document, shape: Shape, in_startup: bool) -> Self {
        let stored = Stored::<T>::read(document, &shape);
        let mut keys = stored.chosen.keys().filter(|_| !shape.is_builtin);
        if let Some((path, fields)) = keys.find_map(|it| Some((it, shape.fields_if_unknown(it)?))) {
            let message = Error::unknown_field(&path[path.len() - 1], fields);
            let path = [&*child(&stored.path, "values"), path].concat();
            tracing::warn!("{}", document.error_at(&path, message));
        }
        Self {
            startup: in_startup.then(|| (stored.chosen, stored.value.clone().into())),
            previous: stored.value.clone(),
            saved: stored.value.clone(),
            value: stored.value,
            defaults: T::default(),
            shape,
        }
    }

    pub(super) fn get(&self) -> &T {
        match &self.startup {
            None => &self.value,
            Some((chosen, _)) if chosen.is_empty() => &self.defaults,
            Some((chosen, merged)) => merged.get_or_init(|| {
                let defaults = encode(&self.defaults).ok();
                let merged = defaults.and_then(|it| self.shape.merge(it, chosen).ok());
                // If the defaults and the choices do not fit together, the choices win.
                merged.unwrap_or_else(|| self.value.clone())
            }),
        }
    }

    pub(super) fn get_mut(&mut self) -> &mut T {
        let Some((_, merged)) = &mut self.startup else {
            return &mut self.value;
        };
        merged.take();
        &mut self.defaults
    }
}

/// A [`Section`] of any type.
pub(super) trait AnySection: Any {
    fn end_startup(&mut self);
    fn reset(&mut self);
    /// Returns whether the value has changed since the last call.
    fn detect_change(&mut self) -> bool;
    /// Writes the changes since [`mark_saved`](Self::mark_saved). After a reset it first removes
    /// the choices that the document holds.
    fn write(&self, document: &mut Document, was_reset: bool) -> Result;
    fn mark_saved(&mut self);
}

impl<T: GameSettings> AnySection for Section<T> {
    fn end_startup(&mut self) {
        self.value = self.get().clone();
        self.startup = None;
    }

    fn reset(&mut self) {
        self.value = self.defaults.clone();
    }

    fn detect_change(&mut self) -> bool {
        if self.value == self.previous {
            return false;
        }
        let before = std::mem::replace(&mut self.previous, self.value.clone());
        // A value with a NaN differs even from its own copy, which would put off saving for ever.
        let text = |value| encode(value).ok().map(|it| it.to_string());
        self.value == self.previous || text(&before) != text(&self.value)
    }

    fn write(&self, document: &mut Document, was_reset: bool) -> Result {
        let defaults = self.shape.split(&encode(&self.defaults)?);
        let changes = |value| self.shape.changes(&defaults, value);
        let mut edits: Edits = diff(&changes(&self.saved)?, &changes(&self.value)?).collect();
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
        (self.previous, self.saved) = (self.value.clone(), self.value.clone());
    }
}
