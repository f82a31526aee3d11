use crate::bot::{Bot, Buttons, KEYBOARD, Step};
use crate::hero::Mood;
use crate::round_trip::{RoundTrip, View, places};
use crate::things::Thing;
use crate::trail::{Progress, SLOT};
use crate::*;
use njin::input::{Button, InputEvent};
use std::path::PathBuf;

const PLAYTHROUGH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/platformer/playthrough.replay");
const PAD: Buttons = [
    Button::Pad(PadButton::DpadLeft),
    Button::Pad(PadButton::DpadRight),
    Button::Pad(PadButton::DpadDown),
    Button::Pad(PadButton::South),
];
/// Where the meadow's map has the fox, and its first checkpoint.
const START: Vec2 = vec2(72.0, 320.0);
const FIRST_LAMP: Vec2 = vec2(984.0, 288.0);

fn started(config: Config) -> Result<Bot> {
    let mut bot = Bot::new(ember_trail(config).headless()?, KEYBOARD);
    bot.start()?;
    bot.follow(&[])?;
    Ok(bot)
}

/// Follows the meadow's route up to the first step that runs past this column.
fn walk_past(bot: &mut Bot, column: f32) -> Result {
    let steps = bot.route()?.remove(0);
    let last = steps
        .iter()
        .position(|step| matches!(step, Step::Run(x) if *x > column));
    bot.follow(&steps[..=last.ok_or("no such step")?])
}

fn progress(bot: &mut Bot) -> Progress {
    bot.game.context().state.get::<Progress>().clone()
}

fn scene(bot: &mut Bot) -> Option<&str> {
    bot.game.context().scenes.current()
}

fn embers_left(bot: &mut Bot) -> u32 {
    let things = bot.game.context().world.query::<&Thing>();
    things
        .iter()
        .filter(|&&thing| thing == Thing::Ember)
        .count() as u32
}

fn has_button(bot: &mut Bot, text: &str) -> bool {
    bot.game.context().state.get::<Ui>().find(text).is_some()
}

fn empty_folder(name: &str) -> PathBuf {
    let folder = std::env::temp_dir().join(format!("ember-trail-{name}-{}", std::process::id()));
    _ = std::fs::remove_dir_all(&folder);
    folder
}

fn wait_for_another_try(bot: &mut Bot) -> Result {
    bot.wait_until(|ctx| ctx.scenes.is_fading())?;
    bot.wait_until(|ctx| !ctx.scenes.is_fading())
}

#[test]
fn the_picture_is_as_large_as_the_window_allows() -> Result {
    let mut game = ember_trail(config()?.size(1280, 696)).headless()?;
    assert_eq!(game.context().window.screen().picture().height, 696.0);
    Ok(())
}

#[test]
fn the_recorded_playthrough_reaches_the_ending() -> Result {
    let replay = Replay::open(PLAYTHROUGH)?;
    assert!(replay.is_checked(), "record it again, as main.rs says");
    // A game that starts from this one has another id.
    let app = ember_trail(config()?.id(replay.game()));
    let mut game = replay.play(app)?;
    let ctx = game.context();
    assert_eq!(ctx.scenes.current(), Some(ENDING));
    assert!(!ctx.has_save(SLOT));

    let mut placed = 0;
    for level in ["meadow", "cave", "peak"] {
        // 163 is the ember in things.tsx.
        let map = ctx.assets.read_text(format!("levels/{level}.tmx"))?;
        placed += map.matches("gid=\"163\"").count() as u32;
    }
    let totals = ctx.state.get::<Progress>();
    assert_eq!((totals.level, totals.falls), (3, 0));
    assert_eq!(totals.embers + totals.missed, placed);
    assert!(totals.embers > placed / 2 && totals.stomps > 0);
    Ok(())
}

#[test]
fn a_fresh_game_continues_from_the_saved_checkpoint() -> Result {
    let folder = empty_folder("continue");
    let mut first = started(config()?.user_folder(&folder))?;
    let all = embers_left(&mut first);
    walk_past(&mut first, 62.0)?;
    let before = progress(&mut first);
    assert!(before.embers > 0);
    first.game.finish()?;

    let mut second = started(config()?.user_folder(&folder))?;
    assert!((second.fox()?.place.x - FIRST_LAMP.x).abs() < 32.0);
    let after = progress(&mut second);
    assert_eq!((after.embers, after.stomps), (before.embers, 1));
    assert_eq!(embers_left(&mut second), all - before.embers);
    Ok(std::fs::remove_dir_all(folder)?)
}

#[test]
fn leaving_from_the_pause_menu_keeps_the_embers() -> Result {
    let mut bot = started(config()?)?;
    bot.follow(&[Step::Run(13.5)])?;
    for key in [Key::Escape, Key::Up, Key::Enter] {
        bot.tap(key)?;
    }
    bot.wait_until(|ctx| ctx.scenes.current() == Some(TITLE))?;
    bot.start()?;
    assert_eq!(progress(&mut bot).embers, 3);
    Ok(())
}

#[test]
fn a_damaged_save_leaves_the_title_working() -> Result {
    let folder = empty_folder("damaged");
    std::fs::create_dir_all(folder.join("saves"))?;
    std::fs::write(folder.join("saves/trail.json"), "{ not a save")?;
    let app = ember_trail(config()?.user_folder(&folder));
    let mut bot = Bot::new(app.headless()?, KEYBOARD);
    bot.game.steps(2)?;
    bot.tap(Key::Enter)?;
    assert_eq!(scene(&mut bot), Some(TITLE));
    for key in [Key::Down, Key::Enter, Key::Right] {
        bot.tap(key)?;
    }
    bot.start()?;
    bot.game.context().load(SLOT)?;
    Ok(std::fs::remove_dir_all(folder)?)
}

#[test]
fn new_game_asks_before_it_replaces_a_save() -> Result {
    let mut bot = started(config()?)?;
    bot.follow(&[Step::Run(13.5)])?;
    for key in [Key::Escape, Key::Up, Key::Enter] {
        bot.tap(key)?;
    }
    bot.wait_until(|ctx| ctx.scenes.current() == Some(TITLE) && !ctx.scenes.is_fading())?;
    for key in [Key::Down, Key::Enter] {
        bot.tap(key)?;
    }
    assert!(has_button(&mut bot, "Replace"));
    for key in [Key::Enter, Key::Up] {
        bot.tap(key)?;
    }
    bot.start()?;
    assert_eq!(progress(&mut bot).embers, 3);
    Ok(())
}

#[test]
fn saved_at_any_tick_the_game_goes_on_alike() -> Result {
    // On a lift, or else above a beetle, in each level in turn.
    let stage = |game: &mut Headless, round: u32| {
        if round.is_multiple_of(4) {
            let level = round as usize / 4;
            let progress = Progress {
                level,
                ..Progress::default()
            };
            game.context().scenes.set_with(PLAY, progress);
            game.step()?;
        }
        let ctx = game.context();
        let lifts = (ctx.world)
            .query_filtered::<&Transform, (With<shuttle::Shuttle>, Without<enemies::Enemy>)>();
        let lift = lifts
            .iter()
            .map(|at| at.position)
            .min_by_key(|at| at.x as i32);
        let beetle = places::<enemies::Walker>(ctx).pop();
        let at = lift
            .filter(|_| round.is_multiple_of(2))
            .or(beetle)
            .unwrap_or(START);
        let fox = ctx.find_entity("fox").ok_or("no fox")?;
        ctx.world.insert(
            fox,
            (Transform::from(at - vec2(0.0, 20.0)), hero::Hero::default()),
        );
        Ok(())
    };
    let round_trip = RoundTrip {
        start: &|folder| ember_trail(config()?.user_folder(folder).start_scene(PLAY)).headless(),
        stage: &stage,
        keys: &[
            (Key::Left, [2, 25]),
            (Key::Right, [2, 25]),
            (Key::Space, [6, 8]),
        ],
        view: |ctx| {
            let Progress {
                embers,
                stomps,
                falls,
                ..
            } = *ctx.state.get();
            View {
                counts: vec![
                    ctx.world.len(),
                    embers as usize,
                    stomps as usize,
                    falls as usize,
                ],
                places: [places::<Platformer>(ctx), places::<shuttle::Shuttle>(ctx)].concat(),
            }
        },
        camera_tolerance: 3.0,
    };
    round_trip.check(1)
}

#[test]
fn a_pit_sends_the_fox_to_the_start_and_later_to_the_checkpoint() -> Result {
    let mut bot = started(config()?)?;
    walk_past(&mut bot, 36.0)?;
    assert!(bot.follow(&[Step::Fly(38.0)]).is_err());
    wait_for_another_try(&mut bot)?;
    assert!(bot.fox()?.place.distance(START) < 1.0);

    walk_past(&mut bot, 62.0)?;
    assert!(bot.follow(&[Step::Fly(56.5)]).is_err());
    let embers = progress(&mut bot).embers;
    wait_for_another_try(&mut bot)?;
    let (fox, after) = (bot.fox()?, progress(&mut bot));
    assert!(fox.place.distance(FIRST_LAMP) < 1.0);
    assert_eq!((fox.hearts, after.falls, after.embers), (3, 2, embers));
    Ok(())
}

#[test]
fn spikes_take_one_heart_at_a_time_until_the_fox_is_lost() -> Result {
    let mut bot = started(config()?)?;
    walk_past(&mut bot, 84.0)?;
    bot.follow(&[Step::Fly(87.0)])?;
    let mut seen = vec![bot.fox()?.hearts];
    for _ in 0..240 {
        bot.game.step()?;
        let fox = bot.fox()?;
        seen.push(fox.hearts);
        if fox.mood == Mood::Lost {
            break;
        }
    }
    seen.dedup();
    assert_eq!(seen, [2, 1, 0]);
    wait_for_another_try(&mut bot)?;
    assert!(bot.fox()?.place.distance(FIRST_LAMP) < 1.0);
    Ok(())
}

#[test]
fn walking_into_a_beetle_costs_a_heart() -> Result {
    let mut bot = started(config()?)?;
    walk_past(&mut bot, 36.0)?;
    bot.follow(&[Step::Leap(40.5)])?;
    bot.game.press(Key::Right);
    bot.game.steps(90)?;
    assert_eq!((bot.fox()?.hearts, progress(&mut bot).stomps), (2, 0));
    Ok(())
}

#[test]
fn pausing_holds_a_jump_and_the_clock() -> Result {
    let mut bot = started(config()?)?;
    bot.tap(Key::Space)?;
    bot.tap(Key::Escape)?;
    assert_eq!(scene(&mut bot), Some(PAUSE));
    let held = (bot.fox()?.place, progress(&mut bot).seconds);
    assert!(held.0.y < START.y);
    bot.game.steps(60)?;
    assert_eq!((bot.fox()?.place, progress(&mut bot).seconds), held);

    bot.tap(Key::Escape)?;
    bot.game.steps(60)?;
    assert_eq!(scene(&mut bot), Some(PLAY));
    assert!(bot.fox()?.grounded);
    Ok(())
}

#[test]
fn a_gamepad_alone_works_the_menus_and_finishes_a_level() -> Result {
    let mut bot = Bot::new(ember_trail(config()?).headless()?, PAD);
    bot.game.connect_pad(1);
    bot.game.step()?;
    assert!(has_button(&mut bot, "New game") && !has_button(&mut bot, "Continue"));
    bot.start()?;
    let steps = bot.route()?.remove(0);
    bot.follow(&steps)?;
    assert!(!bot.game.take_rumbles().is_empty());
    wait_for_another_try(&mut bot)?;
    assert_eq!(progress(&mut bot).level, 1);

    for (button, expected) in [
        (PadButton::Start, PAUSE),
        (PadButton::DpadDown, PAUSE),
        (PadButton::South, SETTINGS),
        (PadButton::East, PAUSE),
        (PadButton::Start, PLAY),
    ] {
        bot.tap(button)?;
        assert_eq!(scene(&mut bot), Some(expected));
    }
    let before = bot.fox()?.place.x;
    bot.game.move_stick(1, Stick::Left, Vec2::X);
    bot.game.steps(30)?;
    assert!(bot.fox()?.place.x > before + 40.0);
    Ok(())
}

/// Taps the touch control of this action, or else the menu's button with this text.
fn tap_on(game: &mut Headless, name: &str) -> Result {
    let ctx = game.context();
    let (screen, button) = (ctx.window.screen(), ctx.state.get::<Ui>().find(name));
    let zoom = screen.picture().width / screen.size().x;
    let in_window =
        |area: Rect| (screen.picture().min() + area.center() * zoom) / screen.scale_factor();
    let control = ctx
        .state
        .get::<TouchControls>()
        .find(name)
        .map(Rect::center);
    let at = control
        .or(button.map(in_window))
        .ok_or_else(|| format!("no {name}"))?;
    for phase in [
        njin::input::TouchPhase::Started,
        njin::input::TouchPhase::Ended,
    ] {
        game.touch(9, phase, at);
        game.steps(2)?;
    }
    Ok(())
}

#[test]
fn touch_alone_plays_from_the_title_to_the_ending_and_replays() -> Result {
    let folder = empty_folder("touch");
    let recording = folder.join("touch.replay");
    let mut bot = Bot::new(
        ember_trail(config()?).record(&recording).headless()?,
        KEYBOARD,
    );
    bot.uses_touch = true;
    // A phone, held sideways.
    bot.game.resize(2532, 1170);
    bot.game.set_scale_factor(3.0);
    bot.game.steps(2)?;
    tap_on(&mut bot.game, "New game")?;
    bot.follow(&[])?;
    for (name, expected) in [
        ("pause", PAUSE),
        ("Settings", SETTINGS),
        ("Back", PAUSE),
        ("Resume", PLAY),
    ] {
        tap_on(&mut bot.game, name)?;
        assert_eq!(scene(&mut bot), Some(expected));
    }
    // The route is timed for a level that has just begun.
    for name in ["pause", "Save and leave"] {
        tap_on(&mut bot.game, name)?;
    }
    bot.follow(&[])?;
    for name in ["New game", "Replace"] {
        tap_on(&mut bot.game, name)?;
    }
    bot.wait_until(|ctx| ctx.scenes.current() == Some(PLAY))?;
    bot.play_levels()?;
    assert_eq!(progress(&mut bot).falls, 0);
    tap_on(&mut bot.game, "Back to the title")?;
    bot.follow(&[])?;
    bot.game.finish()?;

    let mut again = Replay::open(recording)?.play(ember_trail(config()?))?;
    assert_eq!(again.context().scenes.current(), Some(TITLE));
    Ok(std::fs::remove_dir_all(folder)?)
}

#[test]
fn every_frame_rate_gives_the_same_game() -> Result {
    let play = |fps| {
        let (app, mut rng) = (ember_trail(config()?.start_scene(PLAY)), Rng::new(5));
        njin::testing::tick_checksums(app, fps, 1200, |game| {
            if game.context().time.frame() == 0 {
                for tick in (1..1200).step_by(7) {
                    let key = *rng
                        .pick(&[Key::Right, Key::Right, Key::Space])
                        .ok_or("no keys")?;
                    game.send_on_tick(tick, InputEvent::down(key));
                    game.send_on_tick(tick + rng.range(1..40_u64), InputEvent::up(key));
                }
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
fn any_stretch_of_a_level_can_be_undone_and_played_again() -> Result {
    let mut bot = Bot::new(ember_trail(config()?).headless()?, KEYBOARD);
    bot.game.set_sync_test(7);
    bot.start()?;
    let route = bot.route()?;
    bot.follow(&route[0])?;
    bot.game.set_sync_test(1);
    bot.wait_until(|ctx| ctx.state.get::<Progress>().level == 1)?;
    bot.game.context().load(SLOT)?;
    bot.follow(&route[1][..2])
}

#[test]
fn a_new_build_comes_back_to_the_same_place_in_the_level() -> Result {
    let folder = empty_folder("live");
    let build = || ember_trail(config()?).live(&folder).headless();
    let place = |game: &mut Headless| {
        let hero = game
            .context()
            .world
            .query_filtered::<&Transform, With<hero::Hero>>();
        hero.single().map(|it| it.position).ok()
    };
    let mut bot = Bot::new(build()?, KEYBOARD);
    bot.start()?;
    walk_past(&mut bot, 62.0)?;
    let (stopped, frames) = (place(&mut bot.game), bot.game.context().time.frame());
    drop(bot);

    let mut again = build()?;
    again.step()?;
    assert!(place(&mut again).is_some_and(|it| it.x > START.x + 200.0));
    while place(&mut again)
        .zip(stopped)
        .is_some_and(|(now, then)| now.distance(then) > 0.5)
    {
        again.step()?;
        assert!(
            again.context().time.frame() < frames / 2,
            "it went elsewhere"
        );
    }
    assert!(place(&mut again).is_some());
    Ok(std::fs::remove_dir_all(folder)?)
}

/// Both players steer the one hero. This tries rollback on a level, menus, characters and saves.
#[test]
fn two_machines_play_the_same_game() -> Result {
    let keys = [Key::Right, Key::Space, Key::Left];
    let [mut game, _] = njin::testing::play_online(|| Ok(ember_trail(config()?)), &keys, 240)?;
    assert_eq!(game.context().scenes.current(), Some(PLAY));
    Ok(())
}
