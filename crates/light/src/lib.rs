#![doc = include_str!("../README.md")]

mod ambient;
mod bounds_tree;
mod edges;
mod light;
mod mesh;
mod occluder;
mod paint;
mod placed;
mod scene;
mod sensor;
mod shadow;
mod tiles;

pub use ambient::Ambient;
pub use light::{Light, LightKind};
pub use occluder::{FindOutline, GridOccluder, Occluder, OccluderShape};
pub use paint::outlines;
pub use sensor::{LightContext, LightSensor};

use njin_app::{Context, Module, SnapshotSystems};
use njin_builtin::tween::Tweens;
use njin_data::{DataSystems, register_weak_name};
use njin_schedule::Phase;
use scene::Scene;

/// The kit's systems. Register it after the built-in modules.
pub fn module() -> Module {
    module_with(|_, _, _, _| {})
}

/// Like [`module`], with a way to find the shape of an [`Occluder::auto`]. `njin::create` gives it
/// one that knows colliders and level objects.
pub fn module_with(find_outline: FindOutline) -> Module {
    Module::new("njin.light", move |systems| {
        systems.register_component::<Light>("Light");
        systems.register_component::<LightSensor>("LightSensor");
        systems.register_component::<Occluder>("Occluder");
        systems.register_component::<GridOccluder>("GridOccluder");
        systems.register_state::<Ambient>("Ambient");
        for name in ["Light", "LightSensor", "Occluder", "Ambient"] {
            register_weak_name(systems, name);
        }
        systems.snapshot_component::<Light>();
        systems.snapshot_component::<LightSensor>();
        systems.snapshot_component::<Occluder>();
        systems.snapshot_component::<GridOccluder>();
        systems.snapshot_state::<Ambient>();
        systems.on_event(|ctx: &mut njin_app::Context, _: &njin_app::SceneEntering| {
            ctx.state.stand_in_for_hidden::<Ambient>(&ctx.scenes)
        });
        systems.snapshot_keep::<Scene>();
        systems.checksum_ignore::<Light>();
        systems.checksum_ignore::<Ambient>();

        let start = move |ctx: &mut Context| {
            ctx.state.insert(Scene::new(find_outline));
            let tweens = ctx.state.get_mut::<Tweens>();
            tweens.register_field(Light::COLOR);
            tweens.register_field(Light::INTENSITY);
            tweens.register_field(Light::RADIUS);
            tweens.register_field(Light::ANGLE);
        };
        systems.add(Phase::Startup, start).named("start_lights");
        let mut sensors = sensor::Sensors::default();
        let sense = move |ctx: &mut Context| sensors.read(ctx);
        systems.add(Phase::FixedUpdate, sense).named("sense_light");
        let mut painter = paint::Painter::default();
        let draw = move |ctx: &mut Context| painter.draw(ctx);
        systems.add(Phase::PostRender, draw).named("draw_lights");
    })
}
