//! Hashes of the named types, for `njin-replay`. They are stored in files, so changing how they
//! are made needs a new simulation version.

mod hasher;

use crate::{types::Types, value::AssetId};
use hasher::Hasher;
use njin_app::Context;
use njin_core::{Result, Transform};
use njin_ecs::{Component, Entity, Spawned, bevy_ecs::query::QueryState, embed};
use serde::{Serialize, de::DeserializeOwned};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

/// Takes an entity, its [`Spawned::order`] and the hash of its component.
pub type Visit<'a> = &'a mut dyn FnMut(Entity, u64, u64);
pub(crate) type DigestEach = Rc<dyn Fn(&Hashing, Visit)>;

/// One look at a game, which changes nothing in it.
pub struct Hashing<'a> {
    ctx: &'a Context,
    types: Rc<Types>,
    /// The hash of each handle's path, since finding a path takes a search.
    paths: RefCell<BTreeMap<AssetId, u64>>,
}

impl<'a> Hashing<'a> {
    /// Starts a look.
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
    // Not the registry's cached query, which would register `T` and advance change detection.
    let query = RefCell::new(None::<QueryState<(Entity, &T, &Spawned)>>);
    Rc::new(move |hashing, visit| {
        let (world, mut query) = (embed::world(&hashing.ctx.world), query.borrow_mut());
        if query.is_none() {
            *query = world.try_query();
        }
        let Some(query) = &mut *query else { return };
        query.iter(world).for_each(|(entity, own, spawned)| {
            visit(entity, spawned.order(), hash(own, hashing, entity));
        });
    })
}
