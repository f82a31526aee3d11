use super::*;
use crate::support::Log;
use njin::animation::{Animator, Clip, SheetAssets, SheetGrid};
use njin::builtin::Follow;

#[test]
fn a_save_brings_back_the_scene_state_and_entities_in_another_run() -> Result {
    let folder = tempfile::tempdir()?;
    let config = || config().assets(FIXTURES).user_folder(folder.path());
    let mut first = start(config().start_scene("yard"), types);
    let player = named(&mut first, "player");
    let ctx = first.context();
    let hero = Sprite::new(ctx.assets.texture("hero.png")?).tint(Color::rgb(0.3, 2.0, 0.0));
    ctx.world.insert(player, (hero, Transform::at(0.1, 7.0)));
    ctx.state.get_mut::<Score>().0 = 31;
    ctx.rng = Rng::new(77);
    ctx.save("ô số 1")?;

    let mut game = start(config(), types);
    game.context()
        .assets
        .add_texture(Image::decode(include_bytes!(
            "../../fixtures/data/hero.png"
        ))?)?;
    reload(&mut game, "ô số 1")?;
    let player = named(&mut game, "player");
    let ctx = game.context();
    assert_eq!((ctx.scenes.current(), ctx.world.len()), (Some("yard"), 7));
    assert_eq!((ctx.state.get::<Score>().0, ctx.rng.state()), (31, 77));
    let texture = ctx.assets.texture("hero.png")?;
    assert_ne!(texture, hero.texture);
    assert_eq!(
        get::<Sprite>(&mut game, player),
        Sprite::new(texture).tint(hero.tint)
    );
    assert_eq!(get::<Transform>(&mut game, player), Transform::at(0.1, 7.0));
    Ok(())
}

#[test]
fn named_entities_keep_references_between_the_saved_and_the_unsaved() -> Result {
    let mut game = yard();
    game.context().save("a")?;
    reload(&mut game, "a")?;
    let [camera, player, boss] = ["camera", "player", "boss"].map(|name| named(&mut game, name));
    assert_eq!(get::<Target>(&mut game, player).0, boss);
    assert_eq!(get::<Follow>(&mut game, camera).target, player);
    assert_eq!(get::<Mood>(&mut game, boss), Mood::Chase { target: player });
    Ok(())
}

#[test]
fn spawn_order_and_the_order_of_children_survive_and_the_dead_stay_dead() -> Result {
    let mut game = game_with(|_| ());
    let world = &mut game.context().world;
    let [a, b, root, dead] = ["a", "b", "root", "dead"].map(|name| world.spawn(Name(name.into())));
    world.insert(root, (Saved, Target(a)));
    world.insert(b, (ChildOf(root), Target(dead)));
    world.insert(a, ChildOf(root));
    world.despawn(dead);
    game.context().save("a")?;
    game.context().world.spawn((Saved, Name("since".into())));
    reload(&mut game, "a")?;
    assert_eq!(names_by_age(&mut game), "a b root");
    let [a, b, root] = ["a", "b", "root"].map(|name| named(&mut game, name));
    assert_eq!(children(&mut game, root), [b, a]);
    assert_eq!(get::<Target>(&mut game, root).0, a);
    let Target(dead) = get(&mut game, b);
    assert!(!game.context().world.contains(dead));
    Ok(())
}

#[test]
fn enter_hooks_see_the_saved_state_and_can_neither_reset_nor_overwrite_it() -> Result {
    let log = Log::default();
    let (see, heard) = (log.watch(|ctx| ctx.state.get::<Score>().0), log.clone());
    let mut game = game_with(move |systems| {
        systems.on_enter("yard", see);
        systems.on_enter("yard", |ctx| {
            ctx.state.insert(Score(0));
            ctx.save("auto")
        });
        systems.on_event(move |ctx, loaded: &Loaded| {
            heard.push(format!("{}={}", loaded.slot, ctx.state.get::<Score>().0));
        });
    });
    enter(&mut game, "yard")?;
    game.context().state.insert(Score(9));
    game.context().save("auto")?;
    reload(&mut game, "auto")?;
    reload(&mut game, "auto")?;
    assert_eq!(log.take(), "5 9 auto=9 9 auto=9");
    Ok(())
}

#[test]
fn a_save_from_a_pause_menu_holds_the_game_under_it_and_owners_are_kept() -> Result {
    let mut game = game_with(|systems| {
        systems.add(Phase::Startup, |ctx| {
            _ = ctx.world.spawn((Saved, Name("global".into())))
        });
        systems.on_enter("play", |ctx| {
            ctx.world.spawn((Saved, Name("owned".into())));
            ctx.world.spawn((Saved, Persistent, Name("kept".into())));
        });
        systems.on_enter("menu", |ctx| {
            _ = ctx.world.spawn((Saved, Name("button".into())))
        });
    });
    enter(&mut game, "play")?;
    game.context().scenes.push("menu");
    game.step()?;
    game.context().save("a")?;
    game.context().state.insert(Score(1));
    reload(&mut game, "a")?;
    assert_eq!(game.context().scenes.stack().collect::<Vec<_>>(), ["play"]);
    assert!(!game.context().state.contains::<Score>());
    assert_eq!(names_by_age(&mut game), "global owned kept");
    enter(&mut game, "menu")?;
    assert_eq!(names_by_age(&mut game), "global kept button");
    Ok(())
}

#[test]
fn slots_are_listed_and_deleted_and_stay_in_their_folder() -> Result {
    let mut game = yard();
    let ctx = game.context();
    ctx.save("b")?;
    ctx.save("a")?;
    assert_eq!(ctx.list_saves()?, ["a", "b"]);
    ctx.delete_save("a")?;
    assert!(!ctx.has_save("a") && ctx.has_save("b"));
    assert_says(ctx.load("a"), &["unknown save `a`", "`b`"]);
    assert_says(ctx.save("../settings"), &["../settings"]);
    assert_says(ctx.save(""), &["empty"]);
    Ok(())
}

#[test]
fn a_saved_child_of_an_unsaved_root_that_no_scene_spawned_is_an_error() {
    let mut game = game_with(|_| ());
    let root = game.context().world.spawn(());
    game.context().world.spawn((Saved, ChildOf(root)));
    assert_says(game.context().save("a"), &["its root"]);
}

#[test]
fn textures_and_sheets_made_in_code_are_saved_once_they_have_names() -> Result {
    let mut game = game_with(|_| ());
    let ctx = game.context();
    let texture = ctx.assets.add_texture(ctx.assets.image("hero.png")?)?;
    ctx.world
        .spawn((Saved, Name("still".into()), Sprite::new(texture)));
    assert_says(ctx.save("a"), &["Sprite.texture", "name_texture"]);
    ctx.name_texture("drawn", texture);

    let sheet = ctx
        .assets
        .grid_sheet(texture, SheetGrid::new(2, 2))?
        .with_clip("run", Clip::new(1..3))?;
    ctx.world.spawn((
        Saved,
        Name("moving".into()),
        Animator::playing(&sheet, "run")?,
    ));
    assert_says(ctx.save("a"), &["Animator", "name_sheet"]);
    assert!(!ctx.has_save("a"));
    name_sheet(ctx, "cut", &sheet);
    ctx.save("a")?;

    reload(&mut game, "a")?;
    let [still, moving] = ["still", "moving"].map(|name| named(&mut game, name));
    assert_eq!(get::<Sprite>(&mut game, still).texture, texture);
    assert_eq!(get::<Sprite>(&mut game, moving).texture, texture);
    assert_eq!(get::<Animator>(&mut game, moving).clip(), "run");
    Ok(())
}

#[test]
fn an_animator_from_a_file_is_saved_by_its_sheets_path() -> Result {
    let sheet = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "duration": 100}],
        "meta": {"image": "hero.png", "frameTags": [{"name": "idle", "from": 0, "to": 0, "direction": "forward"}]}}"#;
    let prefab =
        "name = 'hero'\nSaved = true\nAnimator = { sheet = 'hero.json', clip = 'idle', speed = 2 }";
    let (mut game, _folder) = game_on(&[
        (
            "hero.png",
            &include_bytes!("../../fixtures/data/hero.png")[..],
        ),
        ("hero.json", sheet.as_bytes()),
        ("prefabs/hero.toml", prefab.as_bytes()),
    ]);
    game.context().spawn_prefab("hero", ())?;
    game.step()?;
    game.context().save("a")?;
    game.context().assets.unload("hero.json");
    reload(&mut game, "a")?;
    let hero = named(&mut game, "hero");
    let animator = get::<Animator>(&mut game, hero);
    assert_eq!((animator.clip(), animator.speed()), ("idle", 2.0));
    let shown = get::<Sprite>(&mut game, hero).source;
    assert_eq!(shown.map(|source| source.size()), Some(vec2(2.0, 2.0)));
    Ok(())
}

#[test]
fn saving_while_with_state_has_a_saved_value_is_an_error_and_writes_nothing() {
    let mut game = game_with(|systems| {
        systems.add(Phase::Startup, |ctx| ctx.state.insert(Score(1)));
        systems.add(
            Phase::Update,
            with_state(|ctx, _: &mut Score| ctx.save("auto")),
        );
    });
    let error = game.step().unwrap_err().to_string();
    assert!(
        error.contains("Score") && error.contains("later.run"),
        "{error}"
    );
    assert!(
        game.context()
            .assets
            .user_files
            .list("saves")
            .unwrap()
            .is_empty()
    );
}

#[test]
fn a_save_from_a_scene_that_is_gone_is_refused_and_the_game_goes_on() -> Result {
    let folder = TempDir::new()?;
    let config = config().user_folder(folder.path());
    let mut old = start(config.clone().start_scene("cave"), |systems| {
        _ = systems.on_enter("cave", |_| ())
    });
    old.context().save("one")?;
    let mut new = start(config, |_| ());
    let error = new.context().load("one").unwrap_err().to_string();
    assert!(error.contains("cave"), "{error}");
    new.steps(2)
}

#[test]
fn a_finished_one_shot_animation_stays_finished_after_loading() -> Result {
    let mut game = game_with(|_| ());
    let ctx = game.context();
    let strip = ctx.assets.add_texture(Image::filled(12, 4, Color::RED))?;
    let sheet = ctx.assets.grid_sheet(strip, SheetGrid::new(4, 4))?;
    name_sheet(ctx, "strip", &sheet);
    let mut animator = Animator::new(&sheet);
    animator.play_once("")?;
    ctx.world.spawn((animator, Saved));
    game.steps(120)?;
    game.context().save("one")?;
    game.context().load("one")?;
    game.steps(2)?;
    let animators = game.context().world.query::<&Animator>();
    let found: Vec<_> = animators
        .iter()
        .map(|it| (it.is_finished(), it.frame()))
        .collect();
    assert_eq!(found, [(true, 2)]);
    Ok(())
}
