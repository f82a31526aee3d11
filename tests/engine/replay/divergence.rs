use super::*;
use std::collections::{HashMap, HashSet};

#[derive(Component, Serialize, Deserialize)]
struct Health(u32);

/// A hundred entities, and a `change` that strikes in frame 12.
fn crowd(change: fn(&mut Context)) -> App {
    app(config(), move |systems| {
        systems.register_component::<Health>("Health");
        systems.register_state::<Score>("Score");
        systems.add(Phase::Startup, |ctx: &mut Context| {
            ctx.state.insert(Score(0));
            for number in 0..100 {
                ctx.world.spawn((
                    Transform::IDENTITY,
                    Health(3),
                    Name(format!("orc {number}")),
                ));
            }
        });
        systems.add(Phase::Update, move |ctx: &mut Context| {
            ctx.rng.u64();
            if ctx.time.frame() == 12 {
                change(ctx);
            }
        });
    })
}

fn differences(change: fn(&mut Context)) -> String {
    let (frame, differences) = Recording::of(crowd(|_| ()), 20).diverge(crowd(change));
    assert_eq!(frame, 12);
    differences
}

fn faller(floor: f32) -> App {
    app(config(), move |systems| {
        systems.add(Phase::Startup, |ctx: &mut Context| {
            _ = ctx.world.spawn(Transform::IDENTITY)
        });
        systems.add(Phase::Update, move |ctx: &mut Context| {
            for mut at in ctx.world.query::<&mut Transform>() {
                at.position.y = floor.min(at.position.y + 2.0);
            }
        });
    })
}

#[test]
fn a_changed_constant_diverges_in_the_first_frame_that_it_matters() {
    let recording = Recording::of(faller(100.0), 80);
    // At 2 a frame, frame 50 ends at 100 and frame 51 goes past it.
    let error = recording
        .open()
        .play(faller(100.00001))
        .err()
        .unwrap()
        .to_string();
    let start = format!(
        "{} diverges at frame 51, tick 51: Transform of entity ",
        recording.path().display()
    );
    assert!(error.starts_with(&start), "{error}");
    assert!(error.contains(r#""position":[0.0,100.00001]"#), "{error}");
}

#[test]
fn unchecked_playback_drives_a_changed_game_and_can_record_it_anew() {
    let (old, new) = (Recording::of(faller(100.0), 80), Recording::new());
    let changed = faller(120.0).record(new.path());
    old.open()
        .checked(false)
        .play(changed)
        .unwrap()
        .finish()
        .unwrap();
    assert_eq!(new.play(faller(120.0)).context().time.frame(), 80);
    assert_eq!(new.diverge(faller(100.0)).0, 51);
}

#[test]
fn the_one_entity_that_differs_is_named_with_its_value() {
    let told = differences(|ctx| {
        let orc = ctx.find_entity("orc 61").unwrap();
        ctx.world.insert(orc, Health(2));
    });
    assert!(told.starts_with("Health of entity "), "{told}");
    assert!(
        told.ends_with(r#" ("orc 61") differs and is now 2"#),
        "{told}"
    );
}

#[test]
fn no_entity_is_blamed_when_several_differ() {
    let told = differences(|ctx| {
        for mut health in ctx.world.query::<&mut Health>().into_iter().take(3) {
            health.0 = 1;
        }
    });
    assert_eq!(
        told,
        "Health differs on several entities, or is missing from one"
    );
}

#[test]
fn state_the_rng_the_entity_count_and_quitting_are_compared() {
    assert_eq!(
        differences(|ctx| ctx.state.insert(Score(9))),
        "state Score differs and is now 9"
    );
    assert_eq!(
        differences(|ctx| _ = ctx.state.remove::<Score>()),
        "state Score is missing"
    );
    assert_eq!(
        differences(|ctx| _ = ctx.rng.u64()),
        "ctx.rng is ahead of the recording by 1"
    );
    assert_eq!(
        differences(|ctx| ctx.rng = Rng::new(0)),
        "ctx.rng is behind the recording by 12"
    );
    assert_eq!(
        differences(|ctx| _ = ctx.world.spawn(())),
        "the number of entities is 101, not 100"
    );
    assert_eq!(
        differences(Context::quit),
        "the game quits where the recording went on"
    );
}

#[test]
fn startup_is_frame_zero_and_transforms_count_without_the_data_module() {
    let bare = |x| {
        App::new(config()).register(Module::new("bare", move |systems| {
            systems.add(Phase::Startup, move |ctx: &mut Context| {
                _ = ctx.world.spawn(Transform::at(x, 0.0))
            });
        }))
    };
    let (frame, told) = Recording::of(bare(1.0), 1).diverge(bare(2.0));
    assert_eq!(frame, 0);
    assert!(told.starts_with("Transform of entity"), "{told}");
}

#[test]
fn what_differs_between_builds_and_runs_stays_out_of_the_hash() {
    #[derive(Component, Serialize, Deserialize)]
    struct Awkward(
        HashMap<u32, f32>,
        HashSet<String>,
        Entity,
        Option<Option<u8>>,
        f32,
        u128,
    );

    let build = |other_build: bool, last_word: u32| {
        app(config(), move |systems| {
            systems.register_component::<Awkward>("Awkward");
            if other_build {
                systems.register_component::<Health>("Unused");
            }
            systems.add(Phase::Startup, move |ctx: &mut Context| -> Result {
                let dot = || Image::filled(1, 1, color(RED));
                if other_build {
                    // These shift the ids of entities and the handles of textures.
                    ctx.assets.add_texture(dot())?;
                    _ = ctx.world.reserver().reserve();
                }
                let sprite = Sprite::new(ctx.assets.add_texture(dot())?);
                let sign = if other_build { -1.0 } else { 1.0 };
                let friend = ctx
                    .world
                    .spawn((Transform::at(f32::NAN.copysign(sign), 0.0), sprite));
                let map = (0..50).map(|key| (key, key as f32)).collect();
                let set = (0..50)
                    .chain([last_word])
                    .map(|key| key.to_string())
                    .collect();
                ctx.world
                    .spawn(Awkward(map, set, friend, Some(None), 0.0 * sign, u128::MAX));
                Ok(())
            });
        })
    };
    let recording = Recording::of(build(false, 50), 2);
    assert_eq!(recording.play(build(true, 50)).context().time.frame(), 2);
    assert!(
        recording
            .diverge(build(true, 51))
            .1
            .starts_with("Awkward of entity")
    );
}

#[test]
fn the_hash_goes_by_what_a_type_does_and_not_by_its_name() {
    fn listed<S: serde::Serializer>(set: &HashSet<u32>, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(set.iter())
    }
    #[derive(Serialize, Deserialize)]
    #[serde(transparent)]
    struct NotAHashSet(Vec<u32>);
    #[derive(Serialize, Deserialize)]
    #[serde(transparent)]
    struct Seed(u64);
    #[derive(Serialize, Deserialize)]
    struct Lookalikes {
        #[serde(serialize_with = "listed")]
        set: HashSet<u32>,
        #[expect(clippy::box_collection, reason = "the box is what is tested")]
        boxed: Box<HashSet<u32>>,
        list: NotAHashSet,
        seed: Seed,
    }
    let build = |list: [u32; 2], seed_is_an_id: bool| {
        app(config(), move |systems| {
            systems.register_state::<Lookalikes>("Lookalikes");
            systems.add(Phase::Startup, move |ctx: &mut Context| {
                // The second entity's place in the spawn order is 1.
                let second = [(); 2].map(|()| ctx.world.spawn(()))[1];
                ctx.state.insert(Lookalikes {
                    set: (0..50).collect(),
                    boxed: Box::new((0..50).collect()),
                    list: NotAHashSet(list.into()),
                    seed: Seed(if seed_is_an_id { second.to_bits() } else { 1 }),
                });
            });
        })
    };
    let recording = Recording::of(build([1, 2], false), 2);
    assert!(recording.open().play(build([1, 2], false)).is_ok());
    assert!(recording.open().play(build([2, 1], false)).is_err());
    assert!(recording.open().play(build([1, 2], true)).is_err());
}
