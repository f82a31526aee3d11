use crate::{after_frame, tick};
use njin_core::{Vec2, vec2};
use njin_input::{Input, InputEvent, Key};

fn three_ticks_see_space(input: &mut Input) -> [bool; 3] {
    [(); 3].map(|()| tick(input, |input| input.just_pressed(Key::Space)))
}

#[test]
fn a_press_in_a_frame_with_no_tick_reaches_exactly_one_later_tick() {
    let mut input = after_frame(&[InputEvent::down(Key::Space)]);
    assert!(input.just_pressed(Key::Space));
    input.begin_frame(&[]);
    assert_eq!(three_ticks_see_space(&mut input), [true, false, false]);
    assert!(!input.just_pressed(Key::Space));
}

#[test]
fn a_press_in_a_frame_with_three_ticks_reaches_the_first_tick_and_the_frame() {
    let mut input = after_frame(&[InputEvent::down(Key::Space)]);
    assert_eq!(three_ticks_see_space(&mut input), [true, false, false]);
    assert!(input.just_pressed(Key::Space));
}

#[test]
fn a_tick_reports_motion_wheel_and_text_since_the_previous_tick() {
    let mut input = after_frame(&[InputEvent::CursorMoved(Vec2::ZERO)]);
    for (x, character) in [(3.0, 'o'), (10.0, 'k')] {
        input.begin_frame(&[
            InputEvent::CursorMoved(vec2(x, 0.0)),
            InputEvent::Wheel(Vec2::Y),
            InputEvent::Text(character),
        ]);
    }
    let look = |input: &Input| {
        (
            input.cursor_delta().x,
            input.wheel().y,
            input.text().to_owned(),
        )
    };
    assert_eq!(tick(&mut input, look), (10.0, 2.0, "ok".into()));
    assert_eq!(tick(&mut input, look), (0.0, 0.0, String::new()));
    assert_eq!(look(&input), (7.0, 1.0, "k".into()));
}

#[test]
fn hit_stop_keeps_a_tap_for_the_next_tick() {
    let mut input = after_frame(&[InputEvent::down(Key::Space), InputEvent::up(Key::Space)]);
    (0..30).for_each(|_| input.begin_frame(&[]));
    input.begin_tick();
    assert!(input.just_pressed(Key::Space) && input.just_released(Key::Space));
    assert!(!input.is_down(Key::Space));
}

#[test]
fn a_pause_or_scene_switch_discards_waiting_edges_but_not_held_keys() {
    let mut input = after_frame(&[InputEvent::down(Key::Space), InputEvent::Wheel(Vec2::Y)]);
    input.discard_tick_edges();
    input.begin_frame(&[InputEvent::down(Key::A)]);
    input.begin_tick();
    assert!(input.is_down(Key::Space) && !input.just_pressed(Key::Space));
    assert_eq!(input.wheel(), Vec2::ZERO);
    assert!(input.just_pressed(Key::A));
}

#[test]
fn a_tick_that_never_ended_does_not_leak_into_the_next_frame() {
    let mut input = after_frame(&[InputEvent::down(Key::Space)]);
    input.begin_tick();
    input.begin_frame(&[]);
    assert!(!input.just_pressed(Key::Space));
    assert_eq!(three_ticks_see_space(&mut input), [false; 3]);
}
