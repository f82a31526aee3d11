use crate::Enemy;
use njin_ecs::{ChildOf, Component, Persistent, Registry, Spawned};
use std::sync::mpsc::{Sender, channel};

#[test]
fn an_entity_belongs_to_the_group_it_was_spawned_in_unless_persistent() {
    let mut world = Registry::new();
    let ungrouped = world.spawn(());
    world.set_group(1);
    let covered = world.spawn(());
    world.set_group(u16::MAX);
    let member = world.spawn(());
    let persistent = world.spawn(Persistent);
    assert_eq!(world.get::<Spawned>(member).unwrap().group(), u16::MAX);

    world.despawn_group(u16::MAX);
    world.despawn_group(0);
    let alive = [ungrouped, covered, member, persistent].map(|entity| world.contains(entity));
    assert_eq!(alive, [true, true, false, true]);
}

#[test]
fn a_child_goes_with_its_root() {
    let mut world = Registry::new();
    let ungrouped = world.spawn(());
    let adopted = world.spawn(());
    world.set_group(1);
    let doomed = world.spawn(());
    world.set_parent(adopted, doomed).unwrap();
    let marked = world.spawn((Persistent, ChildOf(doomed)));
    let persistent = world.spawn(Persistent);
    let kept = [ungrouped, persistent].map(|root| world.spawn(ChildOf(root)));

    world.despawn_group(1);
    assert!(!world.contains(adopted) && !world.contains(marked));
    assert!(kept.iter().all(|&child| world.contains(child)));
    assert_eq!(world.len(), 4);
}

#[test]
fn a_survivor_is_not_taken_by_a_later_group_of_the_same_number() {
    let mut world = Registry::new();
    world.set_group(1);
    let hero = world.spawn(Persistent);
    let sword = world.spawn(ChildOf(hero));
    world.despawn_group(1);

    world.remove::<Persistent>(hero);
    world.remove_parent(sword);
    world.despawn_group(1);
    assert!(world.contains(hero));
    assert_eq!(world.get::<Spawned>(sword).map(Spawned::order), Some(1));
}

#[test]
fn a_group_is_despawned_oldest_first() {
    #[derive(Component)]
    struct Farewell(u32, Sender<u32>);

    impl Drop for Farewell {
        fn drop(&mut self) {
            self.1.send(self.0).unwrap();
        }
    }

    let (sender, farewells) = channel();
    let mut world = Registry::new();
    world.set_group(1);
    let entities = world.spawn_batch((0..5).map(|age| Farewell(age, sender.clone())));
    world.insert(entities[1], Enemy);
    world.despawn_group(1);
    assert_eq!(farewells.try_iter().collect::<Vec<_>>(), [0, 1, 2, 3, 4]);
}
