use super::slots::PlayerSlots;
use crate::{InputEvent, MAX_PLAYERS, PadButton, PadEvent, Rumble, Stick};
use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{self, BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};
use njin_core::vec2;

/// Turns the computer's gamepads into [`InputEvent`]s, and plays rumble on them.
///
/// A pad becomes the lowest player that has none. One that comes back gets its old number, unless
/// another has taken it.
///
/// ```no_run
/// use njin_input::{Input, embed::Gamepads};
///
/// let (mut gamepads, mut input, mut events) = (Gamepads::open(), Input::new(), Vec::new());
/// // Once a frame:
/// gamepads.poll(true, &mut events);
/// input.begin_frame(&events);
/// events.clear();
/// for (player, rumble) in input.take_rumbles() {
///     gamepads.rumble(player, rumble);
/// }
/// ```
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    slots: PlayerSlots<GamepadId>,
    /// gilrs sends no event for the pads that it finds at the start.
    unannounced: Vec<GamepadId>,
    /// Dropping an effect stops it.
    effects: [Option<Effect>; MAX_PLAYERS],
}

impl Gamepads {
    /// Starts watching for pads. Where the system cannot, it warns once and never finds any.
    pub fn open() -> Self {
        // The default filters add a dead zone of their own, and drop the small steps back to zero.
        let builder = GilrsBuilder::new()
            .with_default_filters(false)
            .set_update_state(false);
        let gilrs = (builder.build())
            .inspect_err(|error| tracing::warn!("gamepads will not work: {error}"))
            .ok();
        Self {
            unannounced: gilrs
                .iter()
                .flat_map(Gilrs::gamepads)
                .map(|(id, _)| id)
                .collect(),
            gilrs,
            slots: PlayerSlots::new(),
            effects: Default::default(),
        }
    }

    /// Appends what has happened to `events`. A window that is not `focused` learns only of pads
    /// that come and go, since the player is using another program.
    pub fn poll(&mut self, focused: bool, events: &mut Vec<InputEvent>) {
        let Some(gilrs) = &mut self.gilrs else {
            return;
        };
        let found = self
            .unannounced
            .drain(..)
            .filter_map(|id| self.slots.connect(id));
        events.extend(found.map(|player| InputEvent::Pad(player, PadEvent::Connected)));
        while let Some(event) = axis_dpad_to_button(gilrs.next_event(), gilrs) {
            gilrs.update(&event);
            let (player, happened) = match event.event {
                EventType::Connected => (self.slots.connect(event.id), Some(PadEvent::Connected)),
                EventType::Disconnected => (
                    self.slots.disconnect(event.id),
                    Some(PadEvent::Disconnected),
                ),
                other if focused => {
                    let pad = gilrs.gamepad(event.id);
                    (
                        self.slots.player(event.id),
                        translate(other, |axis| pad.value(axis)),
                    )
                }
                _ => continue,
            };
            events.extend(
                player
                    .zip(happened)
                    .map(|(player, event)| InputEvent::Pad(player, event)),
            );
        }
    }

    /// Plays a rumble in place of the last, if the player has a pad with a motor. Its length is
    /// rounded up to 50 ms.
    pub fn rumble(&mut self, player: usize, rumble: Rumble) {
        if let Some((gilrs, id)) = self.gilrs.as_mut().zip(self.slots.device(player)) {
            let rumble = rumble.within_limits();
            let playing = (rumble.seconds > 0.0).then(|| play(gilrs, id, rumble));
            self.effects[player - 1] = playing.and_then(Result::ok);
        }
    }
}

fn play(gilrs: &mut Gilrs, id: GamepadId, rumble: Rumble) -> Result<Effect, ff::Error> {
    let play_for = Ticks::from_ms((rumble.seconds * 1000.0).ceil() as u32);
    let magnitude = |strength: f32| (strength * f32::from(u16::MAX)) as u16;
    let motor = |kind| BaseEffect {
        kind,
        scheduling: Replay {
            play_for,
            ..Replay::default()
        },
        ..BaseEffect::default()
    };
    let effect = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong {
            magnitude: magnitude(rumble.low),
        }))
        .add_effect(motor(BaseEffectType::Weak {
            magnitude: magnitude(rumble.high),
        }))
        .repeat(Repeat::For(play_for))
        .gamepads(&[id])
        .finish(gilrs)?;
    effect.play().map(|()| effect)
}

/// `value` gives the pad's axes with the event applied.
fn translate(event: EventType, value: impl Fn(Axis) -> f32) -> Option<PadEvent> {
    // gilrs has +y up.
    let tilt = |stick, x, y| Some(PadEvent::Stick(stick, vec2(value(x), -value(y))));
    match event {
        EventType::ButtonPressed(button, _) => digital(button).map(PadEvent::ButtonDown),
        EventType::ButtonReleased(button, _) => digital(button).map(PadEvent::ButtonUp),
        EventType::ButtonChanged(Button::LeftTrigger2, pull, _) => {
            Some(PadEvent::LeftTrigger(pull))
        }
        EventType::ButtonChanged(Button::RightTrigger2, pull, _) => {
            Some(PadEvent::RightTrigger(pull))
        }
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            tilt(Stick::Left, Axis::LeftStickX, Axis::LeftStickY)
        }
        EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
            tilt(Stick::Right, Axis::RightStickX, Axis::RightStickY)
        }
        _ => None,
    }
}

/// The triggers are left out: their edges come from their travel.
fn digital(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadLeft => PadButton::DpadLeft,
        Button::DPadRight => PadButton::DpadRight,
        Button::DPadUp => PadButton::DpadUp,
        Button::DPadDown => PadButton::DpadDown,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftThumb => PadButton::LeftThumb,
        Button::RightThumb => PadButton::RightThumb,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Home,
        Button::LeftTrigger2 | Button::RightTrigger2 | Button::C | Button::Z | Button::Unknown => {
            return None;
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gilrs_events_get_our_names_and_our_y_axis() {
        let code = Button::South.to_nec().unwrap();
        let value = |axis| match axis {
            Axis::RightStickX => 0.25,
            Axis::RightStickY => 0.5,
            _ => 0.0,
        };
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
            assert_eq!(translate(theirs, value), ours, "{theirs:?}");
        }
    }
}
