use crate::{Enemy, Health, Player};
use njin_ecs::{Changed, Component, Entity, Registry, Without};

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Stunned;

fn crowd() -> (Registry, Vec<Entity>) {
    let mut world = Registry::new();
    let mut all = world.spawn_batch((0..50_001).map(Health));
    all.extend(world.spawn_batch((50_001..70_000).map(|it| (Health(it), Enemy))));
    (world, all)
}

#[test]
fn each_entity_that_passes_the_filter_is_visited_once() {
    let (mut world, all) = crowd();
    let player = world.spawn((Health(-5), Player));
    world.par_for_each_filtered::<(Entity, &mut Health), Without<Player>>(
        |(entity, mut health)| {
            assert_eq!(all[health.0 as usize], entity);
            health.0 += 1;
        },
    );
    let healths = all.iter().map(|&it| world.get::<Health>(it).unwrap().0);
    assert!(healths.eq(1..=70_000));
    assert_eq!(world.get(player), Some(&Health(-5)));
}

#[test]
fn it_sees_and_marks_changes_as_a_query_does() {
    let (mut world, all) = crowd();
    let double = |world: &mut Registry| {
        world.par_for_each_filtered::<&mut Health, Changed<Health>>(|mut it| it.0 *= 2);
        world.query_filtered::<(), Changed<Health>>().count()
    };
    assert_eq!(double(&mut world), 70_000);
    world.get_mut::<Health>(all[60_000]).unwrap().0 = 1;
    assert_eq!(double(&mut world), 1);
    assert_eq!(world.get(all[60_000]), Some(&Health(2)));
}

#[test]
fn a_sparse_component_filters_too() {
    let (mut world, all) = crowd();
    world.insert(all[3], Stunned);
    world.par_for_each::<(&mut Health, &Stunned)>(|(mut health, _)| health.0 = -1);
    assert_eq!(
        world
            .query::<&Health>()
            .iter()
            .filter(|it| it.0 < 0)
            .count(),
        1
    );
}

#[test]
#[should_panic = "the last one"]
fn a_panic_on_any_thread_reaches_the_caller() {
    (crowd().0).par_for_each::<&Health>(|health| assert!(health.0 != 69_999, "the last one"));
}
