use crate::tick;
use njin_core::vec2;
use njin_input::{Input, InputEvent, Key, MouseButton};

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
