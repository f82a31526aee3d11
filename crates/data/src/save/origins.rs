//! Keeps track of where entities came from: `Startup`, a scene's file or hooks, or a level.
//!
//! This is not a component, which would have to go on every entity and die with it.

use super::{Saved, bottom_scene, scene_of, sort_by_age, with_descendants};
use crate::save_data::{ComponentSet, Id, Origin, Scope, Status};
use crate::{Name, types::Types};
use njin_app::{Context, SceneId};
use njin_core::{Transform, Vec2};
use njin_ecs::{Added, Allow, Archetype, Dormant, Entity, Registry, Spawned};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// What is known of an entity from the moment it was spawned. It outlives the entity.
#[derive(Clone)]
pub(super) struct Record {
    pub(super) entity: Entity,
    pub(super) parent: Option<Entity>,
    label: Option<Box<Label>>,
    at: Vec2,
    archetype: Archetype,
    /// Whether a file describes it. Otherwise code spawned it.
    pub(super) is_from_file: bool,
    /// Whether it has been `Saved`, so that a save must tell when it is gone.
    pub(super) was_saved: bool,
    /// Whether it was spawned in `Startup` or while the scene was entering, and not later.
    pub(super) is_initial: bool,
}

#[derive(Clone)]
struct Label {
    id: Id,
    /// The root of its level. A root is its own owner.
    owner: Option<Entity>,
}

impl Record {
    fn new(world: &Registry, entity: Entity, is_from_file: bool) -> Self {
        let at = world.get::<Transform>(entity).map(|at| at.position);
        let mut record = Self {
            entity,
            parent: world.parent(entity),
            label: None,
            at: at.filter(|at| at.is_finite()).unwrap_or_default(),
            archetype: Archetype::default(),
            is_from_file,
            was_saved: false,
            is_initial: false,
        };
        record.refresh(world);
        record
    }

    /// Records the components that enter hooks have added.
    fn refresh(&mut self, world: &Registry) {
        let Some(archetype) = world.archetype(self.entity) else {
            return;
        };
        self.archetype = archetype;
        self.was_saved |= world
            .lineage(self.entity)
            .any(|entity| world.has::<Saved>(entity));
        if let (None, Some(Name(name))) = (&self.label, world.get(self.entity)) {
            let id = Id::Name(name.clone());
            self.label = Some(Box::new(Label { id, owner: None }));
        }
    }

    fn id(&self) -> &Id {
        self.label.as_ref().map_or(&Id::None, |label| &label.id)
    }

    pub(super) fn owner(&self) -> Option<Entity> {
        self.label.as_ref()?.owner
    }

    pub(super) fn is_owner(&self) -> bool {
        self.owner() == Some(self.entity)
    }
}

/// In `ctx.state`. Each list is in the order of spawning.
#[derive(Clone, Default)]
pub(super) struct Origins {
    scopes: BTreeMap<Scope, Vec<Record>>,
    /// The name of [`Scope::Scene`].
    scene: String,
    /// `ctx.rng` as it entered.
    pub(super) scene_rng: Option<u64>,
    /// The spawn order of the newest entity that has a record.
    last_order: u64,
    /// The entities that the game marked `Saved` after they were recorded.
    marked_later: FxHashSet<Entity>,
}

impl Origins {
    /// Runs `change` on the records of a scene. A pushed scene has none.
    fn edit(
        ctx: &mut Context,
        scene: SceneId,
        change: impl FnOnce(&mut Vec<Record>, &mut Registry),
    ) {
        let scope = match scene {
            SceneId::NONE => Scope::Startup,
            _ if scene == bottom_scene(ctx) => Scope::Scene,
            _ => return,
        };
        let origins: &mut Self = ctx.state.get_or_default();
        let records = origins.scopes.entry(scope).or_default();
        change(records, &mut ctx.world);
        let ages = records.iter().filter_map(|it| ctx.world.get(it.entity));
        origins.last_order = ages.map(Spawned::order).fold(origins.last_order, u64::max);
    }

    /// Moves the records of the last scene's surviving entities under its name, and drops the others.
    pub(super) fn begin_scene(ctx: &mut Context) {
        let origins: &mut Self = ctx.state.get_or_default();
        origins.scene_rng = Some(ctx.rng.state());
        let name = ctx.scenes.current().unwrap_or_default().to_owned();
        let earlier = Scope::Earlier(std::mem::replace(&mut origins.scene, name));
        let last = origins.scopes.remove(&Scope::Scene).unwrap_or_default();
        origins.scopes.entry(earlier).or_default().extend(last);
        for (scope, records) in &mut origins.scopes {
            records.retain(|it| *scope == Scope::Startup || ctx.world.contains(it.entity));
            records.shrink_to_fit();
        }
        origins.apply_marks();
    }

    /// Records all that `Startup`, or the scene that is entering, has spawned so far.
    pub(super) fn record_initial(ctx: &mut Context) {
        let scene = ctx.scenes.id();
        Self::edit(ctx, scene, |records, world| {
            let all = world.query::<(Entity, &Spawned)>().into_iter();
            let own = all.filter(|(_, spawned)| SceneId::of(spawned) == scene);
            let own = own.map(|(entity, _)| entity).collect();
            records.iter_mut().for_each(|record| record.refresh(world));
            add(records, world, own, false);
            records.iter_mut().for_each(|it| it.is_initial = true);
        });
    }

    /// Records what systems have spawned in the first frame of the scene, or of a game with none.
    pub(super) fn record_late(ctx: &mut Context, entities: Vec<Entity>) {
        let scene = ctx.scenes.id();
        Self::edit(ctx, scene, |records, world| {
            add(records, world, entities, false)
        });
    }

    /// Moves each replaced entity's record to its replacement.
    pub(super) fn transfer(ctx: &mut Context, replacements: &FxHashMap<Entity, Entity>) {
        if replacements.is_empty() {
            return;
        }
        let origins: &mut Self = ctx.state.get_or_default();
        origins.apply_marks();
        let taking_over: FxHashSet<_> = replacements.values().collect();
        for records in origins.scopes.values_mut() {
            records.retain(|record| !taking_over.contains(&record.entity));
            for record in records {
                let owner = record.label.as_mut().and_then(|it| it.owner.as_mut());
                let links = [Some(&mut record.entity), record.parent.as_mut(), owner];
                for link in links.into_iter().flatten() {
                    *link = replacements.get(link).copied().unwrap_or(*link);
                }
            }
        }
    }

    fn apply_marks(&mut self) {
        let marked = std::mem::take(&mut self.marked_later);
        for record in self.scopes.values_mut().flatten() {
            record.was_saved |= marked.contains(&record.entity);
        }
    }
}

/// Adds a record for each of `entities` that has none.
fn add(records: &mut Vec<Record>, world: &Registry, mut entities: Vec<Entity>, from_file: bool) {
    let mut known: FxHashSet<_> = records.iter().map(|record| record.entity).collect();
    entities.retain(|&entity| world.contains(entity) && known.insert(entity));
    sort_by_age(world, &mut entities);
    let new = entities.into_iter();
    records.extend(new.map(|entity| Record::new(world, entity, from_file)));
}

/// Drops the records of entities that were despawned with their level, so that they return when the
/// level does.
fn forget_despawned_levels(records: &mut Vec<Record>, world: &Registry) {
    let mut forgotten = FxHashSet::default();
    records.retain(|record| {
        let keep = world.contains(record.entity)
            || match record.owner() {
                Some(_) if record.is_owner() => record.is_initial,
                Some(owner) => world.contains(owner),
                None => record.parent.is_none_or(|it| !forgotten.contains(&it)),
            };
        forgotten.extend((!keep).then_some(record.entity));
        keep
    });
}

/// Gives the entities that a kit has spawned from a file the ids that saves know them by, as a level
/// does for its layers and objects. `owner` is the one that the others are despawned with, and it has
/// an id among `entities` too. An id must survive edits of the file, and not depend on its name.
///
/// The kit also registers a [`Spawner`](crate::Spawner), so that a load can spawn them again.
pub fn identify(ctx: &mut Context, owner: Entity, file: &str, entities: Vec<(Entity, String)>) {
    Origins::edit(ctx, scene_of(&ctx.world, owner), |records, world| {
        let mut ids: FxHashMap<_, _> = (entities.into_iter())
            .map(|(entity, id)| (entity, Id::Given(file.into(), id)))
            .collect();
        // An owner that changes its file counts as one that was despawned and another spawned.
        let is_changing = |it: &&mut Record| {
            it.entity == owner && it.is_owner() && ids.get(&owner) != Some(it.id())
        };
        if let Some(old) = records.iter_mut().find(is_changing) {
            old.entity = Entity::PLACEHOLDER;
            (old.label.iter_mut()).for_each(|label| label.owner = Some(Entity::PLACEHOLDER));
        }
        let in_use: FxHashSet<_> = ids.values().collect();
        records.retain(|old| {
            let is_same_level = old.owner() == Some(owner) || old.is_owner();
            let is_superseded = !ids.contains_key(&old.entity) && in_use.contains(old.id());
            world.contains(old.entity) || !(is_same_level && is_superseded)
        });
        forget_despawned_levels(records, world);
        let family = with_descendants(world, ids.keys().copied().collect());
        add(records, world, family, true);
        for record in records {
            if let Some(id) = ids.remove(&record.entity) {
                let owner = Some(owner);
                (record.label, record.parent) = (Some(Box::new(Label { id, owner })), None);
            }
        }
    });
}

/// Records the entities of the bottom scene's file.
pub(crate) fn note_scene_entries(ctx: &mut Context, entities: &[Entity]) {
    Origins::edit(ctx, bottom_scene(ctx), |records, world| {
        add(records, world, entities.into(), true)
    });
}

/// A game may mark what a scene spawned at any time, and despawn it before the next save.
pub(super) fn note_marked(ctx: &mut Context) {
    let Some(origins) = ctx.state.try_get_mut::<Origins>() else {
        return;
    };
    for (entity, age) in ctx
        .world
        .query_filtered::<(Entity, &Spawned), (Added<Saved>, Allow<Dormant>)>()
    {
        if age.order() <= origins.last_order {
            origins.marked_later.insert(entity);
        }
    }
}

/// The records as they are now, each described as a save describes it.
#[derive(Default)]
pub(super) struct SpawnTable {
    pub(super) records: Vec<Record>,
    /// One for each record.
    pub(super) origins: Vec<Origin>,
    pub(super) kinds: Vec<ComponentSet>,
    /// The name of [`Scope::Scene`].
    pub(super) scene: String,
    places: FxHashMap<Entity, usize>,
}

impl SpawnTable {
    pub(super) fn new(ctx: &mut Context, types: &Types) -> Self {
        let (world, origins) = (&ctx.world, ctx.state.get_or_default::<Origins>());
        origins.apply_marks();
        let mut spawns = Self {
            scene: origins.scene.clone(),
            ..Self::default()
        };
        let mut kinds = FxHashMap::default();
        for (scope, records) in &mut origins.scopes {
            forget_despawned_levels(records, world);
            let first = spawns.records.len();
            (spawns.places).extend(records.iter().map(|it| it.entity).zip(first..));
            let mut counts = FxHashMap::default();
            for record in &*records {
                let kind = *(kinds.entry(record.archetype)).or_insert_with(|| {
                    spawns.intern(component_set(world, types, record.archetype))
                });
                let parent = record.parent.and_then(|parent| spawns.place(parent));
                let parent = parent.filter(|&parent| parent >= first);
                let like = (*record.id() == Id::None).then_some((kind, record.is_initial));
                let count = counts.entry((parent, record.id(), like)).or_insert(0);
                spawns.origins.push(Origin {
                    scope: scope.clone(),
                    id: record.id().clone(),
                    kind,
                    at: record.at.to_array(),
                    nth: std::mem::replace(count, *count + 1),
                    parent,
                    late: !record.is_initial,
                    fate: match world.contains(record.entity) {
                        false if record.was_saved => Status::Gone,
                        false if record.is_owner() => Status::Replaced,
                        _ => Status::Alive,
                    },
                });
            }
            spawns.records.extend_from_slice(records);
        }
        spawns
    }

    /// Where an entity's record is, if it has one.
    pub(super) fn place(&self, entity: Entity) -> Option<usize> {
        self.places.get(&entity).copied()
    }

    pub(super) fn kind(&self, place: usize) -> &ComponentSet {
        &self.kinds[self.origins[place].kind]
    }

    fn intern(&mut self, kind: ComponentSet) -> usize {
        let known = self.kinds.iter().position(|other| *other == kind);
        known.unwrap_or_else(|| {
            self.kinds.push(kind);
            self.kinds.len() - 1
        })
    }
}

pub(super) fn component_set(world: &Registry, types: &Types, archetype: Archetype) -> ComponentSet {
    let has = |id| world.types_of(archetype).any(|other| other == id);
    let registered = types.components.iter().filter(|(_, kind)| has(kind.id));
    registered.map(|(name, _)| name.clone()).collect()
}
