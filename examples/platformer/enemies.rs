//! Beetles walk and bats fly. Either is beaten from above, and hurts from any other side.

use crate::feedback::{Moment, What};
use crate::hero::{Harm, Hero};
use crate::{PLAY, layers, shuttle::Shuttle, trail::Progress};
use njin::{physics::HitFilter, prelude::*};
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Serialize, Deserialize)]
pub(crate) struct Enemy {}

/// Patrols, and turns at walls and ledges.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Walker {
    /// How far it goes to either side of where it started.
    reach: f32,
    strayed: f32,
}

/// The seconds until it has faded away.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Squashed(f32);

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Squashed>("Squashed");
    systems.register_component::<Enemy>("Enemy");
    systems.register_component::<Walker>("Walker");
    systems.snapshot_component::<Squashed>();
    systems.snapshot_component::<Enemy>();
    systems.snapshot_component::<Walker>();
    systems.add(Phase::FixedUpdate, patrol);
    systems.add(Phase::FixedUpdate, clear_away);
    systems.add(Phase::FixedUpdate, meet_hero).in_scene(PLAY);
}

fn patrol(ctx: &mut Context) {
    let physics = ctx.state.get::<Physics>();
    let ground = HitFilter::new().mask(layers::GROUND);
    let walkers = ctx
        .world
        .query::<(&Transform, &mut Walker, &mut Platformer, &mut Sprite)>();
    for (at, mut walker, mut body, mut sprite) in walkers {
        let way = body.facing();
        walker.strayed += body.velocity().x * ctx.time.delta();
        let ahead = at.position + vec2(way * 8.0, -4.0);
        let at_ledge = physics
            .ray(ahead, ahead + vec2(0.0, 16.0), ground)
            .is_none();
        let turns = at_ledge || body.wall() == Some(way) || walker.strayed * way > walker.reach;
        body.steer(if turns { -way } else { way });
        sprite.flip_x = way < 0.0;
    }
}

fn meet_hero(ctx: &mut Context) -> Result {
    let heroes = ctx
        .world
        .query::<(Entity, &Hero, &Transform, &Collider, &Platformer)>();
    let (fox, hero, at, collider, body) = heroes.single()?;
    let (feet, falling) = (at.position, body.velocity().y > 0.0);
    let filter = HitFilter::new().mask(layers::ENEMIES).with_sensors();
    let physics = ctx.state.get::<Physics>();
    let met = physics.first_overlap(&collider.shape, feet + collider.offset, filter);
    let Some(enemy) = met.filter(|_| hero.is_playing()) else {
        return Ok(());
    };
    let place = ctx.world.query::<&Transform>().get(enemy)?.position;
    if falling && feet.y < place.y + 4.0 {
        let bounce = if ctx.input.is_down("jump") {
            330.0
        } else {
            220.0
        };
        let mut body = ctx.world.get_mut::<Platformer>(fox).ok_or("no fox")?;
        let across = body.velocity().x;
        body.launch(vec2(across, -bounce));
        ctx.state.get_mut::<Progress>().stomps += 1;
        ctx.events.trigger(Moment(What::Stomp, feet));
        return squash(ctx, enemy);
    }
    let throw = vec2(110_f32.copysign(feet.x - place.x), -170.0);
    ctx.events.trigger(Harm { throw });
    Ok(())
}

fn squash(ctx: &mut Context, enemy: Entity) -> Result {
    ctx.world.remove::<Enemy>(enemy);
    ctx.world.remove::<Walker>(enemy);
    ctx.world.remove::<Shuttle>(enemy);
    ctx.world.remove::<Platformer>(enemy);
    ctx.world.remove::<Collider>(enemy);
    ctx.world.insert(enemy, (Body::kinematic(), Squashed(0.6)));
    ctx.world
        .query::<&mut Animator>()
        .get_mut(enemy)?
        .play("squashed")?;
    let tweens = ctx.state.get_mut::<Tweens>();
    tweens
        .tint_to(enemy, Color::WHITE.alpha(0.0), 0.3)
        .delay(0.3);
    Ok(())
}

fn clear_away(ctx: &mut Context) {
    for (enemy, mut squashed) in ctx.world.query::<(Entity, &mut Squashed)>() {
        squashed.0 -= ctx.time.delta();
        if squashed.0 <= 0.0 {
            ctx.later.despawn(enemy);
        }
    }
}
