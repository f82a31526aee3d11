//! Sets a hidden scene's simulation aside, so that it goes on later exactly where it stopped.

use super::Physics;
use crate::{Body, Platformer, TopDown};
use njin_app::{Below, Context, SceneEntering, SceneExited, Systems};
use njin_ecs::{Entity, Or, With};

pub(super) fn setup(systems: &mut Systems) {
    systems.on_event(set_aside);
    systems.on_event(take_up);
}

fn set_aside(ctx: &mut Context, entering: &SceneEntering) {
    if entering.below == Below::Hidden {
        // A persistent hero would fall through the floor that is now hidden.
        type Moves = Or<(With<Body>, With<Platformer>, With<TopDown>)>;
        let movers: Vec<_> = ctx.world.query_filtered::<Entity, Moves>().iter().collect();
        ctx.put_away(movers);
        let physics = ctx.state.get_mut::<Physics>();
        let fresh = Physics::new(&mut ctx.world, ctx.time.fixed_delta());
        let hidden = std::mem::replace(physics, fresh);
        physics.set_gravity(hidden.gravity());
        physics.hidden = Some(hidden.into());
    }
}

fn take_up(ctx: &mut Context, exited: &SceneExited) {
    let physics = ctx.state.get_mut::<Physics>();
    if let Some(hidden) = physics.hidden.take_if(|_| exited.below == Below::Hidden) {
        *physics = std::rc::Rc::unwrap_or_clone(hidden);
        physics.mirror.read_all(&mut ctx.world);
    }
}

impl Physics {
    /// That of the bottom scene, which is the one that saves hold.
    pub(super) fn lowest(&self) -> &Self {
        self.hidden.as_ref().map_or(self, |hidden| hidden.lowest())
    }
}
