//! `ctx.history`, the overlay's timeline, and seeking in a replay.

use njin::debug::DebugKeys;
use njin::prelude::*;
use njin::replay::Playback;

/// A ball that moves one pixel a tick, and two while Right is down. It saves on every 50th.
fn rolling() -> App {
    let roll = |ctx: &mut Context| -> Result {
        for mut at in ctx.world.query::<&mut Transform>() {
            at.position.x += 1.0 + ctx.input.value(Key::Right);
            at.position.y = f32::from(ctx.assets.user_files.read("laps")?.map_or(0, |it| it[0]));
        }
        if ctx.time.tick().is_multiple_of(50) {
            (ctx.assets.user_files).write("laps", [(ctx.time.tick() / 50) as u8])?;
        }
        Ok(())
    };
    njin::create(Config::new("roll").size(624, 360)).register(Module::new("roll", move |systems| {
        systems.add(Phase::Startup, |ctx| {
            _ = ctx.world.spawn(Sprite::new(Texture::WHITE))
        });
        systems.add(Phase::FixedUpdate, roll);
    }))
}

fn with_history(seconds: f32, ticks: u32) -> Result<Headless> {
    let mut game = rolling().headless()?;
    game.context().history.set_seconds(seconds);
    game.steps(ticks)?;
    Ok(game)
}

fn x(game: &mut Headless) -> f32 {
    let ball = game.context().world.query::<&Transform>();
    ball.single().unwrap().position.x
}

#[test]
fn going_back_keeps_the_input_and_real_time_and_playing_on_drops_the_future() -> Result {
    let mut game = with_history(1.0, 100)?;
    assert!(game.context().history.ticks().eq(40..=100));
    game.press(Key::Right);
    game.step()?;
    game.context().history.seek(70);
    game.step()?;
    assert_eq!(x(&mut game), 72.0);
    let ctx = game.context();
    assert_eq!((ctx.time.tick(), ctx.time.frame()), (71, 102));
    assert!(ctx.history.ticks().eq(41..=71) && !ctx.history.step_forward());
    Ok(())
}

#[test]
fn past_its_budget_the_history_keeps_its_length_and_its_newest_ticks() -> Result {
    let mut game = with_history(60.0, 0)?;
    game.context().history.set_budget(100, usize::MAX);
    game.steps(4000)?;
    let ticks: Vec<_> = game.context().history.ticks().collect();
    assert!(
        ticks.len() <= 100 && (200..=400).contains(&ticks[0]),
        "{ticks:?}"
    );
    assert!(
        ticks.ends_with(&[3996, 3997, 3998, 3999, 4000]),
        "{ticks:?}"
    );

    game.context().history.set_budget(100, 0);
    game.step()?;
    assert_eq!(game.context().history.ticks().len(), 2);
    Ok(())
}

#[test]
fn a_game_that_cannot_be_copied_plays_on_and_its_history_says_why() -> Result {
    struct Secret;
    let mut game = with_history(1.0, 0)?;
    game.context().state.insert(Secret);
    game.context().history.step_back();
    game.steps(5)?;
    let error = game.context().history.error().unwrap().to_string();
    assert!(error.contains("Secret") && x(&mut game) == 5.0, "{error}");
    Ok(())
}

#[test]
fn the_timeline_drags_steps_both_ways_and_plays_on() -> Result {
    let mut game = with_history(60.0, 200)?;
    let keys = game.context().state.get_mut::<DebugKeys>();
    (keys.step_back, keys.pause, keys.step) = (Some(Key::F6), Some(Key::F7), Some(Key::F8));
    let tap = |game: &mut Headless, key: Key| -> Result<f32> {
        game.press(key);
        game.release(key);
        game.steps(2)?;
        Ok(x(game))
    };
    assert_eq!(tap(&mut game, Key::F7)?, 201.0);
    // The track is 600 wide, and starts at 12.
    game.move_cursor(vec2(162.0, 345.0));
    game.press(MouseButton::Left);
    game.steps(2)?;
    assert!(x(&mut game) == 51.0 && !game.context().input.is_down(MouseButton::Left));
    game.move_cursor(vec2(312.0, 100.0));
    game.steps(2)?;
    game.release(MouseButton::Left);
    game.step()?;
    assert_eq!(x(&mut game), 101.0);
    let picture = game.screenshot()?;
    assert!(picture.pixel(300, 343)[2] > picture.pixel(330, 343)[2] + 50);

    assert_eq!(tap(&mut game, Key::F6)?, 100.0);
    assert_eq!(tap(&mut game, Key::F8)?, 101.0);
    assert_eq!(game.context().history.ticks().last(), Some(201));
    assert_eq!(tap(&mut game, Key::F7)?, 102.0);
    assert_eq!(game.context().history.ticks().last(), Some(102));
    Ok(())
}

#[test]
fn playback_seeks_both_ways_and_stays_checked() -> Result {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("roll.replay");
    let (mut game, mut checksums) = (rolling().record(&path).headless()?, Vec::new());
    for frame in 0..400 {
        checksums.push(game.checksum());
        match frame % 70 {
            10 => game.press(Key::Right),
            40 => game.release(Key::Right),
            _ => {}
        }
        game.step()?;
    }
    checksums.push(game.checksum());
    let end = game.snapshot()?;
    assert!(game.restore(&end).is_err());
    game.finish()?;

    for checked in [true, false] {
        let mut playback = Playback::new(rolling(), &Replay::open(&path)?.checked(checked))?;
        for frame in [130, 20, 400, 0, 399, 240, 241, 90] {
            assert_eq!(playback.seek(frame)?.checksum(), checksums[frame as usize]);
        }
        assert!(playback.seek(401).is_err());
    }
    Ok(())
}

#[test]
fn going_back_through_a_pause_does_not_open_it_again() -> Result {
    let pausing = Module::new("pausing", |systems| {
        systems.on_enter("pause", |_| ());
        systems.add(Phase::Update, |ctx| match ctx.time.frame() {
            10 => ctx.scenes.push("pause"),
            12 => ctx.scenes.pop(),
            _ => {}
        });
        systems.on_enter("play", |_| ());
        systems.add(Phase::Startup, |ctx| ctx.scenes.set("play"));
    });
    let mut game = rolling().register(pausing).headless()?;
    game.context().history.set_seconds(1.0);
    game.steps(20)?;
    game.context().history.seek(10);
    game.context().time.set_frozen(true);
    game.step()?;
    assert_eq!(game.context().time.tick(), 9);
    assert_eq!(game.context().scenes.current(), Some("play"));
    Ok(())
}

#[test]
fn the_past_ages_while_snapshots_fail() -> Result {
    struct Unknown;
    let mut game = with_history(1.0, 30)?;
    game.context().state.insert(Unknown);
    game.steps(200)?;
    let history = &game.context().history;
    assert!(history.ticks().len() == 0 && history.error().is_some());
    Ok(())
}

#[test]
fn particles_count_towards_the_budget() -> Result {
    let mut game = with_history(10.0, 0)?;
    game.context().history.set_budget(600, 100_000);
    let sparks = ParticleEffect::sparks().count(1000);
    (game.context().state.get_mut::<Particles>()).burst(sparks, Vec2::ZERO);
    game.steps(6)?;
    assert_eq!(game.context().history.ticks().len(), 2);
    Ok(())
}

#[test]
fn kept_state_that_a_scene_owns_is_refused() -> Result {
    struct Chimes;
    let level = Module::new("level", |systems| {
        systems.snapshot_keep::<Chimes>();
        systems.on_enter("level", |ctx| ctx.state.insert_scoped(Chimes));
        systems.add(Phase::Startup, |ctx| ctx.scenes.set("level"));
    });
    let error = rolling()
        .register(level)
        .headless()?
        .snapshot()
        .unwrap_err();
    assert!(
        error
            .to_string()
            .contains("Chimes` cannot be copied: it belongs to a scene")
    );
    Ok(())
}
