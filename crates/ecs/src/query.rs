use crate::conflict::{self, QueryAccess};
use crate::table_order::TableOrder;
use crate::{Query, Registry};
use bevy_ecs::change_detection::{CheckChangeTicks, Tick};
use bevy_ecs::query::{QueryFilter, SingleEntityQueryData as QueryData};
use bevy_ecs::system::{SystemMeta, SystemParam, SystemParamItem, SystemState};
use bevy_ecs::world::World;
use bevy_utils::TypeIdHashMap;
use std::any::{Any, TypeId};
use std::collections::BTreeMap;

/// A tuple of up to eight [`Query`] types, for [`Registry::queries`].
#[diagnostic::on_unimplemented(message = "`{Self}` is not a tuple of up to eight `Query` types")]
pub trait QuerySet: SystemParam + sealed::Describe + 'static {}

impl<Q: SystemParam + sealed::Describe + 'static> QuerySet for Q {}

mod sealed {
    use bevy_ecs::query::FilteredAccess;
    use bevy_ecs::{system::SystemParam, world::World};

    pub trait Describe: SystemParam {
        fn sort(
            states: &mut Self::State,
            world: &mut World,
            order: &super::TableOrder,
            is_new: bool,
        );
        /// The type name and access of each query.
        fn describe(world: &mut World, system: &str) -> Vec<(&'static str, FilteredAccess)>;
    }
}

macro_rules! describe_tuples {
    () => {};
    ($($data:ident $filter:ident),+) => {
        impl<$($data: QueryData + 'static, $filter: QueryFilter + 'static),+> sealed::Describe
            for ($(Query<'static, 'static, $data, $filter>,)+)
        {
            fn describe(world: &mut World, system: &str) -> Vec<QueryAccess> {
                vec![$(conflict::describe::<$data, $filter>(world, system)),+]
            }

            #[expect(non_snake_case, reason = "each state is named after its type")]
            fn sort(states: &mut Self::State, world: &mut World, order: &TableOrder, is_new: bool) {
                let ($($data,)+) = states;
                $(order.sort($data, world, is_new);)+
            }
        }
        describe_tuples!(@shorter $($data $filter),+);
    };
    (@shorter $first_data:ident $first_filter:ident $(, $data:ident $filter:ident)*) => {
        describe_tuples!($($data $filter),*);
    };
}

describe_tuples!(D1 F1, D2 F2, D3 F3, D4 F4, D5 F5, D6 F6, D7 F7, D8 F8);

/// The states of one `QuerySet`, by system id. Each remembers when its system last used it.
type States<Q> = BTreeMap<u32, Cached<Q>>;

struct Cached<Q: QuerySet> {
    state: SystemState<Q>,
    /// Its place in [`QueryCache::last_runs`].
    slot: usize,
    /// How many archetypes there were when its tables were last sorted.
    archetypes: usize,
}

trait AnyStates: Any + Send + Sync {
    fn for_each(&mut self, visit: &mut dyn FnMut(usize, &mut SystemMeta));
}

impl<Q: QuerySet> AnyStates for States<Q> {
    fn for_each(&mut self, visit: &mut dyn FnMut(usize, &mut SystemMeta)) {
        (self.values_mut()).for_each(|cached| visit(cached.slot, cached.state.meta_mut()));
    }
}

pub(crate) struct QueryCache {
    states: TypeIdHashMap<Box<dyn AnyStates>>,
    system: u32,
    system_name: String,
    slots: usize,
    order: TableOrder,
}

impl QueryCache {
    pub(crate) fn new() -> Self {
        // Roomy, so that switching to a system with a longer name seldom allocates.
        let mut system_name = String::with_capacity(256);
        system_name.push_str("outside any system");
        Self {
            states: TypeIdHashMap::default(),
            system: 0,
            system_name,
            slots: 0,
            order: TableOrder::default(),
        }
    }

    pub(crate) fn check_change_ticks(&mut self, check: CheckChangeTicks) {
        self.for_each(|_, meta| {
            let mut last_run = meta.get_last_run();
            last_run.check_tick(check);
            meta.set_last_run(last_run);
        });
    }

    /// When each system last made each of its queries.
    pub(crate) fn last_runs(&mut self) -> Vec<Tick> {
        let mut ticks = vec![Tick::new(0); self.slots];
        self.for_each(|slot, meta| ticks[slot] = meta.get_last_run());
        ticks
    }

    /// A query that is newer than `ticks` counts as never made.
    pub(crate) fn set_last_runs(&mut self, ticks: &[Tick], now: Tick) {
        let never = Tick::new(now.get().wrapping_sub(Tick::MAX.get()));
        self.for_each(|slot, meta| meta.set_last_run(*ticks.get(slot).unwrap_or(&never)));
    }

    fn for_each(&mut self, mut visit: impl FnMut(usize, &mut SystemMeta)) {
        (self.states.values_mut()).for_each(|states| states.for_each(&mut visit));
    }

    fn state<Q: QuerySet>(&mut self, world: &mut World) -> &mut SystemState<Q> {
        let states: &mut dyn Any = self
            .states
            .entry(TypeId::of::<Q>())
            .or_insert_with(|| Box::new(States::<Q>::new()))
            .as_mut();
        let states: &mut States<Q> = states.downcast_mut().expect("states are keyed by type");
        let cached = states.entry(self.system).or_insert_with(|| {
            let queries = Q::describe(world, &self.system_name);
            conflict::assert_none(&queries, world, &self.system_name);
            self.slots += 1;
            Cached {
                state: SystemState::new(world),
                slot: self.slots - 1,
                archetypes: 0,
            }
        });
        let known = std::mem::replace(&mut cached.archetypes, world.archetypes().len());
        if known != cached.archetypes {
            let sort = |states: &mut _, world: &mut _, order: &_| {
                Q::sort(states, world, order, known == 0)
            };
            self.order.update(&mut cached.state, world, sort);
        }
        &mut cached.state
    }
}

impl Registry {
    /// Says which system makes the queries that follow. Each `id` has its own view of what has
    /// changed, and `name` goes in panics. The id is 0 at first.
    #[inline]
    pub fn set_system(&mut self, id: u32, name: &str) {
        self.cache.system = id;
        self.cache.system_name.clear();
        self.cache.system_name.push_str(name);
    }

    /// The entities that have the components `D`, to loop over or look up. Their order depends only on
    /// the components' names and on the spawns, despawns, inserts and removals so far.
    ///
    /// ```
    /// # use njin_ecs::{Component, Registry, Transform, bevy_ecs};
    /// # #[derive(Component, Debug, PartialEq)] struct Health(i32);
    /// # let mut world = Registry::new();
    /// world.spawn_batch([Health(3), Health(4)]);
    /// let total: i32 = world.query::<&Health>().iter().map(|it| it.0).sum();
    /// assert_eq!(total, 7);
    /// ```
    ///
    /// # Panics
    ///
    /// If `D` names a component twice and writes to it.
    pub fn query<D: QueryData + 'static>(&mut self) -> Query<'_, '_, D> {
        self.query_filtered()
    }

    /// Like [`query`](Self::query), for the entities that also pass the filter `F`.
    ///
    /// [`Changed`](crate::Changed) and [`Added`](crate::Added) mean "since this
    /// [system](Self::set_system) last made this query"; the first time, everything passes.
    ///
    /// ```
    /// # use njin_ecs::{Changed, Entity, Registry, Transform};
    /// let mut world = Registry::new();
    /// world.spawn(Transform::IDENTITY);
    /// assert_eq!(world.query_filtered::<Entity, Changed<Transform>>().count(), 1);
    /// assert_eq!(world.query_filtered::<Entity, Changed<Transform>>().count(), 0);
    /// ```
    pub fn query_filtered<D, F>(&mut self) -> Query<'_, '_, D, F>
    where
        D: QueryData + 'static,
        F: QueryFilter + 'static,
    {
        self.queries::<(Query<D, F>,)>().0
    }

    /// Several queries that can be used at once.
    ///
    /// ```
    /// # use njin_ecs::{Component, Query, Registry, Transform, With, Without};
    /// # #[derive(Component)] struct Player;
    /// # let mut world = Registry::new();
    /// # world.spawn((Transform::at(3.0, 4.0), Player));
    /// let (player, mut others) = world.queries::<(
    ///     Query<&Transform, With<Player>>,
    ///     Query<&mut Transform, Without<Player>>,
    /// )>();
    /// for mut other in &mut others {
    ///     other.position = player.single()?.position;
    /// }
    /// # njin_core::Result::<()>::Ok(())
    /// ```
    ///
    /// # Panics
    ///
    /// If one could write a component that another uses on the same entity. This depends on the
    /// types alone, so it shows at the first call. The message names the system and the `Without`
    /// that would keep the two apart.
    pub fn queries<Q: QuerySet>(&mut self) -> SystemParamItem<'_, '_, Q> {
        let state = self.cache.state::<Q>(&mut self.world);
        let queries = state.get_mut(&mut self.world);
        queries.expect("plain queries are always valid")
    }
}
