//! Lights and shadows with bevy_light_2d.

#[path = "../../bevy_offscreen.rs"]
mod offscreen;
#[path = "../../light_scene.rs"]
mod light_scene;
#[path = "../../scene.rs"]
mod scene;

use bevy::{prelude::*, winit::WinitPlugin};
use bevy_light_2d::prelude::*;
use light_scene::{AMBIENT, FLOOR, INTENSITY, RADIUS};
use scene::Scene;

#[derive(Component)]
struct Velocity([f32; 2]);

fn main() {
    let mut app = App::new();
    app.add_plugins((offscreen::plugins().disable::<WinitPlugin>(), Light2dPlugin))
        .insert_resource(ClearColor(Color::srgb(FLOOR, FLOOR, FLOOR)))
        .add_systems(Update, bounce);
    let ambient_light = AmbientLight2d {
        brightness: AMBIENT,
        ..default()
    };
    let scene = Scene::among(&["lights"]);
    offscreen::measure(app, scene, Light2d { ambient_light }, spawn);
}

fn spawn(world: &mut World, scene: Scene) {
    let place = |[x, y]: [f32; 2]| Transform::from_xyz(x, -y, 0.0);
    for (centre, size) in light_scene::boxes() {
        let half_size = Vec2::from(size) / 2.0;
        let shape = LightOccluder2dShape::Rectangle { half_size };
        world.spawn((place(centre), LightOccluder2d { shape }));
    }
    for (index, bunny) in scene.spawn().into_iter().enumerate() {
        let light = PointLight2d {
            color: Color::srgb_from_array(light_scene::color(index)),
            intensity: INTENSITY,
            radius: RADIUS,
            falloff: 0.0,
            cast_shadows: true,
        };
        world.spawn((place(bunny.position), light, Velocity(bunny.velocity)));
    }
}

fn bounce(query: Query<(&mut Transform, &mut Velocity)>) {
    for (mut at, mut velocity) in query {
        let mut position = [at.translation.x, -at.translation.y];
        scene::step(&mut position, &mut velocity.0);
        at.translation = Vec3::new(position[0], -position[1], 0.0);
    }
}
