//! What a blow does. Every weapon, and the bell, sends the same event.

use crate::enemies::{Enemy, Motion};
use crate::{PLAY, crowd::Crowd, feedback::Cue};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

/// A blow to every enemy in a circle, or in the part of it that lies ahead.
#[derive(Clone, Copy)]
pub(crate) struct Strike {
    pub(crate) center: Vec2,
    pub(crate) radius: f32,
    damage: u32,
    ahead: Vec2,
    knockback: f32,
    /// It stops time for a moment, and lands even on an enemy that is still reeling.
    pub(crate) heavy: bool,
}

impl Strike {
    /// The largest `Enemy::radius`.
    pub(crate) const WIDEST_ENEMY: f32 = 12.0;

    pub(crate) fn new(center: Vec2, radius: f32, damage: u32) -> Self {
        Self {
            center,
            radius,
            damage,
            ahead: Vec2::ZERO,
            knockback: 70.0,
            heavy: false,
        }
    }

    pub(crate) fn ahead(self, ahead: Vec2) -> Self {
        Self { ahead, ..self }
    }

    pub(crate) fn knockback(self, knockback: f32) -> Self {
        Self { knockback, ..self }
    }

    pub(crate) fn heavy(self) -> Self {
        Self {
            heavy: true,
            ..self
        }
    }
}

/// Delivered while the enemy still exists.
pub(crate) struct Slain {
    pub(crate) enemy: Entity,
    pub(crate) at: Vec2,
}

/// The seconds until a slain enemy bursts. A timer's callback could not be saved.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Dying(f32);

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Dying>("Dying");
    systems.snapshot_component::<Dying>();
    systems.add(Phase::FixedUpdate, burst).in_scene(PLAY);
    systems.on_event(strike);
    systems.on_event(bury);
}

fn strike(ctx: &mut Context, strike: &Strike) {
    let mut enemies = ctx.world.query::<(&mut Enemy, &mut Motion, &mut Sprite)>();
    let (mut hits, reach) = (0, strike.radius + Strike::WIDEST_ENEMY);
    ctx.state
        .get::<Crowd>()
        .within(strike.center, reach)
        .for_each(|(entity, offset)| {
            let Ok((mut enemy, mut motion, mut sprite)) = enemies.get_mut(entity) else {
                return;
            };
            let in_reach = offset.length() < strike.radius + enemy.radius
                && offset.dot(strike.ahead) > -enemy.radius;
            if !in_reach || enemy.health == 0 || (motion.reeling > 0.0 && !strike.heavy) {
                return;
            }
            hits += 1;
            enemy.health = enemy.health.saturating_sub(strike.damage);
            let thrown = offset.normalize_or_zero() * strike.knockback;
            motion.knockback = thrown.lerp(motion.velocity, enemy.poise);
            (motion.reeling, motion.awake, sprite.flash) = (0.25, true, 1.0);
            let at = strike.center + offset;
            match enemy.health {
                0 => ctx.events.enqueue_on_tick(Slain { enemy: entity, at }),
                _ => ctx.events.enqueue(Cue::Wound(at)),
            }
        });
    if hits > 0 && strike.heavy {
        ctx.events.enqueue(Cue::Impact);
    }
}

/// The body flies back, white, for a moment before it bursts.
fn bury(ctx: &mut Context, &Slain { enemy, .. }: &Slain) {
    ctx.world.remove::<Enemy>(enemy);
    ctx.world.insert(enemy, Dying(0.1));
}

fn burst(ctx: &mut Context) {
    for (enemy, at, mut dying) in ctx.world.query::<(Entity, &Transform, &mut Dying)>() {
        dying.0 -= ctx.time.delta();
        if dying.0 <= 0.0 {
            ctx.events.enqueue(Cue::Burst(at.position));
            ctx.later.despawn(enemy);
        }
    }
}
