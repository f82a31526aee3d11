//! A hash of what a game's rules have come to.

use crate::Context;
use njin_core::Rng;
use njin_ecs::Entity;

/// Takes the parts of a checksum. Their order does not matter.
pub struct Checksum<'a>(&'a mut dyn FnMut(&str, Option<Entity>, u64));

impl Checksum<'_> {
    /// Adds the hash of one part. `name` counts too; `entity` only serves to report a difference.
    pub fn add(&mut self, name: &str, entity: Option<Entity>, hash: u64) {
        self.0(name, entity, mix(hash, name.bytes()));
    }
}

fn mix(start: u64, bytes: impl Iterator<Item = u8>) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    Rng::new(bytes.fold(Rng::new(start).u64(), step)).u64()
}

impl Context {
    /// A hash of the tick, `rng`, the scenes, and the registered components and state. It does not
    /// depend on entity ids, the frame rate or the platform.
    pub fn checksum(&self) -> u64 {
        let mut sum = 0_u64;
        self.checksum_parts(&mut |_, _, hash| sum = sum.wrapping_add(hash));
        sum
    }

    /// Visits the name, the entity and the hash of each part of the [`checksum`](Self::checksum), which
    /// is their wrapping sum.
    pub fn checksum_parts(&self, visit: &mut dyn FnMut(&str, Option<Entity>, u64)) {
        let mut checksum = Checksum(visit);
        for add in &self.snapshot_rules.checksums {
            add(self, &mut checksum);
        }
        let scenes = self.scenes.stack().flat_map(|name| name.bytes().chain([0]));
        checksum.add("the stack of scenes", None, mix(0, scenes));
        checksum.add("ctx.rng", None, self.rng.state());
        checksum.add("the tick", None, self.time.tick());
    }
}
