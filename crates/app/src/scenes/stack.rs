//! What a pushed scene does to those below it.

use super::{SceneId, Scenes};
use njin_core::Color;
use std::{cell::Cell, rc::Rc};

/// What becomes of the scenes under a pushed one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Below {
    /// They are drawn, and game time stops, as under a pause menu.
    #[default]
    Paused,
    /// They are put away as they stand, as during a battle. Their entities are
    /// [`Dormant`](njin_ecs::Dormant), and their systems, tweens and physics stop. Game time runs
    /// for the new scene, with a scale and a pause of its own.
    Hidden,
    /// They go on, as under an inventory that does not pause.
    Running,
}

/// Follows the scene that new things belong to, for a kit's state that is used without the context.
#[derive(Clone, Debug, Default)]
pub struct SceneOwner(Rc<Cell<SceneId>>);

impl SceneOwner {
    /// The current scene, or that of the running system if it [runs below](Below::Running).
    pub fn get(&self) -> SceneId {
        self.0.get()
    }

    pub(crate) fn set(&self, scene: SceneId) {
        self.0.set(scene);
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) id: SceneId,
    pub(super) name: String,
    pub(super) below: Below,
    pub(super) ticks: u64,
    /// What it has taken over from the scenes that it hides.
    pub(super) set_aside: Option<SetAside>,
}

#[derive(Clone, Copy)]
pub(super) struct SetAside {
    pub(super) time_scale: f32,
    pub(super) paused: bool,
    pub(super) background: Color,
}

impl Scenes {
    /// Whether a scene's systems run: it is on top, or all above it leave it [running](Below::Running).
    /// That is also true of [`SceneId::NONE`].
    pub fn is_running(&self, scene: SceneId) -> bool {
        scene == SceneId::NONE || self.standing(scene) == Some(Below::Running)
    }

    /// Whether a scene is under one that [hides](Below::Hidden) it.
    pub fn is_hidden(&self, scene: SceneId) -> bool {
        self.standing(scene) == Some(Below::Hidden)
    }

    /// The ticks that a scene has run for since it entered, or 0 if it is not in the stack.
    pub fn ticks(&self, name: &str) -> u64 {
        let mut stack = self.stack.iter();
        (stack.find(|entry| entry.name == name)).map_or(0, |entry| entry.ticks)
    }

    /// The lowest scene that hides this one.
    pub(crate) fn hider_of(&self, scene: SceneId) -> Option<SceneId> {
        let mut above = self
            .stack
            .iter()
            .skip_while(|entry| entry.id != scene)
            .skip(1);
        Some(above.find(|entry| entry.below == Below::Hidden)?.id)
    }

    /// The scene that new things belong to. A clone of it stays up to date.
    pub fn owner(&self) -> &SceneOwner {
        &self.owner
    }

    pub(crate) fn id_of(&self, name: &str) -> Option<SceneId> {
        Some(self.stack.iter().find(|entry| entry.name == name)?.id)
    }

    /// What the scenes above one, taken together, do to it.
    pub(super) fn standing(&self, scene: SceneId) -> Option<Below> {
        let above = &self.stack[self.stack.iter().position(|entry| entry.id == scene)? + 1..];
        let has = |below: &Below| above.iter().any(|entry| entry.below == *below);
        let strongest = [Below::Hidden, Below::Paused].into_iter().find(has);
        Some(strongest.unwrap_or(Below::Running))
    }

    pub(super) fn count_tick(&mut self) {
        for entry in self.stack.iter_mut().rev() {
            entry.ticks += 1;
            if entry.below != Below::Running {
                break;
            }
        }
    }
}
