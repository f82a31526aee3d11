//! The registry, driven through its public API.

mod allocations;
mod entities;
mod groups;
mod hierarchy;
mod parallel;
mod queries;
mod snapshots;
mod solids;

use njin_ecs::Component;

#[derive(Component, Debug, PartialEq)]
struct Health(i32);

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Enemy;
