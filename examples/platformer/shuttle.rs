//! Lifts and bats, which go to and fro along a line drawn in Tiled.

use njin::{level::ObjectShape, prelude::*};
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Shuttle {
    /// For one way.
    seconds: f32,
    /// Seconds spent at each end.
    rest: f32,
    clock: f32,
}

impl Shuttle {
    /// How far along the line it is, from 0 to 1.
    fn progress(&self) -> f32 {
        let leg = self.seconds + self.rest;
        let along = |time: f32| {
            let part = ((time - self.rest) / self.seconds).clamp(0.0, 1.0);
            part * part * (3.0 - 2.0 * part)
        };
        let time = self.clock % (2.0 * leg);
        along(time) - along(time - leg)
    }
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Shuttle>("Shuttle");
    systems.snapshot_component::<Shuttle>();
    systems.before_step(travel);
}

fn travel(ctx: &mut Context) {
    let delta = ctx.time.delta();
    for (object, mut shuttle, mut body) in
        ctx.world.query::<(&LevelObject, &mut Shuttle, &mut Body)>()
    {
        if let ObjectShape::Polyline(points) = object.shape()
            && let [start, .., end] = points[..]
            && shuttle.seconds > 0.0
        {
            let before = shuttle.progress();
            shuttle.clock += delta;
            body.velocity = (end - start) * (shuttle.progress() - before) / delta;
        }
    }
}
