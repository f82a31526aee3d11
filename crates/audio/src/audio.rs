mod buses;
mod music;
mod voice;

use crate::{
    Bus, Play, Sound, Sounds, Voice,
    bus::Levels,
    hearing::Hearing,
    output::{Capture, Device, Output, Speakers},
    sounds::{Asset, Source},
    voices::Voices,
};
use std::{fmt, time::Duration};

/// Plays the sounds and music of a [`Sounds`] library.
///
/// New voices and volumes are heard from the next [`update`](Self::update), so the order of calls
/// within a frame does not matter. Volumes are linear factors, kept within 0 to 100; NaN counts as 0.
/// Fades take seconds of real time; a negative or NaN length counts as 0.
pub struct Audio {
    sounds: Sounds,
    seen_revision: u64,
    voices: Voices,
    music: Voice,
    levels: Levels,
    /// For each bus, and last for the master volume.
    times_set: [u32; Bus::ALL.len() + 1],
    hearing: Hearing,
    output: Output,
}

impl Audio {
    /// Frames per second of the offline mixer.
    pub const OFFLINE_SAMPLE_RATE: u32 = Capture::RATE;

    /// Plays on the default sound card. Without one it warns once and runs silently, and voices
    /// finish when they would have.
    ///
    /// While there is no card, or after it is lost, a thread looks for one every second. Voices are
    /// then heard from where they have got to.
    pub fn device(sounds: Sounds) -> Self {
        let speakers = Speakers::new(Device::open, Speakers::RETRY);
        Self::new(sounds, Output::Speakers(speakers))
    }

    /// Opens no device. After [`start_capture`](Self::start_capture) it mixes into a buffer, and
    /// the same calls always give the same samples; until then it only keeps time.
    pub fn offline(sounds: Sounds) -> Self {
        Self::new(sounds, Output::Offline(None))
    }

    pub(crate) fn new(sounds: Sounds, output: Output) -> Self {
        Self {
            seen_revision: sounds.revision(),
            sounds,
            voices: Voices::default(),
            music: Voice::default(),
            levels: Levels::FULL,
            times_set: [0; _],
            hearing: Hearing::default(),
            output,
        }
    }

    /// The library it plays from.
    pub fn sounds(&self) -> &Sounds {
        &self.sounds
    }

    /// Plays `sound` once, at volume 1, on [`Bus::Sfx`].
    ///
    /// A sound has 8 voices, and the oldest gives way. Past 128 voices in all, the oldest one-shot
    /// gives way, or the oldest loop if there is none. Music never does.
    pub fn play(&mut self, sound: Sound) -> Voice {
        self.play_with(sound, Play::new())
    }

    /// Like [`play`](Self::play), with options.
    pub fn play_with(&mut self, sound: Sound, play: Play) -> Voice {
        let asset = Asset::Sound(sound);
        match self.sounds.get(asset) {
            Some(source) => self.start(asset, source, play),
            None => Voice::default(),
        }
    }

    fn start(&mut self, asset: Asset, source: Source, play: Play) -> Voice {
        if let Some(oldest) = self.voices.giving_way_to(asset) {
            self.stop(oldest);
        }
        self.voices.start(asset, source, play)
    }

    /// Stops `voice`. It dies away over 10 ms, so as not to click.
    pub fn stop(&mut self, voice: Voice) {
        self.voices.stop(voice);
        self.output.stop(voice);
    }

    /// Stops every voice, the music's too.
    pub fn stop_all(&mut self) {
        self.voices.stop_all();
        self.output.stop_all();
    }

    /// Whether `voice` has yet to end, by the time passed to [`update`](Self::update). The sound
    /// card's clock plays no part, so a replay gets the same answers. A paused voice has yet to end.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.voices.get(voice).is_some()
    }

    /// How many voices are playing, the music's included.
    pub fn voice_count(&self) -> usize {
        self.voices.len()
    }

    /// Starts the voices played since the last call, applies volumes, and moves time on.
    ///
    /// Call it once a frame with the frame's real length, so that pause and time scale leave audio
    /// alone. The engine does this for a game.
    pub fn update(&mut self, real_delta: Duration) {
        let revision = self.sounds.revision();
        if revision != self.seen_revision {
            self.seen_revision = revision;
            self.voices
                .reload(&self.sounds, |voice| self.output.stop(voice));
        }
        self.output
            .update(&self.voices, &self.levels, &self.hearing, real_delta);
        self.voices.advance(real_delta);
        for gain in &mut self.levels.gains {
            gain.advance(real_delta);
        }
    }

    /// Keeps the offline mix from now on, for [`take_samples`](Self::take_samples). Voices already
    /// playing are heard from where they have got to. On a [device](Self::device) it does nothing.
    ///
    /// A single update keeps at most its first minute, and warns if it was longer.
    pub fn start_capture(&mut self) {
        if let Output::Offline(capture @ None) = &mut self.output {
            *capture = Some(Box::new(Capture::new()));
        }
    }

    /// Ends the capture and drops the samples that were not taken.
    pub fn stop_capture(&mut self) {
        if let Output::Offline(capture) = &mut self.output {
            *capture = None;
        }
    }

    /// The left and right samples captured since the last call, clipped to between -1 and 1.
    pub fn take_samples(&mut self) -> Vec<[f32; 2]> {
        match &mut self.output {
            Output::Offline(Some(capture)) => capture.take_samples(),
            _ => Vec::new(),
        }
    }
}

impl fmt::Debug for Audio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audio")
            .field("voices", &self.voice_count())
            .field("levels", &self.levels)
            .finish_non_exhaustive()
    }
}
