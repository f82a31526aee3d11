//! The systems that move animators on and put their frames on sprites.

use super::Animator;
use super::animator::Clock;
use njin_app::Context;
use njin_ecs::{DetectChangesMut, Entity};
use njin_render::Sprite;
use std::time::Duration;

/// The cap that game time has too, so that a suspend is not caught up on.
const LONGEST_REAL: Duration = Duration::from_millis(250);

pub(super) fn advance_animators(ctx: &mut Context) {
    let (game, in_tick) = (ctx.time.delta_duration(), ctx.time.in_tick());
    let real = ctx.time.frame_duration().min(LONGEST_REAL);
    for (entity, mut animator) in ctx.world.query::<(Entity, &mut Animator)>() {
        if (animator.clock == Clock::Ticks) == in_tick {
            animator.follow_reload();
            let length = if animator.clock == Clock::Real {
                real
            } else {
                game
            };
            animator.advance(length.as_nanos() as f64, entity, &mut ctx.events);
        }
    }
}

pub(super) fn show_frames(ctx: &mut Context) {
    for (mut animator, mut sprite) in ctx.world.query::<(&mut Animator, &mut Sprite)>() {
        animator.bypass_change_detection().follow_reload();
        let frame = *animator.shown();
        if (sprite.texture, sprite.source) != (frame.texture, Some(frame.source)) {
            (sprite.texture, sprite.source) = (frame.texture, Some(frame.source));
        }
    }
}
