//! Colliders, bodies, queries, characters and paths.

pub use njin_physics::{
    Body, BodyKind, Collider, CollisionEntered, CollisionExited, Dashed, FlowField, GridCollider,
    Hit, HitFilter, Joint, JointKind, JumpKind, Jumped, Landed, NoPath, Pathfinder, Physics,
    PhysicsSystems, Platformer, Shape, TopDown,
};

/// The kit's systems, and with feature `debug` its outlines in the overlay.
pub fn module() -> crate::Module {
    crate::Module::new("njin.physics", |systems| {
        njin_physics::setup(systems);
        #[cfg(feature = "debug")]
        systems
            .add(njin_schedule::Phase::PostRender, outline_colliders)
            .run_if(njin_debug::overlay_is_shown);
    })
}

#[cfg(feature = "debug")]
fn outline_colliders(ctx: &mut njin_app::Context) {
    let (physics, gizmos) = ctx.state.get_pair::<Physics, njin_debug::Gizmos>();
    physics.outlines(ctx.draw.visible(), |corners, color| {
        gizmos.polygon(corners, color).width(1.0);
    });
}
