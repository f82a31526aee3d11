//! Makes the functions that hash a registered type.

use crate::value::{HashEnv, Hasher};
use njin_app::Context;
use njin_core::Result;
use njin_ecs::{Component, Entity, ReadQuery, Spawned};
use serde::{Serialize, de::DeserializeOwned};
use std::{cell::RefCell, rc::Rc};

/// Calls its second argument with each entity that has the component, its spawn order and the hash.
pub(crate) type HashEach = Rc<dyn Fn(&HashEnv, &mut dyn FnMut(Entity, u64, u64))>;

pub(crate) fn of_state<T: Serialize + DeserializeOwned + 'static>(env: &HashEnv) -> Option<u64> {
    Some(Hasher::hash(env, env.ctx.state.try_get::<T>()?))
}

pub(crate) fn each_directly<T: Component + Serialize + DeserializeOwned>() -> HashEach {
    each(|own: &T, env, _| Hasher::hash(env, own))
}

/// Hashes the form that `to` gives. Where `to` fails, as for an animator whose sheet was made in
/// code, the hash is 0.
pub(crate) fn each_converted<T: Component, Form: Serialize + DeserializeOwned + 'static>(
    to: fn(&T, &Context, Entity) -> Result<Form>,
) -> HashEach {
    each(move |own, env, entity| {
        to(own, env.ctx, entity).map_or(0, |form| Hasher::hash(env, &form))
    })
}

fn each<T: Component>(hash: impl Fn(&T, &HashEnv, Entity) -> u64 + 'static) -> HashEach {
    let query = RefCell::new(ReadQuery::<(Entity, &T, &Spawned)>::default());
    Rc::new(move |env, visit| {
        query
            .borrow_mut()
            .for_each(&env.ctx.world, |(entity, own, spawned)| {
                visit(entity, spawned.order(), hash(own, env, entity));
            });
    })
}
