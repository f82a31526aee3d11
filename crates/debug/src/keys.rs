use njin_app::Context;
use njin_input::{Input, Key};

/// The keys of the debugging tools, in `ctx.state`. `None` turns one off.
///
/// They work under a popup, and are not claimed, so the game sees them too. In a release build
/// all but `inspector` start as `None`, so that a player cannot press them by accident: F12 is also
/// Steam's screenshot key. In a replay they start as they did in the build that recorded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugKeys {
    /// Shows or hides the overlay; F12.
    pub overlay: Option<Key>,
    /// Shows or hides the inspector, if it is built in; F10.
    pub inspector: Option<Key>,
    /// Freezes or resumes game time; F7.
    pub pause: Option<Key>,
    /// Freezes game time and runs exactly one tick, or goes forward through the history; F8.
    pub step: Option<Key>,
    /// Freezes game time and goes one snapshot back, if the game keeps a history; F6.
    pub step_back: Option<Key>,
    /// Recompiles every shader that came from a file; R.
    pub reload_shaders: Option<Key>,
}

impl Default for DebugKeys {
    fn default() -> Self {
        Self::usual(cfg!(debug_assertions))
    }
}

impl DebugKeys {
    /// With or without the keys that a player could press by accident.
    pub(crate) fn usual(all: bool) -> Self {
        Self {
            overlay: all.then_some(Key::F12),
            inspector: Some(Key::F10),
            pause: all.then_some(Key::F7),
            step: all.then_some(Key::F8),
            step_back: all.then_some(Key::F6),
            reload_shaders: all.then_some(Key::R),
        }
    }
}

/// Whether a tool's key was just pressed. It counts even under a popup. In a text field it counts
/// only with `while_typing`, and only if it types no text.
pub(crate) fn is_pressed(input: &Input, key: Option<Key>, while_typing: bool) -> bool {
    let Some(key) = key.filter(|&key| input.just_rebound() != Some(key.into())) else {
        return false;
    };
    let passes = match input.is_keyboard_claimed() {
        true => while_typing && input.unmasked().text().is_empty(),
        false => input.is_all_claimed(),
    };
    input.just_pressed(key) || passes && input.unmasked().just_pressed(key)
}

pub(crate) fn obey_keys(ctx: &mut Context) {
    let keys = *ctx.state.get_or_default::<DebugKeys>();
    let [pause, step, reload_shaders] = [keys.pause, keys.step, keys.reload_shaders]
        .map(|key| is_pressed(ctx.input.local(), key, false));
    if is_pressed(ctx.input.local(), keys.overlay, true)
        && let Some(overlay) = ctx.state.try_get_mut::<crate::Overlay>()
    {
        overlay.set_shown(!overlay.is_shown());
    }
    if reload_shaders {
        ctx.assets.reload_shaders();
    }
    if ctx.window.run_mode().online {
        return;
    }
    if pause {
        ctx.time.set_frozen(!ctx.time.is_frozen());
    }
    if step && !(ctx.time.is_frozen() && ctx.history.step_forward()) {
        ctx.time.step_once();
    }
    if is_pressed(&ctx.input, keys.step_back, false) && ctx.history.seconds() > 0.0 {
        ctx.time.set_frozen(true);
        ctx.history.step_back();
    }
}
