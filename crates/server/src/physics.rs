//! Colliders, bodies, queries, characters and paths.

pub use njin_physics::{
    Body, BodyKind, Collider, CollisionEntered, CollisionExited, Dashed, FlowField, GridCollider,
    Hit, HitFilter, Joint, JointKind, JumpKind, Jumped, Landed, NoPath, Pathfinder, Physics,
    PhysicsSystems, Platformer, Shape, TopDown, module,
};

/// Outlines the colliders while the overlay is shown.
#[cfg(feature = "debug")]
pub(crate) fn outlines() -> crate::Module {
    crate::Module::new("njin.physics.outlines", |systems| {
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
