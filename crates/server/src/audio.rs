//! Sounds, music and buses.

pub use njin_audio::{
    Audio, AudioError, AudioSnapshot, Bus, Music, MusicData, Play, Sound, SoundData, Sounds, Voice,
};
