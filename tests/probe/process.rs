//! Games that deal with their desktop and their process.

use njin::prelude::*;

/// Prints each step of its ending, and in its third frame does what `mishap` says.
pub(crate) fn ending(runner: &str, folder: &str, mishap: &str) -> Result {
    let mishap = mishap.to_owned();
    let module = Module::new("ending", move |systems| {
        systems.add(Phase::Update, move |ctx: &mut Context| -> Result {
            ctx.window.set_intercept_close(true);
            if ctx.time.frame() == 3 {
                info!("the last thing before it");
                println!("running");
                suffer(&mishap)?;
                println!("survived");
            }
            Ok(())
        });
        systems.on_exit("play", |_: &mut Context| println!("exit hook"));
        systems.add(Phase::Shutdown, |ctx: &mut Context| {
            // So late that only the write at the end can save it.
            ctx.audio.set_master_volume(0.25);
            println!("shutdown");
        });
    });
    let config = Config::new("probe").size(64, 48).target_fps(30.0);
    let app = njin::create(config.user_folder(folder).start_scene("play")).register(module);
    match runner {
        "serve" => app.serve(),
        _ => app.run(),
    }
}

fn suffer(mishap: &str) -> Result {
    struct PanicsOnDrop;
    impl Drop for PanicsOnDrop {
        fn drop(&mut self) {
            panic!("told to panic again");
        }
    }

    match mishap {
        "hang" => loop {
            std::thread::park();
        },
        "error" => Err("told to fail".into()),
        "panic" => panic!("told to panic"),
        "abort" => {
            let _guard = PanicsOnDrop;
            panic!("told to panic")
        }
        "caught" => {
            assert!(std::panic::catch_unwind(|| panic!("told to panic")).is_err());
            Ok(())
        }
        _ => Ok(()),
    }
}

/// L locks the cursor, C confines it, G frees it, A restores the arrow, F toggles fullscreen, M
/// raises the minimum size and Escape quits.
pub(crate) fn desktop(config: Config) -> Result {
    let module = Module::new("desktop", |systems| {
        systems.add(Phase::Update, super::report_window());
        systems.add(Phase::Update, obey);
        systems.add(Phase::Update, report());
        systems.add(Phase::Startup, |ctx: &mut Context| {
            ctx.state.get_mut::<njin::debug::Overlay>().set_shown(false);
        });
        systems.add(Phase::PostRender, super::draw);
        systems.add(Phase::Shutdown, |_: &mut Context| println!("shutdown"));
    });
    njin::create(config).register(module).run()
}

fn obey(ctx: &mut Context) {
    let window = &mut ctx.window;
    for (key, grab) in [
        (Key::L, CursorGrab::Locked),
        (Key::C, CursorGrab::Confined),
        (Key::G, CursorGrab::Free),
    ] {
        if ctx.input.just_pressed(key) {
            window.set_cursor_grab(grab);
        }
    }
    if ctx.input.just_pressed(Key::A) {
        window.clear_cursor_image();
    }
    if ctx.input.just_pressed(Key::F) {
        window.set_fullscreen(!window.is_fullscreen());
    }
    if ctx.input.just_pressed(Key::M) {
        window.set_min_size(Some(uvec2(400, 200)));
    }
    if ctx.input.just_pressed(Key::Escape) {
        window.quit();
    }
}

/// Prints each fact a frame late, once the runner has acted on it.
fn report() -> impl FnMut(&mut Context) {
    let (mut known, mut last) = <([String; 3], [String; 3])>::default();
    move |ctx| {
        for fact in last.iter().filter(|fact| !known.contains(fact)) {
            println!("{fact}");
        }
        let facts = [
            format!("fullscreen {}", ctx.window.is_fullscreen()),
            format!("grab {:?}", ctx.window.cursor_grab()),
            format!("cursor {:?}", ctx.input.cursor().map(<[f32; 2]>::from)),
        ];
        known = std::mem::replace(&mut last, facts);
        if ctx.input.cursor_delta() != Vec2::ZERO {
            println!("moved {}", ctx.input.cursor_delta());
        }
        for file in ctx.input.dropped_files() {
            match file.bytes() {
                Ok(bytes) => println!("{} holds {}", file.name(), bytes.escape_ascii()),
                Err(error) => println!("{error}"),
            }
        }
    }
}
