//! The list of entities.

use super::rows::{Row, Rows, label};
use egui::collapsing_header::paint_default_icon;
use egui::{ScrollArea, Sense, TextEdit, Ui};
use njin_app::Context;
use njin_ecs::{Children, Entity};

/// Deeper entities are indented no further, so that they stay in sight.
const MAX_INDENT: usize = 12;

#[derive(Default)]
pub(super) struct EntityList {
    filter: String,
    rows: Rows,
    revealed: Option<Entity>,
}

impl EntityList {
    pub(super) fn show(&mut self, ctx: &mut Context, ui: &mut Ui, selected: &mut Option<Entity>) {
        if std::mem::replace(&mut self.revealed, *selected) != *selected
            && let Some(entity) = *selected
        {
            self.rows.reveal(ctx, entity);
        }
        ui.horizontal(|ui| {
            let filter = TextEdit::singleline(&mut self.filter).hint_text("Filter");
            if ui.add(filter.desired_width(150.0)).changed() {
                self.rows.set_filter(&self.filter);
            }
            self.rows.advance(ctx);
            let (found, all) = (self.rows.shown().len(), ctx.world.len());
            ui.weak(match (self.rows.is_flat(), self.rows.is_searching()) {
                (false, _) => format!("{all} in all"),
                (true, true) => format!("{found} so far"),
                (true, false) => format!("{found} of {all}"),
            });
        });
        let (rows, mut toggled) = (self.rows.shown(), None);
        let height = ui.spacing().interact_size.y + 2.0;
        ScrollArea::vertical()
            .id_salt("entities")
            .auto_shrink(false)
            .max_height(ui.available_height() * 0.3)
            .show_rows(ui, height, rows.len(), |ui, range| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                for &row in &rows[range] {
                    ui.horizontal(|ui| {
                        ui.set_height(height);
                        if self.expander(ctx, ui, row) {
                            toggled = Some(row.entity);
                        }
                        ui.selectable_value(selected, Some(row.entity), label(ctx, row.entity));
                    });
                }
            });
        if let Some(entity) = toggled {
            self.rows.toggle(ctx, entity);
        }
    }

    /// Returns whether it was clicked.
    fn expander(&self, ctx: &Context, ui: &mut Ui, Row { entity, depth }: Row) -> bool {
        let side = ui.spacing().icon_width;
        ui.add_space(depth.min(MAX_INDENT) as f32 * side);
        let arrow = ui.allocate_response(egui::vec2(side, side), Sense::click());
        let is_parent = !self.rows.is_flat() && ctx.world.has::<Children>(entity);
        if is_parent {
            paint_default_icon(ui, f32::from(self.rows.is_expanded(entity)), &arrow);
        }
        is_parent && arrow.clicked()
    }
}
