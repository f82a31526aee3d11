//! Entities, components, queries and hierarchy.

pub use njin_ecs::{
    Added, Allow, AnyOf, Archetype, Bundle, ChangeReader, Changed, ChildOf, Children, Component,
    DetectChanges, DetectChangesMut, Dormant, Entity, GlobalTransform, Has, Mut, Or, ParentError,
    Persistent, Query, QuerySet, ReadQuery, Ref, Registry, RegistrySnapshot, Revision, Solid,
    SolidGrid, SolidPolygon, Spawned, Transform, With, Without,
};
