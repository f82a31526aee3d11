use crate::{MusicData, SoundData, length::Length};
use njin_core::{Slot, Slots};
use std::{
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

/// A sound in a [`Sounds`] library. Once it is removed, the handle does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sound(pub(crate) Slot);

/// A music track in a [`Sounds`] library. Once it is removed, the handle does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Music(pub(crate) Slot);

/// The sounds and music that an [`Audio`](crate::Audio) can play.
///
/// Clones are cheap and share one library, so one owner can load while another plays.
#[derive(Clone, Debug, Default)]
pub struct Sounds(Arc<Mutex<Library>>);

#[derive(Debug, Default)]
struct Library {
    sounds: Slots<SoundData>,
    music: Slots<MusicData>,
    revision: u64,
}

impl Sounds {
    /// An empty library.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sound.
    pub fn add(&self, data: SoundData) -> Sound {
        Sound(self.lock().sounds.insert(data))
    }

    /// Adds a music track.
    pub fn add_music(&self, data: MusicData) -> Music {
        Music(self.lock().music.insert(data))
    }

    /// Gives `sound` new samples and returns the old ones, or `None` if it was removed.
    ///
    /// At the next update its looping voices start again with the new samples; others finish
    /// with the old.
    pub fn replace(&self, sound: Sound, data: SoundData) -> Option<SoundData> {
        Some(mem::replace(
            self.lock_to_change().sounds.get_mut(sound.0)?,
            data,
        ))
    }

    /// Like [`replace`](Self::replace), for music.
    pub fn replace_music(&self, music: Music, data: MusicData) -> Option<MusicData> {
        Some(mem::replace(
            self.lock_to_change().music.get_mut(music.0)?,
            data,
        ))
    }

    /// Takes `sound` out, unless it was removed already. Its voices stop at the next update.
    pub fn remove(&self, sound: Sound) -> Option<SoundData> {
        self.lock_to_change().sounds.remove(sound.0)
    }

    /// Like [`remove`](Self::remove), for music.
    pub fn remove_music(&self, music: Music) -> Option<MusicData> {
        self.lock_to_change().music.remove(music.0)
    }

    /// How long `sound` lasts, unless it was removed.
    pub fn duration(&self, sound: Sound) -> Option<Duration> {
        self.lock().sounds.get(sound.0).map(SoundData::duration)
    }

    /// How long one pass of `music` lasts, unless it was removed.
    pub fn music_duration(&self, music: Music) -> Option<Duration> {
        self.lock().music.get(music.0).map(MusicData::duration)
    }

    /// How many sounds are held.
    pub fn sound_count(&self) -> usize {
        self.lock().sounds.len()
    }

    /// How many music tracks are held.
    pub fn music_count(&self) -> usize {
        self.lock().music.len()
    }

    pub(crate) fn get(&self, asset: Asset) -> Option<Source> {
        let library = self.lock();
        match asset {
            Asset::Sound(sound) => library.sounds.get(sound.0).cloned().map(Source::Sound),
            Asset::Music(music) => library.music.get(music.0).cloned().map(Source::Music),
        }
    }

    /// Changes whenever something may have been replaced or removed.
    pub(crate) fn revision(&self) -> u64 {
        self.lock().revision
    }

    fn lock_to_change(&self) -> MutexGuard<'_, Library> {
        let mut library = self.lock();
        library.revision += 1;
        library
    }

    fn lock(&self) -> MutexGuard<'_, Library> {
        // A panic cannot leave the library inconsistent, so poisoning is ignored.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Either kind of handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Asset {
    Sound(Sound),
    Music(Music),
}

/// Either kind of data.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Sound(SoundData),
    Music(MusicData),
}

impl Source {
    pub(crate) fn length(&self) -> Length {
        match self {
            Self::Sound(data) => data.length(),
            Self::Music(data) => data.length,
        }
    }

    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Sound(a), Self::Sound(b)) => Arc::ptr_eq(&a.frames, &b.frames),
            (Self::Music(a), Self::Music(b)) => Arc::ptr_eq(&a.bytes, &b.bytes),
            _ => false,
        }
    }
}
