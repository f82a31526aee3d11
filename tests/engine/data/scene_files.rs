use super::*;
use crate::support::{BLUE, GREEN, Log, bounds};

#[test]
fn a_start_scene_in_a_file_is_drawn_in_the_first_frame() -> Result {
    let mut game = start(config().assets(FIXTURES).start_scene("yard"), types);
    game.step()?;
    // Four units at zoom 2, centred in 64 by 48.
    assert_eq!(bounds(&mut game, GREEN), Some([28, 20, 8, 8]));
    assert_eq!(game.screenshot()?.pixel(0, 0), BLUE);
    Ok(())
}

#[test]
fn entities_spawn_in_the_order_written_and_fields_left_out_take_defaults() {
    let mut game = yard();
    assert_eq!(
        names_by_age(&mut game),
        "camera player boss lamp flag sentry lamp"
    );
    let player = named(&mut game, "player");
    assert_eq!(
        get::<Transform>(&mut game, player),
        Transform::at(100.0, 80.5)
    );
    assert_eq!(
        get::<Sprite>(&mut game, player),
        Sprite::solid(vec2(4.0, 4.0), Color::GREEN)
    );
}

#[test]
fn overrides_change_single_fields_through_nested_prefabs_and_their_children() -> Result {
    let mut game = yard();
    let (boss, player) = (named(&mut game, "boss"), named(&mut game, "player"));
    let hero = Sprite::new(game.context().assets.texture("hero.png")?);
    assert_eq!(
        get::<Sprite>(&mut game, boss),
        hero.tint(Color::rgba8(255, 0, 0, 128)).layer(7)
    );
    assert_eq!(
        get::<Health>(&mut game, boss),
        Health {
            now: 49.0,
            max: 50.0
        }
    );
    assert_eq!(get::<Mood>(&mut game, boss), Mood::Chase { target: player });
    let lamp = children(&mut game, boss)[0];
    assert_eq!(
        get::<Transform>(&mut game, lamp),
        Transform::at(0.0, -8.0).rotation(1.5)
    );
    Ok(())
}

#[test]
fn a_name_in_a_prefab_means_that_use_of_it() {
    let mut game = yard();
    for name in ["boss", "sentry"] {
        let guard = named(&mut game, name);
        assert_eq!(
            get::<Target>(&mut game, guard).0,
            children(&mut game, guard)[0]
        );
    }
}

#[test]
fn a_scene_can_be_a_file_and_code_and_what_the_file_made_goes_with_it() -> Result {
    let log = Log::default();
    let hook = log.watch(|ctx| format!("{} {}", ctx.world.len(), ctx.state.get::<Score>().0));
    let mut game = game_with(|systems| {
        systems.on_enter("yard", hook);
        systems.on_enter("menu", |_| ());
    });
    enter(&mut game, "yard")?;
    assert_eq!(log.take(), "7 5");
    enter(&mut game, "menu")?;
    assert!(game.context().world.is_empty() && !game.context().state.contains::<Score>());
    assert_says(enter(&mut game, "yrad"), &["yrad", "menu", "yard"]);
    Ok(())
}

#[test]
fn prefabs_spawn_from_code_and_from_inside_a_query_loop() -> Result {
    let mut game = game_with(|_| ());
    let ctx = game.context();
    let guard = ctx.spawn_prefab("guard", Transform::at(1.0, 2.0))?;
    let mut spawned = Vec::new();
    for at in ctx.world.query_filtered::<&Transform, With<Mood>>() {
        spawned.push(ctx.later.spawn_prefab("captain", *at));
    }
    game.step()?;
    assert_eq!(get::<Mood>(&mut game, guard), Mood::Patrol { range: 40.0 });
    assert_eq!(
        get::<Transform>(&mut game, spawned[0]),
        Transform::at(1.0, 2.0)
    );
    assert_eq!(children(&mut game, spawned[0]).len(), 2);
    assert_eq!(game.context().world.len(), 5);
    Ok(())
}

#[test]
fn a_prefab_from_code_can_name_a_living_entity() -> Result {
    let (mut game, _folder) = game_on(&[("prefabs/dart.toml", "Target = '@hero'")]);
    let hero = game.context().world.spawn(Name("hero".into()));
    let dart = game.context().spawn_prefab("dart", ())?;
    assert_eq!(get::<Target>(&mut game, dart).0, hero);
    Ok(())
}

#[test]
fn crlf_a_byte_order_mark_spaces_and_accents_all_work() -> Result {
    let (mut game, _folder) = game_on(&[
        (
            "scenes/màn một.toml",
            "\u{feff}[[entity]]\r\nprefab = 'kẻ địch/con dơi'\r\n",
        ),
        (
            "prefabs/kẻ địch/con dơi.toml",
            "\u{feff}name = 'dơi'\r\nHealth.now = 1\r\n",
        ),
        (
            "prefabs/bad.toml",
            "\u{feff}name = 'dơi'\r\n\r\nHealth.now = 'x'\r\n",
        ),
    ]);
    enter(&mut game, "màn một")?;
    let bat = named(&mut game, "dơi");
    assert_eq!(get::<Health>(&mut game, bat).now, 1.0);
    assert_says(
        game.context().spawn_prefab("bad", ()),
        &["bad.toml:3: Health.now"],
    );
    Ok(())
}
