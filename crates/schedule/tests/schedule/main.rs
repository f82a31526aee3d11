//! The schedule, driven through its public API.

mod allocations;
mod events;
mod modules;
mod ordering;
mod ordering_properties;
mod running;
mod scenes;
mod support;
