//! The scene that njin and bevy_light_2d light: moving lights among 500 still boxes, or 2,000 edges.
//!
//! `--sprites` counts the lights.

use crate::scene::{Bunny, Scene};

pub const RADIUS: f32 = 120.0;
pub const INTENSITY: f32 = 0.5;
pub const AMBIENT: f32 = 0.05;
pub const FLOOR: f32 = 0.8;

/// The centre and the size of each. They are spread evenly, as the furniture of a level is.
pub fn boxes() -> impl Iterator<Item = ([f32; 2], [f32; 2])> {
    let dice = Scene {
        sprites: 500,
        ..Scene::among(&["lights"])
    };
    (0..).zip(dice.spawn()).map(
        |(
            index,
            Bunny {
                position, velocity, ..
            },
        )| {
            let cell = [(index % 25) as f32 * 51.2, (index / 25) as f32 * 36.0];
            let centre = [0, 1].map(|axis| cell[axis] + 8.0 + position[axis] / 32.0);
            (centre, velocity.map(|speed| 4.0 + speed.abs() / 25.0))
        },
    )
}

pub fn color(index: usize) -> [f32; 3] {
    [[1.0, 0.6, 0.3], [0.3, 0.6, 1.0], [0.5, 1.0, 0.5]][index % 3]
}
