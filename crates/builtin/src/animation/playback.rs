//! The systems that move animators on and put their frames on sprites.

use super::animator::Clock;
use super::{Animator, ClipFinished, FrameEntered};
use njin_app::Context;
use njin_ecs::bevy_ecs::change_detection::ContiguousRef;
use njin_ecs::{ChangeReader, DetectChangesMut, Entity, Query, Ref, Registry};
use njin_render::Sprite;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The cap that game time has too, so that a suspend is not caught up on.
const LONGEST_REAL: Duration = Duration::from_millis(250);

/// Shared by the systems of both clocks, so that a tick need not look at every animator to find that
/// none is on ticks.
#[derive(Default)]
pub(super) struct Playback {
    any_on_ticks: bool,
    changes: Option<ChangeReader<Query<'static, 'static, Ref<'static, Animator>>>>,
}

impl Playback {
    pub(super) fn advance(&mut self, ctx: &mut Context) {
        let (game, in_tick) = (ctx.time.delta_duration(), ctx.time.in_tick());
        if in_tick && !self.any_on_ticks && !self.has_changes(&mut ctx.world) {
            return;
        }
        let real = ctx.time.frame_duration().min(LONGEST_REAL);
        let [game, real] = [game, real].map(|length| length.as_nanos() as f64);
        let any_on_ticks = AtomicBool::new(false);
        let nanos_of = |clock| {
            if clock == Clock::Ticks && !any_on_ticks.load(Ordering::Relaxed) {
                any_on_ticks.store(true, Ordering::Relaxed);
            }
            let nanos = if clock == Clock::Real { real } else { game };
            ((clock == Clock::Ticks) == in_tick).then_some(nanos)
        };
        let events = &mut ctx.events;
        if events.is_heard::<FrameEntered>() || events.is_heard::<ClipFinished>() {
            for (entity, mut animator) in ctx.world.query::<(Entity, &mut Animator)>() {
                if let Some(nanos) = nanos_of(animator.clock) {
                    animator.advance(nanos, Some((entity, events)));
                }
            }
        } else {
            ctx.world.par_for_each::<&mut Animator>(|mut animator| {
                if let Some(nanos) = nanos_of(animator.clock) {
                    animator.advance(nanos, None);
                }
            });
        }
        self.any_on_ticks = any_on_ticks.into_inner();
        self.has_changes(&mut ctx.world);
    }

    /// Since the last call.
    fn has_changes(&mut self, world: &mut Registry) -> bool {
        let changes = (self.changes).get_or_insert_with(|| ChangeReader::new(world));
        let all = changes.read(world);
        let mut tables = all.contiguous_iter().into_iter().flatten();
        tables.any(|it| ContiguousRef::split(it).1.summary_tick_is_changed() != Some(false))
    }
}

pub(super) fn show_frames(ctx: &mut Context) {
    (ctx.world).par_for_each::<(&mut Animator, &mut Sprite)>(|(mut animator, mut sprite)| {
        animator.bypass_change_detection().follow_reload();
        let frame = animator.shown();
        if (sprite.texture, sprite.source) != (frame.texture, Some(frame.source)) {
            let sprite = &mut *sprite;
            (sprite.texture, sprite.source) = (frame.texture, Some(frame.source));
        }
    });
}
