//! The records of a file. `docs/replays.md` describes them.

use crate::events;
use crate::file_call::{Action, Call, Outcome, Outcomes};
use crate::summary::{Kind, Part, Summary};
use crate::wire::{Parsed, Reader, Writer, unknown};
use njin_app::FrameInput;
use njin_core::{FrameLength, UVec2, uvec2};
use std::{sync::Arc, time::Duration};

const WINDOW: u8 = 0;
const EVENT: u8 = 1;
const CLOSE: u8 = 2;
const TICK_FRAME: u8 = 3;
const TIMED_FRAME: u8 = 4;
const PART: u8 = 5;
const CHECK: u8 = 6;
const USER_FILE: u8 = 7;
const FULLSCREEN: u8 = 8;
const LANGUAGES: u8 = 9;
const UNIX_TIME: u8 = 10;
const PRELOADS: u8 = 11;

const KINDS: [Kind; 5] = [
    Kind::Component,
    Kind::State,
    Kind::Entities,
    Kind::Rng,
    Kind::Quit,
];
const ACTIONS: [Action; 4] = [Action::Read, Action::List, Action::Write, Action::Remove];

/// The most events in a frame, and the most parts, user file records and listed names in a file.
const LIMIT: usize = 1 << 20;

fn code<T: PartialEq>(choices: &[T], choice: T) -> u8 {
    choices.iter().take_while(|other| **other != choice).count() as u8
}

/// The bytes of a hash. A count has no fixed width, and is stored as its change.
fn width(kind: Kind) -> Option<usize> {
    match kind {
        Kind::Component => Some(6),
        Kind::State => Some(3),
        Kind::Entities | Kind::Rng | Kind::Quit => None,
    }
}

/// Writes what has changed since the last record of each kind.
#[derive(Default)]
pub(crate) struct Encoder {
    window: Option<(UVec2, u32, bool)>,
    languages: Option<Arc<str>>,
    unix_time: u64,
    /// `None` for all, as it is at first.
    preloads: Option<u32>,
    parts: Vec<(Part, u64)>,
}

impl Encoder {
    pub(crate) fn window(&mut self, to: &mut Writer, input: &FrameInput) {
        let window = (input.size, input.scale_factor.to_bits(), input.focused);
        if self.window.replace(window) != Some(window) {
            to.byte(WINDOW)
                .number(input.size.x.into())
                .number(input.size.y.into());
            to.float(input.scale_factor).byte(input.focused.into());
        }
        if let Some(languages) =
            (input.languages.as_ref()).filter(|_| input.languages != self.languages)
        {
            to.byte(LANGUAGES).bytes(&**languages);
            self.languages = Some(languages.clone());
        }
        if std::mem::replace(&mut self.unix_time, input.unix_time) != input.unix_time {
            to.byte(UNIX_TIME).number(input.unix_time);
        }
        let preloads = Some(input.preloads).filter(|&count| count != u32::MAX);
        if std::mem::replace(&mut self.preloads, preloads) != preloads {
            to.byte(PRELOADS).number(input.preloads.into());
        }
    }

    pub(crate) fn frame(&mut self, to: &mut Writer, input: &FrameInput) -> Result<(), String> {
        if input.events.len() > LIMIT {
            return Err(format!("a frame has more than {LIMIT} events"));
        }
        self.window(to, input);
        for event in &input.events {
            events::write(to.byte(EVENT), event)
                .ok_or_else(|| format!("a replay cannot hold {event:?}"))?;
        }
        if input.close_requested {
            to.byte(CLOSE);
        }
        if let Some(fullscreen) = input.fullscreen_changed {
            to.byte(FULLSCREEN).byte(fullscreen.into());
        }
        match input.length {
            FrameLength::Tick => to.byte(TICK_FRAME),
            FrameLength::Real(length) => to
                .byte(TIMED_FRAME)
                .number(length.as_secs())
                .number(length.subsec_nanos().into()),
        };
        Ok(())
    }

    pub(crate) fn check(&mut self, to: &mut Writer, mut summary: Summary) {
        let mut values: Vec<_> = (self.parts.iter())
            .map(|(part, _)| summary.remove(part).unwrap_or(0))
            .collect();
        for (part, value) in summary {
            to.byte(PART)
                .byte(code(&KINDS, part.kind))
                .bytes(&part.name);
            self.parts.push((part, 0));
            values.push(value);
        }
        to.byte(CHECK);
        for (number, ((part, old), new)) in (1..).zip(self.parts.iter_mut().zip(values)) {
            let change = new.wrapping_sub(std::mem::replace(old, new)) as i64;
            if change != 0 {
                match width(part.kind) {
                    Some(width) => to.number(number).fixed(new, width),
                    None => to
                        .number(number)
                        .number((change << 1 ^ change >> 63) as u64),
                };
            }
        }
        to.byte(0);
    }
}

pub(crate) fn write_outcome(to: &mut Writer, call: &Call, outcome: &Outcome) {
    to.byte(USER_FILE)
        .byte(code(&ACTIONS, call.action))
        .bytes(&call.name)
        .number(call.repeat);
    match outcome {
        Outcome::Failure(cause) => to.byte(0).bytes(cause),
        Outcome::Contents(None) => to.byte(1),
        Outcome::Contents(Some(contents)) => to.byte(2).bytes(contents),
        Outcome::Names(names) => names
            .iter()
            .fold(to.byte(3).number(names.len() as u64), Writer::bytes),
    };
}

/// Where reading pauses. Checks and frames take turns, starting with the check of `Startup`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stop {
    Check,
    Frame,
    End,
}

/// The state that results from the records read so far.
#[derive(Clone)]
pub(crate) struct Decoder {
    /// The caller clears the events, the close button and fullscreen after each frame.
    pub(crate) input: FrameInput,
    pub(crate) has_window: bool,
    pub(crate) frames: u64,
    pub(crate) outcomes: Outcomes,
    parts: Vec<(Part, u64)>,
    listed: usize,
}

impl Decoder {
    pub(crate) fn new() -> Self {
        Self {
            input: FrameInput::new(UVec2::ZERO),
            has_window: false,
            frames: 0,
            outcomes: Outcomes::new(),
            parts: Vec::new(),
            listed: 0,
        }
    }

    /// As of the last check.
    pub(crate) fn summary(&self) -> Summary {
        self.parts
            .iter()
            .filter(|(_, value)| *value != 0)
            .cloned()
            .collect()
    }

    pub(crate) fn advance(&mut self, from: &mut Reader) -> Parsed<Stop> {
        while !from.0.is_empty() {
            match from.byte()? {
                WINDOW => {
                    self.has_window = true;
                    self.input.size = uvec2(from.number()?, from.number()?);
                    self.input.scale_factor = from.float()?;
                    self.input.focused = from.one_of(&[false, true], "focus")?;
                }
                LANGUAGES => self.input.languages = Some(from.text()?.into()),
                UNIX_TIME => self.input.unix_time = from.number()?,
                PRELOADS => self.input.preloads = from.number()?,
                EVENT => self.input.events.push(events::read(from)?),
                CLOSE => self.input.close_requested = true,
                FULLSCREEN => {
                    self.input.fullscreen_changed = Some(from.one_of(&[false, true], "fullscreen")?)
                }
                TICK_FRAME => {
                    self.input.length = FrameLength::Tick;
                    self.frames += 1;
                    return Ok(Stop::Frame);
                }
                TIMED_FRAME => {
                    let seconds = Duration::from_secs(from.number()?);
                    let rest = Duration::from_nanos(from.number()?);
                    self.input.length = FrameLength::Real(seconds.saturating_add(rest));
                    self.frames += 1;
                    return Ok(Stop::Frame);
                }
                PART => {
                    let (kind, name) = (from.one_of(&KINDS, "kind of part")?, from.text()?.into());
                    self.parts.push((Part { kind, name }, 0));
                }
                CHECK => return self.check(from).map(|()| Stop::Check),
                USER_FILE => self.outcome(from)?,
                code => return Err(unknown("record", code)),
            }
            let events = self.input.events.len();
            if events.max(self.parts.len()).max(self.outcomes.len()) > LIMIT {
                return Err(format!("it has more than {LIMIT} records of one kind"));
            }
        }
        Ok(Stop::End)
    }

    fn check(&mut self, from: &mut Reader) -> Parsed<()> {
        while let Some(index) = from.number::<usize>()?.checked_sub(1) {
            let (part, value) = self.parts.get_mut(index).ok_or("a check names no part")?;
            *value = match width(part.kind) {
                Some(width) => from.fixed(width)?,
                None => {
                    let zigzag: u64 = from.number()?;
                    value.wrapping_add(zigzag >> 1 ^ (zigzag & 1).wrapping_neg())
                }
            };
        }
        Ok(())
    }

    fn outcome(&mut self, from: &mut Reader) -> Parsed<()> {
        let call = Call {
            action: from.one_of(&ACTIONS, "action on a file")?,
            name: from.text()?.into(),
            repeat: from.number()?,
        };
        let outcome = match from.byte()? {
            0 => Outcome::Failure(from.text()?.into()),
            1 => Outcome::Contents(None),
            2 => Outcome::Contents(Some(from.bytes()?.into())),
            3 => {
                let count: usize = from.number()?;
                self.listed = self.listed.saturating_add(count);
                if self.listed > LIMIT {
                    return Err(format!("it lists more than {LIMIT} files"));
                }
                let names = (0..count).map(|_| from.text().map(String::from));
                Outcome::Names(names.collect::<Parsed<_>>()?)
            }
            code => return Err(unknown("outcome", code)),
        };
        self.outcomes.insert(call, (self.frames, outcome));
        Ok(())
    }
}
