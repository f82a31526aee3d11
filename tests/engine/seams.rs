//! What kits build on: scene ids and events, stages, drawn places and the run mode.

use crate::support::{GREEN, RED, app, bounds, config, empty, logged, ms, square, start};
use njin::app::{Lifecycle, SceneEntering, SceneExited, SceneId};
use njin::{builtin::drawn_at, ecs::Spawned, prelude::*, schedule::Stage, stages};

fn scene_of(game: &mut Headless, entity: Entity) -> Option<SceneId> {
    game.context().world.get::<Spawned>(entity).map(SceneId::of)
}

#[test]
fn each_visit_to_a_scene_has_its_own_id_and_one_event_at_each_end() -> Result {
    let (mut game, log) = logged(config().start_scene("a"), |systems, log| {
        systems.on_enter("a", log.note("hook"));
        systems.on_exit("b", log.note("unhook"));
        let (entered, exited, marked) = (log.clone(), log.clone(), log.clone());
        systems.on_event(move |ctx, event: &SceneEntering| {
            assert_eq!(ctx.scenes.id(), event.id);
            entered.push(format!("+{}", event.name));
        });
        systems.on_event(move |ctx, event: &SceneExited| {
            assert!(ctx.scenes.ids().all(|id| id != event.id));
            exited.push(format!("-{}", event.name));
        });
        systems.on_event(move |_, event: &Lifecycle| {
            if *event != Lifecycle::ScenesReady {
                marked.push(format!("{event:?}"));
            }
        });
    });
    let first = game.context().scenes.id();
    game.context().scenes.restart();
    game.step()?;
    assert!(![first, SceneId::NONE].contains(&game.context().scenes.id()));
    game.context().scenes.push("b");
    game.step()?;
    game.finish()?;
    assert_eq!(
        log.take(),
        "Started +a hook -a +a hook +b Ending unhook -b -a"
    );
    Ok(())
}

#[test]
fn what_is_spawned_into_a_covered_scene_goes_with_that_one() -> Result {
    let mut game = start(config().start_scene("a"), |systems| {
        systems.on_enter("a", |_| ());
        systems.on_enter("b", |_| ());
    });
    let under = game.context().scenes.id();
    game.context().scenes.push("b");
    game.step()?;
    let kept = game.context().spawn_in(under, |ctx| ctx.world.spawn(()));
    let own = game.context().world.spawn(());
    game.context().scenes.pop();
    game.step()?;
    assert_eq!(
        [kept, own].map(|it| scene_of(&mut game, it)),
        [Some(under), None]
    );
    Ok(())
}

#[test]
fn systems_go_beside_a_stage_of_any_module_and_keep_their_order() -> Result {
    const LATE: Stage = Stage::new("late");
    let log = crate::support::Log::default();
    let (early, late) = (log.clone(), log.clone());
    let mut game = app(config(), move |systems| {
        systems
            .add(Phase::Update, early.note("after1"))
            .after_stage(LATE);
        systems
            .add(Phase::Update, early.note("before1"))
            .before_stage(LATE);
        systems
            .add(Phase::Update, early.note("nowhere"))
            .after_stage(stages::SPRITES);
    })
    .register(Module::new("late", move |systems| {
        systems.add(Phase::Update, late.note("plain"));
        systems.add(Phase::Update, late.note("x")).in_stage(LATE);
        systems.add(Phase::Update, late.note("y")).in_stage(LATE);
        systems.add(Phase::Update, late.note("last"));
        systems
            .add(Phase::Update, late.note("before2"))
            .before_stage(LATE);
        systems
            .add(Phase::Update, late.note("after2"))
            .after_stage(LATE);
    }))
    .headless()?;
    game.step()?;
    assert_eq!(
        log.take(),
        "nowhere plain before1 before2 x y after1 after2 last"
    );
    Ok(())
}

#[test]
fn hidden_hides_a_family_and_visible_one_sprite() -> Result {
    for is_interpolated in [false, true] {
        let mut game = empty(config());
        let world = &mut game.context().world;
        let parent = world.spawn((Transform::at(10.0, 10.0), square(4.0, RED)));
        is_interpolated.then(|| world.insert(parent, Interpolated::new()));
        let middle = world.spawn(ChildOf(parent));
        world.spawn((
            Transform::at(20.0, 0.0),
            square(4.0, GREEN),
            ChildOf(middle),
        ));
        let mut shown = |change: &dyn Fn(&mut Registry)| -> Result<_> {
            change(&mut game.context().world);
            game.step()?;
            Ok([RED, GREEN].map(|color| bounds(&mut game, color).is_some()))
        };
        assert_eq!(
            shown(&|world| _ = world.insert(parent, Hidden))?,
            [false; 2]
        );
        assert_eq!(
            shown(&|world| _ = world.insert(middle, Hidden))?,
            [false; 2]
        );
        assert_eq!(
            shown(&|world| _ = world.remove::<Hidden>(parent))?,
            [true, false]
        );
        assert_eq!(
            shown(&|world| _ = world.remove::<Hidden>(middle))?,
            [true; 2]
        );
        let unseen = square(4.0, RED).visible(false);
        assert_eq!(
            shown(&|world| _ = world.insert(parent, unseen))?,
            [false, true]
        );
    }
    Ok(())
}

#[test]
fn hidden_hides_tilemaps_and_particles_and_is_saved() -> Result {
    let mut game = empty(config());
    game.step()?;
    let blank = game.screenshot()?;
    let ctx = game.context();
    let texture = ctx.assets.add_texture(Image::filled(8, 8, Color::RED))?;
    let mut map = Tilemap::new(
        Tileset::new(&ctx.assets, texture, uvec2(8, 8)),
        vec2(8.0, 8.0),
    );
    map.set(ivec2(0, 0), 0);
    let root = ctx.world.spawn((Saved, Hidden, Transform::IDENTITY));
    ctx.world.spawn((map, ChildOf(root)));
    let fire = Emitter::new(ParticleEffect::fire());
    ctx.world
        .spawn((fire, Transform::at(32.0, 40.0), ChildOf(root)));
    ctx.name_texture("red", texture);
    ctx.save("a")?;
    ctx.load("a")?;
    game.steps(30)?;
    assert!(game.screenshot()? == blank);
    assert!(!game.context().state.get::<Particles>().is_empty());
    let hidden = game
        .context()
        .world
        .query_filtered::<Entity, With<Hidden>>()
        .single()?;
    game.context().world.remove::<Hidden>(hidden);
    game.step()?;
    assert_eq!(
        bounds(&mut game, RED).map(|it| it[..2] == [0, 0]),
        Some(true)
    );
    Ok(())
}

#[test]
fn drawing_reads_the_game_and_leaves_it_as_it_is() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        systems.add(Phase::FixedUpdate, |ctx| {
            for mut at in ctx
                .world
                .query_filtered::<&mut Transform, With<Interpolated>>()
            {
                at.position.x += 6.0;
            }
        });
        let look = || {
            log.watch(|ctx| {
                let hero = ctx
                    .world
                    .query_filtered::<(Entity, &Transform), With<Interpolated>>();
                let (hero, &at) = hero.single().unwrap();
                let drawn = drawn_at(&ctx.world, hero).unwrap();
                format!("{}/{}", at.position.x, drawn.position.x.round())
            })
        };
        systems
            .add(Phase::Render, look())
            .after_stage(stages::SPRITES);
    });
    let world = &mut game.context().world;
    let hero = world.spawn((Interpolated::new(), square(4.0, RED)));
    world.spawn((square(2.0, GREEN), ChildOf(hero)));
    game.step()?;
    game.step_by(ms(25))?;
    assert_eq!(log.take(), "6/0 12/9");
    Ok(())
}

#[test]
fn a_server_runs_a_tick_a_frame_until_it_quits() -> Result {
    let (folder, log) = (tempfile::TempDir::new()?, crate::support::Log::default());
    let seen = log.clone();
    let server = app(config().user_folder(folder.path()), move |systems| {
        systems.add(Phase::Update, move |ctx| {
            let mode = ctx.window.run_mode();
            assert!(mode.headless && !mode.recording && !mode.replaying);
            seen.push(ctx.time.tick());
            if ctx.time.frame() == 3 {
                ctx.quit();
            }
        });
    });
    server.serve()?;
    assert_eq!(log.take(), "1 2 3");
    Ok(())
}

#[test]
fn a_game_without_scenes_may_save_in_shutdown() -> Result {
    let folder = tempfile::TempDir::new()?;
    let run = || {
        start(config().user_folder(folder.path()), |systems| {
            systems.add(Phase::Shutdown, |ctx| ctx.save("last"));
        })
    };
    let mut game = run();
    game.context().world.spawn((Saved, Transform::at(3.0, 4.0)));
    game.finish()?;
    let mut game = run();
    game.context().load("last")?;
    game.step()?;
    assert_eq!(
        *game.context().world.query::<&Transform>().single()?,
        Transform::at(3.0, 4.0)
    );
    Ok(())
}

#[test]
fn a_constraint_across_a_stage_is_reported() {
    fn push(_: &mut Context) {}
    let game = app(config(), |systems| {
        systems.before_step(push);
        systems.add(Phase::FixedUpdate, |_| ()).before(push);
    });
    assert_eq!(game.check().len(), 1);
}

#[test]
fn a_game_keeps_its_own_component_and_level_property_named_hidden() -> Result {
    #[derive(Component, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Secret(u32);
    let mut game = start(config(), |systems| {
        systems.register_component::<Secret>("Hidden")
    });
    game.context().world.spawn((Saved, Secret(4), Hidden));
    game.context().save("a")?;
    game.context().load("a")?;
    game.step()?;
    let loaded = game
        .context()
        .world
        .query_filtered::<&Secret, With<Hidden>>();
    assert_eq!(loaded.single()?, &Secret(4));

    let folder = tempfile::TempDir::new()?;
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <objectgroup name="things"><object id="1" x="0" y="0"><properties>
        <property name="Hidden" type="bool" value="true"/><property name="Hidden_item" value="key"/>
        </properties></object></objectgroup></map>"#;
    std::fs::write(folder.path().join("room.tmx"), map)?;
    let mut game = empty(config().assets(folder.path()));
    game.context().spawn_level("room.tmx")?;
    let objects = game
        .context()
        .world
        .query_filtered::<Has<Hidden>, With<LevelObject>>();
    assert!(!objects.single()?);
    Ok(())
}

#[test]
fn what_two_snapped_cameras_follow_is_shifted_once() -> Result {
    let mut game = empty(config());
    let world = &mut game.context().world;
    let horse = world.spawn((Transform::IDENTITY, square(4.0, RED)));
    let rider = world.spawn((Transform::at(0.0, -4.0), square(4.0, GREEN), ChildOf(horse)));
    for target in [rider, horse] {
        world.spawn((Camera::default().pixel_snap(true), Follow::new(target)));
    }
    game.step()?;
    for _ in 0..20 {
        game.context()
            .world
            .get_mut::<Transform>(horse)
            .unwrap()
            .position
            .x += 0.37;
        game.step()?;
        let [horse, rider] = [horse, rider].map(|it| drawn_at(&game.context().world, it).unwrap());
        assert!(
            (horse.position.x - rider.position.x).abs() < 1e-3,
            "{horse:?} {rider:?}"
        );
    }
    Ok(())
}
