mod platform;
#[cfg(test)]
mod tests;

use super::slots::PlayerSlots;
use crate::{InputEvent, MAX_PLAYERS, PadButton, PadEvent, Rumble, Stick};
use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{self, BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder, MappingSource};
use njin_core::vec2;

/// Turns the computer's gamepads into [`InputEvent`]s, and plays rumble on them.
///
/// A pad becomes the lowest player that has none. One that comes back gets its old number, unless
/// another has taken it. A device that is not known to be a gamepad, such as pedals or a wheel,
/// becomes a player only when one of its buttons is pressed.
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
    /// Starts watching for pads. Where the system cannot, it warns once and never finds any. A
    /// browser that offers no pads to the page causes no warning.
    pub fn open() -> Self {
        // The default filters add a dead zone of their own, and drop the small steps back to zero.
        let builder = GilrsBuilder::new()
            .with_default_filters(false)
            .set_update_state(false);
        let gilrs = platform::offers_pads()
            .then_some(builder)
            .and_then(|builder| {
                (builder.build())
                    .inspect_err(|error| tracing::warn!("gamepads will not work: {error}"))
                    .ok()
            });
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
        for id in self.unannounced.drain(..) {
            let pad = gilrs.gamepad(id);
            report(&mut self.slots, id, &pad, EventType::Connected, events);
        }
        while let Some(event) = axis_dpad_to_button(gilrs.next_event(), gilrs) {
            gilrs.update(&event);
            if focused || matches!(event.event, EventType::Connected | EventType::Disconnected) {
                let pad = gilrs.gamepad(event.id);
                report(&mut self.slots, event.id, &pad, event.event, events);
            }
        }
    }

    /// Plays a rumble in place of the last, if the player has a pad with a motor. Its length is
    /// rounded up to 50 ms. Nothing rumbles in a browser.
    pub fn rumble(&mut self, player: usize, rumble: Rumble) {
        if let Some((gilrs, id)) = self.gilrs.as_mut().zip(self.slots.device(player)) {
            let rumble = rumble.within_limits();
            let playing = (rumble.seconds > 0.0).then(|| play(gilrs, id, rumble));
            self.effects[player - 1] = playing.and_then(Result::ok);
        }
    }
}

/// gilrs loops an effect, and stops it only after the two 50 ms steps that follow its end. The
/// delay makes those two silent.
fn timing(seconds: f32) -> Replay {
    Replay {
        play_for: Ticks::from_ms((seconds * 1000.0).ceil() as u32),
        with_delay: Ticks::from_ms(100),
        ..Replay::default()
    }
}

fn play(gilrs: &mut Gilrs, id: GamepadId, rumble: Rumble) -> Result<Effect, ff::Error> {
    let scheduling = timing(rumble.seconds);
    let magnitude = |strength: f32| (strength * f32::from(u16::MAX)) as u16;
    let motor = |kind| BaseEffect {
        kind,
        scheduling,
        ..BaseEffect::default()
    };
    let effect = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong {
            magnitude: magnitude(rumble.low),
        }))
        .add_effect(motor(BaseEffectType::Weak {
            magnitude: magnitude(rumble.high),
        }))
        .repeat(Repeat::For(scheduling.play_for))
        .gamepads(&[id])
        .finish(gilrs)?;
    effect.play().map(|()| effect)
}

/// What is asked of a device. Unlike gilrs's, a test can make one.
trait Device {
    /// Whether it is known to be a gamepad. gilrs lists nearly anything with buttons or axes.
    fn is_gamepad(&self) -> bool;
    /// Where an axis is, with the newest event applied.
    fn axis(&self, axis: Axis) -> f32;
    fn has(&self, button: Button) -> bool;
    /// Whether the button is read from an axis.
    fn is_on_axis(&self, button: Button) -> bool;
}

impl Device for Gamepad<'_> {
    fn is_gamepad(&self) -> bool {
        let listed = self.mapping_source() == MappingSource::SdlMappings;
        self.has(Button::South) && (listed || platform::has_standard_layout(self))
    }

    fn axis(&self, axis: Axis) -> f32 {
        self.value(axis)
    }

    fn has(&self, button: Button) -> bool {
        self.button_code(button).is_some()
    }

    fn is_on_axis(&self, button: Button) -> bool {
        // Only an axis has a dead zone.
        (self.button_code(button)).is_some_and(|code| self.deadzone(code).is_some())
    }
}

/// Appends what an event of one device means for its player.
fn report<Id: Copy + PartialEq>(
    slots: &mut PlayerSlots<Id>,
    id: Id,
    device: &impl Device,
    event: EventType,
    events: &mut Vec<InputEvent>,
) {
    for happened in split_dpad(event, device)
        .unwrap_or_else(|| [translate(event, device), None])
        .into_iter()
        .flatten()
    {
        let player = match happened {
            PadEvent::Connected if device.is_gamepad() => slots.connect(id),
            // Any event connects a pad, so this one needs no `Connected` before it.
            PadEvent::ButtonDown(_) => slots.connect(id),
            PadEvent::Disconnected => slots.disconnect(id),
            _ => slots.player(id),
        };
        events.extend(player.map(|player| InputEvent::Pad(player, happened)));
    }
}

/// Some D-pads, such as the 8BitDo SN30's, report two opposite buttons as the halves of one axis.
/// gilrs gives the whole axis to one of the two, which then goes from 0 (left or up) to 1.
fn split_dpad(event: EventType, device: &impl Device) -> Option<[Option<PadEvent>; 2]> {
    let (button, value) = match event {
        EventType::ButtonChanged(button, value, _) => (button, Some(value)),
        EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
            (button, None)
        }
        _ => return None,
    };
    let [low, high] = match button {
        Button::DPadLeft | Button::DPadRight => [Button::DPadLeft, Button::DPadRight],
        Button::DPadUp | Button::DPadDown => [Button::DPadUp, Button::DPadDown],
        _ => return None,
    };
    if (device.has(low) && device.has(high)) || !device.is_on_axis(button) {
        return None;
    }
    // gilrs follows each of its own edges with the value.
    let Some(value) = value else {
        return Some([None; 2]);
    };
    let (far, near) = if value < 0.5 {
        (high, low)
    } else {
        (low, high)
    };
    let edge = match (value - 0.5).abs() > 0.25 {
        true => PadEvent::ButtonDown,
        false => PadEvent::ButtonUp,
    };
    Some([
        digital(far).map(PadEvent::ButtonUp),
        digital(near).map(edge),
    ])
}

fn translate(event: EventType, device: &impl Device) -> Option<PadEvent> {
    // gilrs has +y up.
    let tilt = |stick, x, y| {
        Some(PadEvent::Stick(
            stick,
            vec2(device.axis(x), -device.axis(y)),
        ))
    };
    match event {
        EventType::Connected => Some(PadEvent::Connected),
        EventType::Disconnected => Some(PadEvent::Disconnected),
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
