//! Hashes of a game's registered components and state.
//!
//! Two runs of a deterministic game give the same hashes in the same frame, so comparing them shows
//! where the runs diverge. Replays store these hashes, and a test or a networked game can use them
//! too. A hash does not depend on entity ids, asset handles or the order of a map or a set. It may
//! change with the engine's simulation version.
//!
//! ```
//! # use njin_app::{App, Config, Context, Module};
//! # use njin_core::Transform;
//! use njin_data::digest::Hashing;
//!
//! fn hash_of_transforms(ctx: &Context) -> u64 {
//!     // The order of the visits may differ between runs, and a sum does not depend on it.
//!     let mut sum = 0_u64;
//!     Hashing::new(ctx).component("Transform", &mut |_, _, hash| sum = sum.wrapping_add(hash));
//!     sum
//! }
//!
//! # let mut game = App::new(Config::new("doc")).register(Module::new("data", njin_data::setup)).headless()?;
//! # let ctx = game.context();
//! let hero = ctx.world.spawn(Transform::at(1.0, 2.0));
//! let before = hash_of_transforms(ctx);
//! ctx.world.insert(hero, Transform::at(1.0, 3.0));
//! assert_ne!(hash_of_transforms(ctx), before);
//! # Ok::<(), njin_core::Error>(())
//! ```

use crate::types::{Types, hashers};
use crate::value::{AssetId, HashEnv};
use njin_app::{Checksum, Context};
use njin_core::{Rng, Transform};
use njin_ecs::{Entity, ReadQuery, Spawned};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

/// A callback that gets an entity, its [spawn order](njin_ecs::Spawned::order) and the hash of its
/// component. Compare entities between runs by their spawn order, since their ids may differ.
pub type Visit<'a> = &'a mut dyn FnMut(Entity, u64, u64);

/// Computes the hashes of a game's current frame. It changes nothing.
pub struct Hashing<'a> {
    ctx: &'a Context,
    types: Rc<Types>,
    paths: RefCell<BTreeMap<AssetId, u64>>,
}

impl<'a> Hashing<'a> {
    /// Borrows the game. Nothing is hashed until a method asks for it.
    pub fn new(ctx: &'a Context) -> Self {
        Self {
            ctx,
            types: Types::of(ctx),
            paths: RefCell::default(),
        }
    }

    /// The components that can be hashed: `Transform`, even if it is not registered, and then the
    /// other registered ones, sorted by name.
    pub fn component_names(&self) -> impl Iterator<Item = &str> {
        let names = self.types.components.keys().map(String::as_str);
        std::iter::once("Transform").chain(names.filter(|name| *name != "Transform"))
    }

    /// Calls `visit` for each entity that has the component `name`, in no particular order. An
    /// unknown name visits nothing.
    pub fn component(&self, name: &str, visit: Visit) {
        match self.types.components.get(name) {
            Some(kind) => (kind.hash_each)(&self.env(), visit),
            None if name == "Transform" => {
                hashers::each_directly::<Transform>()(&self.env(), visit)
            }
            None => {}
        }
    }

    /// The name and the hash of each registered state, sorted by name. The hash is `None` while
    /// `ctx.state` has no such value.
    pub fn states(&self) -> impl Iterator<Item = (&str, Option<u64>)> {
        let states = self.types.listed_states();
        states.map(|(name, kind)| (name.as_str(), kind.hash.and_then(|hash| hash(&self.env()))))
    }

    fn env(&self) -> HashEnv<'_> {
        HashEnv {
            ctx: self.ctx,
            probes: &self.types.probes,
            paths: &self.paths,
            counted: None,
        }
    }
}

/// This crate's part of [`Context::checksum`]. Entities go by their place among those that count, since
/// the frame rate decides how many others were spawned between them.
pub(crate) fn checksum(ctx: &Context, checksum: &mut Checksum) {
    let hashing = Hashing::new(ctx);
    let (types, mut counted) = (&hashing.types, Vec::new());
    ReadQuery::<(Entity, &Spawned)>::default().for_each(&ctx.world, |(entity, spawned)| {
        let is_cosmetic = (types.cosmetic_entities.iter()).any(|has| has(&ctx.world, entity));
        counted.extend((!is_cosmetic).then(|| spawned.order()));
    });
    counted.sort_unstable();
    let env = HashEnv {
        counted: Some(&counted),
        ..hashing.env()
    };

    checksum.add("the number of entities", None, counted.len() as u64);
    let counts = |id| !types.cosmetic.contains(&id);
    for (name, kind) in types.components.iter().filter(|(_, it)| counts(it.id)) {
        (kind.hash_each)(&env, &mut |entity, order, hash| {
            if let Some(place) = env.identity(order) {
                checksum.add(name, Some(entity), Rng::new(place).u64() ^ hash);
            }
        });
    }
    for (name, kind) in types.listed_states().filter(|(_, it)| counts(it.id)) {
        if let Some(hash) = kind.hash.and_then(|hash| hash(&env)) {
            checksum.add(name, None, hash);
        }
    }
}
