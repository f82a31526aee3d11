//! From the running game to a save.

use super::origins::{Origins, SpawnTable};
use super::stored::Encoder;
use super::{bottom_scene, children, members, scene_of, sort_by_age, with_descendants};
use crate::parts::Saving;
use crate::save_data::{Origin, SaveData, SavedEntity, Scope, Status, Unmarked};
use crate::types::Types;
use crate::value::{AssetId, Table, Value, ValueError};
use njin_app::{Context, SceneId};
use njin_core::Result;
use njin_ecs::{ChildOf, Children, Entity, GlobalTransform, Registry, Spawned};
use njin_render::Texture;
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::TypeId;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

/// The saved form of the game at one moment.
pub(super) struct Capture {
    data: SaveData,
    references: References,
    /// The component types that were left out because they are neither registered nor marked unsaved.
    pub(super) unregistered: BTreeSet<String>,
}

/// What the save calls each entity.
struct References {
    places: FxHashMap<Entity, usize>,
    spawns: SpawnTable,
    names: FxHashMap<Entity, String>,
    /// Maps an index in `spawns` to an index in the save, which lists only the origins that it uses.
    used: RefCell<BTreeMap<usize, usize>>,
}

impl References {
    fn refer(&self, entity: Entity) -> Value {
        let place = self.places.get(&entity).map(|&it| Value::Int(it as i128));
        let by_origin = |origin| Value::table([("origin", Value::Int(origin as i128))]);
        (place.or_else(|| self.origin(entity).map(by_origin)))
            .or_else(|| self.names.get(&entity).cloned().map(Value::Text))
            .unwrap_or(Value::None)
    }

    fn origin(&self, entity: Entity) -> Option<usize> {
        Some(self.list(self.spawns.place(entity)?))
    }

    /// Puts an origin in the save, with its ancestors.
    fn list(&self, place: usize) -> usize {
        let mut used = self.used.borrow_mut();
        let mut next = Some(place);
        while let Some(place) = next.filter(|place| !used.contains_key(place)) {
            let count = used.len();
            used.insert(place, count);
            next = self.spawns.origins[place].parent;
        }
        used[&place]
    }

    fn write_origins(&self, data: &mut SaveData) {
        let used = self.used.borrow();
        let mut listed: Vec<_> = used.keys().copied().collect();
        listed.sort_unstable_by_key(|place| used[place]);
        let mut kinds = BTreeMap::new();
        let origins = listed.into_iter().map(|place| {
            let origin = &self.spawns.origins[place];
            let kind = *kinds.entry(origin.kind).or_insert_with(|| {
                data.kinds.push(self.spawns.kind(place).clone());
                data.kinds.len() - 1
            });
            Origin {
                kind,
                parent: origin.parent.map(|parent| used[&parent]),
                ..origin.clone()
            }
        });
        data.origins = Some(origins.collect());
    }

    fn encode(
        &self,
        (ctx, types): (&Context, &Types),
        name: &str,
        value: Result<Value, ValueError>,
    ) -> Result<(String, Value), ValueError> {
        let encoder = Encoder {
            assets: &ctx.assets,
            types,
            refer: &|entity| self.refer(entity),
        };
        let stored = value.and_then(|value| encoder.encode(value, 0));
        Ok((name.into(), stored.map_err(|error| error.under(name))?))
    }
}

impl Capture {
    pub(super) fn of(ctx: &mut Context, types: &Types) -> Result<Self> {
        let (marked, spawns) = (members(ctx), SpawnTable::new(ctx, types));
        let members = with_former_members(&ctx.world, &marked, &spawns);
        let saving = saving(&members, &spawns);
        let names = crate::name::unique(ctx).into_iter();
        let mut capture = Self {
            data: SaveData {
                scene: ctx.scenes.stack().next().map(String::from),
                absent: types.states.keys().cloned().collect(),
                rng: ctx.rng.state(),
                scene_rng: ctx.state.get_or_default::<Origins>().scene_rng,
                ..SaveData::default()
            },
            references: References {
                places: members.iter().copied().zip(0..).collect(),
                spawns,
                names: names.map(|(name, entity)| (entity, name)).collect(),
                used: RefCell::default(),
            },
            unregistered: unregistered(&ctx.world, types, &marked),
        };
        for &entity in &members {
            capture.add_entity(ctx, types, entity, &saving)?;
        }
        capture.add_unmarked(ctx, types, &saving)?;
        capture.add_despawned();
        capture.add_state(ctx, types)?;
        Ok(capture)
    }

    /// Takes the state that the game has now, apart from what went with its scene.
    pub(super) fn add_state(&mut self, ctx: &Context, types: &Types) -> Result {
        let data = &mut self.data;
        for (name, kind) in &types.states {
            if !data.scoped.contains(name)
                && let Some((value, is_scoped)) =
                    (kind.get_owned)(ctx, &[SceneId::NONE, bottom_scene(ctx)], types.packed())
            {
                (data.state).extend([self.references.encode((ctx, types), name, value)?]);
                data.scoped.extend(is_scoped.then(|| name.clone()));
                data.absent.retain(|other| other != name);
            }
            if data.scoped.contains(name)
                && let Some((value, _)) = (kind.get_owned)(ctx, &[SceneId::NONE], types.packed())
            {
                (data.hidden).extend([self.references.encode((ctx, types), name, value)?]);
            }
        }
        Ok(())
    }

    /// The saved entities, in the save's order.
    pub(super) fn entities(&self) -> Vec<Entity> {
        let places = &self.references.places;
        let mut entities: Vec<_> = places.keys().copied().collect();
        entities.sort_unstable_by_key(|entity| places[entity]);
        entities
    }

    pub(super) fn into_data(mut self) -> SaveData {
        self.references.write_origins(&mut self.data);
        self.data
    }

    pub(super) fn to_data(&self) -> SaveData {
        let mut data = self.data.clone();
        self.references.write_origins(&mut data);
        data
    }

    fn add_entity(
        &mut self,
        ctx: &Context,
        types: &Types,
        entity: Entity,
        saving: &Saving,
    ) -> Result {
        let (world, references) = (&ctx.world, &self.references);
        let parent = world.parent(entity).filter(|&it| !saving.is_saved(it));
        let parent = parent.map(|parent| references.origin(parent).ok_or_else(|| {
            format!("entity {entity} is `Saved`, but its root is not, and the scene did not spawn its parent, {parent}; a child goes with its root")
        }));
        let origin = references.origin(entity);
        let components = types.components.iter().filter_map(|(name, kind)| {
            let value = (kind.get)(ctx, entity, types.packed())?;
            Some(references.encode((ctx, types), name, value))
        });
        let parts = types.parts.iter().filter_map(|(name, kind)| {
            let value = (kind.capture)(ctx, entity, saving, types.packed())?;
            Some(references.encode((ctx, types), name, value))
        });
        self.data.entities.push(SavedEntity {
            origin,
            components: components.collect::<Result<_, _>>()?,
            parts: parts.collect::<Result<_, _>>()?,
            children: (children(world, entity).map(|child| references.places[&child])).collect(),
            parent: parent.transpose()?,
            global: scene_of(world, entity) == SceneId::NONE,
        });
        Ok(())
    }

    fn add_unmarked(&mut self, ctx: &mut Context, types: &Types, saving: &Saving) -> Result {
        let references = &self.references;
        let mut found = BTreeMap::<_, Table>::new();
        for (name, kind) in &types.parts {
            for entity in (kind.unmarked)(ctx) {
                if !saving.is_saved(entity)
                    && let Some(place) = references.spawns.place(entity)
                    && let Some(value) = (kind.capture)(ctx, entity, saving, types.packed())
                {
                    let part = references.encode((ctx, types), name, value)?;
                    found.entry(place).or_default().extend([part]);
                }
            }
        }
        let unmarked = found.into_iter().map(|(place, parts)| Unmarked {
            origin: references.list(place),
            parts,
        });
        self.data.unmarked = unmarked.collect();
        Ok(())
    }

    fn add_despawned(&mut self) {
        let origins = &self.references.spawns.origins;
        for (place, origin) in origins.iter().enumerate() {
            let went_with_parent =
                (origin.parent).is_some_and(|it| origins[it].fate == Status::Gone);
            if origin.fate != Status::Alive && !went_with_parent {
                self.references.list(place);
            }
        }
    }
}

/// Adds the entities that the scene spawns as saved but that no longer are, such as a lamp that the
/// hero has put down. Otherwise a load would put it back in the hero's hand.
fn with_former_members(world: &Registry, members: &[Entity], spawns: &SpawnTable) -> Vec<Entity> {
    let mut known: FxHashSet<_> = members.iter().copied().collect();
    let former = spawns.records.iter().filter(|it| it.was_saved);
    let former = former.map(|it| it.entity).filter(|&it| {
        let has_place = |parent| spawns.place(parent).is_some();
        world.contains(it) && !known.contains(&it) && world.parent(it).is_none_or(has_place)
    });
    let mut all = with_descendants(world, former.collect());
    all.retain(|&entity| known.insert(entity));
    all.extend(members);
    sort_by_age(world, &mut all);
    all
}

impl Saving {
    /// Whether a texture has a path or a name, without which it cannot be saved.
    pub fn has_name(&self, ctx: &Context, texture: Texture) -> bool {
        let names = &Types::of(ctx).assets;
        names.name(&ctx.assets, AssetId::texture(texture)).is_some()
    }
}

fn saving(members: &[Entity], spawns: &SpawnTable) -> Saving {
    let mut saving = Saving {
        saved: members.iter().copied().collect(),
        ..Saving::default()
    };
    for (record, origin) in spawns.records.iter().zip(&spawns.origins) {
        let is_saved = saving.is_saved(record.entity);
        // Any saved entity needs the levels around it, even if it did not come from one.
        if !members.is_empty() || record.was_saved {
            saving.owners.extend(record.owner());
        }
        let is_certain = record.is_initial || record.is_from_file;
        if is_saved && is_certain && !matches!(origin.scope, Scope::Earlier(_)) {
            saving.spawned_again.insert(record.entity);
        }
    }
    saving
}

fn unregistered(world: &Registry, types: &Types, members: &[Entity]) -> BTreeSet<String> {
    let implied = [
        TypeId::of::<Spawned>(),
        TypeId::of::<ChildOf>(),
        TypeId::of::<Children>(),
        TypeId::of::<GlobalTransform>(),
        TypeId::of::<njin_ecs::Dormant>(),
    ];
    let known: BTreeSet<_> = types
        .components
        .values()
        .map(|kind| kind.id)
        .chain(implied)
        .chain(types.unsaved.iter().copied())
        .collect();
    let archetypes: FxHashSet<_> = members
        .iter()
        .filter_map(|&it| world.archetype(it))
        .collect();
    let present = archetypes.into_iter().flat_map(|it| world.types_of(it));
    let unknown = present.filter(|id| !known.contains(id));
    unknown.filter_map(|id| world.type_name(id)).collect()
}
