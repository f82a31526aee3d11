//! The title, the pause menu, game over and the ending. Their pictures are in `assets/scenes`.

use crate::upgrades::{Progress, Tally};
use crate::{ENDING, GAME_OVER, PAUSE, PLAY, SETTINGS, TITLE, hud, knight, saves};
use njin::prelude::*;

/// Present while the title asks whether to replace the saved game.
#[derive(Clone)]
struct Confirming;

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_state::<Confirming>();
    let on_top = |ctx: &Context| !ctx.scenes.is_covered();
    systems.add(Phase::Startup, style);
    systems.add(Phase::Update, open_pause).in_scene(PLAY);
    systems
        .add(Phase::PostRender, title)
        .in_scene(TITLE)
        .run_if(on_top);
    systems
        .add(Phase::PostRender, pause)
        .in_scene(PAUSE)
        .run_if(on_top);
    systems
        .add(Phase::PostRender, game_over)
        .in_scene(GAME_OVER);
    systems.add(Phase::PostRender, ending).in_scene(ENDING);
}

fn style(ctx: &mut Context) -> Result {
    let assets = &mut ctx.assets;
    let theme = Theme::new()
        .text_color(hud::LIGHT)
        .accent(hud::GOLD)
        .panel(Skin::nine_slice(assets.texture("art/panel.png")?, 8.0))
        .button(Skin::nine_slice(assets.texture("art/button.png")?, 5.0))
        .focused(Skin::nine_slice(
            assets.texture("art/button_focused.png")?,
            5.0,
        ))
        .pressed(Skin::nine_slice(
            assets.texture("art/button_pressed.png")?,
            5.0,
        ))
        .move_sound(assets.sound("audio/menu_move.wav")?)
        .accept_sound(assets.sound("audio/menu_confirm.wav")?);
    ctx.state.get_mut::<Ui>().set_theme(theme);
    ctx.audio.set_bus_volume(Bus::Music, 0.7);
    Ok(())
}

fn title(ctx: &mut Context) {
    let panel = Panel::menu()
        .framed(false)
        .width(120.0)
        .offset(vec2(-80.0, 30.0));
    panel.show(ctx, |ui, ctx| {
        let has_save = saves::exists(ctx);
        if has_save && ui.button("Continue") {
            saves::load(ctx);
        }
        if ui.button("Begin") {
            match has_save {
                true => ctx.state.insert_scoped(Confirming),
                false => ctx.scenes.fade(PLAY),
            }
        }
        if ui.button("Settings") {
            ctx.scenes.push(SETTINGS);
        }
        if ui.button("Quit") {
            ctx.quit();
        }
    });
    if ctx.state.contains::<Confirming>() {
        confirm_new_game(ctx);
    }
}

fn confirm_new_game(ctx: &mut Context) {
    let popup = Panel::popup().title("Replace the saved game?");
    popup.show(ctx, |ui, ctx| {
        let (keep, replace) = ui.row(|ui| (ui.button("Keep"), ui.button("Replace")));
        if replace {
            saves::forget(ctx);
            ctx.scenes.fade(PLAY);
        }
        if keep || replace || ui.back() {
            ctx.state.remove::<Confirming>();
        }
    });
}

fn open_pause(ctx: &mut Context) {
    if ctx.input.just_pressed("pause") && !ctx.scenes.is_fading() && knight::is_alive(ctx) {
        ctx.scenes.push(PAUSE);
    }
}

fn pause(ctx: &mut Context) {
    Panel::menu()
        .title("Paused")
        .dim(true)
        .width(140.0)
        .show(ctx, |ui, ctx| {
            if ui.button("Resume") || ui.back() || ctx.input.just_pressed("pause") {
                ctx.scenes.pop();
            }
            if ui.button("Settings") {
                ctx.scenes.push(SETTINGS);
            }
            if ui.button("Save and leave") {
                saves::save(ctx);
                ctx.scenes.fade(TITLE);
            }
        });
}

fn game_over(ctx: &mut Context) {
    Panel::menu()
        .title("The night takes you")
        .dim(true)
        .show(ctx, |ui, ctx| {
            let Tally { level, slain } = ctx.state.get::<Progress>().tally();
            ui.label(format_args!("Level {level}, {slain} slain"))
                .color(hud::DIM);
            if ui.button("Try again") {
                match saves::exists(ctx) {
                    true => saves::load(ctx),
                    false => ctx.scenes.fade(PLAY),
                }
            }
            if ui.button("Title") {
                ctx.scenes.fade(TITLE);
            }
        });
}

fn ending(ctx: &mut Context) {
    Panel::menu()
        .title("Dawn")
        .offset(vec2(-90.0, 0.0))
        .show(ctx, |ui, ctx| {
            let Tally { level, slain } = ctx.state.get::<Tally>();
            ui.label(
                "The bell falls silent. The dead sleep at last, and a young knight walks home.",
            )
            .width(190.0);
            ui.label(format_args!("Level {level}, {slain} laid to rest"))
                .color(hud::GOLD);
            if ui.button("The end") {
                ctx.scenes.fade(TITLE);
            }
        });
}
