//! The game, played with no window.

use crate::bot::{self, tap};
use crate::round_trip::{RoundTrip, View, places};
use crate::upgrades::{Offer, Progress, Tally, Upgrade};
use crate::world::{Gate, Walls};
use crate::{ENDING, GAME_OVER, LEVEL_UP, PAUSE, PLAY, SETTINGS, TITLE, config, gravebell};
use crate::{crowd::Crowd, enemies::Enemy, knight, knight::Knight, weapons::Blade};
use njin::input::InputEvent;
use njin::prelude::*;

const PLAYTHROUGH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/topdown/playthrough.replay");

fn scene(game: &mut Headless) -> &str {
    game.context().scenes.current().unwrap()
}

/// A new game, begun with a gamepad.
fn begun() -> Result<Headless> {
    let mut game = gravebell()?.headless()?;
    game.steps(2)?;
    tap(&mut game, PadButton::South)?;
    game.steps(45)?;
    assert_eq!(scene(&mut game), PLAY);
    Ok(game)
}

/// A game with the knight at `at` and one enemy, which is awake, at `from`.
fn duel(at: Vec2, prefab: &str, from: Vec2) -> Result<(Headless, Entity)> {
    let mut game = begun()?;
    let ctx = game.context();
    let others: Vec<_> = ctx
        .world
        .query_filtered::<Entity, With<Enemy>>()
        .iter()
        .collect();
    for other in others {
        ctx.world.despawn(other);
    }
    ctx.world
        .query_filtered::<&mut Transform, With<Knight>>()
        .single_mut()?
        .position = at;
    let enemy = ctx.spawn_prefab(prefab, Transform::from(from))?;
    ctx.world.get_mut::<Enemy>(enemy).unwrap().sight = 0.0;
    Ok((game, enemy))
}

fn place(game: &mut Headless, entity: Entity) -> Vec2 {
    game.context()
        .world
        .get::<Transform>(entity)
        .unwrap()
        .position
}

fn health(game: &mut Headless) -> u32 {
    game.context()
        .world
        .query::<&Knight>()
        .single()
        .unwrap()
        .health
}

/// The middle of a cell of the world.
fn cell(x: u8, y: u8) -> Vec2 {
    vec2(x.into(), y.into()) * 16.0 + 8.0
}

#[test]
fn the_picture_is_as_large_as_the_window_allows() -> Result {
    let mut game = gravebell()?.headless()?;
    game.resize(1280, 696);
    game.step()?;
    assert_eq!(game.context().window.screen().picture().height, 696.0);
    Ok(())
}

#[test]
#[ignore = "rewrites playthrough.replay"]
fn record_the_playthrough() -> Result {
    let mut game = gravebell()?.record(PLAYTHROUGH).headless()?;
    bot::play(&mut game)?;
    game.finish()
}

#[test]
fn the_playthrough_outlasts_thousands_of_enemies_and_reaches_the_ending() -> Result {
    assert!(gravebell()?.check().is_empty());
    let replay = Replay::open(PLAYTHROUGH)?;
    assert!(replay.is_checked(), "record it again, as main.rs says");
    // A game that starts from this one has another id.
    let app = crate::gravebell_with(config()?.id(replay.game()));
    let mut game = app.replay(replay).headless()?;
    let (mut most, mut most_stacked) = (0, 0);
    while scene(&mut game) != ENDING {
        game.step()?;
        let ctx = game.context();
        let thousands = ctx
            .state
            .try_get::<Crowd>()
            .is_some_and(|crowd| crowd.len() > 2000);
        if thousands && ctx.time.frame().is_multiple_of(120) {
            let enemies = ctx.world.query_filtered::<&Transform, With<Enemy>>();
            let mut spots: Vec<_> = enemies
                .iter()
                .map(|at| (at.position / 4.0).as_ivec2().to_array())
                .collect();
            let alive = spots.len();
            spots.sort_unstable();
            spots.dedup();
            (most, most_stacked) = (most.max(alive), most_stacked.max(alive - spots.len()));
        }
    }
    assert!(most >= 3000, "only {most} were alive at once");
    assert!(
        most_stacked < most / 50,
        "{most_stacked} shared a square of 4 pixels"
    );
    let tally = game.context().state.get::<Tally>();
    assert!(tally.slain > 3000 && tally.level > 3);
    Ok(())
}

/// The courtyard has a wall along row 9, from column 43 to column 50.
#[test]
fn walls_cast_shadows_and_water_does_not() -> Result {
    let mut game = begun()?;
    let ctx = game.context();
    // The west side of the forest's pond, and of a wall in the courtyard.
    let gained = [vec2(320.0, 1416.0), vec2(136.0, 184.0)].map(|place| {
        let beyond = place + vec2(200.0, 0.0);
        let before = ctx.light_at(beyond);
        (ctx.world).spawn((Transform::from(place), Light::point(250.0)));
        ctx.light_at(beyond) > before
    });
    assert_eq!(gained, [true, false]);
    Ok(())
}

#[test]
fn enemies_walk_round_a_wall() -> Result {
    for (prefab, berth) in [("skeleton", 0.0), ("brute", 8.0)] {
        let (mut game, enemy) = duel(cell(46, 11), prefab, cell(46, 7))?;
        let mut furthest = f32::INFINITY;
        let full = health(&mut game);
        while health(&mut game) == full {
            game.step()?;
            let (at, ctx) = (place(&mut game, enemy), game.context());
            assert!(
                ctx.state.get::<Walls>().finder().is_open(at),
                "the {prefab} is in a wall at {at}"
            );
            assert!(ctx.time.frame() < 900, "the {prefab} is stuck at {at}");
            furthest = furthest.min(at.x);
        }
        assert!(
            furthest <= 43.0 * 16.0 - berth,
            "the {prefab} turned at {furthest}"
        );
    }
    Ok(())
}

#[test]
fn a_blow_flashes_stops_time_shakes_and_knocks_back() -> Result {
    let (mut game, enemy) = duel(cell(30, 26), "skeleton", cell(30, 26) + vec2(24.0, 0.0))?;
    game.press(Key::J);
    game.step()?;
    game.release(Key::J);
    let struck_at = place(&mut game, enemy);
    game.step()?;
    assert_eq!(place(&mut game, enemy), struck_at);
    let ctx = game.context();
    assert_eq!(ctx.world.get::<Enemy>(enemy).unwrap().health, 2);
    assert_eq!(ctx.world.get::<Sprite>(enemy).unwrap().flash, 1.0);
    assert!(ctx.world.query::<&Shake>().single()?.trauma() > 0.0);
    game.steps(15)?;
    assert!(place(&mut game, enemy).x > struck_at.x + 10.0);
    Ok(())
}

#[test]
fn a_gate_opens_when_the_last_of_its_guards_is_gone() -> Result {
    let mut game = begun()?;
    let gates = game.context().world.query::<(Entity, &Gate)>();
    let (gate, guards) = gates
        .iter()
        .map(|(entity, gate)| (entity, gate.guards.clone()))
        .next()
        .unwrap();
    let doorway = place(&mut game, gate);
    assert_eq!(guards.len(), 3);
    for (index, guard) in guards.into_iter().enumerate() {
        game.context().world.despawn(guard);
        game.step()?;
        assert_eq!(
            game.context()
                .state
                .get::<Walls>()
                .finder()
                .is_open(doorway),
            index == 2
        );
    }
    Ok(())
}

#[test]
fn the_level_up_menu_stops_the_game_and_applies_the_choice() -> Result {
    let (mut game, enemy) = duel(cell(30, 26), "skeleton", cell(30, 36))?;
    game.context().state.get_mut::<Progress>().experience = 7;
    game.steps(3)?;
    assert_eq!(scene(&mut game), LEVEL_UP);
    let stopped_at = place(&mut game, enemy);
    game.steps(30)?;
    assert_eq!(place(&mut game, enemy), stopped_at);

    game.context().state.get_mut::<Offer>().0 = [Upgrade::Sword, Upgrade::Blades, Upgrade::Heart];
    game.step()?;
    tap(&mut game, PadButton::DpadRight)?;
    tap(&mut game, PadButton::South)?;
    game.steps(10)?;
    assert_eq!(scene(&mut game), PLAY);
    assert_ne!(place(&mut game, enemy), stopped_at);
    let ctx = game.context();
    let progress = ctx.state.get::<Progress>();
    assert_eq!((progress.level(), progress.experience), (2, 2));
    assert_eq!(ctx.world.query::<&Blade>().iter().count(), 1);
    Ok(())
}

#[test]
fn the_last_wound_ends_the_game_and_trying_again_starts_afresh() -> Result {
    let (mut game, _) = duel(cell(30, 26), "brute", cell(30, 27))?;
    game.context()
        .world
        .query::<&mut Knight>()
        .single_mut()?
        .health = 1;
    game.steps(150)?;
    assert_eq!(scene(&mut game), GAME_OVER);
    // The duel's empty gates have opened, which saves.
    crate::saves::forget(game.context());
    tap(&mut game, PadButton::South)?;
    game.steps(45)?;
    assert_eq!(scene(&mut game), PLAY);
    assert_eq!(health(&mut game), 6);
    Ok(())
}

#[test]
fn a_gamepad_alone_walks_dashes_pauses_and_reaches_the_settings() -> Result {
    let mut game = begun()?;
    let start = knight::position(game.context())?;
    game.move_stick(1, Stick::Left, Vec2::X);
    game.steps(10)?;
    let walked = knight::position(game.context())?;
    tap(&mut game, PadButton::East)?;
    game.steps(7)?;
    let dashed = knight::position(game.context())?;
    assert!(walked.x > start.x + 5.0 && dashed.x > walked.x + 35.0);
    game.move_stick(1, Stick::Left, Vec2::ZERO);

    use PadButton::{DpadDown, East, South, Start};
    for (button, expected) in [
        (Start, PAUSE),
        (DpadDown, PAUSE),
        (South, SETTINGS),
        (East, PAUSE),
        (Start, PLAY),
        (Start, PAUSE),
    ] {
        tap(&mut game, button)?;
        assert_eq!(scene(&mut game), expected, "after {button:?}");
    }
    for button in [DpadDown, DpadDown, South] {
        tap(&mut game, button)?;
    }
    game.steps(45)?;
    assert_eq!(scene(&mut game), TITLE);

    let left_at = dashed.x;
    // Begin asks first, and Keep is the default. The title's first button continues.
    for button in [DpadDown, South, South, PadButton::DpadUp, South] {
        assert_eq!(scene(&mut game), TITLE);
        tap(&mut game, button)?;
    }
    assert!(knight::position(game.context())?.x >= left_at);
    Ok(())
}

#[test]
fn saved_at_any_tick_the_game_goes_on_alike() -> Result {
    // No menu may stop the ticks.
    let keep_going = |ctx: &mut Context| {
        ctx.state.get_mut::<Progress>().experience = 0;
        for mut knight in ctx.world.query::<&mut Knight>() {
            knight.health = knight.max_health;
        }
    };
    let start = |folder: &std::path::Path| {
        let test = Module::new("test", move |systems| {
            systems.add(Phase::FixedUpdate, keep_going).in_scene(PLAY);
        });
        let config = config()?.user_folder(folder).start_scene(PLAY);
        crate::gravebell_with(config).register(test).headless()
    };
    // Beside an enemy with every weapon, and in the last rounds at the bell, as night falls.
    let stage = |game: &mut Headless, round| {
        let ctx = game.context();
        let ranks = njin::data::Value::List(vec![njin::data::Value::Int(2); 6]);
        ctx.write_state("Progress", &njin::data::Value::table([("ranks", ranks)]))?;
        let at = match round {
            ..8 => places::<Enemy>(ctx)[0],
            _ => places::<crate::bell::Bell>(ctx)[0] + vec2(4.0, 24.0),
        };
        let mut knights = ctx.world.query_filtered::<&mut Transform, With<Knight>>();
        knights.single_mut()?.position = at;
        if round == 9 {
            tap(game, PadButton::West)?;
            game.steps(30)?;
            assert!(game.context().state.contains::<crate::bell::Night>());
        }
        Ok(())
    };
    let walk = [6, 8];
    let round_trip = RoundTrip {
        start: &start,
        stage: &stage,
        keys: &[
            (Key::W, walk),
            (Key::A, walk),
            (Key::S, walk),
            (Key::D, walk),
            (Key::J, [10, 20]),
            (Key::K, [3, 50]),
        ],
        view: |ctx| {
            let open = ctx
                .world
                .query::<&Gate>()
                .iter()
                .filter(|gate| gate.open)
                .count();
            // These end with their animations, which go by frames and not by ticks.
            let fleeting = places::<crate::feedback::Fleeting>(ctx).len();
            let slain = ctx.state.get::<Progress>().slain as usize;
            View {
                counts: vec![ctx.world.len() - fleeting, slain, open],
                places: [
                    places::<Knight>(ctx),
                    places::<Enemy>(ctx),
                    places::<Blade>(ctx),
                ]
                .concat(),
            }
        },
        camera_tolerance: 6.0,
    };
    round_trip.check(1)
}

/// The game on a phone that is held sideways.
mod by_touch {
    use super::*;
    use njin::input::TouchPhase::{Ended, Moved, Started};

    /// Where the menu's button with this text, or else the control of this action, is in the window.
    fn place_of(game: &mut Headless, name: &str) -> Vec2 {
        let ctx = game.context();
        let Some(button) = ctx.state.get::<Ui>().find(name) else {
            return ctx
                .state
                .get::<TouchControls>()
                .find(name)
                .expect(name)
                .center();
        };
        let (screen, picture) = (ctx.window.screen(), ctx.window.screen().picture());
        (picture.min() + button.center() / screen.size() * picture.size()) / screen.scale_factor()
    }

    fn tap_on(game: &mut Headless, name: &str) -> Result {
        let at = place_of(game, name);
        game.touch(3, Started, at);
        game.touch(3, Ended, at);
        game.steps(3)
    }

    /// Follows the bot's plan for five frames, with one thumb on the stick and one for the sword.
    fn fight(game: &mut Headless) -> Result {
        let plan = bot::plan(game.context())?;
        let (stick, sword) = (place_of(game, "move"), place_of(game, "attack"));
        game.touch(1, Started, stick);
        game.touch(1, Moved, stick + plan.tilt * 50.0);
        if plan.attack {
            game.touch(2, Started, sword);
        }
        if plan.dash {
            tap_on(game, "dash")?;
        }
        game.steps(5)?;
        (1..=2).for_each(|thumb| game.touch(thumb, Ended, stick));
        Ok(())
    }

    #[test]
    fn touch_alone_plays_from_the_title_to_the_ending() -> Result {
        let game = &mut gravebell()?.headless()?;
        game.resize(2532, 1170);
        game.set_scale_factor(3.0);
        game.steps(2)?;
        for (name, expected) in [
            ("Begin", PLAY),
            ("pause", PAUSE),
            ("Settings", SETTINGS),
            ("Back", PAUSE),
            ("Resume", PLAY),
        ] {
            tap_on(game, name)?;
            game.steps(45)?;
            assert_eq!(scene(game), expected, "after {name}");
        }
        while scene(game) != ENDING {
            let ctx = game.context();
            assert!(ctx.time.frame() < 30_000, "the bot lost its way");
            if let Some(Offer([first, ..])) = ctx.state.try_get() {
                let name = first.text().0;
                tap_on(game, name)?;
                continue;
            }
            // This tests the controls, not the bot's luck.
            for mut knight in ctx.world.query::<&mut Knight>() {
                knight.health = knight.max_health;
            }
            fight(game)?;
        }
        assert!(game.context().state.get::<Tally>().level > 3);
        game.steps(45)?;
        tap_on(game, "The end")?;
        game.steps(45)?;
        assert_eq!(scene(game), TITLE);
        Ok(())
    }
}

#[test]
fn every_frame_rate_gives_the_same_game() -> Result {
    let play = |fps| {
        let (app, mut rng) = (
            crate::gravebell_with(config()?.start_scene(PLAY)),
            Rng::new(5),
        );
        njin::testing::tick_checksums(app, fps, 1500, |game| {
            if game.context().time.frame() == 0 {
                for tick in (1..1500).step_by(7) {
                    let key = *rng
                        .pick(&[Key::Right, Key::Up, Key::J, Key::J, Key::K])
                        .ok_or("no keys")?;
                    game.send_on_tick(tick, InputEvent::down(key));
                    game.send_on_tick(tick + rng.range(1..40_u64), InputEvent::up(key));
                }
            }
            if scene(game) != PLAY {
                game.press(Key::Enter);
                game.release(Key::Enter);
            }
            Ok(())
        })
    };
    let usual = play(60)?;
    for fps in [30, 144] {
        let difference = play(fps)?.iter().zip(&usual).position(|(a, b)| a != b);
        assert_eq!(difference, None, "at {fps} fps");
    }
    Ok(())
}

#[test]
fn any_stretch_of_a_fight_can_be_undone_and_played_again() -> Result {
    let mut game = gravebell()?.headless()?;
    game.set_sync_test(7);
    bot::play_until(&mut game, |ctx| {
        (ctx.state.try_get::<Progress>()).is_some_and(|it| it.level() > 2)
    })?;
    assert_eq!(game.context().state.get::<Progress>().level(), 3);
    Ok(())
}
