mod cache;
mod parallel;

pub(crate) use cache::QueryCache;

use crate::{Query, Registry};
use bevy_ecs::query::{QueryFilter, SingleEntityQueryData as QueryData};
use bevy_ecs::system::SystemParamItem;

/// A tuple of up to eight [`Query`] types, for [`Registry::queries`].
#[diagnostic::on_unimplemented(message = "`{Self}` is not a tuple of up to eight `Query` types")]
pub trait QuerySet: cache::Queries {}

impl<Q: cache::Queries> QuerySet for Q {}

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
    #[inline]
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
    #[inline]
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
    #[inline]
    pub fn queries<Q: QuerySet>(&mut self) -> SystemParamItem<'_, '_, Q> {
        self.cache.queries::<Q>(&mut self.world)
    }
}
