use crate::Health;
use allocation_counter::measure;
use njin_ecs::{Changed, ChildOf, Query, Registry, Transform};

#[test]
fn a_steady_frame_of_queries_and_propagation_allocates_nothing() {
    let mut world = Registry::new();
    let root = world.spawn((Transform::IDENTITY, Health(1)));
    let children = world.spawn_batch((0..100).map(|_| (Transform::IDENTITY, ChildOf(root))));
    let mut frame = || {
        world.set_system(1, "movement");
        for mut transform in world.query::<&mut Transform>() {
            transform.position.x += 1.0;
        }
        world.set_system(2, "a system with a longer name");
        let (moved, _) = world.queries::<(Query<(), Changed<Transform>>, Query<&mut Health>)>();
        assert_eq!(moved.count(), 101);
        assert!(world.global_transform(children[0]).is_some());
        world.propagate_transforms();
        world.end_frame();
    };
    // The first frame gives the children a `GlobalTransform`, and the second finds their new table.
    assert_ne!(measure(|| (0..2).for_each(|_| frame())).count_total, 0);
    assert_eq!(measure(|| (0..10).for_each(|_| frame())).count_total, 0);
}
