//! The title, the pause menu, the settings and the ending.

use crate::feedback::Comfort;
use crate::hud::{CREAM, Clock, GOLD, INK, shadowed};
use crate::trail::{self, Progress, SLOT, Stage};
use crate::{ENDING, PAUSE, PLAY, SETTINGS, TITLE};
use njin::{data::Loaded, prelude::*};

/// Present once the saved game has failed to load.
#[derive(Clone)]
struct LoadFailed;

/// Present while the title asks whether to replace the saved game.
#[derive(Clone)]
struct Confirming;

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_state::<LoadFailed>();
    systems.snapshot_state::<Confirming>();
    systems.on_event(tell_of_fallback);
    systems.add(Phase::Startup, style);
    systems.on_enter(TITLE, play_theme);
    systems.on_enter(ENDING, play_theme);
    systems.on_enter(ENDING, trail::forget_save);
    systems.add(Phase::Update, pause).in_scene(PLAY);
    systems.add(Phase::PostRender, title).in_scene(TITLE);
    systems.add(Phase::PostRender, paused).in_scene(PAUSE);
    systems.add(Phase::PostRender, ending).in_scene(ENDING);
}

pub(crate) fn settings_screen() -> SettingsScreen {
    SettingsScreen::new()
        .action("move_left", "Left")
        .action("move_right", "Right")
        .action("move_down", "Drop")
        .action("jump", "Jump")
        .action("pause", "Pause")
        .rows(|ui, ctx| {
            let comfort = ctx.settings.get_mut::<Comfort>();
            ui.toggle("Screen shake", &mut comfort.shake);
            ui.toggle("Rumble", &mut comfort.rumble);
        })
}

fn style(ctx: &mut Context) -> Result {
    let assets = &mut ctx.assets;
    let theme = Theme::new()
        .text_color(CREAM)
        .accent(GOLD)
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
        .field(Skin::color(INK))
        .move_sound(assets.sound("audio/menu_move.wav")?)
        .accept_sound(assets.sound("audio/menu_confirm.wav")?)
        .back_sound(assets.sound("audio/menu_move.wav")?);
    ctx.state.get_mut::<Ui>().set_theme(theme);
    Ok(())
}

fn play_theme(ctx: &mut Context) -> Result {
    let music = ctx.assets.music("audio/title.ogg")?;
    if ctx.audio.current_music() != Some(music) {
        ctx.audio.crossfade_music(music, 1.0);
    }
    Ok(())
}

fn title(ctx: &mut Context) -> Result {
    ctx.draw
        .sprite(ctx.assets.texture("art/logo.png")?, vec2(240.0, 62.0));
    if ctx.state.contains::<LoadFailed>() {
        shadowed(
            &mut ctx.draw,
            "The saved game cannot be read",
            vec2(240.0, 255.0),
            12.0,
            GOLD,
        );
    }
    let menu = Panel::menu()
        .framed(false)
        .width(120.0)
        .offset(vec2(0.0, 34.0));
    menu.show(ctx, |ui, ctx| {
        if ctx.has_save(SLOT)
            && ui.button("Continue")
            && let Err(error) = ctx.load(SLOT)
        {
            warn!("{error}");
            ctx.state.insert_scoped(LoadFailed);
        }
        if ui.button("New game") {
            match ctx.has_save(SLOT) {
                true => ctx.state.insert_scoped(Confirming),
                false => ctx.scenes.fade_with(PLAY, Progress::default()),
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
    Ok(())
}

fn confirm_new_game(ctx: &mut Context) {
    let popup = Panel::popup().title("Replace the saved game?");
    popup.show(ctx, |ui, ctx| {
        let (keep, replace) = ui.row(|ui| (ui.button("Keep"), ui.button("Replace")));
        if replace {
            ctx.scenes.fade_with(PLAY, Progress::default());
        }
        if keep || replace || ui.back() {
            ctx.state.remove::<Confirming>();
        }
    });
}

/// In place of the level's title.
fn tell_of_fallback(ctx: &mut Context, loaded: &Loaded) {
    if let (Some(_), Some(stage)) = (&loaded.fallback, ctx.state.try_get_mut::<Stage>()) {
        stage.title = "Back to an earlier save".into();
    }
}

fn pause(ctx: &mut Context) {
    if ctx.input.just_pressed("pause") && !ctx.scenes.is_fading() {
        ctx.scenes.push(PAUSE);
    }
}

fn paused(ctx: &mut Context) {
    Panel::menu()
        .title("Paused")
        .width(140.0)
        .dim(true)
        .show(ctx, |ui, ctx| {
            if ui.button("Resume") || ui.back() || ctx.input.just_pressed("pause") {
                ctx.scenes.pop();
            }
            if ui.button("Settings") {
                ctx.scenes.push(SETTINGS);
            }
            if ui.button("Save and leave") {
                trail::save(ctx);
                ctx.scenes.fade(TITLE);
            }
        });
}

fn ending(ctx: &mut Context) {
    let menu = Panel::menu().title("The beacon is lit").width(190.0);
    menu.offset(vec2(-104.0, -8.0)).show(ctx, |ui, ctx| {
        let totals = ctx.state.get::<Progress>();
        ui.label("Every traveller in the valley will find the way home tonight.")
            .width(180.0);
        ui.space(4.0);
        let all = totals.embers + totals.missed;
        ui.label(format_args!("Embers: {} of {all}", totals.embers))
            .color(GOLD);
        ui.label(format_args!("Stomps: {}", totals.stomps));
        ui.label(format_args!("Falls: {}", totals.falls));
        ui.label(format_args!("Time: {}", Clock(totals.seconds)));
        ui.space(4.0);
        if ui.button("Back to the title") {
            ctx.scenes.fade(TITLE);
        }
    });
}
