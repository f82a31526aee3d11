//! Games that depend on where and how their process is started.

use njin::{files::embed_assets, prelude::*};

pub(crate) fn project(place: &str) -> Result {
    let config = match place {
        "embedded" => Config::from_toml(include_str!("../fixtures/files/njin.toml"))?
            .embedded(embed_assets!("$CARGO_MANIFEST_DIR/fixtures/files/assets")),
        _ => Config::load("njin.toml")?,
    };
    let scenes = Module::new("scenes", |systems| {
        systems.on_enter("play", |_: &mut Context| println!("playing"));
    });
    let mut game = njin::create(config).register(scenes).headless()?;
    let ctx = game.context();
    let note = ctx.assets.read_text("note.txt")?;
    println!("{}: {}", ctx.window.title(), note.trim());
    game.finish()
}

pub(crate) fn volume(runner: &str, volume: f32) -> Result {
    let module = Module::new("volume", move |systems| {
        systems.add(Phase::Startup, |ctx: &mut Context| {
            println!("volume {}", ctx.audio.master_volume());
        });
        systems.add(Phase::Update, move |ctx: &mut Context| {
            ctx.audio.set_master_volume(volume);
            ctx.quit();
        });
    });
    let app = njin::create(Config::new("Probe: The Game").size(64, 48)).register(module);
    match runner {
        "window" => app.run(),
        _ => app.headless()?.step(),
    }
}

pub(crate) fn tile() -> Module {
    Module::new("tile", |systems| {
        systems.add(Phase::Startup, |ctx: &mut Context| -> Result {
            let sprite = Sprite::new(ctx.assets.texture("tile.png")?);
            ctx.world.spawn((Transform::at(100.0, 100.0), sprite));
            Ok(())
        });
    })
}
