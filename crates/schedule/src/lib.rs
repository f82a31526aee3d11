#![doc = include_str!("../README.md")]

mod builder;
mod events;
mod finding;
mod graph;
mod host;
mod label;
mod listeners;
mod mermaid;
mod module;
mod order;
mod output;
mod phase;
mod roster;
mod scenes;
mod schedule;
mod stage;

pub use builder::{HookBuilder, ListenerBuilder, SystemBuilder};
pub use events::{CopyableEvents, Events};
pub use finding::Finding;
pub use host::Host;
pub use label::SystemLabel;
pub use module::{Module, Systems};
pub use output::{SystemOutput, Wrapped};
pub use phase::Phase;
pub use roster::{Role, SystemInfo};
pub use schedule::Schedule;
pub use stage::Stage;
