//! What the fox sets off by touching it: embers, springs, checkpoints and the goals.

use crate::feedback::{Moment, What};
use crate::hero::{Hero, Mood};
use crate::{
    PLAY,
    trail::{self, Progress},
};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Thing {
    Ember,
    Spring { speed: f32 },
    Checkpoint,
    Gate,
    Beacon,
}

/// Queued, so that the save is of the end of the frame and not of half a tick.
struct Checkpoint;

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Thing>("Thing");
    systems.snapshot_component::<Thing>();
    systems.on_enter(PLAY, restore);
    systems.on_event(touch);
    systems.on_event(|ctx: &mut Context, _: &Checkpoint| trail::save(ctx));
}

/// Brings a fresh level into line with the progress.
fn restore(ctx: &mut Context) -> Result {
    let progress = ctx.state.get::<Progress>().clone();
    for id in &progress.taken {
        if let Some(ember) = LevelObject::find(&mut ctx.world, id) {
            ctx.world.despawn(ember);
        }
    }
    if let Some(lamp) = progress
        .checkpoint
        .and_then(|id| LevelObject::find(&mut ctx.world, &id))
    {
        light(ctx, lamp, "lamp_light")?;
        let place = *ctx.world.query::<&Transform>().get(lamp)?;
        *ctx.world
            .query_filtered::<&mut Transform, With<Hero>>()
            .single_mut()? = place;
    }
    Ok(())
}

fn touch(ctx: &mut Context, met: &CollisionEntered) -> Result {
    let is_hero = |entity| ctx.world.get::<Hero>(entity).is_some_and(Hero::is_playing);
    let Some((fox, entity)) = met.find(is_hero) else {
        return Ok(());
    };
    let things = ctx.world.query::<(&Thing, &Transform, &LevelObject)>();
    let Ok((&thing, at, object)) = things.get(entity) else {
        return Ok(());
    };
    let (place, id) = (at.position, object.id().to_owned());
    let what = match thing {
        Thing::Ember => {
            let progress = ctx.state.get_mut::<Progress>();
            progress.taken.insert(id);
            progress.embers += 1;
            ctx.world.despawn(entity);
            What::Ember
        }
        Thing::Spring { speed } => {
            let mut body = ctx.world.get_mut::<Platformer>(fox).ok_or("no fox")?;
            let across = body.velocity().x;
            body.launch(vec2(across, -speed));
            let mut animators = ctx.world.query::<&mut Animator>();
            let mut animator = animators.get_mut(entity)?;
            animator.play_once("bounce")?;
            animator.restart();
            What::Spring
        }
        Thing::Checkpoint => {
            ctx.state.get_mut::<Progress>().checkpoint = Some(id);
            ctx.world.insert(fox, Hero::default());
            light(ctx, entity, "lamp_light")?;
            ctx.events.enqueue(Checkpoint);
            What::Checkpoint
        }
        Thing::Gate => finish(ctx, fox, 1.2)?,
        Thing::Beacon => {
            light(ctx, entity, "beacon_light")?;
            finish(ctx, fox, 3.5)?
        }
    };
    ctx.events.trigger(Moment(what, place));
    Ok(())
}

/// Lights a checkpoint or the beacon, which then reacts no more.
fn light(ctx: &mut Context, lamp: Entity, glow: &str) -> Result {
    ctx.world.remove::<Thing>(lamp);
    ctx.spawn_prefab(glow, ChildOf(lamp))?;
    ctx.world
        .query::<&mut Animator>()
        .get_mut(lamp)?
        .play("lit")
}

fn finish(ctx: &mut Context, fox: Entity, seconds: f32) -> Result<What> {
    let mut hero = ctx.world.get_mut::<Hero>(fox).ok_or("no fox")?;
    (hero.mood, hero.leaves_in) = (Mood::Cheering, seconds);
    Ok(What::Goal)
}
