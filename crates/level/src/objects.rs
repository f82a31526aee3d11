//! Turns the objects of a level into entities. All are read and checked before the first spawns.

mod components;
mod level_object;

pub use level_object::LevelObject;

use crate::{Properties, Property, art, art::TakesTileSolid, document::Object};
use components::Components;
use njin_app::Context;
use njin_builtin::animation::Animator;
use njin_core::{Result, Transform, Vec2};
use njin_data::{Name, Prepared, Value};
use njin_ecs::{Component, Entity, bevy_ecs};
use njin_render::Sprite;
use std::collections::BTreeMap;

/// The most entities that the objects of one spawn may come to, with their prefabs' children.
const MAX_ENTITIES: usize = 1 << 20;

/// An object and where its layer is.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub(crate) object: &'a Object,
    /// Of its layer, in the world.
    pub(crate) origin: Vec2,
    pub(crate) draw_layer: i16,
}

/// Gives each object's root, in order. References may also name the `known` objects. After an
/// error nothing has spawned.
pub(crate) fn spawn(
    ctx: &mut Context,
    objects: &[Placed],
    known: &BTreeMap<String, Entity>,
) -> Result<Vec<Entity>> {
    let reserver = ctx.world.reserver();
    let reserved: Vec<_> = objects.iter().map(|_| reserver.reserve()).collect();
    let entities: Vec<_> = reserved.iter().map(|id| id.entity()).collect();
    let prepared = prepare(ctx, objects, &entities, known)?;
    for ((placed, reserved), (prepared, sprite, own)) in objects.iter().zip(reserved).zip(prepared)
    {
        let (object, entity) = (placed.object, ctx.world.spawn_reserved(reserved, own));
        let shows_tile = object.art.is_some() && !prepared.prefab_has("Sprite");
        if shows_tile && !has_own_physics(object, &prepared) {
            ctx.world.insert(entity, TakesTileSolid);
        }
        prepared.carry_out(ctx);
        if let Some(fields) = sprite.filter(|_| shows_tile && !ctx.world.has::<Animator>(entity)) {
            ctx.world.remove::<Sprite>(entity);
            ctx.world.insert(entity, SpriteFields(fields));
        }
        let given = ctx
            .world
            .get::<Transform>(entity)
            .copied()
            .unwrap_or_default();
        let transform = Transform {
            position: placed.origin + object.position,
            rotation: object.rotation + given.rotation,
            scale: given.scale,
        };
        ctx.world.insert(entity, transform);
        if !object.name.is_empty() {
            ctx.world.insert(entity, Name(object.name.clone()));
        }
    }
    Ok(entities)
}

/// The solids of its tile would be a wall that such an object is stuck in.
fn has_own_physics(object: &Object, prepared: &Prepared) -> bool {
    ["Body", "Collider"].into_iter().any(|name| {
        let mut keys = object.properties.iter();
        prepared.prefab_has(name) || keys.any(|(key, _)| key.split(['.', '_']).next() == Some(name))
    })
}

/// What the properties of a tile object say about the sprite that it has yet to get.
#[derive(Component)]
struct SpriteFields(Value);

/// Follows the giving of a tile's picture, which scales a `new` entity.
pub(crate) fn finish(ctx: &mut Context, entity: Entity, new: bool) {
    if let Some(&Transform { scale, .. }) = ctx.world.get(entity).filter(|_| new)
        && scale.element_product() != 0.0
        && let Some(mut object) = ctx.world.get_mut::<LevelObject>(entity)
    {
        object.scale = scale;
    }
    if let Some(SpriteFields(fields)) = ctx.world.remove(entity)
        && let Err(error) = art::set_sprite_fields(ctx, entity, &fields)
    {
        tracing::warn!("cannot change the sprite of a tile object: {error}");
    }
}

fn prepare(
    ctx: &mut Context,
    objects: &[Placed],
    entities: &[Entity],
    known: &BTreeMap<String, Entity>,
) -> Result<Vec<(Prepared, Option<Value>, LevelObject)>> {
    if objects.is_empty() {
        return Ok(Vec::new());
    }
    let mut targets = level_object::of_every_file(&mut ctx.world);
    targets.extend(known.iter().map(|(id, entity)| (id.clone(), *entity)));
    let ids = objects.iter().map(|placed| placed.object.id.clone());
    targets.extend(ids.zip(entities.iter().copied()));
    let find = |id: &str| targets.get(id).copied();
    let (prefabs, mut components) = (Prepared::prefab_names(ctx), Components::new(ctx));
    let (mut by_class, mut count) = (BTreeMap::new(), 0);
    let each = objects.iter().zip(entities).map(|(placed, &entity)| {
        let object = placed.object;
        let prefab =
            *(by_class.entry(&object.class)).or_insert_with(|| prefab_of(&object.class, &prefabs));
        let properties = resolve_all(&object.properties, placed.origin, &find);
        let (prepared, sprite) = components
            .prepare(ctx, entity, prefab, &properties, find)
            .or_else(|error| match object.refers_to_deleted {
                // A field that cannot be `None` gets an entity that is not alive.
                true => {
                    let or_gone = |id: &str| find(id).or(Some(Entity::PLACEHOLDER));
                    let filled = resolve_all(&object.properties, placed.origin, &or_gone);
                    components.prepare(ctx, entity, prefab, &filled, find)
                }
                false => Err(error),
            })
            .map_err(|error| error.context(describe(object)))?;
        count += prepared.entity_count();
        if count > MAX_ENTITIES {
            let object = describe(object);
            return Err(format!(
                "{object}: with it the level makes more than {MAX_ENTITIES} entities"
            )
            .into());
        }
        Ok((
            prepared,
            sprite,
            LevelObject::new(object, properties, placed.draw_layer),
        ))
    });
    each.collect()
}

/// LDtk capitalises its classes, and files are seldom named so.
fn prefab_of<'a>(class: &str, prefabs: &'a [String]) -> Option<&'a str> {
    let exact = prefabs.iter().find(|name| *name == class);
    let alike = || prefabs.iter().find(|name| plain(name) == plain(class));
    exact
        .or_else(alike)
        .filter(|_| !class.is_empty())
        .map(String::as_str)
}

/// A name without its capitals and word breaks.
pub(crate) fn plain(name: &str) -> String {
    name.replace(['_', '-', ' '], "").to_lowercase()
}

/// What someone would look for in the editor.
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

/// With entities for references, and points in the world.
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
