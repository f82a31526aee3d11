//! Shows a scene of the light kit's tests, for `lights.test.js`. `SCENE` is a seed, or `thousand`.
//! Given the file of a picture, it checks that against the scene's reference instead.

#[path = "../../crates/light/tests/light/reference.rs"]
mod reference;
#[path = "../../crates/light/tests/light/scenes.rs"]
mod scenes;

use njin::{app::variable, ecs::SolidGrid, light::LightKind, light::OccluderShape, prelude::*};
use scenes::{SIZE, Scene, THOUSAND_SIZE};

fn check(seed: Option<u64>, picture: &Image) -> Result {
    let Some(seed) = seed else {
        return match scenes::count_thousand(picture) {
            1000 => Ok(()),
            count => Err(format!("only {count} lights show").into()),
        };
    };
    let mut game = njin::create(Config::new("check")).headless()?;
    let scene = Scene::random(seed, game.context())?;
    reference::check(&scene, SIZE, |(x, y), _| Some(picture.pixel(x, y)))
}

fn main() -> Result {
    let seed = variable("SCENE").and_then(|scene| scene.parse().ok());
    if let Some(file) = std::env::args().nth(1) {
        return check(seed, &Image::decode(&std::fs::read(file)?)?);
    }
    let start = move |ctx: &mut Context| -> Result {
        ctx.state.get_mut::<njin::debug::Overlay>().set_shown(false);
        match seed {
            Some(seed) => Scene::random(seed, ctx)?.spawn(ctx),
            None => scenes::spawn_thousand(ctx),
        }
        Ok(())
    };
    let (width, height) = if seed.is_some() { SIZE } else { THOUSAND_SIZE };
    njin::create(Config::new("lights").virtual_size(width, height))
        .register(Module::new("scene", move |systems| {
            _ = systems.add(Phase::Startup, start)
        }))
        .run()
}
