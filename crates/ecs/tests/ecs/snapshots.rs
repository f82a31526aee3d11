use njin_core::Rng;
use njin_ecs::{Added, Changed, ChildOf, Children, Component, Entity, Registry, Spawned};
use njin_ecs::{Transform, bevy_ecs};

#[derive(Component, Clone, Debug)]
struct A(u64);

#[derive(Component, Clone, Debug)]
#[require(Transform)]
struct B(String);

#[derive(Component, Clone, Debug)]
struct C;

/// Only ever added in a stretch that is undone.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Sparse;

fn registry() -> Registry {
    let mut world = Registry::new();
    world.register_copy::<A>();
    world.register_copy::<B>();
    world.register_copy::<C>();
    world
}

fn change(world: &mut Registry, rng: &mut Rng, is_undone: bool) {
    let all: Vec<_> = world.query::<Entity>().iter().collect();
    let [one, other] = [(); 2].map(|()| *rng.pick(&all).unwrap_or(&Entity::PLACEHOLDER));
    let number = rng.u64();
    match rng.range(0..14) {
        0 => _ = world.spawn(A(number)),
        1 => _ = world.spawn((B(number.to_string()), C)),
        2 => _ = world.spawn_batch((0..3).map(A)),
        3 => {
            let reserved = world.reserver().reserve();
            if rng.chance(0.5) {
                world.spawn_reserved(reserved, C);
            }
        }
        4 | 5 => _ = world.despawn(one),
        6 => _ = world.insert(one, A(number)),
        7 => _ = world.insert(one, B(number.to_string())),
        8 => _ = world.insert(one, C),
        9 => _ = world.remove::<A>(one),
        10 => _ = world.remove::<Transform>(one),
        11 => _ = world.set_parent(one, other),
        12 if is_undone => _ = world.insert(one, Sparse),
        _ => world.end_frame(),
    }
}

/// All that a game could see, in the order that it would see it.
fn look(world: &mut Registry) -> String {
    type Data<'a> = (
        Option<&'a A>,
        Option<&'a B>,
        Option<&'a C>,
        Option<&'a Transform>,
    );
    type Family<'a> = (Option<&'a ChildOf>, Option<&'a Children>);
    let changed: Vec<_> = world
        .query_filtered::<Entity, Changed<A>>()
        .iter()
        .collect();
    let added: Vec<_> = world.query_filtered::<Entity, Added<B>>().iter().collect();
    let numbers: Vec<_> = world.query::<&A>().iter().map(|it| it.0).collect();
    let texts: Vec<_> = world.query::<&B>().iter().map(|it| it.0.clone()).collect();
    let all = world.query::<(Entity, &Spawned, Data, Family)>();
    let all: Vec<_> = all.iter().collect();
    format!("{changed:?} {added:?} {numbers:?} {texts:?} {all:?}")
}

#[test]
fn a_registry_that_keeps_undoing_stretches_stays_equal_to_one_that_never_ran_them() {
    for seed in 0..40 {
        let (mut plain, mut rewound) = (registry(), registry());
        let (mut script, mut noise) = (Rng::new(seed), Rng::new(!seed));
        for step in 0..80 {
            let snapshot = rewound.snapshot().unwrap();
            for _ in 0..noise.range(0..12) {
                change(&mut rewound, &mut noise, true);
                if noise.chance(0.3) {
                    look(&mut rewound);
                }
            }
            rewound.restore(&snapshot).unwrap();
            change(&mut rewound, &mut script.clone(), false);
            change(&mut plain, &mut script, false);
            if step % 3 == 0 {
                assert_eq!(look(&mut rewound), look(&mut plain), "{seed}, {step}");
            }
        }
    }
}

#[test]
fn snapshots_can_be_restored_in_any_order_and_more_than_once() {
    let (mut world, mut rng) = (registry(), Rng::new(1));
    let mut seen = Vec::new();
    for _ in 0..200 {
        for _ in 0..rng.range(0..20) {
            change(&mut world, &mut rng, false);
        }
        seen.push((world.snapshot().unwrap(), look(&mut world)));
        if rng.chance(0.4) {
            let (snapshot, expected) = rng.pick(&seen).unwrap();
            world.restore(snapshot).unwrap();
            assert_eq!(look(&mut world), *expected);
        }
    }
}

#[test]
fn what_cannot_be_copied_is_named() {
    #[derive(Component)]
    struct Unknown;

    #[derive(Component, Clone)]
    #[component(on_add)]
    struct Hooked;

    impl Hooked {
        fn on_add(_: bevy_ecs::world::DeferredWorld, _: bevy_ecs::lifecycle::HookContext) {}
    }

    let mut world = registry();
    world.register_copy::<Hooked>();
    let empty = world.snapshot().unwrap();
    world.spawn((Unknown, Hooked));
    let error = world.snapshot().unwrap_err().to_string();
    assert!(error.contains("Unknown` cannot") && error.contains("Hooked` cannot"));

    let error = registry().restore(&empty).unwrap_err().to_string();
    assert!(error.contains("another game"));
    let reserved = world.reserver().reserve();
    assert!(world.restore(&empty).is_err());
    assert_eq!(world.len(), 1);
    drop(reserved);
    world.restore(&empty).unwrap();
    assert!(world.is_empty());
}

#[test]
fn a_table_that_sparse_components_have_shuffled_is_restored() {
    let mut world = registry();
    let all: Vec<_> = (0..300).map(|number| world.spawn(A(number))).collect();
    for &entity in &all {
        world.insert(entity, Sparse);
        world.remove::<Sparse>(entity);
    }
    let before = world.snapshot().unwrap();
    world.despawn(all[299]);
    world.spawn(A(999));
    world.restore(&before).unwrap();
    let numbers = all.iter().map(|&entity| world.get::<A>(entity).unwrap().0);
    assert!(numbers.eq(0..300) && world.len() == 300);
}

#[test]
#[should_panic = "the world has been swapped"]
fn another_registrys_world_is_not_copied_as_if_it_held_these_types() {
    use njin_ecs::embed::world_mut;
    let (mut one, mut other) = (registry(), Registry::new());
    std::mem::swap(world_mut(&mut one), world_mut(&mut other));
    _ = one.snapshot();
}
