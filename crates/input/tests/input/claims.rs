use crate::{assert_near, jump, marks, pad_down, platformer, tick, tilt};
use njin_core::{Vec2, vec2};
use njin_input::{InputEvent, Key, PadButton};

#[test]
fn a_claim_hides_a_button_and_its_actions_from_all_but_the_claimer() {
    let mut input = platformer();
    input.begin_frame(&[InputEvent::down(Key::Space), InputEvent::down(Key::D)]);
    input.claim(Key::Space);
    assert_eq!([jump(&input), marks(input.player(1), Key::Space)], ["", ""]);
    assert!(input.just_pressed_buttons().eq([Key::D.into()]));
    assert_eq!(marks(input.unmasked(), "jump"), "+v");
    let in_tick = tick(&mut input, |input| {
        [jump(input), marks(input.unmasked(), "jump")]
    });
    assert_eq!(in_tick, ["", "+v"]);
}

#[test]
fn a_claim_hides_edges_that_wait_for_a_tick_even_if_the_tick_comes_later() {
    let mut input = platformer();
    input.begin_frame(&[InputEvent::down(Key::Space), InputEvent::up(Key::Space)]);
    input.begin_frame(&[]);
    input.claim(Key::Space);
    input.begin_frame(&[]);
    assert_eq!(tick(&mut input, jump), "");
}

#[test]
fn a_claimed_press_stays_hidden_through_its_release_and_the_next_press_counts() {
    let mut input = platformer();
    input.begin_frame(&[InputEvent::down(Key::Space)]);
    input.claim(Key::Space);
    for (events, expected) in [
        (vec![], ""),
        (vec![InputEvent::up(Key::Space)], ""),
        (vec![InputEvent::down(Key::Space)], "+v"),
    ] {
        input.begin_frame(&events);
        assert_eq!([jump(&input), tick(&mut input, jump)], [expected; 2]);
    }
}

#[test]
fn a_claim_on_a_button_that_was_already_held_lasts_one_frame() {
    let mut input = platformer();
    input.begin_frame(&[InputEvent::down(Key::Space)]);
    input.begin_frame(&[]);
    input.claim(Key::Space);
    assert_eq!(jump(&input), "");
    input.begin_frame(&[]);
    assert_eq!(jump(&input), "v");
}

#[test]
fn an_action_still_answers_to_its_unclaimed_buttons() {
    let mut input = platformer();
    input.begin_frame(&[InputEvent::down(Key::Space)]);
    input.claim(Key::Space);
    input.begin_frame(&[InputEvent::down(Key::K)]);
    assert_eq!(jump(&input), "+v");
}

#[test]
fn claiming_an_action_hides_every_players_buttons_and_a_slight_tilt() {
    let mut input = platformer();
    input.begin_frame(&[
        InputEvent::down(Key::D),
        pad_down(2, PadButton::DpadRight),
        tilt(3, 0.32, 0.0),
    ]);
    input.claim("move_right");
    assert!(!input.is_down(Key::D) && !input.is_down(PadButton::DpadRight));
    assert_eq!(input.axis2("move"), Vec2::ZERO);
    assert_near(input.unmasked().player(3).axis2("move"), 0.2, 0.0);
}

#[test]
fn claiming_the_keyboard_hides_keys_and_text_but_not_pads_or_the_wheel() {
    let mut input = platformer();
    input.begin_frame(&[
        InputEvent::down(Key::W),
        InputEvent::Text('w'),
        InputEvent::Wheel(Vec2::Y),
        pad_down(1, PadButton::South),
    ]);
    input.claim_keyboard();
    assert_eq!(
        (input.axis2("move"), input.text(), input.wheel()),
        (Vec2::ZERO, "", Vec2::Y)
    );
    assert!(input.just_pressed("jump"));
}

#[test]
fn claimed_wheel_and_text_never_reach_a_tick_but_later_ones_do() {
    let mut input = platformer();
    input.begin_frame(&[InputEvent::Wheel(Vec2::Y), InputEvent::Text('a')]);
    input.claim_wheel();
    input.claim_text();
    assert_eq!((input.wheel(), input.text()), (Vec2::ZERO, ""));
    assert_eq!(
        (input.unmasked().wheel(), input.unmasked().text()),
        (Vec2::Y, "a")
    );
    input.begin_frame(&[InputEvent::Wheel(Vec2::X), InputEvent::Text('b')]);
    input.begin_tick();
    assert_eq!((input.wheel(), input.text()), (Vec2::X, "b"));
    assert_eq!(
        (input.unmasked().wheel(), input.unmasked().text()),
        (vec2(1.0, 1.0), "ab")
    );
}
