//! A new build that comes back to the moment at which the last one was dropped.

use super::*;

#[derive(Component, Clone, Serialize, Deserialize)]
struct Runner {
    x: u32,
}

/// A runner that moves while D is down. S writes its place to a file, and Q quits past 100.
fn rules(place: &TempDir, speed: u32, is_saved: bool) -> App {
    let config = config().user_folder(place.path().join("user"));
    let game = app(config, move |systems| {
        systems.register_component::<Runner>("Runner");
        systems.snapshot_component::<Runner>();
        systems.add(Phase::Startup, move |ctx: &mut Context| -> Result {
            let x = ctx
                .assets
                .user_files
                .read("x")?
                .map_or(0, |it| it[0].into());
            let runner = ctx.world.spawn(Runner { x });
            if is_saved {
                ctx.world.insert(runner, Saved);
            }
            Ok(())
        });
        systems.add(Phase::FixedUpdate, move |ctx: &mut Context| -> Result {
            for mut runner in ctx.world.query::<&mut Runner>() {
                runner.x += speed * u32::from(ctx.input.is_down(Key::D));
                if ctx.input.just_pressed(Key::S) {
                    ctx.assets.user_files.write("x", [runner.x as u8])?;
                }
                if ctx.input.just_pressed(Key::Q) && runner.x > 100 {
                    ctx.window.quit();
                }
            }
            Ok(())
        });
    });
    game.live(place.path().join("place"))
}

fn build(place: &TempDir, speed: u32, is_saved: bool) -> Headless {
    rules(place, speed, is_saved).headless().unwrap()
}

fn x_after(game: &mut Headless, frames: u32) -> u32 {
    game.steps(frames).unwrap();
    game.context().world.query::<&Runner>().single().unwrap().x
}

fn tap(game: &mut Headless, key: Key) {
    game.press(key);
    game.release(key);
}

#[test]
fn only_the_input_since_the_checkpoint_meets_the_new_rules() {
    let place = TempDir::new().unwrap();
    let mut old = build(&place, 1, true);
    old.press(Key::D);
    assert_eq!(x_after(&mut old, 371), 371);
    drop(old);

    let mut new = build(&place, 10, true);
    let x = x_after(&mut new, 15);
    let run_again = (x - 371) / 9;
    assert!((5..=10).contains(&run_again), "{x}");
    assert_eq!(x_after(&mut new, 5), x, "D is not down any more");
    new.press(Key::D);
    assert_eq!(x_after(&mut new, 2), x + 20);
    drop(new);
    assert_eq!(x_after(&mut build(&place, 2, true), 30), 375 + run_again);
}

#[test]
fn without_a_checkpoint_all_is_run_again_on_the_first_files_and_writes_nothing() {
    let place = TempDir::new().unwrap();
    let stored = || fs::read(place.path().join("user/x")).unwrap();
    let mut old = build(&place, 1, false);
    old.press(Key::D);
    old.steps(19).unwrap();
    tap(&mut old, Key::S);
    assert_eq!((x_after(&mut old, 11), stored()), (30, vec![20]));
    let seed = old.context().rng.clone().range(0..u32::MAX);
    drop(old);

    // As a kill leaves it, in the middle of an entry.
    let journal = place.path().join("place/journal");
    fs::write(
        &journal,
        [fs::read(&journal).unwrap(), vec![40, 1]].concat(),
    )
    .unwrap();
    let mut new = build(&place, 2, false);
    assert_eq!((x_after(&mut new, 30), stored()), (60, vec![20]));
    assert_eq!(new.context().rng.range(0..u32::MAX), seed);
    tap(&mut new, Key::S);
    assert_eq!((x_after(&mut new, 1), stored()), (60, vec![60]));
    drop(new);
    assert_eq!(x_after(&mut build(&place, 3, false), 31), 90);
}

#[test]
fn a_struct_may_gain_a_field() {
    #[derive(Component, Serialize, Deserialize)]
    struct Runner {
        x: u32,
        frames: u32,
    }
    let place = TempDir::new().unwrap();
    let mut old = build(&place, 1, true);
    old.press(Key::D);
    old.steps(200).unwrap();
    drop(old);

    let new = app(config(), |systems| {
        systems.register_component::<Runner>("Runner");
        systems.add(Phase::Startup, |ctx: &mut Context| {
            ctx.world.spawn((Runner { x: 0, frames: 0 }, Saved));
        });
        systems.add(Phase::Update, |ctx: &mut Context| {
            for mut runner in ctx.world.query::<&mut Runner>() {
                runner.x += u32::from(ctx.input.is_down(Key::D));
                runner.frames += 1;
            }
        });
    });
    let mut new = new.live(place.path().join("place")).headless().unwrap();
    new.steps(210).unwrap();
    let runner = new.context().world.query::<&Runner>();
    let runner = runner.single().unwrap();
    assert_eq!((runner.x, runner.frames), (200, 210));
}

#[test]
fn a_marked_stretch_loops_in_each_build_until_it_is_left() {
    for (is_saved, start, frames_to_start) in [(true, 20, 1), (false, 60, 20)] {
        let place = TempDir::new().unwrap();
        let mut old = build(&place, 1, is_saved);
        old.press(Key::D);
        for frames in [19, 9] {
            old.steps(frames).unwrap();
            tap(&mut old, Key::F4);
            old.step().unwrap();
        }
        for _ in 0..3 {
            assert_eq!((x_after(&mut old, 1), x_after(&mut old, 8)), (21, 29));
            old.step().unwrap();
        }
        drop(old);

        let mut new = build(&place, 3, is_saved);
        new.steps(frames_to_start).unwrap();
        for _ in 0..3 {
            assert_eq!(x_after(&mut new, 9), start + 27);
            new.step().unwrap();
        }
        tap(&mut new, Key::F4);
        assert_eq!(x_after(&mut new, 25), start + 30);
        drop(new);
        let mut last = build(&place, 3, is_saved);
        assert_eq!(
            x_after(&mut last, 50),
            x_after(&mut last, 3),
            "it loops no more"
        );
    }
}

#[test]
fn input_that_makes_the_new_build_quit_is_an_error() {
    let place = TempDir::new().unwrap();
    let mut old = build(&place, 1, false);
    old.press(Key::D);
    old.steps(20).unwrap();
    tap(&mut old, Key::Q);
    old.steps(2).unwrap();
    drop(old);
    let error = build(&place, 10, false).steps(22).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the recorded input makes this build quit"
    );
}

#[test]
fn a_tuned_field_takes_its_new_value_and_a_played_one_keeps_its_own() {
    #[derive(Component, Serialize, Deserialize)]
    struct Jumper {
        power: u32,
        height: u32,
    }
    let place = TempDir::new().unwrap();
    let build = |power| {
        let game = app(config().start_scene("play"), move |systems| {
            systems.register_component::<Jumper>("Jumper");
            systems.on_enter("play", move |ctx| {
                ctx.world.spawn((Jumper { power, height: 0 }, Saved));
            });
            systems.add(Phase::FixedUpdate, |ctx| {
                for mut jumper in ctx.world.query::<&mut Jumper>() {
                    jumper.height += jumper.power * u32::from(ctx.input.just_pressed(Key::Space));
                }
            });
        });
        game.live(place.path()).headless().unwrap()
    };
    let mut old = build(1);
    // The second press is in the first frame after the mark's checkpoint.
    for key in [Key::Space, Key::F4, Key::Space] {
        tap(&mut old, key);
        old.step().unwrap();
    }
    drop(old);
    for power in [10, 100] {
        let mut new = build(power);
        new.steps(5).unwrap();
        let jumper = new.context().world.query::<&Jumper>();
        assert_eq!(jumper.single().unwrap().height, 1 + power);
    }
}

#[test]
fn a_checkpoints_load_and_the_frames_after_it_see_the_files_of_their_time() {
    let place = TempDir::new().unwrap();
    let build = || {
        let counter = Module::new("counter", |systems| {
            let count = |ctx: &mut Context| -> Result {
                let files = &ctx.assets.user_files;
                let count = files.read("count")?.map_or(0, |it| it[0]) + 1;
                ctx.world.query::<&mut Runner>().single_mut()?.x = count.into();
                Ok(files.write("count", [count])?)
            };
            (systems.add(Phase::Update, count)).run_if(|ctx| ctx.input.just_pressed(Key::C));
            systems.on_event(|ctx: &mut Context, _: &njin::data::Loaded| -> Result {
                Ok(ctx.assets.user_files.write("loaded", [])?)
            });
        });
        rules(&place, 0, true).register(counter).headless().unwrap()
    };
    let mut game = build();
    for (keys, count) in [(&[Key::C, Key::F4][..], 1), (&[Key::C, Key::C], 3)] {
        for &key in keys {
            tap(&mut game, key);
            game.step().unwrap();
        }
        drop(game);
        game = build();
        assert_eq!(x_after(&mut game, 10 * count), count);
    }
    assert_eq!(fs::read(place.path().join("user/count")).unwrap(), [3]);
    assert!(!place.path().join("user/loaded").exists());
}

#[test]
fn a_build_whose_startup_has_seen_later_files_asks_to_start_again() {
    let place = TempDir::new().unwrap();
    let mut old = build(&place, 1, true);
    old.press(Key::D);
    tap(&mut old, Key::S);
    old.steps(200).unwrap();
    drop(old);
    fs::write(
        place.path().join("place/checkpoint"),
        b"\x64 of another build",
    )
    .unwrap();
    assert!(!build(&place, 1, true).is_running());
    assert!(place.path().join("place/again").exists());
    assert_eq!(x_after(&mut build(&place, 1, true), 210), 200);
}
