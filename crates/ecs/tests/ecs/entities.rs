use crate::{Enemy, Health};
use njin_ecs::bevy_ecs::{resource::Resource, world::EntityRef, world::World};
use njin_ecs::{Entity, ParentError, Registry, Spawned, Transform, Without, embed};

#[test]
fn components_can_be_added_read_changed_and_taken() {
    let mut world = Registry::new();
    let orc = world.spawn(Health(3));
    assert!(world.insert(orc, (Health(5), Enemy)));
    world.get_mut::<Health>(orc).unwrap().0 -= 1;
    assert_eq!(world.get(orc), Some(&Health(4)));
    assert_eq!(world.remove(orc), Some(Health(4)));
    assert_eq!(world.remove::<Health>(orc), None);
    assert!(world.has::<Enemy>(orc) && !world.has::<Health>(orc));
    assert_eq!(world.len(), 1);
}

#[test]
fn a_command_on_a_despawned_entity_does_nothing() {
    let mut world = Registry::new();
    let despawned = world.spawn((Health(1), Transform::IDENTITY));
    assert!(world.despawn(despawned));
    let unspawned = world.reserver().reserve().entity();
    let resource = embed::world(&world).resource_entities().iter().next();
    let resource = resource.unwrap().1;
    let alive = world.spawn(Health(2));

    for dead in [despawned, unspawned, resource, Entity::PLACEHOLDER] {
        assert!(!world.contains(dead));
        assert!(!world.despawn(dead));
        assert!(!world.insert(dead, Health(3)));
        assert!(!world.has::<Health>(dead));
        assert!(world.get::<Health>(dead).is_none());
        assert!(world.get_mut::<Health>(dead).is_none());
        assert!(world.remove::<Health>(dead).is_none());
        assert!(world.query::<Entity>().get(dead).is_err());
        assert_eq!(world.global_transform(dead), None);
        assert_eq!(world.remove_parent(dead), None);
        assert_eq!(world.set_parent(dead, alive), Err(ParentError::DeadChild));
        assert_eq!(world.set_parent(alive, dead), Err(ParentError::DeadParent));
    }
    assert_eq!(world.get(alive), Some(&Health(2)));
    assert_eq!(world.len(), 1);
}

#[test]
fn a_failed_bevy_command_does_not_panic() {
    let mut world = Registry::new();
    let orc = world.spawn(Enemy);
    let raw = embed::world_mut(&mut world);
    raw.commands().entity(orc).despawn();
    raw.commands().entity(orc).insert(Health(1));
    raw.flush();
    assert!(world.is_empty());
}

#[test]
#[should_panic(expected = "a bug")]
fn a_panic_inside_a_bevy_command_is_not_swallowed() {
    let mut world = Registry::new();
    let raw = embed::world_mut(&mut world);
    raw.commands()
        .queue(|_: &mut World| -> () { panic!("a bug") });
    raw.flush();
}

#[test]
fn resources_are_never_counted_or_queried() {
    #[derive(Resource)]
    struct Gravity;

    let mut world = Registry::new();
    embed::world_mut(&mut world).insert_resource(Gravity);
    assert!(world.is_empty());
    assert_eq!(world.query::<Entity>().count(), 0);
    assert_eq!(world.query::<EntityRef>().count(), 0);
    assert_eq!(world.query::<Option<&Health>>().count(), 0);
    assert_eq!(world.query_filtered::<(), Without<Enemy>>().count(), 0);
}

#[test]
fn spawn_order_survives_added_components_and_despawned_bystanders() {
    let mut world = Registry::new();
    let reserved = world.reserver().reserve();
    let mut entities = vec![world.spawn(Health(0))];
    entities.extend(world.spawn_batch([Health(1), Health(2)]));
    entities.push(world.spawn_reserved(reserved, Health(3)));
    world.despawn(entities.remove(0));
    world.insert(entities[0], Enemy);
    entities.push(world.spawn(Health(4)));

    for (entity, order) in entities.into_iter().zip(1..) {
        assert_eq!(world.get::<Spawned>(entity).unwrap().order(), order);
        assert_eq!(world.get(entity), Some(&Health(order as i32)));
    }
}

#[test]
fn the_spawn_stamp_takes_eight_bytes_and_no_archetype_move() {
    let mut world = Registry::new();
    let before = embed::world(&world).archetypes().len();
    world.spawn(Health(1));
    assert_eq!(embed::world(&world).archetypes().len(), before + 1);
    assert_eq!(size_of::<Spawned>(), 8);
}

#[test]
fn a_batch_can_come_from_an_iterator_with_a_vast_upper_bound() {
    let mut world = Registry::new();
    let few = (0..usize::MAX).take_while(|&index| index < 3);
    assert_eq!(world.spawn_batch(few.map(|_| Enemy)).len(), 3);
}

#[test]
fn reserved_ids_are_reused_and_the_same_on_every_run() {
    let run = || {
        let mut world = Registry::new();
        let reserver = world.reserver();
        let mut ids = Vec::new();
        for _ in 0..1000 {
            let reserved = reserver.reserve();
            let pair = [world.spawn(Enemy), world.spawn_reserved(reserved, Enemy)];
            assert!(pair.iter().all(|&entity| world.despawn(entity)));
            ids.extend(pair);
        }
        ids
    };
    let ids = run();
    assert_eq!(ids, run());
    assert!(ids.iter().all(|entity| entity.index_u32() < 500));
}

#[test]
fn an_id_that_is_reserved_and_dropped_is_used_again_under_a_new_generation() {
    let mut world = Registry::new();
    let mut indices = std::collections::BTreeSet::new();
    for _ in 0..2000 {
        let dropped = world.reserver().reserve().entity();
        world.end_frame();
        let other = world.spawn(());
        assert!(!world.contains(dropped));
        world.despawn(other);
        indices.insert(dropped.index());
    }
    assert!(indices.len() < 500, "{}", indices.len());
}

#[test]
fn the_revision_changes_whenever_an_entity_may_have_changed_rows() {
    let mut world = Registry::new();
    let (first, second) = (
        world.spawn(Health(1)),
        world.spawn((Health(2), crate::Enemy)),
    );
    let mut changes = |act: &dyn Fn(&mut Registry)| {
        let before = world.revision();
        act(&mut world);
        world.end_frame();
        world.revision() != before
    };
    assert!(changes(&|world| {
        world.insert(first, crate::Enemy);
        world.remove::<crate::Enemy>(second);
    }));
    assert!(!changes(&|world| _ = world.insert(first, Health(3))));
    assert!(changes(&|world| _ = world.insert(first, crate::Player)));
    assert!(changes(&|world| {
        world.despawn(second);
        world.spawn(Health(2));
    }));
    assert!(!changes(&|_| ()));
}
