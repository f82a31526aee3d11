//! The state of each query of each system.
#![expect(
    unsafe_code,
    reason = "bevy_ecs's checked paths double a small query's cost"
)]

use crate::conflict::{self, QueryAccess};
use crate::{Query, table_order::TableOrder};
use bevy_ecs::change_detection::{CheckChangeTicks, Tick};
use bevy_ecs::query::{QueryFilter, QueryState, SingleEntityQueryData as QueryData};
use bevy_ecs::system::{SystemParam, SystemParamItem};
use bevy_ecs::world::{World, WorldId, unsafe_world_cell::UnsafeWorldCell};
use std::any::{Any, TypeId};

/// Systems with the same id modulo this share a list of queries.
const BUCKETS: usize = 256;

/// A tuple of queries.
pub trait Queries: SystemParam + 'static {
    /// Panics if they conflict.
    fn create(world: &mut World, system: &str) -> Self::State;

    fn sort(states: &mut Self::State, world: &mut World, order: &TableOrder, is_new: bool);

    /// # Safety
    ///
    /// The states are from `create` with this world, which is borrowed exclusively for `'w`.
    unsafe fn fetch<'w, 's>(
        states: &'s Self::State,
        world: UnsafeWorldCell<'w>,
        ticks: [Tick; 2],
    ) -> SystemParamItem<'w, 's, Self>;
}

macro_rules! query_tuples {
    () => {};
    ($($data:ident $filter:ident),+) => {
        #[expect(non_snake_case, reason = "each state is named after its type")]
        impl<$($data: QueryData + 'static, $filter: QueryFilter + 'static),+> Queries
            for ($(Query<'static, 'static, $data, $filter>,)+)
        {
            fn create(world: &mut World, system: &str) -> Self::State {
                $(let $data = conflict::create::<$data, $filter>(world, system);)+
                conflict::assert_none(&[$(access(&$data)),+], world, system);
                ($($data,)+)
            }

            fn sort(states: &mut Self::State, world: &mut World, order: &TableOrder, is_new: bool) {
                let ($($data,)+) = states;
                $(order.sort($data, world, is_new);)+
            }

            #[inline]
            unsafe fn fetch<'w, 's>(
                ($($data,)+): &'s Self::State,
                world: UnsafeWorldCell<'w>,
                [last, this]: [Tick; 2],
            ) -> SystemParamItem<'w, 's, Self> {
                // SAFETY: `create` has found no conflict, and the caller vouches for the world.
                unsafe { ($($data.query_unchecked_manual_with_ticks(world, last, this),)+) }
            }
        }
        query_tuples!(@shorter $($data $filter),+);
    };
    (@shorter $first_data:ident $first_filter:ident $(, $data:ident $filter:ident)*) => {
        query_tuples!($($data $filter),*);
    };
}

query_tuples!(D1 F1, D2 F2, D3 F3, D4 F4, D5 F5, D6 F6, D7 F7, D8 F8);

fn access<D: QueryData + 'static, F: QueryFilter + 'static>(
    state: &QueryState<D, F>,
) -> QueryAccess {
    let name = std::any::type_name::<Query<D, F>>();
    (name, state.component_access().clone())
}

struct Cached {
    system: u32,
    /// Of a [`Queries`], whose `State` is in `states`.
    queries: TypeId,
    states: Box<dyn Any + Send + Sync>,
    /// Its place in [`QueryCache::last_runs`].
    slot: usize,
    /// How many archetypes there were when its tables were last sorted.
    archetypes: usize,
}

pub(crate) struct QueryCache {
    world: WorldId,
    buckets: Box<[Vec<Cached>; BUCKETS]>,
    /// When each system last made each of its queries.
    pub(crate) last_runs: Vec<Tick>,
    pub(super) system: u32,
    pub(super) system_name: String,
    order: TableOrder,
}

impl QueryCache {
    pub(crate) fn new(world: &World) -> Self {
        // Roomy, so that switching to a system with a longer name seldom allocates.
        let mut system_name = String::with_capacity(256);
        system_name.push_str("outside any system");
        Self {
            world: world.id(),
            buckets: Box::new([const { Vec::new() }; BUCKETS]),
            last_runs: Vec::new(),
            system: 0,
            system_name,
            order: TableOrder::default(),
        }
    }

    pub(crate) fn check_change_ticks(&mut self, check: CheckChangeTicks) {
        (self.last_runs.iter_mut()).for_each(|tick| _ = tick.check_tick(check));
    }

    /// A query that is newer than `ticks` counts as never made.
    pub(crate) fn set_last_runs(&mut self, ticks: &[Tick], now: Tick) {
        self.last_runs.fill(never(now));
        self.last_runs[..ticks.len()].copy_from_slice(ticks);
    }

    /// The running system's states for `Q`, and the ticks of their last use and of this one.
    #[inline]
    pub(super) fn prepare<Q: Queries>(&mut self, world: &mut World) -> (&Q::State, [Tick; 2]) {
        assert!(self.world == world.id(), "the world has been swapped");
        let (system, bucket) = (self.system, self.system as usize % BUCKETS);
        let is_it = |it: &Cached| it.queries == TypeId::of::<Q>() && it.system == system;
        let index = self.buckets[bucket].iter().position(is_it);
        let index = index.unwrap_or_else(|| self.add::<Q>(world, bucket));
        let cached = &mut self.buckets[bucket][index];
        // SAFETY: `add` has stored that type under the id of `Q`.
        let states = unsafe { &mut *(&raw mut *cached.states).cast::<Q::State>() };
        if cached.archetypes != world.archetypes().len() {
            sort::<Q>(states, &mut cached.archetypes, &mut self.order, world);
        }
        let now = world.increment_change_tick();
        let last = std::mem::replace(&mut self.last_runs[cached.slot], now);
        (states, [last, now])
    }

    #[inline]
    pub(super) fn queries<'w, Q: Queries>(
        &mut self,
        world: &'w mut World,
    ) -> SystemParamItem<'w, '_, Q> {
        let (states, ticks) = self.prepare::<Q>(world);
        // SAFETY: `prepare` has checked the world.
        unsafe { Q::fetch(states, world.as_unsafe_world_cell(), ticks) }
    }

    #[cold]
    fn add<Q: Queries>(&mut self, world: &mut World, bucket: usize) -> usize {
        self.buckets[bucket].push(Cached {
            system: self.system,
            queries: TypeId::of::<Q>(),
            states: Box::new(Q::create(world, &self.system_name)),
            slot: self.last_runs.len(),
            archetypes: 0,
        });
        self.last_runs.push(never(world.change_tick()));
        self.buckets[bucket].len() - 1
    }
}

#[cold]
fn sort<Q: Queries>(
    states: &mut Q::State,
    known: &mut usize,
    order: &mut TableOrder,
    world: &mut World,
) {
    order.update(world);
    let is_new = std::mem::replace(known, world.archetypes().len()) == 0;
    Q::sort(states, world, order, is_new);
}

fn never(now: Tick) -> Tick {
    Tick::new(now.get().wrapping_sub(Tick::MAX.get()))
}
