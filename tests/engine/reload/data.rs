//! Prefabs and scene files.

use super::{Studio, png};
use crate::support::RED;
use njin::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Stats {
    life: u32,
    speed: u32,
}

#[derive(Component, Serialize, Deserialize)]
struct Target(Entity);

const SLIME: &str = "prefabs/slime.toml";
const YARD: &str = "scenes/yard.toml";

fn studio() -> Studio {
    let studio = Studio::with(true, |systems| {
        systems.register_component::<Stats>("Stats");
        systems.register_component::<Target>("Target");
        systems.snapshot_component::<Stats>();
        systems.register_state::<Stats>("Rules");
        systems.on_enter("pause", |_: &mut Context| ());
    });
    studio.write(SLIME, "Stats = { life = 3, speed = 1 }");
    studio
}

impl Studio {
    fn stats(&mut self, entity: Entity) -> Option<[u32; 2]> {
        self.ctx()
            .world
            .get::<Stats>(entity)
            .map(|it| [it.life, it.speed])
    }

    fn enter_yard(&mut self, text: &str) {
        self.write(YARD, text);
        self.ctx().scenes.set("yard");
        self.game.step().unwrap();
    }

    fn named(&mut self, name: &str) -> Entity {
        self.ctx().find_entity(name).unwrap()
    }

    fn save(&mut self, name: &str, text: &str) {
        self.write(name, text);
        self.settle();
        assert_eq!(self.errors(), [""; 0]);
    }
}

#[test]
fn live_entities_take_only_the_fields_that_changed_in_their_prefab() -> Result {
    let mut studio = studio();
    studio.write("prefabs/king.toml", "prefab = 'slime'");
    studio.enter_yard("[[entity]]\nname = 'fast'\nprefab = 'slime'\nStats.speed = 9");
    let ctx = studio.ctx();
    let hurt = ctx.spawn_prefab("slime", ())?;
    ctx.world.get_mut::<Stats>(hurt).unwrap().life = 1;
    let given = ctx.spawn_prefab("slime", Stats { life: 7, speed: 7 })?;
    let king = ctx.later.spawn_prefab("king", ());
    let dead = ctx.spawn_prefab("slime", ())?;
    ctx.world.despawn(dead);
    studio.game.step()?;
    let (fast, count) = (studio.named("fast"), studio.ctx().world.len());

    studio.save(SLIME, "Stats = { life = 3, speed = 2 }");
    assert_eq!(studio.ctx().world.len(), count);
    let later = studio.ctx().spawn_prefab("slime", ())?;
    let all = [hurt, given, king, fast, later];
    assert_eq!(
        all.map(|it| studio.stats(it).unwrap()),
        [[1, 2], [7, 7], [3, 2], [3, 9], [3, 2]]
    );

    // A field that is taken out goes back to its default.
    studio.save(SLIME, "Stats = { speed = 2 }");
    assert_eq!(
        all.map(|it| studio.stats(it).unwrap()),
        [[0, 2], [7, 7], [0, 2], [0, 9], [0, 2]]
    );
    Ok(())
}

#[test]
fn components_and_children_come_and_go_with_the_file() -> Result {
    let mut studio = studio();
    let slime = studio.ctx().spawn_prefab("slime", ())?;
    studio.save(
        SLIME,
        "Target = '@eye'\n[[children]]\nname = 'eye'\nStats.life = 4",
    );
    let eye = studio.named("eye");
    assert_eq!(
        [studio.stats(slime), studio.stats(eye)],
        [None, Some([4, 0])]
    );
    assert_eq!(studio.ctx().world.parent(eye), Some(slime));
    assert_eq!(studio.ctx().world.get::<Target>(slime).unwrap().0, eye);
    studio.save(SLIME, "Stats.life = 5");
    assert_eq!(
        [studio.stats(slime), studio.stats(eye)],
        [Some([5, 0]), None]
    );
    assert!(!studio.ctx().world.has::<Target>(slime));
    Ok(())
}

#[test]
fn a_broken_prefab_keeps_its_last_good_version_even_with_nothing_alive() -> Result {
    let mut studio = studio();
    let first = studio.ctx().spawn_prefab("slime", ())?;
    studio.ctx().world.despawn(first);
    let mistakes = [
        ("Stats = {", "slime.toml:1"),
        ("\nStats.lfie = 1", "slime.toml:2: Stats.lfie"),
        ("prefab = 'slime'", "contains itself"),
        ("Target = '@nobody'", "nobody"),
        ("Stats.life = 8\nSprite.texture = 'new.png'", "new.png"),
    ];
    for (text, words) in mistakes {
        studio.write(SLIME, text);
        studio.until_error(words);
        let slime = studio.ctx().spawn_prefab("slime", ())?;
        assert_eq!(studio.stats(slime), Some([3, 1]));
    }
    let slime = studio.ctx().spawn_prefab("slime", ())?;
    studio.write("new.png", png(8, 8, RED));
    studio.until_corner(RED);
    assert_eq!(
        (studio.stats(slime), studio.errors().len()),
        (Some([8, 0]), 0)
    );
    Ok(())
}

#[test]
fn a_prefab_reloads_after_an_entity_that_it_names_has_gone() -> Result {
    let mut studio = studio();
    studio.write(SLIME, "Target = '@hero'\nStats.life = 1");
    let hero = studio.ctx().world.spawn(Name("hero".into()));
    let slime = studio.ctx().spawn_prefab("slime", ())?;
    studio.ctx().world.despawn(hero);
    studio.save(SLIME, "Target = '@hero'\nStats.life = 2");
    assert_eq!(studio.stats(slime), Some([2, 0]));
    assert_eq!(studio.ctx().world.get::<Target>(slime).unwrap().0, hero);
    Ok(())
}

#[test]
fn a_saved_scene_changes_in_place_and_owns_what_it_gains() -> Result {
    let scene = |speed: u32, lives: &[u32]| {
        let entities = lives
            .iter()
            .map(|life| format!("[[entity]]\nStats.life = {life}\n"));
        format!(
            "state.Rules = {{ life = 3, speed = {speed} }}\n{}",
            entities.collect::<String>()
        )
    };
    let all = |studio: &mut Studio| {
        let query = studio.ctx().world.query::<&Stats>().into_iter();
        let mut all: Vec<_> = query.map(|it| [it.life, it.speed]).collect();
        all.sort();
        all
    };
    let mut studio = studio();
    studio.enter_yard(&scene(1, &[1, 2, 3]));
    studio.ctx().state.get_mut::<Stats>().life = 1;
    for mut stats in studio.ctx().world.query::<&mut Stats>() {
        stats.speed = 10 * stats.life;
    }
    studio.save(YARD, &scene(2, &[1, 9, 2, 3]));
    assert_eq!(all(&mut studio), [[1, 10], [2, 20], [3, 30], [9, 0]]);
    assert_eq!(
        *studio.ctx().state.get::<Stats>(),
        Stats { life: 1, speed: 2 }
    );

    studio.ctx().scenes.push("pause");
    studio.game.step()?;
    studio.save(YARD, &scene(2, &[1, 9, 2, 4, 5]));
    studio.ctx().scenes.pop();
    studio.game.step()?;
    assert_eq!(
        all(&mut studio),
        [[1, 10], [2, 20], [4, 30], [5, 0], [9, 0]]
    );
    studio.save(YARD, &scene(2, &[2, 5]));
    assert_eq!(all(&mut studio), [[2, 20], [5, 0]]);

    studio.ctx().scenes.set("pause");
    studio.game.step()?;
    studio.save(YARD, &scene(2, &[2, 5, 6]));
    assert!(all(&mut studio).is_empty());
    Ok(())
}

#[test]
fn entering_a_scene_that_has_broken_uses_its_last_good_version() -> Result {
    let mut studio = studio();
    studio.enter_yard("[[entity]]\nname = 'a'\nStats.life = 1");
    studio.write(YARD, "[[entity]]\nname = 'a'\nStats.life = 'x'");
    studio.ctx().scenes.restart();
    studio.game.step()?;
    let entity = studio.named("a");
    assert_eq!(studio.stats(entity), Some([1, 0]));
    studio.until_error("yard.toml:3: entity[0].Stats.life");
    studio.save(YARD, "[[entity]]\nname = 'a'\nStats.life = 2");
    assert_eq!(studio.stats(entity), Some([2, 0]));
    Ok(())
}

#[test]
fn a_scene_that_has_never_worked_is_shown_as_broken_and_enters_once_mended() -> Result {
    let mut studio = studio();
    studio.write(
        "scenes/yard.toml",
        "[[entity]]\nname = 'cat'\nStats.sped = 1",
    );
    studio.ctx().scenes.set("yard");
    studio.until_error("sped");
    studio.game.steps(60)?;
    assert_eq!(studio.ctx().scenes.current(), None);
    studio.write(
        "scenes/yard.toml",
        "[[entity]]\nname = 'cat'\nStats.lif = 1",
    );
    studio.until_error("lif");
    studio.write("scenes/yard.toml", "[[entity]]\nname = 'cat'");
    studio.until(|studio| studio.ctx().find_entity("cat").is_some());
    assert_eq!(studio.errors(), [""; 0]);
    Ok(())
}

#[test]
fn an_entity_that_a_running_scene_gains_is_not_doubled_by_a_load() -> Result {
    let mut studio = studio();
    studio.enter_yard("");
    studio.save("scenes/yard.toml", "[[entity]]\nSaved = true");
    studio.ctx().save("a")?;
    studio.ctx().load("a")?;
    studio.game.step()?;
    assert_eq!(studio.ctx().world.len(), 1);
    Ok(())
}

#[test]
fn an_edit_outlasts_a_restore() -> Result {
    let mut studio = studio();
    let slime = studio.ctx().spawn_prefab("slime", ())?;
    let before = studio.game.snapshot()?;
    studio.save(SLIME, "Stats = { life = 3, speed = 9 }");
    for _ in 0..2 {
        studio.game.restore(&before)?;
        studio.game.step()?;
        assert_eq!(studio.stats(slime), Some([3, 9]));
    }
    Ok(())
}
