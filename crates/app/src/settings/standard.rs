//! The volumes and fullscreen, whose values live in `ctx.audio` and `ctx.window`.

use super::record::Record;
use crate::{Config, Context};
use njin_audio::Bus;
use serde::{Deserialize, Serialize};

/// In the order of [`Volumes::slots`]; `None` is the master volume.
const CHANNELS: [Option<Bus>; 5] = [
    None,
    Some(Bus::Music),
    Some(Bus::Sfx),
    Some(Bus::Ui),
    Some(Bus::Voice),
];
const _: () = assert!(CHANNELS.len() == Bus::ALL.len() + 1, "each bus is saved");

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Levels {
    pub(super) fullscreen: bool,
    volumes: [f32; CHANNELS.len()],
}

impl Levels {
    pub(super) fn of_config(config: &Config) -> Self {
        Self {
            fullscreen: config.fullscreen,
            volumes: [1.0; _],
        }
    }

    pub(super) fn of(ctx: &Context) -> Self {
        Self {
            fullscreen: ctx.window.is_fullscreen(),
            volumes: CHANNELS.map(|channel| match channel {
                Some(bus) => ctx.audio.bus_volume(bus),
                None => ctx.audio.master_volume(),
            }),
        }
    }

    pub(super) fn apply(self, ctx: &mut Context) {
        ctx.window.set_fullscreen(self.fullscreen);
        for (channel, volume) in CHANNELS.into_iter().zip(self.volumes) {
            match channel {
                Some(bus) => ctx.audio.set_bus_volume(bus, volume),
                None => ctx.audio.set_master_volume(volume),
            }
        }
    }

    /// These levels, but for those that the player chose.
    pub(super) fn with(mut self, record: &Record) -> Self {
        self.fullscreen = record.fullscreen.unwrap_or(self.fullscreen);
        let mut chosen = record.volume;
        for (volume, slot) in self.volumes.iter_mut().zip(chosen.slots()) {
            *volume = slot.map_or(*volume, |chosen| chosen.0);
        }
        self
    }

    /// These levels, but for those that have been set since `before`.
    pub(super) fn following(mut self, before: Revisions, ctx: &Context) -> Self {
        let (now, after) = (Self::of(ctx), Revisions::of(ctx));
        if after.fullscreen != before.fullscreen {
            self.fullscreen = now.fullscreen;
        }
        for (index, volume) in self.volumes.iter_mut().enumerate() {
            if after.volumes[index] != before.volumes[index] {
                *volume = now.volumes[index];
            }
        }
        self
    }

    /// Records the levels that differ from `before`. One that is back at its default is dropped.
    pub(super) fn record(self, before: Self, defaults: Self, record: &mut Record) {
        if self.fullscreen != before.fullscreen {
            record.fullscreen = (self.fullscreen != defaults.fullscreen).then_some(self.fullscreen);
        }
        for (index, slot) in record.volume.slots().into_iter().enumerate() {
            let volume = self.volumes[index];
            if volume != before.volumes[index] {
                *slot = (volume != defaults.volumes[index]).then_some(Volume(volume));
            }
        }
    }
}

/// Tells that a level has been set, which its value does not if the player had chosen the same.
#[derive(Clone, Copy, Default)]
pub(super) struct Revisions {
    fullscreen: u32,
    volumes: [u32; CHANNELS.len()],
}

impl Revisions {
    pub(super) fn of(ctx: &Context) -> Self {
        Self {
            fullscreen: ctx.window.fullscreen_revision,
            volumes: CHANNELS.map(|channel| ctx.audio.volume_revision(channel)),
        }
    }
}

/// The volumes that the player chose.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Volumes {
    #[serde(skip_serializing_if = "Option::is_none")]
    master: Option<Volume>,
    #[serde(skip_serializing_if = "Option::is_none")]
    music: Option<Volume>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sfx: Option<Volume>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ui: Option<Volume>,
    #[serde(skip_serializing_if = "Option::is_none")]
    voice: Option<Volume>,
}

impl Volumes {
    fn slots(&mut self) -> [&mut Option<Volume>; CHANNELS.len()] {
        [
            &mut self.master,
            &mut self.music,
            &mut self.sfx,
            &mut self.ui,
            &mut self.voice,
        ]
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f32")]
struct Volume(f32);

impl TryFrom<f32> for Volume {
    type Error = String;

    fn try_from(volume: f32) -> Result<Self, String> {
        if (0.0..f32::INFINITY).contains(&volume) {
            Ok(Self(volume))
        } else {
            Err(format!(
                "expected 0 or more, where 1 is full volume, found {volume}"
            ))
        }
    }
}
