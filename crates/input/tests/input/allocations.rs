use crate::tick;
use njin_core::vec2;
use njin_input::{Input, InputEvent, Key, MouseButton, Rumble, TouchPhase};

#[test]
fn a_steady_frame_allocates_nothing() {
    let events = [
        InputEvent::down(Key::A),
        InputEvent::Text('ñ'),
        InputEvent::up(Key::A),
        InputEvent::down(MouseButton::Left),
        InputEvent::CursorMoved(vec2(3.0, 4.0)),
        InputEvent::Wheel(vec2(0.0, 1.0)),
        InputEvent::FocusLost,
    ];
    let mut input = Input::new();
    let mut frame = || {
        input.begin_frame(&events);
        assert_eq!(
            tick(&mut input, |input| input.just_pressed_buttons().count()),
            2
        );
    };
    assert_ne!(allocation_counter::measure(&mut frame).count_total, 0);
    assert_eq!(
        allocation_counter::measure(|| (0..100).for_each(|_| frame())).count_total,
        0
    );
}

#[test]
fn actions_claims_pads_and_touches_allocate_nothing_in_a_steady_frame() {
    let touch = |phase| InputEvent::Touch {
        id: 0,
        phase,
        position: vec2(1.0, 1.0),
    };
    let events = [
        crate::tilt(2, 1.0, 0.0),
        touch(TouchPhase::Started),
        touch(TouchPhase::Ended),
        InputEvent::down(Key::Space),
        InputEvent::up(Key::Space),
    ];
    let mut input = crate::platformer();
    input.set_bindings(1, "move_up", [Key::I]);
    let mut frame = || {
        input.begin_frame(&events);
        input.claim("jump");
        input.rumble(1, Rumble::new(1.0, 0.1));
        assert!(!input.just_pressed("jump") && input.take_rumbles().count() == 1);
        assert_eq!(tick(&mut input, |input| input.axis2("move").x), 1.0);
    };
    frame();
    let counted = allocation_counter::measure(|| (0..100).for_each(|_| frame()));
    assert_eq!(counted.count_total, 0);
}
