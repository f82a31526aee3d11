//! The systems that move animators on and put their frames on sprites.

use super::animator::Clock;
use super::{Animator, ClipFinished, FrameEntered};
use njin_app::Context;
use njin_core::Vec2;
use njin_ecs::bevy_ecs::change_detection::ContiguousRef;
use njin_ecs::{ChangeReader, DetectChanges, DetectChangesMut, Entity, Query, Ref, Registry};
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
            for (entity, animator) in ctx.world.query::<(Entity, &mut Animator)>() {
                if let Some(nanos) = nanos_of(animator.clock) {
                    Animator::advance(animator, nanos, Some((entity, events)));
                }
            }
        } else {
            ctx.world.par_for_each::<&mut Animator>(|animator| {
                if let Some(nanos) = nanos_of(animator.clock) {
                    Animator::advance(animator, nanos, None);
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

/// Returns whether any of the frames is trimmed.
pub(crate) fn show_frames(world: &mut Registry) -> bool {
    let any_trimmed = AtomicBool::new(false);
    world.par_for_each::<(&mut Animator, &mut Sprite)>(|(mut animator, mut sprite)| {
        let may_differ = animator.is_changed() || sprite.is_changed();
        let animator = animator.bypass_change_detection();
        if animator.follow_reload() || may_differ {
            let frame = *animator.shown();
            animator.is_trimmed = frame.source.size() != frame.size || frame.offset != Vec2::ZERO;
            if (sprite.texture, sprite.source) != (frame.texture, Some(frame.source)) {
                let sprite = &mut *sprite;
                (sprite.texture, sprite.source) = (frame.texture, Some(frame.source));
            }
        }
        if animator.is_trimmed && !any_trimmed.load(Ordering::Relaxed) {
            any_trimmed.store(true, Ordering::Relaxed);
        }
    });
    any_trimmed.into_inner()
}
