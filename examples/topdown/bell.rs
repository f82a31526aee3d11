//! The bell, the horde that it wakes, and the dawn.

use crate::{ENDING, PLAY, combat::Strike, crowd::Crowd, feedback::Cue, knight::Knight};
use crate::{tuning::tuning, upgrades::Progress, world::Gate, world::Ticks, world::Walls};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

/// How long sunlight takes to sweep the courtyard, in seconds, and how fast it goes.
pub(crate) const SUNRISE: f32 = 3.5;
const SUNLIGHT_SPEED: f32 = 220.0;
const TOLL_SPEED: f32 = 240.0;

/// Both fields are references in LDtk.
#[derive(Component, Clone, Serialize, Deserialize)]
pub(crate) struct Bell {
    /// Shuts behind the knight.
    gate: Entity,
    /// Where the horde rises.
    pits: Vec<Entity>,
}

/// Exists from the moment the bell is struck.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Night {
    /// The seconds until dawn; negative after it.
    pub(crate) left: f32,
    until_toll: f32,
    bell: Vec2,
    pits: Vec<Vec2>,
}

/// The bell has sounded, and it is still night.
struct Tolled;

/// One of the horde. It shows each of the four frames that start at its sprite's `source` in
/// turn, which for thousands costs less than an `Animator` each.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Risen;

/// A spreading ring of light that burns the dead.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Ring {
    radius: f32,
    limit: f32,
    speed: f32,
    damage: u32,
}

pub(crate) fn has_dawned(ctx: &Context) -> bool {
    ctx.state
        .try_get::<Night>()
        .is_some_and(|night| night.left <= 0.0)
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Bell>("Bell");
    systems.register_component::<Risen>("Risen");
    systems.register_component::<Ring>("Ring");
    systems.register_state::<Night>("Night");
    systems.snapshot_component::<Bell>();
    systems.snapshot_component::<Risen>();
    systems.snapshot_component::<Ring>();
    systems.snapshot_state::<Night>();
    systems.on_event(ring_when_struck);
    let at_night = |ctx: &Context| ctx.state.contains::<Night>();
    systems
        .add(Phase::FixedUpdate, pass_the_night)
        .run_if(at_night);
    systems
        .add(Phase::FixedUpdate, raise_the_horde)
        .run_if(at_night);
    systems
        .add(Phase::FixedUpdate, shuffle_feet)
        .run_if(at_night);
    systems.on_event(wake_brutes);
    systems.add(Phase::FixedUpdate, spread_rings).in_scene(PLAY);
    systems.add(Phase::Render, draw_rings).in_scene(PLAY);
}

fn ring_when_struck(ctx: &mut Context, strike: &Strike) -> Result {
    if !strike.heavy || ctx.state.contains::<Night>() {
        return Ok(());
    }
    let (bells, places, mut gates) = ctx.world.queries::<(
        Query<(&Transform, &Bell)>,
        Query<&Transform>,
        Query<&mut Gate>,
    )>();
    let (at, bell) = bells.single()?;
    if at.position.distance(strike.center) < strike.radius + 20.0 {
        gates.get_mut(bell.gate)?.barred = true;
        let pits = bell.pits.iter().filter_map(|&pit| places.get(pit).ok());
        ctx.state.insert_scoped(Night {
            left: tuning(&mut ctx.assets)?.night.seconds,
            until_toll: 0.0,
            bell: at.position,
            pits: pits.map(|pit| pit.position).collect(),
        });
        ctx.events.enqueue(Cue::Nightfall);
    }
    Ok(())
}

fn pass_the_night(ctx: &mut Context) -> Result {
    let rules = &tuning(&mut ctx.assets)?.night;
    if ctx.world.query::<&Knight>().single()?.health == 0 {
        return Ok(());
    }
    let (night, delta) = (ctx.state.get_mut::<Night>(), ctx.time.delta());
    let dawns = night.left > 0.0 && night.left <= delta;
    night.left -= delta;
    night.until_toll -= delta;

    if dawns || (night.left > 1.0 && night.until_toll <= 0.0) {
        night.until_toll = rules.toll_every;
        let (limit, speed, damage) = match dawns {
            true => (SUNRISE * SUNLIGHT_SPEED, SUNLIGHT_SPEED, u32::MAX),
            false => (rules.toll_radius, TOLL_SPEED, rules.toll_damage),
        };
        ctx.world.spawn((
            Saved,
            Transform::from(night.bell),
            Ring {
                radius: 0.0,
                limit,
                speed,
                damage,
            },
        ));
        ctx.events.enqueue(Cue::Toll);
        if !dawns {
            ctx.events.trigger(Tolled);
        }
    }
    if dawns {
        ctx.events.enqueue(Cue::Dawn);
    }
    for mut animator in ctx.world.query_filtered::<&mut Animator, With<Bell>>() {
        let swinging = rules.toll_every - night.until_toll < 2.5;
        animator.play(if swinging { "ring" } else { "still" })?;
    }
    if night.left < -SUNRISE {
        ctx.scenes
            .fade_with(ENDING, ctx.state.get::<Progress>().tally());
    }
    Ok(())
}

fn raise_the_horde(ctx: &mut Context) -> Result {
    let (rules, night) = (&tuning(&mut ctx.assets)?.night, ctx.state.get::<Night>());
    if night.left <= 0.0 {
        return Ok(());
    }
    let missing = rules.horde.saturating_sub(ctx.state.get::<Crowd>().len());
    let finder = ctx.state.get::<Walls>().finder();
    for _ in 0..missing.min((rules.rising * ctx.time.delta()).round() as usize) {
        let pit = *ctx.rng.pick(&night.pits).ok_or("the bell has no pits")?;
        let at = pit + ctx.rng.direction() * ctx.rng.range(0.0..36.0);
        if finder.is_open(at) {
            let kind = ctx.rng.pick(&rules.kinds).ok_or("`night.kinds` is empty")?;
            ctx.later.spawn_prefab(kind, (Transform::from(at), Risen));
        }
    }
    Ok(())
}

fn wake_brutes(ctx: &mut Context, _: &Tolled) -> Result {
    let night = ctx.state.get::<Night>();
    for _ in 0..tuning(&mut ctx.assets)?.night.brutes_per_toll {
        let pit = *ctx.rng.pick(&night.pits).ok_or("the bell has no pits")?;
        ctx.later.spawn_prefab("risen_brute", Transform::from(pit));
    }
    Ok(())
}

fn shuffle_feet(ctx: &mut Context) {
    if !ctx.state.get::<Ticks>().0.is_multiple_of(7) {
        return;
    }
    for mut sprite in ctx.world.query_filtered::<&mut Sprite, With<Risen>>() {
        sprite.next_frame(4);
    }
}

fn spread_rings(ctx: &mut Context) {
    for (entity, at, mut ring) in ctx.world.query::<(Entity, &Transform, &mut Ring)>() {
        ring.radius += ring.speed * ctx.time.delta();
        ctx.events
            .trigger(Strike::new(at.position, ring.radius, ring.damage).knockback(160.0));
        if ring.radius > ring.limit {
            ctx.later.despawn(entity);
        }
    }
}

fn draw_rings(ctx: &mut Context) {
    for (at, ring) in ctx.world.query::<(&Transform, &Ring)>() {
        let strength = 1.0 - math::powi(ring.radius / ring.limit, 4);
        for (width, alpha) in [(16.0, 0.15), (7.0, 0.3), (2.0, 1.0)] {
            let gold = crate::hud::GOLD.alpha(alpha * strength);
            ctx.draw
                .circle(at.position, ring.radius, gold)
                .outline(width)
                .blend(Blend::Additive)
                .layer(20);
        }
    }
}
