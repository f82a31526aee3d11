//! The overlay's panels, and the profiler behind them.

mod gizmos;
mod keys;

use crate::support::{BLACK, RED, app, color, config, empty, ms, square, start};
use njin::{debug::Overlay, prelude::*};

/// Without the modules of optional features, such as physics, which would add to the rows.
fn alone(config: Config, setup: impl FnOnce(&mut Systems) + 'static) -> Headless {
    let modules = [njin::debug::module(), Module::new("test", setup)];
    let app = App::new(config).register_all(njin::builtin::modules());
    app.register_all(modules).headless().unwrap()
}

fn tap(game: &mut Headless, key: Key) -> Result {
    // A release build starts without it.
    let keys = game.context().state.get_mut::<njin::debug::DebugKeys>();
    keys.overlay.get_or_insert(Key::F12);
    game.press(key);
    game.release(key);
    game.step()
}

fn overlay(game: &mut Headless) -> &mut Overlay {
    game.context().state.get_mut()
}

fn show_all(game: &mut Headless) {
    overlay(game).set_shown(true);
    overlay(game).set_detailed(true);
}

/// The words of the panels' first line that starts with `name`, after the name.
fn row(game: &mut Headless, name: &str) -> Vec<String> {
    let panels = overlay(game).to_string();
    let found = panels
        .lines()
        .find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(' '));
    let found = found.unwrap_or_else(|| panic!("no {name} in {panels}"));
    found.split_whitespace().map(String::from).collect()
}

fn calls(game: &mut Headless, name: &str) -> String {
    row(game, name).into_iter().nth_back(1).unwrap()
}

/// The first column of the picture that is not all black.
fn left_edge(image: &Image) -> Option<u32> {
    (0..image.width()).find(|x| (0..image.height()).any(|y| image.pixel(*x, y) != BLACK))
}

#[test]
fn it_starts_hidden_when_headless_and_f12_toggles_it_in_screenshots() -> Result {
    let mut game = empty(config());
    game.step()?;
    assert_eq!(left_edge(&game.screenshot()?), None);
    tap(&mut game, Key::F12)?;
    assert_ne!(game.screenshot()?.pixel(10, 10), BLACK);
    tap(&mut game, Key::F12)?;
    assert_eq!(left_edge(&game.screenshot()?), None);
    Ok(())
}

#[test]
fn a_release_build_shows_fps_alone_and_times_nothing() -> Result {
    let mut game = empty(config().size(400, 300));
    assert_eq!(overlay(&mut game).is_detailed(), cfg!(debug_assertions));
    overlay(&mut game).set_detailed(false);
    overlay(&mut game).set_shown(true);
    game.step_by(ms(20))?;
    assert_eq!(overlay(&mut game).to_string(), "50 FPS\n");
    assert_eq!(left_edge(&game.screenshot()?), Some(400 - 78));
    assert!(!game.context().profiler.is_enabled());
    Ok(())
}

#[test]
fn fps_is_the_mean_of_a_quarter_second_and_holds_still_between() -> Result {
    let mut game = empty(config());
    overlay(&mut game).set_detailed(false);
    let mut fps_after = |lengths: &[u64]| {
        lengths.iter().for_each(|it| game.step_by(ms(*it)).unwrap());
        overlay(&mut game).to_string()
    };
    assert_eq!(fps_after(&[10, 90, 50, 50, 50]), "20 FPS\n");
    assert_eq!(fps_after(&[10; 24]), "20 FPS\n");
    assert_eq!(fps_after(&[10]), "100 FPS\n");
    Ok(())
}

#[test]
fn a_slow_frame_is_a_red_bar_at_the_end_of_the_graph() -> Result {
    let mut game = empty(config().size(400, 300));
    show_all(&mut game);
    game.step_by(ms(16))?;
    game.step_by(ms(100))?;
    let image = game.screenshot()?;
    let ([red, green, ..], [_, fast, ..]) = (image.pixel(387, 40), image.pixel(385, 60));
    assert!(
        red > 180 && green < 100 && fast > 150,
        "{red} {green} {fast}"
    );
    assert!(image.pixel(385, 40)[1] < 50);
    Ok(())
}

#[test]
fn the_frame_and_driver_panels_tell_of_the_last_frame_alone() -> Result {
    let mut game = empty(config());
    game.set_render_every_frame(true);
    let ctx = game.context();
    let sprites = [0; 3].map(|_| ctx.world.spawn((Transform::at(9.0, 9.0), square(4.0, RED))));
    let hum = ctx.assets.add_sound(SoundData::mono(8000, [0.5; 800])?);
    ctx.audio.play_with(hum, Play::new().looping());
    game.steps(5)?;
    game.context().world.despawn(sprites[0]);
    show_all(&mut game);
    game.step()?;
    let names = "batches instances triangles vertices entities voices";
    let counts = names.split(' ').map(|name| row(&mut game, name).concat());
    assert_eq!(counts.collect::<Vec<_>>(), ["1", "3", "6", "12", "2", "1"]);
    let adapter = game.adapter()?;
    for (name, value) in [
        ("adapter", adapter.name),
        ("backend", adapter.backend),
        ("driver", adapter.driver),
    ] {
        assert_eq!(row(&mut game, name).concat(), value.replace(' ', ""));
    }
    Ok(())
}

fn think(ctx: &mut Context) {
    for _ in ctx.world.query::<&Transform>() {
        let _scope = ctx.profiler.scope("pathfinding");
    }
}

fn collide(ctx: &mut Context) {
    let _scope = ctx.profiler.scope("physics");
    // The scope borrows nothing, so the whole context can be passed on.
    think(ctx);
}

fn busy_game() -> Headless {
    let mut game = alone(config(), |systems| {
        systems.add(Phase::Update, think);
        systems.add(Phase::FixedUpdate, collide);
    });
    game.context().world.spawn_batch([Transform::IDENTITY; 2]);
    game
}

#[test]
fn the_profiler_has_rows_for_phases_modules_systems_scopes_physics_audio_and_rendering() -> Result {
    let mut game = busy_game();
    game.set_render_every_frame(true);
    show_all(&mut game);
    (0..7).try_for_each(|_| game.step_by(ms(50)))?;
    // Each frame has three ticks, and each call of `think` opens two scopes.
    for (name, expected) in [
        ("FixedUpdate", "3.0"),
        ("Update", "1.0"),
        ("test", "4.0"),
        ("collide", "3.0"),
        ("think", "1.0"),
        ("pathfinding", "8.0"),
        ("physics", "3.0"),
        ("audio", "1.0"),
        ("rendering", "1.0"),
    ] {
        assert_eq!(calls(&mut game, name), expected, "{name}");
    }
    assert_eq!(row(&mut game, "think")[0], "test");
    Ok(())
}

#[test]
fn a_scope_is_timed_within_its_system_and_that_within_its_phase() -> Result {
    let mut game = start(config(), |systems| {
        let nap = |ctx: &mut Context| {
            let _scope = ctx.profiler.scope("nap");
            std::thread::sleep(ms(2));
        };
        systems.add(Phase::Update, nap).named("napper");
    });
    game.context().profiler.set_enabled(true);
    (0..2).try_for_each(|_| game.step_by(ms(250)))?;
    let profiler = &game.context().profiler;
    let (_, scope) = profiler.scopes().find(|(name, _)| *name == "nap").unwrap();
    let system = profiler.systems().find(|it| it.name() == "napper").unwrap();
    let phase = profiler.phase(Phase::Update);
    assert!([ms(2), scope.time, system.time(), phase.time].is_sorted());
    Ok(())
}

#[test]
fn the_figures_are_refreshed_every_quarter_second_and_only_while_shown() -> Result {
    let mut game = busy_game();
    let ticks = |game: &mut Headless| game.context().profiler.phase(Phase::FixedUpdate).calls;
    game.steps(40)?;
    assert_eq!(ticks(&mut game), 0);
    show_all(&mut game);
    (0..7).try_for_each(|_| game.step_by(ms(50)))?;
    assert_eq!(ticks(&mut game), 15);
    game.context().time.set_paused(true);
    (0..4).try_for_each(|_| game.step_by(ms(50)))?;
    assert_eq!(ticks(&mut game), 15);
    game.step_by(ms(50))?;
    assert_eq!(ticks(&mut game), 3);
    tap(&mut game, Key::F12)?;
    assert!(!game.context().profiler.is_enabled());
    Ok(())
}

#[test]
fn systems_are_listed_in_running_order_from_startup_on() -> Result {
    let mut game = app(config(), |systems| {
        systems.add(Phase::Render, |_| ()).named("c");
        systems.add(Phase::Update, |_| ()).named("a");
    })
    .register(Module::new("second", |systems| {
        systems.add(Phase::Update, |_| ()).named("b");
    }))
    .headless()?;
    let names = game.context().profiler.systems().map(|it| it.name());
    assert_eq!(names.filter(|it| it.len() == 1).collect::<String>(), "abc");
    Ok(())
}

#[test]
fn the_wheel_scrolls_the_table_only_under_the_cursor() -> Result {
    let mut game = alone(config().size(400, 400), |systems| {
        for number in 0..40 {
            systems
                .add(Phase::Update, |_| ())
                .named(format!("system {number}"));
        }
    });
    show_all(&mut game);
    let mut table_after = |cursor: Vec2, notches: f32| {
        game.move_cursor(cursor);
        game.send(njin::input::InputEvent::Wheel(vec2(0.0, notches)));
        game.step().unwrap();
        let image = game.screenshot().unwrap();
        let pixels = (210..390).flat_map(|y| (100..210).map(move |x| (x, y)));
        pixels.map(|(x, y)| image.pixel(x, y)).collect::<Vec<_>>()
    };
    let top = table_after(vec2(50.0, 300.0), 0.0);
    assert!(table_after(vec2(50.0, 300.0), -1.0) == top);
    assert!(table_after(vec2(100.0, 300.0), -1.0) != top);
    assert!(table_after(vec2(100.0, 300.0), 50.0) == top);
    Ok(())
}

#[test]
fn it_lies_above_everything_that_a_game_draws() -> Result {
    let mut game = start(config(), |systems| {
        systems.add(Phase::PostRender, |ctx| {
            ctx.draw.cover_screen(color(RED));
            let all = ctx.draw.screen().rect();
            let top = ctx.draw.rect(all, color(RED)).layer(i16::MAX);
            top.space(Space::Window);
        });
    });
    tap(&mut game, Key::F12)?;
    assert!(game.screenshot()?.pixel(9, 20)[0] < 50);
    Ok(())
}

#[test]
fn it_keeps_its_size_in_logical_pixels_under_a_virtual_or_design_size_and_on_hidpi() -> Result {
    let picture = |config: Config, factor: f32| {
        let mut game = empty(config);
        game.set_scale_factor(factor);
        show_all(&mut game);
        game.step().and_then(|()| game.screenshot())
    };
    let plain = picture(config().size(1280, 720), 1.0)?;
    let pixel_art = picture(config().size(1280, 720).virtual_size(320, 180), 1.0)?;
    assert!(plain == pixel_art);
    assert!(plain == picture(config().size(1280, 720).design_size(500, 500), 1.0)?);
    assert_eq!(left_edge(&plain), Some(1280 - 306));
    let hidpi = picture(config().size(1280, 1200), 2.0)?;
    assert_eq!(left_edge(&hidpi), Some(1280 - 612));
    Ok(())
}

#[test]
fn it_survives_a_window_of_any_size() -> Result {
    let mut game = empty(config());
    show_all(&mut game);
    for (width, height) in [(0, 0), (1, 1), (800, 0), (700, 20), (400, 300)] {
        game.resize(width, height);
        game.steps(20)?;
    }
    assert_eq!(left_edge(&game.screenshot()?), Some(400 - 306));
    Ok(())
}

#[test]
fn showing_it_changes_nothing_that_the_game_observes() -> Result {
    let play = |shown: bool| {
        let mut game = busy_game();
        overlay(&mut game).set_shown(shown);
        game.steps(40)?;
        tap(&mut game, Key::F12)?;
        let ctx = game.context();
        let input = ctx.input.just_pressed(Key::F12);
        let fresh = (ctx.world.spawn(()), ctx.rng.range(0..u32::MAX));
        Result::<_>::Ok((fresh, ctx.time.tick(), input))
    };
    assert_eq!(play(true)?, play(false)?);
    assert!(play(true)?.2);
    Ok(())
}

#[test]
fn it_moves_to_the_left_while_the_inspector_is_open() -> Result {
    let mut game = empty(config().size(900, 300));
    overlay(&mut game).set_detailed(false);
    tap(&mut game, Key::F12)?;
    assert_eq!(left_edge(&game.screenshot()?), Some(900 - 78));
    let state = &mut game.context().state;
    let inspector = state.get_mut::<njin::inspector::Inspector>();
    inspector.set_enabled(true);
    inspector.set_open(true);
    game.step()?;
    assert_eq!(left_edge(&game.screenshot()?), Some(6));
    Ok(())
}
