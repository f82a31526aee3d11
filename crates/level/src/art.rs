//! The pictures of tile objects, and their solids.

use crate::document::{self, Object, ObjectArt, TilesetData};
use crate::solids::{FromTiles, corners};
use crate::{Backdrop, Level, Property, Tileset, drawing::game_time, layers::PlannedLayer};
use njin_app::Context;
use njin_core::{IVec2, Rect, Transform, Vec2, vec2};
use njin_ecs::{Component, Entity, Registry, Solid, SolidGrid, SolidPolygon, bevy_ecs};
use njin_render::Sprite;
use std::{f32::consts::FRAC_PI_2, time::Duration};

/// On an entity whose picture came from its object. It also keeps a colour-keyed texture alive.
#[derive(Component)]
pub(crate) struct TileArt {
    tileset: Tileset,
    id: u32,
}

/// On those whose tile is animated, with the game time of the next frame.
#[derive(Component)]
pub(crate) struct NextFrame(Duration);

/// On a tile object that has no collider of its own.
#[derive(Component)]
pub(crate) struct TakesTileSolid;

/// Gives `entity` the picture of its object, unless it has a sprite of its own. Only a `new` one
/// is scaled to the object's box.
pub(crate) fn dress(
    world: &mut Registry,
    entity: Entity,
    (object, layer): (&Object, &PlannedLayer),
    file: &Level,
    (new, animated): (bool, bool),
) -> Option<()> {
    let art @ &ObjectArt { tile, tileset, .. } = object.art.as_ref()?;
    if !world.has::<TileArt>(entity) && (!new || world.has::<Sprite>(entity)) {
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
        .layer(layer.label.draw_layer)
        .visible(layer.data.visible && !object.hidden);
    if !object.pieces.is_empty() {
        for &(source, place) in object.pieces.iter().filter(|_| new) {
            let at = Transform::from(place.min()).scale(place.size() / source.size());
            world.spawn((
                at,
                sprite.source(source).origin(Vec2::ZERO),
                njin_ecs::ChildOf(entity),
            ));
        }
        return Some(());
    }
    if new {
        let mut at = world.get_mut::<Transform>(entity)?;
        (at.scale, at.rotation) = (at.scale * scale, at.rotation + turn);
    }
    if world.remove::<FromTiles>(entity).is_some() {
        world.remove::<SolidGrid>(entity);
    }
    // With parallax, the picture is not where the entity is.
    if layer.parallax == Vec2::ONE
        && art.source.is_none()
        && world.has::<TakesTileSolid>(entity)
        && let Some(grid) = solid_grid(object, part, tile.id(), &sprite)
    {
        world.insert(entity, (grid, FromTiles));
    }
    if layer.parallax == Vec2::ONE {
        world.remove::<Backdrop>(entity);
        world.insert(entity, sprite);
    } else {
        let mut backdrop = Backdrop::new(sprite).parallax(layer.parallax);
        (backdrop.sprite, backdrop.parallax_origin) = (sprite, layer.parallax_origin);
        world.remove::<Sprite>(entity);
        world.insert(entity, backdrop);
    }
    world.insert(
        entity,
        TileArt {
            tileset: Tileset::of(&file.tilesets, tileset..tileset + 1),
            id: tile.id(),
        },
    );
    if animated && next != Duration::MAX && art.source.is_none() {
        world.insert(entity, NextFrame(Duration::ZERO));
    }
    Some(())
}

/// One cell that holds the solids of tile `id`, lying as its `sprite` does.
fn solid_grid(object: &Object, part: &TilesetData, id: u32, sprite: &Sprite) -> Option<SolidGrid> {
    let (properties, size) = (&object.properties, sprite.source?.size());
    if properties.get("solid") == Some(&Property::Bool(false)) {
        return None;
    }
    let one_way = properties.is("one_way");
    let polygon = |points: &[Vec2], own_way: bool| {
        let polygon = SolidPolygon::new(points.iter().map(|point| {
            let at = *point / size;
            Vec2::select([sprite.flip_x, sprite.flip_y].into(), 1.0 - at, at) - sprite.origin
        }));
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
    let now = game_time(ctx);
    let animated = ctx.world.query::<(
        &TileArt,
        &mut NextFrame,
        Option<&mut Sprite>,
        Option<&mut Backdrop>,
    )>();
    for (art, mut next, sprite, backdrop) in animated {
        if now < next.0 {
            continue;
        }
        let (part, id) = (&art.tileset.parts()[0], art.id);
        let (frame, until) = part.frame(id, now);
        next.0 = until;
        let far = backdrop.map(|backdrop| &mut backdrop.into_inner().sprite);
        if let (Some(sprite), Some((picture, source))) =
            (far.or(sprite.map(|own| own.into_inner())), part.art(frame))
        {
            (sprite.texture, sprite.source) = (picture.texture, Some(source));
        }
    }
}
