//! The sword, and the blades and bolts that upgrades add.

use crate::upgrades::{Progress, Upgrade};
use crate::{PLAY, bell::Night, combat::Strike, crowd::Crowd, feedback::Cue};
use crate::{knight, knight::Knight, tuning::tuning, world::Ticks};
use njin::{ecs::Spawned, prelude::*};
use serde::{Deserialize, Serialize};
use std::f32::consts::{PI, TAU};

/// From the feet to the hands.
const HANDS: Vec2 = vec2(0.0, -7.0);
/// The radius of the arc in `art/slash.png`.
const SLASH_RADIUS: f32 = 24.0;

/// The seconds until each weapon is ready.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Cooldowns {
    sword: f32,
    bolts: f32,
}

#[derive(Component, Clone, Serialize, Deserialize)]
pub(crate) struct Blade;

#[derive(Component, Clone, Serialize, Deserialize)]
struct Bolt {
    range: f32,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_state::<Cooldowns>("Cooldowns");
    systems.register_component::<Blade>("Blade");
    systems.register_component::<Bolt>("Bolt");
    systems.snapshot_component::<Blade>();
    systems.snapshot_component::<Bolt>();
    systems.snapshot_state::<Cooldowns>();
    systems.on_enter(PLAY, |ctx: &mut Context| {
        ctx.state.insert_scoped(Cooldowns::default())
    });
    systems.add(Phase::FixedUpdate, swing).in_scene(PLAY);
    systems.add(Phase::FixedUpdate, whirl_blades).in_scene(PLAY);
    systems.add(Phase::FixedUpdate, loose_bolts).in_scene(PLAY);
    systems.add(Phase::FixedUpdate, fly_bolts).in_scene(PLAY);
}

fn swing(ctx: &mut Context) -> Result {
    let sword = tuning(&mut ctx.assets)?.sword;
    let cooldowns = ctx.state.get_mut::<Cooldowns>();
    cooldowns.sword -= ctx.time.delta();
    if cooldowns.sword > 0.0 || !(ctx.input.is_down("attack") || ctx.input.just_pressed("attack")) {
        return Ok(());
    }
    cooldowns.sword = sword.cooldown;

    let rank = ctx.state.get::<Progress>().rank(Upgrade::Sword);
    let reach = sword.reach + sword.reach_per_rank * rank as f32;
    let damage = sword.damage + sword.damage_per_rank * rank;
    // The bell's blessing: through the night, the sword cuts all the way round.
    let blessed = ctx.state.contains::<Night>();
    let knights = ctx.world.query::<(
        Entity,
        &Transform,
        &Knight,
        &TopDown,
        &mut Animator,
        &mut Sprite,
    )>();
    for (entity, at, knight, legs, mut animator, mut sprite) in knights {
        if knight.health == 0 {
            continue;
        }
        let nearest = ctx.state.get::<Crowd>().nearest(at.position, reach + 14.0);
        let aim = nearest
            .and_then(|(_, offset)| offset.try_normalize())
            .unwrap_or(legs.facing());
        let strike = Strike::new(at.position, reach, damage)
            .knockback(sword.knockback)
            .heavy();
        ctx.events
            .trigger(if blessed { strike } else { strike.ahead(aim) });
        ctx.events.enqueue(Cue::Swing);
        animator.play("attack")?;
        animator.restart();
        sprite.flip_x = aim.x < 0.0;
        for turn in [0.0, PI].into_iter().take(if blessed { 2 } else { 1 }) {
            let arc = Transform::from(HANDS).rotation(aim.to_angle() + turn);
            let arc = arc.scale(Vec2::splat(reach / SLASH_RADIUS));
            ctx.later.spawn_prefab("slash", (arc, ChildOf(entity)));
        }
    }
    Ok(())
}

fn whirl_blades(ctx: &mut Context) -> Result {
    let (blades, center) = (tuning(&mut ctx.assets)?.blades, knight::position(ctx)?);
    let turned = ctx.state.get::<Ticks>().0 as f32 * ctx.time.delta() * blades.turn_speed;
    let count = ctx.state.get::<Progress>().rank(Upgrade::Blades);
    let (all, apart) = (
        ctx.world.query_filtered::<&mut Transform, With<Blade>>(),
        TAU / count as f32,
    );
    if all.iter().len() < count as usize {
        ctx.later
            .spawn_prefab("blade", (Transform::from(center), Blade));
    }
    for (index, mut at) in all.into_iter().enumerate() {
        at.position = center + Vec2::from_angle(turned + apart * index as f32) * blades.orbit;
        ctx.events
            .trigger(Strike::new(at.position, 7.0, blades.damage));
    }
    Ok(())
}

fn loose_bolts(ctx: &mut Context) -> Result {
    let (bolts, from) = (tuning(&mut ctx.assets)?.bolts, knight::position(ctx)?);
    let count = ctx.state.get::<Progress>().rank(Upgrade::Bolts);
    let (cooldowns, crowd) = ctx.state.get_pair::<Cooldowns, Crowd>();
    cooldowns.bolts -= ctx.time.delta();
    if count > 0
        && cooldowns.bolts <= 0.0
        && let Some((_, aim)) = crowd.nearest(from, bolts.range * 0.7)
    {
        cooldowns.bolts = bolts.cooldown;
        for index in 0..count {
            let fan = (index as f32 - (count - 1) as f32 / 2.0) * 0.25;
            let at = Transform::from(from).rotation(aim.to_angle() + fan);
            ctx.spawn_prefab("bolt", (at, Bolt { range: bolts.range }))?;
        }
    }
    Ok(())
}

fn fly_bolts(ctx: &mut Context) -> Result {
    let bolts = tuning(&mut ctx.assets)?.bolts;
    let step = bolts.speed * ctx.time.delta();
    let all = ctx
        .world
        .query::<(&Spawned, Entity, &mut Transform, &mut Bolt)>();
    let mut all: Vec<_> = all.into_iter().collect();
    // The first to land throws the enemy, and a load changes the order of a query.
    all.sort_by_key(|(age, ..)| age.order());
    for (_, entity, mut at, mut bolt) in all {
        let heading = Vec2::from_angle(at.rotation);
        at.position += heading * step;
        ctx.events
            .trigger(Strike::new(at.position, 4.0, bolts.damage));
        bolt.range -= step;
        if bolt.range <= 0.0 {
            ctx.later.despawn(entity);
        }
    }
    Ok(())
}
