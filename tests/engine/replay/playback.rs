use super::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn ten_thousand_frames_of_random_input_replay_identically() {
    let (recording, log) = (Recording::new(), Log::default());
    let mut game = recording.record(watched(sandbox(config().seed(77)), &log));
    mash(&mut game, 10_000);
    game.finish().unwrap();
    let recorded = log.take();

    // The seed and the window come from the file.
    recording.play(watched(sandbox(config().seed(1).size(9, 9)), &log));
    assert_eq!(recorded.lines().count(), 10_000);
    for (played, recorded) in log.take().lines().zip(recorded.lines()) {
        assert_eq!(played, recorded);
    }
    let replay = recording.open();
    assert_eq!(
        (replay.game(), replay.seed(), replay.frames()),
        ("test", 77, 10_000)
    );
    let size = fs::metadata(recording.path()).unwrap().len();
    assert!(size < 200_000, "{size}");
}

#[test]
fn each_step_plays_a_recorded_frame_and_live_input_is_ignored() {
    let recording = Recording::new();
    let mut game = recording.record(app(config(), |_| ()));
    game.press(Key::A);
    game.step_by(ms(5)).unwrap();
    game.step().unwrap();
    drop(game);

    let app = app(config().size(1, 1), |_| ());
    let mut game = app.replay(recording.open()).headless().unwrap();
    assert_eq!(game.context().window.size(), vec2(64.0, 48.0));
    game.press(Key::B);
    game.step().unwrap();
    let ctx = game.context();
    assert!(ctx.input.is_down(Key::A) && !ctx.input.is_down(Key::B));
    assert_eq!(ctx.time.frame_duration(), ms(5));
    game.step().unwrap();
    assert!(!game.is_running());
    assert!(game.step().is_err());
}

#[test]
fn the_scene_stands_at_the_end_of_a_replay_until_finish() {
    let log = Log::default();
    let build = || {
        let log = log.clone();
        app(config().start_scene("play"), move |systems| {
            systems.on_enter("play", |ctx: &mut Context| _ = ctx.world.spawn(()));
            systems.add(Phase::Shutdown, log.note("shutdown"));
        })
    };
    let recording = Recording::of(build(), 2);
    log.take();
    let mut game = recording.play(build());
    assert_eq!((game.context().world.len(), log.take()), (1, "".into()));
    game.finish().unwrap();
    assert_eq!(log.take(), "shutdown");
}

fn fragile(on_x: fn() -> Result) -> App {
    app(config(), move |systems| {
        systems.add(Phase::Update, move |ctx: &mut Context| {
            if ctx.input.just_pressed(Key::X) {
                on_x()
            } else {
                Ok(())
            }
        });
    })
}

fn crash(recording: &Recording, on_x: fn() -> Result) -> Result {
    let mut game = recording.record(fragile(on_x));
    game.steps(6)?;
    game.press(Key::X);
    game.step()
}

#[test]
fn a_recording_survives_a_panic_and_repeats_it_until_it_is_mended() {
    let (recording, boom) = (Recording::new(), || panic!("boom"));
    assert!(catch_unwind(AssertUnwindSafe(|| crash(&recording, boom))).is_err());
    assert_eq!(recording.open().frames(), 7);
    let again = catch_unwind(AssertUnwindSafe(|| drop(recording.play(fragile(boom)))));
    assert_eq!(again.unwrap_err().downcast_ref(), Some(&"boom"));
    assert_eq!(recording.play(fragile(|| Ok(()))).context().time.frame(), 7);
}

#[test]
fn a_recording_repeats_an_error() {
    let (recording, fail) = (Recording::new(), || Err("no more lives".into()));
    let recorded = crash(&recording, fail).unwrap_err().to_string();
    assert!(recorded.contains("no more lives"));
    assert_eq!(
        recording
            .open()
            .play(fragile(fail))
            .err()
            .unwrap()
            .to_string(),
        recorded
    );
}

#[test]
fn a_killed_recording_plays_up_to_the_frame_that_was_running() {
    let (recording, killed) = (Recording::new(), Recording::new());
    let mut game = recording.record(sandbox(config()));
    mash(&mut game, 40);
    // The file as a kill would leave it, in the middle of a write.
    let bytes = [fs::read(recording.path()).unwrap(), vec![1, 0]].concat();
    fs::write(killed.path(), bytes).unwrap();
    let mut again = killed.play(sandbox(config()));
    assert_eq!(again.context().time.frame(), 40);
    assert_eq!(again.context().rng, game.context().rng);
}

#[test]
fn the_last_screenshot_holds_what_earlier_frames_drew_on_a_target() {
    let build = || {
        app(config(), |systems| {
            systems.add(Phase::Startup, |ctx: &mut Context| -> Result {
                let canvas = ctx
                    .draw
                    .graphics()
                    .add_target(64, 48, TextureOptions::default())?;
                ctx.world
                    .spawn((Transform::at(32.0, 24.0), Sprite::new(canvas)));
                ctx.state.insert(canvas);
                Ok(())
            });
            systems.add(Phase::Render, |ctx: &mut Context| {
                let (canvas, x) = (*ctx.state.get::<Texture>(), ctx.time.frame() as f32 * 4.0);
                ctx.draw
                    .rect(Rect::new(x, 8.0, 4.0, 4.0), color(RED))
                    .space(Space::Target(canvas));
                // Drawing a frame twice would show in this one.
                let glaze = Color::rgba8(0, 0, 255, 60);
                ctx.draw
                    .rect(Rect::new(0.0, 30.0, 9.0, 9.0), glaze)
                    .space(Space::Target(canvas));
            });
        })
    };
    let recording = Recording::new();
    let mut game = recording.record(build());
    game.set_render_every_frame(true);
    for _ in 0..5 {
        game.step().unwrap();
        game.screenshot().unwrap();
    }
    let live = game.screenshot().unwrap();
    game.finish().unwrap();

    let mut again = recording.play(build());
    assert_eq!(bounds(&mut again, RED), Some([4, 8, 20, 4]));
    assert_eq!(again.screenshot().unwrap(), live);
    let mut hasty = recording
        .open()
        .render_targets(false)
        .play(build())
        .unwrap();
    assert_eq!(bounds(&mut hasty, RED), Some([20, 8, 4, 4]));
}

#[test]
fn hot_reload_is_off_while_recording_and_replaying() {
    let recording = Recording::new();
    let dot = Image::filled(1, 1, Color::WHITE);
    dot.save_png(recording.0.path().join("dot.png")).unwrap();
    let build = || {
        app(
            config().assets(recording.0.path()).hot_reload(true),
            |systems| {
                systems.add(Phase::Startup, |ctx: &mut Context| {
                    ctx.assets.texture("dot.png").map(drop)
                });
            },
        )
    };
    assert!(build().headless().unwrap().context().assets.is_watching());
    assert!(!recording.record(build()).context().assets.is_watching());
    assert!(!recording.play(build()).context().assets.is_watching());
}

#[test]
fn startup_knows_that_it_is_headless() {
    let (_game, log) = logged(config(), |systems, log| {
        systems.add(Phase::Startup, log.watch(|ctx| ctx.window.is_headless()));
    });
    assert_eq!(log.take(), "true");
}
