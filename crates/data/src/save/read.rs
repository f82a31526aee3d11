//! From the values in a save to Rust values.

use super::stored::{Decoder, Targets};
use crate::parts::AnyPart;
use crate::save_data::SaveData;
use crate::types::{Owner, PutComponent, PutState, Types};
use crate::value::{AssetId, Reader, Value, ValueError};
use njin_app::Context;
use njin_ecs::Entity;
use std::collections::BTreeSet;

type Outcome<T> = Result<T, ValueError>;

/// A message for each thing that a save names and the game lacks.
pub(super) type Missing = BTreeSet<String>;

pub(super) struct SaveReader<'a> {
    pub(super) types: &'a Types,
    pub(super) data: &'a SaveData,
    pub(super) targets: Targets,
    pub(super) missing: Missing,
}

impl<'a> SaveReader<'a> {
    /// A reader whose references all resolve to dead entities, until `targets` is filled in.
    pub(super) fn new(types: &'a Types, data: &'a SaveData) -> Self {
        // Distinct, since they may be the keys of a map, and far past any id in use.
        let mut unused = (0..u32::MAX - 1).rev().filter_map(Entity::from_raw_u32);
        let targets = Targets {
            saved: unused.by_ref().take(data.entities.len()).collect(),
            origins: unused.take(data.origins().len()).collect(),
            ..Targets::default()
        };
        Self {
            types,
            data,
            targets,
            missing: Missing::new(),
        }
    }

    /// Checks that everything can be read, and discards the result.
    pub(super) fn check(mut self, ctx: &mut Context) -> Outcome<Missing> {
        drop(self.state(ctx)?);
        drop(self.hidden_state(ctx));
        for (place, entity) in self.data.entities.iter().enumerate() {
            drop(self.components(ctx, place, |_| true)?);
            for (name, stored) in &entity.parts {
                self.part(ctx, name, stored);
            }
        }
        for (name, stored) in self.data.unmarked.iter().flat_map(|entity| &entity.parts) {
            self.part(ctx, name, stored);
        }
        Ok(self.missing)
    }

    pub(super) fn put_state(&mut self, ctx: &mut Context) -> Outcome<()> {
        let (puts, data) = (self.state(ctx)?, self.data);
        let absent = (data.absent.iter()).filter(|name| !data.state.contains_key(*name));
        for kind in absent.filter_map(|name| self.types.states.get(name)) {
            (kind.remove)(&mut ctx.state);
        }
        for put in self.hidden_state(ctx) {
            put(&mut ctx.state, Owner::Game);
        }
        for (name, put) in data.state.keys().zip(puts) {
            let is_scoped = data.scoped.contains(name);
            let owner = if is_scoped { Owner::Scene } else { Owner::Game };
            put(&mut ctx.state, owner);
        }
        Ok(())
    }

    /// The components of the entity at `place`, without any that needs an asset which the game lacks.
    pub(super) fn components(
        &mut self,
        ctx: &mut Context,
        place: usize,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Outcome<Vec<PutComponent>> {
        let (types, entity) = (self.types, self.targets.saved[place]);
        let mut puts = Vec::new();
        let all = self.data.entities[place].components.iter();
        for (name, stored) in all.filter(|(name, _)| is_wanted(name)) {
            let put = types.component(name).and_then(|kind| {
                let own = |ctx: &Context| (kind.get)(ctx, entity, types.packed())?.ok();
                self.read(ctx, stored, own, &*kind.read)
            });
            match put.map_err(|error| error.under(name.as_str())) {
                Ok(put) => puts.push(put),
                Err(error) if error.is_conversion_error => {
                    _ = self.missing.insert(error.to_string())
                }
                Err(error) => return Err(error.under(place).under("entities")),
            }
        }
        Ok(puts)
    }

    pub(super) fn part(
        &mut self,
        ctx: &mut Context,
        name: &str,
        stored: &Value,
    ) -> Option<AnyPart> {
        let part = match self.types.parts.get(name) {
            Some(kind) => self.read(ctx, stored, |_| None, kind.read),
            None => Err(ValueError::new(
                "the game no longer has the feature it is for",
            )),
        };
        part.map_err(|error| self.missing.insert(error.under(name).to_string()))
            .ok()
    }

    fn state(&mut self, ctx: &mut Context) -> Outcome<Vec<PutState>> {
        let all = self.data.state.iter();
        all.map(|(name, stored)| self.one_state(ctx, name, stored))
            .collect()
    }

    /// Skips values that no longer fit their type, since a migration cannot change them.
    fn hidden_state(&mut self, ctx: &mut Context) -> Vec<PutState> {
        let puts = self.data.hidden.iter().filter_map(|(name, stored)| {
            let put = self.one_state(ctx, name, stored);
            put.map_err(|error| self.missing.insert(error.to_string()))
                .ok()
        });
        puts.collect()
    }

    fn one_state(&mut self, ctx: &mut Context, name: &str, stored: &Value) -> Outcome<PutState> {
        let types = self.types;
        let put = types.state(name).and_then(|kind| {
            let own = |ctx: &Context| (kind.get)(ctx, types.packed())?.ok();
            self.read(ctx, stored, own, kind.read)
        });
        put.map_err(|error| error.under(name).under("state"))
    }

    /// `own` gives the value that the game has now, whose assets stand in for the missing ones.
    fn read<T>(
        &mut self,
        ctx: &mut Context,
        stored: &Value,
        own: impl FnOnce(&Context) -> Option<Value>,
        read: impl FnOnce(Reader) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut decoder = Decoder {
            assets: &mut ctx.assets,
            types: self.types,
            targets: &self.targets,
            missing: Vec::new(),
        };
        let mut value = decoder.decode(stored.clone())?;
        let missing = decoder.missing;
        if !missing.is_empty()
            && let Some(own) = own(ctx)
        {
            replace_placeholders(self.types, &mut value, &own);
        }
        self.missing.extend(missing);
        self.types.read_written(ctx, &[&value], read)
    }
}

fn replace_placeholders(types: &Types, value: &mut Value, own: &Value) {
    match (value, own) {
        (Value::List(items), Value::List(own)) => (items.iter_mut().zip(own))
            .for_each(|(item, own)| replace_placeholders(types, item, own)),
        (Value::Table(fields), _) => {
            for (key, field) in fields {
                if let Some(own) = own.get(key) {
                    replace_placeholders(types, field, own);
                }
            }
        }
        (value, _) => {
            if let Some((saved, current)) = AssetId::of(value).zip(AssetId::of(own))
                && saved.0 == current.0
                && types.assets.is_placeholder(saved)
            {
                *value = own.clone();
            }
        }
    }
}
