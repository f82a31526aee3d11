//! A scene's id, and the events that tell a module about scenes.

use njin_ecs::Spawned;

/// One visit to a scene, from entering to exiting. Entities, scoped state, tweens, particles and
/// panels all belong to one. An id is used again only after 65,000 later visits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SceneId(pub(crate) u16);

impl SceneId {
    /// What belongs to no scene, and so outlives them all.
    pub const NONE: Self = Self(0);

    /// The scene that an entity was spawned in, or [`NONE`](Self::NONE) if it has outlived that.
    pub fn of(spawned: &Spawned) -> Self {
        Self(spawned.group())
    }
}

/// The event that a scene has joined the stack. Its file and its enter hooks come next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SceneEntering {
    /// Its id, which is now [`Scenes::id`](crate::Scenes::id).
    pub id: SceneId,
    /// Its name.
    pub name: String,
    /// What it was pushed to do to the scenes below it.
    pub below: super::Below,
}

/// The event that a scene has left the stack. Its exit hooks have run, and its entities and scoped
/// state are gone. A module drops what it keeps for the scene here.
///
/// ```
/// # use njin_app::{Context, SceneExited, SceneId, Systems};
/// #[derive(Default)]
/// struct Footprints(Vec<(SceneId, f32)>);
///
/// fn forget(ctx: &mut Context, exited: &SceneExited) {
///     let Footprints(all) = ctx.state.get_or_default();
///     all.retain(|&(scene, _)| scene != exited.id);
/// }
/// # fn setup(systems: &mut Systems) { systems.on_event(forget); }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SceneExited {
    /// Its id.
    pub id: SceneId,
    /// Its name.
    pub name: String,
    /// What it was pushed to do to the scenes below it.
    pub below: super::Below,
}

/// The events that mark the course of a game, around its scenes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lifecycle {
    /// `Startup` has run, and no scene has entered yet.
    Started,
    /// The start scene has entered, or a frame is about to run `PreUpdate`. Any scene request has been
    /// carried out.
    ScenesReady,
    /// The game is over, and its scenes are about to exit.
    Ending,
    /// A snapshot is about to be taken.
    Snapshotting,
    /// A snapshot has been restored. A value that snapshots keep may now hold ids that are wrong.
    Restored,
}
