//! A voice's gain, frame by frame. Fades run by the mixer's clock, so a slow game does not make
//! steps of them.

use crate::fade::Fade;

/// How many frames a stop or a change of volume takes: 10 ms, as a sudden one would click.
pub(super) fn declick_frames(seconds_per_frame: f64) -> f32 {
    (0.01 / seconds_per_frame).round().max(1.0) as f32
}

/// The factors of a voice's gain.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Loudness {
    pub ears: [f32; 2],
    pub volume: Fade,
    pub presence: Fade,
    pub bus: Fade,
}

pub(super) struct Gain {
    ears: [f32; 2],
    volume: Running,
    presence: Running,
    bus: Running,
    /// What undoes the last sudden change, and the part of it that still applies.
    correction: [f32; 2],
    correction_left: f32,
}

impl Gain {
    pub(super) fn new(loudness: Loudness) -> Self {
        Self {
            ears: loudness.ears,
            volume: Running::new(loudness.volume),
            presence: Running::new(loudness.presence),
            bus: Running::new(loudness.bus),
            correction: [0.0; 2],
            correction_left: 0.0,
        }
    }

    pub(super) fn set(&mut self, loudness: Loudness, is_audible: bool) {
        let (heard, before) = (self.heard(), self.wanted());
        self.ears = loudness.ears;
        self.volume.follow(loudness.volume);
        self.presence.follow(loudness.presence);
        self.bus.follow(loudness.bus);
        let after = self.wanted();
        if !is_audible {
            // A pause holds the voice's own fades, but its bus has moved on.
            self.bus = Running::new(loudness.bus);
            self.correction_left = 0.0;
        } else if after != before {
            self.correction = [heard[0] - after[0], heard[1] - after[1]];
            self.correction_left = 1.0;
        }
    }

    /// The left and right gains of this frame. Moves fades on by `seconds`.
    pub(super) fn step(&mut self, seconds: f64, ramp_step: f32) -> [f32; 2] {
        if self.correction_left > 0.0 {
            self.correction_left -= ramp_step;
        }
        let heard = self.heard();
        self.volume.advance(seconds);
        self.presence.advance(seconds);
        self.bus.advance(seconds);
        heard
    }

    pub(super) fn has_faded_out(&self) -> bool {
        self.presence.seconds_left <= 0.0 && self.presence.value == 0.0
    }

    fn wanted(&self) -> [f32; 2] {
        let gain = self.volume.value * self.presence.value * self.bus.value;
        [self.ears[0] * gain, self.ears[1] * gain]
    }

    fn heard(&self) -> [f32; 2] {
        let wanted = self.wanted();
        if self.correction_left <= 0.0 {
            return wanted;
        }
        [0, 1].map(|ear| (wanted[ear] + self.correction[ear] * self.correction_left).max(0.0))
    }
}

struct Running {
    fade: Fade,
    seconds_left: f64,
    value: f32,
}

impl Running {
    fn new(fade: Fade) -> Self {
        Self {
            fade,
            seconds_left: fade.left().as_secs_f64(),
            value: fade.value(),
        }
    }

    fn follow(&mut self, fade: Fade) {
        if fade.serial != self.fade.serial {
            *self = Self::new(fade);
        }
    }

    fn advance(&mut self, seconds: f64) {
        if self.seconds_left > 0.0 {
            self.seconds_left -= seconds;
            self.value = self.fade.value_with(self.seconds_left);
        }
    }
}
