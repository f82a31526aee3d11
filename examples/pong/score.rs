//! Keeps and shows the score, and ends the match.

use super::{
    GAME_OVER, PLAY, TITLE,
    ball::{self, Countdown, Goal, Hit},
    court::{self, Side},
    look, paddle,
};
use njin::prelude::*;

pub(crate) const POINTS_TO_WIN: u32 = 5;

#[derive(Clone, Default)]
pub(crate) struct Score {
    points: [u32; 2],
    /// Hits since the last serve.
    pub(crate) rally: u32,
    pub(crate) longest_rally: u32,
}

impl Score {
    pub(crate) fn of(&self, side: Side) -> u32 {
        self.points[side as usize]
    }

    pub(crate) fn winner(&self) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|side| self.of(*side) >= POINTS_TO_WIN)
    }
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_state::<Score>();
    systems.add_checksum(|ctx, checksum| {
        let [left, right] = ctx.state.try_get().map_or([0; 2], |it: &Score| it.points);
        checksum.add("the score", None, u64::from(left) << 32 | u64::from(right));
    });
    systems.on_enter(PLAY, |ctx| ctx.state.insert(Score::default()));
    systems.on_event(count_hit).in_scene(PLAY);
    systems.on_event(count_goal).in_scene(PLAY);
    systems.on_event(serve_again).in_scene(TITLE);
    systems.add(Phase::Render, draw_score).in_scene(PLAY);
    systems.add(Phase::Render, draw_countdown).in_scene(PLAY);
}

fn count_hit(ctx: &mut Context, _: &Hit) {
    let score = ctx.state.get_mut::<Score>();
    score.rally += 1;
    score.longest_rally = score.longest_rally.max(score.rally);
}

fn count_goal(ctx: &mut Context, goal: &Goal) {
    let score = ctx.state.get_mut::<Score>();
    score.points[goal.scorer as usize] += 1;
    score.rally = 0;
    if score.winner().is_some() {
        ctx.scenes.set(GAME_OVER);
    } else {
        serve_again(ctx, goal);
    }
}

fn serve_again(ctx: &mut Context, goal: &Goal) {
    ball::serve_to(ctx, goal.scorer.other());
}

fn draw_score(ctx: &mut Context) {
    let score = ctx.state.get::<Score>();
    let margin = court::HALF.y + 26.0;
    for side in Side::BOTH {
        let name = paddle::name(ctx, side);
        ctx.draw
            .text(score.of(side), vec2(side.sign() * 100.0, -207.0))
            .size(80.0)
            .centered()
            .color(side.color().alpha(0.8))
            .layer(look::FLOOR_LAYER);
        ctx.draw
            .text(name, vec2(side.sign() * 190.0, -margin))
            .size(17.0)
            .centered()
            .color(side.color());
        for point in 0..POINTS_TO_WIN {
            let won = point < score.of(side);
            let color = if won { side.color() } else { look::LINES };
            let x = side.sign() * (150.0 - 20.0 * point as f32);
            ctx.draw.circle(vec2(x, -margin), 5.5, color);
        }
    }
    let footer = vec2(0.0, margin);
    match score.rally {
        0..3 => ctx.draw.text("Esc to pause", footer),
        hits => ctx.draw.text(format_args!("Rally of {hits}"), footer),
    }
    .centered()
    .color(look::MUTED);
}

fn draw_countdown(ctx: &mut Context) {
    for countdown in ctx.world.query::<&Countdown>() {
        let beat = countdown.beat.fraction();
        ctx.draw
            .circle(
                Vec2::ZERO,
                64.0 - 52.0 * beat,
                look::BRIGHT.alpha(beat / 2.0),
            )
            .outline(2.0);
        ctx.draw
            .text(countdown.count, vec2(0.0, -36.0))
            .size(36.0)
            .centered()
            .color(look::BRIGHT);
    }
}
