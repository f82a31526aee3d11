//! Which properties fill components, and with what.

use crate::document::{MAX_DEPTH, Object};
use crate::{Properties, Property, art::TileStyle};
use njin_app::Context;
use njin_core::Result;
use njin_data::{DataContext, Prepared, Value};
use njin_ecs::Entity;
use std::collections::{BTreeMap, BTreeSet};

type Table = BTreeMap<String, Value>;

pub(super) struct Components {
    /// The registered components, each with whether it is a plain bool, once that has been tried.
    known: BTreeMap<String, Option<bool>>,
    /// The properties that have been warned about.
    misfits: BTreeSet<String>,
}

impl Components {
    pub(super) fn new(ctx: &Context) -> Self {
        // Maps have properties of these names for their own purposes.
        let is_plain_data = |name: &str| {
            ["Hidden", "Sequence", "Text"].contains(&name) && njin_data::is_weak_name(ctx, name)
        };
        let names = ctx.component_names().into_iter();
        let names = names.filter(|name| !is_plain_data(name));
        Self {
            known: names.map(|name| (name, None)).collect(),
            misfits: BTreeSet::new(),
        }
    }

    /// Reads the components that `properties` fill. Also tells how to show the object's tile, if it shows.
    pub(super) fn prepare(
        &mut self,
        ctx: &mut Context,
        entity: Entity,
        (object, prefab): (&Object, Option<&str>),
        properties: &Properties,
        find: impl Fn(&str) -> Option<Entity>,
    ) -> Result<(Prepared, Option<TileStyle>)> {
        let (mut table, mut unresolved) = (Table::new(), None);
        // In order of name, so `Health.max` comes after `Health` and refines it.
        for (key, property) in properties.iter() {
            let Some(path) = self.path(key) else { continue };
            if path.len() > MAX_DEPTH {
                return Err(format!("`{key}` nests more than {MAX_DEPTH} deep").into());
            }
            let value = match (property, &path[..]) {
                (Property::Null, _) => continue,
                // A check box adds a component with its defaults, or does not.
                (Property::Bool(on), [name]) if !self.is_bool(ctx, name) => match on {
                    true => Value::Table(Table::new()),
                    false => continue,
                },
                _ => value_of(property, &mut |id| {
                    unresolved = Some(format!("`{key}` refers to {id}"))
                }),
            };
            if self.is_misfit(ctx, key, &path, &value) {
                continue;
            }
            put(&mut table, &path, value).ok_or_else(|| {
                format!("`{key}` is part of a value that another property gives whole")
            })?;
        }
        // Tiled's JSON writes a reference inside a class as a plain number.
        let mut prepare =
            |table| Prepared::new(ctx, entity, prefab, table, |id| find(&id.to_string()));
        let mut prepared = prepare(table.clone()).map_err(|error| match unresolved {
            Some(note) => {
                let advice = "which is not spawned, so it needs an `Option<Entity>`";
                format!("{error} ({note}, {advice})").into()
            }
            None => error,
        })?;
        let is_animated = prepared.prefab_has("Animator") || table.contains_key("Animator");
        if object.art.is_none() || prepared.prefab_has("Sprite") || is_animated {
            return Ok((prepared, None));
        }
        let style = TileStyle {
            // These fields change the tile's sprite instead of making a new one.
            sprite_fields: table.remove("Sprite"),
            is_solid: !has_own_physics(object, &prepared),
            is_animated: true,
        };
        if style.sprite_fields.is_some() {
            prepared = prepare(table)?;
        }
        Ok((prepared, Some(style)))
    }

    /// The component that a property names, and the fields under it.
    fn path<'a>(&self, key: &'a str) -> Option<Vec<&'a str>> {
        if self.known.contains_key(key) {
            return Some(vec![key]);
        }
        let mut breaks = key.rmatch_indices(['.', '_']).map(|(at, _)| at);
        let at = breaks.find(|&at| self.known.contains_key(&key[..at]))?;
        Some(
            [&key[..at]]
                .into_iter()
                .chain(key[at + 1..].split('.'))
                .collect(),
        )
    }

    /// A map may have had a property such as `Light` or `Light_group` before the engine took that
    /// name. It stays plain data if it does not fit the engine's component.
    fn is_misfit(&mut self, ctx: &mut Context, key: &str, path: &[&str], value: &Value) -> bool {
        if key.contains('.') || !njin_data::is_weak_name(ctx, path[0]) {
            return false;
        }
        let mut trial = Table::new();
        put(&mut trial, path, value.clone());
        let error = Prepared::new(ctx, Entity::PLACEHOLDER, None, trial, |_| None).err();
        if let Some(error) = error.as_ref().filter(|_| self.misfits.insert(key.into())) {
            tracing::warn!("the property `{key}` is left as data: {error}");
        }
        error.is_some()
    }

    fn is_bool(&mut self, ctx: &mut Context, name: &str) -> bool {
        *self
            .known
            .entry(name.into())
            .or_default()
            .get_or_insert_with(|| {
                let trial = Table::from([(name.into(), Value::Bool(false))]);
                Prepared::new(ctx, Entity::PLACEHOLDER, None, trial, |_| None).is_ok()
            })
    }
}

/// Such an object gets no solids from its tile, since it would be stuck in them.
fn has_own_physics(object: &Object, prepared: &Prepared) -> bool {
    ["Body", "Collider"].into_iter().any(|name| {
        let mut keys = object.properties.iter();
        prepared.prefab_has(name) || keys.any(|(key, _)| key.split(['.', '_']).next() == Some(name))
    })
}

fn put(mut table: &mut Table, path: &[&str], value: Value) -> Option<()> {
    let (last, parents) = path.split_last()?;
    for &key in parents {
        table = table
            .entry(key.into())
            .or_insert(Value::Table(Table::new()))
            .as_table_mut()?;
    }
    table.insert((*last).into(), value);
    Some(())
}

/// Calls `unspawned` with the id of each reference that has no entity.
fn value_of(property: &Property, unspawned: &mut impl FnMut(&str)) -> Value {
    let numbers =
        |numbers: &[f32]| Value::List(numbers.iter().map(|&n| Value::Float(n.into())).collect());
    match property {
        Property::Null => Value::None,
        Property::Bool(value) => Value::Bool(*value),
        Property::Int(value) => Value::Int((*value).into()),
        Property::Float(value) => Value::Float(*value),
        Property::Text(text) => Value::Text(text.clone()),
        Property::Color(color) => {
            Value::Text(format!("#{:08x}", u32::from_be_bytes(color.to_rgba8())))
        }
        Property::File(path) => Value::Text(njin_files::path_text(path)),
        Property::Point(point) => numbers(&point.to_array()),
        Property::Object(id) => {
            unspawned(id);
            Value::None
        }
        Property::Entity(entity) => Value::Entity(*entity),
        Property::List(items) => {
            Value::List(items.iter().map(|item| value_of(item, unspawned)).collect())
        }
        Property::Class(members) => {
            let given = members
                .iter()
                .filter(|(_, member)| **member != Property::Null);
            Value::table(given.map(|(name, member)| (name, value_of(member, unspawned))))
        }
    }
}
