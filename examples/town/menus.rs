//! The title, the pause menu and the ending. Their pictures are in `assets/scenes`.

use crate::{ENDING, LOAD, PAUSE, SAVE, SETTINGS, TITLE, hero::Hero, story};
use njin::prelude::*;

/// What the title's field holds.
#[derive(Clone)]
struct TypedName(String);

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_state::<TypedName>();
    let on_top = |ctx: &Context| !ctx.scenes.is_covered() && !ctx.scenes.is_fading();
    systems.add(Phase::Startup, prepare);
    systems
        .add(Phase::PostRender, title)
        .in_scene(TITLE)
        .run_if(on_top);
    systems
        .add(Phase::PostRender, pause)
        .in_scene(PAUSE)
        .run_if(on_top);
    systems
        .add(Phase::PostRender, ending)
        .in_scene(ENDING)
        .run_if(on_top);
}

fn prepare(ctx: &mut Context) -> Result {
    let assets = &mut ctx.assets;
    let theme = Theme::new()
        .panel(
            Skin::color(Color::hex(0x241c38))
                .outline(Color::hex(0x8a6a52))
                .radius(12.0),
        )
        .button(Skin::color(Color::hex(0x3a2e55)))
        .move_sound(assets.sound("audio/move.wav")?)
        .accept_sound(assets.sound("audio/accept.wav")?);
    ctx.state.get_mut::<Ui>().set_theme(theme);
    ctx.state.insert(TypedName("An".into()));
    for icon in ["cake", "tea", "lantern", "heart", "parasol"] {
        ctx.draw
            .name_icon(icon, assets.texture(format!("art/{icon}.png"))?);
    }
    ctx.audio
        .crossfade_music(assets.music("audio/night.ogg")?, 1.0);

    let pictures = assets.list("art").into_iter();
    assets
        .preload::<Texture>(pictures.filter(|path| path.extension().is_some_and(|it| it == "png")));
    assets.preload::<Sound>(["audio/gift.wav", "audio/hit.wav"]);
    assets.preload::<Story>([story::STORY]);
    Ok(())
}

fn title(ctx: &mut Context) -> Result {
    if ctx.assets.is_preloading() {
        Panel::hud(Anchor::Center).show(ctx, |ui, ctx| {
            ui.label(ctx.locale.text("loading"));
            ui.bar(ctx.assets.preload_progress()).width(360.0);
        });
        return Ok(());
    }
    Panel::menu()
        .width(400.0)
        .offset(vec2(0.0, 60.0))
        .show(ctx, |ui, ctx| {
            let (TypedName(name), locale) = (ctx.state.get_mut(), &ctx.locale);
            let begins = ui
                .enabled(!name.trim().is_empty())
                .button(locale.text("new-game"));
            ui.text_field(locale.text("your-name"), name, 12);
            if begins {
                let name = name.trim().to_owned();
                story::begin(ctx, &name)?;
            }
            scene_buttons(ui, ctx, &[("njin-load", LOAD), ("njin-settings", SETTINGS)]);
            if ui.button(ctx.locale.text("quit")) {
                ctx.quit();
            }
            Ok(())
        })
}

fn pause(ctx: &mut Context) {
    Panel::menu().dim(true).width(340.0).show(ctx, |ui, ctx| {
        ui.title(ctx.locale.text("paused"));
        if ui.button(ctx.locale.text("resume")) || ui.back() || ctx.input.just_pressed("pause") {
            ctx.scenes.pop();
        }
        let screens = [
            ("njin-save", SAVE),
            ("njin-load", LOAD),
            ("njin-settings", SETTINGS),
        ];
        scene_buttons(ui, ctx, &screens);
        if ui.button(ctx.locale.text("to-title")) {
            ctx.scenes.fade(TITLE);
        }
    });
}

fn scene_buttons(ui: &mut Widgets, ctx: &mut Context, scenes: &[(&str, &str)]) {
    for &(label, scene) in scenes {
        if ui.id(scene).button(ctx.locale.text(label)) {
            ctx.scenes.push(scene);
        }
    }
}

fn ending(ctx: &mut Context) {
    Panel::menu().show(ctx, |ui, ctx| {
        let name = &ctx.state.get::<Hero>().name;
        ui.markup(ctx.locale.text("ending-text").arg("name", name))
            .width(460.0);
        if ui.button(ctx.locale.text("the-end")) {
            ctx.scenes.fade(TITLE);
        }
    });
}
