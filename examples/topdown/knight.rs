//! The player: walking, dashing, being hurt and falling.

use crate::enemies::Enemy;
use crate::{GAME_OVER, PLAY, bell, combat::Strike, crowd::Crowd, feedback::Cue};
use njin::{physics::Dashed, prelude::*};
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Knight {
    pub(crate) health: u32,
    pub(crate) max_health: u32,
    /// How long nothing can hurt the knight after a wound.
    grace: f32,
    /// What is left of that.
    pub(crate) safe: f32,
}

pub(crate) fn position(ctx: &mut Context) -> Result<Vec2> {
    Ok(ctx
        .world
        .query_filtered::<&Transform, With<Knight>>()
        .single()?
        .position)
}

pub(crate) fn is_alive(ctx: &mut Context) -> bool {
    let knights = ctx.world.query::<&Knight>();
    knights.iter().any(|knight| knight.health > 0)
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Knight>("Knight");
    systems.snapshot_component::<Knight>();
    systems.add(Phase::FixedUpdate, steer).in_scene(PLAY);
    systems.add(Phase::FixedUpdate, take_wounds).in_scene(PLAY);
    systems.add(Phase::Update, animate).in_scene(PLAY);
    systems.on_event(on_dash);
}

fn steer(ctx: &mut Context) {
    for (mut knight, mut legs) in ctx.world.query::<(&mut Knight, &mut TopDown)>() {
        knight.safe = (knight.safe - ctx.time.delta()).max(0.0);
        let alive = knight.health > 0;
        legs.steer(if alive {
            ctx.input.axis2("move")
        } else {
            Vec2::ZERO
        });
        if alive && ctx.input.just_pressed("dash") {
            legs.dash();
        }
    }
}

fn on_dash(ctx: &mut Context, _: &Dashed) -> Result {
    let at = position(ctx)?;
    ctx.events.enqueue(Cue::Dash(at));
    Ok(())
}

fn take_wounds(ctx: &mut Context) {
    if bell::has_dawned(ctx) {
        return;
    }
    let (knights, enemies) = ctx.world.queries::<(
        Query<(&Transform, &mut Knight, &mut TopDown)>,
        Query<&Enemy>,
    )>();
    for (at, mut knight, mut legs) in knights {
        if knight.health == 0 || knight.safe > 0.0 || legs.is_dashing() {
            continue;
        }
        let mut blow = None;
        let crowd = ctx.state.get::<Crowd>();
        for (entity, offset) in crowd.within(at.position, Strike::WIDEST_ENEMY + 3.0) {
            if let Ok(enemy) = enemies.get(entity)
                && offset.length() < enemy.radius + 3.0
            {
                blow = Some(-offset.normalize_or_zero());
            }
        }
        let Some(away) = blow else { continue };
        knight.health -= 1;
        knight.safe = knight.grace;
        legs.knock_back(away * 130.0, 0.12);
        // Throws off whatever is near, so that one mistake does not lead to the next.
        ctx.events
            .trigger(Strike::new(at.position, 40.0, 1).knockback(220.0).heavy());
        ctx.events.enqueue(Cue::Hurt(at.position));
        if knight.health == 0 {
            ctx.state
                .get_mut::<Tweens>()
                .on_ticks()
                .after(1.2, |ctx| ctx.scenes.push(GAME_OVER));
        }
    }
}

fn animate(ctx: &mut Context) -> Result {
    let knights = ctx
        .world
        .query::<(&Knight, &TopDown, &mut Animator, &mut Sprite)>();
    for (knight, legs, mut animator, mut sprite) in knights {
        let swinging = animator.clip() == "attack" && !animator.is_finished();
        animator.play(match () {
            _ if knight.health == 0 => "dead",
            _ if legs.is_stunned() => "hurt",
            _ if legs.is_dashing() => "dash",
            _ if swinging => "attack",
            _ if legs.velocity().length() > 10.0 => "run",
            _ => "idle",
        })?;
        if !swinging && legs.facing().x != 0.0 {
            sprite.flip_x = legs.facing().x < 0.0;
        }
        sprite.flash = if knight.safe % 0.2 > 0.1 { 0.7 } else { 0.0 };
    }
    Ok(())
}
