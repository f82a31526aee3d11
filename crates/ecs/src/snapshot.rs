//! Copies of a whole registry.

mod columns;
mod rows;

use crate::group::Stamper;
use crate::reserve::FreeIds;
use crate::{ChildOf, Children, Component, Entity, GlobalTransform, Registry};
use crate::{Persistent, SolidGrid, Spawned, Transform};
use bevy_ecs::archetype::{Archetype, ArchetypeId};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::{ComponentId, StorageType};
use bevy_ecs::entity::Entities;
use bevy_ecs::resource::IS_RESOURCE;
use bevy_ecs::world::{World, WorldId};
use columns::{Column, Copier};
use njin_core::{Error, Result};
use std::fmt;

/// Every entity and component of a [`Registry`] at one moment, with their ids, their order and what
/// each system has seen change.
pub struct RegistrySnapshot {
    world: WorldId,
    /// The generation and the place of each id.
    places: Entities,
    tables: Vec<SavedTable>,
    resources: Vec<Entity>,
    free_ids: FreeIds,
    stamper: Stamper,
    last_runs: Vec<Tick>,
    bytes: usize,
}

impl RegistrySnapshot {
    /// About how much memory its tables take, without what the components own on the heap.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

struct SavedTable {
    archetype: ArchetypeId,
    entities: Vec<Entity>,
    columns: Vec<Column>,
}

impl fmt::Debug for RegistrySnapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let len: usize = self.tables.iter().map(|it| it.entities.len()).sum();
        (f.debug_struct("RegistrySnapshot").field("len", &len)).finish_non_exhaustive()
    }
}

/// How to copy each component, by its id, or why that cannot be done.
pub(crate) struct Copiers {
    /// Another world would give these ids to other types.
    world: WorldId,
    by_id: Vec<Option<Result<Copier, &'static str>>>,
}

impl Copiers {
    pub(crate) fn new(world: &World) -> Self {
        Self {
            world: world.id(),
            by_id: Vec::new(),
        }
    }

    fn check(&self, world: &World) {
        assert_eq!(self.world, world.id(), "the world has been swapped");
    }

    fn set(&mut self, id: ComponentId, copier: Result<Copier, &'static str>) {
        if self.by_id.len() <= id.index() {
            self.by_id.resize_with(id.index() + 1, || None);
        }
        self.by_id[id.index()] = Some(copier);
    }
}

impl Registry {
    pub(crate) fn register_own_copies(&mut self) {
        self.register_copy::<Transform>();
        self.register_copy::<GlobalTransform>();
        self.register_copy::<Persistent>();
        self.register_copy::<crate::Dormant>();
        self.register_copy::<SolidGrid>();
        self.copy_with(ChildOf::clone);
        self.copy_with(Children::copy);
        self.copy_with(Spawned::copy);
    }

    /// Lets [`snapshot`](Self::snapshot) copy a component. Those of this crate need no such call.
    pub fn register_copy<T: Component + Clone>(&mut self) {
        self.copiers.check(&self.world);
        let id = self.world.register_component::<T>();
        if T::STORAGE_TYPE == StorageType::SparseSet {
            self.copiers.set(id, Err("it is stored in a sparse set"));
        } else if T::on_add().is_none() && T::on_insert().is_none() {
            self.copy_with(T::clone);
        } else if id != self.child_of {
            let why = "a restore would run its `on_add` or `on_insert` hook again";
            self.copiers.set(id, Err(why));
        }
    }

    fn copy_with<T: Component>(&mut self, copy: impl Fn(&T) -> T + Copy + Send + Sync + 'static) {
        let id = self.world.register_component::<T>();
        self.copiers.set(id, Ok(Copier::new(&mut self.world, copy)));
    }

    /// Copies everything. It is an error, which names the types, if a component cannot be copied.
    ///
    /// ```
    /// # use njin_ecs::{Registry, Transform};
    /// let mut world = Registry::new();
    /// let hero = world.spawn(Transform::at(1.0, 2.0));
    /// let before = world.snapshot()?;
    /// world.despawn(hero);
    /// world.restore(&before)?;
    /// assert_eq!(world.get(hero), Some(&Transform::at(1.0, 2.0)));
    /// # njin_core::Result::<()>::Ok(())
    /// ```
    pub fn snapshot(&mut self) -> Result<RegistrySnapshot> {
        self.copiers.check(&self.world);
        let free_ids = self.free_ids()?;
        let (mut tables, mut resources, mut refused) = (Vec::new(), Vec::new(), Vec::new());
        for archetype in self.world.archetypes().iter().filter(|it| !it.is_empty()) {
            if archetype.contains(IS_RESOURCE) {
                resources.extend(archetype.entities().iter().map(|it| it.id()));
            } else {
                tables.push(self.copy_table(archetype, &mut refused));
            }
        }
        if !refused.is_empty() {
            refused.sort_unstable();
            refused.dedup();
            return Err(Error::new(refused.join("; ")));
        }
        // The sizes are those of a 64-bit computer's id and its place.
        let columns = tables.iter().flat_map(|table| &table.columns);
        let rows: usize = tables.iter().map(|table| table.entities.len()).sum();
        let ids = 8 * rows + 24 * self.world.entities().len() as usize;
        Ok(RegistrySnapshot {
            bytes: columns.map(Column::bytes).sum::<usize>() + ids,
            world: self.world.id(),
            places: self.world.entities().clone(),
            stamper: self.stamper.clone(),
            last_runs: self.cache.last_runs.clone(),
            tables,
            resources,
            free_ids,
        })
    }

    fn copy_table(&self, archetype: &Archetype, refused: &mut Vec<String>) -> SavedTable {
        const UNKNOWN: &str = "derive `Clone` for it and call `snapshot_component`";
        let table = &self.world.storages().tables[archetype.table_id()];
        let columns = archetype.components().iter().filter_map(|&id| {
            let why = match self.copiers.by_id.get(id.index()).and_then(Option::as_ref) {
                Some(Ok(copier)) => return Some(copier.read(&self.world, archetype.table_id())),
                Some(Err(why)) => why,
                None => UNKNOWN,
            };
            let name = self.world.components().get_name(id)?;
            refused.push(format!("the component `{name}` cannot be copied: {why}"));
            None
        });
        SavedTable {
            archetype: archetype.id(),
            entities: table.entities().to_vec(),
            columns: columns.collect(),
        }
    }

    /// Goes back, or forward, to a snapshot of this registry. Later spawns get the ids that they got
    /// after the snapshot, so an id that was kept from the abandoned stretch may name another entity.
    ///
    /// `Changed` and `Added` pass what they would have passed at the snapshot. A
    /// [`ChangeReader`](crate::ChangeReader) sees no change.
    pub fn restore(&mut self, snapshot: &RegistrySnapshot) -> Result {
        if snapshot.world != self.world.id() {
            return Err("the snapshot is of another game".into());
        }
        self.free_ids()?;
        self.restores += 1;
        rows::restore(&mut self.world, snapshot)?;
        self.ids.lock().dependents.clear();
        for table in &snapshot.tables {
            let id = self.world.archetypes()[table.archetype].table_id();
            for column in &table.columns {
                column.write(&mut self.world, id);
            }
        }
        self.set_free_ids(&snapshot.free_ids);
        self.stamper = snapshot.stamper.clone();
        (self.cache).set_last_runs(&snapshot.last_runs, self.world.change_tick());
        // Twice, to drop the record of removed components from both of its buffers.
        self.world.clear_trackers();
        self.world.clear_trackers();
        Ok(())
    }
}
