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

/// The volumes that many voices share.
#[derive(Debug)]
pub(crate) struct Buses {
    /// The player's volume for each bus, and last the master volume.
    pub volumes: [f32; Bus::ALL.len() + 1],
    /// How many times each of those has been set.
    pub revisions: [u32; Bus::ALL.len() + 1],
    /// The game's own factor for each bus.
    pub gains: [Fade; Bus::ALL.len()],
}

impl Buses {
    pub(crate) const MASTER: usize = Bus::ALL.len();
    pub(crate) const FULL: Self = Self {
        volumes: [1.0; _],
        revisions: [0; _],
        gains: [Fade::constant(1.0); _],
    };

    pub(crate) fn set_volume(&mut self, index: usize, volume: f32) {
        self.volumes[index] = clamp_volume(volume);
        self.revisions[index] = self.revisions[index].wrapping_add(1);
    }

    /// The volume of `bus` times the master volume.
    pub(crate) fn player_volume(&self, bus: Bus) -> f32 {
        self.volumes[bus as usize] * self.volumes[Self::MASTER]
    }
}

pub(crate) fn clamp_volume(volume: f32) -> f32 {
    if volume > 0.0 {
        volume.min(MAX_VOLUME)
    } else {
        0.0
    }
}
