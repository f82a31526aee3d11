//! Characters: kinematic bodies that a game steers, and that slide along what they meet.

mod figure;
mod legs;
mod mover;
mod obstacle;
mod platformer;
mod surroundings;
mod top_down;

pub use platformer::{JumpKind, Jumped, Landed, Platformer};
pub use top_down::{Dashed, TopDown};

use crate::shape::{in_range, is_usable, or_zero};
use crate::{Body, Physics};
use mover::{Hit, Mover};
use njin_app::{Context, Systems};
use njin_core::{Transform, Vec2};
use njin_data::DataSystems;
use njin_ecs::bevy_ecs::component::Mutable;
use njin_ecs::{Component, Entity};
use njin_schedule::{Events, Phase};
use serde::{Deserialize, Serialize};
use surroundings::{Scratch, Surroundings};

/// Seconds by which a sum of ticks may miss the time that it should equal.
const SLACK: f32 = 1e-5;

trait Controller: Component<Mutability = Mutable> + Clone {
    /// `placed` says that it is new, or that the game has moved it since the last tick.
    fn tick(&mut self, mover: &mut Mover<'_>, placed: bool, effects: &mut Effects<'_>);

    fn remainder(&mut self) -> &mut Remainder;
}

/// What a character does to the rest of the game.
struct Effects<'a> {
    entity: Entity,
    events: &'a mut Events,
    pushes: &'a mut Vec<Push>,
}

/// What was hit is to have at least `speed` along the unit vector `way`.
struct Push {
    hit: Hit,
    way: Vec2,
    speed: f32,
}

impl Effects<'_> {
    /// Returns whether what was hit can be pushed.
    fn push(&mut self, hit: &Hit, way: Vec2, speed: f32) -> bool {
        let (hit, is_dynamic) = (*hit, hit.surface.dynamic.is_some());
        self.pushes
            .extend(is_dynamic.then_some(Push { hit, way, speed }));
        is_dynamic
    }
}

/// The part of a position that is too fine for a `Transform`. Without it, speed would be wrong far
/// from the origin.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Remainder {
    /// The place in the world that it belongs to.
    of: Option<Vec2>,
    offset: Vec2,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Platformer>("Platformer");
    systems.register_component::<TopDown>("TopDown");
    let mut work = Work::default();
    let (mut platformers, mut walkers) = (Vec::new(), Vec::new());
    let system = move |ctx: &mut Context| {
        work.note_passable(ctx);
        // All move before any is written, so that each sees the others where the index has them.
        work.plan::<Platformer>(ctx, &mut platformers);
        work.plan::<TopDown>(ctx, &mut walkers);
        write(ctx, &mut platformers);
        write(ctx, &mut walkers);
        work.push_bodies(ctx);
        let sweeps = &mut ctx.state.get_mut::<Physics>().sweeps;
        sweeps.strides.extend(work.strides.drain(..));
    };
    systems
        .add(Phase::FixedUpdate, system)
        .named("move_characters");
}

/// A character during a tick, and then the position for its `Transform`.
type Plan<C> = (Entity, C, Vec2);

#[derive(Default)]
struct Work {
    scratch: Scratch,
    pushes: Vec<Push>,
    strides: Vec<(Entity, Vec2)>,
}

impl Work {
    fn note_passable(&mut self, ctx: &mut Context) {
        let passable = &mut self.scratch.passable;
        passable.clear();
        for (entity, character) in ctx.world.query::<(Entity, &Platformer)>() {
            passable.extend((!character.solid).then_some(entity));
        }
        for (entity, character) in ctx.world.query::<(Entity, &TopDown)>() {
            passable.extend((!character.solid).then_some(entity));
        }
    }

    fn plan<C: Controller>(&mut self, ctx: &mut Context, plans: &mut Vec<Plan<C>>) {
        let characters = ctx.world.query::<(Entity, &C, &Transform)>();
        plans.extend(
            characters
                .iter()
                .map(|(entity, c, at)| (entity, c.clone(), at.position)),
        );
        let (physics, world) = (ctx.state.get::<Physics>(), &ctx.world);
        for (entity, character, position) in plans {
            let parent = world
                .parent(*entity)
                .and_then(|parent| world.global_transform(parent));
            let to_world = |local| parent.map_or(local, |parent| parent.apply(local));
            let origin = to_world(*position);
            if !in_range(origin) || parent.is_some_and(|parent| !is_usable(&parent)) {
                continue;
            }
            let remainder = *character.remainder();
            let placed = remainder.of != Some(origin);
            let mut mover = Mover {
                around: Surroundings::new(physics, world, &mut self.scratch, *entity, origin),
                at: if placed {
                    Vec2::ZERO
                } else {
                    or_zero(remainder.offset)
                },
                // At least five steps of an `f32`.
                tolerance: (origin.abs().max_element() * 6e-7).max(0.04),
                delta: ctx.time.delta(),
                one_way: None,
                ignored: None,
            };
            let mut effects = Effects {
                entity: *entity,
                events: &mut ctx.events,
                pushes: &mut self.pushes,
            };
            character.tick(&mut mover, placed, &mut effects);
            let moved = parent.map_or(mover.at, |parent| {
                Vec2::from_angle(-parent.rotation).rotate(mover.at) / parent.scale
            });
            if in_range(*position + moved) {
                *position += moved;
                let end = to_world(*position);
                self.strides.push((*entity, end - origin));
                *character.remainder() = Remainder {
                    of: Some(end),
                    offset: mover.at - (end - origin),
                };
            }
        }
    }

    fn push_bodies(&mut self, ctx: &mut Context) {
        let physics = ctx.state.get_mut::<Physics>();
        for Push { hit, way, speed } in self.pushes.drain(..) {
            let sides = [hit.own, hit.surface.entity].map(|e| (physics.mirror.order_of(e), e));
            physics.contacts.bump(sides, -hit.normal);
            if let Some(mut body) = hit
                .surface
                .dynamic
                .and_then(|e| ctx.world.get_mut::<Body>(e))
            {
                let lacking = (speed - body.velocity.dot(way)).max(0.0);
                body.velocity += way * lacking;
            }
        }
    }
}

fn write<C: Controller>(ctx: &mut Context, plans: &mut Vec<Plan<C>>) {
    let mut characters = ctx.world.query::<(&mut C, &mut Transform)>();
    for (entity, character, position) in plans.drain(..) {
        if let Ok(mut old) = characters.get_mut(entity) {
            *old.0 = character;
            if old.1.position != position {
                old.1.position = position;
            }
        }
    }
}

fn count_down(seconds: &mut f32, delta: f32) {
    *seconds = if *seconds > delta + SLACK {
        *seconds - delta
    } else {
        0.0
    };
}
