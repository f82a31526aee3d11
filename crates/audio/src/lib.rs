#![doc = include_str!("../README.md")]
// Without a mixer or a sound card, nothing reads the state that is kept for them.
#![cfg_attr(
    any(not(feature = "device"), target_family = "wasm"),
    allow(dead_code, unused_imports)
)]

mod audio;
mod bus;
#[cfg(feature = "mixer")]
mod capture;
#[cfg(feature = "mixer")]
mod controls;
mod decode;
#[cfg(all(feature = "device", not(target_family = "wasm")))]
mod device;
mod error;
mod fade;
mod length;
#[cfg(feature = "mixer")]
mod mixer;
mod music_data;
mod output;
mod play;
mod settings;
mod sound_data;
mod sounds;
mod spatial;
#[cfg(all(test, feature = "device"))]
mod tests;
mod voices;
#[cfg(all(feature = "device", target_family = "wasm"))]
mod web;

pub use audio::{Audio, AudioSnapshot};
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
