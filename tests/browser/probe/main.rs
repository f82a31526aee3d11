//! Logs what the page gives it, and does what a key says, for `page.test.js`.

use njin::{debug::Overlay, prelude::*, render::Screen};

const FILE: &str = "notes/bytes";

#[derive(Default)]
struct Probe {
    window: Option<(Screen, bool)>,
    tick: u64,
    typing: bool,
}

/// A clip on a frame's last call must not cut the whole picture, which the tests of colours would see.
fn draw_clipped(ctx: &mut Context) {
    let area = Rect::new(100.0, 100.0, 8.0, 8.0);
    ctx.draw.rect(area.grown(4.0), Color::WHITE).clip(area);
}

fn start(ctx: &mut Context) -> Result {
    ctx.state.insert(Probe::default());
    ctx.state.get_mut::<Overlay>().set_shown(false);
    let red = Image::filled(64, 64, Color::RED);
    let red = ctx
        .draw
        .graphics()
        .add_texture(red, TextureOptions::new())?;
    ctx.world.spawn((Transform::at(0.0, 0.0), Sprite::new(red)));
    let greeting = ctx.assets.read_text("Greeting #1.txt")?;
    info!("read {} of {:?}", greeting.trim(), ctx.assets.list(""));
    let stored = ctx.assets.user_files.read(FILE)?;
    let whole = stored.map(|bytes| bytes == every_byte());
    info!(
        "started at {} with file {whole:?} and volume {}",
        ctx.window.size(),
        ctx.audio.master_volume()
    );
    info!("drew {}", ctx.rng.range(0..u32::MAX));
    Ok(())
}

fn every_byte() -> Vec<u8> {
    (0..=255).collect()
}

fn report(ctx: &mut Context) {
    ctx.input
        .frame_events()
        .iter()
        .for_each(|event| info!("{event:?}"));
    let probe = ctx.state.get_mut::<Probe>();
    let (screen, fullscreen) = (ctx.window.screen(), ctx.window.is_fullscreen());
    if probe.window.replace((screen, fullscreen)) != Some((screen, fullscreen)) {
        info!(
            "window {} of {} fullscreen {fullscreen}",
            screen.size(),
            screen.physical_size()
        );
    }
    let ticks = ctx.time.tick() - std::mem::replace(&mut probe.tick, ctx.time.tick());
    if ctx.input.just_pressed(Key::Digit0) {
        info!("ticks {ticks}");
    }
    if probe.typing {
        ctx.input.request_ime(Rect::new(10.0, 10.0, 1.0, 20.0));
    }
}

fn obey(ctx: &mut Context) -> Result {
    let pressed = |key| ctx.input.just_pressed(key);
    if pressed(Key::Digit1) {
        panic!("asked to <b>panic</b>");
    } else if pressed(Key::Digit2) {
        ctx.assets.texture("missing.png")?;
    } else if pressed(Key::Digit3) {
        ctx.quit();
    } else if pressed(Key::Digit4) {
        let written = ctx.assets.user_files.write(FILE, every_byte());
        info!("wrote {:?}", written.map_err(|error| error.to_string()));
    } else if pressed(Key::Digit5) {
        ctx.audio.set_master_volume(0.5);
    } else if pressed(Key::Digit6) {
        ctx.window.set_fullscreen(!ctx.window.is_fullscreen());
    } else if pressed(Key::Digit7) {
        ctx.state.get_mut::<Probe>().typing ^= true;
    } else if pressed(Key::Digit8) {
        ctx.window.save_screenshot("shots/probe.png");
    }
    Ok(())
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, start);
    systems.add(Phase::PostRender, draw_clipped);
    systems.add(Phase::Update, report);
    systems.add(Phase::Update, obey);
    systems.add(Phase::Shutdown, |_| info!("shut down"));
}

fn main() -> Result {
    let config = Config::load("browser/probe/njin.toml")?;
    njin::create(config)
        .register(Module::new("probe", setup))
        .run()
}
