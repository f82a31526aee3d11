//! Changing components and state.

use super::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hero {
    lives: u8,
    speed: f32,
    mood: Mood,
    asleep: bool,
    seed: u64,
    bonus: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Mood {
    Calm,
    Angry,
}

const HERO: Hero = Hero {
    lives: 37,
    speed: 62.123_455,
    mood: Mood::Calm,
    asleep: false,
    seed: u64::MAX,
    bonus: None,
};

fn with_hero(setup: impl FnOnce(&mut Systems) + 'static) -> (Headless, Entity) {
    let mut game = opened(config(), |systems| {
        systems.register_component::<Hero>("Hero");
        setup(systems);
    });
    let hero = game.context().world.spawn(HERO);
    settle(&mut game);
    click(&mut game, "Entity ");
    (game, hero)
}

fn read(game: &mut Headless, hero: Entity) -> Hero {
    game.context().world.get::<Hero>(hero).unwrap().clone()
}

#[test]
fn typing_and_clicking_change_each_kind_of_field_and_nothing_else() {
    let (mut game, hero) = with_hero(|_| ());
    for (old, new) in [
        ("37", "12"),
        ("Calm", "Angry"),
        ("18446744073709551615", "18446744073709551613"),
        ("none", "-4"),
    ] {
        retype(&mut game, old, new);
        tap(&mut game, Key::Enter);
    }
    let asleep = find(&mut game, "asleep");
    click_at(&mut game, vec2(asleep.x + 98.0, asleep.center().y));
    let expected = Hero {
        lives: 12,
        mood: Mood::Angry,
        seed: u64::MAX - 2,
        bonus: Some(-4),
        asleep: true,
        ..HERO
    };
    assert_eq!(read(&mut game, hero), expected);
}

#[test]
fn tab_and_a_click_on_the_game_apply_typing_too() {
    let (mut game, hero) = with_hero(|_| ());
    retype(&mut game, "37", "12");
    tap(&mut game, Key::Tab);
    assert_eq!(read(&mut game, hero).lives, 12);
    retype(&mut game, "Calm", "Angry");
    click_at(&mut game, Vec2::ONE);
    assert_eq!(read(&mut game, hero).mood, Mood::Angry);
}

#[test]
fn dragging_a_number_changes_it_before_the_button_is_released() {
    let (mut game, hero) = with_hero(|_| ());
    let from = find(&mut game, "37").center();
    game.move_cursor(from);
    game.press(MouseButton::Left);
    for step in 0..5_u8 {
        game.move_cursor(from + vec2(10.0 * f32::from(step), 0.0));
        game.step().unwrap();
    }
    assert!((67..=78).contains(&read(&mut game, hero).lives));
}

#[test]
fn a_refused_edit_shows_its_error_until_one_is_accepted() {
    let (mut game, hero) = with_hero(|_| ());
    let complaints = |game: &mut Headless| {
        let is_complaint = |text: &&String| text.contains("lives") && text.contains("300");
        texts(game).iter().filter(is_complaint).count()
    };
    retype(&mut game, "37", "300");
    tap(&mut game, Key::Enter);
    assert_eq!((read(&mut game, hero), complaints(&mut game)), (HERO, 1));
    retype(&mut game, "37", "30");
    tap(&mut game, Key::Enter);
    assert_eq!(
        (read(&mut game, hero).lives, complaints(&mut game)),
        (30, 0)
    );
}

#[test]
fn escape_an_untouched_field_and_a_number_that_is_none_change_nothing() {
    let (mut game, hero) = with_hero(|_| ());
    for (old, new, key) in [
        ("37", "5", Key::Escape),
        ("Calm", "Angry", Key::Escape),
        ("62.1", "", Key::Enter),
        ("62.1", "NaN", Key::Enter),
    ] {
        retype(&mut game, old, new);
        tap(&mut game, key);
        assert_eq!(read(&mut game, hero), HERO, "{old} to {new}");
    }
}

#[test]
fn a_value_that_the_game_keeps_changing_does_not_overwrite_typing() {
    let (mut game, hero) = with_hero(|systems| {
        systems.add(Phase::Update, |ctx: &mut Context| {
            for mut hero in ctx.world.query::<&mut Hero>() {
                hero.speed += 0.002;
            }
        });
    });
    retype(&mut game, "62.", "500");
    tap(&mut game, Key::Enter);
    assert_eq!(read(&mut game, hero).speed.round(), 500.0);
}

#[test]
fn typing_stays_in_its_field_when_the_entity_gains_a_component() {
    let (mut game, hero) = with_hero(|_| ());
    retype(&mut game, "37", "1");
    game.context().world.insert(hero, Camera::default());
    game.type_text("2");
    tap(&mut game, Key::Enter);
    assert_eq!(read(&mut game, hero), Hero { lives: 12, ..HERO });
}

#[test]
fn unfinished_typing_never_lands_on_another_entity_or_a_dead_one() {
    let (mut game, hero) = with_hero(|_| ());
    let other = game.context().world.spawn((HERO, Name("twin".into())));
    retype(&mut game, "37", "5");
    click(&mut game, "twin");
    assert_eq!(read(&mut game, other), HERO);

    retype(&mut game, "Calm", "Angry");
    game.context().world.despawn(other);
    tap(&mut game, Key::Enter);
    find(&mut game, &format!("{other} (despawned)"));
    assert_eq!(read(&mut game, hero).mood, Mood::Calm);
}

#[test]
fn named_state_is_edited_and_its_reference_leads_to_the_entity() {
    #[derive(Serialize, Deserialize)]
    struct Score {
        points: u32,
        leader: Entity,
        history: Vec<u32>,
    }
    let mut game = opened(config(), |systems| systems.register_state::<Score>("Score"));
    let leader = game.context().world.spawn(Name("Lan".into()));
    game.context().state.insert(Score {
        points: 41,
        leader,
        history: vec![7; 1000],
    });
    click(&mut game, "State");
    retype(&mut game, "41", "99");
    tap(&mut game, Key::Enter);
    assert_eq!(game.context().state.get::<Score>().points, 99);
    click(&mut game, "history");
    find(&mut game, "100 of 1000");
    click(&mut game, "history");
    click(&mut game, "Lan");
    assert_eq!(inspector(&mut game).selected(), Some(leader));
    find(&mut game, "Name");
}

#[test]
fn the_colour_picker_changes_a_colour_and_its_clicks_do_not_reach_the_game() {
    #[derive(Serialize, Deserialize)]
    struct Paint(Color);
    let mut game = opened(config(), |systems| {
        systems.register_state::<Paint>("Paint");
        systems.add(Phase::Update, |ctx: &mut Context| {
            assert!(!ctx.input.just_pressed(MouseButton::Left));
        });
    });
    game.context().state.insert(Paint(Color::hex(0x112233)));
    click(&mut game, "State");
    let field = find(&mut game, "#112233");
    click_at(&mut game, vec2(field.x + 150.0, field.center().y));
    retype(&mut game, "17", "200");
    tap(&mut game, Key::Enter);
    let paint = game.context().state.get::<Paint>().0;
    assert_eq!(paint.to_rgba8(), [200, 0x22, 0x33, 255]);
}
