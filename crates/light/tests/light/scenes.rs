//! Scenes made from a seed, and one of a thousand lights.

use super::*;
use std::f32::consts::TAU;

pub(crate) const SIZE: (u32, u32) = (128, 96);
pub(crate) const FLOOR: u8 = 160;

pub(crate) struct Scene {
    pub(crate) camera: (Transform, Camera),
    pub(crate) ambient: Ambient,
    pub(crate) lights: Vec<(Transform, Light)>,
    pub(crate) occluders: Vec<(Transform, Occluder)>,
    pub(crate) grid: (Transform, SolidGrid),
}

/// The picture of textured lights.
pub(crate) fn window() -> Image {
    let color = |x: u32, y: u32| Color::rgb(x as f32 / 3.0, y as f32, 0.5);
    Image::from_fn(4, 2, color)
}

fn place(rng: &mut Rng) -> Transform {
    let position = vec2(rng.range(-80.0..80.0), rng.range(-60.0..60.0));
    let mirror = vec2(if rng.chance(0.3) { -1.0 } else { 1.0 }, 1.0);
    let rotation = if rng.chance(0.7) {
        rng.range(0.0..TAU)
    } else {
        0.0
    };
    let at = Transform::from(position).rotation(rotation);
    at.scale(mirror * rng.range(0.7..1.4))
}

fn occluder(rng: &mut Rng) -> Occluder {
    let corners = rng.range(2..8_u32);
    let occluder = match rng.range(0..3_u32) {
        0 => Occluder::rect(vec2(rng.range(1.0..40.0), rng.range(1.0..12.0))),
        1 => Occluder::circle(rng.range(2.0..10.0)),
        _ => Occluder::polygon((0..corners).map(|corner| {
            Vec2::from_angle(TAU * corner as f32 / corners as f32) * rng.range(3.0..14.0)
        })),
    };
    let layers = rng.range(1..4_u32);
    occluder.offset(rng.direction() * 3.0).layers(layers)
}

fn light(rng: &mut Rng, texture: Texture) -> Light {
    let radius = rng.range(30.0..160.0);
    let light = match rng.range(0..7_u32) {
        0 => Light::directional(radius / 3.0).intensity(0.3),
        1 => Light::textured(texture, radius / 2.0),
        2 | 3 => Light::spot(radius, rng.range(0.3..5.0)).feather(rng.f32()),
        _ => Light::point(radius).intensity(rng.range(0.3..1.5)),
    };
    let softness = if rng.chance(0.5) {
        rng.range(1.0..6.0)
    } else {
        0.0
    };
    (light.color(Color::hsv(rng.f32(), 0.6, 0.7)))
        .falloff(rng.range(0.5..3.0))
        .softness(softness)
        .mask(if rng.chance(0.2) { 1 } else { u32::MAX })
        .offset(rng.direction() * 2.0)
}

impl Scene {
    /// Its grid lies across the corner of four chunks.
    pub(crate) fn random(seed: u64, ctx: &mut Context) -> Result<Self> {
        let (rng, texture) = (&mut Rng::new(seed), ctx.assets.add_texture(window())?);
        let mut grid = SolidGrid::new(vec2(8.0, 6.0));
        for _ in 0..5 {
            let start = ivec2(rng.range(-6..5), rng.range(-6..5));
            let (width, height) = (rng.range(1..5), rng.range(1..3));
            for index in 0..width * height {
                let slopes = [
                    Solid::slope(0.0, 1.0),
                    Solid::slope(0.5, 0.25),
                    Solid::OneWay,
                ];
                let solid = slopes.get(rng.range(0..10_usize)).cloned();
                let cell = start + ivec2(index % width, index / width);
                grid.set(cell, solid.unwrap_or(Solid::Full));
            }
        }
        let near_middle = |rng: &mut Rng| Transform {
            position: rng.direction() * 10.0,
            ..place(rng)
        };
        Ok(Self {
            camera: (
                near_middle(rng),
                Camera::default().zoom(rng.range(0.7..1.8)),
            ),
            ambient: Ambient::new(Color::rgb(0.1, 0.1, 0.2)).wall_depth(rng.range(4.0..30.0)),
            grid: (near_middle(rng), grid),
            occluders: (0..10).map(|_| (place(rng), occluder(rng))).collect(),
            lights: (0..4).map(|_| (place(rng), light(rng, texture))).collect(),
        })
    }

    pub(crate) fn spawn(&self, ctx: &mut Context) {
        ctx.draw.set_background(Color::rgb8(FLOOR, FLOOR, FLOOR));
        ctx.state.insert(self.ambient.clone());
        ctx.world.spawn(self.camera.clone());
        ctx.world.spawn(self.grid.clone());
        ctx.world.spawn_batch(self.occluders.clone());
        ctx.world.spawn_batch(self.lights.clone());
    }
}

pub(crate) const THOUSAND_SIZE: (u32, u32) = (640, 400);

fn thousand_cells() -> impl Iterator<Item = (u32, u32)> {
    (0..1000).map(|cell| (cell % 40 * 16, cell / 40 * 16))
}

/// Each cell of 16 pixels has a light, and a wall to the right of it.
pub(crate) fn spawn_thousand(ctx: &mut Context) {
    ctx.draw.set_background(Color::WHITE);
    ctx.state.insert(Ambient::new(Color::BLACK));
    for (x, y) in thousand_cells() {
        let at = Transform::at(x as f32 + 8.0, y as f32 + 8.0);
        let wall = Occluder::rect(vec2(1.0, 6.0)).offset(vec2(2.5, 0.0));
        ctx.world.spawn((at, Light::point(7.5).falloff(0.0), wall));
    }
}

/// How many of those cells show their light and its shadow.
pub(crate) fn count_thousand(picture: &Image) -> usize {
    let shows =
        |&(x, y): &(u32, u32)| [3, 13].map(|at| picture.pixel(x + at, y + 8)[0]) == [255, 0];
    thousand_cells().filter(shows).count()
}
