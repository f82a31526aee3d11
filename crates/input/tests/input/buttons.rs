use crate::{after_frame, tick};
use njin_core::vec2;
use njin_input::{Button, Input, InputEvent, Key, MouseButton};

const KEY_AND_MOUSE: [Button; 2] = [Button::Key(Key::A), Button::Mouse(MouseButton::Left)];

/// Down, just pressed, just released.
fn state(input: &Input, button: Button) -> (bool, bool, bool) {
    (
        input.is_down(button),
        input.just_pressed(button),
        input.just_released(button),
    )
}

#[test]
fn the_snapshot_does_not_change_during_a_frame() {
    let mut input = after_frame(&[
        InputEvent::down(Key::A),
        InputEvent::Text('a'),
        InputEvent::CursorMoved(vec2(1.0, 1.0)),
        InputEvent::CursorMoved(vec2(4.0, 5.0)),
        InputEvent::Wheel(vec2(0.0, 1.0)),
    ]);
    for _ in 0..3 {
        assert_eq!(state(&input, Key::A.into()), (true, true, false));
        assert_eq!(input.text(), "a");
        assert_eq!(input.cursor(), Some(vec2(4.0, 5.0)));
        assert_eq!(input.cursor_delta(), vec2(3.0, 4.0));
        assert_eq!(input.wheel(), vec2(0.0, 1.0));

        tick(&mut input, |_| ());
        input.discard_tick_edges();
        input.set_cursor_mapping(vec2(10.0, 10.0), 2.0);
    }
}

#[test]
fn is_down_is_true_on_the_frame_of_the_press_and_edges_last_one_frame() {
    for button in KEY_AND_MOUSE {
        let mut input = after_frame(&[InputEvent::down(button)]);
        assert_eq!(state(&input, button), (true, true, false));
        input.begin_frame(&[]);
        assert_eq!(state(&input, button), (true, false, false));
        input.begin_frame(&[InputEvent::up(button)]);
        assert_eq!(state(&input, button), (false, false, true));
        input.begin_frame(&[]);
        assert_eq!(state(&input, button), (false, false, false));
    }
}

#[test]
fn a_press_and_release_within_one_frame_reports_both_edges() {
    for button in KEY_AND_MOUSE {
        let input = after_frame(&[InputEvent::down(button), InputEvent::up(button)]);
        assert_eq!(state(&input, button), (false, true, true));
    }
}

#[test]
fn a_release_and_press_of_a_held_button_reports_both_edges_and_stays_down() {
    for button in KEY_AND_MOUSE {
        let mut input = after_frame(&[InputEvent::down(button)]);
        input.begin_frame(&[InputEvent::up(button), InputEvent::down(button)]);
        assert_eq!(state(&input, button), (true, true, true));
    }
}

#[test]
fn key_repeat_makes_no_edge() {
    let mut input = after_frame(&[InputEvent::down(Key::A)]);
    input.begin_frame(&[InputEvent::down(Key::A)]);
    assert_eq!(state(&input, Key::A.into()), (true, false, false));
}

#[test]
fn a_held_key_repeats_for_its_action_and_for_one_tick_without_an_edge() {
    let mut input = after_frame(&[InputEvent::down(Key::A)]);
    input.add_action("left").bind(Key::A);
    assert!(input.just_pressed_or_repeated(Key::A));
    input.discard_tick_edges();
    input.begin_frame(&[Key::A, Key::B].map(InputEvent::KeyRepeated));
    assert_eq!(state(&input, Key::A.into()), (true, false, false));
    assert!(input.just_pressed_or_repeated("left"));
    assert!(!input.just_pressed_or_repeated(Key::B), "it is not held");
    input.begin_frame(&[]);
    assert!(!input.just_pressed_or_repeated(Key::A));
    for tick in 0..2 {
        input.begin_tick();
        assert_eq!(input.just_pressed_or_repeated(Key::A), tick == 0);
        input.end_tick();
    }
}

#[test]
fn a_claim_hides_repeats_and_a_claimed_press_hides_all_that_follow_it() {
    let mut input = after_frame(&[InputEvent::down(Key::A)]);
    input.begin_frame(&[InputEvent::KeyRepeated(Key::A), InputEvent::down(Key::B)]);
    input.claim_keyboard();
    assert!(!input.just_pressed_or_repeated(Key::A));
    assert!(input.unmasked().just_pressed_or_repeated(Key::A));
    input.begin_frame(&[Key::A, Key::B].map(InputEvent::KeyRepeated));
    assert!(input.just_pressed_or_repeated(Key::A));
    assert!(!input.just_pressed_or_repeated(Key::B));
}

#[test]
fn releasing_a_button_that_is_up_makes_no_edge() {
    assert!(!after_frame(&[InputEvent::up(Key::A)]).just_released(Key::A));
}

#[test]
fn losing_focus_releases_everything_with_one_edge_each() {
    let held = [
        Key::LeftAlt.into(),
        Key::D.into(),
        Button::Mouse(MouseButton::Left),
    ];
    let mut input = after_frame(&held.map(InputEvent::down));
    tick(&mut input, |_| ());

    input.begin_frame(&[InputEvent::FocusLost]);
    let states = |input: &Input| held.map(|button| state(input, button));
    assert_eq!(states(&input), [(false, false, true); 3]);
    assert_eq!(tick(&mut input, states), [(false, false, true); 3]);

    input.begin_frame(&[InputEvent::up(MouseButton::Left), InputEvent::FocusLost]);
    assert_eq!(states(&input), [(false, false, false); 3]);
    assert_eq!(tick(&mut input, states), [(false, false, false); 3]);
}

#[test]
fn pressed_buttons_are_listed_once_each_in_the_order_pressed() {
    let input = after_frame(&[
        InputEvent::down(Key::Z),
        InputEvent::down(MouseButton::Other(9)),
        InputEvent::up(Key::Z),
        InputEvent::down(Key::A),
        InputEvent::down(Key::Z),
    ]);
    let pressed: Vec<_> = input.just_pressed_buttons().collect();
    assert_eq!(
        pressed,
        [Key::Z.into(), MouseButton::Other(9).into(), Key::A.into()]
    );
    assert!(input.is_down(MouseButton::Other(9)) && !input.is_down(MouseButton::Other(8)));
}

#[test]
fn text_keeps_its_order_and_lasts_one_frame() {
    let typed: Vec<_> = "Việt 日本".chars().map(InputEvent::Text).collect();
    let mut input = after_frame(&typed);
    assert_eq!(input.text(), "Việt 日本");
    input.begin_frame(&[]);
    assert_eq!(input.text(), "");
}
