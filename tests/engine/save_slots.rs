//! What a menu shows of a save, and reading pixels back.

use crate::support::*;
use njin::{prelude::*, render::Pixels};

fn game(config: Config) -> Result<Headless> {
    let app = app(
        config
            .size(480, 270)
            .background(Color::BLUE)
            .start_scene("play"),
        |systems| {
            systems.on_enter("play", |ctx| {
                _ = ctx
                    .world
                    .spawn((Transform::IDENTITY, Name("hero".into()), Saved))
            });
            let hud = |ctx: &mut Context| {
                _ = ctx.draw.rect(Rect::new(0.0, 0.0, 480.0, 270.0), Color::RED)
            };
            systems.add(Phase::PostRender, hud);
        },
    );
    let info = |_: &mut Context| SaveInfo::new("The inn").detail("day", 3);
    app.register_all([
        SaveScreen::saving(info).module("save"),
        SaveScreen::loading().module("load"),
    ])
    .headless()
}

fn hero_x(game: &mut Headless) -> &mut f32 {
    let hero = game.context().find_entity("hero").unwrap();
    &mut game
        .context()
        .world
        .get_mut::<Transform>(hero)
        .unwrap()
        .into_inner()
        .position
        .x
}

#[test]
fn a_save_has_details_and_a_thumbnail_without_the_hud() -> Result {
    let (_folder, config) = with_files(&[]);
    let mut saver = game(config.clone())?;
    saver.set_unix_time(5000);
    saver.step()?;
    saver
        .context()
        .save_with("slot", SaveInfo::new("The inn").detail("day", 3))?;
    saver.step()?;

    let mut game = game(config)?;
    let ctx = game.context();
    let info = ctx.save_info("slot")?.ok_or("no info")?;
    assert_eq!(
        (&*info.title, &*info.details["day"], info.saved_at),
        ("The inn", "3", 5000)
    );
    let thumbnail = ctx.save_thumbnail("slot")?.ok_or("no thumbnail")?;
    assert_eq!(
        (thumbnail.size(), thumbnail.pixel(9, 9)),
        (uvec2(320, 180), BLUE)
    );
    assert_eq!(ctx.list_saves()?, ["slot"]);
    ctx.delete_save("slot")?;
    assert!(ctx.save_info("slot")?.is_none() && ctx.save_thumbnail("slot")?.is_none());
    Ok(())
}

#[test]
fn the_screens_ask_before_replacing_and_load_what_was_saved() -> Result {
    let (_folder, config) = with_files(&[]);
    let mut game = game(config)?;
    game.context().scenes.push("save");
    game.steps(2)?;
    for (x, answer) in [(1.0, None), (2.0, Some("Replace")), (3.0, Some("Cancel"))] {
        *hero_x(&mut game) = x;
        click(&mut game, "Slot 2");
        answer
            .into_iter()
            .for_each(|answer| click(&mut game, answer));
    }
    click(&mut game, "Back");
    game.context().scenes.push("load");
    game.steps(2)?;
    assert_eq!(game.context().state.get::<Ui>().focused(), Some("Slot 2"));
    tap(&mut game, Key::Enter);
    assert!(game.context().scenes.stack().eq(["play"]));
    assert_eq!(*hero_x(&mut game), 2.0);
    Ok(())
}

#[test]
fn a_render_target_is_read_back() -> Result {
    let mut game = empty(config());
    let (ctx, (sender, images)) = (game.context(), std::sync::mpsc::channel());
    let target = ctx
        .assets
        .graphics
        .add_target(5, 3, TextureOptions::new())?;
    ctx.draw.clear_target(target, Color::GREEN);
    for texture in [target, Texture::WHITE] {
        let sender = sender.clone();
        ctx.window
            .read_pixels(Pixels::Target(texture), move |image| _ = sender.send(image));
    }
    game.step()?;
    let (good, bad): (Vec<_>, Vec<_>) = images.try_iter().partition(Result::is_ok);
    assert_eq!((good.len(), bad.len()), (1, 1));
    assert!(
        good.iter()
            .flatten()
            .all(|image| image.pixels() == [GREEN; 15])
    );
    Ok(())
}
