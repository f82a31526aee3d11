use crate::{after_frame, assert_near, marks, pad_down, platformer, tick, tilt};
use njin_core::Vec2;
use njin_input::{Input, InputEvent, Key, PadButton, PadEvent, Rumble, Stick};

#[test]
fn the_dead_zone_is_round_and_what_lies_beyond_is_rescaled() {
    let stick = |x, y| after_frame(&[tilt(1, x, y)]).stick(Stick::Left);
    assert_eq!(stick(0.1, -0.1), Vec2::ZERO);
    // Each part is within 0.15, but the length is 0.184: 0.034 of the 0.85 that is left.
    assert_near(stick(0.1104, 0.1472), 0.024, 0.032);
    assert_near(stick(0.0, -0.575), 0.0, -0.5);
    assert_near(stick(1.0, 1.0), 0.5f32.sqrt(), 0.5f32.sqrt());
}

#[test]
fn a_stick_returns_to_exactly_zero() {
    let mut input = Input::new();
    input.set_dead_zone(0.1);
    let at_rest = [0.5, 0.104, 0.098, 0.0].map(|x| {
        input.begin_frame(&[tilt(1, x, 0.0)]);
        input.stick(Stick::Left) == Vec2::ZERO
    });
    assert_eq!(at_rest, [false, false, true, true]);
}

#[test]
fn a_new_dead_zone_reaches_a_still_stick_in_the_next_frame() {
    let mut input = after_frame(&[tilt(1, 0.32, 0.0)]);
    input.set_dead_zone(0.4);
    assert_near(input.stick(Stick::Left), 0.2, 0.0);
    input.begin_frame(&[]);
    assert_eq!(input.stick(Stick::Left), Vec2::ZERO);
}

#[test]
fn a_trigger_runs_from_zero_to_one_and_does_not_chatter_as_a_button() {
    let mut input = Input::new();
    for (pull, value, expected) in [
        (0.45, 0.45, ""),
        (0.5, 0.5, "+v"),
        (0.45, 0.45, "v"),
        (7.0, 1.0, "v"),
        (f32::NAN, 1.0, "v"),
        (-1.0, 0.0, "-"),
    ] {
        input.begin_frame(&[InputEvent::Pad(1, PadEvent::RightTrigger(pull))]);
        assert_eq!(input.value(PadButton::RightTrigger), value);
        assert_eq!(marks(input.player(1), PadButton::RightTrigger), expected);
    }
}

#[test]
fn losing_a_pad_releases_what_it_held_and_nothing_else() {
    let mut input = platformer();
    input.begin_frame(&[
        InputEvent::down(Key::W),
        pad_down(1, PadButton::South),
        tilt(1, 1.0, 0.0),
        pad_down(2, PadButton::South),
    ]);
    assert!(input.pads().eq([1, 2]) && input.player(2).pad_just_connected());
    input.begin_frame(&[InputEvent::Pad(1, PadEvent::Disconnected)]);
    assert_eq!(
        [1, 2].map(|player| marks(input.player(player), "jump")),
        ["-", "v"]
    );
    assert_near(input.player(1).axis2("move"), 0.0, -1.0);
    assert!(input.pads().eq([2]) && !input.player(2).pad_just_connected());
    input.begin_frame(&[]);
    assert!(!input.player(1).pad_just_disconnected());
    let ticks = [(); 2].map(|()| tick(&mut input, |input| input.player(1).pad_just_disconnected()));
    assert_eq!(ticks, [true, false]);
}

#[test]
fn pads_past_the_limit_and_tilts_that_are_not_finite_are_ignored() {
    let input = after_frame(&[
        pad_down(0, PadButton::South),
        pad_down(9, PadButton::South),
        tilt(3, f32::INFINITY, 0.0),
    ]);
    assert!(!input.is_down(PadButton::South) && input.pads().eq([3]));
    assert_eq!(input.stick(Stick::Left), Vec2::ZERO);
}

#[test]
fn each_players_newest_rumble_is_taken_once_and_within_limits() {
    let mut input = Input::new();
    input.rumble(2, Rumble::new(0.5, 1.0));
    input.rumble(2, Rumble::STOP);
    input.rumble(1, Rumble::new(3.0, f32::INFINITY).high(f32::NAN));
    assert!(
        input
            .take_rumbles()
            .eq([(1, Rumble::new(1.0, 60.0).high(0.0)), (2, Rumble::STOP)])
    );
    assert_eq!(input.take_rumbles().count(), 0);
}
