//! The systems, in the order in which they run.

use crate::overlay::table::short_name;
use egui::{CollapsingHeader, ScrollArea, Ui};
use njin_app::Context;
use njin_schedule::{Role, SystemInfo};

pub(super) fn show(ctx: &Context, ui: &mut Ui) {
    let mut groups: Vec<(String, Vec<&SystemInfo>)> = Vec::new();
    for system in ctx.profiler.systems() {
        let title = match system.role() {
            Role::System(phase) => phase.to_string(),
            Role::EnterHook => "On entering a scene".into(),
            Role::ExitHook => "On leaving a scene".into(),
            Role::Listener => "On an event".into(),
            _ => continue,
        };
        match groups.iter_mut().find(|(other, _)| *other == title) {
            Some((_, systems)) => systems.push(system),
            None => groups.push((title, vec![system])),
        }
    }
    let area = ScrollArea::both().id_salt("systems").auto_shrink(false);
    area.show(ui, |ui| {
        for (title, systems) in groups {
            // Startup is long, with a system for each named type, and it is over.
            let header = CollapsingHeader::new(&title).default_open(title != "Startup");
            header.show(ui, |ui| systems.iter().for_each(|system| row(ui, system)));
        }
    });
}

fn row(ui: &mut Ui, system: &SystemInfo) {
    ui.horizontal(|ui| {
        ui.weak(system.module());
        ui.label(short_name(system.name()))
            .on_hover_text(system.name());
        for scene in system.scenes() {
            ui.weak(format!("in {scene}"));
        }
    });
}
