use crate::group::Stamper;
use crate::propagate::Propagation;
use crate::query::QueryCache;
use crate::reserve::SharedIds;
use crate::snapshot::Copiers;
use crate::{Bundle, ChildOf, Children, Component, Entity, Mut, Reserver, Spawned};
use bevy_ecs::bundle::NoBundleEffect;
use bevy_ecs::component::{ComponentId, Mutable};
use bevy_ecs::error::{BevyError, ErrorContext, FallbackErrorHandler};
use bevy_ecs::resource::{IS_RESOURCE, IsResource};
use bevy_ecs::world::{EntityWorldMut, World};
use std::{any::TypeId, fmt};

/// All entities and their components.
///
/// No method panics on a dead entity. The same calls give the same ids and the same query order
/// on every run.
pub struct Registry {
    pub(crate) world: World,
    pub(crate) cache: QueryCache,
    pub(crate) stamper: Stamper,
    pub(crate) propagation: Propagation,
    /// Reused by whatever must list entities before changing them. Empty between calls.
    pub(crate) scratch: Vec<Entity>,
    pub(crate) ids: Reserver,
    pub(crate) copiers: Copiers,
    /// What has been inserted since [`watch_inserts`](Self::watch_inserts).
    inserts: Option<Vec<(Entity, ComponentId)>>,
    pub(crate) child_of: ComponentId,
    pub(crate) restores: u64,
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl Registry {
    /// An empty registry.
    pub fn new() -> Self {
        let mut world = World::new();
        // bevy_ecs keeps resources as entities. This hides them from every query made from here on.
        world.register_disabling_component::<IsResource>();
        world.register_disabling_component::<crate::Dormant>();
        world.insert_resource(FallbackErrorHandler(log_failed_command));
        let ids = Reserver::new(world.entity_allocator());
        world.insert_resource(SharedIds(ids.clone()));
        let mut registry = Self {
            cache: QueryCache::new(&world),
            stamper: Stamper::default(),
            propagation: Propagation::new(&mut world),
            scratch: Vec::new(),
            ids,
            copiers: Copiers::new(&world),
            inserts: None,
            restores: 0,
            child_of: world.register_component::<ChildOf>(),
            world,
        };
        registry.register_own_copies();
        registry
    }

    /// Makes an entity from a component or a tuple of them, and adds [`Spawned`].
    ///
    /// A [`ChildOf`] that names a dead parent is left out, with a warning.
    ///
    /// ```
    /// # use njin_ecs::{Component, Registry, Transform, bevy_ecs};
    /// # #[derive(Component, Debug, PartialEq)] struct Health(i32);
    /// # let mut world = Registry::new();
    /// let hero = world.spawn((Transform::at(8.0, 8.0), Health(3)));
    /// assert!(world.contains(hero));
    /// ```
    ///
    /// # Panics
    ///
    /// If `bundle` holds a component type twice.
    pub fn spawn<B: Bundle>(&mut self, bundle: B) -> Entity {
        let entity = self.spawn_unvetted(bundle);
        self.vet_spawned::<B>(&[entity]);
        entity
    }

    fn spawn_unvetted<B: Bundle>(&mut self, bundle: B) -> Entity {
        let entity = self.ids.lock().take();
        let spawned = self.world.spawn_at(entity, (bundle, self.stamper.next()));
        assert!(spawned.is_ok(), "the free id {entity} is in use");
        entity
    }

    /// Like [`spawn`](Self::spawn) for each of `bundles`, but faster.
    pub fn spawn_batch<B>(&mut self, bundles: impl IntoIterator<Item = B>) -> Vec<Entity>
    where
        B: Bundle<Effect: NoBundleEffect>,
    {
        // bevy_ecs's batch takes only ids that are new.
        let (mut bundles, free) = (bundles.into_iter().fuse(), self.ids.lock().free_count());
        let reusing = bundles.by_ref().take(free);
        let mut entities: Vec<_> = reusing.map(|it| self.spawn_unvetted(it)).collect();
        let stamped = bundles
            .map(|bundle| (bundle, self.stamper.next()))
            // Hides the upper size hint: bevy_ecs reserves that much, and a filter's can be vast.
            .chain(std::iter::from_fn(|| None));
        entities.extend(self.world.spawn_batch(stamped));
        self.vet_spawned::<B>(&entities);
        entities
    }

    /// Removes an entity and all its descendants. False if it was already dead.
    ///
    /// ```
    /// # use njin_ecs::{Component, Registry, Transform, bevy_ecs};
    /// # #[derive(Component, Debug, PartialEq)] struct Health(i32);
    /// # let mut world = Registry::new();
    /// let hero = world.spawn(Health(3));
    /// assert!(world.despawn(hero));
    /// assert!(!world.contains(hero));
    /// ```
    pub fn despawn(&mut self, entity: Entity) -> bool {
        let was_alive = self.despawn_family(entity);
        self.despawn_dependents();
        was_alive
    }

    fn despawn_dependents(&mut self) {
        loop {
            let Some(next) = self.ids.lock().dependents.pop_front() else {
                return;
            };
            self.despawn_family(next);
        }
    }

    fn despawn_family(&mut self, entity: Entity) -> bool {
        if !self.contains(entity) {
            return false;
        }
        if self.has::<Children>(entity) {
            self.despawn_descendants(entity);
        }
        self.despawn_and_free(entity)
    }

    /// Adds components to an entity, replacing those of the same types. False if it is dead.
    ///
    /// A [`ChildOf`] that [`set_parent`](Self::set_parent) would refuse is left out, with a warning.
    ///
    /// ```
    /// # use njin_ecs::{Component, Registry, Transform, bevy_ecs};
    /// # #[derive(Component, Debug, PartialEq)] struct Health(i32);
    /// # let mut world = Registry::new();
    /// let hero = world.spawn(Health(3));
    /// world.insert(hero, Health(5));
    /// assert_eq!(world.get(hero), Some(&Health(5)));
    /// ```
    ///
    /// # Panics
    ///
    /// If `bundle` holds a component type twice.
    pub fn insert<B: Bundle>(&mut self, entity: Entity, bundle: B) -> bool {
        let old_parent = self.sets_parent::<B>().then(|| self.parent(entity));
        let Some(mut target) = self.entity_mut(entity) else {
            return false;
        };
        target.insert(bundle);
        if let Some(old_parent) = old_parent {
            self.vet_parent(entity, old_parent);
        }
        if let Some(inserts) = &mut self.inserts {
            let ids = self.world.register_bundle::<B>().explicit_components();
            inserts.extend(ids.iter().map(|&id| (entity, id)));
        }
        true
    }

    /// Starts to list each [`insert`](Self::insert). Change detection cannot tell a component that
    /// was replaced from one that was edited.
    pub fn watch_inserts(&mut self) {
        self.inserts = Some(Vec::new());
    }

    /// Ends [`watch_inserts`](Self::watch_inserts), and returns each entity with a type put on it.
    pub fn take_inserts(&mut self) -> Vec<(Entity, TypeId)> {
        let inserts = self.inserts.take().into_iter().flatten();
        (inserts.filter_map(|(entity, id)| Some((entity, self.type_of(id)?)))).collect()
    }

    /// Takes a component off an entity, if it is alive and has one.
    ///
    /// ```
    /// # use njin_ecs::{Component, Registry, Transform, bevy_ecs};
    /// # #[derive(Component, Debug, PartialEq)] struct Health(i32);
    /// # let mut world = Registry::new();
    /// let hero = world.spawn(Health(3));
    /// assert_eq!(world.remove::<Health>(hero), Some(Health(3)));
    /// ```
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        self.entity_mut(entity)?.take()
    }

    /// An entity's component, if it is alive and has one.
    ///
    /// ```
    /// # use njin_ecs::{Component, Registry, Transform, bevy_ecs};
    /// # #[derive(Component, Debug, PartialEq)] struct Health(i32);
    /// # let mut world = Registry::new();
    /// let hero = world.spawn(Health(3));
    /// assert_eq!(world.get::<Health>(hero), Some(&Health(3)));
    /// ```
    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        self.world.get(entity)
    }

    /// An entity's component, to change. Writing through it counts for [`Changed`](crate::Changed).
    ///
    /// ```
    /// # use njin_ecs::{Component, Registry, Transform, bevy_ecs};
    /// # #[derive(Component, Debug, PartialEq)] struct Health(i32);
    /// # let mut world = Registry::new();
    /// let hero = world.spawn(Health(3));
    /// if let Some(mut health) = world.get_mut::<Health>(hero) {
    ///     health.0 -= 1;
    /// }
    /// assert_eq!(world.get(hero), Some(&Health(2)));
    /// ```
    #[inline]
    pub fn get_mut<T>(&mut self, entity: Entity) -> Option<Mut<'_, T>>
    where
        T: Component<Mutability = Mutable>,
    {
        self.world.get_mut(entity)
    }

    /// Whether an entity is alive and has a `T`.
    ///
    /// ```
    /// # use njin_ecs::{Component, Registry, Transform, bevy_ecs};
    /// # #[derive(Component, Debug, PartialEq)] struct Health(i32);
    /// # let mut world = Registry::new();
    /// let rock = world.spawn(Transform::IDENTITY);
    /// assert!(!world.has::<Health>(rock));
    /// ```
    #[inline]
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        let entity = self.world.get_entity(entity);
        entity.is_ok_and(|entity| entity.contains::<T>())
    }

    /// Whether an entity is alive.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        let entity = self.world.get_entity(entity);
        entity.is_ok_and(|entity| !entity.contains_id(IS_RESOURCE))
    }

    /// How many entities are alive.
    pub fn len(&self) -> usize {
        let archetypes = self.world.archetypes().iter();
        archetypes
            .filter(|archetype| !archetype.contains(IS_RESOURCE))
            .map(|archetype| archetype.len() as usize)
            .sum()
    }

    /// Whether no entity is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Call this once a frame. It frees the record of removed components, and keeps change
    /// detection right when its 32-bit counter wraps.
    pub fn end_frame(&mut self) {
        self.despawn_dependents();
        self.free_unused_ids();
        self.world.clear_trackers();
        if let Some(check) = self.world.check_change_ticks() {
            self.cache.check_change_ticks(check);
        }
    }

    pub(crate) fn entity_mut(&mut self, entity: Entity) -> Option<EntityWorldMut<'_>> {
        let entity = self.world.get_entity_mut(entity).ok();
        entity.filter(|entity| !entity.contains_id(IS_RESOURCE))
    }

    pub(crate) fn vet_spawned<B: Bundle>(&mut self, entities: &[Entity]) {
        if self.sets_parent::<(B, Spawned)>() {
            for &entity in entities {
                self.vet_parent(entity, None);
            }
        }
    }

    fn sets_parent<B: Bundle>(&mut self) -> bool {
        let bundle = self.world.register_bundle::<B>();
        bundle.explicit_components().contains(&self.child_of)
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Registry")
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}

/// The default handler panics when a hook's command meets a missing entity. A command's own panic
/// comes here too, and must not be swallowed.
fn log_failed_command(mut error: BevyError, _: ErrorContext) {
    if let Some(panic) = error.take_payload() {
        std::panic::resume_unwind(panic);
    }
    tracing::warn!("{error}");
}
