//! Copies one component of a whole table, with its change ticks.
//!
//! Invariant: a [`Copier`] and its [`Column`]s hold the id that their type has in their world, and are
//! used only with that world. Nothing else borrows a world that these functions have by reference.
#![expect(unsafe_code, reason = "bevy_ecs lends whole columns only unchecked")]

use crate::Component;
use bevy_ecs::bundle::{BundleScratch, BundleWriter};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::Entity;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_ecs::storage::{Table, TableId};
use bevy_ecs::world::World;
use std::cell::UnsafeCell;

const IN_TABLE: &str = "the table has the component";

pub(super) struct Copier {
    id: ComponentId,
    read: Box<dyn Fn(&Table) -> Box<dyn Values> + Send + Sync>,
}

impl Copier {
    pub(super) fn new<T: Component>(
        world: &mut World,
        copy: impl Fn(&T) -> T + Copy + Send + Sync + 'static,
    ) -> Self {
        let id = world.register_component::<T>();
        let read = Box::new(move |table: &Table| {
            // SAFETY: `id` is that of `T`.
            let cells = unsafe { table.get_data_slice_for::<T>(id) };
            Box::new(Typed(read(cells, copy), copy)) as _
        });
        Self { id, read }
    }

    pub(super) fn read(&self, world: &World, table: TableId) -> Column {
        let table = &world.storages().tables[table];
        Column {
            id: self.id,
            values: (self.read)(table),
            added: read(table.get_added_ticks_slice_for(self.id), Tick::clone),
            changed: read(table.get_changed_ticks_slice_for(self.id), Tick::clone),
        }
    }
}

pub(super) struct Column {
    pub(super) id: ComponentId,
    values: Box<dyn Values>,
    added: Vec<Tick>,
    changed: Vec<Tick>,
}

impl Column {
    pub(super) fn bytes(&self) -> usize {
        self.values.bytes() + 2 * size_of_val(&self.added[..])
    }

    /// Overwrites a table that has the rows of the one that was read.
    pub(super) fn write(&self, world: &mut World, table: TableId) {
        let table = &world.storages().tables[table];
        self.values.write(table, self.id);
        let added = table.get_added_ticks_slice_for(self.id);
        write(added, &self.added, Tick::clone);
        let changed = table.get_changed_ticks_slice_for(self.id);
        write(changed, &self.changed, Tick::clone);
    }
}

/// Gives an entity one row of the columns, without running the hooks of the hierarchy.
pub(super) fn insert_row(
    world: &mut World,
    scratch: &mut BundleScratch,
    entity: Entity,
    columns: &[Column],
    row: usize,
) {
    let mut writer = scratch.writer();
    for column in columns {
        column.values.push(row, &mut writer, world);
    }
    let (entity, mode) = (&mut world.entity_mut(entity), RelationshipHookMode::Skip);
    // SAFETY: the components were pushed with this world.
    unsafe { writer.write_with_relationship_hook_insert_mode(entity, mode) };
}

trait Values: Send + Sync {
    fn bytes(&self) -> usize;
    fn write(&self, table: &Table, id: ComponentId);
    fn push(&self, row: usize, writer: &mut BundleWriter, world: &mut World);
}

struct Typed<T, Copy>(Vec<T>, Copy);

impl<T: Component, Copy: Fn(&T) -> T + Send + Sync> Values for Typed<T, Copy> {
    fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn write(&self, table: &Table, id: ComponentId) {
        // SAFETY: `id` is that of `T`.
        let cells = unsafe { table.get_data_slice_for::<T>(id) };
        write(cells, &self.0, &self.1);
    }

    fn push(&self, row: usize, writer: &mut BundleWriter, world: &mut World) {
        let value = self.1(&self.0[row]);
        // SAFETY: `insert_row` writes to the same world.
        unsafe { writer.push_component(&mut world.components_registrator(), value) };
    }
}

fn read<T>(cells: Option<&[UnsafeCell<T>]>, copy: impl Fn(&T) -> T) -> Vec<T> {
    // SAFETY: the caller has the world by shared reference, so nothing writes to it.
    let value = |cell: &UnsafeCell<T>| copy(unsafe { &*cell.get() });
    cells.expect(IN_TABLE).iter().map(value).collect()
}

fn write<T>(cells: Option<&[UnsafeCell<T>]>, values: &[T], copy: impl Fn(&T) -> T) {
    for (cell, value) in cells.expect(IN_TABLE).iter().zip(values) {
        // SAFETY: `Column::write` has the world by exclusive reference.
        unsafe { *cell.get() = copy(value) };
    }
}
