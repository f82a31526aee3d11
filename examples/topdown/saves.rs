//! Saving and continuing. The prefabs say what is `Saved`, and each module registers its own types.

use crate::{knight, world::GateOpened};
use njin::{data::Loaded, prelude::*};

const SLOT: &str = "night";

/// What to tell the player about the last load, and the real time until which to show it.
#[derive(Clone)]
struct Notice(&'static str, f64);

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_state::<Notice>();
    systems.on_enter(crate::ENDING, forget);
    systems.on_event(save_at_gates);
    systems.on_event(|ctx: &mut Context, loaded: &Loaded| {
        if loaded.fallback.is_some() {
            notify(ctx, "The last save was damaged. This is the one before.");
        }
    });
    systems.add(Phase::PostRender, show_notice);
}

fn save_at_gates(ctx: &mut Context, _: &GateOpened) {
    if knight::is_alive(ctx) {
        save(ctx);
    }
}

pub(crate) fn exists(ctx: &Context) -> bool {
    ctx.has_save(SLOT)
}

/// A full disk is no reason to end the game.
pub(crate) fn save(ctx: &mut Context) {
    if let Err(error) = ctx.save(SLOT) {
        warn!("{error}");
        notify(ctx, "The game could not be saved");
    }
}

pub(crate) fn load(ctx: &mut Context) {
    if let Err(error) = ctx.load(SLOT) {
        warn!("{error}");
        notify(ctx, "The saved game cannot be read");
    }
}

pub(crate) fn forget(ctx: &mut Context) {
    if let Err(error) = ctx.delete_save(SLOT) {
        warn!("{error}");
    }
}

fn notify(ctx: &mut Context, text: &'static str) {
    ctx.state.insert(Notice(text, ctx.time.elapsed() + 4.0));
}

fn show_notice(ctx: &mut Context) {
    if let Some(&Notice(text, until)) = ctx.state.try_get()
        && ctx.time.elapsed() < until
    {
        let at = ctx.window.size() * vec2(0.5, 0.9);
        let line = ctx.draw.text(text, at).size(12.0).align(Align::Center);
        line.color(crate::hud::GOLD);
    }
}
