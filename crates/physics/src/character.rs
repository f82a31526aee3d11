//! Characters: kinematic bodies that a game steers, and that slide along what they meet.

mod ground_mover;
mod mover;
mod obstacle;
mod platformer;
mod shape;
mod surroundings;
mod top_down;

pub use platformer::{JumpKind, Jumped, Landed, Platformer};
pub use top_down::{Dashed, TopDown};

use crate::parts::PartId;
use crate::shape::{in_range, is_usable, or_zero};
use crate::{Body, Physics};
use mover::{Hit, Mover};
use njin_app::{Context, SnapshotSystems, Systems};
use njin_core::{Transform, Vec2};
use njin_data::DataSystems;
use njin_ecs::bevy_ecs::component::Mutable;
use njin_ecs::{Children, Component, Entity};
use njin_schedule::{Events, Phase};
use serde::{Deserialize, Serialize};
use surroundings::{Scratch, Surroundings};

/// Seconds by which a sum of ticks may miss the time that it should equal.
const TIME_EPSILON: f32 = 1e-5;

trait Controller: Component<Mutability = Mutable> + Clone {
    /// `placed` is true if the character is new, or if the game has moved it since the last tick.
    fn tick(&mut self, mover: &mut Mover<'_>, placed: bool, output: &mut TickOutput<'_>);

    fn remainder(&mut self) -> &mut Remainder;
}

/// The events and pushes that a character's tick produces.
struct TickOutput<'a> {
    entity: Entity,
    events: &'a mut Events,
    pushes: &'a mut Vec<Push>,
}

/// A request to give the body that was hit at least `speed` along the unit vector `way`.
struct Push {
    hit: Hit,
    way: Vec2,
    speed: f32,
}

impl TickOutput<'_> {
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
    /// The world position that `offset` is relative to.
    of: Option<Vec2>,
    offset: Vec2,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Platformer>("Platformer");
    systems.register_component::<TopDown>("TopDown");
    systems.snapshot_component::<Platformer>();
    systems.snapshot_component::<TopDown>();
    let mut work = CharacterSystem::default();
    let (mut platformers, mut top_downs) = (Vec::new(), Vec::new());
    let system = move |ctx: &mut Context| {
        work.collect_passable(ctx);
        // No `Transform` changes until every character has moved, so each one collides with the
        // others at their positions from the start of the tick.
        work.plan::<Platformer>(ctx, &mut platformers);
        work.plan::<TopDown>(ctx, &mut top_downs);
        write(ctx, &mut platformers);
        write(ctx, &mut top_downs);
        work.push_bodies(ctx);
        let sweeps = &mut ctx.state.get_mut::<Physics>().sweeps;
        sweeps.character_moves.extend(work.moves.drain(..));
    };
    systems
        .add(Phase::FixedUpdate, system)
        .named("move_characters");
}

/// A working copy of a character, with the new position for its `Transform`.
type Plan<C> = (Entity, C, Vec2);

#[derive(Default)]
struct CharacterSystem {
    scratch: Scratch,
    /// Empty between ticks.
    parts: Vec<PartId>,
    pushes: Vec<Push>,
    moves: Vec<(Entity, Vec2)>,
}

impl CharacterSystem {
    fn collect_passable(&mut self, ctx: &mut Context) {
        let passable = &mut self.scratch.passable;
        passable.clear();
        for (entity, character) in ctx.world.query::<(Entity, &Platformer)>() {
            passable.extend((!character.solid).then_some(entity));
        }
        for (entity, character) in ctx.world.query::<(Entity, &TopDown)>() {
            passable.extend((!character.solid).then_some(entity));
        }
        let mirror = &mut ctx.state.get_mut::<Physics>().mirror;
        for &character in &*passable {
            let children = ctx.world.get::<Children>(character).into_iter().flatten();
            let family = children.chain([&character]);
            (self.parts).extend(family.filter_map(|&entity| mirror.part_id_of(entity)));
        }
        mirror.parts.set_passable(passable, &mut self.parts);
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
            let mut output = TickOutput {
                entity: *entity,
                events: &mut ctx.events,
                pushes: &mut self.pushes,
            };
            character.tick(&mut mover, placed, &mut output);
            let moved = parent.map_or(mover.at, |parent| {
                Vec2::from_angle(-parent.rotation).rotate(mover.at) / parent.scale
            });
            if in_range(*position + moved) {
                *position += moved;
                let end = to_world(*position);
                self.moves.push((*entity, end - origin));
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
            physics.contacts.add_push(sides, -hit.normal);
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
    *seconds = if *seconds > delta + TIME_EPSILON {
        *seconds - delta
    } else {
        0.0
    };
}
