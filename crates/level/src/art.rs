//! The pictures of tile objects, and their solids.

use crate::document::{self, Object, ObjectArt, TilesetData};
use crate::merge::Merge;
use crate::solids::{FromTiles, corners};
use crate::{Backdrop, Level, Property, Tileset, drawing, layers::PlannedLayer};
use njin_app::Context;
use njin_core::{IVec2, Rect, Result, Transform, Vec2, glam::BVec2, vec2};
use njin_data::{DataContext, Value};
use njin_ecs::{Component, Entity, Registry, Solid, SolidGrid, SolidPolygon, bevy_ecs};
use njin_render::{Sprite, Texture};
use std::{f32::consts::FRAC_PI_2, time::Duration};

/// On an entity whose picture came from its object. It also keeps a colour-keyed texture alive.
#[derive(Component, Clone)]
pub(crate) struct TileArt {
    tileset: Tileset,
    id: u32,
    /// The picture as the file gave it, which tells what the game has changed since.
    given: Backdrop,
    /// Likewise, the revision of its solids.
    pub(crate) given_solids: Option<u64>,
    /// The children that draw it, if it is in parts.
    pieces: Vec<Entity>,
}

/// On those whose tile is animated, with the game time of the next frame.
#[derive(Component)]
pub(crate) struct NextFrame(Duration);

/// On a tile object that has no collider of its own.
#[derive(Component)]
pub(crate) struct TakesTileSolid;

/// Gives `entity` the picture of its object, unless it has a sprite of its own. Only a `new` one
/// is scaled to the object's box; another keeps what the game has changed.
pub(crate) fn dress(
    world: &mut Registry,
    entity: Entity,
    (object, layer): (&Object, &PlannedLayer),
    file: &Level,
    (new, animated): (bool, bool),
) -> Option<()> {
    let art @ &ObjectArt { tile, tileset, .. } = object.art.as_ref()?;
    let old = world.get::<TileArt>(entity).cloned();
    if old.is_none() && (!new || world.has::<Sprite>(entity)) {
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
        show(world, piece, cut(&given), old_given.map(cut).as_ref());
    }
    if pieces.is_empty() {
        if new {
            let mut at = world.get_mut::<Transform>(entity)?;
            (at.scale, at.rotation) = (at.scale * scale, at.rotation + turn);
        }
        show(world, entity, given.clone(), old_given);
    }

    // With parallax, the picture is not where the entity is.
    let may_be_solid =
        layer.parallax == Vec2::ONE && art.source.is_none() && world.has::<TakesTileSolid>(entity);
    let grid = may_be_solid
        .then(|| solid_grid(object, part, tile.id(), &sprite))
        .flatten();
    let given_solids = grid.as_ref().map(SolidGrid::revision);
    let solids = world.get::<SolidGrid>(entity).map(SolidGrid::revision);
    if old.is_none_or(|old| old.given_solids == solids) {
        if world.remove::<FromTiles>(entity).is_some() {
            world.remove::<SolidGrid>(entity);
        }
        if let Some(grid) = grid {
            world.insert(entity, (grid, FromTiles));
        }
    }
    world.insert(
        entity,
        TileArt {
            tileset: Tileset::of(&file.tilesets, tileset..tileset + 1),
            id: tile.id(),
            given,
            given_solids,
            pieces,
        },
    );
    if animated && next != Duration::MAX && art.source.is_none() {
        world.insert(entity, NextFrame(Duration::ZERO));
    }
    Some(())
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

/// Gives `entity` a picture: as a sprite, unless it takes a backdrop to draw it. What the game has
/// changed since it was given the `old` one stays, and one that the game took away stays away.
fn show(world: &mut Registry, entity: Entity, mut new: Backdrop, old: Option<&Backdrop>) {
    if let Some(old) = old {
        let now = match world.get::<Sprite>(entity) {
            Some(&sprite) => Some(Backdrop { sprite, ..*old }),
            None => world.get(entity).cloned(),
        };
        let Some(now) = now else { return };
        new = new.merge(old, &now);
    }
    if new.parallax == Vec2::ONE && !new.repeat_x && !new.repeat_y {
        world.remove::<Backdrop>(entity);
        world.insert(entity, new.sprite);
    } else {
        world.remove::<Sprite>(entity);
        world.insert(entity, new);
    }
}

/// Sets fields of an object's sprite, whichever components and entities draw it.
pub(crate) fn set_sprite_fields(ctx: &mut Context, object: Entity, fields: &Value) -> Result {
    let art = ctx.world.get::<TileArt>(object);
    let pieces = art.map(|art| art.pieces.clone()).unwrap_or_default();
    for entity in pieces.into_iter().chain([object]) {
        let far = ctx.world.get::<Backdrop>(entity).map(|far| far.sprite);
        let Some(mut sprite) = far.or(ctx.world.get(entity).copied()) else {
            continue;
        };
        // A texture that the level made has no name to be written under.
        let texture = std::mem::replace(&mut sprite.texture, Texture::WHITE);
        ctx.world.insert(entity, sprite);
        let written = ctx.write_component(entity, "Sprite", fields);
        sprite = ctx.world.remove(entity).unwrap_or(sprite);
        if written.is_err() || fields.get("texture").is_none() {
            sprite.texture = texture;
        }
        match ctx.world.get_mut::<Backdrop>(entity) {
            Some(mut far) => far.sprite = sprite,
            None => _ = ctx.world.insert(entity, sprite),
        }
        written?;
    }
    Ok(())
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
        let far = backdrop.map(|backdrop| &mut backdrop.into_inner().sprite);
        if let (Some(sprite), Some((picture, source))) =
            (far.or(sprite.map(|own| own.into_inner())), part.art(frame))
        {
            for sprite in [sprite, &mut art.given.sprite] {
                (sprite.texture, sprite.source) = (picture.texture, Some(source));
            }
        }
    }
}
