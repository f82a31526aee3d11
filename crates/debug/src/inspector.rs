//! A window on the running game: its entities, state and systems, and panels of your own.

mod backend;
mod entities;
mod fields;
mod input;
mod painter;
mod panels;
mod properties;
mod rows;
mod systems;
mod window;

pub use egui;

use crate::{DebugKeys, keys::is_pressed};
use njin_app::{Context, FrameEnded, Module, SnapshotSystems};
use njin_core::{Rect, Result};
use njin_ecs::Entity;
use njin_schedule::{Phase, SystemOutput};
use std::{cell::RefCell, rc::Rc};
use {backend::EguiBackend, panels::Panels, window::Window};

/// The inspector's switches and panels. It is in `ctx.state` from `Startup` on.
///
/// It starts closed, and stays so while the game is recorded or replayed.
pub struct Inspector {
    enabled: bool,
    open: bool,
    locked_by_replay: bool,
    selected: Option<Entity>,
    panels: Panels,
    /// Made when the inspector first opens, and taken out while its window is laid out.
    shown: Option<Box<(EguiBackend, Window)>>,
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
        self.open && self.enabled && !self.locked_by_replay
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

    /// Each text that it last showed, with its rectangle in logical pixels of the window. A
    /// headless test uses these to click on a panel.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.shown.iter().flat_map(|shown| shown.0.texts())
    }
}

/// The module that runs the inspector. `njin::create` has registered it.
pub fn module() -> Module {
    Module::new("njin.inspector", |systems| {
        systems.snapshot_keep::<Inspector>();
        systems.add(Phase::Startup, install);
        systems.add(Phase::PreUpdate, update);
        systems.on_event(paint);
    })
}

fn install(ctx: &mut Context) {
    ctx.state.insert(Inspector {
        enabled: cfg!(debug_assertions),
        open: false,
        locked_by_replay: ctx.window.run_mode().recording || ctx.window.run_mode().replaying,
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
    if ctx.window.run_mode().online {
        // An edit would reach only this machine's game.
        inspector.open = false;
    } else if inspector.enabled && is_pressed(&ctx.input, key, true) {
        let is_typing = inspector
            .shown
            .as_ref()
            .is_some_and(|shown| shown.0.is_typing());
        if inspector.locked_by_replay {
            tracing::info!("the inspector stays closed while a game is recorded or replayed");
        } else if !is_typing || ctx.input.text().is_empty() {
            inspector.open = !inspector.open;
        }
    }
    if !inspector.is_open() {
        if let Some(shown) = &mut inspector.shown {
            shown.0.suspend();
        }
        return Ok(());
    }
    let mut shown = inspector.shown.take().unwrap_or_default();
    let ((backend, window), mut outcome) = (&mut *shown, Ok(()));
    backend.run(ctx, |ctx, ui| outcome = window.show(ctx, ui));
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
