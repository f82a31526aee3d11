//! The current track, and those fading out under it.

use super::Audio;
use crate::{
    Music, Play, Voice,
    fade::{Curve, fade_length},
    sounds::Asset,
};
use std::array;

/// Each has a decoder, and on a desktop a thread.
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
        let asset = Asset::Music(music);
        let Some(source) = self.sounds.get(asset) else {
            return Voice::default();
        };
        self.stop_music();
        self.music = self.start(asset, source, play);
        self.music
    }

    /// Like [`play_music`](Self::play_music), but the old music fades out as the new fades in,
    /// at constant power.
    ///
    /// A crossfade may interrupt another. Past four tracks at once, the quietest stops.
    ///
    /// ```
    /// # use njin_audio::{Audio, MusicData, Sounds};
    /// # let mut audio = Audio::offline(Sounds::new());
    /// # let data = MusicData::new(&include_bytes!("../tests/fixtures/tones.ogg")[..])?;
    /// # let [calm, battle] = [(); 2].map(|()| audio.sounds().add_music(data.clone()));
    /// let old = audio.play_music(calm);
    /// audio.crossfade_music(battle, 2.0);
    /// assert_eq!(audio.current_music(), Some(battle));
    /// assert!(audio.is_playing(old));
    /// audio.update(std::time::Duration::from_secs(2));
    /// assert!(!audio.is_playing(old));
    /// # Ok::<(), njin_audio::AudioError>(())
    /// ```
    pub fn crossfade_music(&mut self, music: Music, seconds: f32) -> Voice {
        self.crossfade_music_with(music, seconds, Play::new())
    }

    /// Like [`crossfade_music`](Self::crossfade_music), with options. The crossfade takes the
    /// place of any [`fade_in`](Play::fade_in).
    pub fn crossfade_music_with(&mut self, music: Music, seconds: f32, play: Play) -> Voice {
        let asset = Asset::Music(music);
        let Some(source) = self.sounds.get(asset) else {
            return Voice::default();
        };
        let length = fade_length(seconds);
        for voice in self.tracks() {
            if length.is_zero() || self.is_paused(voice) {
                self.stop(voice);
            }
            // Every track restarts its fade, even one that was fading in, so that the power adds up.
            self.change(voice, |it| {
                it.envelope.start(0.0, length, Curve::ConstantPower)
            });
        }
        let tracks = self.voices.iter().filter(|it| it.is_music());
        if tracks.clone().count() >= MAX_TRACKS {
            let levels = tracks.map(|it| (it.voice, it.settings.envelope.value()));
            let quietest = levels.min_by(|(_, a), (_, b)| a.total_cmp(b));
            self.stop(quietest.unwrap_or_default().0);
        }
        let play = play.fade_in_along(Curve::ConstantPower, seconds);
        self.music = self.start(asset, source, play);
        self.music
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
        // The sound card may still be playing a track that has ended by the game's clock.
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

    /// The voices of all music, padded with ended ones.
    fn tracks(&self) -> [Voice; MAX_TRACKS] {
        let mut tracks = self.voices.iter().filter(|it| it.is_music());
        array::from_fn(|_| tracks.next().map(|it| it.voice).unwrap_or_default())
    }
}
