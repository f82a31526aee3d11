//! What reaches the inspector, and what is left for the game.

use super::*;
use crate::support::Log;
use njin::input::{InputEvent, TouchPhase};
use njin::replay::ReplayApp;

/// A game that notes all the input that it sees, in frames and in ticks.
fn watched() -> (Headless, Log) {
    let log = Log::default();
    let shared = log.clone();
    let watch = move |ctx: &mut Context| {
        let input = &ctx.input;
        let seen = [
            ("press", input.just_pressed(MouseButton::Left)),
            ("release", input.just_released(MouseButton::Left)),
            ("wheel", input.wheel() != Vec2::ZERO),
            ("touch", input.touches().count() > 0),
            ("key", input.just_pressed_or_repeated(Key::W)),
            ("text", !input.text().is_empty()),
            ("composing", !input.composing_text().is_empty()),
        ];
        for (word, _) in seen.iter().filter(|(_, is_seen)| *is_seen) {
            shared.push(word);
        }
    };
    let game = opened(config(), |systems| {
        systems.add(Phase::PreUpdate, watch.clone());
        systems.add(Phase::FixedUpdate, watch);
    });
    (game, log)
}

const OUTSIDE: Vec2 = vec2(20.0, 20.0);

#[test]
fn a_click_on_it_does_not_reach_the_game_and_one_beside_it_does() {
    let (mut game, log) = watched();
    // The cursor arrives, presses and releases in one frame.
    let tab = find(&mut game, "Systems").center();
    game.move_cursor(tab);
    game.press(MouseButton::Left);
    game.release(MouseButton::Left);
    settle(&mut game);
    find(&mut game, "PreUpdate");
    assert_eq!(log.take(), "");
    click_at(&mut game, OUTSIDE);
    assert_eq!(log.take(), "press press release release");

    inspector(&mut game).set_open(false);
    click_at(&mut game, tab);
    assert_eq!(log.take(), "press press release release");
}

#[test]
fn a_drag_belongs_to_where_it_began() {
    let (mut game, log) = watched();
    let inside = find(&mut game, "Filter").center();
    for (from, to, seen) in [
        (OUTSIDE, inside, "press press release release"),
        (inside, OUTSIDE, ""),
    ] {
        game.move_cursor(from);
        game.press(MouseButton::Left);
        game.step().unwrap();
        game.move_cursor(to);
        game.step().unwrap();
        game.release(MouseButton::Left);
        game.step().unwrap();
        assert_eq!(log.take(), seen);
    }
}

#[test]
fn the_wheel_over_it_scrolls_it_and_not_the_game() {
    let (mut game, log) = watched();
    let numbered = (0..100).map(|number| Name(format!("n{number}.")));
    game.context().world.spawn_batch(numbered);
    settle(&mut game);
    let first = find(&mut game, "n0.").center();
    for (at, seen, stays) in [(OUTSIDE, "wheel wheel", true), (first, "", false)] {
        game.move_cursor(at);
        game.send(InputEvent::Wheel(vec2(0.0, -5.0)));
        settle(&mut game);
        assert_eq!(log.take(), seen);
        assert_eq!(try_find(&mut game, "n0.").is_some(), stays);
    }
}

#[test]
fn a_finger_works_it_unseen_by_the_game() {
    let (mut game, log) = watched();
    let tab = find(&mut game, "Systems").center();
    for phase in [TouchPhase::Started, TouchPhase::Ended] {
        game.touch(3, phase, tab);
        game.step().unwrap();
    }
    settle(&mut game);
    find(&mut game, "PreUpdate");
    assert_eq!(log.take(), "");
}

#[test]
fn the_game_has_the_keyboard_except_while_a_field_has_the_focus() {
    let (mut game, log) = watched();
    let type_w = |game: &mut Headless| {
        game.type_text("w");
        tap(game, Key::W);
        log.take()
    };
    tap(&mut game, Key::Tab);
    assert_eq!(type_w(&mut game), "key text key text");
    click(&mut game, "Filter");
    assert_eq!(type_w(&mut game), "");
    tap(&mut game, Key::Enter);
    assert_eq!(type_w(&mut game), "key text key text");

    click(&mut game, "w");
    tap(&mut game, Key::F10);
    tap(&mut game, Key::F10);
    assert_eq!(type_w(&mut game), "key text key text");
}

#[test]
fn keys_repeat_and_keep_their_order_with_text_within_a_frame() {
    let (mut game, _) = watched();
    click(&mut game, "Filter");
    game.type_text("abcde");
    game.press(Key::Backspace);
    game.send(InputEvent::KeyRepeated(Key::Backspace));
    game.send(InputEvent::KeyRepeated(Key::Backspace));
    game.release(Key::Backspace);
    game.type_text("z");
    settle(&mut game);
    with_control(&mut game, Key::A);
    with_control(&mut game, Key::X);
    with_control(&mut game, Key::V);
    with_control(&mut game, Key::V);
    assert!(texts(&mut game).contains(&"abzabz".into()));
}

#[test]
fn an_input_method_composes_at_the_caret_only_in_a_field() {
    let (mut game, log) = watched();
    game.context().window.set_virtual_size(Some(uvec2(64, 36)));
    settle(&mut game);
    assert_eq!(game.context().input.requested_ime(), None);
    let field = find(&mut game, "Filter");
    click(&mut game, "Filter");
    let caret = game.context().input.requested_ime().unwrap();
    assert!(field.grown(6.0).contains(caret.center()), "{caret:?}");

    game.compose_text("Vie");
    settle(&mut game);
    find(&mut game, "Vie");
    game.compose_text("");
    game.type_text("Việt");
    settle(&mut game);
    assert!(texts(&mut game).contains(&"Việt".into()));
    assert_eq!(log.take(), "");
}

#[test]
fn it_stays_closed_while_a_game_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let app = njin::create(config().size(640, 480)).record(folder.path().join("run"));
    let mut game = app.headless().unwrap();
    inspector(&mut game).set_enabled(true);
    tap(&mut game, Key::F10);
    assert!(texts(&mut game).is_empty());
    inspector(&mut game).set_open(true);
    settle(&mut game);
    assert!(!inspector(&mut game).is_open() && texts(&mut game).is_empty());
}
