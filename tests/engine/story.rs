//! The game's conversation, its box, and cutscenes.

use crate::support::*;
use njin::input::TouchPhase;
use njin::prelude::*;
use njin::story::{Property, Talk};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

const INK: &str = "EXTERNAL pay()\nINCLUDE parts/inn.ink";
const INN: &str = "== inn\nWelcome. #speaker:Mira\nA room?\n+ [Yes]\n  That makes {pay()}.\n  Sleep well.\n+ [No]\n- -> END";

#[derive(Clone, Default, Serialize, Deserialize)]
struct Paid(i32);

fn inn(config: Config) -> App {
    let app = app(config.size(480, 270).start_scene("inn"), |systems| {
        systems.register_state::<Paid>("Paid");
        systems.snapshot_state::<Paid>();
        systems.add(Phase::Startup, |ctx| ctx.state.insert(Paid(0)));
        systems.story_function("pay", |ctx, _| {
            ctx.state.get_mut::<Paid>().0 += 5;
            Ok(ctx.state.get::<Paid>().0)
        });
        systems.story_function("autosave", |ctx, _| {
            ctx.dialogue("story.ink")?.set_variable("saved", true)?;
            ctx.save("auto")
        });
        systems.sequence_condition("paid", |ctx| ctx.state.get::<Paid>().0 > 0);
        systems
            .on_event(|ctx: &mut Context, _: &SequenceEvent| ctx.state.get_mut::<Paid>().0 += 100);
        systems.on_enter("inn", |ctx| {
            let hero = ctx.world.spawn((
                Transform::IDENTITY,
                square(4.0, RED),
                Name("hero".into()),
                Saved,
            ));
            ctx.world.spawn((Camera::default(), Follow::new(hero)));
        });
        systems.add(Phase::Update, |ctx: &mut Context| {
            match ctx.input.just_pressed(Key::T) {
                true => ctx.talk("story.ink", "inn"),
                false => Ok(()),
            }
        });
    });
    app.register(DialogueBox::new().module())
}

fn files() -> (TempDir, Config) {
    with_files(&[("story.ink", INK), ("parts/inn.ink", INN)])
}

fn line(ctx: &mut Context) -> String {
    ctx.state
        .get::<Talk>()
        .line()
        .map_or("", |line| &line.text)
        .into()
}

fn paid(game: &mut Headless) -> i32 {
    game.context().state.get::<Paid>().0
}

#[test]
fn the_box_works_by_key_pad_mouse_and_touch() -> Result {
    let presses: [fn(&mut Headless, &str); 4] = [
        |game, _| tap(game, Key::Enter),
        |game, _| tap(game, PadButton::South),
        click,
        |game, text| {
            let point = game
                .context()
                .state
                .get::<Ui>()
                .find(text)
                .unwrap()
                .center();
            for phase in [TouchPhase::Started, TouchPhase::Ended] {
                game.touch(1, phase, point);
                game.steps(2).unwrap();
            }
        },
    ];
    let (_folder, config) = files();
    for press in presses {
        let mut game = inn(config.clone()).headless()?;
        tap(&mut game, Key::T);
        // The first press on a line shows all of it.
        for (text, expected) in [
            ("Next", "Welcome."),
            ("Next", "A room?"),
            ("Next", "A room?"),
            ("Yes", "That makes 5."),
        ] {
            press(&mut game, text);
            assert_eq!(line(game.context()), expected);
        }
    }
    Ok(())
}

#[test]
fn skipping_stops_at_a_choice_and_the_history_has_what_was_skipped() -> Result {
    let (_folder, config) = files();
    let mut game = inn(config).headless()?;
    for key in [Key::T, Key::Escape, Key::Escape, Key::H] {
        tap(&mut game, key);
    }
    assert_eq!(line(game.context()), "A room?");
    assert!(
        ["Mira", "Welcome."]
            .iter()
            .all(|it| game.context().state.get::<Ui>().find(it).is_some())
    );
    for key in [Key::Escape, Key::Enter, Key::Escape] {
        tap(&mut game, key);
    }
    assert!(!game.context().is_talking());
    assert_eq!(paid(&mut game), 5);
    Ok(())
}

#[test]
fn a_conversation_is_saved_rewound_and_replayed_halfway() -> Result {
    let (folder, config) = files();
    let path = folder.path().join("talk.replay");
    let mut recorded = inn(config.clone()).record(&path).headless()?;
    for key in [Key::T, Key::Escape, Key::Enter] {
        tap(&mut recorded, key);
    }
    recorded.finish()?;
    assert_eq!(
        line(Replay::open(&path)?.play(inn(config.clone()))?.context()),
        "That makes 5."
    );

    let mut game = inn(config.clone()).headless()?;
    tap(&mut game, Key::T);
    tap(&mut game, Key::Escape);
    let choosing = game.snapshot()?;
    for _ in 0..2 {
        game.restore(&choosing)?;
        tap(&mut game, Key::Enter);
        assert_eq!(line(game.context()), "That makes 5.");
    }
    game.context().save("slot")?;

    let mut later = inn(config).headless()?;
    later.context().load("slot")?;
    later.step()?;
    assert_eq!(
        (line(later.context()), paid(&mut later)),
        ("That makes 5.".into(), 5)
    );
    later.context().next_line()?;
    assert_eq!(line(later.context()), "Sleep well.");
    Ok(())
}

#[test]
fn an_edit_to_an_included_file_is_shown_and_a_mistake_names_its_line() -> Result {
    let (folder, config) = files();
    let (mut game, file) = (
        inn(config.hot_reload(true)).headless()?,
        folder.path().join("assets/parts/inn.ink"),
    );
    tap(&mut game, Key::T);
    std::fs::write(&file, INN.replace("Welcome", "Come in"))?;
    step_until(&mut game, |ctx| line(ctx) == "Come in.");
    std::fs::write(&file, INN.replace("[No]", "[No"))?;
    step_until(&mut game, |ctx| {
        ctx.assets
            .reload_errors()
            .any(|it| it.to_string().contains("parts/inn.ink:7"))
    });
    assert_eq!(line(game.context()), "Come in.");
    Ok(())
}

fn cutscene(config: &Config) -> Result<Headless> {
    let mut game = inn(config.clone()).headless()?;
    let ctx = game.context();
    let hero = ctx.find_entity("hero").ok_or("no hero")?;
    let scene = Sequence::new()
        .together([
            Sequence::new()
                .walk(hero, [vec2(30.0, 0.0), vec2(30.0, 30.0)], 60.0)
                .send("arrived"),
            Sequence::new()
                .camera_to(vec2(200.0, 0.0), 0.5)
                .fade_out(0.2)
                .fade_in(0.2),
        ])
        .tween(hero, Property::Tint(Color::GREEN), 0.3, Ease::QuadOut)
        .say("Mira", "Hello.")
        .wait_until("paid")
        .camera_back(0.2)
        .wait(0.2)
        .send("done");
    ctx.play_sequence(scene);
    Ok(game)
}

/// Plays it to its end, and returns what it has changed.
fn outcome(game: &mut Headless) -> Result<(Vec2, Color, i32, bool)> {
    for _ in 0..200 {
        game.step()?;
        game.context().next_line()?;
    }
    let (paid, ctx) = (paid(game), game.context());
    assert!(!ctx.is_in_sequence());
    let hero = ctx.find_entity("hero").ok_or("no hero")?;
    let follows = ctx.world.query::<&Follow>().single()?.target == hero;
    let drawn = ctx.world.query::<(&Transform, &Sprite)>();
    let (at, sprite) = drawn.single()?;
    Ok((at.position, sprite.tint, paid, follows))
}

#[test]
fn a_cutscene_ends_alike_when_watched_skipped_loaded_or_rewound() -> Result {
    let (_folder, config) = files();
    let expected = (vec2(30.0, 30.0), Color::GREEN, 200, true);
    for frames in [0, 1, 20, 40, 61, 70, 100] {
        let mut game = cutscene(&config)?;
        game.steps(frames)?;
        let snapshot = game.snapshot()?;
        game.context().save("slot")?;
        assert_eq!(outcome(&mut game)?, expected, "watched");
        game.restore(&snapshot)?;
        game.context().skip_sequences();
        game.steps(6)?;
        assert!(!game.context().is_in_sequence());
        assert_eq!(outcome(&mut game)?, expected, "skipped after {frames}");
        game.context().load("slot")?;
        assert_eq!(outcome(&mut game)?, expected, "loaded after {frames}");
    }
    Ok(())
}

#[test]
fn a_cutscene_walks_at_its_speed_and_fades_the_world() -> Result {
    let (_folder, config) = files();
    let mut game = cutscene(&config)?;
    game.steps(42)?;
    assert_eq!(bounds(&mut game, RED), None);
    let hero = game
        .context()
        .world
        .query_filtered::<&Transform, With<Sprite>>()
        .single()?
        .position;
    assert_near(hero, vec2(30.0, 12.0));
    game.steps(16)?;
    // The camera has all but arrived.
    let [left, top, ..] = bounds(&mut game, RED).ok_or("it is still dark")?;
    assert!(left.abs_diff(68) <= 2 && top == 161, "{left}, {top}");
    Ok(())
}

#[test]
fn a_story_may_save_the_game_and_an_update_keeps_what_it_has_done() -> Result {
    let ink = "EXTERNAL pay()\nEXTERNAL autosave()\nVAR saved = false\nVAR key = false\n== inn\nHi.\n~ pay()\n~ autosave()\n~ key = true\n-> END";
    let (folder, config) = with_files(&[("story.ink", ink)]);
    let mut game = inn(config.clone()).headless()?;
    tap(&mut game, Key::T);
    game.context().skip_lines()?;
    game.context().load("auto")?;
    game.step()?;
    game.context().skip_lines()?;
    assert_eq!(paid(&mut game), 5);
    game.context().save("after")?;

    std::fs::write(
        folder.path().join("assets/story.ink"),
        ink.replace("Hi.", "A.\nB.\nC.\nD."),
    )?;
    let mut updated = inn(config).headless()?;
    updated.context().load("after")?;
    updated.step()?;
    for name in ["saved", "key"] {
        assert!(
            updated
                .context()
                .dialogue("story.ink")?
                .variable(name)?
                .is_true(),
            "{name}"
        );
    }
    Ok(())
}

#[test]
fn overlapping_cutscenes_give_the_camera_back_and_a_fade_outlasts_its_last_event() -> Result {
    let (_folder, config) = files();
    let mut game = inn(config).headless()?;
    let ctx = game.context();
    ctx.play_sequence(Sequence::new().camera_to(Vec2::ONE, 0.1));
    ctx.play_sequence(
        Sequence::new()
            .camera_to(Vec2::X, 0.2)
            .fade_out(0.1)
            .send("leave"),
    );
    step_until(&mut game, |ctx| ctx.state.get::<Paid>().0 > 0);
    assert_eq!(bounds(&mut game, RED), None);
    game.step()?;
    let hero = game.context().find_entity("hero");
    assert_eq!(
        Some(game.context().world.query::<&Follow>().single()?.target),
        hero
    );
    Ok(())
}
