use crate::after_frame;
use njin_core::{Vec2, vec2};
use njin_input::{Input, InputEvent};

fn moved(x: f32, y: f32) -> InputEvent {
    InputEvent::CursorMoved(vec2(x, y))
}

#[test]
fn there_is_no_cursor_outside_the_window_and_entering_is_no_motion() {
    let mut input = Input::new();
    for position in [vec2(700.0, 10.0), vec2(0.0, 500.0)] {
        assert_eq!(input.cursor(), None);
        input.begin_frame(&[InputEvent::CursorMoved(position)]);
        assert_eq!(input.cursor(), Some(position));
        assert_eq!(input.cursor_delta(), Vec2::ZERO);
        input.begin_frame(&[InputEvent::CursorLeft]);
    }
}

#[test]
fn motion_and_wheel_add_up_within_a_frame_and_reset_after_it() {
    let mut input = after_frame(&[moved(10.0, 10.0)]);
    input.begin_frame(&[
        moved(20.0, 10.0),
        InputEvent::Wheel(vec2(0.0, 1.0)),
        moved(25.0, 7.0),
        InputEvent::Wheel(vec2(-0.5, 1.0)),
    ]);
    assert_eq!(
        (input.cursor_delta(), input.wheel()),
        (vec2(15.0, -3.0), vec2(-0.5, 2.0))
    );
    input.begin_frame(&[]);
    assert_eq!(
        (input.cursor_delta(), input.wheel()),
        (Vec2::ZERO, Vec2::ZERO)
    );
    assert_eq!(input.cursor(), Some(vec2(25.0, 7.0)));
}

#[test]
fn a_letterboxed_cursor_and_its_motion_are_in_virtual_pixels() {
    let mut input = Input::new();
    input.set_cursor_mapping(vec2(20.0, 230.0), 3.0);
    input.begin_frame(&[moved(500.0, 500.0)]);
    assert_eq!(input.cursor(), Some(vec2(160.0, 90.0)));
    input.begin_frame(&[moved(500.0, 200.0)]);
    assert_eq!(input.cursor(), Some(vec2(160.0, -10.0)), "over the top bar");
    assert_eq!(input.cursor_delta(), vec2(0.0, -100.0));
}

#[test]
fn a_still_cursor_is_mapped_anew_and_makes_no_motion() {
    let mut input = after_frame(&[moved(100.0, 60.0)]);
    input.set_cursor_mapping(vec2(20.0, 0.0), 2.0);
    input.begin_frame(&[]);
    assert_eq!(input.cursor(), Some(vec2(40.0, 30.0)));
    assert_eq!(input.cursor_delta(), Vec2::ZERO);
}

#[test]
fn the_mapping_of_a_zero_size_window_leaves_the_last_one_in_place() {
    let mut input = after_frame(&[moved(100.0, 60.0)]);
    input.set_cursor_mapping(Vec2::ZERO, 2.0);
    for (offset, scale) in [
        (0.0, 0.0),
        (0.0, -1.0),
        (0.0, f32::NAN),
        (0.0, f32::INFINITY),
        (f32::NAN, 1.0),
    ] {
        input.set_cursor_mapping(Vec2::splat(offset), scale);
        input.begin_frame(&[]);
        assert_eq!(input.cursor(), Some(vec2(50.0, 30.0)));
    }
}

#[test]
fn positions_and_wheel_turns_that_are_not_finite_are_ignored() {
    let input = after_frame(&[
        moved(1.0, 2.0),
        moved(f32::NAN, 0.0),
        InputEvent::Wheel(Vec2::INFINITY),
    ]);
    assert_eq!(input.cursor(), Some(vec2(1.0, 2.0)));
    assert_eq!(
        (input.cursor_delta(), input.wheel()),
        (Vec2::ZERO, Vec2::ZERO)
    );
}
