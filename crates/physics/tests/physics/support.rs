//! What the tests share.

use njin_app::{App, Config, Headless, Module, Systems};
use njin_core::{Transform, Vec2};
use njin_ecs::{Bundle, Entity};

pub(crate) fn app(config: Config, setup: impl FnOnce(&mut Systems) + 'static) -> App {
    App::new(config)
        .register_all(njin_builtin::modules())
        .register(Module::new("data", njin_data::setup))
        .register(njin_physics::module())
        .register(Module::new("test", setup))
}

pub(crate) fn game_with(setup: impl FnOnce(&mut Systems) + 'static) -> Headless {
    app(Config::new("test"), setup).headless().unwrap()
}

pub(crate) fn game() -> Headless {
    game_with(|_| ())
}

pub(crate) fn spawn(game: &mut Headless, x: f32, y: f32, bundle: impl Bundle) -> Entity {
    game.context().world.spawn((Transform::at(x, y), bundle))
}

pub(crate) fn position(game: &mut Headless, entity: Entity) -> Vec2 {
    let world = &game.context().world;
    world.global_transform(entity).unwrap().position
}
