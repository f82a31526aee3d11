//! The window's pictures, minimum size and dropped files, without a window.

use crate::support::*;
use njin::input::InputEvent;
use njin::prelude::*;
use tempfile::TempDir;

#[test]
fn an_icon_or_cursor_that_cannot_be_used_is_an_error_that_names_the_key_and_the_file() -> Result {
    let folder = TempDir::new()?;
    Image::filled(1025, 4, Color::RED).save_png(folder.path().join("wide.png"))?;
    Image::filled(4, 4, Color::RED).save_png(folder.path().join("small.png"))?;
    std::fs::write(folder.path().join("text.png"), "text")?;
    let base = || config().assets(folder.path());
    for (config, start) in [
        (base().icon("gone.png"), "icon: cannot find gone.png"),
        (base().icon("text.png"), "icon: text.png: not a readable"),
        (
            base().icon("wide.png"),
            "icon: wide.png: an icon may have 1024 by",
        ),
        (
            base().cursor_image("wide.png"),
            "cursor_image: wide.png: a cursor may have 128 by",
        ),
        (
            base().cursor_image("small.png").cursor_hotspot(0, 4),
            "cursor_image: small.png: the hotspot [0, 4] is outside",
        ),
    ] {
        let error = njin::create(config).headless().err().unwrap().to_string();
        assert!(error.starts_with(start), "{error}");
    }
    Ok(())
}

#[test]
fn the_window_neither_opens_nor_is_set_below_its_minimum_size() -> Result {
    let mut game = empty(config().min_size(100, 20));
    assert_eq!(game.context().window.size(), vec2(100.0, 48.0));
    game.context().window.set_size(1, 1);
    game.step()?;
    assert_eq!(game.context().window.size(), vec2(100.0, 20.0));
    game.context().window.set_min_size(Some(uvec2(10, 30)));
    game.step()?;
    assert_eq!(game.context().window.size(), vec2(100.0, 30.0));
    Ok(())
}

#[test]
fn one_frame_and_one_tick_see_a_dropped_file() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        for phase in [Phase::FixedUpdate, Phase::Update] {
            systems.add(phase, log.watch(|ctx| ctx.input.dropped_files().len()));
        }
    });
    game.drop_file("map.tmx", "<map/>");
    game.step_by(ms(1))?;
    assert_eq!(log.take(), "1", "the frame has no tick");
    game.step_by(ms(34))?;
    assert_eq!(log.take(), "1 0 0");
    Ok(())
}

#[test]
fn the_motion_of_a_locked_cursor_is_in_screen_coordinates() -> Result {
    let mut game = empty(config().virtual_size(32, 24));
    for steps in [vec2(8.0, 0.0), Vec2::NAN, vec2(2.0, -4.0)] {
        game.send(InputEvent::MouseMotion(steps));
    }
    game.step()?;
    assert_eq!(game.context().input.cursor_delta(), vec2(5.0, -2.0));
    Ok(())
}

#[test]
fn leaving_fullscreen_through_the_desktop_is_saved_as_the_players_choice() -> Result {
    let folder = TempDir::new()?;
    let config = || config().fullscreen(true).user_folder(folder.path());
    let mut game = empty(config());
    game.set_fullscreen(false);
    game.step()?;
    game.finish()?;
    assert!(!empty(config()).context().window.is_fullscreen());
    Ok(())
}
