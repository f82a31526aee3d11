//! Puts every entity back in its row, under its old id.
//!
//! bevy_ecs cannot lower an id's generation, but its table of ids can be replaced whole. So each table
//! keeps its rows up to the first that differs, the saved ids come back, and the other rows are made again.
//!
//! Invariant: when the table of ids is replaced, every entity in the world is where the saved one says.
//! Those that it lists besides are spawned before anything else looks at it.
#![expect(unsafe_code, reason = "bevy_ecs has no safe way to rewind ids")]

use super::{RegistrySnapshot, SavedTable, columns};
use crate::{Children, Entity};
use bevy_ecs::bundle::BundleScratch;
use bevy_ecs::entity::{Entities, EntityAllocator};
use bevy_ecs::relationship::RelationshipTarget;
use bevy_ecs::resource::IS_RESOURCE;
use bevy_ecs::world::World;
use njin_core::Result;

/// Only a hook that spawns as its entity is despawned needs more than three.
const MAX_ROUNDS: usize = 100;
/// More than the ids that bevy_ecs's allocator holds back before it hands them out again.
const HELD_BACK: usize = 256;

/// Leaves the components' values, and the allocator, for the caller to set.
pub(super) fn restore(world: &mut World, saved: &RegistrySnapshot) -> Result {
    despawn_misplaced(world, saved)?;
    let kept = |table: &SavedTable| world.archetypes()[table.archetype].len() as usize;
    let missing: Vec<_> = (saved.tables.iter())
        .flat_map(|table| (kept(table)..table.entities.len()).map(move |row| (table, row)))
        .collect();

    // SAFETY: see the invariant. `despawn_misplaced` has made sure of the first half.
    *unsafe { world.entities_mut() } = saved.places.clone();
    if missing.is_empty() {
        return Ok(());
    }
    // `spawn_at` would refuse an id that is listed already. `spawn` takes the last that was freed.
    let mut ids = vec![Entity::PLACEHOLDER; HELD_BACK];
    ids.extend((missing.iter().rev()).map(|&(table, row)| table.entities[row]));
    *world.entity_allocator_mut() = EntityAllocator::default();
    world.entity_allocator_mut().free_many(&ids);
    for &(table, row) in &missing {
        let spawned = world.spawn(()).id();
        assert_eq!(spawned, table.entities[row], "bevy_ecs has changed");
    }

    let mut scratch = BundleScratch::default();
    for (table, row) in missing {
        let entity = table.entities[row];
        columns::insert_row(world, &mut scratch, entity, &table.columns, row);
        let mut entity = world.entity_mut(entity);
        if entity.archetype().id() != table.archetype {
            // The game had removed a component that another one requires.
            let mut added = entity.archetype().components().to_vec();
            added.retain(|id| table.columns.iter().all(|column| column.id != *id));
            entity.remove_by_ids(&added);
        }
    }
    Ok(())
}

fn is_in_place(world: &World, saved: &Entities, entity: Entity) -> bool {
    let now = world.entities().get_spawned(entity).ok();
    now.is_some() && now == saved.get_spawned(entity).ok()
}

fn despawn_misplaced(world: &mut World, saved: &RegistrySnapshot) -> Result {
    for round in 0..MAX_ROUNDS {
        // Sparse components can leave an archetype in another order than its table. Each despawn
        // then moves a row that was in place, so the whole table goes.
        let doomed = misplaced(world, saved, round > 0)?;
        if doomed.is_empty() {
            return Ok(());
        }
        disarm_hierarchy(world, &doomed);
        for &entity in doomed.iter().rev() {
            _ = world.try_despawn_no_free(entity);
        }
    }
    Err("a component's hooks keep spawning entities, so the restore is left half done".into())
}

/// The rows of each table from its first wrong one on, since rows are added only at the end.
fn misplaced(world: &World, saved: &RegistrySnapshot, whole_tables: bool) -> Result<Vec<Entity>> {
    let is_in_place = |entity: &Entity| is_in_place(world, &saved.places, *entity);
    let of_resources = world.archetypes().iter();
    let of_resources = of_resources.filter(|archetype| archetype.contains(IS_RESOURCE));
    let resources: usize = of_resources.map(|it| it.len() as usize).sum();
    if resources != saved.resources.len() || !saved.resources.iter().all(is_in_place) {
        return Err("a resource of bevy_ecs has come or gone since the snapshot".into());
    }
    let tails = world.storages().tables.iter().flat_map(|table| {
        let rows = table.entities();
        match rows.iter().position(|row| !is_in_place(row)) {
            Some(_) if whole_tables => rows,
            Some(first) => &rows[first..],
            None => &[],
        }
    });
    Ok(tails.copied().collect())
}

/// Keeps the hooks of `ChildOf` and `Children` away from the entities that stay. A parent that stays
/// gets a stand-in for its children, since it would lose an empty list.
fn disarm_hierarchy(world: &mut World, doomed: &[Entity]) {
    use bevy_ecs::relationship::RelationshipSourceCollection;
    for &entity in doomed {
        let parent = world.get::<crate::ChildOf>(entity).map(|it| it.parent());
        if let Some(mut siblings) = parent.and_then(|it| world.get_mut::<Children>(it)) {
            let siblings = siblings.collection_mut_risky();
            siblings.clear();
            siblings.add(Entity::PLACEHOLDER);
        }
    }
    for &entity in doomed {
        if let Some(mut children) = world.get_mut::<Children>(entity) {
            children.collection_mut_risky().clear();
        }
    }
}
