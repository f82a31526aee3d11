//! A query's rows, shared among threads.
#![expect(
    unsafe_code,
    reason = "bevy_ecs splits a query only among its own threads"
)]

use super::cache::Queries;
use crate::{Query, Registry};
use bevy_ecs::query::{QueryFilter, QueryItem, SingleEntityQueryData as QueryData};
use bevy_ecs::storage::TableRow;
use njin_core::jobs::{self, ROWS_PER_JOB};
use nonmax::NonMaxU32;

impl Registry {
    /// Calls `each` for every entity of [`query`](Self::query), on several threads if there are more
    /// than about 30,000. A browser has one thread.
    ///
    /// The calls come in no order, so the result is the same on every run as long as each changes only
    /// its own entity.
    ///
    /// ```
    /// # use njin_ecs::{Component, Registry, Transform, bevy_ecs};
    /// # use njin_core::{Vec2, vec2};
    /// # #[derive(Component)] struct Velocity(Vec2);
    /// # let (mut world, delta) = (Registry::new(), 0.5);
    /// let ball = world.spawn((Transform::IDENTITY, Velocity(vec2(8.0, 0.0))));
    /// world.par_for_each::<(&mut Transform, &Velocity)>(|(mut at, velocity)| {
    ///     at.position += velocity.0 * delta;
    /// });
    /// assert_eq!(world.get(ball), Some(&Transform::at(4.0, 0.0)));
    /// ```
    pub fn par_for_each<D: QueryData + 'static>(&mut self, each: impl Fn(QueryItem<D>) + Sync) {
        self.par_for_each_filtered::<D, ()>(each);
    }

    /// Like [`par_for_each`](Self::par_for_each), for the entities that also pass the filter `F`.
    pub fn par_for_each_filtered<D, F>(&mut self, each: impl Fn(QueryItem<D>) + Sync)
    where
        D: QueryData + 'static,
        F: QueryFilter + 'static,
    {
        let (states, ticks) = self.cache.prepare::<(Query<D, F>,)>(&mut self.world);
        let world = self.world.as_unsafe_world_cell();
        if !(D::IS_DENSE && F::IS_DENSE) {
            // SAFETY: `prepare` has checked the world.
            let (query,) = unsafe { <(Query<D, F>,)>::fetch(states, world, ticks) };
            return query.into_iter().for_each(each);
        }
        // SAFETY: the world is borrowed exclusively, and this reads no component.
        let table = |id| unsafe { &world.storages().tables[id] };
        let tables = || states.0.matched_tables();
        let rows = tables().map(|id| table(id).entities().len()).sum();
        if rows == 0 {
            return;
        }
        let known = "making the query has registered its components";
        let data = D::get_state(world.components()).expect(known);
        let filter = F::get_state(world.components()).expect(known);
        let parts = tables().flat_map(|id| {
            let firsts = (0..table(id).entity_count()).step_by(ROWS_PER_JOB);
            firsts.map(move |first| (id, first))
        });
        jobs::run(rows, parts, |(id, first)| {
            let table = table(id);
            let [last, this] = ticks;
            let entities = table.entities()[first as usize..].iter().take(ROWS_PER_JOB);
            // SAFETY: the query is dense, matches the table and reaches only the entity of each row.
            // No other job has these rows, and a table has fewer than `u32::MAX`.
            unsafe {
                let mut values = D::init_fetch(world, &data, last, this);
                let mut passes = F::init_fetch(world, &filter, last, this);
                D::set_table(&mut values, &data, table);
                F::set_table(&mut passes, &filter, table);
                for (index, &entity) in entities.enumerate() {
                    let row = TableRow::new(NonMaxU32::new_unchecked(first + index as u32));
                    if F::filter_fetch(&filter, &mut passes, entity, row)
                        && let Some(item) = D::fetch(&data, &mut values, entity, row)
                    {
                        each(item);
                    }
                }
            }
        });
    }
}
