use crate::{Allow, ChildOf, Component, Dormant, Entity, Registry, Without};
use std::fmt;

const GROUP_BITS: u32 = 16;
const NO_GROUP: u16 = 0;

/// When an entity was spawned, and into which group. The [`Registry`] gives one to every entity.
#[derive(Component, PartialEq, Eq)]
pub struct Spawned(u64);

impl Spawned {
    /// How many entities the registry had spawned before this one. It fits 48 bits and, unlike
    /// ids and query order, never changes or repeats.
    #[inline]
    pub fn order(&self) -> u64 {
        self.0 >> GROUP_BITS
    }

    /// The entity's [group](Registry::set_group), or 0 for none.
    #[inline]
    pub fn group(&self) -> u16 {
        self.0 as u16
    }

    /// It is not `Clone`, so that no two entities can have one.
    pub(crate) fn copy(&self) -> Self {
        Self(self.0)
    }

    #[inline]
    fn new(order: u64, group: u16) -> Self {
        Self(order << GROUP_BITS | u64::from(group))
    }
}

impl fmt::Debug for Spawned {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Spawned")
            .field("order", &self.order())
            .field("group", &self.group())
            .finish()
    }
}

/// Lets an entity and its descendants outlive its group, which in a game is its scene.
/// It has no effect on a child, which goes with its root.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Persistent;

#[derive(Clone, Default)]
pub(crate) struct Stamper {
    spawned: u64,
    group: u16,
}

impl Stamper {
    #[inline]
    pub(crate) fn next(&mut self) -> Spawned {
        self.spawned += 1;
        Spawned::new(self.spawned - 1, self.group)
    }
}

impl Registry {
    /// Puts the entities spawned from now on in `group`. The default, 0, is no group.
    pub fn set_group(&mut self, group: u16) {
        self.stamper.group = group;
    }

    /// The group that entities are spawned into.
    pub fn group(&self) -> u16 {
        self.stamper.group
    }

    /// Despawns, oldest first, each entity of `group` that has no parent and is not [`Persistent`].
    /// Descendants go or stay with their root, whatever their own group.
    ///
    /// The members that survive then belong to no group, so the number is free for reuse.
    /// Group 0 is never despawned.
    pub fn despawn_group(&mut self, group: u16) {
        if group == NO_GROUP {
            return;
        }
        // Not through the cache, where this would count as a query made by the running system.
        let mut roots = self
            .world
            .query_filtered::<(Entity, &Spawned), (Without<ChildOf>, Without<Persistent>, Allow<Dormant>)>();
        let mut doomed: Vec<(u64, Entity)> = roots
            .iter(&self.world)
            .filter(|(_, spawned)| spawned.group() == group)
            .map(|(entity, spawned)| (spawned.order(), entity))
            .collect();
        doomed.sort_unstable_by_key(|&(order, _)| order);
        for (_, entity) in doomed {
            self.despawn(entity);
        }

        let mut survivors = self.world.query_filtered::<&mut Spawned, Allow<Dormant>>();
        for mut spawned in survivors.iter_mut(&mut self.world) {
            if spawned.group() == group {
                *spawned = Spawned::new(spawned.order(), NO_GROUP);
            }
        }
    }
}
