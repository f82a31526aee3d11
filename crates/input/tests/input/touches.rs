use crate::{after_frame, tick};
use njin_core::vec2;
use njin_input::TouchPhase::{self, Ended, Moved, Started};
use njin_input::{Input, InputEvent, Touch};

fn touch(id: u64, phase: TouchPhase, x: f32) -> InputEvent {
    InputEvent::Touch {
        id,
        phase,
        position: vec2(x, 0.0),
    }
}

/// Each as `id@x/motion`, then `+` if it started, `-` if it ended and `!` if it was cancelled.
fn fingers(input: &Input) -> Vec<String> {
    let describe = |touch: Touch| {
        let flags = "+-!"
            .chars()
            .zip([touch.just_started, touch.just_ended, touch.cancelled]);
        let marks: String = flags.filter_map(|(mark, on)| on.then_some(mark)).collect();
        format!("{}@{}/{}{marks}", touch.id, touch.position.x, touch.delta.x)
    };
    input.touches().map(describe).collect()
}

#[test]
fn fingers_are_followed_apart_and_losing_focus_cancels_them() {
    let mut input = after_frame(&[
        touch(7, Started, 1.0),
        touch(3, Started, 50.0),
        touch(4, Started, f32::NAN),
    ]);
    assert_eq!(fingers(&input), ["7@1/0+", "3@50/0+"]);
    input.begin_frame(&[touch(3, Moved, 45.0), touch(7, Ended, 2.0)]);
    assert_eq!(fingers(&input), ["7@2/1-", "3@45/-5"]);
    input.begin_frame(&[InputEvent::FocusLost]);
    assert_eq!(fingers(&input), ["3@45/0-!"]);
    input.begin_frame(&[touch(3, Moved, 9.0)]);
    assert_eq!(input.touches().count(), 0);
}

#[test]
fn exactly_one_tick_sees_a_tap_even_if_its_id_is_used_again() {
    let mut input = after_frame(&[touch(0, Started, 1.0), touch(0, Moved, 2.0)]);
    input.begin_frame(&[touch(0, Ended, 4.0), touch(0, Started, 30.0)]);
    input.begin_frame(&[touch(0, Moved, 32.0)]);
    assert_eq!(tick(&mut input, fingers), ["0@4/3+-", "0@32/2+"]);
    assert_eq!(tick(&mut input, fingers), ["0@32/0"]);
}

#[test]
fn touches_are_in_virtual_pixels() {
    let mut input = Input::new();
    input.set_cursor_mapping(vec2(20.0, 0.0), 3.0);
    input.begin_frame(&[touch(0, Started, 50.0), touch(0, Moved, 56.0)]);
    assert_eq!(fingers(&input), ["0@12/2+"]);
    assert_eq!(input.touches().next().unwrap().start.x, 10.0);
}

#[test]
fn a_claimed_finger_is_hidden_until_it_has_lifted() {
    let mut input = after_frame(&[touch(0, Started, 1.0)]);
    input.claim_touch(0);
    input.begin_frame(&[touch(0, Ended, 1.0), touch(0, Started, 5.0)]);
    assert_eq!(fingers(&input), ["0@5/0+"]);
    assert_eq!(tick(&mut input, fingers), ["0@5/0+"]);
    assert_eq!(input.unmasked().touches().count(), 2);
}
