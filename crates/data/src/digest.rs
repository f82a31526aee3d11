//! Hashes of the named types, for replays and other checks of determinism. They are stored in files, so changing how they
//! are made needs a new simulation version.

mod hasher;

use crate::{types::Types, value::AssetId};
use hasher::Hasher;
use njin_app::Context;
use njin_core::{Result, Transform};
use njin_ecs::{Component, Entity, ReadQuery, Spawned};
use serde::{Serialize, de::DeserializeOwned};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

/// Takes an entity, its [`Spawned::order`] and the hash of its component.
pub type Visit<'a> = &'a mut dyn FnMut(Entity, u64, u64);
pub(crate) type DigestEach = Rc<dyn Fn(&Hashing, Visit)>;

/// Hashes the game's registered components and state, without changing anything.
pub struct Hashing<'a> {
    ctx: &'a Context,
    types: Rc<Types>,
    /// The hash of each handle's path, since finding a path takes a search.
    paths: RefCell<BTreeMap<AssetId, u64>>,
}

impl<'a> Hashing<'a> {
    /// Hashes the game as it is now.
    pub fn new(ctx: &'a Context) -> Self {
        Self {
            ctx,
            types: Types::of(ctx),
            paths: RefCell::default(),
        }
    }

    /// `Transform`, even if it is not registered, and then the other named components.
    pub fn component_names(&self) -> impl Iterator<Item = &str> {
        let names = self.types.components.keys().map(String::as_str);
        std::iter::once("Transform").chain(names.filter(|name| *name != "Transform"))
    }

    /// Visits each entity that has one of the [named components](Self::component_names).
    pub fn component(&self, name: &str, visit: Visit) {
        match self.types.components.get(name) {
            Some(kind) => (kind.digest_each)(self, visit),
            None if name == "Transform" => each_as_it_is::<Transform>()(self, visit),
            None => {}
        }
    }

    /// Each named state, with its hash if it is there.
    pub fn states(&self) -> impl Iterator<Item = (&str, Option<u64>)> {
        let states = self.types.listed_states();
        states.map(|(name, kind)| (name.as_str(), kind.digest.and_then(|digest| digest(self))))
    }
}

pub(crate) fn of_state<T: Serialize + DeserializeOwned + 'static>(
    hashing: &Hashing,
) -> Option<u64> {
    Some(Hasher::hash(hashing, hashing.ctx.state.try_get::<T>()?))
}

pub(crate) fn each_as_it_is<T: Component + Serialize + DeserializeOwned>() -> DigestEach {
    each(|own: &T, hashing, _| Hasher::hash(hashing, own))
}

/// A component that has no form, such as an animator whose sheet was made in code, counts only as
/// being there.
pub(crate) fn each_as<T: Component, Form: Serialize + DeserializeOwned + 'static>(
    to: fn(&T, &Context, Entity) -> Result<Form>,
) -> DigestEach {
    each(move |own, hashing, entity| {
        to(own, hashing.ctx, entity).map_or(0, |form| Hasher::hash(hashing, &form))
    })
}

fn each<T: Component>(hash: impl Fn(&T, &Hashing, Entity) -> u64 + 'static) -> DigestEach {
    let query = RefCell::new(ReadQuery::<(Entity, &T, &Spawned)>::default());
    Rc::new(move |hashing, visit| {
        query
            .borrow_mut()
            .for_each(&hashing.ctx.world, |(entity, own, spawned)| {
                visit(entity, spawned.order(), hash(own, hashing, entity));
            });
    })
}
