//! The panels that a game adds.

use egui::Ui;
use njin_app::Context;
use njin_core::Result;
use std::{cell::RefCell, rc::Rc};

/// Shared, so that a panel can replace or remove itself while it runs.
type Show = Rc<RefCell<dyn FnMut(&mut Context, &mut Ui) -> Result>>;

/// Titles and callbacks, in the order added.
#[derive(Default)]
pub(super) struct Panels(Vec<(String, Show)>);

impl Panels {
    pub(super) fn titles(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(title, _)| title.as_str())
    }

    pub(super) fn add(&mut self, title: &str, show: Show) {
        match self.0.iter_mut().find(|(other, _)| other == title) {
            Some((_, old)) => *old = show,
            None => self.0.push((title.into(), show)),
        }
    }

    pub(super) fn remove(&mut self, title: &str) {
        self.0.retain(|(other, _)| other != title);
    }

    pub(super) fn get(&self, title: &str) -> Option<Show> {
        let found = self.0.iter().find(|(other, _)| other == title);
        found.map(|(_, show)| show.clone())
    }
}
