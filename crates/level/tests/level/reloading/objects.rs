//! Objects that are edited while their level is being played.

use super::{level, place, save_whole};
use crate::support::*;
use njin_app::{Context, Systems};
use njin_core::{Color, Transform, Vec2, vec2};
use njin_data::{DataContext, DataSystems};
use njin_ecs::{Added, Component, Entity, SolidGrid, bevy_ecs};
use njin_level::{LevelContext, LevelObject};
use njin_render::Sprite;
use njin_schedule::Phase;
use serde::{Deserialize, Serialize};

#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
struct Health {
    now: u32,
    max: u32,
}

#[derive(Component, Serialize, Deserialize)]
struct Target(Option<Entity>);

#[derive(Component)]
struct Stunned;

/// The ids that a system has seen as `Added`.
#[derive(Default)]
struct Seen(Vec<String>);

fn setup(systems: &mut Systems) {
    systems.register_component::<Health>("Health");
    systems.register_component::<Target>("Target");
    systems.add(Phase::Update, |ctx: &mut Context| {
        for object in ctx
            .world
            .query_filtered::<&LevelObject, Added<LevelObject>>()
        {
            ctx.state
                .get_or_default::<Seen>()
                .0
                .push(object.id().into());
        }
    });
}

fn playing(objects: &str) -> Game {
    let mut game = Game::with_systems(|config| config.hot_reload(true), setup);
    let slime = "Health = { now = 3, max = 3 }\n[[children]]\nname = 'eye'";
    let bat = "Health = { now = 3, max = 5 }\nSprite.flash = 1\nTransform.scale = [2, 2]\n[[children]]\nname = 'wing'";
    game.write("prefabs/slime.toml", slime);
    game.write("prefabs/bat.toml", bat);
    game.write("cave.tmx", &level("1,0,0,0,0,0,0,0", objects));
    game.ctx().spawn_level("cave.tmx").unwrap();
    game.run.step().unwrap();
    game.ctx().state.remove::<Seen>();
    game
}

/// Saves the file, and returns the ids that then count as added.
fn edit(game: &mut Game, objects: &str) -> Vec<String> {
    save_whole(game, &level("1,0,0,0,0,0,0,0", objects));
    game.run.step().unwrap();
    let mut seen = game.ctx().state.remove::<Seen>().unwrap_or_default().0;
    seen.sort();
    seen
}

/// An object named `oID`. Each property is a name, a type and a value.
fn object(id: u32, attributes: &str, properties: &[[&str; 3]]) -> String {
    let each = properties.iter().map(|[name, kind, value]| {
        format!("<property name='{name}' type='{kind}' value='{value}'/>")
    });
    let all: String = each.collect();
    format!("<object id='{id}' name='o{id}' {attributes}><properties>{all}</properties></object>")
}

fn find(game: &mut Game, name: &str) -> Entity {
    game.ctx().find_entity(name).unwrap()
}

fn get<T: Component>(game: &mut Game, entity: Entity) -> Option<&T> {
    game.ctx().world.get(entity)
}

#[test]
fn an_edited_object_keeps_its_entity_and_the_game_s_changes_and_counts_as_added() {
    let slime = |max| object(1, "type='slime'", &[["Health.max", "int", max]]);
    let mut game = playing(&(slime("7") + &object(2, "", &[])));
    let [entity, eye] = ["o1", "eye"].map(|name| find(&mut game, name));
    let wounded = Health { now: 1, max: 7 };
    (game.ctx().world).insert(entity, (wounded, Stunned, Transform::at(50.0, 9.0)));

    assert_eq!(
        edit(&mut game, &(slime("9") + &object(2, "x='5'", &[]))),
        ["1"]
    );
    assert_eq!(get(&mut game, entity), Some(&Health { now: 1, max: 9 }));
    assert_eq!(place(&mut game, entity), Some(vec2(50.0, 9.0)));
    assert!(game.ctx().world.has::<Stunned>(entity));
    assert_eq!(find(&mut game, "eye"), eye);

    edit(&mut game, &object(1, "type='slime'", &[]));
    assert_eq!(get(&mut game, entity), Some(&Health { now: 1, max: 3 }));
}

#[test]
fn an_object_whose_class_changes_takes_the_new_prefab_and_follows_only_that() {
    let mut game = playing(&object(1, "type='slime' gid='1'", &[]));
    let entity = find(&mut game, "o1");
    game.ctx().world.insert(entity, Health { now: 1, max: 3 });

    assert_eq!(
        edit(&mut game, &object(1, "type='bat' gid='1'", &[])),
        ["1"]
    );
    assert_eq!(get(&mut game, entity), Some(&Health { now: 1, max: 5 }));
    let sprite = get::<Sprite>(&mut game, entity).unwrap();
    assert_eq!((sprite.flash, sprite.source), (1.0, None));
    assert_eq!(
        get::<Transform>(&mut game, entity).unwrap().scale,
        Vec2::splat(2.0)
    );
    assert_eq!(game.ctx().find_entity("eye"), None);
    let wing = find(&mut game, "wing");
    assert_eq!(game.ctx().world.parent(wing), Some(entity));

    game.write("prefabs/slime.toml", "Health = { now = 30, max = 30 }");
    game.write(
        "prefabs/bat.toml",
        "Health = { now = 3, max = 6 }\nSprite.flash = 1",
    );
    super::until(&mut game, |game| game.ctx().find_entity("wing").is_none());
    assert_eq!(get(&mut game, entity), Some(&Health { now: 1, max: 6 }));

    edit(&mut game, &object(1, "gid='1'", &[]));
    assert_eq!(get::<Health>(&mut game, entity), None);
    assert!(get::<Sprite>(&mut game, entity).unwrap().source.is_some());
}

#[test]
fn a_despawned_object_returns_once_it_is_edited_and_references_follow_it() {
    let hunter = object(1, "", &[["Target", "object", "2"]]);
    let mut game = playing(&(hunter.clone() + &object(2, "", &[])));
    let [entity, prey] = ["o1", "o2"].map(|name| find(&mut game, name));
    game.ctx().world.despawn(prey);

    assert!(edit(&mut game, &(hunter.clone() + &object(2, "x='5'", &[]))).is_empty());
    assert_eq!(game.ctx().find_entity("o2"), None);

    let seen = edit(&mut game, &(hunter.clone() + &object(2, "width='5'", &[])));
    assert_eq!(seen, ["1", "2"]);
    let prey = find(&mut game, "o2");
    assert_eq!(get::<Target>(&mut game, entity).unwrap().0, Some(prey));

    edit(&mut game, &hunter);
    assert_eq!(get::<Target>(&mut game, entity).unwrap().0, None);
}

#[test]
fn an_edited_tile_object_takes_its_new_tile_size_and_fields() {
    let solid = ["solid", "bool", "true"];
    let mut game = playing(&object(
        1,
        "gid='1'",
        &[solid, ["Sprite.flash", "float", "0.5"]],
    ));
    let entity = find(&mut game, "o1");
    game.ctx().world.get_mut::<Sprite>(entity).unwrap().flip_x = true;
    assert!(game.ctx().world.has::<SolidGrid>(entity));

    let tint = ["Sprite.tint", "color", "#ff0000ff"];
    edit(
        &mut game,
        &object(1, "gid='2' width='16' height='8'", &[tint]),
    );
    let sprite = *get::<Sprite>(&mut game, entity).unwrap();
    assert_eq!(
        (sprite.flip_x, sprite.flash, sprite.tint),
        (true, 0.0, Color::BLUE)
    );
    assert_eq!(sprite.source.unwrap().x, 8.0);
    assert_eq!(
        get::<Transform>(&mut game, entity).unwrap().scale,
        vec2(2.0, 1.0)
    );
    assert!(!game.ctx().world.has::<SolidGrid>(entity));

    edit(&mut game, "<object id='1'/>");
    assert!(!game.ctx().world.has::<Sprite>(entity));
    assert_eq!(
        get::<Transform>(&mut game, entity).unwrap().scale,
        Vec2::ONE
    );
    assert_eq!(game.ctx().find_entity("o1"), None);
}

#[test]
fn an_error_in_one_object_keeps_the_edits_to_the_others_from_applying() {
    let slime = |id, key| object(id, "type='slime'", &[[key, "int", "9"]]);
    let mut game = playing(&(slime(1, "Health.now") + &slime(2, "Health.now")));
    let entity = find(&mut game, "o1");
    assert!(
        edit(
            &mut game,
            &(slime(1, "Health.max") + &slime(2, "Health.mxa"))
        )
        .is_empty()
    );
    assert_eq!(game.ctx().assets.reload_errors().count(), 1);
    assert_eq!(get(&mut game, entity), Some(&Health { now: 9, max: 3 }));
}
