//! The page's end of a voice, and the commands that it sends to `mixer.js`.

use crate::{
    Bus,
    bus::Buses,
    controls::{Controls, RAMP_SECONDS},
    decode::Frame,
    fade::Curve,
    settings::VoiceSettings,
    spatial::Spatial,
    voices::VoiceState,
};
use js_sys::{Array, Float32Array, Float64Array};
use njin_core::Vec2;
use wasm_bindgen::JsValue;

/// The mixer holds this much of each voice, so a shorter stall of the page is not heard.
const AHEAD_SECONDS: f64 = 1.0;
/// Bounds the work for a voice with a very high rate and pitch.
const MAX_AHEAD_FRAMES: f64 = (1 << 19) as f64;
/// Frames are sent once this share of the mixer's supply is used, not in every update.
const REFILL: f64 = 0.05;

/// The commands of one update. They travel together, so that voices start together.
#[derive(Default)]
pub(super) struct Commands {
    /// For each: the voice's id, the name of a method of `Voice` in `mixer.js`, and its argument.
    pub list: Array,
    /// The memory to hand over without a copy.
    pub buffers: Array,
    last_id: u32,
}

impl Commands {
    fn push(&mut self, id: u32, name: &str, argument: &JsValue) {
        self.list
            .push(&Array::of3(&id.into(), &name.into(), argument));
    }

    fn push_numbers(&mut self, id: u32, name: &str, numbers: &[f64]) {
        self.push(id, name, &Float64Array::from(numbers));
    }
}

pub(super) struct Channel {
    /// A voice that starts again gets a new one.
    pub id: u32,
    pub settings: VoiceSettings,
    pub has_ended: bool,
    bus: Bus,
    rate: f64,
    /// `None` once they are all sent.
    frames: Option<Box<dyn Iterator<Item = Frame> + Send>>,
    /// How many frames the mixer held at `time`. It is worked out from the speaker's clock, since
    /// a busy page gets the mixer's messages late.
    held: f64,
    time: f64,
    /// The stereo gain, the pitch, the pause and the serials of the fades.
    controls_sent: Option<(Vec2, f32, bool, [u32; 3])>,
}

impl Channel {
    /// Starts from the voice's position on the game's clock.
    pub(super) fn start(state: &VoiceState, commands: &mut Commands) -> Self {
        commands.last_id = commands.last_id.wrapping_add(1);
        let (id, rate) = (commands.last_id, state.source.length().rate.into());
        // A voice that joins part way through fades in.
        let gate = state.played.is_zero() && !state.settings.paused;
        commands.push_numbers(id, "start", &[rate, gate.into(), RAMP_SECONDS]);
        Self {
            id,
            settings: state.settings,
            has_ended: false,
            bus: state.bus,
            rate,
            frames: Some(state.frames()),
            held: 0.0,
            time: 0.0,
            controls_sent: None,
        }
    }

    pub(super) fn advance_to(&mut self, time: f64) {
        if let Some((_, pitch, false, _)) = self.controls_sent {
            self.held = (self.held - (time - self.time) * self.rate * f64::from(pitch)).max(0.0);
        }
        self.time = time;
    }

    pub(super) fn stop(&self, commands: &mut Commands) {
        commands.push(self.id, "stop", &JsValue::NULL);
    }

    pub(super) fn send_controls(
        &mut self,
        buses: &Buses,
        spatial: &Spatial,
        commands: &mut Commands,
    ) {
        let Controls {
            factors,
            pitch,
            paused,
        } = Controls::new(self.bus, &self.settings, buses, spatial);
        let fades = [factors.volume, factors.envelope, factors.bus];
        let summary = (factors.stereo, pitch, paused, fades.map(|it| it.serial));
        if self.controls_sent.replace(summary) == Some(summary) {
            return;
        }
        let fades = fades.map(|it| {
            let is_linear = it.curve == Curve::Linear;
            let (length, left) = (it.length / 1e9, it.left / 1e9);
            [
                it.serial.into(),
                it.from.into(),
                it.to.into(),
                is_linear.into(),
                length,
                left,
            ]
        });
        commands.push_numbers(self.id, "setFades", fades.as_flattened());
        let others = [factors.stereo.x, factors.stereo.y, pitch, paused.into()];
        commands.push_numbers(self.id, "setControls", &others.map(f64::from));
    }

    pub(super) fn send_frames(&mut self, commands: &mut Commands, scratch: &mut Vec<Frame>) {
        let Some(frames) = &mut self.frames else {
            return;
        };
        // The least covers the resampler's window at the lowest rates.
        let ahead = self.rate * f64::from(self.settings.pitch) * AHEAD_SECONDS;
        let ahead = ahead.clamp(16.0, MAX_AHEAD_FRAMES);
        let wanted = (ahead - self.held).floor();
        if wanted < ahead * REFILL {
            return;
        }
        scratch.clear();
        scratch.extend(frames.take(wanted as usize));
        self.held += wanted;
        if !scratch.is_empty() {
            let samples = Float32Array::from(scratch.as_flattened());
            commands.buffers.push(&samples.buffer());
            commands.push(self.id, "append", &samples);
        }
        if scratch.len() < wanted as usize {
            commands.push(self.id, "end", &JsValue::NULL);
            self.frames = None;
        }
    }
}
