//! bevy_ecs refuses conflicting queries too, but cannot name the system or the remedy.

use crate::Query;
use bevy_ecs::component::ComponentId;
use bevy_ecs::query::{AccessConflicts, FilteredAccess, QueryData, QueryFilter, QueryState};
use bevy_ecs::world::World;
use bevy_utils::prelude::ShortName;
use std::any::{Any, type_name};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A query's type name, and what it reads, writes and filters by.
pub(crate) type QueryAccess = (&'static str, FilteredAccess);

pub(crate) fn create<D, F>(world: &mut World, system: &str) -> QueryState<D, F>
where
    D: QueryData + 'static,
    F: QueryFilter + 'static,
{
    // A query that conflicts with itself panics while its access is being worked out.
    let state = catch_unwind(AssertUnwindSafe(|| QueryState::new(world)));
    state.unwrap_or_else(|panic| refuse(type_name::<Query<D, F>>(), system, &*panic))
}

fn refuse(query: &str, system: &str, panic: &dyn Any) -> ! {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(panic.downcast_ref().copied()).unwrap_or("");
    panic!("{system}: `{}` is invalid. {cause}", short(query))
}

pub(crate) fn assert_none(queries: &[QueryAccess], world: &World, system: &str) {
    for (index, second) in queries.iter().enumerate() {
        for first in &queries[..index] {
            assert!(
                first.1.is_compatible(&second.1),
                "{system}: `{}` and `{}` conflict over {}. {}",
                short(first.0),
                short(second.0),
                contested(&first.1, &second.1, world),
                remedy(first, second, world),
            );
        }
    }
}

fn contested(first: &FilteredAccess, second: &FilteredAccess, world: &World) -> String {
    match first.get_conflicts(second) {
        AccessConflicts::All => "every component".into(),
        AccessConflicts::Individual(ids) => {
            let names = ids.iter().map(|id| format!("`{}`", name(id, world)));
            names.collect::<Vec<_>>().join(", ")
        }
    }
}

fn remedy(first: &QueryAccess, second: &QueryAccess, world: &World) -> String {
    let candidates = [(first, second), (second, first)]
        .into_iter()
        .flat_map(|(kept, narrowed)| {
            let mends = move |&id: &ComponentId| separates(id, &kept.1, &narrowed.1);
            let ids = kept.1.with_filters().filter(mends);
            ids.map(move |id| (kept.1.access().has_read(id), id, narrowed.0))
        });
    // A marker in a `With` is likelier to tell the two apart than data that one of them reads.
    match candidates.min_by_key(|&(is_data, ..)| is_data) {
        Some((_, id, narrowed)) => {
            format!(
                "Add `Without<{}>` to `{}`.",
                name(id, world),
                short(narrowed)
            )
        }
        None => "Give one a `With<T>` and the other a `Without<T>`, or make them in turn.".into(),
    }
}

/// Whether excluding `id` from `narrowed` ends the conflict without leaving it unable to match.
fn separates(id: ComponentId, kept: &FilteredAccess, narrowed: &FilteredAccess) -> bool {
    let mut trial = narrowed.clone();
    trial.and_without(id);
    narrowed.with_filters().all(|needed| needed != id) && trial.is_compatible(kept)
}

fn name(id: ComponentId, world: &World) -> String {
    let name = world.components().get_name(id);
    name.map_or_else(|| format!("{id:?}"), |name| name.shortname().to_string())
}

/// A query's type as its author would write it.
fn short(type_name: &str) -> String {
    ShortName(type_name).to_string().replace("'_, ", "")
}
