//! An object of a map: where it is, what it shows and what it inherits from its tile.

use super::{
    Importer,
    model::{Alignment, FillMode},
    outline,
    projection::Projection,
    properties::inherit,
    templates::{GidIn, ResolvedObject},
    tilesets::{Found, Tilesets, unflagged},
};
use crate::{
    Grid, Tile,
    document::{Object, ObjectArt},
};
use njin_core::{Result, Vec2, glam::Mat2, vec2};

pub(super) fn place(
    importer: &mut Importer,
    tilesets: &mut Tilesets,
    projection: Projection,
    id: String,
    resolved: ResolvedObject,
) -> Result<Object> {
    let mut object = resolved.object;
    (object.id, object.position) = (id, projection.objects.transform_point2(object.position));
    if unflagged(resolved.gid) == 0 {
        let slant = projection.objects.matrix2;
        if slant != Mat2::IDENTITY
            && let Some(shape) = outline::slanted(&object.shape, object.size, slant)
        {
            (object.shape, object.size) = (shape, Vec2::ZERO);
        }
        return with_class(importer, object, &["object"]);
    }

    let found = match &resolved.gid_in {
        GidIn::Map => tilesets.find(resolved.gid)?,
        GidIn::Template(Some((file, first))) => {
            tilesets.find_in(importer, file, *first, resolved.gid)?
        }
        GidIn::Template(None) => {
            Found::Deleted("its template has a tile, but no tileset file".into())
        }
    };
    let (tileset, id) = match found {
        Found::Tile(tileset, id) => (tileset, id),
        Found::Deleted(why) => {
            importer
                .leftovers
                .note(format_args!("object {}: {why}", object.id));
            object.pivot = pivot(Alignment::Unspecified, projection.layout.grid);
            return with_class(importer, object, &["object"]);
        }
    };
    let set = &tilesets.all[tileset];
    object.pivot = pivot(set.alignment, projection.layout.grid);
    if let Some((_, source)) = set.data.art(id) {
        let natural = source.size();
        object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), natural, object.size);
        if set.fill == FillMode::PreserveAspectFit {
            // The box shrinks to the picture, which stays where Tiled shows it.
            let fitted = natural * (object.size / natural).min_element();
            object.pivot = (object.pivot - 0.5) * object.size / fitted + 0.5;
            object.size = fitted;
        }
    }
    let mut uses = &["object"][..];
    if let Some(tile) = set.data.tiles.get(&id) {
        importer.copies.tile(tile)?;
        let own = set.without_defaults.get(&id).unwrap_or(&tile.properties);
        object.properties = inherit(object.properties, own);
        if object.class.is_empty() {
            object.class.clone_from(&tile.class);
            uses = &["object", "tile"];
        }
    }
    object.art = Some(ObjectArt {
        tileset,
        tile: Tile::new(id).with_flags_of(resolved.gid),
        source: None,
        opacity: 1.0 - resolved.transparency,
    });
    with_class(importer, object, uses)
}

fn with_class(importer: &mut Importer, mut object: Object, uses: &[&str]) -> Result<Object> {
    importer.add_defaults(&mut object.properties, &object.class, uses)?;
    Ok(object)
}

fn pivot(alignment: Alignment, grid: Grid) -> Vec2 {
    match alignment {
        Alignment::Unspecified if grid == Grid::Isometric => vec2(0.5, 1.0),
        Alignment::TopLeft => vec2(0.0, 0.0),
        Alignment::Top => vec2(0.5, 0.0),
        Alignment::TopRight => vec2(1.0, 0.0),
        Alignment::Left => vec2(0.0, 0.5),
        Alignment::Center => vec2(0.5, 0.5),
        Alignment::Right => vec2(1.0, 0.5),
        Alignment::BottomLeft | Alignment::Unspecified => vec2(0.0, 1.0),
        Alignment::Bottom => vec2(0.5, 1.0),
        Alignment::BottomRight => vec2(1.0, 1.0),
    }
}
