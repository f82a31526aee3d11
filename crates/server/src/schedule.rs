//! Phases, modules, ordering and events.

pub use njin_app::{Module, Systems};
pub use njin_schedule::{
    Events, Finding, HookBuilder, ListenerBuilder, Phase, Role, Stage, SystemBuilder, SystemInfo,
    SystemLabel, SystemOutput, Wrapped,
};
