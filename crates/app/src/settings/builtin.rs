//! The engine's own settings, whose live values are in `ctx.audio`, `ctx.window` and `ctx.input`.

use super::game_settings::GameSettings;
use crate::Context;
use njin_audio::Bus;
use njin_input::Bindings;
use serde::{Deserialize, Serialize};

/// In the order of [`Volumes::each`]; `None` is the master volume.
const BUSES: [Option<Bus>; 5] = [
    None,
    Some(Bus::Music),
    Some(Bus::Sfx),
    Some(Bus::Ui),
    Some(Bus::Voice),
];
const _: () = assert!(BUSES.len() == Bus::ALL.len() + 1, "each bus is saved");

/// How many times fullscreen and each volume have been set. It shows what `Startup` set, which the
/// values do not if the player had chosen the same.
pub(super) type Revisions = (u32, [u32; BUSES.len()]);

pub(super) fn revisions(ctx: &Context) -> Revisions {
    let volumes = BUSES.map(|bus| ctx.audio.volume_revision(bus));
    (ctx.window.fullscreen_revision, volumes)
}

/// Apart from [`Output`], so that a change of volume does not have to copy the bindings.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Controls {
    bindings: Bindings,
}

impl GameSettings for Controls {
    const NAME: &str = "njin::controls";
}

impl Controls {
    /// Copies the live bindings into the settings.
    pub(super) fn capture(ctx: &mut Context) {
        let bindings = &mut ctx.settings.get_mut::<Self>().bindings;
        if bindings != ctx.input.saved_bindings() {
            bindings.clone_from(ctx.input.saved_bindings());
        }
    }

    /// Sets the live bindings from the settings.
    pub(super) fn apply(ctx: &mut Context) {
        let bindings = ctx.settings.get::<Self>().bindings.clone();
        ctx.input.load_bindings(bindings);
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Language {
    /// Empty while the system decides.
    language: String,
}

impl GameSettings for Language {
    const NAME: &str = "njin::language";
}

impl Language {
    /// Copies the live choice into the settings.
    pub(super) fn capture(ctx: &mut Context) {
        let choice = ctx.locale.choice().unwrap_or_default();
        choice.clone_into(&mut ctx.settings.get_mut::<Self>().language);
    }

    /// Copies a choice that `Startup` has made, which is the game's default.
    pub(super) fn capture_default(ctx: &mut Context) {
        if ctx.locale.choice().unwrap_or_default() != ctx.settings.get::<Self>().language {
            Self::capture(ctx);
        }
    }

    /// Sets the live choice from the settings.
    pub(super) fn apply(ctx: &mut Context) {
        let language = ctx.settings.get::<Self>().language.clone();
        ctx.locale
            .set_choice(Some(language).filter(|it| !it.is_empty()));
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Output {
    pub(super) fullscreen: bool,
    volume: Volumes,
}

impl GameSettings for Output {
    const NAME: &str = "njin::output";
}

impl Output {
    /// Copies the live values into the settings: all, or those that have been set `since`.
    pub(super) fn capture(ctx: &mut Context, since: Option<Revisions>) {
        let now = revisions(ctx);
        let output = ctx.settings.get_mut::<Self>();
        if since.is_none_or(|then| then.0 != now.0) {
            output.fullscreen = ctx.window.is_fullscreen();
        }
        for (index, volume) in output.volume.each().into_iter().enumerate() {
            if since.is_none_or(|then| then.1[index] != now.1[index]) {
                let bus = BUSES[index].map(|bus| ctx.audio.bus_volume(bus));
                volume.0 = bus.unwrap_or(ctx.audio.master_volume());
            }
        }
    }

    /// Sets the live values from the settings.
    pub(super) fn apply(ctx: &mut Context) {
        let mut output = *ctx.settings.get::<Self>();
        ctx.window.set_fullscreen(output.fullscreen);
        for (bus, volume) in BUSES.into_iter().zip(output.volume.each()) {
            match bus {
                Some(bus) => ctx.audio.set_bus_volume(bus, volume.0),
                None => ctx.audio.set_master_volume(volume.0),
            }
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Volumes {
    master: Volume,
    music: Volume,
    sfx: Volume,
    ui: Volume,
    voice: Volume,
}

impl Volumes {
    fn each(&mut self) -> [&mut Volume; BUSES.len()] {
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

impl Default for Volume {
    fn default() -> Self {
        Self(1.0)
    }
}

impl TryFrom<f32> for Volume {
    type Error = String;

    fn try_from(volume: f32) -> Result<Self, String> {
        let is_valid = (0.0..f32::INFINITY).contains(&volume);
        let error = || format!("expected 0 or more, where 1 is full volume, found {volume}");
        is_valid.then_some(Self(volume)).ok_or_else(error)
    }
}
