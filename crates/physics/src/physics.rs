//! The `Physics` state, and the systems that run the simulation.

mod crowd;
mod hiding;
mod outline;
mod query;
mod saving;
mod simulation;
mod step;
mod sweep;

pub use query::{Hit, HitFilter};

use crate::body::finite;
use crate::contacts::{Contacts, Pair};
use crate::joint::Joints;
use crate::mirror::Mirror;
use crate::parts::{PartId, Rank};
use crate::shape::{in_range, vector};
use crate::{Body, BodyKind, Collider, GridCollider};
use crowd::Crowd;
use njin_app::{Context, Lifecycle, SnapshotSystems, Systems};
use njin_core::{Transform, Vec2, vec2};
use njin_data::DataSystems;
use njin_ecs::{Entity, Registry};
use njin_schedule::{Phase, Stage, SystemBuilder, SystemOutput};
use rapier2d::prelude::{PhysicsWorld, RigidBodyHandle, SharedShape};
use rustc_hash::FxHashMap;
use simulation::Simulation;
use sweep::Sweeps;

/// Scales rapier's tolerances, which are meant for metres: resting bodies overlap by 0.16 px at most.
pub(crate) const PIXELS_PER_METRE: f32 = 32.0;
const TOP_SPEED: f32 = 1_000_000.0;
const GRAVITY: Vec2 = vec2(0.0, 1000.0);

/// Gravity and queries. It is in `ctx.state` from `Startup` on.
///
/// Queries see the entities as they were at the start of `PreUpdate`, `Update` or `PostUpdate`, or
/// at the last step or [`refresh`](Self::refresh), whichever came last.
#[derive(Clone)]
pub struct Physics {
    pub(crate) mirror: Mirror,
    rapier: Simulation,
    pub(crate) contacts: Contacts,
    joints: Joints,
    pub(crate) sweeps: Sweeps,
    crowd: Crowd,
    /// That of the scenes that the current one hides.
    hidden: Option<std::rc::Rc<Physics>>,
    gravity: Vec2,
    /// The touching pairs of the save that was just read. Only a load uses them.
    loaded_touching: Option<Vec<Pair>>,
    /// From a load to the next step, the seconds that each body at rest had been so.
    rested: FxHashMap<Entity, f32>,
    /// The dynamic parts and sensors, near which grid chunks are added to rapier. Some may have
    /// been removed.
    chunk_activators: Vec<(Rank, PartId)>,
    last_shape: Option<SharedShape>,
    // Empty between steps.
    mass_updates: Vec<RigidBodyHandle>,
    torque_impulses: Vec<(RigidBodyHandle, f32)>,
    child_bodies: Vec<Entity>,
}

impl Physics {
    pub(crate) fn new(world: &mut Registry, delta: f32) -> Self {
        let mut rapier = PhysicsWorld::new();
        rapier.gravity = vector(GRAVITY);
        let parameters = &mut rapier.integration_parameters;
        parameters.dt = delta;
        parameters.length_unit = PIXELS_PER_METRE;
        parameters.normalized_max_linear_velocity = TOP_SPEED / PIXELS_PER_METRE;
        Self {
            mirror: Mirror::new(world),
            contacts: Contacts::default(),
            joints: Joints::default(),
            sweeps: Sweeps::default(),
            crowd: Crowd::default(),
            hidden: None,
            gravity: GRAVITY,
            loaded_touching: None,
            rested: FxHashMap::default(),
            chunk_activators: Vec::new(),
            last_shape: None,
            mass_updates: Vec::new(),
            torque_impulses: Vec::new(),
            child_bodies: Vec::new(),
            rapier: Simulation::Own(Box::new(rapier)),
        }
    }

    /// What pulls dynamic bodies, in pixels a second squared; (0, 1000) by default.
    pub fn gravity(&self) -> Vec2 {
        self.gravity
    }

    /// Sets gravity. A top-down game wants zero, which is also what a NaN counts as. Saves hold it.
    pub fn set_gravity(&mut self, gravity: Vec2) {
        let gravity = gravity.map(finite);
        if std::mem::replace(&mut self.gravity, gravity) != gravity {
            self.rapier.gravity = vector(gravity);
            self.rapier.wake_up_all(true);
            self.rested.clear();
        }
    }

    /// Lets queries see what has been spawned, moved, edited or despawned up to now. It costs
    /// little when nothing has, and never changes the simulation.
    pub fn refresh(&mut self, world: &mut Registry) {
        self.mirror.refresh(world, false);
    }

    /// Whether two entities have had a [`CollisionEntered`](crate::CollisionEntered) and no exit since.
    pub fn are_touching(&self, a: Entity, b: Entity) -> bool {
        self.contacts.are_touching(a, b)
    }

    /// How many bodies the last step had.
    pub fn body_count(&self) -> usize {
        self.rapier.bodies.len()
    }

    /// How many convex pieces the last step had. Grid chunks count once something has come near.
    pub fn piece_count(&self) -> usize {
        self.rapier.colliders.len()
    }

    /// How many joints the last step had.
    pub fn joint_count(&self) -> usize {
        self.rapier.impulse_joints.len()
    }
}

/// In `FixedUpdate`: characters and bodies move.
pub const PHYSICS: Stage = Stage::new("physics");

/// Adds systems that run before physics. A plain `FixedUpdate` system runs after it.
pub trait PhysicsSystems: sealed::Sealed {
    /// The short form of `add(Phase::FixedUpdate, system).before_stage(PHYSICS)`: runs `system` in
    /// each tick, before characters and bodies move. Such systems run in the order added, module by
    /// module.
    fn before_step<F, R>(&mut self, system: F) -> SystemBuilder<'_, Context>
    where
        F: FnMut(&mut Context) -> R + 'static,
        R: SystemOutput;
}

impl PhysicsSystems for Systems {
    fn before_step<F, R>(&mut self, system: F) -> SystemBuilder<'_, Context>
    where
        F: FnMut(&mut Context) -> R + 'static,
        R: SystemOutput,
    {
        self.add(Phase::FixedUpdate, system).before_stage(PHYSICS)
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for njin_app::Systems {}
}

/// Systems of the default order in `FixedUpdate` come just before the step, and see kinematic
/// bodies where this tick leaves them.
pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Collider>("Collider");
    systems.register_component::<GridCollider>("GridCollider");
    saving::setup(systems);
    hiding::setup(systems);
    systems.snapshot_component::<Body>();
    systems.snapshot_component::<Collider>();
    systems.snapshot_component::<GridCollider>();
    systems.snapshot_component::<crate::Joint>();
    systems.snapshot_state::<Physics>();
    // An estimate, for a piece with its body, its mirror and a contact or two.
    let bytes = |ctx: &Context| 2048 * ctx.state.try_get().map_or(0, Physics::piece_count);
    systems.add_snapshot_size(bytes);
    systems.snapshot_state::<crate::FlowField>();
    systems.on_event(follow_snapshots);
    systems.add(Phase::Startup, start).order(0);
    systems.add(Phase::PreUpdate, refresh::<true>).order(0);
    systems.add(Phase::FixedUpdate, refresh::<false>).order(0);
    systems
        .add(Phase::FixedUpdate, move_kinematics)
        .order(1)
        .in_stage(PHYSICS);
    systems
        .add(Phase::FixedUpdate, step)
        .order(200)
        .in_stage(PHYSICS);
    systems.add(Phase::Update, refresh::<false>).order(0);
    systems.add(Phase::PostUpdate, refresh::<true>).order(0);
}

/// A copy cannot hold changes that the mirror has yet to read, and a restore makes none.
fn follow_snapshots(ctx: &mut Context, event: &Lifecycle) {
    if *event == Lifecycle::Snapshotting {
        refresh::<true>(ctx);
    }
}

fn start(ctx: &mut Context) {
    let physics = Physics::new(&mut ctx.world, ctx.time.fixed_delta());
    ctx.state.insert(physics);
}

fn refresh<const BETWEEN_TICKS: bool>(ctx: &mut Context) {
    let physics = ctx.state.get_mut::<Physics>();
    physics.mirror.refresh(&mut ctx.world, BETWEEN_TICKS);
}

fn move_kinematics(ctx: &mut Context) {
    let _scope = ctx.profiler.scope("physics");
    let delta = ctx.time.delta();
    for (mut transform, body) in ctx.world.query::<(&mut Transform, &Body)>() {
        if body.kind == BodyKind::Kinematic
            && (body.velocity != Vec2::ZERO || body.angular_velocity != 0.0)
            && in_range(body.velocity)
        {
            transform.position += body.velocity * delta;
            transform.rotation += finite(body.angular_velocity) * delta;
        }
    }
    refresh::<false>(ctx);
}

fn step(ctx: &mut Context) {
    let _scope = ctx.profiler.scope("physics");
    let physics = ctx.state.get_mut::<Physics>();
    physics.step(&mut ctx.world, &mut ctx.events);
    physics.sweeps.character_moves.clear();
    physics.loaded_touching = None;
}
