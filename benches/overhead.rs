//! What njin adds to bevy_ecs's own queries, and what a system and the hidden overlay cost.
//!
//! Prints one line of JSON, which `benches/compare` reads.

use njin::prelude::{bevy_ecs::world::World, *};
use std::{hint::black_box, time::Instant};

const ROUNDS: usize = 301;
const SYSTEMS: usize = 10_000;

#[derive(Component)]
struct Velocity(Vec2);

type Moving = (&'static mut Transform, &'static Velocity);

#[inline(never)]
fn advance(query: Query<Moving>) {
    for (mut transform, velocity) in query {
        transform.position += velocity.0;
    }
}

/// The median of the seconds that each job takes. They take turns, so that noise falls on both.
fn medians(mut first: impl FnMut(), mut second: impl FnMut()) -> [f64; 2] {
    let time = |job: &mut dyn FnMut()| {
        let start = Instant::now();
        job();
        start.elapsed().as_secs_f64()
    };
    let rounds = (0..ROUNDS).map(|_| (time(&mut first), time(&mut second)));
    <[Vec<f64>; 2]>::from(rounds.unzip()).map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    })
}

/// Making a query and walking it, against the same through bevy_ecs's `QueryState`.
fn query_ratio(entities: usize) -> f64 {
    let bundles = || (0..entities).map(|_| (Transform::IDENTITY, Velocity(Vec2::ONE)));
    let (mut registry, mut world) = (Registry::new(), World::new());
    registry.spawn_batch(bundles());
    world.spawn_batch(bundles());
    let mut state = world.query::<Moving>();
    let repeats = 0..(100_000 / entities).max(1);
    let [njin, bevy] = medians(
        || repeats.clone().for_each(|_| advance(registry.query())),
        || {
            repeats
                .clone()
                .for_each(|_| advance(state.query_mut(&mut world)))
        },
    );
    njin / bevy
}

/// A frame with many empty systems, less a frame with none.
fn system_nanoseconds() -> Result<f64> {
    let game = |count: usize| {
        let module = Module::new("empty", move |systems| {
            for _ in 0..count {
                systems.add(Phase::Update, |ctx| _ = black_box(ctx));
            }
        });
        njin::create(Config::new("overhead"))
            .register(module)
            .headless()
    };
    let (mut full, mut empty) = (game(SYSTEMS)?, game(0)?);
    let step = |game: &mut Headless| game.step().expect("empty systems do not fail");
    let [full, empty] = medians(|| step(&mut full), || step(&mut empty));
    Ok((full - empty) * 1e9 / SYSTEMS as f64)
}

/// The nanoseconds of a frame with no entities and no rendering, with the hidden overlay and
/// without. The first includes the idle profiler and spans, so it is a ceiling on their cost.
fn empty_frame_nanoseconds() -> Result<[f64; 2]> {
    const FRAMES: u32 = 100;
    let bare = || App::new(Config::new("overhead")).register_all(njin::builtin::modules());
    let mut with = bare().register(njin::debug::module()).headless()?;
    let mut without = bare().headless()?;
    let play = |game: &mut Headless| game.steps(FRAMES).expect("an empty game does not fail");
    let seconds = medians(|| play(&mut with), || play(&mut without));
    Ok(seconds.map(|seconds| seconds * 1e9 / f64::from(FRAMES)))
}

fn main() -> Result {
    let [few, some, many] = [10, 1_000, 100_000].map(query_ratio);
    let system = system_nanoseconds()?;
    let [with, without] = empty_frame_nanoseconds()?;
    let (overlay, ceiling) = (with - without, with * 60.0 / 1e9 * 100.0);
    println!(
        r#"{{"query_10":{few:.3},"query_1000":{some:.3},"query_100000":{many:.3},"system_ns":{system:.1},"hidden_overlay_ns":{overlay:.0},"empty_frame_percent":{ceiling:.4}}}"#
    );
    Ok(())
}
