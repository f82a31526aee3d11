//! `ctx.locale` in a game: its files, the player's choice, fonts and replays.

use crate::support::*;
use njin::prelude::*;
use std::fs;

const FILES: [(&str, &str); 2] = [
    ("locales/en.ftl", "hello = Hello"),
    ("locales/vi/game.ftl", "hello = Chào"),
];

fn hello(ctx: &mut Context) -> String {
    ctx.locale.text("hello").to_string()
}

#[test]
fn the_system_chooses_until_the_player_does_and_that_is_kept() -> Result {
    let (_folder, config) = with_files(&FILES);
    let config = config
        .size(480, 480)
        .system_languages("fr,vi-VN")
        .start_scene("settings");
    let app = || njin::create(config.clone()).register(SettingsScreen::new().module("settings"));
    let mut game = app().headless()?;
    game.context()
        .input
        .add_action("fire")
        .bind(MouseButton::Left);
    game.steps(2)?;
    assert_eq!(hello(game.context()), "Chào");
    assert!(game.context().state.get_mut::<Ui>().set_focus("Ngôn ngữ"));
    game.step()?;
    tap(&mut game, Key::Right);
    assert_eq!(game.context().state.get::<Ui>().focused(), Some("Language"));
    game.set_screen_reader(true);
    game.step()?;
    let rows = game.context().window.screen_reader().ok_or("no list")?;
    assert!(
        rows.iter().any(|row| row.value == "Left click"),
        "{rows:#?}"
    );
    game.finish()?;
    assert_eq!(hello(app().headless()?.context()), "Hello");
    Ok(())
}

#[test]
fn an_edit_is_shown_and_a_broken_one_keeps_the_old_words() -> Result {
    let (folder, config) = with_files(&FILES);
    let (mut game, file) = (
        empty(config.hot_reload(true)),
        folder.path().join("assets/locales/en.ftl"),
    );
    game.step()?;
    fs::write(&file, "hello = Hi")?;
    step_until(&mut game, |ctx| hello(ctx) == "Hi");
    fs::write(&file, "\nhello = {")?;
    step_until(&mut game, |ctx| {
        ctx.assets
            .reload_errors()
            .any(|it| it.to_string().contains("en.ftl:2"))
    });
    assert_eq!(hello(game.context()), "Hi");
    Ok(())
}

#[test]
fn a_language_has_its_own_font_even_in_a_themed_menu() -> Result {
    let (folder, config) = with_files(&[FILES[0], ("locales/vi.ftl", "njin-font = boxes.ttf")]);
    let boxes = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../crates/render/tests/pixels/fonts/"
    );
    fs::copy(
        format!("{boxes}boxes.ttf"),
        folder.path().join("assets/boxes.ttf"),
    )?;
    let mut game = start(config.size(480, 270), |systems| {
        systems.add(Phase::PostRender, |ctx| {
            Panel::hud(Anchor::TopLeft).show(ctx, |ui, _| _ = ui.label("a a a a a a"));
        });
    });
    let font = game.context().assets.font(format!("{boxes}blocks.ttf"))?;
    game.context()
        .state
        .get_mut::<Ui>()
        .set_theme(Theme::new().font(font).text_size(20.0));
    let mut widths = |language| {
        game.context().locale.set_language(language).unwrap();
        game.step().unwrap();
        let ctx = game.context();
        let label = ctx.state.get::<Ui>().find("a a a a a a").unwrap();
        [
            label,
            ctx.draw
                .text("a a a a a a", Vec2::ZERO)
                .size(20.0)
                .measure(),
        ]
        .map(|it| it.width)
    };
    assert!(!widths("en").contains(&110.0));
    assert_eq!(widths("vi"), [110.0; 2]);
    Ok(())
}

#[test]
fn a_replay_has_the_language_and_the_date_of_its_recording() -> Result {
    let (folder, config) = with_files(&FILES);
    let path = folder.path().join("test.replay");
    let mut game = njin::create(config.clone().system_languages("vi"))
        .record(&path)
        .headless()?;
    game.set_unix_time(1234);
    game.steps(2)?;
    game.finish()?;
    let mut played = Replay::open(&path)?.play(njin::create(config))?;
    assert_eq!(hello(played.context()), "Chào");
    assert_eq!(played.context().window.unix_time(), 1234);
    Ok(())
}
