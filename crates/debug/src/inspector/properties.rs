//! The named components of one entity, or the named state, as editable sections.

use super::fields::Fields;
use egui::{CollapsingHeader, Response, ScrollArea, Ui};
use njin_app::Context;
use njin_core::Result;
use njin_data::{DataContext, Value};
use njin_ecs::Entity;

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub(super) enum Subject {
    Entity(Entity),
    State,
}

impl Subject {
    fn read(self, ctx: &Context) -> Vec<(String, Result<Value>)> {
        let names = match self {
            Self::Entity(_) => ctx.component_names(),
            Self::State => ctx.state_names(),
        };
        let read = |name: String| {
            let value = match self {
                Self::Entity(entity) => ctx.read_component(entity, &name),
                Self::State => ctx.read_state(&name),
            };
            Some((name, value.transpose()?))
        };
        names.into_iter().filter_map(read).collect()
    }

    fn write(self, ctx: &mut Context, name: &str, value: &Value) -> Result {
        match self {
            Self::Entity(entity) => ctx.write_component(entity, name, value),
            Self::State => ctx.write_state(name, value),
        }
    }
}

struct EditError {
    subject: Subject,
    name: String,
    cause: String,
}

#[derive(Default)]
pub(super) struct PropertyEditor {
    /// The last edit, if it was refused.
    error: Option<EditError>,
    followed: Option<Entity>,
}

impl PropertyEditor {
    /// Returns the entity that the user has followed a reference to.
    pub(super) fn show(
        &mut self,
        ctx: &mut Context,
        ui: &mut Ui,
        subject: Subject,
    ) -> Option<Entity> {
        self.error.take_if(|error| error.subject != subject);
        let values = subject.read(ctx);
        if values.is_empty() {
            ui.weak("Nothing named: see register_component and register_state.");
        }
        ScrollArea::both()
            .id_salt(subject)
            .auto_shrink(false)
            .show(ui, |ui| {
                for (name, value) in values {
                    // Ids that depend on nothing else, so that typing stays in its field when another
                    // component comes or goes, and never lands on another entity.
                    let scope = egui::UiBuilder::new().scope_id(egui::Id::unique((subject, &name)));
                    ui.scope_builder(scope, |ui| match value {
                        Ok(value) => self.section(ctx, ui, subject, &name, value),
                        Err(error) => _ = error_label(ui, &error.to_string()),
                    });
                }
            });
        self.followed.take()
    }

    fn section(
        &mut self,
        ctx: &mut Context,
        ui: &mut Ui,
        subject: Subject,
        name: &str,
        mut value: Value,
    ) {
        let is_marker =
            value == Value::None || value.as_table_mut().is_some_and(|fields| fields.is_empty());
        if is_marker {
            ui.indent(name, |ui| ui.label(name));
            return;
        }
        let followed = &mut self.followed;
        let header = CollapsingHeader::new(name).default_open(true);
        let shown = header.show(ui, |ui| Fields { ctx, followed }.edit(ui, &mut value));
        let is_edited = shown.body_returned == Some(true);
        if is_edited {
            self.error = subject
                .write(ctx, name, &value)
                .err()
                .map(|error| EditError {
                    subject,
                    name: name.into(),
                    cause: error.to_string(),
                });
        }
        if let Some(error) = self.error.as_ref().filter(|it| it.name == name) {
            let message = error_label(ui, &error.cause);
            if is_edited {
                message.scroll_to_me(None);
            }
        }
    }
}

fn error_label(ui: &mut Ui, cause: &str) -> Response {
    let text = egui::RichText::new(cause).color(ui.visuals().error_fg_color);
    ui.add(egui::Label::new(text).wrap())
}
