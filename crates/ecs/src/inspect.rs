//! Looking at entities without knowing their types, and queries that keep their own state.

use crate::{Allow, Bundle, Dormant, Entity, Registry};
use bevy_ecs::archetype::ArchetypeId;
use bevy_ecs::component::ComponentId;
use bevy_ecs::query::{QueryState, ROQueryItem, ReadOnlyQueryData};
use bevy_ecs::system::{SystemParam, SystemParamItem, SystemState};
use std::any::TypeId;

/// A set of component types. Entities that have the same types have the same archetype.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Archetype(ArchetypeId);

impl Default for Archetype {
    /// That of no components.
    fn default() -> Self {
        Self(ArchetypeId::EMPTY)
    }
}

impl Registry {
    /// An entity's archetype, if it is alive.
    pub fn archetype(&self, entity: Entity) -> Option<Archetype> {
        Some(Archetype(
            self.world.get_entity(entity).ok()?.archetype().id(),
        ))
    }

    /// The component types of one of this registry's archetypes.
    pub fn types_of(&self, archetype: Archetype) -> impl Iterator<Item = TypeId> {
        let ids = self.world.archetypes()[archetype.0].components();
        ids.iter().filter_map(|&id| self.type_of(id))
    }

    /// The component types that a bundle names.
    pub fn types_in<B: Bundle>(&mut self) -> Vec<TypeId> {
        let ids = self
            .world
            .register_bundle::<B>()
            .explicit_components()
            .to_vec();
        ids.into_iter().filter_map(|id| self.type_of(id)).collect()
    }

    /// The Rust name of a component type that the registry has seen.
    pub fn type_name(&self, component: TypeId) -> Option<String> {
        let components = self.world.components();
        Some(
            components
                .get_name(components.get_id(component)?)?
                .to_string(),
        )
    }

    pub(crate) fn type_of(&self, id: ComponentId) -> Option<TypeId> {
        self.world.components().get_info(id)?.type_id()
    }
}

/// A query that needs only `&Registry` and leaves no trace in it, for tools that must not disturb a
/// game. It also visits [`Dormant`] entities. Use each with one registry.
pub struct ReadQuery<D: ReadOnlyQueryData>(Option<QueryState<D, Allow<Dormant>>>);

impl<D: ReadOnlyQueryData> Default for ReadQuery<D> {
    fn default() -> Self {
        Self(None)
    }
}

impl<D: ReadOnlyQueryData> ReadQuery<D> {
    /// Calls `visit` for each entity that matches.
    pub fn for_each(&mut self, registry: &Registry, visit: impl FnMut(ROQueryItem<D>)) {
        if self.0.is_none() {
            self.0 = registry.world.try_query_filtered();
        }
        if let Some(query) = &mut self.0 {
            query.iter(&registry.world).for_each(visit);
        }
    }
}

/// Queries and `RemovedComponents` that report the changes since their own last use, whichever
/// system uses them. Use each with one registry.
pub struct ChangeReader<P: SystemParam + 'static>(SystemState<P>);

impl<P: SystemParam + 'static> ChangeReader<P> {
    /// One to which everything is new.
    pub fn new(registry: &mut Registry) -> Self {
        Self(SystemState::new(&mut registry.world))
    }

    /// The queries. What they show now counts as read, whether or not it is looked at.
    ///
    /// # Panics
    /// If `P` asks for something that can be missing, such as a resource.
    pub fn read<'w>(&mut self, registry: &'w mut Registry) -> SystemParamItem<'w, '_, P> {
        let queries = self.0.get_mut(&mut registry.world);
        queries.expect("plain queries are always valid")
    }
}
