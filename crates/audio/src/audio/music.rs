//! The current track, and those fading out under it.

use super::Audio;
use crate::{
    Music, Play, Voice,
    fade::{Curve, fade_length},
    sounds::Asset,
};
use std::array;

/// Each has a thread and a decoder.
const MAX_TRACKS: usize = 4;

impl Audio {
    /// Loops `music` from its start on [`Bus::Music`](crate::Bus::Music), in place of any music
    /// that is playing.
    pub fn play_music(&mut self, music: Music) -> Voice {
        self.play_music_with(music, Play::new())
    }

    /// Like [`play_music`](Self::play_music), with options. It loops unless told to play
    /// [`once`](Play::once).
    pub fn play_music_with(&mut self, music: Music, play: Play) -> Voice {
        self.replace_music(music, play, Self::stop_music)
    }

    /// Like [`play_music`](Self::play_music), but the old music fades out as the new fades in,
    /// at constant power.
    ///
    /// A crossfade may interrupt another. Past four tracks at once, the faintest stops.
    pub fn crossfade_music(&mut self, music: Music, seconds: f32) -> Voice {
        self.crossfade_music_with(music, seconds, Play::new())
    }

    /// Like [`crossfade_music`](Self::crossfade_music), with options. The crossfade takes the
    /// place of any [`fade_in`](Play::fade_in).
    pub fn crossfade_music_with(&mut self, music: Music, seconds: f32, mut play: Play) -> Voice {
        let length = fade_length(seconds);
        (play.fade_in, play.fade_curve) = (length, Curve::ConstantPower);
        self.replace_music(music, play, |audio| {
            for voice in audio.tracks() {
                if length.is_zero() || audio.is_paused(voice) {
                    audio.stop(voice);
                }
                // All fall together, whatever they were doing, so that the power adds up.
                audio.change(voice, |it| {
                    it.presence.aim(0.0, length, Curve::ConstantPower);
                });
            }
            if audio.voices.music().count() >= MAX_TRACKS {
                let tracks = audio.voices.music();
                let faintest = tracks
                    .map(|(voice, playing)| (voice, playing.settings.presence.value()))
                    .min_by(|(_, a), (_, b)| a.total_cmp(b));
                audio.stop(faintest.unwrap_or_default().0);
            }
        })
    }

    /// The music that was started last, if it is still playing.
    pub fn current_music(&self) -> Option<Music> {
        match self.voices.get(self.music)?.asset {
            Asset::Music(music) => Some(music),
            Asset::Sound(_) => None,
        }
    }

    /// The voice of the [current music](Self::current_music), or one that has ended.
    pub fn music_voice(&self) -> Voice {
        self.music
    }

    /// Stops the music, with any that is still fading out.
    pub fn stop_music(&mut self) {
        // Its end may still be on the way to the sound card.
        self.stop(self.music);
        for voice in self.tracks() {
            self.stop(voice);
        }
    }

    /// [Fades out](Self::fade_out) the music, both sides of a crossfade included.
    pub fn fade_out_music(&mut self, seconds: f32) {
        for voice in self.tracks() {
            self.fade_out(voice, seconds);
        }
    }

    fn replace_music(
        &mut self,
        music: Music,
        play: Play,
        make_way: impl FnOnce(&mut Self),
    ) -> Voice {
        let asset = Asset::Music(music);
        let Some(source) = self.sounds.get(asset) else {
            return Voice::default();
        };
        make_way(self);
        self.music = self.start(asset, source, play);
        self.music
    }

    /// The voices of all music, filled up with ended ones.
    fn tracks(&self) -> [Voice; MAX_TRACKS] {
        let mut voices = self.voices.music().map(|(voice, _)| voice);
        array::from_fn(|_| voices.next().unwrap_or_default())
    }
}
