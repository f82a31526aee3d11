use njin_app::Context;
use njin_input::Key;

/// The keys of the debugging tools, in `ctx.state`. `None` turns one off.
///
/// They are not claimed, so the game sees them too. In a release build `pause`, `step` and
/// `reload_shaders` start as `None`, so that a player cannot press them by accident. In a replay
/// they start as they did in the build that recorded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugKeys {
    /// Shows or hides the overlay; F12.
    pub overlay: Option<Key>,
    /// Shows or hides the inspector, if it is built in; F10.
    pub inspector: Option<Key>,
    /// Freezes or resumes game time; F7.
    pub pause: Option<Key>,
    /// Freezes game time and runs exactly one tick; F8.
    pub step: Option<Key>,
    /// Recompiles every shader that came from a file; R.
    pub reload_shaders: Option<Key>,
}

impl Default for DebugKeys {
    fn default() -> Self {
        Self::usual(cfg!(debug_assertions))
    }
}

impl DebugKeys {
    /// With or without the keys that affect the game.
    pub(crate) fn usual(all: bool) -> Self {
        Self {
            overlay: Some(Key::F12),
            inspector: Some(Key::F10),
            pause: all.then_some(Key::F7),
            step: all.then_some(Key::F8),
            reload_shaders: all.then_some(Key::R),
        }
    }
}

pub(crate) fn obey_keys(ctx: &mut Context) {
    let keys = *ctx.state.get_or_default::<DebugKeys>();
    let [overlay, pause, step, reload_shaders] =
        [keys.overlay, keys.pause, keys.step, keys.reload_shaders]
            .map(|key| key.is_some_and(|key| ctx.input.just_pressed(key)));
    if overlay && let Some(overlay) = ctx.state.try_get_mut::<crate::Overlay>() {
        overlay.set_shown(!overlay.is_shown());
    }
    if pause {
        ctx.time.set_frozen(!ctx.time.is_frozen());
    }
    if step {
        ctx.time.step_once();
    }
    if reload_shaders {
        ctx.assets.reload_shaders();
    }
}
