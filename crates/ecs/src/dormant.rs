use crate::{ChildOf, Children, Component, Entity, Persistent, Registry, Spawned, Without};

/// Keeps an entity out of every query that does not name this component, as with
/// `Allow<Dormant>`. `get` and the like still reach it. A hidden scene's entities have it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dormant {
    key: u16,
}

impl Registry {
    /// Makes [`Dormant`] all that [`despawn_group`](Self::despawn_group) would despawn of these
    /// groups, until [`wake`](Self::wake) is called with the same `key`.
    pub fn make_dormant(&mut self, groups: &[u16], key: u16) {
        let mut roots = (self.world)
            .query_filtered::<(Entity, &Spawned), (Without<ChildOf>, Without<Persistent>)>();
        let roots = roots
            .iter(&self.world)
            .filter(|(_, it)| groups.contains(&it.group()));
        let mut roots: Vec<_> = roots.map(|(entity, _)| entity).collect();
        // Children that were spawned after their parents became dormant.
        let mut children = self.world.query::<(Entity, &ChildOf)>();
        let strays = children
            .iter(&self.world)
            .filter(|(_, of)| self.get::<Dormant>(of.parent()) == Some(&Dormant { key }));
        roots.extend(strays.map(|(entity, _)| entity));
        self.make_families_dormant(roots, key);
    }

    /// The same for these entities and their descendants.
    pub fn make_families_dormant(&mut self, mut family: Vec<Entity>, key: u16) {
        let mut next = 0;
        while let Some(&entity) = family.get(next) {
            family.extend(self.get::<Children>(entity).into_iter().flatten());
            next += 1;
        }
        family.retain(|&entity| self.contains(entity) && !self.has::<Dormant>(entity));
        for entity in self.oldest_first(family) {
            self.world.entity_mut(entity).insert(Dormant { key });
        }
    }

    /// Undoes [`make_dormant`](Self::make_dormant).
    pub fn wake(&mut self, key: u16) {
        let mut all = self.world.query::<(Entity, &Dormant)>();
        let own = all
            .iter(&self.world)
            .filter(|(_, dormant)| dormant.key == key);
        for entity in self.oldest_first(own.map(|(entity, _)| entity).collect()) {
            self.world.entity_mut(entity).remove::<Dormant>();
        }
    }

    /// The order in which entities change tables is the order in which queries then visit them.
    fn oldest_first(&self, mut entities: Vec<Entity>) -> Vec<Entity> {
        entities.sort_by_cached_key(|&entity| self.get(entity).map(Spawned::order));
        entities
    }
}
