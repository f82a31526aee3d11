//! The systems that move animators on and put their frames on sprites.

use super::Animator;
use njin_app::Context;
use njin_ecs::{DetectChangesMut, Entity};
use njin_render::Sprite;

/// The cap that game time has too, so that a suspend is not caught up on.
const LONGEST_REAL_NANOS: f64 = 0.25e9;

pub(super) fn advance_animators() -> impl FnMut(&mut Context) {
    // Differences of the clock's totals add up to it exactly; a sum of `f32` deltas would drift.
    let mut before = [0.0; 2];
    move |ctx| {
        let now =
            [ctx.time.elapsed_game(), ctx.time.elapsed()].map(|seconds| (seconds * 1e9).round());
        let game = now[0] - before[0];
        let real = (now[1] - before[1]).min(LONGEST_REAL_NANOS);
        before = now;
        for (entity, mut animator) in ctx.world.query::<(Entity, &mut Animator)>() {
            animator.follow_reload();
            let nanos = if animator.real_time { real } else { game };
            animator.advance(nanos, entity, &mut ctx.events);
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
