//! Notes what each frame's ticks do to the cameras' targets.

use super::{Follow, ticks::Ticks};
use crate::Interpolated;
use njin_app::Context;
use njin_core::Vec2;
use njin_ecs::Entity;

/// Its list is kept only so that it does not allocate.
#[derive(Default)]
pub(super) struct TickWatcher {
    cameras: Vec<(Entity, Entity)>,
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
            let blended = world
                .lineage(target)
                .any(|entity| world.has::<Interpolated>(entity));
            let at = world.global_transform(target).filter(|_| !blended);
            if let Some(mut follow) = world.get_mut::<Follow>(camera) {
                note(&mut follow.ticks, at.map(|at| at.position));
            }
        }
    }
}
