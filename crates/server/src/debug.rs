//! The overlay, gizmos and the debug keys.

pub use njin_debug::{DebugKeys, Gizmo, Gizmos, Overlay, module, overlay_is_shown};
