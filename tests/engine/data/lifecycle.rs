//! Saves and loads as scenes come and go.

use super::*;
use njin::builtin::Follow;
use std::collections::BTreeMap;

fn score(game: &mut Headless) -> Option<u32> {
    game.context().state.try_get().map(|Score(score)| *score)
}

/// In a scene that saves to "auto" as it exits, with a score of 1 saved there and of 2 now.
fn autosaving() -> Result<Headless> {
    let mut game = game_with(|systems| {
        systems.on_exit("play", |ctx| ctx.save("auto"));
        systems.on_enter("menu", |_| ());
    });
    enter(&mut game, "play")?;
    game.context().state.insert(Score(1));
    game.context().save("auto")?;
    game.context().state.insert(Score(2));
    Ok(game)
}

#[test]
fn saving_in_shutdown_after_the_scenes_have_exited_is_an_error_and_keeps_the_old_save() -> Result {
    let folder = TempDir::new()?;
    let config = config().assets(FIXTURES).user_folder(folder.path());
    let mut game = start(config.start_scene("yard"), |systems| {
        types(systems);
        systems.add(Phase::Shutdown, |ctx| ctx.save("a"));
    });
    game.context().save("a")?;
    let read = || std::fs::read(folder.path().join("saves/a.json"));
    let good = read()?;
    assert_says(game.finish(), &["on_exit"]);
    assert_eq!(read()?, good);
    Ok(())
}

#[test]
fn a_game_without_scenes_may_save_in_shutdown() -> Result {
    game_with(|systems| _ = systems.add(Phase::Shutdown, |ctx| ctx.save("a"))).finish()
}

#[test]
fn saves_by_exit_hooks_or_later_in_the_frame_wait_for_a_pending_load() -> Result {
    let mut game = autosaving()?;
    game.context().load("auto")?;
    game.context().save("auto")?;
    game.context().save("copy")?;
    game.step()?;
    for slot in ["auto", "copy"] {
        reload(&mut game, slot)?;
        assert_eq!(score(&mut game), Some(1));
    }
    Ok(())
}

#[test]
fn a_load_that_is_superseded_holds_up_no_later_save() -> Result {
    let mut game = autosaving()?;
    game.context().load("auto")?;
    enter(&mut game, "menu")?;
    game.context().state.insert(Score(3));
    reload(&mut game, "auto")?;
    assert_eq!(score(&mut game), Some(2));
    Ok(())
}

#[test]
fn state_from_a_scene_file_still_goes_with_its_scene_after_a_load() -> Result {
    let mut game = game_with(|systems| _ = systems.on_enter("menu", |_| ()));
    enter(&mut game, "yard")?;
    game.context().save("a")?;
    reload(&mut game, "a")?;
    assert_eq!(score(&mut game), Some(5));
    enter(&mut game, "menu")?;
    assert_eq!(score(&mut game), None);
    Ok(())
}

#[test]
fn scoped_state_is_saved_from_under_a_pushed_scene_and_leaves_no_stale_copy() -> Result {
    for outer in [None, Some(100)] {
        let mut game = game_with(|systems| {
            systems.on_enter("play", |ctx| ctx.state.insert_scoped(Score(0)));
            systems.on_enter("pause", |ctx| ctx.state.insert_scoped(Score(50)));
            systems.on_enter("menu", |_| ());
        });
        if let Some(outer) = outer {
            game.context().state.insert(Score(outer));
        }
        enter(&mut game, "play")?;
        game.context().state.get_mut::<Score>().0 = 7;
        game.context().scenes.push("pause");
        game.step()?;
        game.context().save("a")?;
        reload(&mut game, "a")?;
        assert_eq!(score(&mut game), Some(7));
        enter(&mut game, "menu")?;
        assert_eq!(score(&mut game), outer);
    }
    Ok(())
}

#[test]
fn a_save_that_could_not_be_loaded_is_an_error_and_keeps_the_old_one() -> Result {
    #[derive(Component, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Thing {
        Chest { items: BTreeMap<u32, u32> },
    }
    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Hand {
        Empty,
        Coins(u32),
    }
    let mut game = game_with(|systems| {
        systems.register_component::<Thing>("Thing");
        systems.register_state::<Hand>("Hand");
    });
    let ctx = game.context();
    ctx.state.insert(Hand::Coins(1));
    ctx.save("a")?;
    let good = ctx.assets.user_files.read("saves/a.json")?;
    let items = BTreeMap::from([(1, 2)]);
    ctx.world.spawn((Saved, Thing::Chest { items }));
    assert_says(ctx.save("a"), &["could not be loaded", "Thing"]);
    ctx.state.insert(Hand::Empty);
    assert_says(ctx.save("a"), &["could not be loaded", "state.Hand"]);
    assert_eq!(ctx.assets.user_files.read("saves/a.json")?, good);
    Ok(())
}

#[test]
fn saving_uses_up_no_entity_ids() -> Result {
    let (mut saving, mut other) = (yard(), yard());
    saving.context().save("a")?;
    assert_eq!(
        saving.context().world.spawn(()),
        other.context().world.spawn(())
    );
    Ok(())
}

#[test]
fn an_unsaved_persistent_camera_follows_the_loaded_player() -> Result {
    let mut game = yard();
    let camera = named(&mut game, "camera");
    game.context().world.insert(camera, Persistent);
    game.context().save("a")?;
    for _ in 0..2 {
        reload(&mut game, "a")?;
        let player = named(&mut game, "player");
        assert_eq!(get::<Follow>(&mut game, camera).target, player);
    }
    Ok(())
}

#[test]
fn a_reference_to_a_saved_and_persistent_entity_of_a_scene_file_survives_a_load() -> Result {
    let scene = "[[entity]]\nname = 'player'\nSaved = true\nPersistent = true\n\
        [[entity]]\nname = 'camera'\nFollow.target = '@player'";
    let (mut game, _folder) = game_on(&[("scenes/play.toml", scene)]);
    enter(&mut game, "play")?;
    game.context().save("a")?;
    reload(&mut game, "a")?;
    assert_eq!(names_by_age(&mut game), "camera player");
    let [camera, player] = ["camera", "player"].map(|name| named(&mut game, name));
    assert_eq!(get::<Follow>(&mut game, camera).target, player);
    Ok(())
}
