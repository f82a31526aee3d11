//! Notices a target that is drawn in steps, because it moves in `FixedUpdate` and is not
//! `Interpolated`. A camera that moved between those steps would make it judder.

use super::Follow;
use crate::interpolation::{Interpolated, drawn_transform, lineage};
use njin_app::Context;
use njin_core::{Transform, Vec2};
use njin_ecs::Entity;

/// What this frame's ticks did to a camera's target. It is reset in every frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ticks {
    /// The game time that they took.
    pub(super) seconds: f32,
    /// Where the target was before and after them. `None` if it is interpolated.
    before: Option<Vec2>,
    after: Option<Vec2>,
}

impl Ticks {
    pub(super) const NONE: Self = Self {
        seconds: 0.0,
        before: None,
        after: None,
    };

    /// Whether a target that is now at `target` moves only in ticks.
    pub(super) fn is_stepping(&self, target: Vec2, was_stepping: bool) -> bool {
        let moved = match self.seconds > 0.0 {
            true => self.before != self.after,
            false => was_stepping,
        };
        moved && self.after == Some(target)
    }
}

/// Its lists are kept only so that it does not allocate.
#[derive(Default)]
pub(super) struct TickWatcher {
    cameras: Vec<(Entity, Entity)>,
    lineage: Vec<Transform>,
}

impl TickWatcher {
    pub(super) fn before_tick(&mut self, ctx: &mut Context) {
        let seconds = ctx.time.delta();
        self.note(ctx, |ticks, target| {
            ticks.before = ticks.before.or(target);
            ticks.seconds += seconds;
        });
    }

    pub(super) fn after_ticks(&mut self, ctx: &mut Context) {
        self.note(ctx, |ticks, target| ticks.after = target);
    }

    fn note(&mut self, ctx: &mut Context, note: impl Fn(&mut Ticks, Option<Vec2>)) {
        for (camera, follow) in ctx.world.query::<(Entity, &Follow)>() {
            self.cameras.push((camera, follow.target));
        }
        for (camera, target) in self.cameras.drain(..) {
            let world = &mut ctx.world;
            let blended = lineage(world, target).any(|entity| world.has::<Interpolated>(entity));
            let at = drawn_transform(world, target, 1.0, &mut self.lineage).filter(|_| !blended);
            if let Some(mut follow) = world.get_mut::<Follow>(camera) {
                note(&mut follow.ticks, at.map(|at| at.position));
            }
        }
    }
}
