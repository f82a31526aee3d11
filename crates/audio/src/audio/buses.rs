//! The volumes that many voices share.

use super::Audio;
use crate::{
    Bus,
    bus::{Buses, clamp_volume},
    fade::{Curve, fade_length},
};

impl Audio {
    /// The volume of `bus`; 1 at first.
    pub fn bus_volume(&self, bus: Bus) -> f32 {
        self.buses.volumes[bus as usize]
    }

    /// Sets the factor for every voice on `bus`, present and future. The engine saves it as the
    /// player's choice, so duck a bus with [`set_bus_gain`](Self::set_bus_gain) instead.
    ///
    /// ```
    /// # use njin_audio::{Audio, Bus, Sounds};
    /// # let mut audio = Audio::offline(Sounds::new());
    /// audio.set_bus_volume(Bus::Music, 0.5);
    /// assert_eq!(audio.bus_volume(Bus::Music), 0.5);
    /// assert_eq!(audio.bus_volume(Bus::Sfx), 1.0);
    /// ```
    pub fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        self.buses.set_volume(bus as usize, volume);
    }

    /// The gain of `bus`, at this point of any fade; 1 at first.
    pub fn bus_gain(&self, bus: Bus) -> f32 {
        self.buses.gains[bus as usize].value()
    }

    /// Sets a second factor for every voice on `bus`, which is the game's own and is never saved.
    /// It ends any [`fade_bus_gain`](Self::fade_bus_gain).
    pub fn set_bus_gain(&mut self, bus: Bus, gain: f32) {
        self.fade_bus_gain(bus, gain, 0.0);
    }

    /// Moves the [gain](Self::set_bus_gain) of `bus` to `gain` in a straight line.
    ///
    /// ```
    /// # use njin_audio::{Audio, Bus, Sounds};
    /// # use std::time::Duration;
    /// # let mut audio = Audio::offline(Sounds::new());
    /// audio.fade_bus_gain(Bus::Music, 0.5, 0.2);
    /// audio.update(Duration::from_millis(100));
    /// assert_eq!(audio.bus_gain(Bus::Music), 0.75);
    /// assert_eq!(audio.bus_volume(Bus::Music), 1.0); // the player's choice is unchanged
    /// ```
    pub fn fade_bus_gain(&mut self, bus: Bus, gain: f32, seconds: f32) {
        let (gain, length) = (clamp_volume(gain), fade_length(seconds));
        self.buses.gains[bus as usize].start(gain, length, Curve::Linear);
    }

    /// The master volume; 1 at first.
    pub fn master_volume(&self) -> f32 {
        self.buses.volumes[Buses::MASTER]
    }

    /// Sets the factor for everything. The engine saves it as the player's choice.
    pub fn set_master_volume(&mut self, volume: f32) {
        self.buses.set_volume(Buses::MASTER, volume);
    }

    /// A number that changes each time the volume of `bus` is set, even to the value that it had.
    /// `None` is the master volume.
    pub fn volume_revision(&self, bus: Option<Bus>) -> u32 {
        self.buses.revisions[bus.map_or(Buses::MASTER, |bus| bus as usize)]
    }
}
