//! The shape of `assets/tuning.toml`.

use njin::{app::Assets, prelude::*};
use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Tuning {
    pub(crate) sword: Sword,
    pub(crate) blades: Blades,
    pub(crate) bolts: Bolts,
    pub(crate) growth: Growth,
    pub(crate) night: Night,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Sword {
    pub(crate) damage: u32,
    pub(crate) damage_per_rank: u32,
    pub(crate) reach: f32,
    pub(crate) reach_per_rank: f32,
    pub(crate) cooldown: f32,
    pub(crate) knockback: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Blades {
    pub(crate) damage: u32,
    pub(crate) orbit: f32,
    pub(crate) turn_speed: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Bolts {
    pub(crate) damage: u32,
    pub(crate) speed: f32,
    pub(crate) range: f32,
    pub(crate) cooldown: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Growth {
    pub(crate) first_level: u32,
    pub(crate) more_per_level: u32,
    pub(crate) magnet: f32,
    pub(crate) magnet_per_rank: f32,
    pub(crate) speed_per_rank: f32,
}

#[derive(Deserialize)]
pub(crate) struct Night {
    pub(crate) seconds: f32,
    pub(crate) horde: usize,
    pub(crate) rising: f32,
    pub(crate) kinds: Vec<String>,
    pub(crate) toll_every: f32,
    pub(crate) toll_radius: f32,
    pub(crate) toll_damage: u32,
    pub(crate) brutes_per_toll: u32,
}

/// Only the first call reads the file, and the next after each save.
pub(crate) fn tuning(assets: &mut Assets) -> Result<&Tuning> {
    assets.tuning("tuning.toml")
}
