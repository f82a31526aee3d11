use crate::{Enemy, Health, Player};
use njin_ecs::{Added, Changed, Entity, Query, Registry, Spawned, Transform, With, Without};

fn changed(world: &mut Registry, system: u32) -> Vec<Entity> {
    world.set_system(system, "watcher");
    let query = world.query_filtered::<Entity, Changed<Health>>();
    query.iter().collect()
}

#[test]
fn a_cached_query_finds_archetypes_made_since() {
    let mut world = Registry::new();
    assert_eq!(world.query::<&Health>().count(), 0);
    world.spawn((Health(1), Player));
    let orc = world.spawn((Health(2), Enemy));
    assert_eq!(world.query::<&Health>().count(), 2);
    assert_eq!(world.query::<&Health>().get(orc).ok(), Some(&Health(2)));
}

#[test]
fn changed_means_since_this_system_last_made_this_query() {
    let mut world = Registry::new();
    let [first, second] = [1, 2].map(|health| world.spawn(Health(health)));
    assert_eq!(changed(&mut world, 1), [first, second]);
    assert_eq!(changed(&mut world, 1), []);
    assert_eq!(changed(&mut world, u32::MAX), [first, second]);

    world.get_mut::<Health>(second).unwrap().0 = 0;
    assert_eq!(changed(&mut world, 1), [second]);
    world.query::<&mut Health>().get_mut(first).unwrap().0 = 0;
    assert_eq!(changed(&mut world, 1), [first]);
    assert_eq!(changed(&mut world, u32::MAX), [first, second]);
}

#[test]
fn a_system_that_skips_frames_sees_each_addition_once() {
    let mut world = Registry::new();
    let added = |world: &mut Registry| world.query_filtered::<(), Added<Health>>().count();
    assert_eq!(added(&mut world), 0);
    for frame in 0..5 {
        world.spawn(Health(frame));
        world.end_frame();
    }
    assert_eq!(added(&mut world), 5);
    assert_eq!(added(&mut world), 0);
}

#[test]
fn disjoint_queries_work_together() {
    let mut world = Registry::new();
    world.spawn((Transform::at(1.0, 2.0), Player));
    let orc = world.spawn((Transform::IDENTITY, Enemy));
    let (player, mut enemies) = world.queries::<(
        Query<&Transform, With<Player>>,
        Query<&mut Transform, (With<Enemy>, Without<Player>)>,
    )>();
    for mut enemy in &mut enemies {
        enemy.position = player.single().unwrap().position;
    }
    assert_eq!(world.get(orc), Some(&Transform::at(1.0, 2.0)));
}

#[test]
#[should_panic(expected = "chase: `Query<(&Transform, &Health), With<Player>>` and \
    `Query<&mut Transform, With<Enemy>>` conflict over `Transform`. \
    Add `Without<Player>` to `Query<&mut Transform, With<Enemy>>`.")]
fn conflicting_queries_panic_with_the_system_and_the_without_that_mends_them() {
    let mut world = Registry::new();
    world.spawn(Health(1));
    world.set_system(7, "chase");
    world.queries::<(
        Query<(&Transform, &Health), With<Player>>,
        Query<&mut Transform, With<Enemy>>,
    )>();
}

#[test]
#[should_panic(expected = "Add `Without<Player>` to `Query<&mut Health>`.")]
fn the_without_goes_on_the_query_that_can_take_it() {
    Registry::new().queries::<(
        Query<&mut Health>,
        Query<Entity>,
        Query<&Health, With<Player>>,
    )>();
}

#[test]
#[should_panic(expected = "Give one a `With<T>` and the other a `Without<T>`")]
fn no_without_is_suggested_that_would_empty_a_query() {
    Registry::new().queries::<(
        Query<&mut Health, With<Player>>,
        Query<&Health, With<Player>>,
    )>();
}

#[test]
#[should_panic(expected = "heal: `Query<(&mut Health, &Health)>` is invalid.")]
fn a_query_that_conflicts_with_itself_names_the_system() {
    let mut world = Registry::new();
    world.set_system(1, "heal");
    world.query::<(&mut Health, &Health)>();
}

#[test]
fn transforms_and_stamps_can_be_read_as_slices() {
    let mut world = Registry::new();
    world.spawn_batch((0..100).map(|x| Transform::at(x as f32, 0.0)));
    let query = world.query::<(&Transform, &Spawned)>();
    let tables: Vec<(&[Transform], &[Spawned])> = query.contiguous_iter().unwrap().collect();
    let [(transforms, stamps)] = tables[..] else {
        panic!("{} tables", tables.len());
    };
    assert_eq!(transforms.len(), 100);
    assert!(stamps.iter().map(Spawned::order).eq(0..100));
}
