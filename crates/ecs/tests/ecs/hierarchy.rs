use crate::Health;
use njin_core::vec2;
use njin_ecs::{Changed, ChildOf, Children, Entity, GlobalTransform, ParentError};
use njin_ecs::{Registry, Transform, embed};

/// Each is one pixel to the right of its parent, the one before.
fn chain(world: &mut Registry, len: usize) -> Vec<Entity> {
    let step = Transform::at(1.0, 0.0);
    let mut chain = vec![world.spawn(step)];
    for index in 1..len {
        chain.push(world.spawn((step, ChildOf(chain[index - 1]))));
    }
    chain
}

fn propagated(world: &Registry, entity: Entity) -> Option<Transform> {
    world.get(entity).map(GlobalTransform::get)
}

fn children(world: &Registry, parent: Entity) -> &[Entity] {
    world
        .get::<Children>(parent)
        .map_or(&[], |children| children)
}

#[test]
fn a_child_is_placed_in_the_same_frame_that_its_parent_moves() {
    let mut world = Registry::new();
    let chain = chain(&mut world, 3);
    world.propagate_transforms();
    assert_eq!(propagated(&world, chain[2]), Some(Transform::at(3.0, 0.0)));

    world.insert(chain[0], Transform::at(0.0, 5.0).scale(vec2(2.0, 2.0)));
    let moved = Some(Transform::at(4.0, 5.0).scale(vec2(2.0, 2.0)));
    assert_eq!(world.global_transform(chain[2]), moved);
    world.propagate_transforms();
    assert_eq!(propagated(&world, chain[2]), moved);
}

#[test]
fn fresh_and_propagated_transforms_agree_under_uneven_scale() {
    let mut world = Registry::new();
    let chain = chain(&mut world, 40);
    for (&entity, index) in chain.iter().zip(0_u8..) {
        let local = Transform::at(3.0, 1.0).rotation(f32::from(index) * 0.3);
        world.insert(entity, local.scale(vec2(-1.1, 0.9)));
    }
    world.propagate_transforms();
    for &child in &chain[1..] {
        assert_eq!(world.global_transform(child), propagated(&world, child));
    }
}

#[test]
fn a_missing_transform_counts_as_the_identity() {
    let mut world = Registry::new();
    let chain = chain(&mut world, 4);
    world.remove::<Transform>(chain[0]);
    world.remove::<Transform>(chain[2]);
    world.propagate_transforms();
    assert_eq!(propagated(&world, chain[3]), Some(Transform::at(2.0, 0.0)));
    assert_eq!(
        world.global_transform(chain[3]),
        propagated(&world, chain[3])
    );
    assert_eq!(world.global_transform(chain[0]), None);
}

#[test]
fn only_children_have_a_global_transform() {
    let mut world = Registry::new();
    let chain = chain(&mut world, 4);
    world.propagate_transforms();
    assert_eq!(world.remove_parent(chain[1]), Some(chain[0]));
    assert!(!world.has::<GlobalTransform>(chain[1]));
    world.remove::<ChildOf>(chain[2]);
    world.propagate_transforms();
    let globals: Vec<_> = chain.iter().map(|&e| propagated(&world, e)).collect();
    assert_eq!(globals, [None, None, None, Some(Transform::at(2.0, 0.0))]);
}

#[test]
fn a_child_that_stays_put_is_not_marked_changed() {
    let mut world = Registry::new();
    chain(&mut world, 3);
    for expected in [2, 0] {
        world.propagate_transforms();
        let moved = world.query_filtered::<(), Changed<GlobalTransform>>();
        assert_eq!(moved.count(), expected);
    }
}

#[test]
fn a_new_parent_takes_the_child_from_the_old_one() {
    let mut world = Registry::new();
    let chain = chain(&mut world, 3);
    world.set_parent(chain[2], chain[0]).unwrap();
    assert_eq!(children(&world, chain[0]), &chain[1..]);
    assert_eq!(children(&world, chain[1]), []);
}

#[test]
fn set_parent_refuses_a_loop() {
    let mut world = Registry::new();
    let chain = chain(&mut world, 3);
    for (child, parent) in [(0, 2), (1, 2), (1, 1), (2, 2)] {
        let outcome = world.set_parent(chain[child], chain[parent]);
        assert_eq!(outcome, Err(ParentError::Loop));
    }
    assert_eq!(world.parent(chain[0]), None);
    assert_eq!(world.parent(chain[1]), Some(chain[0]));
}

#[test]
fn a_child_of_with_a_dead_parent_is_left_out_of_a_spawn() {
    let mut world = Registry::new();
    let despawned = world.spawn(());
    world.despawn(despawned);
    let unspawned = world.reserver().reserve().entity();
    for dead in [despawned, unspawned, Entity::PLACEHOLDER] {
        let bundle = || (Health(1), ChildOf(dead));
        let mut orphans = world.spawn_batch([bundle(), bundle()]);
        orphans.push(world.spawn(bundle()));
        orphans.push(world.spawn_reserved(world.reserver().reserve(), bundle()));
        for orphan in orphans {
            assert!(world.has::<Health>(orphan) && !world.has::<ChildOf>(orphan));
        }
    }
}

#[test]
fn inserting_a_child_of_that_is_dead_or_loops_keeps_the_old_parent() {
    let mut world = Registry::new();
    let chain = chain(&mut world, 3);
    let despawned = world.spawn(());
    world.despawn(despawned);
    for (child, old_parent) in [(chain[0], None), (chain[1], Some(chain[0]))] {
        for refused in [child, chain[2], despawned, Entity::PLACEHOLDER] {
            world.remove::<Health>(child);
            assert!(world.insert(child, (Health(1), ChildOf(refused))));
            assert!(world.has::<Health>(child));
            assert_eq!(world.parent(child), old_parent);
            assert_eq!(children(&world, chain[0]), [chain[1]]);
            assert_eq!(children(&world, chain[2]), []);
        }
    }
}

#[test]
fn a_loop_made_through_the_raw_world_hangs_nothing() {
    let mut world = Registry::new();
    let chain = chain(&mut world, 3);
    let raw = embed::world_mut(&mut world);
    raw.entity_mut(chain[0]).insert(ChildOf(chain[2]));
    world.propagate_transforms();
    assert!(world.global_transform(chain[1]).is_some());
    world.despawn(chain[0]);
    assert!(world.is_empty());
}

#[test]
fn despawning_takes_descendants_and_spares_the_rest() {
    let mut world = Registry::new();
    let chain = chain(&mut world, 4);
    let sibling = world.spawn(ChildOf(chain[0]));
    world.spawn_batch([ChildOf(chain[1]), ChildOf(chain[2])]);
    assert!(world.despawn(chain[1]));
    assert_eq!(children(&world, chain[0]), [sibling]);
    assert_eq!(world.len(), 2);
}

#[test]
fn a_chain_ten_thousand_deep_is_placed_and_despawned_without_recursion() {
    let test = || {
        let mut world = Registry::new();
        let chain = chain(&mut world, 10_000);
        world.propagate_transforms();
        let tip = Some(Transform::at(10_000.0, 0.0));
        assert_eq!(propagated(&world, chain[9_999]), tip);
        assert_eq!(world.global_transform(chain[9_999]), tip);
        assert!(world.despawn(chain[0]));
        assert!(world.is_empty());
    };
    let thread = std::thread::Builder::new().stack_size(256 * 1024);
    thread.spawn(test).unwrap().join().unwrap();
}

#[test]
fn children_keep_their_order_whichever_end_they_leave_from() {
    let (mut world, mut rng) = (Registry::new(), njin_core::Rng::new(1));
    let parent = world.spawn(());
    let mut expected = world.spawn_batch((0..100).map(|_| ChildOf(parent)));
    for _ in 0..2000 {
        if expected.len() < 2 || rng.chance(0.49) {
            expected.push(world.spawn(ChildOf(parent)));
        } else {
            let places = [0, expected.len() - 1, rng.range(0..expected.len())];
            world.despawn(expected.remove(*rng.pick(&places).unwrap()));
        }
        assert_eq!(world.get::<Children>(parent).unwrap()[..], expected);
    }
}

#[test]
fn propagation_agrees_with_the_walk_in_any_order_of_tables() {
    let (mut world, mut rng) = (Registry::new(), njin_core::Rng::new(2));
    let mut all = world.spawn_batch((0..300).map(|_| {
        let at = Transform::from(rng.direction() * 9.0).rotation(rng.f32());
        at.scale(vec2(rng.range(-1.2..1.2), rng.range(0.8..1.2)))
    }));
    rng.shuffle(&mut all);
    for index in (5..all.len()).rev() {
        let parent = all[rng.range(index.saturating_sub(9)..index)];
        world.set_parent(all[index], parent).unwrap();
    }
    world.propagate_transforms();
    for &child in &all[5..] {
        let placed = world.get(child).map(GlobalTransform::get);
        assert_eq!(placed, world.global_transform(child));
    }
}
