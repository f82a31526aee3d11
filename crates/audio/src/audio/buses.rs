//! The volumes that many voices share.

use super::Audio;
use crate::{
    Bus,
    bus::clamp_volume,
    fade::{Curve, fade_length},
};

impl Audio {
    /// The volume of `bus`; 1 at first.
    pub fn bus_volume(&self, bus: Bus) -> f32 {
        self.levels.buses[bus as usize]
    }

    /// Sets the factor for every voice on `bus`, present and future. The engine saves it as the
    /// player's choice, so duck a bus with [`set_bus_gain`](Self::set_bus_gain) instead.
    pub fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        self.levels.buses[bus as usize] = clamp_volume(volume);
        self.count_set(Some(bus));
    }

    /// The gain of `bus`, as far as any fade has got; 1 at first.
    pub fn bus_gain(&self, bus: Bus) -> f32 {
        self.levels.gains[bus as usize].value()
    }

    /// Sets a second factor for every voice on `bus`, which is the game's own and is never saved.
    /// It ends any [`fade_bus_gain`](Self::fade_bus_gain).
    pub fn set_bus_gain(&mut self, bus: Bus, gain: f32) {
        self.fade_bus_gain(bus, gain, 0.0);
    }

    /// Moves the [gain](Self::set_bus_gain) of `bus` to `gain` in a straight line.
    pub fn fade_bus_gain(&mut self, bus: Bus, gain: f32, seconds: f32) {
        let (gain, length) = (clamp_volume(gain), fade_length(seconds));
        self.levels.gains[bus as usize].aim(gain, length, Curve::Linear);
    }

    /// The master volume; 1 at first.
    pub fn master_volume(&self) -> f32 {
        self.levels.master
    }

    /// Sets the factor for everything. The engine saves it as the player's choice.
    pub fn set_master_volume(&mut self, volume: f32) {
        self.levels.master = clamp_volume(volume);
        self.count_set(None);
    }

    /// A number that changes each time the volume of `bus` is set, even to the value that it had.
    /// `None` is the master volume.
    pub fn volume_revision(&self, bus: Option<Bus>) -> u32 {
        self.times_set[slot(bus)]
    }

    fn count_set(&mut self, bus: Option<Bus>) {
        self.times_set[slot(bus)] = self.volume_revision(bus).wrapping_add(1);
    }
}

fn slot(bus: Option<Bus>) -> usize {
    bus.map_or(Bus::ALL.len(), |bus| bus as usize)
}
