//! Fades between scenes, and scenes that come from a source.

use crate::support::{BLACK, Log, RED, config, logged, ms};
use njin::{app::SceneSource, prelude::*};

const WHITE: [u8; 4] = [255; 4];

/// White scenes, in "a".
fn in_a() -> (Headless, Log) {
    let config = config().start_scene("a").background(Color::WHITE);
    let (game, log) = logged(config, |systems, log| {
        for name in ["a", "b", "c"] {
            systems.on_enter(name, log.note(format!("+{name}")));
            systems.on_exit(name, log.note(format!("-{name}")));
        }
    });
    log.take();
    (game, log)
}

#[track_caller]
fn assert_grey(game: &mut Headless, expected: u8) {
    let [grey, ..] = game.screenshot().unwrap().pixel(0, 0);
    assert!(grey.abs_diff(expected) <= 1, "{grey} is not {expected}");
}

#[test]
fn a_fade_goes_to_black_in_350_ms_switches_and_comes_back_in_350_ms() -> Result {
    let (mut game, log) = in_a();
    game.context().scenes.fade("b");
    assert!(game.context().scenes.is_fading());
    for grey in [170, 85, 0] {
        game.steps(7)?;
        assert_grey(&mut game, grey);
    }
    assert_eq!(log.take(), "");
    game.step()?;
    assert_eq!(log.take(), "-a +b");
    assert_grey(&mut game, 0);
    for grey in [85, 170, 255] {
        assert!(game.context().scenes.is_fading());
        game.steps(7)?;
        assert_grey(&mut game, grey);
    }
    assert!(!game.context().scenes.is_fading());
    Ok(())
}

#[test]
fn a_fade_runs_in_real_time_and_a_slow_load_does_not_eat_the_fade_in() -> Result {
    let (mut game, log) = in_a();
    game.context().time.set_paused(true);
    game.context().scenes.fade_restart();
    game.step_by(ms(350))?;
    game.step()?;
    assert_eq!(log.take(), "-a +a");
    game.step_by(ms(5000))?;
    assert_grey(&mut game, 255 / 21);
    Ok(())
}

#[test]
fn a_fade_covers_the_topmost_layer_of_the_screen_in_its_own_colour() -> Result {
    for y_sorted in [false, true] {
        let (mut game, _) = logged(config().start_scene("a"), |systems, _| {
            let paint = |ctx: &mut Context| {
                let low = Rect::new(0.0, 9.0, 64.0, 39.0);
                ctx.draw.rect(low, Color::WHITE).layer(i16::MAX);
            };
            systems.add(Phase::PostRender, paint).in_scene("a");
        });
        let ctx = game.context();
        ctx.draw.set_y_sort(i16::MAX, y_sorted);
        game.step()?;
        let image = game.screenshot()?;
        assert_eq!([image.pixel(0, 0), image.pixel(63, 47)], [BLACK, WHITE]);
        let scenes = &mut game.context().scenes;
        scenes.set_fade_color(Color::RED);
        scenes.set_fade_seconds(0.0, 1.0);
        scenes.fade_restart();
        game.step()?;
        let image = game.screenshot()?;
        assert_eq!([image.pixel(0, 0), image.pixel(63, 47)], [RED, RED]);
    }
    Ok(())
}

#[test]
fn asking_for_the_same_fade_every_frame_switches_once_and_on_time() -> Result {
    let (mut game, log) = in_a();
    for frame in 1..=43 {
        game.context().scenes.fade("b");
        game.step()?;
        assert_eq!(log.take(), if frame == 22 { "-a +b" } else { "" });
    }
    assert!(!game.context().scenes.is_fading());
    Ok(())
}

#[test]
fn a_later_fade_takes_over_from_where_the_picture_is() -> Result {
    let (mut game, log) = in_a();
    game.context().scenes.fade("b");
    game.steps(14)?;
    game.context().scenes.fade_with("c", 7_u8);
    game.steps(8)?;
    assert_eq!(log.take(), "-a +c");
    assert_eq!(*game.context().state.get::<u8>(), 7);
    game.steps(14)?;
    game.context().scenes.fade("a");
    game.steps(7)?;
    assert_grey(&mut game, 85);
    game.steps(8)?;
    assert_eq!(log.take(), "-c +a");
    Ok(())
}

#[test]
fn a_plain_switch_or_a_fade_to_the_current_scene_calls_a_fade_off() -> Result {
    for (plain, expected) in [(true, "-a +c"), (false, "")] {
        let (mut game, log) = in_a();
        game.context().scenes.fade("b");
        game.steps(14)?;
        match plain {
            true => game.context().scenes.set("c"),
            false => game.context().scenes.fade("a"),
        }
        game.steps(7)?;
        assert_grey(&mut game, 170);
        game.steps(60)?;
        assert_eq!(log.take(), expected);
    }
    Ok(())
}

#[test]
fn a_menu_pushed_during_a_faded_restart_neither_stops_it_nor_is_restarted() -> Result {
    let (mut game, log) = in_a();
    game.context().scenes.fade_restart();
    game.steps(5)?;
    game.context().scenes.push("b");
    game.steps(16)?;
    assert_eq!((&*log.take(), game.context().time.delta()), ("+b", 0.0));
    game.step()?;
    assert_eq!(log.take(), "-b -a +a");
    assert!(game.context().time.delta() > 0.0);
    Ok(())
}

#[test]
fn a_menu_can_pop_itself_and_restart_what_it_covered() -> Result {
    let (mut game, log) = in_a();
    game.context().scenes.push("b");
    game.step()?;
    game.context().scenes.pop();
    game.context().scenes.fade_restart();
    game.steps(22)?;
    assert_eq!(log.take(), "+b -b -a +a");
    Ok(())
}

/// Has the scenes "b", "extra" and "broken".
struct Source(Log);

impl SceneSource for Source {
    fn names(&self, _: &Context) -> Vec<String> {
        ["b", "extra", "broken"].map(String::from).into()
    }

    fn prepare(
        &self,
        _: &mut Context,
        name: &str,
    ) -> Result<Option<Box<dyn FnOnce(&mut Context) -> Result>>> {
        let log = self.0.clone();
        match name {
            "broken" => Err("it is broken".into()),
            "b" | "extra" => {
                log.push("prepare");
                Ok(Some(Box::new(move |ctx| {
                    ctx.later.spawn(Transform::IDENTITY);
                    log.push("fill");
                    Ok(())
                })))
            }
            _ => Ok(None),
        }
    }
}

fn with_source() -> (Headless, Log) {
    let (mut game, log) = in_a();
    game.context().scenes.add_source(Source(log.clone()));
    (game, log)
}

#[test]
fn a_source_prepares_before_the_exit_and_fills_its_scene_before_the_enter_hooks() -> Result {
    let (mut game, log) = with_source();
    game.context().scenes.set("b");
    game.step()?;
    assert_eq!(log.take(), "prepare -a fill +b");
    game.context().scenes.restart();
    game.step()?;
    assert_eq!(log.take(), "prepare -b fill +b");
    game.context().scenes.push("extra");
    game.step()?;
    assert_eq!(log.take(), "prepare fill");
    assert_eq!(game.context().world.len(), 2);
    Ok(())
}

#[test]
fn the_error_about_an_unknown_scene_lists_those_of_sources_too() {
    for (name, message) in [
        ("broken", "it is broken"),
        (
            "typo",
            r#"there is no scene "typo"; the known ones are ["a", "b", "c", "extra", "broken"]"#,
        ),
    ] {
        let (mut game, _) = with_source();
        game.context().scenes.fade(name);
        assert_eq!(game.steps(22).unwrap_err().to_string(), message);
    }
}
