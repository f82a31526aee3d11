//! The panels that a game adds.

use super::Inspector;
use egui::Ui;
use njin_app::Context;
use njin_core::Result;

type Show = Box<dyn FnMut(&mut Context, &mut Ui) -> Result>;

/// Titles and callbacks, in the order added. A callback is out of its place while it runs.
#[derive(Default)]
pub(super) struct Panels(Vec<(String, Option<Show>)>);

impl Panels {
    pub(super) fn titles(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(title, _)| title.as_str())
    }

    pub(super) fn add(&mut self, title: &str, show: Show) {
        match self.place(title) {
            Some(place) => *place = Some(show),
            None => self.0.push((title.into(), Some(show))),
        }
    }

    pub(super) fn remove(&mut self, title: &str) {
        self.0.retain(|(other, _)| other != title);
    }

    fn place(&mut self, title: &str) -> Option<&mut Option<Show>> {
        let found = self.0.iter_mut().find(|(other, _)| other == title);
        found.map(|(_, show)| show)
    }
}

pub(super) fn show(ctx: &mut Context, ui: &mut Ui, title: &str) -> Result {
    fn place<'a>(ctx: &'a mut Context, title: &str) -> Option<&'a mut Option<Show>> {
        ctx.state.try_get_mut::<Inspector>()?.panels.place(title)
    }
    let Some(mut show) = place(ctx, title).and_then(Option::take) else {
        return Ok(());
    };
    let outcome = show(ctx, ui);
    // The panel may have replaced or removed itself.
    if let Some(place) = place(ctx, title) {
        place.get_or_insert(show);
    }
    outcome.map_err(|error| format!("the panel `{title}`: {error}").into())
}
