//! What can be done to a voice while it plays.

use super::Audio;
use crate::{
    Voice,
    bus::clamp_volume,
    fade::{Curve, fade_length, nanos},
    settings::{Falloff, VoiceSettings, clamp_pan, clamp_pitch},
};
use njin_core::{Transform, Vec2};

impl Audio {
    /// Changes the volume that `voice` was started with, ending any [`fade_to`](Self::fade_to).
    pub fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.fade_to(voice, volume, 0.0);
    }

    /// Moves the volume of `voice` to `volume` in a straight line. It keeps playing, even at 0.
    pub fn fade_to(&mut self, voice: Voice, volume: f32, seconds: f32) {
        let (volume, length) = (clamp_volume(volume), fade_length(seconds));
        self.change(voice, |it| it.volume.start(volume, length, Curve::Linear));
    }

    /// Fades `voice` to silence in a straight line, and then stops it.
    ///
    /// A later call can shorten the fade, but not lengthen it. A paused voice stops at once.
    pub fn fade_out(&mut self, voice: Voice, seconds: f32) {
        let length = fade_length(seconds);
        if length.is_zero() || self.is_paused(voice) {
            self.stop(voice);
        }
        self.change(voice, |it| {
            if it.envelope.to > 0.0 || nanos(length) < it.envelope.left {
                it.envelope.start(0.0, length, Curve::Linear);
            }
        });
    }

    /// Changes the [pitch](crate::Play::pitch) of `voice`, and with it the time it has left.
    pub fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        self.change(voice, |it| it.pitch = clamp_pitch(pitch));
    }

    /// Changes the [pan](crate::Play::pan) of `voice`.
    pub fn set_pan(&mut self, voice: Voice, pan: f32) {
        self.change(voice, |it| it.pan = clamp_pan(pan));
    }

    /// Holds `voice` and its fades where they are. It still counts as playing.
    pub fn pause(&mut self, voice: Voice) {
        self.change(voice, |it| it.paused = true);
    }

    /// Continues `voice` from where it was paused.
    pub fn resume(&mut self, voice: Voice) {
        self.change(voice, |it| it.paused = false);
    }

    /// Whether `voice` is paused. One that has ended is not.
    pub fn is_paused(&self, voice: Voice) -> bool {
        self.voices.get(voice).is_some_and(|it| it.settings.paused)
    }

    /// Moves `voice` in the world, making it [positional](crate::Play::at) if it was not.
    pub fn set_position(&mut self, voice: Voice, position: Vec2) {
        self.change(voice, |it| it.position = Some(position));
    }

    /// Sets the [range](crate::Play::range) of every positional voice that has none of its own,
    /// present and future; 200 and 1,200 at first.
    pub fn set_range(&mut self, near: f32, far: f32) {
        self.spatial.falloff = Falloff::new(near, far);
    }

    /// Sets where positional voices are heard from: each by the nearest listener, or from the
    /// origin if there is none. Rotation decides the sides, and scale is ignored.
    ///
    /// The engine does this for a game, from its cameras, just before each update.
    pub fn set_listeners(&mut self, listeners: impl IntoIterator<Item = Transform>) {
        self.spatial.listeners.clear();
        self.spatial.listeners.extend(listeners);
    }

    pub(super) fn change(&mut self, voice: Voice, change: impl FnOnce(&mut VoiceSettings)) {
        if let Some(state) = self.voices.get_mut(voice) {
            change(&mut state.settings);
        }
    }
}
