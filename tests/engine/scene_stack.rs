//! Pushed scenes that hide the one below, or leave it running.

use crate::support::*;
use njin::prelude::*;

/// A town with a red ball that falls, and a marker that a tween moves.
fn town(config: Config) -> (Headless, Log) {
    logged(config.start_scene("town"), |systems, log| {
        systems.on_enter("town", |ctx| {
            let body = (
                Body::dynamic(),
                Collider::circle(4.0),
                Name("ball".into()),
                Saved,
            );
            ctx.world
                .spawn((Transform::at(8.0, 8.0), square(8.0, RED), body));
            let marker = ctx
                .world
                .spawn((Transform::IDENTITY, Name("marker".into())));
            ctx.state
                .get_mut::<Tweens>()
                .on_ticks()
                .move_to(marker, vec2(600.0, 0.0), 10.0);
        });
        systems.on_enter("battle", |ctx| {
            ctx.world
                .spawn((Transform::at(40.0, 8.0), square(8.0, BLUE), Saved));
            // Where the ball is.
            ctx.world
                .spawn((Transform::at(8.0, 10.0), Collider::circle(6.0)));
        });
        systems
            .add(Phase::FixedUpdate, log.note("town"))
            .in_scene("town");
        systems
            .add(Phase::FixedUpdate, log.note("battle"))
            .in_scene("battle");
    })
}

fn places(game: &mut Headless) -> [Vec2; 2] {
    let ctx = game.context();
    ["ball", "marker"].map(|name| {
        let entity = ctx.find_entity(name).unwrap();
        ctx.world.get::<Transform>(entity).unwrap().position
    })
}

#[test]
fn a_hidden_scene_goes_on_as_if_nothing_had_happened() -> Result {
    let ((mut game, log), (mut plain, _)) = (town(config()), town(config()));
    plain.steps(10)?;
    game.steps(5)?;
    game.context().scenes.push_over("battle", Below::Hidden);
    log.take();
    game.steps(2)?;
    assert_eq!(log.take(), "battle battle");
    assert_eq!(game.context().scenes.ticks("battle"), 2);
    assert!(bounds(&mut game, RED).is_none() && bounds(&mut game, BLUE).is_some());
    assert_eq!(game.context().world.query::<&Sprite>().iter().count(), 1);
    assert!(game.context().find_entity("ball").is_some());

    let snapshot = game.snapshot()?;
    for _ in 0..2 {
        game.restore(&snapshot)?;
        game.context().time.set_scale(0.25);
        game.context().scenes.pop();
        game.step()?;
        assert_eq!(game.context().time.scale(), 1.0);
        step_until(&mut game, |ctx| ctx.scenes.ticks("town") == 10);
        assert_eq!(places(&mut game), places(&mut plain));
        assert!(bounds(&mut game, RED).is_some() && bounds(&mut game, BLUE).is_none());
    }
    Ok(())
}

#[test]
fn a_save_under_a_battle_holds_the_town() -> Result {
    let (_folder, config) = with_files(&[]);
    let ((mut game, _), (mut plain, _)) = (town(config.clone()), town(config));
    plain.steps(10)?;
    game.steps(5)?;
    game.context().scenes.push_over("battle", Below::Hidden);
    game.steps(20)?;
    game.context().save("slot")?;
    game.context().load("slot")?;
    game.steps(5)?;
    assert!(game.context().scenes.stack().eq(["town"]));
    assert_near(places(&mut game)[0], places(&mut plain)[0]);
    assert_eq!(game.context().world.query::<&Sprite>().iter().count(), 1);
    Ok(())
}

#[test]
fn what_a_running_scene_spawns_outlasts_the_one_above() -> Result {
    let mut game = start(config().start_scene("town"), |systems| {
        for scene in ["town", "bag"] {
            let spawn = move |ctx: &mut Context| _ = ctx.world.spawn(Name(scene.into()));
            systems.add(Phase::FixedUpdate, spawn).in_scene(scene);
        }
    });
    game.context().scenes.push_over("bag", Below::Running);
    game.steps(3)?;
    assert_eq!(game.context().world.query::<&Name>().iter().count(), 6);
    game.context().scenes.pop();
    game.step()?;
    let names = game.context().world.query::<&Name>();
    assert!(names.iter().map(|it| &*it.0).eq(["town"; 4]));
    Ok(())
}

#[test]
fn a_fade_pushes_and_pops_in_the_dark() -> Result {
    let (mut game, _) = town(config().background(Color::GREEN));
    let requests: [(fn(&mut Context), _); 2] = [
        (
            |ctx| ctx.scenes.fade_push("battle", Below::Hidden),
            "battle",
        ),
        (|ctx| ctx.scenes.fade_pop(), "town"),
    ];
    for (ask, scene) in requests {
        ask(game.context());
        step_until(&mut game, |ctx| ctx.scenes.current() == Some(scene));
        assert_eq!(game.screenshot()?.pixel(60, 40), BLACK);
        game.steps(30)?;
        assert_eq!(game.screenshot()?.pixel(60, 40), GREEN);
    }
    Ok(())
}

#[test]
fn a_persistent_body_waits_with_the_floor_that_it_stands_on() -> Result {
    let (mut game, _) = town(config());
    let hero = (
        Transform::at(60.0, 0.0),
        Body::dynamic(),
        Collider::circle(1.0),
        Persistent,
    );
    let hero = game.context().world.spawn(hero);
    game.steps(2)?;
    let place = |game: &mut Headless| {
        game.context()
            .world
            .get::<Transform>(hero)
            .unwrap()
            .position
    };
    let before = place(&mut game);
    game.context().scenes.push_over("battle", Below::Hidden);
    game.steps(30)?;
    assert_eq!(place(&mut game), before);
    game.context().scenes.pop();
    game.step()?;
    assert!((0.1..2.0).contains(&(place(&mut game).y - before.y)));
    Ok(())
}

#[test]
fn a_battle_has_post_effects_of_its_own() -> Result {
    let (mut game, _) = town(config());
    game.context()
        .state
        .insert_scoped(PostEffects::default().vignette(0.5));
    game.context().scenes.push_over("battle", Below::Hidden);
    game.step()?;
    let effects = game.context().state.get_mut::<PostEffects>();
    assert_eq!(std::mem::replace(&mut effects.vignette, 0.9), 0.0);
    game.context().scenes.pop();
    game.step()?;
    assert_eq!(game.context().state.get::<PostEffects>().vignette, 0.5);
    Ok(())
}

#[test]
fn a_running_scene_scopes_its_state_under_that_of_the_one_above() -> Result {
    for town_has_one in [false, true] {
        let (mut game, _) = town(config());
        let ctx = game.context();
        let town = ctx.scenes.id();
        ctx.state.insert("game");
        if town_has_one {
            ctx.state.insert_scoped("day");
        }
        ctx.scenes.push_over("battle", Below::Running);
        game.step()?;
        game.context().state.insert_scoped("battle");
        for time in ["dusk", "night"] {
            game.context()
                .run_in(town, |ctx| ctx.state.insert_scoped(time));
        }
        assert_eq!(*game.context().state.get::<&str>(), "battle");
        game.context().scenes.pop();
        game.step()?;
        assert_eq!(*game.context().state.get::<&str>(), "night");
        game.context().scenes.set("battle");
        game.step()?;
        assert_eq!(*game.context().state.get::<&str>(), "game");
    }
    Ok(())
}

#[test]
fn what_is_spawned_in_a_hidden_scene_is_hidden() -> Result {
    let (mut game, _) = town(config());
    let town = game.context().scenes.id();
    game.context().scenes.push_over("battle", Below::Hidden);
    game.step()?;
    let ctx = game.context();
    let ball = ctx.find_entity("ball").ok_or("no ball")?;
    ctx.spawn_in(town, |ctx| {
        ctx.world.spawn(square(1.0, RED));
        ctx.world.spawn((square(1.0, RED), ChildOf(ball)));
    });
    assert_eq!(ctx.world.query::<&Sprite>().iter().count(), 1);
    ctx.scenes.pop();
    game.step()?;
    assert_eq!(game.context().world.query::<&Sprite>().iter().count(), 3);
    Ok(())
}
