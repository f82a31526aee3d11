//! Limits the memory for what a map inherits and repeats, since a small file can copy one large value many times.

use crate::{
    ObjectShape, Properties, Property,
    document::{Object, Solid, TileData, TilesetData},
};
use njin_core::{Result, Vec2};

const MAX_MIB: usize = 256;

/// The bytes that have been copied so far, roughly. Call a method before making its copy.
#[derive(Default)]
pub(super) struct CopyBudget(usize);

impl CopyBudget {
    pub(super) fn template(&mut self, template: &Object) -> Result {
        let shape = match &template.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
                points.len() * size_of::<Vec2>()
            }
            ObjectShape::Text(text) => text.len(),
            _ => 0,
        };
        self.take(
            shape
                + template.name.len()
                + template.class.len()
                + size_of_properties(&template.properties),
        )
    }

    pub(super) fn tile(&mut self, tile: &TileData) -> Result {
        let points = match &tile.solid {
            Solid::Shapes(shapes) => shapes.iter().map(|shape| shape.points.len()).sum(),
            _ => 0,
        };
        self.take(
            points * size_of::<Vec2>() + tile.class.len() + size_of_properties(&tile.properties),
        )
    }

    pub(super) fn tileset(&mut self, set: &TilesetData) -> Result {
        for tile in set.tiles.values() {
            self.take(size_of::<TileData>() + size_of_val(&*tile.frames))?;
            self.tile(tile)?;
        }
        self.take(set.name.len() + size_of_properties(&set.properties))
    }

    pub(super) fn group(&mut self, properties: &Properties) -> Result {
        self.take(size_of_properties(properties))
    }

    pub(super) fn take(&mut self, bytes: usize) -> Result {
        self.0 += bytes;
        if self.0 > MAX_MIB << 20 {
            return Err(format!(
                "the map is over its limit of {MAX_MIB} MiB of tilesets and of what is inherited"
            )
            .into());
        }
        Ok(())
    }
}

fn size_of_properties(properties: &Properties) -> usize {
    let each = properties.iter();
    each.map(|(name, value)| size_of::<String>() + name.len() + size_of_property(value))
        .sum()
}

pub(super) fn size_of_property(value: &Property) -> usize {
    let held = match value {
        Property::Text(text) => text.len(),
        Property::File(path) => path.as_os_str().len(),
        Property::List(items) => items.iter().map(size_of_property).sum(),
        Property::Class(members) => size_of_properties(members),
        _ => 0,
    };
    size_of::<Property>() + held
}
