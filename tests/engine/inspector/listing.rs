//! The lists of entities and systems.

use super::*;

#[test]
fn children_show_under_their_expanded_parent_and_a_filter_finds_them_anywhere() {
    let mut game = opened(config(), |_| ());
    let world = &mut game.context().world;
    let ship = world.spawn(Name("ship".into()));
    world.spawn((Name("rock".into()), Persistent));
    world.spawn((Name("Turret".into()), ChildOf(ship)));
    settle(&mut game);
    assert_eq!(try_find(&mut game, "Turret"), None);

    let row = find(&mut game, "ship");
    let arrow = vec2(row.x - 20.0, row.center().y);
    click_at(&mut game, arrow);
    let [turret, rock] = ["Turret", "rock"].map(|name| find(&mut game, name));
    assert!(row.y < turret.y && turret.y < rock.y && turret.x > rock.x);
    click_at(&mut game, arrow);
    assert_eq!(try_find(&mut game, "Turret"), None);

    for (old, filter, found) in [("Filter", "turr", "Turret"), ("turr", "persistent", "rock")] {
        retype(&mut game, old, filter);
        find(&mut game, found);
        find(&mut game, "1 of 3");
        assert_eq!(try_find(&mut game, "ship"), None);
    }
}

#[test]
fn selecting_from_code_expands_the_entitys_ancestors() {
    let mut game = opened(config(), |_| ());
    let world = &mut game.context().world;
    let ship = world.spawn(());
    let turret = world.spawn((Name("turret".into()), ChildOf(ship)));
    let barrel = world.spawn(ChildOf(turret));
    inspector(&mut game).set_selected(Some(barrel));
    settle(&mut game);
    find(&mut game, "turret");
}

#[test]
fn among_100_000_entities_it_lays_out_a_screenful_and_finds_the_last() {
    #[derive(Component)]
    struct Dust;
    let mut game = opened(config(), |_| ());
    game.context().world.spawn_batch((1..100_000).map(|_| Dust));
    let needle = game.context().world.spawn(Name("needle".into()));
    game.steps(52).unwrap();
    find(&mut game, "100000 in all");
    find(&mut game, "Entity ");
    assert!(texts(&mut game).len() < 30);

    retype(&mut game, "Filter", "needl");
    find(&mut game, "0 so far");
    game.steps(50).unwrap();
    find(&mut game, "1 of 100000");
    click(&mut game, "needle (");
    assert_eq!(inspector(&mut game).selected(), Some(needle));
}

#[test]
fn systems_are_listed_in_their_resolved_order() {
    fn fourth(_: &mut Context) {}
    let mut game = opened(config(), |systems| {
        systems.add(Phase::PreUpdate, fourth).order(400);
        for (name, order) in [("third", 300), ("first", 1), ("second", 100)] {
            let system = systems.add(Phase::PreUpdate, |_: &mut Context| ());
            system.named(name).order(order);
        }
    });
    // Tall, so that the default modules' systems do not push these out of sight.
    game.resize(640, 2000);
    settle(&mut game);
    click(&mut game, "Systems");
    let rows =
        ["PreUpdate", "first", "second", "third", "fourth"].map(|name| find(&mut game, name).y);
    assert!(rows.is_sorted_by(|above, below| above < below), "{rows:?}");
}
