//! From the running game to a save.

use super::stored::Freezer;
use super::{SaveData, Saved, SavedEntity};
use crate::types::Types;
use crate::value::{Mistake, Table, Value};
use njin_app::Context;
use njin_core::Result;
use njin_ecs::{
    ChildOf, Children, Entity, GlobalTransform, Persistent, Registry, Spawned, With, embed,
};
use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};

/// The group of the scene at the bottom of the stack.
pub(super) const BOTTOM_SCENE: u16 = 1;

pub(super) fn capture(ctx: &mut Context, types: &Types) -> Result<SaveData> {
    let members = members(&mut ctx.world)?;
    let places: BTreeMap<Entity, usize> = members.iter().copied().zip(0..).collect();
    let names: BTreeMap<_, _> = crate::name::unique(ctx)
        .into_iter()
        .map(|(name, entity)| (entity, name))
        .collect();
    let refer = |entity| match (places.get(&entity), names.get(&entity)) {
        (Some(&place), _) => Value::Int(place as i128),
        (None, Some(name)) => Value::Text(name.clone()),
        (None, None) => Value::None,
    };
    let ctx = &*ctx;
    let freezer = Freezer {
        assets: &ctx.assets,
        types,
        refer: &refer,
    };
    let freeze = |name: &str, value: Result<Value, Mistake>| {
        let frozen = value.and_then(|value| freezer.freeze(value, 0));
        frozen
            .map(|value| (name.to_owned(), value))
            .map_err(|mistake| mistake.under(name))
    };
    warn_of_unregistered(&ctx.world, types, &members);

    let mut data = SaveData {
        scene: ctx.scenes.stack().next().map(String::from),
        state: Table::new(),
        absent: Vec::new(),
        scoped: Vec::new(),
        entities: Vec::new(),
        rng: ctx.rng.state(),
    };
    for (name, kind) in &types.states {
        match (kind.get_at_depth)(ctx, BOTTOM_SCENE) {
            Some((value, is_scoped)) => {
                data.state.extend([freeze(name, value)?]);
                data.scoped.extend(is_scoped.then(|| name.clone()));
            }
            None => data.absent.push(name.clone()),
        }
    }
    for &entity in &members {
        let kinds = types.components.iter();
        let components =
            kinds.filter_map(|(name, kind)| Some(freeze(name, (kind.get)(ctx, entity)?)));
        data.entities.push(SavedEntity {
            components: components.collect::<Result<_, _>>()?,
            children: children(&ctx.world, entity)
                .map(|child| places[&child])
                .collect(),
            global: ctx
                .world
                .get::<Spawned>(entity)
                .is_none_or(|spawned| spawned.group() == 0),
        });
    }
    Ok(data)
}

pub(super) fn children(world: &Registry, parent: Entity) -> impl Iterator<Item = Entity> {
    let children = world.get::<Children>(parent).into_iter().flatten().copied();
    children.filter(move |&child| world.parent(child) == Some(parent))
}

/// The entities that are marked, oldest first.
pub(super) fn marked(world: &mut Registry) -> Vec<Entity> {
    let mut marked: Vec<_> = world
        .query_filtered::<Entity, With<Saved>>()
        .into_iter()
        .collect();
    sort_by_age(world, &mut marked);
    marked
}

fn sort_by_age(world: &Registry, entities: &mut [Entity]) {
    entities.sort_by_cached_key(|&entity| world.get(entity).map(Spawned::order));
}

/// The entities to save, oldest first.
fn members(world: &mut Registry) -> Result<Vec<Entity>> {
    let mut members = Vec::new();
    for entity in marked(world) {
        let root = std::iter::successors(Some(entity), |&entity| world.parent(entity))
            .last()
            .unwrap_or(entity);
        if !world.has::<Saved>(root) {
            return Err(format!("entity {entity} is `Saved` but its root, {root}, is not; a child goes with its root").into());
        }
        let is_overlay = world.get(entity).map(Spawned::group) > Some(BOTTOM_SCENE)
            && !world.has::<Persistent>(entity);
        if root == entity && !is_overlay {
            members.push(entity);
        }
    }
    let mut visited = 0;
    while let Some(&parent) = members.get(visited) {
        visited += 1;
        members.extend(children(world, parent));
    }
    sort_by_age(world, &mut members);
    Ok(members)
}

/// Forgetting to register a component would otherwise show only as a strange game after a load.
fn warn_of_unregistered(world: &Registry, types: &Types, members: &[Entity]) {
    let implied = [
        TypeId::of::<Spawned>(),
        TypeId::of::<ChildOf>(),
        TypeId::of::<Children>(),
        TypeId::of::<GlobalTransform>(),
    ];
    let known: BTreeSet<_> = types
        .components
        .values()
        .map(|kind| kind.id)
        .chain(implied)
        .chain(types.unsaved.iter().copied())
        .collect();
    let components = members
        .iter()
        .flat_map(|&entity| embed::world(world).inspect_entity(entity))
        .flatten();
    let left_out: BTreeSet<_> = components
        .filter(|(_, info)| info.type_id().is_none_or(|id| !known.contains(&id)))
        .map(|(_, info)| info.name().to_string())
        .collect();
    if !left_out.is_empty() {
        tracing::warn!("the save leaves out components that are not registered: {left_out:?}");
    }
}
