//! Makes a query visit its tables in an order that depends only on their components.
//!
//! bevy_ecs's own order depends on when each table was made and when the query first saw it, so a tick
//! that was undone, or another frame rate, would change it for good.
#![expect(
    unsafe_code,
    reason = "bevy_ecs has no safe way to order a query's tables"
)]

use bevy_ecs::archetype::Archetype;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::{ComponentId, Components};
use bevy_ecs::entity::Entity;
use bevy_ecs::query::{FilteredAccess, FilteredAccessSet, QueryFilter, QueryState};
use bevy_ecs::query::{SingleEntityQueryData, WorldQuery};
use bevy_ecs::storage::{Table, TableRow};
use bevy_ecs::world::{World, unsafe_world_cell::UnsafeWorldCell};

/// A sort key for each archetype, by its index.
#[derive(Default)]
pub struct TableOrder(Vec<[u64; 2]>);

impl TableOrder {
    /// Takes in the archetypes that are new.
    pub(crate) fn update(&mut self, world: &World) {
        let components = world.components();
        for archetype in world.archetypes().iter().skip(self.0.len()) {
            let table = hash_names(components, archetype.table_components());
            let sparse = hash_names(components, archetype.sparse_set_components());
            self.0.push([table, sparse]);
        }
    }

    pub(crate) fn sort<D: SingleEntityQueryData, F: QueryFilter>(
        &self,
        state: &mut QueryState<D, F>,
        world: &mut World,
        is_new: bool,
    ) {
        let known = state.matched_archetypes().count();
        state.update_archetypes(world);
        let count = state.matched_archetypes().count();
        if count < 2 || (count == known && !is_new) {
            return;
        }
        let mut matched: Vec<_> = (state.matched_archetypes())
            .map(|id| (self.0[id.index()], id))
            .collect();
        matched.sort_unstable();
        *state = QueryState::<D, (F, Never)>::new(world).transmute_filtered(&*world);
        for (_, id) in matched {
            // SAFETY: the archetype is of the world that the state was made from.
            unsafe { state.new_archetype(&world.archetypes()[id]) };
        }
    }
}

/// The same on every platform and in any order, unlike ids.
fn hash_names(components: &Components, ids: impl Iterator<Item = ComponentId>) -> u64 {
    let fnv = |name: &str| {
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        name.bytes().fold(0xcbf2_9ce4_8422_2325, step)
    };
    let hashes = ids.filter_map(|id| Some(fnv(&components.get_name(id)?)));
    hashes.fold(0, u64::wrapping_add)
}

/// A filter that passes no table and leaves no trace in the query's access, to get an empty state.
struct Never;

// SAFETY: it reads nothing.
unsafe impl WorldQuery for Never {
    type Fetch<'w> = ();
    type State = ();
    const IS_DENSE: bool = true;

    fn shrink_fetch<'long: 'short, 'short>(_: Self::Fetch<'long>) -> Self::Fetch<'short> {}
    unsafe fn init_fetch(_: UnsafeWorldCell, _: &(), _: Tick, _: Tick) {}
    unsafe fn set_archetype(_: &mut (), _: &(), _: &Archetype, _: &Table) {}
    unsafe fn set_table(_: &mut (), _: &(), _: &Table) {}
    fn update_component_access(_: &(), _: &mut FilteredAccess) {}
    fn init_nested_access(_: &(), _: Option<&str>, _: &mut FilteredAccessSet, _: UnsafeWorldCell) {}
    fn init_state(_: &mut World) {}
    fn update_archetypes(_: &mut (), _: UnsafeWorldCell) {}

    fn get_state(_: &Components) -> Option<()> {
        Some(())
    }

    fn matches_component_set(_: &(), _: &impl Fn(ComponentId) -> bool) -> bool {
        false
    }
}

// SAFETY: it reads nothing.
unsafe impl QueryFilter for Never {
    const IS_ARCHETYPAL: bool = true;

    unsafe fn filter_fetch(_: &(), _: &mut (), _: Entity, _: TableRow) -> bool {
        false
    }
}
