//! Lights and shadows, in games without a window.

mod drawing;
mod normals;
mod reference;
mod scenes;
mod sensing;
mod shadows;

// `reference` and `scenes` also run in a browser, where the facade gives them these names.
use njin_app::{App, Config, Context, Headless, Module};
use njin_core::{Color, Rect, Result, Rng, Transform, Vec2, ivec2, math, vec2};
use njin_ecs::{Entity, Solid, SolidGrid};
use njin_light::*;
use njin_render::{Camera, Image, Sprite, Texture, TextureOptions};

const DARK: [u8; 3] = [0; 3];
const LIT: [u8; 3] = [200; 3];

/// 64 pixels square, on a background of [`LIT`].
fn config() -> Config {
    let background = Color::rgb8(200, 200, 200);
    Config::new("light").size(64, 64).background(background)
}

fn app(config: Config) -> App {
    App::new(config)
        .register_all(njin_builtin::modules())
        .register(Module::new("data", njin_data::setup))
        .register(module())
}

fn dark(config: Config) -> Headless {
    let mut game = app(config).headless().unwrap();
    game.context().state.insert(Ambient::new(Color::BLACK));
    game
}

/// White, and as bright at its rim as in its middle.
fn even(radius: f32) -> Light {
    Light::point(radius).falloff(0.0)
}

fn spawn(game: &mut Headless, (x, y): (f32, f32), what: impl njin_ecs::Bundle) -> Entity {
    game.context().world.spawn((Transform::at(x, y), what))
}

fn look(game: &mut Headless) -> Image {
    game.step().unwrap();
    game.screenshot().unwrap()
}

#[track_caller]
fn assert_shows(picture: &Image, expected: &[((u32, u32), [u8; 3])]) {
    for &((x, y), color) in expected {
        let pixel = picture.pixel(x, y);
        let is_near = (0..3).all(|channel| pixel[channel].abs_diff(color[channel]) <= 2);
        assert!(is_near, "({x}, {y}) is {pixel:?}, not {color:?}");
    }
}
