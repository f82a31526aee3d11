//! A save is loaded by a later release of the game, whose files and code have changed.

use super::places::*;
use super::*;
use crate::support::{Log, app};
use std::{fs, path::Path};

/// A copy of the game's assets, and a user folder.
struct Project(TempDir);

impl Project {
    fn new() -> Result<Self> {
        let project = Self(TempDir::new()?);
        for folder in ["", "scenes", "prefabs"] {
            fs::create_dir_all(project.path(folder))?;
            for file in fs::read_dir(Path::new(ASSETS).join(folder))?.flatten() {
                if file.path().is_file() {
                    fs::copy(file.path(), project.path(folder).join(file.file_name()))?;
                }
            }
        }
        Ok(project)
    }

    fn path(&self, file: &str) -> std::path::PathBuf {
        self.0.path().join("assets").join(file)
    }

    fn edit(&self, file: &str, from: &str, to: &str) -> Result {
        let text = fs::read_to_string(self.path(file))?;
        assert!(text.contains(from), "{from}");
        Ok(fs::write(self.path(file), text.replacen(from, to, 1))?)
    }

    fn game(&self, place: &'static str) -> App {
        game(&self.path(""), &self.0.path().join("user"), Some(place))
    }

    fn play_and_save(&self, place: &'static str) -> Result {
        let mut game = self.game(place).headless()?;
        play_a_little(&mut game)?;
        game.context().save("a")
    }

    fn load(&self, place: &'static str) -> Result<Headless> {
        let mut game = self.game(place).headless()?;
        reload(&mut game, "a")?;
        Ok(game)
    }
}

fn coins(game: &mut Headless) -> Vec<f32> {
    let places = places_of::<Coin>(game.context());
    places.iter().map(|at| at.x).collect()
}

#[test]
fn objects_added_to_a_level_appear_and_a_taken_one_stays_gone_though_it_has_moved() -> Result {
    let project = Project::new()?;
    project.play_and_save("cave")?;
    let new = r#"<object id="9" type="coin" x="300" y="88"><point/></object>"#;
    project.edit(
        "cave.tmx",
        r#"<object id="2" type="coin" x="88""#,
        &format!(r#"{new}<object id="2" type="coin" x="200""#),
    )?;
    assert_eq!(coins(&mut project.load("cave")?), [168.0, 248.0, 300.0]);
    Ok(())
}

#[test]
fn a_hero_that_was_placed_again_in_the_editor_is_still_the_saved_one() -> Result {
    let project = Project::new()?;
    project.play_and_save("cave")?;
    project.edit(
        "cave.tmx",
        r#"<object id="1" type"#,
        r#"<object id="7" type"#,
    )?;
    let heroes = places_of::<Hero>(project.load("cave")?.context());
    assert!(heroes.len() == 1 && heroes[0].x > 98.0, "{heroes:?}");
    Ok(())
}

#[test]
fn an_entry_added_before_its_like_in_a_scene_file_shifts_none_of_them() -> Result {
    let project = Project::new()?;
    project.play_and_save("lobby")?;
    let coin = "prefab = \"coin\"\n";
    let new = format!("{coin}Transform.position = [300, 88]\n\n[[entity]]\n{coin}");
    project.edit("scenes/lobby.toml", coin, &new)?;
    assert_eq!(coins(&mut project.load("lobby")?), [168.0, 248.0, 300.0]);
    Ok(())
}

#[test]
fn a_component_that_a_prefab_has_gained_stays_and_one_that_the_game_removed_does_not() -> Result {
    let project = Project::new()?;
    let mut game = project.game("lobby").headless()?;
    play_a_little(&mut game)?;
    let hero = named(&mut game, "hero");
    game.context().world.remove::<Animator>(hero);
    game.context().save("a")?;
    project.edit("prefabs/coin.toml", "Coin = {}", "Coin = {}\nDoor = {}")?;

    let mut game = project.load("lobby")?;
    assert_eq!(coins(&mut game), [168.0, 248.0]);
    assert_eq!(places_of::<Door>(game.context()).len(), 2);
    let hero = named(&mut game, "hero");
    assert!(!game.context().world.has::<Animator>(hero));
    Ok(())
}

#[test]
fn edits_to_tiles_are_laid_over_the_new_level() -> Result {
    let project = Project::new()?;
    project.play_and_save("cave")?;
    project.edit("cave.tmx", "1,0,0,0", "1,2,0,0")?;
    let mut game = project.load("cave")?;
    let maps = game.context().world.query::<&Tilemap>();
    let ids = [ivec2(1, 0), ivec2(4, 6), ivec2(5, 6)].map(|cell| maps.single().unwrap().get(cell));
    assert_eq!(ids, [Some(1.into()), None, Some(0.into())]);
    Ok(())
}

#[test]
fn a_renamed_texture_or_sheet_costs_nothing_where_the_scene_gives_the_new_one() -> Result {
    let project = Project::new()?;
    project.play_and_save("hall")?;
    let old = fs::read(project.0.path().join("user/saves/a.json"))?;
    fs::rename(project.path("tiles.png"), project.path("blocks.png"))?;
    fs::rename(project.path("walk.json"), project.path("run.json"))?;
    project.edit("hall.tmx", "tiles.png", "blocks.png")?;
    project.edit("run.json", "tiles.png", "blocks.png")?;
    project.edit("prefabs/hero.toml", "walk.json", "run.json")?;

    let log = Log::default();
    let heard = log.clone();
    let listen = Module::new("listen", move |systems| {
        systems.on_event(move |_, loaded: &Loaded| heard.push(loaded.missing.join("; ")));
    });
    let mut game = project.game("hall").register(listen).headless()?;
    reload(&mut game, "a")?;
    let missing = log.take();
    assert!(
        missing.contains("tiles.png") && missing.contains("walk.json"),
        "{missing}"
    );
    assert_eq!(coins(&mut game), [168.0, 248.0]);
    let ctx = game.context();
    let blocks = ctx.assets.texture("blocks.png")?;
    let door = ctx.world.query_filtered::<&Sprite, With<Door>>();
    assert_eq!(door.single()?.texture, blocks);
    assert_eq!(ctx.world.query::<&Animator>().iter().count(), 1);

    for purse in 2..5 {
        ctx.state.insert(Purse(purse));
        ctx.save("a")?;
    }
    assert!(super::slots::holds(ctx, &old));
    Ok(())
}

#[test]
fn a_missing_texture_is_named_in_later_saves_and_shows_again_once_it_is_back() -> Result {
    let project = Project::new()?;
    fs::copy(project.path("tiles.png"), project.path("gem.png"))?;
    let mut game = project.game("lobby").headless()?;
    let ctx = game.context();
    let gem = Sprite::new(ctx.assets.texture("gem.png")?);
    ctx.world.spawn((Saved, Name("gem".into()), gem));
    ctx.save("a")?;

    fs::rename(project.path("gem.png"), project.path("away.png"))?;
    let mut game = project.load("lobby")?;
    game.screenshot()?;
    game.context().save("a")?;
    fs::rename(project.path("away.png"), project.path("gem.png"))?;
    let mut game = project.load("lobby")?;
    let (gem, texture) = (
        named(&mut game, "gem"),
        game.context().assets.texture("gem.png")?,
    );
    assert_eq!(get::<Sprite>(&mut game, gem).texture, texture);
    Ok(())
}

#[test]
fn state_that_the_save_predates_starts_as_in_a_new_game() -> Result {
    #[derive(Serialize, Deserialize)]
    struct Keys(u32);
    let folder = TempDir::new()?;
    let config = || config().user_folder(folder.path());
    start(config(), |_| ()).context().save("a")?;

    let mut game = app(config(), |systems| {
        systems.register_state::<Score>("Score");
        systems.register_state::<Keys>("Keys");
        systems.add(Phase::Startup, |ctx| ctx.state.insert(Score(3)));
    })
    .headless()?;
    game.context().state.insert(Score(99));
    game.context().state.insert(Keys(99));
    reload(&mut game, "a")?;
    assert_eq!(game.context().state.get::<Score>().0, 3);
    assert!(!game.context().state.contains::<Keys>());
    Ok(())
}

#[test]
fn a_hook_that_gives_its_entities_another_component_does_not_double_them() -> Result {
    let folder = TempDir::new()?;
    let release = |has_mood: bool| {
        let config = config().user_folder(folder.path()).start_scene("play");
        start(config, move |systems| {
            types(systems);
            systems.on_enter("play", move |ctx| {
                for x in [1.0, 2.0, 3.0] {
                    let at = Transform::at(x, 0.0);
                    let it = ctx.world.spawn((Saved, at, Health::default()));
                    has_mood.then(|| ctx.world.insert(it, Mood::Idle));
                }
            });
        })
    };
    let mut old = release(false);
    let world = &mut old.context().world;
    let all = world.query::<(Entity, &Transform)>();
    let (second, _) = all.iter().find(|(_, at)| at.position.x == 2.0).unwrap();
    world.despawn(second);
    old.context().save("a")?;

    let mut new = release(true);
    reload(&mut new, "a")?;
    assert_eq!(
        places_of::<Mood>(new.context()),
        [vec2(1.0, 0.0), vec2(3.0, 0.0)]
    );
    assert_eq!(new.context().world.len(), 2);
    Ok(())
}
