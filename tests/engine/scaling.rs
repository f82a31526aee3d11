//! Design sizes and scaling, as a game sees them.

use crate::support::*;
use njin::{input::TouchPhase, prelude::*};
use tempfile::TempDir;

const SCALINGS: [Scaling; 3] = [Scaling::Whole, Scaling::Fit, Scaling::Expand];

/// Both kinds of size, 160 by 90, under each scaling.
fn configs() -> impl Iterator<Item = Config> {
    SCALINGS.into_iter().flat_map(|scaling| {
        [
            config().design_size(160, 90),
            config().virtual_size(160, 90),
        ]
        .map(|config| config.scaling(scaling))
    })
}

/// From screen coordinates to logical pixels of the window.
fn in_window(game: &mut Headless, point: Vec2) -> Vec2 {
    let screen = game.context().window.screen();
    let picture = screen.picture();
    (picture.min() + point / screen.size() * picture.size()) / screen.scale_factor()
}

#[test]
fn the_cursor_a_finger_the_caret_and_a_camera_agree_with_the_picture() -> Result {
    for config in configs() {
        let mut game = start(config, |systems| {
            systems.add(Phase::Render, |ctx| {
                let cursor = ctx.input.cursor().unwrap();
                let under = ctx.draw.screen_to_world(cursor);
                ctx.draw.circle(under, 3.0, color(RED));
                ctx.input.request_ime(Rect::at(cursor, Vec2::ONE));
            });
        });
        let right = Camera::default().viewport(Rect::new(0.4, 0.0, 0.6, 1.0));
        let at = Transform::at(500.0, -300.0).rotation(0.6);
        game.context().world.spawn((at, right.zoom(2.0)));
        for (width, height, factor) in [(401, 333, 1.0), (517, 203, 1.25), (131, 99, 2.0)] {
            game.resize(width, height);
            game.set_scale_factor(factor);
            let physical = uvec2(width, height).as_vec2() * vec2(0.63, 0.41);
            game.move_cursor(physical / factor);
            game.touch(width.into(), TouchPhase::Started, physical / factor);
            game.step()?;

            let input = &game.context().input;
            let finger = input.touches().last().unwrap().position;
            assert_near(finger, input.cursor().unwrap());
            assert_near(input.requested_ime().unwrap().min(), physical / factor);
            let [left, top, across, down] = bounds(&mut game, RED).unwrap().map(|n| n as f32);
            let dot = Rect::new(left, top, across, down).center();
            assert!(dot.distance(physical) < 2.0, "{dot} is not {physical}");
        }
    }
    Ok(())
}

#[test]
fn a_button_keeps_its_size_and_is_clicked_where_it_shows() -> Result {
    for config in configs() {
        let (mut game, log) = logged(config, |systems, log| {
            let log = log.clone();
            systems.add(Phase::PostRender, move |ctx| {
                Panel::menu().show(ctx, |ui, _| {
                    if ui.button("Play") {
                        log.push("play");
                    }
                });
            });
        });
        let mut sizes = Vec::new();
        for (width, height) in [(160, 90), (777, 301), (390, 844)] {
            game.resize(width, height);
            game.set_scale_factor(1.5);
            game.steps(2)?;
            let button = game.context().state.get::<Ui>().find("Play").unwrap();
            sizes.push(button.size());
            let point = in_window(&mut game, button.center());
            game.move_cursor(point);
            game.press(MouseButton::Left);
            game.step()?;
            game.release(MouseButton::Left);
            game.step()?;
            assert_eq!(log.take(), "play");
        }
        assert_eq!(sizes, [sizes[0]; 3]);
    }
    Ok(())
}

#[test]
fn a_followed_camera_stops_at_the_same_bounds_in_any_window() -> Result {
    let mut game = empty(config().design_size(160, 90));
    let world = &mut game.context().world;
    let target = world.spawn(Transform::IDENTITY);
    let level = Rect::new(0.0, 0.0, 1000.0, 1000.0);
    let camera = world.spawn((
        Camera::default(),
        Follow::new(target).smoothing(0.0).bounds(level),
    ));
    for (width, height) in [(1920, 1080), (333, 777), (7, 5), (1, 1), (0, 0)] {
        game.resize(width, height);
        game.step()?;
        let at = game.context().world.get::<Transform>(camera).unwrap();
        assert_near(at.position, vec2(80.0, 45.0));
    }
    Ok(())
}

#[test]
fn post_effects_reach_as_far_in_screen_units_and_keep_off_the_bars() -> Result {
    let mut game = start(config().design_size(40, 20), |systems| {
        systems.add(Phase::Render, |ctx| {
            ctx.draw.rect(Rect::new(0.0, 0.0, 20.0, 20.0), Color::WHITE);
        });
    });
    let effects = PostEffects::default()
        .blur(2.0)
        .bloom(0.5)
        .bloom_radius(6.0);
    game.context().state.insert(effects);
    let mut glows = Vec::new();
    for scale in [3, 9] {
        game.resize(40 * scale, 30 * scale);
        game.step()?;
        let image = game.screenshot()?;
        assert_eq!(image.pixel(9, 5 * scale - 1), BLACK);
        assert_eq!(image.pixel(9, 5 * scale), [255; 4]);
        glows.push(image.pixel(21 * scale + scale / 2, 15 * scale)[0]);
    }
    assert!(
        glows[0] > 20 && glows[0].abs_diff(glows[1]) < 6,
        "{glows:?}"
    );
    Ok(())
}

#[test]
fn empty_tiny_and_sliver_windows_draw_and_keep_the_numbers_finite() -> Result {
    for config in configs() {
        let mut game = start(config, |systems| {
            systems.add(Phase::PostRender, |ctx| {
                Panel::menu().show(ctx, |ui, _| _ = ui.button("Play"));
            });
        });
        (game.context().state).insert(PostEffects::default().bloom(1.0).crt(1.0));
        game.move_cursor(vec2(0.5, 0.5));
        for (width, height) in [(0, 0), (800, 0), (1, 1), (2, 900), (40_000, 3)] {
            game.resize(width, height);
            game.step()?;
            let ctx = game.context();
            assert!(ctx.window.size().cmpge(vec2(160.0, 90.0)).all());
            assert!(
                ctx.draw
                    .screen_to_world(ctx.input.cursor().unwrap())
                    .is_finite()
            );
            if height > 0 {
                assert_eq!(game.screenshot()?.height(), height);
            }
        }
    }
    Ok(())
}

#[test]
fn the_windows_setters_apply_from_the_next_frame_and_one_size_replaces_the_other() -> Result {
    let mut game = empty(config().size(100, 80).virtual_size(20, 10));
    let mut after = |change: fn(&mut Context)| {
        change(game.context());
        game.step().unwrap();
        let screen = game.context().window.screen();
        (screen.size(), screen.canvas_size().x)
    };
    let designed = after(|ctx| ctx.window.set_design_size(Some(uvec2(40, 20))));
    assert_eq!(designed, (vec2(40.0, 20.0), 100));
    assert_eq!(after(|ctx| ctx.window.set_virtual_size(None)), designed);
    let expanded = after(|ctx| ctx.window.set_scaling(Scaling::Expand));
    assert_eq!(expanded, (vec2(40.0, 32.0), 100));
    let plain = after(|ctx| ctx.window.set_design_size(None));
    assert_eq!(plain, (vec2(100.0, 80.0), 100));
    Ok(())
}

#[test]
fn a_project_file_sets_a_design_size_but_not_both_sizes() -> Result {
    let text = "title = 'a'\nsize = [100, 80]\ndesign_size = [40, 20]\nscaling = 'expand'\n";
    let mut game = empty(Config::from_toml(text)?);
    assert_eq!(game.context().window.size(), vec2(40.0, 32.0));
    let error = Config::from_toml(&format!("{text}virtual_size = [40, 20]")).unwrap_err();
    let start = "njin.toml:3: design_size: `virtual_size` is set too";
    assert!(error.to_string().starts_with(start), "{error}");
    Ok(())
}

#[test]
fn a_recording_with_resizes_replays_from_a_window_of_another_size() -> Result {
    let folder = TempDir::new()?;
    let file = folder.path().join("resized.replay");
    for config in configs() {
        let tracer = |config| {
            app(config, |systems| {
                systems.add(Phase::Update, |ctx| {
                    let point = ctx.input.cursor().unwrap_or_default() + ctx.window.size();
                    ctx.world.spawn(Transform::from(point));
                });
            })
        };
        let mut game = tracer(config.clone()).record(&file).headless()?;
        for (width, height) in [(401, 333), (0, 0), (1920, 1080)] {
            game.resize(width, height);
            game.move_cursor(vec2(width as f32 / 3.0, 70.0));
            game.step()?;
        }
        let points = |game: &mut Headless| -> Vec<Vec2> {
            let world = &mut game.context().world;
            world
                .query::<&Transform>()
                .into_iter()
                .map(|at| at.position)
                .collect()
        };
        let recorded = points(&mut game);
        game.finish()?;
        let mut replayed = Replay::open(&file)?.play(tracer(config.size(500, 100)))?;
        assert_eq!((recorded.len(), points(&mut replayed)), (3, recorded));
    }
    Ok(())
}
