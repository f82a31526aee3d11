//! A window on the running game: its entities, state and systems, and panels of your own.

mod entities;
mod feed;
mod fields;
mod painter;
mod panels;
mod rows;
mod sheet;
mod systems;
mod toolkit;
mod window;

pub use egui;

use crate::{DebugKeys, keys::is_pressed};
use njin_app::{Context, FrameEnded, Module};
use njin_core::{Rect, Result};
use njin_ecs::Entity;
use njin_schedule::{Phase, SystemOutput};
use std::{cell::RefCell, rc::Rc};
use {panels::Panels, toolkit::Toolkit, window::Window};

/// The inspector's switches and panels. It is in `ctx.state` from `Startup` on.
///
/// It starts closed, and stays so while the game is recorded or replayed.
pub struct Inspector {
    enabled: bool,
    open: bool,
    taped: bool,
    selected: Option<Entity>,
    panels: Panels,
    /// Made when it first opens. It is out of its place while the window is laid out.
    shown: Option<Box<(Toolkit, Window)>>,
}

impl Inspector {
    /// Whether it may open. At first, only in a debug build.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// Sets whether it may open. Without this a release build never shows it.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
    }

    /// Whether it is on the screen, or will be in the next frame.
    pub fn is_open(&self) -> bool {
        self.open && self.enabled && !self.taped
    }

    /// Opens or closes it, as its key does.
    pub fn set_open(&mut self, open: bool) {
        self.open = open;
    }

    /// The entity whose components it shows, which may have been despawned since.
    pub fn selected(&self) -> Option<Entity> {
        self.selected
    }

    /// Sets the entity whose components it shows.
    pub fn set_selected(&mut self, entity: Option<Entity>) {
        self.selected = entity;
    }

    /// Adds a tab, in place of any panel of the same title. While that tab shows, `show` is called
    /// once a frame, before the game's `PreUpdate` systems. It returns `()` or `Result`, and an
    /// error ends the game, as a system's does.
    pub fn add_panel<R: SystemOutput>(
        &mut self,
        title: &str,
        mut show: impl FnMut(&mut Context, &mut egui::Ui) -> R + 'static,
    ) {
        let show = move |ctx: &mut Context, ui: &mut egui::Ui| show(ctx, ui).into_result();
        self.panels.add(title, Rc::new(RefCell::new(show)));
    }

    /// Removes the panel of this title, if there is one.
    pub fn remove_panel(&mut self, title: &str) {
        self.panels.remove(title);
    }

    /// Each text that it last showed and its place, in logical pixels of the window: what a
    /// headless test needs to click on a panel.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.shown.iter().flat_map(|shown| shown.0.texts())
    }
}

/// The module that runs the inspector. `njin::create` has registered it.
pub fn module() -> Module {
    Module::new("njin.inspector", |systems| {
        systems.add(Phase::Startup, install);
        systems.add(Phase::PreUpdate, update);
        systems.on_event(paint);
    })
}

fn install(ctx: &mut Context) {
    ctx.state.insert(Inspector {
        enabled: cfg!(debug_assertions),
        open: false,
        taped: ctx.window.run_mode().recording || ctx.window.run_mode().replaying,
        selected: None,
        panels: Panels::default(),
        shown: None,
    });
}

fn update(ctx: &mut Context) -> Result {
    let key = ctx
        .state
        .try_get::<DebugKeys>()
        .and_then(|keys| keys.inspector);
    let Some(inspector) = ctx.state.try_get_mut::<Inspector>() else {
        return Ok(());
    };
    if inspector.enabled && is_pressed(&ctx.input, key, true) {
        let is_typing = inspector
            .shown
            .as_ref()
            .is_some_and(|shown| shown.0.is_typing());
        if inspector.taped {
            tracing::info!("the inspector stays closed while a game is recorded or replayed");
        } else if !is_typing || ctx.input.text().is_empty() {
            inspector.open = !inspector.open;
        }
    }
    if !inspector.is_open() {
        inspector.shown.iter_mut().for_each(|shown| shown.0.rest());
        return Ok(());
    }
    let mut shown = inspector.shown.take().unwrap_or_default();
    let ((toolkit, window), mut outcome) = (&mut *shown, Ok(()));
    toolkit.run(ctx, |ctx, ui| outcome = window.show(ctx, ui));
    if let Some(inspector) = ctx.state.try_get_mut::<Inspector>() {
        inspector.shown = Some(shown);
    }
    outcome
}

/// After the gizmos and the overlay, so that it lies over them.
fn paint(ctx: &mut Context, _: &FrameEnded) {
    let inspector = ctx.state.try_get_mut::<Inspector>();
    if let Some(shown) = inspector.and_then(|inspector| inspector.shown.as_mut()) {
        shown.0.paint(&mut ctx.draw);
    }
}
