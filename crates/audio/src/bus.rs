use crate::fade::Fade;

/// Keeps the product of four volumes and a sample finite.
const MAX_VOLUME: f32 = 100.0;

/// A group of voices that share a volume, as on a settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bus {
    /// The default for music.
    Music,
    /// The default for sounds.
    Sfx,
    /// Menus and other interface sounds.
    Ui,
    /// Speech.
    Voice,
}

impl Bus {
    /// Every bus.
    pub const ALL: &[Self] = &[Self::Music, Self::Sfx, Self::Ui, Self::Voice];
}

/// The volumes of the buses and the master.
#[derive(Debug)]
pub(crate) struct Levels {
    pub buses: [f32; Bus::ALL.len()],
    pub master: f32,
    /// The game's own factor for each bus, apart from the player's volume.
    pub gains: [Fade; Bus::ALL.len()],
}

impl Levels {
    pub(crate) const FULL: Self = Self {
        buses: [1.0; Bus::ALL.len()],
        master: 1.0,
        gains: [Fade::resting_at(1.0); Bus::ALL.len()],
    };

    pub(crate) fn gain(&self, volume: f32, bus: Bus) -> f32 {
        volume * self.buses[bus as usize] * self.master
    }
}

pub(crate) fn clamp_volume(volume: f32) -> f32 {
    if volume > 0.0 {
        volume.min(MAX_VOLUME)
    } else {
        0.0
    }
}
