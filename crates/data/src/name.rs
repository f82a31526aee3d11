mod index;

pub(crate) use index::NameIndex;

use crate::value::{ValueError, unknown};
use njin_app::Context;
use njin_ecs::{Allow, Component, Dormant, Entity, bevy_ecs};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What an entity is called. A `name` in a scene file or a prefab becomes one.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[component(summary_tick)]
pub struct Name(pub String);

/// The oldest entity of that name.
pub(crate) fn find(ctx: &mut Context, name: &str) -> Option<Entity> {
    if !ctx.state.contains::<NameIndex>() {
        ctx.state.insert(NameIndex::new(&mut ctx.world));
    }
    (ctx.state.get_mut::<NameIndex>()).oldest(&mut ctx.world, name)
}

pub(crate) fn insert(ctx: &mut Context, entity: Entity, name: Name) {
    match ctx.state.try_get_mut::<NameIndex>() {
        Some(index) => index.insert(&mut ctx.world, entity, name),
        None => _ = ctx.world.insert(entity, name),
    }
}

/// Resolves `"@name"` to a living entity.
pub(crate) fn find_alive(
    ctx: &mut Context,
    _scope: usize,
    name: &str,
) -> Result<Entity, ValueError> {
    find(ctx, name).ok_or_else(|| ValueError::new(unknown("entity", name, unique(ctx).keys())))
}

/// Every entity that has a name.
pub(crate) fn holders(ctx: &mut Context) -> Vec<(Entity, String)> {
    let named = ctx
        .world
        .query_filtered::<(Entity, &Name), Allow<Dormant>>()
        .into_iter();
    named
        .map(|(entity, name)| (entity, name.0.clone()))
        .collect()
}

/// The entities whose name is unique.
pub(crate) fn unique(ctx: &mut Context) -> BTreeMap<String, Entity> {
    unique_among(holders(ctx))
}

pub(crate) fn unique_among<T>(
    holders: impl IntoIterator<Item = (T, String)>,
) -> BTreeMap<String, T> {
    let mut names = BTreeMap::new();
    for (holder, name) in holders {
        names
            .entry(name)
            .and_modify(|only| *only = None)
            .or_insert(Some(holder));
    }
    names
        .into_iter()
        .filter_map(|(name, only)| Some((name, only?)))
        .collect()
}
