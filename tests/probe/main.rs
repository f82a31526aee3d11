//! A small game for tests to run as a process. It prints what it sees, a fact to a line.
//!
//! - `probe window FPS` opens a window. F1 retitles it, F2 resizes it, F3 fails and Escape quits.
//! - `probe reload FOLDER` opens a window that shows `tile.png`, with hot reload on.
//! - `probe screenshot` renders one headless frame.
//! - `probe paint` draws on a render target and saves screenshots, headless, then asks for pixels.
//! - `probe load FOLDER KIND FILE` loads an asset in `Startup`, headless.
//! - `probe project found|embedded` prints the title in `njin.toml` and the text of `note.txt`.
//! - `probe volume window|headless VOLUME` prints the master volume, changes it and quits.
//! - `probe pong SERVE_SPEED` is the Pong example, and prints each scene that it enters.
//! - `probe mash GAME_ID FILE` records 12,000 frames of random keys, for that game to play unchecked.
//! - `probe ending window|serve FOLDER MISHAP` hangs, fails or panics, and prints how it ends.
//! - `probe desktop PROJECT_FILE` prints fullscreen, the cursor and dropped files.

mod files;
#[expect(dead_code, reason = "it has a `main` of its own")]
#[path = "../../examples/pong/main.rs"]
mod pong;
mod process;

use njin::prelude::*;

/// Where the left button was last pressed.
struct Mark(Vec2);

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let config = Config::new("probe").size(320, 240).background(Color::BLUE);
    let probe = |config| njin::create(config).register(Module::new("probe", setup));
    match arguments[..] {
        ["window", fps] => probe(config.target_fps(fps.parse()?)).run(),
        ["reload", folder] => {
            let config = config.assets(folder).hot_reload(true).target_fps(30.0);
            probe(config).register(files::tile()).run()
        }
        ["screenshot"] => {
            let mut game = probe(config).headless()?;
            game.step()?;
            println!("corner {:?}", game.screenshot()?.pixel(0, 0));
            game.finish()
        }
        ["paint"] => paint(probe(config).headless()?),
        ["load", folder, kind, file] => {
            let app = probe(config.assets(folder)).register(loader(kind.into(), file.into()));
            app.headless()?.finish()
        }
        ["pong", speed] => pong::pong().register(pong_tuner(speed.parse()?)).run(),
        ["mash", game, file] => mash(game, file),
        ["project", place] => files::project(place),
        ["volume", runner, volume] => files::volume(runner, volume.parse()?),
        ["ending", runner, folder, mishap] => process::ending(runner, folder, mishap),
        ["desktop", project] => process::desktop(Config::load(project)?),
        _ => Err("the top of tests/probe/main.rs lists the arguments".into()),
    }
}

/// W and S would move down a menu to "Quit", so only Pong, which has no such menu, gets them.
fn mash(id: &str, file: &str) -> Result {
    use Key::{A, D, Enter, J, K, S, Space, W};
    let app = njin::create(Config::new(id).size(960, 540));
    let (mut game, mut rng) = (app.record(file).headless()?, Rng::new(1));
    let upright = if id == "Pong" { 0.3 } else { 0.0 };
    for _ in 0..12_000 {
        for (key, share) in [
            (W, upright),
            (A, 0.2),
            (S, upright),
            (D, 0.7),
            (Space, 0.5),
            (J, 0.5),
            (K, 0.2),
            (Enter, 0.5),
        ] {
            match rng.chance(0.1).then(|| rng.chance(share)) {
                Some(true) => game.press(key),
                Some(false) => game.release(key),
                None => {}
            }
        }
        game.step()?;
    }
    game.finish()
}

fn paint(mut game: Headless) -> Result {
    let graphics = &game.context().assets.graphics;
    let canvas = graphics.add_target(8, 8, TextureOptions::new())?;
    for _ in 0..3 {
        game.context().draw.clear_target(canvas, Color::RED);
        game.context().window.save_screenshot("paint.png");
        game.step()?;
    }
    println!("painted");
    game.screenshot().map(drop)
}

fn pong_tuner(serve_speed: f32) -> Module {
    Module::new("tuner", move |systems| {
        systems.add(Phase::Startup, move |ctx: &mut Context| {
            ctx.state.insert(pong::ball::ServeSpeed(serve_speed));
        });
        systems.add(Phase::Update, report_window());
        for scene in ["title", "play", "pause"] {
            systems.on_enter(scene, move |_: &mut Context| println!("{scene}"));
        }
        systems.on_event(|_: &mut Context, count: &pong::ball::Counted| {
            println!("count {}", count.0);
        });
    })
}

fn loader(kind: String, file: String) -> Module {
    let load = move |ctx: &mut Context| match kind.as_str() {
        "texture" => ctx.assets.texture(&file).map(drop),
        "font" => ctx.assets.font(&file).map(drop),
        "shader" => ctx.assets.shader(&file).map(drop),
        "sound" => ctx.assets.sound(&file).map(drop),
        "music" => ctx.assets.music(&file).map(drop),
        _ => Err(format!("{kind} is no kind of asset").into()),
    };
    Module::new("loader", |systems| {
        systems.add(Phase::Startup, load).named("load");
    })
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, start);
    systems.add(Phase::Update, report_window());
    systems.add(Phase::Update, report_input);
    systems.add(Phase::Update, obey);
    systems.add(Phase::PostRender, draw);
    systems.add(Phase::Shutdown, |_: &mut Context| println!("shutdown"));
}

fn start(ctx: &mut Context) {
    let square = Sprite::solid(vec2(20.0, 20.0), Color::rgb8(200, 100, 50));
    ctx.world.spawn((Transform::at(20.0, 20.0), square));
    // So that only a window that is really gone can end the game from outside.
    ctx.window.set_intercept_close(true);
    println!("startup");
    // It would cover the pixels that the tests look at.
    let overlay = ctx.state.get_mut::<njin::debug::Overlay>();
    println!("overlay {}", overlay.is_shown());
    overlay.set_shown(false);
}

/// Prints each fact in the first frame and whenever it changes.
fn report_window() -> impl FnMut(&mut Context) {
    let mut known = <[String; 4]>::default();
    move |ctx| {
        let facts = [
            format!("size {}", ctx.window.size()),
            format!("scale {}", ctx.window.screen().scale_factor()),
            format!("focused {}", ctx.window.is_focused()),
            format!("holding A {}", ctx.input.is_down(Key::A)),
        ];
        for fact in facts.iter().filter(|fact| !known.contains(fact)) {
            println!("{fact}");
        }
        known = facts;
        if ctx.time.frame().is_multiple_of(10) {
            println!("frame {}", ctx.time.frame());
        }
    }
}

fn report_input(ctx: &mut Context) {
    for button in ctx.input.just_pressed_buttons() {
        println!("pressed {button:?}");
    }
    for character in ctx.input.text().chars() {
        println!("typed {character}");
    }
    match ctx.input.wheel().y {
        0.0 => {}
        0.0.. => println!("wheel up"),
        _ => println!("wheel down"),
    }
}

fn obey(ctx: &mut Context) -> Result {
    let pressed = |key| ctx.input.just_pressed(key);
    if let Some(cursor) = ctx.input.cursor()
        && ctx.input.just_pressed(MouseButton::Left)
    {
        println!("clicked {cursor}");
        ctx.state.insert(Mark(cursor));
    }
    if pressed(Key::F1) {
        ctx.window.set_title("probe, đổi tên");
    }
    if pressed(Key::F2) {
        ctx.window.set_size(360, 280);
    }
    if pressed(Key::F3) {
        return Err("told to fail".into());
    }
    if pressed(Key::Escape) {
        ctx.window.quit();
    }
    Ok(())
}

fn draw(ctx: &mut Context) {
    let size = vec2(10.0, 10.0);
    let corner = Rect::at(ctx.window.size() - size, size);
    ctx.draw.rect(corner, Color::GREEN);
    if let Some(mark) = ctx.state.try_get::<Mark>() {
        ctx.draw.rect(Rect::centered(mark.0, size), Color::WHITE);
    }
}
