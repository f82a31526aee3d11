//! A sun, a planet and a moon: turning a parent carries its children round.

use njin_ecs::{ChildOf, Component, GlobalTransform, Persistent, Registry, Transform};
use std::f32::consts::TAU;

#[derive(Component)]
struct Name(&'static str);

/// In radians a month.
#[derive(Component)]
struct Spin(f32);

const SOLAR_SYSTEM: u16 = 1;

fn main() {
    let mut world = Registry::new();
    world.set_group(SOLAR_SYSTEM);
    let sun = world.spawn((Transform::IDENTITY, Spin(TAU / 12.0)));
    let earth = (Name("earth"), Transform::at(100.0, 0.0), Spin(TAU / 4.0));
    let earth = world.spawn((earth, ChildOf(sun)));
    world.spawn((Name("moon"), Transform::at(10.0, 0.0), ChildOf(earth)));
    world.spawn((Name("probe"), Persistent));

    for month in 1..=3 {
        for (mut transform, spin) in world.query::<(&mut Transform, &Spin)>() {
            transform.rotation += spin.0;
        }
        world.propagate_transforms();
        for (name, global) in world.query::<(&Name, &GlobalTransform)>() {
            println!("month {month}: {} at {:.1}", name.0, global.position);
        }
        world.end_frame();
    }

    world.despawn_group(SOLAR_SYSTEM);
    for name in world.query::<&Name>() {
        println!("the {} outlives the sun", name.0);
    }
}
