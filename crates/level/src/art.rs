//! The pictures of tile objects, and their solids.

use crate::document::{self, Object, ObjectArt, TilesetData};
use crate::{Backdrop, Level, Property, Tileset, drawing, layers::PlannedLayer};
use crate::{geometry::corners, solids};
use njin_app::Context;
use njin_core::{IVec2, Rect, Transform, Vec2, glam::BVec2, vec2};
use njin_data::{DataContext, Value};
use njin_ecs::{Component, Entity, Registry, Solid, SolidGrid, SolidPolygon, bevy_ecs};
use njin_render::Sprite;
use std::{f32::consts::FRAC_PI_2, time::Duration};

/// On an entity whose picture came from its object. It also keeps a colour-keyed texture alive.
#[derive(Component, Clone)]
pub(crate) struct TileArt {
    tileset: Tileset,
    id: u32,
    /// The picture as the file gave it, to compare with what the game has made of it.
    given: Backdrop,
    /// The revision of the solids that the file gave it.
    given_solids: Option<u64>,
    /// The children that draw it, if it is in parts.
    pieces: Vec<Entity>,
}

/// On those whose tile is animated, with the game time of the next frame.
#[derive(Component, Clone)]
pub(crate) struct NextFrame(Duration);

/// How an object shows its tile.
#[derive(Clone, Default)]
pub(crate) struct TileStyle {
    /// The fields of `Sprite` that its properties set.
    pub(crate) sprite_fields: Option<Value>,
    pub(crate) is_solid: bool,
    pub(crate) is_animated: bool,
}

/// Gives `entity` the picture of its object, or merges a new version into the one that it has. Returns
/// the rotation and scale that fit the picture to the object's box.
pub(crate) fn show(
    ctx: &mut Context,
    entity: Entity,
    (object, layer): (&Object, &PlannedLayer),
    file: &Level,
    style: &TileStyle,
) -> Option<Transform> {
    let art @ &ObjectArt { tile, tileset, .. } = object.art.as_ref()?;
    let old = ctx.world.get::<TileArt>(entity).cloned();
    // One of its components may require a sprite of its own.
    if old.is_none() && style.sprite_fields.is_none() && ctx.world.has::<Sprite>(entity) {
        return None;
    }
    let part = file.tilesets.get(tileset)?;
    let (id, next) = part.frame(tile.id(), Duration::ZERO);
    let (picture, source) = match art.source {
        Some(source) => (&part.sheet.as_ref()?.picture, source),
        None => part.art(id)?,
    };
    let size = if object.size == Vec2::ZERO {
        source.size()
    } else {
        object.size
    };
    let scale = size / source.size();
    // From the pivot to the centre of the picture.
    let mut centre = (0.5 - object.pivot) * size + part.offset * scale;
    let (mut flip_x, mut flip_y, mut turn) = (tile.is_flipped_x(), tile.is_flipped_y(), 0.0);
    if tile.is_flipped_diagonally() {
        centre += (size.y - size.x) / 2.0;
        (centre, flip_x, flip_y, turn) = (vec2(centre.y, -centre.x), flip_y, !flip_x, FRAC_PI_2);
    }
    let tint = layer.data.tint;
    let sprite = Sprite::new(picture.texture)
        .source(source)
        .origin(0.5 - centre / size)
        .flip_x(flip_x)
        .flip_y(flip_y)
        .tint(tint.alpha(tint.a * art.opacity))
        .blend(layer.data.blend)
        .layer(layer.label.draw_layer)
        .visible(layer.data.visible && !object.hidden);
    let mut given = Backdrop::new(sprite).parallax(layer.parallax);
    (given.sprite, given.parallax_origin) = (sprite, layer.parallax_origin);
    if art.source.is_none() {
        let at = Transform::from(layer.offset + object.position).rotation(object.rotation + turn);
        given.sprite.origin -= nudge(&sprite, at, size) / size;
    }
    if let Some(fields) = &style.sprite_fields {
        set_fields(ctx, entity, &mut given.sprite, fields);
    }
    let world = &mut ctx.world;
    let old_given = old.as_ref().map(|old| &old.given);

    let pieces = match &old {
        Some(old) => old.pieces.clone(),
        None => (object.pieces.iter())
            .map(|(source, place)| Transform::from(place.min()).scale(place.size() / source.size()))
            .map(|at| world.spawn((at, njin_ecs::ChildOf(entity))))
            .collect(),
    };
    for (&piece, &(source, _)) in pieces.iter().zip(&object.pieces) {
        let cut = |whole: &Backdrop| Backdrop {
            sprite: whole.sprite.source(source).origin(Vec2::ZERO),
            ..*whole
        };
        set_picture(world, piece, cut(&given), old_given.map(cut).as_ref());
    }
    if pieces.is_empty() {
        set_picture(world, entity, given.clone(), old_given);
    }

    // With parallax, the picture is not where the entity is.
    let may_be_solid = layer.parallax == Vec2::ONE && art.source.is_none() && style.is_solid;
    let grid = may_be_solid
        .then(|| solid_grid(object, part, tile.id(), &sprite))
        .flatten();
    let given_solids = grid.as_ref().map(SolidGrid::revision);
    if old.is_none_or(|old| old.has_given_solids(world, entity)) {
        solids::replace(world, entity, grid);
    }
    let given = TileArt {
        tileset: Tileset::of(&file.tilesets, tileset..tileset + 1),
        id: tile.id(),
        given,
        given_solids,
        pieces,
    };
    world.insert(entity, given);
    if style.is_animated && next != Duration::MAX && art.source.is_none() {
        world.insert(entity, NextFrame(Duration::ZERO));
    }
    (object.pieces.is_empty()).then(|| Transform::IDENTITY.rotation(turn).scale(scale))
}

/// Takes away the picture and the solids that [`show`] gave.
pub(crate) fn remove(world: &mut Registry, entity: Entity) {
    if let Some(art) = world.remove::<TileArt>(entity) {
        art.pieces.into_iter().for_each(|it| _ = world.despawn(it));
        world.remove::<Sprite>(entity);
        world.remove::<Backdrop>(entity);
        world.remove::<NextFrame>(entity);
        solids::replace(world, entity, None);
    }
}

impl TileArt {
    /// Whether the game has left the entity's solids as the file gave them.
    pub(crate) fn has_given_solids(&self, world: &Registry, entity: Entity) -> bool {
        self.given_solids == world.get(entity).map(SolidGrid::revision)
    }
}

/// How far to move a picture of `size`, in its own axes, so that a pixel whose centre is on an edge
/// or between two texels shows what it does in Tiled.
fn nudge(sprite: &Sprite, at: Transform, size: Vec2) -> Vec2 {
    let corners = [Vec2::ZERO, Vec2::ONE].map(|corner| at.apply((corner - sprite.origin) * size));
    let mut ties = drawing::is_half(corners[0]) | drawing::is_half(corners[1]);
    if let Some(source) = sprite.source.filter(|_| at.rotation == 0.0) {
        let flipped = BVec2::new(sprite.flip_x, sprite.flip_y);
        ties |= (size % source.size()).cmpne(Vec2::ZERO) & !flipped;
    }
    Vec2::from_angle(-at.rotation).rotate(Vec2::from(ties) * drawing::NUDGE)
}

/// Gives `entity` a `Sprite`, or a `Backdrop` if the picture needs one. If it was given `old` before,
/// the two are merged, and a picture that the game has removed stays removed.
fn set_picture(world: &mut Registry, entity: Entity, mut new: Backdrop, old: Option<&Backdrop>) {
    if let Some(old) = old {
        let live = match world.get::<Sprite>(entity) {
            Some(&sprite) => Some(Backdrop { sprite, ..*old }),
            None => world.get(entity).cloned(),
        };
        let Some(live) = live else { return };
        new = live.merge(old, &new);
    }
    if new.parallax == Vec2::ONE && !new.repeat_x && !new.repeat_y {
        world.remove::<Backdrop>(entity);
        world.insert(entity, new.sprite);
    } else {
        world.remove::<Sprite>(entity);
        world.insert(entity, new);
    }
}

/// Sets fields of `sprite`. Only a component can be written by name, so it goes on `entity` briefly.
fn set_fields(ctx: &mut Context, entity: Entity, sprite: &mut Sprite, fields: &Value) {
    let live = ctx.world.get::<Sprite>(entity).copied();
    ctx.world.insert(entity, *sprite);
    if let Err(error) = ctx.write_component(entity, "Sprite", fields) {
        tracing::warn!("cannot change the sprite of a tile object: {error}");
    }
    *sprite = ctx.world.remove(entity).unwrap_or(*sprite);
    if let Some(live) = live {
        ctx.world.insert(entity, live);
    }
}

/// One cell that holds the solids of tile `id`, flipped and offset like its `sprite`.
fn solid_grid(object: &Object, part: &TilesetData, id: u32, sprite: &Sprite) -> Option<SolidGrid> {
    let (properties, size) = (&object.properties, sprite.source?.size());
    if properties.get("solid") == Some(&Property::Bool(false)) {
        return None;
    }
    let one_way = properties.is("one_way");
    let polygon = |points: &[Vec2], own_way: bool| {
        let mut polygon = SolidPolygon::new(points.iter().map(|point| {
            let at = *point / size;
            Vec2::select([sprite.flip_x, sprite.flip_y].into(), 1.0 - at, at) - sprite.origin
        }));
        polygon.see_through = properties.is(crate::solids::SEE_THROUGH);
        if one_way || own_way {
            polygon.one_way()
        } else {
            polygon
        }
    };
    let solid = match part.tiles.get(&id).map(|tile| &tile.solid) {
        Some(document::Solid::Shapes(shapes)) => Solid::polygons(
            shapes
                .iter()
                .map(|shape| polygon(&shape.points, shape.one_way)),
        ),
        // The object has its tile's properties, unless it overrides them.
        _ if one_way || properties.is("solid") => {
            Solid::polygons([polygon(&corners(Rect::at(Vec2::ZERO, size)), false)])
        }
        _ => return None,
    };
    let mut grid = SolidGrid::new(size);
    grid.set(IVec2::ZERO, solid);
    Some(grid)
}

pub(crate) fn animate_objects(ctx: &mut Context) {
    let now = drawing::game_time(ctx);
    let animated = ctx.world.query::<(
        &mut TileArt,
        &mut NextFrame,
        Option<&mut Sprite>,
        Option<&mut Backdrop>,
    )>();
    for (art, mut next, sprite, backdrop) in animated {
        if now < next.0 {
            continue;
        }
        let art = art.into_inner();
        let part = &art.tileset.parts()[0];
        let (frame, until) = part.frame(art.id, now);
        next.0 = until;
        let of_backdrop = backdrop.map(|backdrop| &mut backdrop.into_inner().sprite);
        if let (Some(sprite), Some((picture, source))) = (
            of_backdrop.or(sprite.map(|own| own.into_inner())),
            part.art(frame),
        ) {
            for sprite in [sprite, &mut art.given.sprite] {
                (sprite.texture, sprite.source) = (picture.texture, Some(source));
            }
        }
    }
}
