//! Where an entity is, and which body it belongs to. Each ancestor is worked out once in a refresh,
//! however deep the hierarchy.

use crate::Body;
use njin_core::Transform;
use njin_ecs::{Entity, Registry};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    /// In the world, unless neither it nor an ancestor has a `Transform`.
    pub(crate) global: Option<Transform>,
    /// The nearest entity with a `Body`, itself included, and its place within that in the world's pixels.
    pub(crate) on_body: Option<(Entity, Transform)>,
}

impl Placement {
    fn then(self, world: &Registry, entity: Entity) -> Self {
        let local = world.get::<Transform>(entity).copied();
        let add = |outer: Transform| local.map_or(outer, |local| outer.then(local));
        let global = self.global.map(add).or(local);
        let on_body = match world.has::<Body>(entity) {
            true => Some((
                entity,
                Transform::IDENTITY.scale(global.unwrap_or_default().scale),
            )),
            false => self.on_body.map(|(body, within)| (body, add(within))),
        };
        Self { global, on_body }
    }
}

/// Empty between refreshes.
#[derive(Clone, Default)]
pub(crate) struct Ancestry {
    parents: FxHashMap<Entity, Placement>,
    unknown: Vec<Entity>,
}

impl Ancestry {
    pub(crate) fn of(&mut self, world: &Registry, entity: Entity) -> Placement {
        let mut above = Placement::default();
        for ancestor in world.lineage(entity).skip(1) {
            if let Some(&known) = self.parents.get(&ancestor) {
                above = known;
                break;
            }
            self.unknown.push(ancestor);
        }
        for ancestor in self.unknown.drain(..).rev() {
            above = above.then(world, ancestor);
            self.parents.insert(ancestor, above);
        }
        above.then(world, entity)
    }

    pub(crate) fn forget(&mut self) {
        self.parents.clear();
    }
}
