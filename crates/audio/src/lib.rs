#![doc = include_str!("../README.md")]

mod audio;
mod bus;
mod decode;
mod error;
mod fade;
mod hearing;
mod length;
mod music_data;
mod output;
mod play;
mod settings;
mod sound_data;
mod sounds;
#[cfg(test)]
mod tests;
mod voices;

pub use audio::Audio;
pub use bus::Bus;
pub use error::AudioError;
pub use music_data::MusicData;
pub use play::Play;
pub use sound_data::SoundData;
pub use sounds::{Music, Sound, Sounds};
pub use voices::Voice;

#[cfg(feature = "serde")]
njin_core::serde_for_handles! {
    Sound "njin::Sound",
    Music "njin::Music",
}
