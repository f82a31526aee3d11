//! Encodes and decodes input events. The format has its own codes, and stores keys and pad buttons
//! by the names that `settings.toml` uses, so `njin-input` is free to add and reorder variants.

use crate::wire::{Parsed, Reader, Writer, unknown};
use njin_input::{Button, DroppedFile, InputEvent, MouseButton, PadEvent, Stick, TouchPhase};
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use std::fmt::Debug;

const STICKS: [Stick; 2] = [Stick::Left, Stick::Right];
const PHASES: [TouchPhase; 4] = [
    TouchPhase::Started,
    TouchPhase::Moved,
    TouchPhase::Ended,
    TouchPhase::Cancelled,
];
const MOUSE_BUTTONS: [MouseButton; 5] = [
    MouseButton::Left,
    MouseButton::Right,
    MouseButton::Middle,
    MouseButton::Back,
    MouseButton::Forward,
];

/// `None` if the format has no code for the event.
pub(crate) fn write<'a>(to: &'a mut Writer, event: &InputEvent) -> Option<&'a mut Writer> {
    Some(match *event {
        InputEvent::ButtonDown(button) => write_button(to.byte(0), button)?,
        InputEvent::ButtonUp(button) => write_button(to.byte(1), button)?,
        InputEvent::KeyRepeated(key) => to.byte(2).bytes(name(key)),
        InputEvent::CursorMoved(position) => to.byte(3).point(position),
        InputEvent::CursorLeft => to.byte(4),
        InputEvent::Wheel(turn) => to.byte(5).point(turn),
        InputEvent::Text(character) => to.byte(6).number(character.into()),
        InputEvent::Composing {
            ref text,
            ref caret,
        } => match caret {
            None => to.byte(7).bytes(text),
            Some(caret) => to
                .byte(8)
                .bytes(text)
                .number(caret.start as u64)
                .number(caret.end as u64),
        },
        InputEvent::Pad(player, event) => write_pad(to.byte(9).number(player as u64), event)?,
        InputEvent::Touch {
            id,
            phase,
            position,
        } => to
            .byte(10)
            .number(id)
            .byte(code(&PHASES, phase)?)
            .point(position),
        InputEvent::FocusLost => to.byte(11),
        InputEvent::MouseMotion(steps) => to.byte(12).point(steps),
        InputEvent::FileDropped(ref file) => match file.problem() {
            None => to.byte(13).bytes(file.name()).bytes(file.bytes().ok()?),
            Some(cause) => to.byte(14).bytes(file.name()).bytes(cause),
        },
        _ => return None,
    })
}

pub(crate) fn read(from: &mut Reader) -> Parsed<InputEvent> {
    Ok(match from.byte()? {
        0 => InputEvent::ButtonDown(read_button(from)?),
        1 => InputEvent::ButtonUp(read_button(from)?),
        2 => InputEvent::KeyRepeated(read_named(from)?),
        3 => InputEvent::CursorMoved(from.point()?),
        4 => InputEvent::CursorLeft,
        5 => InputEvent::Wheel(from.point()?),
        6 => InputEvent::Text(char::from_u32(from.number()?).ok_or("a character is not valid")?),
        7 => InputEvent::Composing {
            text: from.text()?.into(),
            caret: None,
        },
        8 => InputEvent::Composing {
            text: from.text()?.into(),
            caret: Some(from.number()?..from.number()?),
        },
        9 => InputEvent::Pad(from.number()?, read_pad(from)?),
        10 => InputEvent::Touch {
            id: from.number()?,
            phase: from.one_of(&PHASES, "touch phase")?,
            position: from.point()?,
        },
        11 => InputEvent::FocusLost,
        12 => InputEvent::MouseMotion(from.point()?),
        13 => InputEvent::FileDropped(DroppedFile::new(from.text()?, from.bytes()?)),
        14 => InputEvent::FileDropped(DroppedFile::unreadable(from.text()?, from.text()?)),
        code => return Err(unknown("event", code)),
    })
}

fn write_button(to: &mut Writer, button: Button) -> Option<&mut Writer> {
    Some(match button {
        Button::Key(key) => to.byte(0).bytes(name(key)),
        Button::Pad(button) => to.byte(1).bytes(name(button)),
        Button::Mouse(MouseButton::Other(number)) => to.byte(3).number(number.into()),
        Button::Mouse(button) => to.byte(2).byte(code(&MOUSE_BUTTONS, button)?),
        _ => return None,
    })
}

fn read_button(from: &mut Reader) -> Parsed<Button> {
    Ok(match from.byte()? {
        0 => Button::Key(read_named(from)?),
        1 => Button::Pad(read_named(from)?),
        2 => Button::Mouse(from.one_of(&MOUSE_BUTTONS, "mouse button")?),
        3 => Button::Mouse(MouseButton::Other(from.number()?)),
        code => return Err(unknown("kind of button", code)),
    })
}

fn write_pad(to: &mut Writer, event: PadEvent) -> Option<&mut Writer> {
    Some(match event {
        PadEvent::Connected => to.byte(0),
        PadEvent::Disconnected => to.byte(1),
        PadEvent::ButtonDown(button) => to.byte(2).bytes(name(button)),
        PadEvent::ButtonUp(button) => to.byte(3).bytes(name(button)),
        PadEvent::Stick(stick, tilt) => to.byte(4).byte(code(&STICKS, stick)?).point(tilt),
        PadEvent::LeftTrigger(pull) => to.byte(5).float(pull),
        PadEvent::RightTrigger(pull) => to.byte(6).float(pull),
        _ => return None,
    })
}

fn read_pad(from: &mut Reader) -> Parsed<PadEvent> {
    Ok(match from.byte()? {
        0 => PadEvent::Connected,
        1 => PadEvent::Disconnected,
        2 => PadEvent::ButtonDown(read_named(from)?),
        3 => PadEvent::ButtonUp(read_named(from)?),
        4 => PadEvent::Stick(from.one_of(&STICKS, "stick")?, from.point()?),
        5 => PadEvent::LeftTrigger(from.float()?),
        6 => PadEvent::RightTrigger(from.float()?),
        code => return Err(unknown("pad event", code)),
    })
}

fn code<T: PartialEq>(choices: &[T], choice: T) -> Option<u8> {
    let place = choices.iter().position(|other| *other == choice);
    place.map(|place| place as u8)
}

fn name(variant: impl Debug) -> String {
    format!("{variant:?}")
}

fn read_named<T: DeserializeOwned>(from: &mut Reader) -> Parsed<T> {
    let name = from.text()?;
    T::deserialize(name.into_deserializer())
        .map_err(|_: value::Error| format!("there is no key or button {name:?}"))
}
