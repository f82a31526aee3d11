//! Lights and shadows.

pub use njin_light::{
    Ambient, GridOccluder, Light, LightContext, LightKind, LightSensor, Occluder, OccluderShape,
};

use njin_core::{Transform, Vec2};
use njin_ecs::{Entity, Registry};

/// The kit's systems. They come after the built-in modules, levels and physics.
pub fn module() -> crate::Module {
    njin_light::module_with(find_outline)
}

#[allow(unused_variables, clippy::ptr_arg, reason = "both features may be off")]
fn find_outline(world: &Registry, entity: Entity, at: Transform, corners: &mut Vec<Vec2>) {
    #[cfg(feature = "physics")]
    if let Some(collider) = world.get::<njin_physics::Collider>(entity) {
        return collider.append_outline(at, corners);
    }
    #[cfg(feature = "level")]
    if let Some(object) = world.get::<njin_level::LevelObject>(entity) {
        let first = corners.len();
        object.append_outline(corners);
        let last = corners.len();
        (corners[first..].iter_mut()).for_each(|corner| *corner = at.apply(*corner));
        // A line goes there and back, so that nothing closes it.
        if matches!(object.shape(), njin_level::ObjectShape::Polyline(_)) {
            (first..last)
                .rev()
                .for_each(|index| corners.push(corners[index]));
        }
    }
}

/// Outlines the lights and occluders while the overlay is shown.
#[cfg(feature = "debug")]
pub(crate) fn outlines() -> crate::Module {
    let draw = |ctx: &mut njin_app::Context| {
        let mut gizmos = std::mem::take(ctx.state.get_mut::<njin_debug::Gizmos>());
        njin_light::outlines(ctx, |from, to, color| {
            _ = gizmos.line(from, to, color).width(1.0)
        });
        *ctx.state.get_mut() = gizmos;
    };
    crate::Module::new("njin.light.outlines", move |systems| {
        systems
            .add(njin_schedule::Phase::PostRender, draw)
            .named("outline_lights")
            .run_if(njin_debug::overlay_is_shown);
    })
}
