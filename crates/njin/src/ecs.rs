//! Entities, components, queries and hierarchy.

pub use njin_ecs::{
    Added, AnyOf, Bundle, Changed, ChildOf, Children, Component, DetectChanges, DetectChangesMut,
    Entity, GlobalTransform, Has, Mut, Or, ParentError, Persistent, Query, QuerySet, Ref, Registry,
    Solid, SolidGrid, SolidPolygon, Spawned, Transform, With, Without,
};
