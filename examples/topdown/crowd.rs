//! Keeps track of where the enemies are, for finding those near a point.

use crate::{PLAY, enemies::Enemy};
use njin::{ecs::Spawned, prelude::*};

/// How far apart enemies keep.
pub(crate) const SPACING: f32 = 9.0;

/// Where every enemy was at the start of the tick.
pub(crate) type Crowd = Neighbors<Entity>;

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_state::<Crowd>();
    systems.on_enter(PLAY, |ctx: &mut Context| {
        ctx.state.insert_scoped(Crowd::new(2.0 * SPACING));
    });
    systems.add(Phase::FixedUpdate, gather).in_scene(PLAY);
}

fn gather(ctx: &mut Context) {
    let enemies = (ctx.world).query_filtered::<(&Spawned, Entity, &Transform), With<Enemy>>();
    let mut enemies: Vec<_> = enemies.iter().collect();
    // A load keeps this order, and not that of a query.
    enemies.sort_unstable_by_key(|(age, ..)| age.order());
    let places = enemies.iter().map(|(_, enemy, at)| (*enemy, at.position));
    ctx.state.get_mut::<Crowd>().fill(places);
}
