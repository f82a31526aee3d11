//! Spawns the objects of a level, and brings them up to date on a reload. All are read and checked
//! before the world changes.

mod components;
mod level_object;

pub use level_object::LevelObject;

use crate::art::{self, TileStyle};
use crate::document::{Object, normalized};
use crate::{Level, Properties, Property, layers::PlannedLayer};
use components::Components;
use njin_app::Context;
use njin_builtin::Interpolated;
use njin_core::{Result, Transform, Vec2};
use njin_data::{Applied, Name, Prepared};
use njin_ecs::{Entity, Registry, Reserved};
use std::collections::{BTreeMap, BTreeSet};

/// The most entities that the objects of one spawn may come to, with their prefabs' children.
const MAX_ENTITIES: usize = 1 << 20;

/// An object with its layer.
pub(crate) type Listed<'a> = (&'a Object, &'a PlannedLayer<'a>);

/// What the file gave an object's entity, to compare with the next version.
#[derive(Clone)]
pub(crate) struct SpawnedObject {
    pub(crate) entity: Entity,
    pub(crate) object: Object,
    applied: Applied,
    /// `None` if it does not show its tile.
    tile: Option<TileStyle>,
    /// The `Transform` from its prefab and properties.
    base: Transform,
    /// `base`, with the object's position and its tile's scale added.
    placed: Option<Transform>,
}

/// What to do for one object.
enum Step<'a> {
    Spawn(Reserved, Checked),
    Revise(&'a SpawnedObject, Checked),
    Keep(&'a SpawnedObject),
}

/// An object whose components have been read.
struct Checked {
    prepared: Prepared,
    tile: Option<TileStyle>,
    label: LevelObject,
}

/// Replaces the `old` objects with the `listed` ones, of a level at `at`. Those that have the same id in
/// the same file keep their entity. After an error nothing has changed.
pub(crate) fn update(
    ctx: &mut Context,
    listed: &[Listed],
    old: &[SpawnedObject],
    (file, same_file): (&Level, bool),
    at: Vec2,
) -> Result<Vec<SpawnedObject>> {
    let steps = plan(ctx, listed, if same_file { old } else { &[] }, at)?;
    let steps = steps.into_iter().zip(listed);
    let mut all: Vec<_> = (steps.map(|(step, (object, _))| step.carry_out(ctx, object))).collect();
    let kept: BTreeSet<_> = all.iter().map(|spawned| spawned.entity).collect();
    for gone in old.iter().filter(|old| !kept.contains(&old.entity)) {
        ctx.world.despawn(gone.entity);
    }
    for (spawned, &(object, layer)) in all.iter_mut().zip(listed) {
        let (entity, base) = (spawned.entity, spawned.base);
        if ctx.world.contains(entity) {
            let style = spawned.tile.as_ref();
            let fit = style.and_then(|style| art::show(ctx, entity, (object, layer), file, style));
            let fit = fit.unwrap_or_default();
            let placed = Transform {
                position: at + layer.offset + object.position,
                rotation: object.rotation + base.rotation + fit.rotation,
                scale: base.scale * fit.scale,
            };
            place(
                &mut ctx.world,
                entity,
                spawned.placed.replace(placed),
                placed,
            );
        }
    }
    Ok(all)
}

/// Gives an entity the `Transform` of its object, which was `old` before.
fn place(world: &mut Registry, entity: Entity, old: Option<Transform>, new: Transform) {
    if world
        .get::<LevelObject>(entity)
        .is_some_and(|it| it.scale != new.scale)
        && new.scale.element_product() != 0.0
        && let Some(mut label) = world.get_mut::<LevelObject>(entity)
    {
        label.scale = new.scale;
    }
    match old.zip(world.get(entity).copied()) {
        Some((old, _)) if old == new => {}
        Some((old, live)) => {
            let mut merged = njin_data::merge(live, &old, &new);
            if (old.position, old.rotation) != (new.position, new.rotation) {
                merged.position = new.position;
                if let Some(mut motion) = world.get_mut::<Interpolated>(entity) {
                    motion.teleport();
                }
            }
            world.insert(entity, merged);
        }
        None => _ = world.insert(entity, new),
    }
}

impl Step<'_> {
    fn carry_out(self, ctx: &mut Context, object: &Object) -> SpawnedObject {
        let world = &mut ctx.world;
        let (entity, old, live, Checked { prepared, tile, .. }) = match self {
            Self::Keep(old) => {
                let object = object.clone();
                return SpawnedObject {
                    object,
                    ..old.clone()
                };
            }
            Self::Spawn(reserved, new) => (
                world.spawn_reserved(reserved, new.label.clone()),
                None,
                None,
                new,
            ),
            Self::Revise(old, new) => {
                if new.tile.is_none() || object.pieces != old.object.pieces {
                    art::remove(world, old.entity);
                }
                // Removing it first makes it count as `Added` again.
                world.remove::<LevelObject>(old.entity);
                // The revision edits `base`, which stands in for the live `Transform` meanwhile.
                let live = world.get::<Transform>(old.entity).copied();
                world.insert(old.entity, (new.label.clone(), old.base));
                (old.entity, Some(old), live, new)
            }
        };
        let applied = prepared.carry_out(ctx);
        let base = ctx.world.get(entity).copied().unwrap_or_default();
        ctx.world.insert(entity, live.unwrap_or(base));
        match &*object.name {
            name if name == old.map_or("", |old| &old.object.name) => {}
            "" => _ = ctx.world.remove::<Name>(entity),
            name => _ = ctx.world.insert(entity, Name(name.into())),
        }
        SpawnedObject {
            entity,
            object: object.clone(),
            applied,
            tile,
            base,
            placed: old.and_then(|old| old.placed),
        }
    }
}

/// Whether an object has changed in more than its position and rotation.
fn is_edited(old: &Object, new: &Object) -> bool {
    let mut unmoved = new.clone();
    (unmoved.position, unmoved.rotation) = (old.position, old.rotation);
    unmoved != *old
}

/// By id, the old objects that keep their entity. One that the game has despawned stays dead until
/// it is edited.
fn kept<'a>(
    world: &Registry,
    listed: &[Listed],
    old: &'a [SpawnedObject],
) -> BTreeMap<&'a str, &'a SpawnedObject> {
    // Merging two edits of a file can repeat an id, and such objects cannot be told apart.
    let mut by_id = BTreeMap::<&str, (Vec<_>, Vec<_>)>::new();
    for old in old {
        by_id.entry(&old.object.id).or_default().0.push(old);
    }
    for (new, _) in listed {
        if let Some((_, all)) = by_id.get_mut(&*new.id) {
            all.push(*new);
        }
    }
    let pairs = by_id
        .into_iter()
        .filter_map(|(id, (old, new))| match (&*old, &*new) {
            (&[old], &[new]) if world.contains(old.entity) || !is_edited(&old.object, new) => {
                Some((id, old))
            }
            _ => None,
        });
    pairs.collect()
}

fn plan<'a>(
    ctx: &mut Context,
    listed: &[Listed],
    old: &'a [SpawnedObject],
    at: Vec2,
) -> Result<Vec<Step<'a>>> {
    if listed.is_empty() {
        return Ok(Vec::new());
    }
    let (kept, reserver) = (kept(&ctx.world, listed, old), ctx.world.reserver());
    // The ids whose entity changes, so that references to them must be read again.
    let mut replaced: BTreeSet<_> = old.iter().map(|old| &*old.object.id).collect();
    let mut targets = level_object::of_every_file(&mut ctx.world);
    targets.retain(|id, _| !replaced.contains(&**id));
    let mut slots = Vec::new();
    for (object, _) in listed {
        let slot = kept.get(&*object.id).ok_or_else(|| reserver.reserve());
        let entity = slot
            .as_ref()
            .map_or_else(Reserved::entity, |old| old.entity);
        targets.insert(object.id.clone(), entity);
        replaced.insert(&object.id);
        slots.push((entity, slot));
    }
    replaced.retain(|id| !kept.contains_key(id));

    let find = |id: &str| targets.get(id).copied();
    let (prefabs, mut components) = (Prepared::prefab_names(ctx), Components::new(ctx));
    let (mut by_class, mut count) = (BTreeMap::new(), 0);
    let mut step = |&(object, layer): &Listed, entity, slot: Result<&&'a SpawnedObject, _>| {
        if let Ok(old) = slot {
            let mut is_stale = is_edited(&old.object, object);
            (object.properties).references(&mut |_, id| is_stale |= replaced.contains(id));
            if !is_stale || !ctx.world.contains(entity) {
                return Ok(Step::Keep(old));
            }
        }
        let prefab = *(by_class.entry(object.class.clone()))
            .or_insert_with(|| prefab_of(&object.class, &prefabs));
        let origin = at + layer.offset;
        let properties = resolve_all(&object.properties, origin, &find);
        let mut prepare = |properties: &Properties| {
            components.prepare(ctx, entity, (object, prefab), properties, find)
        };
        let (mut prepared, tile) = match prepare(&properties) {
            // A field that cannot be `None` gets an entity that is not alive.
            Err(_) if object.refers_to_deleted => {
                let or_dead = |id: &str| find(id).or(Some(Entity::PLACEHOLDER));
                prepare(&resolve_all(&object.properties, origin, &or_dead))?
            }
            outcome => outcome?,
        };
        count += prepared.entity_count();
        if count > MAX_ENTITIES {
            return Err(
                format!("with it the level makes more than {MAX_ENTITIES} entities").into(),
            );
        }
        if let Ok(old) = slot {
            prepared = prepared.revise(ctx, &old.applied)?;
        }
        let label = LevelObject::new(object, properties, layer.label.draw_layer);
        let checked = Checked {
            prepared,
            tile,
            label,
        };
        Result::Ok(match slot {
            Ok(old) => Step::Revise(old, checked),
            Err(reserved) => Step::Spawn(reserved, checked),
        })
    };
    let each = listed.iter().zip(slots).map(|(listed, (entity, slot))| {
        step(listed, entity, slot)
            .map_err(|error: njin_core::Error| error.context(describe(listed.0)))
    });
    each.collect()
}

/// Falls back on a loose match, since LDtk capitalises its classes and file names seldom are.
fn prefab_of<'a>(class: &str, prefabs: &'a [String]) -> Option<&'a str> {
    let exact = prefabs.iter().find(|name| *name == class);
    let alike = || {
        prefabs
            .iter()
            .find(|name| normalized(name) == normalized(class))
    };
    exact
        .or_else(alike)
        .filter(|_| !class.is_empty())
        .map(String::as_str)
}

/// Names an object for an error message, as the editor shows it.
fn describe(object: &Object) -> String {
    let Vec2 { x, y } = object.position;
    let words = [&object.class, &object.name]
        .into_iter()
        .filter(|word| !word.is_empty());
    let words: String = words.map(|word| format!("`{word}` ")).collect();
    format!("object {} ({words}at {x}, {y})", object.id)
}

fn resolve_all(
    properties: &Properties,
    origin: Vec2,
    find: &impl Fn(&str) -> Option<Entity>,
) -> Properties {
    let each = properties.iter();
    each.map(|(name, value)| (name.into(), resolve(value, origin, find)))
        .collect()
}

/// Replaces references with entities, and moves points into world space.
fn resolve(value: &Property, origin: Vec2, find: &impl Fn(&str) -> Option<Entity>) -> Property {
    match value {
        Property::Object(id) if let Some(entity) = find(id) => Property::Entity(entity),
        Property::Point(point) => Property::Point(origin + *point),
        Property::List(items) => Property::List(
            items
                .iter()
                .map(|item| resolve(item, origin, find))
                .collect(),
        ),
        Property::Class(members) => Property::Class(resolve_all(members, origin, find)),
        _ => value.clone(),
    }
}
