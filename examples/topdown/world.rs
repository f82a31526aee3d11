//! The three levels, the camera, and the gates between them.

use crate::{PLAY, feedback::Cue, knight::Knight};
use njin::{ecs::SolidGrid, prelude::*};
use serde::{Deserialize, Serialize};

/// Where enemies cannot walk: the walls of all three levels, and the gates that are shut.
#[derive(Clone)]
pub(crate) struct Walls(SolidGrid);

impl Walls {
    pub(crate) fn finder(&self) -> Pathfinder<'_> {
        Pathfinder::new(&self.0, Transform::IDENTITY)
    }
}

/// The ticks since the game began. Unlike the engine's count, it is saved with the game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Ticks(pub(crate) u64);

/// Opens when its guards, which are references in LDtk, have fallen.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Gate {
    pub(crate) guards: Vec<Entity>,
    /// Shut whatever becomes of the guards.
    pub(crate) barred: bool,
    pub(crate) open: bool,
}

#[derive(Component, Clone, Serialize, Deserialize)]
pub(crate) struct Sign {
    pub(crate) text: String,
}

pub(crate) struct GateOpened;

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Gate>("Gate");
    systems.register_component::<Sign>("Sign");
    systems.register_state::<Ticks>("Ticks");
    systems.snapshot_component::<Gate>();
    systems.snapshot_component::<Sign>();
    systems.snapshot_state::<Ticks>();
    systems.snapshot_state::<Walls>();
    systems.on_enter(PLAY, spawn);
    let count_tick = |ctx: &mut Context| ctx.state.get_mut::<Ticks>().0 += 1;
    systems.add(Phase::FixedUpdate, count_tick).in_scene(PLAY);
    systems.add(Phase::FixedUpdate, count_guards).in_scene(PLAY);
    systems.add(Phase::FixedUpdate, work_gates).in_scene(PLAY);
}

fn spawn(ctx: &mut Context) -> Result {
    let root = ctx.spawn_level_with("world.ldtk", LevelOptions::new().all_levels())?;
    let level = ctx.world.get::<SpawnedLevel>(root).ok_or("no level")?;
    let walls = level
        .solid_grid(&ctx.world, "Walls")
        .ok_or("no layer `Walls`")?;
    let bounds = level.bounds();
    ctx.state.insert_scoped(Walls(walls));
    ctx.state.insert_scoped(Ticks(0));
    ctx.draw.set_y_sort(0, true);

    let knight = ctx
        .world
        .query_filtered::<Entity, With<Knight>>()
        .single()?;
    ctx.world.spawn((
        Camera::default().pixel_snap(true),
        Follow::new(knight).offset(vec2(0.0, -12.0)).bounds(bounds),
        Shake::new().max_offset(9.0).max_angle(0.0),
    ));
    Ok(())
}

fn count_guards(ctx: &mut Context) {
    let (gates, living) = ctx.world.queries::<(Query<&mut Gate>, Query<Entity>)>();
    for mut gate in gates {
        gate.guards.retain(|&guard| living.contains(guard));
    }
}

fn work_gates(ctx: &mut Context) -> Result {
    let walls = &mut ctx.state.get_mut::<Walls>().0;
    let gates = ctx
        .world
        .query::<(&Transform, &mut Gate, &mut Animator, &mut Collider)>();
    for (at, mut gate, mut animator, mut collider) in gates {
        let open = gate.guards.is_empty() && !gate.barred;
        for half in [vec2(-8.0, 0.0), vec2(8.0, 0.0)] {
            let solid = if open { Solid::Empty } else { Solid::Full };
            walls.set(walls.cell_at(at.position + half), solid);
        }
        if open != gate.open {
            (gate.open, collider.sensor) = (open, open);
            animator.play(if open { "opening" } else { "shut" })?;
            ctx.events.enqueue(Cue::Gate(at.position));
            if open {
                ctx.events.enqueue(GateOpened);
            }
        }
    }
    Ok(())
}
