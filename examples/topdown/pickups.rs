//! The gems and hearts that enemies leave.

use crate::upgrades::{Progress, Upgrade};
use crate::{PLAY, combat::Slain, feedback::Cue, knight::Knight, tuning::tuning};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

/// The prefabs that an enemy may leave, each with its chance.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Loot(Vec<(String, f32)>);

#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Pickup {
    pub(crate) experience: u32,
    pub(crate) health: u32,
    /// How fast it flies to the knight. Once drawn, it does not stop.
    speed: f32,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Loot>("Loot");
    systems.register_component::<Pickup>("Pickup");
    systems.snapshot_component::<Loot>();
    systems.snapshot_component::<Pickup>();
    systems.on_event(drop_loot);
    systems.add(Phase::FixedUpdate, collect).in_scene(PLAY);
}

fn drop_loot(ctx: &mut Context, slain: &Slain) {
    let loot = ctx.world.get::<Loot>(slain.enemy);
    for (prefab, chance) in loot.into_iter().flat_map(|loot| &loot.0) {
        if ctx.rng.chance(*chance) {
            let at = slain.at + ctx.rng.direction() * 5.0;
            ctx.later.spawn_prefab(prefab, Transform::from(at));
        }
    }
}

fn collect(ctx: &mut Context) -> Result {
    let (growth, delta) = (tuning(&mut ctx.assets)?.growth, ctx.time.delta());
    let progress = ctx.state.get_mut::<Progress>();
    let magnet = growth.magnet + growth.magnet_per_rank * progress.rank(Upgrade::Magnet) as f32;
    let (mut knights, pickups) = ctx.world.queries::<(
        Query<(&Transform, &mut Knight)>,
        Query<(Entity, &mut Transform, &mut Pickup), Without<Knight>>,
    )>();
    let (target, mut knight) = knights.single_mut()?;
    for (entity, mut at, mut pickup) in pickups {
        let wanted = knight.health > 0 && (pickup.health == 0 || knight.health < knight.max_health);
        let distance = at.position.distance(target.position);
        if !wanted || (pickup.speed == 0.0 && distance > magnet) {
            continue;
        }
        pickup.speed += 500.0 * delta;
        at.position = at
            .position
            .move_towards(target.position, pickup.speed * delta);
        if distance < 6.0 {
            progress.experience += pickup.experience;
            knight.health = knight.max_health.min(knight.health + pickup.health);
            ctx.events.enqueue(Cue::Collect(at.position));
            ctx.later.despawn(entity);
        }
    }
    Ok(())
}
