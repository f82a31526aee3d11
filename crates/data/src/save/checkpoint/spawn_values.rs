//! Tells the fields that play has changed from those that are still as the code or a file spawned them.
//!
//! A checkpoint restores only the former, or it would undo the very number that the programmer has tuned.

use crate::SaveData;
use crate::types::Types;
use crate::value::{Table, Value};
use njin_app::Context;
use njin_ecs::Entity;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Weak;

/// In `ctx.state` while checkpoints are taken.
#[derive(Default)]
pub(crate) struct SpawnValues {
    /// The components of each saved entity, when its scene was built.
    by_entity: FxHashMap<Entity, Value>,
    /// The checkpoint that was to be loaded last, and the changes of each of its entities.
    pub(super) loading: (Weak<SaveData>, Vec<Changed>),
}

/// Which parts of a value differ from another's.
#[derive(Serialize, Deserialize)]
pub(super) enum Changed {
    Whole,
    Fields(BTreeMap<String, Changed>),
}

impl Changed {
    fn between(old: &Value, new: &Value) -> Self {
        let (Value::Table(old), Value::Table(new)) = (old, new) else {
            return Self::Whole;
        };
        let differing = (old.keys().chain(new.keys())).filter(|key| old.get(*key) != new.get(*key));
        let fields = differing.map(|key| {
            let both = old.get(key).zip(new.get(key));
            (
                key.clone(),
                both.map_or(Self::Whole, |(old, new)| Self::between(old, new)),
            )
        });
        Self::Fields(fields.collect())
    }

    /// Takes the changed parts from `played`, and the others from `spawned`.
    fn merge(&self, played: &Value, spawned: &Value) -> Value {
        let (Self::Fields(changed), Value::Table(played), Value::Table(spawned)) =
            (self, played, spawned)
        else {
            return played.clone();
        };
        let field = |key: &String| {
            let value = match (changed.get(key), played.get(key), spawned.get(key)) {
                (Some(changed), Some(played), Some(spawned)) => changed.merge(played, spawned),
                (Some(_), played, _) => played?.clone(),
                // A load may have put another entity in the place of the one that was spawned.
                (None, Some(played @ Value::Table(_)), Some(spawned)) => {
                    Self::Fields(BTreeMap::new()).merge(played, spawned)
                }
                (None, Some(played), _) if has_entity(played) => played.clone(),
                (None, _, spawned) => spawned?.clone(),
            };
            Some((key.clone(), value))
        };
        Value::Table(
            played
                .keys()
                .chain(spawned.keys())
                .filter_map(field)
                .collect(),
        )
    }
}

fn has_entity(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(has_entity),
        Value::Table(fields) => fields.values().any(has_entity),
        value => matches!(value, Value::Entity(_)),
    }
}

fn components(ctx: &Context, types: &Types, entity: Entity) -> Table {
    let values = types.components.iter().filter_map(|(name, kind)| {
        Some((name.clone(), (kind.get)(ctx, entity, types.plain())?.ok()?))
    });
    values.collect()
}

impl SpawnValues {
    /// Follows the building of a scene.
    pub(crate) fn note(ctx: &mut Context) {
        let Some(mut all) = ctx.state.remove::<Self>() else {
            return;
        };
        let types = Types::of(ctx);
        all.by_entity
            .retain(|&entity, _| ctx.world.contains(entity));
        for entity in crate::save::members(ctx) {
            let values = || Value::Table(components(ctx, &types, entity));
            all.by_entity.entry(entity).or_insert_with(values);
        }
        ctx.state.insert(all);
    }

    pub(super) fn changes(&self, ctx: &Context, types: &Types, entity: Entity) -> Changed {
        let now = || Value::Table(components(ctx, types, entity));
        (self.by_entity.get(&entity)).map_or(Changed::Whole, |old| Changed::between(old, &now()))
    }

    /// Runs a hot reload of these entities, which does not count as play.
    pub(crate) fn during_reload(
        ctx: &mut Context,
        entities: &[Entity],
        reload: impl FnOnce(&mut Context),
    ) {
        let Some(mut all) = ctx.state.remove::<Self>() else {
            return reload(ctx);
        };
        let types = Types::of(ctx);
        let now = |ctx: &Context, entity| Value::Table(components(ctx, &types, entity));
        let before: Vec<_> = entities.iter().map(|&entity| now(ctx, entity)).collect();
        reload(ctx);
        for (&entity, before) in entities.iter().zip(before) {
            if let Some(spawned) = all.by_entity.get_mut(&entity) {
                let after = now(ctx, entity);
                *spawned = Changed::between(&before, &after).merge(&after, spawned);
            }
        }
        ctx.state.insert(all);
    }

    /// Follows a load, with the entity of each saved one. It does nothing unless that was a checkpoint.
    pub(crate) fn after_load(ctx: &mut Context, data: &SaveData, entities: &[Option<Entity>]) {
        let Some(mut all) = ctx.state.remove::<Self>() else {
            return;
        };
        let types = Types::of(ctx);
        let (checkpoint, mut changes) = std::mem::take(&mut all.loading);
        // Another load may have cancelled the checkpoint's.
        if !std::ptr::eq(checkpoint.as_ptr(), data) {
            changes.clear();
        }
        for (changed, entity) in changes.iter().zip(entities) {
            let Some((&entity, spawned)) = entity.and_then(|it| all.by_entity.get_key_value(&it))
            else {
                continue;
            };
            let loaded = components(ctx, &types, entity);
            let Value::Table(wanted) = changed.merge(&Value::Table(loaded.clone()), spawned) else {
                continue;
            };
            for (name, value) in wanted
                .iter()
                .filter(|(name, it)| loaded.get(*name) != Some(it))
            {
                match types.read_written(ctx, &[value], &*types.components[name].read) {
                    Ok(put) => put(ctx, entity),
                    Err(error) => {
                        tracing::warn!("keeping the checkpoint's {}", error.under(name.as_str()))
                    }
                }
            }
        }
        ctx.state.insert(all);
    }
}
