//! Asking how lit a point is, on the CPU.

use crate::scene::{Moment, Scene};
use crate::{Ambient, shadow::visibility};
use njin_app::Context;
use njin_core::{Color, Rect, Transform, Vec2, glam::Vec3};
use njin_ecs::{Component, Entity, With, bevy_ecs};
use serde::{Deserialize, Serialize};

/// Measures the light at its entity's position, at the start of each tick. Unlike
/// [`LightContext::light_at`], it can be read inside a query loop.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Transform)]
#[serde(default)]
pub struct LightSensor {
    /// Not a `Color`, which files would round to bytes.
    light: [f32; 3],
}

impl LightSensor {
    /// It reads as dark until the next tick.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`LightContext::light_at`] gives it.
    pub fn level(&self) -> f32 {
        Vec3::from(self.light).dot(Vec3::new(0.25, 0.625, 0.125))
    }

    /// As [`LightContext::light_color_at`] gives it.
    pub fn color(&self) -> Color {
        Color::rgb(self.light[0], self.light[1], self.light[2])
    }
}

/// The calls on `ctx` that tell how lit a point is, as for stealth.
///
/// They need no GPU, and give the same bits on every platform. They count the ambient light and
/// shadows, with entities where the rules have them and not where they are drawn.
pub trait LightContext: sealed::Sealed {
    /// How bright the light at a point of the world is: 0 in the dark, and 1 where things look as
    /// they were painted. Green counts most, as it does for the eye.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::{Color, Transform, vec2}, njin_light::*};
    /// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
    /// # let mut game = app.register(module()).headless()?;
    /// # let ctx = game.context();
    /// ctx.state.insert(Ambient::new(Color::WHITE).intensity(0.25));
    /// ctx.world.spawn((Transform::at(0.0, 0.0), Light::point(50.0)));
    /// assert_eq!(ctx.light_at(vec2(0.0, 0.0)), 1.25);
    /// assert_eq!(ctx.light_at(vec2(80.0, 0.0)), 0.25);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    fn light_at(&mut self, point: Vec2) -> f32;

    /// The same in red, green and blue, each of which may be above 1.
    fn light_color_at(&mut self, point: Vec2) -> Color;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for njin_app::Context {}
}

impl LightContext for Context {
    fn light_at(&mut self, point: Vec2) -> f32 {
        measure_one(self, point).level()
    }

    fn light_color_at(&mut self, point: Vec2) -> Color {
        measure_one(self, point).color()
    }
}

fn measure_one(ctx: &mut Context, point: Vec2) -> LightSensor {
    let mut one = [(Entity::PLACEHOLDER, point, LightSensor::new())];
    measure(ctx, &mut one);
    one[0].2
}

fn measure(ctx: &mut Context, points: &mut [(Entity, Vec2, LightSensor)]) {
    let usual = Ambient::default();
    let ambient = ctx.state.try_get().unwrap_or(&usual);
    let (ambient, wall_depth) = (ambient.light(), ambient.depth());
    let (scene, graphics) = (ctx.state.get_mut::<Scene>(), &ctx.assets.graphics);
    let dot = |point: Vec2| point.is_finite().then_some(Rect::at(point, Vec2::ZERO));
    let areas = points.iter().filter_map(|(_, point, _)| dot(*point));
    scene.gather((&mut ctx.world, graphics), areas, Moment::Exact);
    for &mut (_, point, ref mut sensor) in points {
        let mut sum = ambient;
        for light in &scene.lights {
            let Some(area) = dot(point).filter(|area| light.touches(*area)) else {
                continue;
            };
            sum += light.at(point, graphics, || {
                let softness = scene.edges.shading(light, area, &mut scene.found);
                visibility(light, point, &scene.found, softness, wall_depth)
            });
        }
        sensor.light = sum.max(Vec3::ZERO).into();
    }
}

/// Empty between ticks, and kept so that they do not allocate.
#[derive(Default)]
pub(crate) struct Sensors(Vec<(Entity, Vec2, LightSensor)>);

impl Sensors {
    pub(crate) fn read(&mut self, ctx: &mut Context) {
        let all = ctx.world.query_filtered::<Entity, With<LightSensor>>();
        (self.0).extend(all.iter().map(|it| (it, Vec2::NAN, LightSensor::new())));
        if self.0.is_empty() {
            return;
        }
        for (entity, point, _) in &mut self.0 {
            *point = (ctx.world.global_transform(*entity)).map_or(Vec2::NAN, |at| at.position);
        }
        measure(ctx, &mut self.0);
        for (entity, _, reading) in self.0.drain(..) {
            if let Some(mut sensor) = ctx.world.get_mut::<LightSensor>(entity) {
                *sensor = reading;
            }
        }
    }
}
