//! Hashes of the game's state at the end of a frame, one for each part of it.

use njin_app::Context;
use njin_data::digest::Hashing;
use std::collections::BTreeMap;

/// The largest prime below 2^24. Division works modulo a prime, so the sums can identify the one
/// entity that differs.
pub(crate) const PRIME: u64 = (1 << 24) - 3;
/// The inverse, modulo 2^64, of what `Rng` adds to its state for each number.
const STEP_INVERSE: u64 = 0xf1de_83e1_9937_733d;

/// The kinds of part, in the order that a divergence lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// [`Sums`] over the entities that have it.
    Component,
    /// A hash, from 1 up.
    State,
    /// How many are alive.
    Entities,
    /// How many random numbers have been drawn since the seed.
    Rng,
    /// 1 once the game has quit.
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Part {
    pub(crate) kind: Kind,
    /// Empty but for components and state.
    pub(crate) name: String,
}

/// A part that is not there is 0, so a registered type counts only once the game uses it.
pub(crate) type Summary = BTreeMap<Part, u64>;

pub(crate) fn summarize(ctx: &Context, seed: u64, quitting: bool) -> Summary {
    let mut summary = Summary::new();
    let mut note = |kind, name: &str, value| {
        if value != 0 {
            let name = name.into();
            summary.insert(Part { kind, name }, value);
        }
    };
    let hashing = Hashing::new(ctx);
    for name in hashing.component_names() {
        let mut sums = Sums::default();
        hashing.component(name, &mut |_, order, hash| sums.add(order, hash));
        note(Kind::Component, name, sums.plain | sums.weighted << 24);
    }
    for (name, hash) in hashing.states() {
        note(Kind::State, name, hash.map_or(0, reduce));
    }
    note(Kind::Entities, "", ctx.world.len() as u64);
    let drawn = ctx
        .rng
        .state()
        .wrapping_sub(seed)
        .wrapping_mul(STEP_INVERSE);
    note(Kind::Rng, "", drawn);
    note(Kind::Quit, "", quitting.into());
    summary
}

fn reduce(hash: u64) -> u64 {
    1 + hash % (PRIME - 1)
}

/// Two sums of a component's hashes: a plain one, and one weighted by each entity's spawn order.
/// Neither depends on query order. If exactly one entity differs, the weighted sum changes by that
/// entity's weight times the change of the plain sum.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sums {
    plain: u64,
    weighted: u64,
}

impl Sums {
    pub(crate) fn unpack(value: u64) -> Self {
        Self {
            plain: (value & 0xff_ffff) % PRIME,
            weighted: (value >> 24) % PRIME,
        }
    }

    fn add(&mut self, order: u64, hash: u64) {
        // Mixing in the spawn order keeps equal changes to equal entities from looking like a
        // change to the one in the middle.
        let mixed = (hash ^ order).wrapping_mul(0x94d0_49bb_1331_11eb);
        let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let hash = reduce(mixed >> 16);
        self.plain = (self.plain + hash) % PRIME;
        self.weighted = (self.weighted + hash * weight(order)) % PRIME;
    }

    /// Whether the entity spawned at `order` would alone account for the difference.
    pub(crate) fn differ_only_in(self, other: Self, order: u64) -> bool {
        let plain = (PRIME + self.plain - other.plain) % PRIME;
        let weighted = (PRIME + self.weighted - other.weighted) % PRIME;
        plain != 0 && plain * weight(order) % PRIME == weighted
    }
}

fn weight(order: u64) -> u64 {
    (order + 1) % PRIME
}
