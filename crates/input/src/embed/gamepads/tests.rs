use super::*;
use crate::Input;
use Button::{DPadDown, DPadLeft, DPadRight, DPadUp, South};
use EventType::{AxisChanged, ButtonChanged, ButtonPressed, ButtonReleased, Connected};

#[derive(Clone, Copy)]
struct Fake {
    is_gamepad: bool,
    dpad: &'static [Button],
    dpad_on_axes: bool,
}

const PAD: Fake = Fake {
    is_gamepad: true,
    dpad: &[DPadLeft, DPadRight, DPadUp, DPadDown],
    dpad_on_axes: false,
};

impl Device for Fake {
    fn is_gamepad(&self) -> bool {
        self.is_gamepad
    }

    fn axis(&self, axis: Axis) -> f32 {
        match axis {
            Axis::RightStickX => 0.25,
            Axis::RightStickY => 0.5,
            _ => 0.0,
        }
    }

    fn has(&self, button: Button) -> bool {
        self.dpad.contains(&button)
    }

    fn is_on_axis(&self, _: Button) -> bool {
        self.dpad_on_axes
    }
}

fn code() -> gilrs::ev::Code {
    South.to_nec().unwrap()
}

/// The buttons that a pad's events pressed, and which of them are still down.
fn presses(pad: Fake, sent: &[EventType]) -> Vec<(crate::Button, bool)> {
    let (mut slots, mut events, mut input) = (PlayerSlots::new(), Vec::new(), Input::new());
    for &event in [Connected].iter().chain(sent) {
        report(&mut slots, 0, &pad, event, &mut events);
    }
    input.begin_frame(&events);
    let pressed = input.just_pressed_buttons();
    pressed
        .map(|button| (button, input.is_down(button)))
        .collect()
}

#[test]
fn a_dpad_on_half_axes_points_all_four_ways() {
    // What gilrs keeps of `dpdown:+a1,dpleft:-a0,dpright:+a0,dpup:-a1`.
    let sn30 = Fake {
        dpad: &[DPadRight, DPadUp],
        dpad_on_axes: true,
        ..PAD
    };
    for (theirs, low, high) in [
        (DPadRight, PadButton::DpadLeft, PadButton::DpadRight),
        (DPadUp, PadButton::DpadUp, PadButton::DpadDown),
    ] {
        let at = |value| ButtonChanged(theirs, value, code());
        let (down, up) = (
            ButtonPressed(theirs, code()),
            ButtonReleased(theirs, code()),
        );
        assert_eq!(presses(sn30, &[at(0.5)]), []);
        assert_eq!(presses(sn30, &[at(0.0)]), [(low.into(), true)]);
        assert_eq!(presses(sn30, &[down, at(1.0)]), [(high.into(), true)]);
        assert_eq!(
            presses(sn30, &[down, at(1.0), up, at(0.0), at(0.498)]),
            [(high.into(), false), (low.into(), false)]
        );
    }
}

#[test]
fn other_dpads_are_left_as_gilrs_reports_them() {
    let with_pressure = Fake {
        dpad_on_axes: true,
        ..PAD
    };
    let with_one_button = Fake {
        dpad: &[DPadUp],
        ..PAD
    };
    let tap = [
        ButtonPressed(DPadUp, code()),
        ButtonChanged(DPadUp, 1.0, code()),
        ButtonReleased(DPadUp, code()),
        ButtonChanged(DPadUp, 0.0, code()),
    ];
    for pad in [PAD, with_pressure, with_one_button] {
        assert_eq!(presses(pad, &tap), [(PadButton::DpadUp.into(), false)]);
    }
}

#[test]
fn pedals_are_no_player_until_one_of_their_buttons_is_pressed() {
    let pedals = Fake {
        is_gamepad: false,
        ..PAD
    };
    let (mut slots, mut events) = (PlayerSlots::new(), Vec::new());
    for event in [
        Connected,
        AxisChanged(Axis::LeftStickX, -1.0, code()),
        ButtonChanged(Button::LeftTrigger2, 1.0, code()),
        ButtonPressed(Button::Unknown, code()),
    ] {
        report(&mut slots, "pedals", &pedals, event, &mut events);
    }
    report(&mut slots, "pad", &PAD, Connected, &mut events);
    report(
        &mut slots,
        "pedals",
        &pedals,
        ButtonPressed(South, code()),
        &mut events,
    );
    assert_eq!(
        events,
        [
            InputEvent::Pad(1, PadEvent::Connected),
            InputEvent::Pad(2, PadEvent::ButtonDown(PadButton::South))
        ]
    );
}

#[test]
fn a_rumble_does_not_start_over_before_gilrs_stops_it() {
    let rumble = timing(0.2);
    assert_eq!(rumble.play_for, Ticks::from_ms(200));
    let last_step_played = rumble.play_for + Ticks::from_ms(50);
    assert!(rumble.dur() > last_step_played);
}

#[test]
fn gilrs_events_get_our_names_and_our_y_axis() {
    let code = code();
    for (theirs, ours) in [
        (
            EventType::ButtonPressed(Button::LeftTrigger, code),
            Some(PadEvent::ButtonDown(PadButton::LeftShoulder)),
        ),
        (
            EventType::ButtonReleased(Button::South, code),
            Some(PadEvent::ButtonUp(PadButton::South)),
        ),
        (EventType::ButtonChanged(Button::South, 1.0, code), None),
        (EventType::ButtonPressed(Button::RightTrigger2, code), None),
        (
            EventType::ButtonChanged(Button::RightTrigger2, 0.8, code),
            Some(PadEvent::RightTrigger(0.8)),
        ),
        (
            EventType::AxisChanged(Axis::RightStickY, 0.5, code),
            Some(PadEvent::Stick(Stick::Right, vec2(0.25, -0.5))),
        ),
    ] {
        assert_eq!(translate(theirs, &PAD), ours, "{theirs:?}");
    }
}
