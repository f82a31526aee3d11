mod buses;
mod music;
mod rollback;
mod voice;

pub use rollback::AudioSnapshot;

#[cfg(all(feature = "device", not(target_family = "wasm")))]
use crate::device::default_output;
#[cfg(all(feature = "device", target_family = "wasm"))]
use crate::web::default_output;
use crate::{
    Play, Sound, Sounds, Voice,
    bus::Buses,
    fade::nanos,
    output::{OFFLINE_RATE, Output},
    sounds::{Asset, Source},
    spatial::Spatial,
    voices::Voices,
};
use rollback::Rollback;
use std::{fmt, mem, time::Duration};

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
    buses: Buses,
    spatial: Spatial,
    /// `None` while offline and not capturing.
    output: Option<Box<dyn Output>>,
    is_skipping: bool,
    /// From the first snapshot on.
    rollback: Option<Rollback>,
}

impl Audio {
    /// Frames per second of the offline mixer.
    pub const OFFLINE_SAMPLE_RATE: u32 = OFFLINE_RATE;

    /// Plays on the default sound card. Without one it warns once and runs silently, and voices
    /// finish when they would have.
    ///
    /// While there is no card, or after it is lost, a thread looks for one every second. Voices are
    /// then heard from their current positions.
    ///
    /// A browser allows no sound until the player's first key press, click or touch. Voices are
    /// heard from their current positions after it.
    #[cfg(feature = "device")]
    pub fn device(sounds: Sounds) -> Self {
        Self::new(sounds, Some(Box::new(default_output())))
    }

    /// Opens no device. After [`start_capture`](Self::start_capture) it mixes into a buffer, and
    /// the same calls always give the same samples; until then it only keeps time.
    pub fn offline(sounds: Sounds) -> Self {
        Self::new(sounds, None)
    }

    pub(crate) fn new(sounds: Sounds, output: Option<Box<dyn Output>>) -> Self {
        Self {
            seen_revision: sounds.revision(),
            sounds,
            voices: Voices::default(),
            music: Voice::default(),
            buses: Buses::FULL,
            spatial: Spatial::default(),
            output,
            is_skipping: false,
            rollback: None,
        }
    }

    /// The library it plays from.
    pub fn sounds(&self) -> &Sounds {
        &self.sounds
    }

    /// Plays `sound` once, at volume 1, on [`Bus::Sfx`](crate::Bus::Sfx).
    ///
    /// A sound has at most 8 voices, and a ninth stops the oldest. Past 128 voices in all, the oldest
    /// one-shot stops, or the oldest loop if there is none. Music is never stopped to make room.
    ///
    /// ```
    /// # use njin_audio::{Audio, SoundData, Sounds};
    /// # let mut audio = Audio::offline(Sounds::new());
    /// # let hit = audio.sounds().add(SoundData::mono(48_000, vec![0.5; 48_000])?); // one second
    /// let voice = audio.play(hit); // `hit` lasts one second
    /// assert!(audio.is_playing(voice));
    /// audio.update(std::time::Duration::from_secs(1));
    /// assert!(!audio.is_playing(voice));
    /// # Ok::<(), njin_audio::AudioError>(())
    /// ```
    pub fn play(&mut self, sound: Sound) -> Voice {
        self.play_with(sound, Play::new())
    }

    /// Like [`play`](Self::play), with options.
    ///
    /// ```
    /// # use njin_audio::{Audio, Play, SoundData, Sounds};
    /// # let mut audio = Audio::offline(Sounds::new());
    /// # let hit = audio.sounds().add(SoundData::mono(48_000, vec![0.5; 48_000])?); // one second
    /// let voice = audio.play_with(hit, Play::new().volume(0.5).looping());
    /// audio.update(std::time::Duration::from_secs(60));
    /// assert!(audio.is_playing(voice));
    /// # Ok::<(), njin_audio::AudioError>(())
    /// ```
    pub fn play_with(&mut self, sound: Sound, play: Play) -> Voice {
        let asset = Asset::Sound(sound);
        match self.sounds.get(asset) {
            Some(source) => self.start(asset, source, play),
            None => Voice::default(),
        }
    }

    fn start(&mut self, asset: Asset, source: Source, play: Play) -> Voice {
        if let Some(oldest) = self.voices.voice_to_steal(asset) {
            self.stop(oldest);
        }
        let known = self.rollback.as_mut().and_then(|it| it.confirm(asset));
        let voice = self.voices.start(asset, source, play, known);
        if let (Some(rollback), Some(state)) = (&mut self.rollback, self.voices.get(voice)) {
            rollback.note_start(state, known.is_none());
        }
        voice
    }

    /// Stops `voice`. It fades out over 10 ms, so as not to click.
    pub fn stop(&mut self, voice: Voice) {
        self.voices.stop(voice);
        if let Some(rollback) = &mut self.rollback {
            rollback.note_stop(voice);
        }
        if !self.is_repeating() {
            silence(&mut self.output, Some(voice));
        }
    }

    /// Stops every voice, the music's too.
    pub fn stop_all(&mut self) {
        if let Some(rollback) = &mut self.rollback {
            (self.voices.iter()).for_each(|state| rollback.note_stop(state.voice));
        }
        self.voices.stop_all();
        if !self.is_repeating() {
            silence(&mut self.output, None);
        }
    }

    fn is_repeating(&self) -> bool {
        self.rollback.as_ref().is_some_and(Rollback::is_repeating)
    }

    /// Whether `voice` is still playing, by the time passed to [`update`](Self::update). The sound
    /// card's clock plays no part, so a replay gets the same answers. A paused voice counts as playing.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.voices.get(voice).is_some()
    }

    /// How many voices are playing, the music's included.
    pub fn voice_count(&self) -> usize {
        self.voices.iter().len()
    }

    /// Starts the voices played since the last call, applies volumes, and moves time on.
    ///
    /// Call it once a frame with the frame's real length, so that pause and time scale leave audio
    /// alone. The engine does this for a game.
    pub fn update(&mut self, real_delta: Duration) {
        if !self.is_repeating() {
            self.settle_rollback();
            self.update_output(real_delta);
        }
        self.voices.advance(real_delta);
        for gain in &mut self.buses.gains {
            gain.advance(nanos(real_delta));
        }
        self.rollback.iter_mut().for_each(Rollback::end_frame);
    }

    fn update_output(&mut self, real_delta: Duration) {
        let revision = self.sounds.revision();
        if mem::replace(&mut self.seen_revision, revision) != revision {
            let silence = |voice| silence(&mut self.output, Some(voice));
            self.voices.reload(&self.sounds, silence);
        }
        if let Some(output) = self.output.as_mut().filter(|_| !self.is_skipping) {
            output.update(&self.voices, &self.buses, &self.spatial, real_delta);
        }
    }

    /// For running frames faster than time. While this is on, voices go on unheard. Afterwards, those
    /// that still play are heard from where they have got to.
    pub fn set_skipping(&mut self, skipping: bool) {
        if !mem::replace(&mut self.is_skipping, skipping) && skipping {
            silence(&mut self.output, None);
        }
    }

    /// Keeps the offline mix from now on, for [`take_samples`](Self::take_samples). Voices already
    /// playing are heard from their current positions. It does nothing on a sound card, or without
    /// the `mixer` feature.
    ///
    /// A single update keeps at most its first minute, and warns if it was longer.
    pub fn start_capture(&mut self) {
        #[cfg(feature = "mixer")]
        if self.output.is_none() {
            self.output = Some(Box::new(crate::capture::Capture::new()));
        }
    }

    /// Ends the capture and drops the samples that were not taken.
    pub fn stop_capture(&mut self) {
        self.output.take_if(|output| output.samples().is_some());
    }

    /// The left and right samples captured since the last call, clipped to between -1 and 1.
    pub fn take_samples(&mut self) -> Vec<[f32; 2]> {
        let samples = self.output.as_mut().and_then(|output| output.samples());
        samples.map(mem::take).unwrap_or_default()
    }
}

fn silence(output: &mut Option<Box<dyn Output>>, voice: Option<Voice>) {
    if let Some(output) = output {
        output.stop(voice);
    }
}

impl fmt::Debug for Audio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audio")
            .field("voices", &self.voice_count())
            .field("buses", &self.buses)
            .finish_non_exhaustive()
    }
}
