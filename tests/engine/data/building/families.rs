//! Children that change hands, and entities that outlive their scene.

use super::*;

#[test]
fn a_dropped_child_is_not_back_in_the_heros_hand() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("lobby", |_| ());
    let hero = first::<Hero>(&mut game);
    let lamp = game.context().world.get::<Children>(hero).unwrap()[0];
    game.context().world.remove_parent(lamp);
    round(&mut game)?;
    let hero = first::<Hero>(&mut game);
    assert_eq!(
        game.context()
            .world
            .get::<Children>(hero)
            .map_or(0, |it| it.len()),
        0
    );
    Ok(())
}

#[test]
fn a_hero_who_rides_what_was_his_child_loads() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("one", |s| {
        s.on_enter("one", |ctx| {
            let hero = ctx.world.spawn((Saved, Hero {}, Transform::IDENTITY));
            ctx.world
                .spawn((Boss {}, Transform::IDENTITY, ChildOf(hero)));
        });
    });
    let (hero, board) = (first::<Hero>(&mut game), first::<Boss>(&mut game));
    game.context().world.remove_parent(board);
    game.context().world.set_parent(hero, board)?;
    round(&mut game)
}

#[test]
fn without_scenes_what_was_picked_up_after_the_save_is_put_down() -> Result {
    let disk = Disk::new();
    let mut game = disk.try_run(None, |s| {
        s.add(Phase::Startup, |ctx| {
            ctx.world.spawn((Saved, Hero {}, Transform::IDENTITY));
            ctx.world.spawn((Boss {}, Transform::IDENTITY));
        });
    })?;
    game.context().save("a")?;
    let (hero, key) = (first::<Hero>(&mut game), first::<Boss>(&mut game));
    game.context().world.set_parent(key, hero)?;
    reload(&mut game)?;
    assert_eq!(game.context().world.parent(key), None);
    Ok(())
}

#[test]
fn a_scene_files_persistent_camera_is_not_doubled_after_a_load_from_the_title() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("lobby", |_| ());
    game.context().save("a")?;
    for _ in 0..3 {
        game.context().scenes.set("title");
        game.step()?;
        reload(&mut game)?;
        let (camera, hero) = (first::<Follow>(&mut game), first::<Hero>(&mut game));
        assert_eq!(
            game.context().world.get::<Follow>(camera).unwrap().target,
            hero
        );
        assert_eq!(count::<Follow>(&mut game), 1);
    }
    Ok(())
}

#[test]
fn a_saved_entity_of_the_scene_that_became_persistent_is_not_doubled_on_a_return() -> Result {
    let disk = Disk::new();
    let setup: fn(&mut Systems) = |s| {
        s.on_enter("one", |ctx| {
            if ctx.world.query::<&Hero>().iter().count() == 0 {
                ctx.world.spawn((Saved, Persistent, Hero {}, Brain));
            }
        });
    };
    let mut game = disk.run("one", setup);
    game.context().scenes.restart();
    game.step()?;
    game.context().save("a")?;
    let mut fresh = disk.run("title", setup);
    reload(&mut fresh)?;
    assert_eq!(count::<Hero>(&mut fresh), 1);
    Ok(())
}

#[test]
fn a_child_that_an_added_system_gives_the_hero_is_not_doubled() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("lobby", |s| {
        s.add(Phase::Update, |ctx| {
            for hero in ctx.world.query_filtered::<Entity, Added<Hero>>() {
                ctx.later.spawn((Boss {}, ChildOf(hero)));
            }
        });
    });
    game.steps(2)?;
    let mut counts = vec![count::<Boss>(&mut game)];
    for _ in 0..3 {
        round(&mut game)?;
        counts.push(count::<Boss>(&mut game));
    }
    assert_eq!(counts, [1; 4]);
    Ok(())
}

#[test]
fn a_child_that_a_system_gives_each_new_entity_is_not_doubled() -> Result {
    let disk = Disk::new();
    let mut game = disk.run("title", |s| {
        s.add(Phase::Update, |ctx| {
            for boss in ctx.world.query_filtered::<Entity, Added<Boss>>() {
                ctx.later.spawn((Life(1), ChildOf(boss)));
            }
        });
    });
    game.steps(2)?;
    game.context().world.spawn((Saved, Boss {}));
    game.step()?;
    for _ in 0..3 {
        round(&mut game)?;
        assert_eq!(count::<Life>(&mut game), 1);
    }
    Ok(())
}
