//! Loading in the background.

use crate::support::*;
use njin::prelude::*;

#[test]
fn files_arrive_in_the_same_frames_in_a_replay() -> Result {
    let (folder, config) = with_files(&[("bad.png", "not a picture")]);
    for name in ["a.png", "b.png", "c.png"] {
        Image::filled(2, 2, Color::RED).save_png(folder.path().join("assets").join(name))?;
    }
    let log = Log::default();
    let game = || {
        let log = log.clone();
        app(config.clone(), move |systems| {
            systems.add(Phase::Startup, |ctx| {
                ctx.assets
                    .preload::<Texture>(["a.png", "bad.png", "b.png", "c.png"]);
            });
            systems.add(
                Phase::Update,
                log.watch(|ctx| ctx.assets.preload_progress()),
            );
        })
    };
    let path = folder.path().join("test.replay");
    let mut live = game().record(&path).headless()?;
    for count in [0, 1, 2, 5] {
        live.set_preloads_per_frame(count);
        live.step()?;
    }
    assert_eq!(log.take(), "0 0.25 0.75 1");
    live.finish()?;

    let mut played = Replay::open(&path)?.play(game())?;
    assert_eq!(log.take(), "0 0.25 0.75 1");
    std::fs::remove_file(folder.path().join("assets/c.png"))?;
    let assets = &mut played.context().assets;
    assert!(assets.texture("c.png").is_ok() && assets.texture("bad.png").is_err());
    Ok(())
}

#[test]
fn a_file_that_is_wanted_early_is_loaded_once() -> Result {
    let (folder, config) = with_files(&[]);
    Image::filled(2, 2, Color::RED).save_png(folder.path().join("assets/a.png"))?;
    let mut game = empty(config);
    game.context().assets.preload::<Texture>(["a.png", "a.png"]);
    let early = game.context().assets.texture("a.png")?;
    game.step()?;
    assert!(!game.context().assets.is_preloading());
    assert_eq!(game.context().assets.texture("a.png")?, early);
    Ok(())
}
