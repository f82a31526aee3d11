//! How enemies find the knight. Most read one shared flow field; a brute plans its own path.
//!
//! They have no physics bodies, which keeps thousands of them cheap.

use crate::crowd::{Crowd, SPACING};
use crate::{PLAY, knight, world::Ticks, world::Walls};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

/// Each enemy looks around once in N ticks, and they take turns.
const TURNS: u64 = 4;

#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[require(Motion)]
pub(crate) struct Enemy {
    pub(crate) health: u32,
    pub(crate) speed: f32,
    /// Of its body, for blows given and taken.
    pub(crate) radius: f32,
    /// It sleeps until the knight is within a walk of N cells. With 0 it never sleeps.
    pub(crate) sight: f32,
    /// The part of a knockback that it shrugs off.
    pub(crate) poise: f32,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Motion {
    pub(crate) velocity: Vec2,
    pub(crate) knockback: Vec2,
    /// The seconds until it recovers from a blow.
    pub(crate) reeling: f32,
    pub(crate) awake: bool,
    /// Which of the ticks is its turn, once it has been given one.
    turn: Option<u64>,
}

/// The way of an enemy that is too wide for the flow field's gaps, last step first.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Route {
    steps: Vec<Vec2>,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Enemy>("Enemy");
    systems.register_component::<Motion>("Motion");
    systems.register_component::<Route>("Route");
    systems.snapshot_component::<Enemy>();
    systems.snapshot_component::<Motion>();
    systems.snapshot_component::<Route>();
    systems.on_enter(PLAY, |ctx: &mut Context| {
        ctx.state.insert_scoped(FlowField::new())
    });
    systems.add(Phase::FixedUpdate, aim_field).in_scene(PLAY);
    systems.add(Phase::FixedUpdate, plan_routes).in_scene(PLAY);
    systems.add(Phase::FixedUpdate, steer).in_scene(PLAY);
    systems.add(Phase::FixedUpdate, walk).in_scene(PLAY);
}

fn aim_field(ctx: &mut Context) -> Result {
    let target = knight::position(ctx)?;
    let (field, walls) = ctx.state.get_pair::<FlowField, Walls>();
    field.aim(walls.finder().max_cells(2400), target);
    Ok(())
}

fn plan_routes(ctx: &mut Context) -> Result {
    let target = knight::position(ctx)?;
    let finder = ctx
        .state
        .get::<Walls>()
        .finder()
        .clearance(1)
        .max_cells(600);
    for (at, motion, mut route) in ctx.world.query::<(&Transform, &Motion, &mut Route)>() {
        if motion.awake && ctx.state.get::<Ticks>().0.is_multiple_of(20) {
            route.steps = finder.path(at.position, target).unwrap_or_default();
            route.steps.reverse();
        }
        route.steps.pop_if(|step| step.distance(at.position) < 6.0);
    }
    Ok(())
}

fn steer(ctx: &mut Context) -> Result {
    let target = knight::position(ctx)?;
    let (field, crowd) = (ctx.state.get::<FlowField>(), ctx.state.get::<Crowd>());
    let enemies = ctx.world.query::<(
        Entity,
        &Transform,
        &Enemy,
        &mut Motion,
        &mut Sprite,
        Option<&Route>,
    )>();
    let now = ctx.state.get::<Ticks>().0 % TURNS;
    for (me, at, enemy, mut motion, mut sprite, route) in enemies {
        // Not by its place in the query, which a load changes.
        let here = at.position;
        let turn = *motion.turn.get_or_insert((here.x + here.y) as u64 % TURNS);
        if turn != now {
            continue;
        }
        let sees = || {
            field
                .distance(here)
                .is_some_and(|cells| cells < enemy.sight)
        };
        motion.awake = motion.awake || enemy.sight == 0.0 || sees();
        if !motion.awake {
            continue;
        }
        // The field knows eight directions. Leaning towards the knight keeps a horde out of lanes.
        let lean = (target - here).normalize_or_zero() * 0.6;
        let heading = match route.and_then(|route| route.steps.last()) {
            Some(&step) => step - here,
            None => field.direction(here).map_or(Vec2::ZERO, |way| way + lean),
        };
        let heading = heading.normalize_or_zero();

        // Give way to neighbours, and queue behind those ahead instead of climbing on them.
        let (mut push, mut pace) = (Vec2::ZERO, 1.0);
        crowd.within(here, SPACING).for_each(|(other, offset)| {
            if other != me {
                let toward = offset.normalize_or(Vec2::from_angle(turn as f32 + enemy.speed));
                push -= toward * (SPACING - offset.length());
                if toward.dot(heading) > 0.6 {
                    pace = 0.15;
                }
            }
        });
        motion.velocity = heading * enemy.speed * pace + push * 6.0;
        sprite.flip_x = target.x < here.x;
    }
    Ok(())
}

fn walk(ctx: &mut Context) {
    let (finder, delta) = (ctx.state.get::<Walls>().finder(), ctx.time.delta());
    for (mut at, mut motion, mut sprite) in ctx
        .world
        .query::<(&mut Transform, &mut Motion, &mut Sprite)>()
    {
        let mut velocity = motion.velocity;
        if motion.reeling > 0.0 {
            velocity = motion.knockback;
            motion.reeling -= delta;
            motion.knockback *= 1.0 - 8.0 * delta;
            sprite.flash = (motion.reeling * 8.0 - 0.8).clamp(0.0, 1.0);
        }
        // Straight on if that is open, or else along the wall.
        let from = at.position;
        let to = from + velocity * delta;
        if finder.is_open(to) {
            at.position = to;
        } else if finder.is_open(to.with_y(from.y)) {
            at.position.x = to.x;
        } else if finder.is_open(to.with_x(from.x)) {
            at.position.y = to.y;
        }
    }
}
