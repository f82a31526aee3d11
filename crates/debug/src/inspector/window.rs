//! The inspector's window and its tabs.

use super::properties::{PropertyEditor, Subject};
use super::{Inspector, entities::EntityList, rows::label, systems};
use egui::{Align2, ScrollArea, Ui};
use njin_app::Context;
use njin_core::Result;

const MARGIN: f32 = 8.0;
const SIZE: egui::Vec2 = egui::vec2(330.0, 620.0);

#[derive(Clone, Default, PartialEq)]
enum Tab {
    #[default]
    Entities,
    State,
    Systems,
    Panel(String),
}

#[derive(Default)]
pub(super) struct Window {
    tab: Tab,
    entities: EntityList,
    properties: PropertyEditor,
}

impl Window {
    /// The error is that of a game's panel.
    pub(super) fn show(&mut self, ctx: &mut Context, root: &mut Ui) -> Result {
        let (room, mut open) = (root.max_rect().shrink(MARGIN), true);
        let shown = egui::Window::new("Inspector")
            .open(&mut open)
            .fade_in(false)
            .pivot(Align2::RIGHT_TOP)
            .default_pos(room.right_top())
            .default_size(SIZE.min(room.size()).max(egui::Vec2::ZERO))
            .show(root.ctx(), |ui| self.contents(ctx, ui));
        if !open && let Some(inspector) = ctx.state.try_get_mut::<Inspector>() {
            inspector.set_open(false);
        }
        shown.and_then(|shown| shown.inner).unwrap_or(Ok(()))
    }

    fn contents(&mut self, ctx: &mut Context, ui: &mut Ui) -> Result {
        let inspector = ctx.state.get::<Inspector>();
        let mut selected = inspector.selected;
        if matches!(&self.tab, Tab::Panel(title) if inspector.panels.get(title).is_none()) {
            self.tab = Tab::Entities;
        }
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.tab, Tab::Entities, "Entities");
            ui.selectable_value(&mut self.tab, Tab::State, "State");
            ui.selectable_value(&mut self.tab, Tab::Systems, "Systems");
            for title in inspector.panels.titles() {
                ui.selectable_value(&mut self.tab, Tab::Panel(title.into()), title);
            }
        });
        ui.separator();
        let subject = match &self.tab {
            Tab::Entities => {
                self.entities.show(ctx, ui, &mut selected);
                ui.separator();
                ui.strong(selected.map_or("Select an entity".into(), |it| label(ctx, it)));
                let alive = selected.filter(|&entity| ctx.world.contains(entity));
                alive.map(Subject::Entity)
            }
            Tab::State => Some(Subject::State),
            Tab::Systems => {
                systems::show(ctx, ui);
                return Ok(());
            }
            Tab::Panel(title) => {
                let area = ScrollArea::both().id_salt(("panel", title));
                let show = inspector.panels.get(title);
                let panel = |ui: &mut Ui| show.map_or(Ok(()), |show| show.borrow_mut()(ctx, ui));
                let outcome = area.auto_shrink(false).show(ui, panel).inner;
                return outcome.map_err(|error| format!("the panel `{title}`: {error}").into());
            }
        };
        let followed = subject.and_then(|subject| self.properties.show(ctx, ui, subject));
        if followed.is_some() {
            self.tab = Tab::Entities;
        }
        // Keeps the window's size when there is little to show.
        ui.take_available_space();
        ctx.state.get_mut::<Inspector>().selected = followed.or(selected);
        Ok(())
    }
}
