//! Bounds what a map inherits and repeats, since a small file can copy one large value many times.

use super::templates::Filled;
use crate::{
    ObjectShape, Properties, Property,
    document::{Solid, TileData, TilesetData},
};
use njin_core::{Result, Vec2};

const MAX_MIB: usize = 256;

/// The bytes that have been copied so far, roughly. Each method comes before its copy.
#[derive(Default)]
pub(super) struct Copies(usize);

impl Copies {
    pub(super) fn template(&mut self, template: &Filled) -> Result {
        let shape = match &template.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
                points.len() * size_of::<Vec2>()
            }
            ObjectShape::Text(text) => text.len(),
            _ => 0,
        };
        self.take(shape + template.name.len() + template.class.len() + weigh(&template.properties))
    }

    pub(super) fn tile(&mut self, tile: &TileData) -> Result {
        let points = match &tile.solid {
            Solid::Shapes(shapes) => shapes.iter().map(|shape| shape.points.len()).sum(),
            _ => 0,
        };
        self.take(points * size_of::<Vec2>() + tile.class.len() + weigh(&tile.properties))
    }

    pub(super) fn tileset(&mut self, set: &TilesetData) -> Result {
        for tile in set.tiles.values() {
            self.take(size_of::<TileData>() + size_of_val(&*tile.frames))?;
            self.tile(tile)?;
        }
        self.take(set.name.len() + weigh(&set.properties))
    }

    pub(super) fn group(&mut self, properties: &Properties) -> Result {
        self.take(weigh(properties))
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

fn weigh(properties: &Properties) -> usize {
    let each = properties.iter();
    each.map(|(name, value)| size_of::<String>() + name.len() + weigh_one(value))
        .sum()
}

pub(super) fn weigh_one(value: &Property) -> usize {
    let held = match value {
        Property::Text(text) => text.len(),
        Property::File(path) => path.as_os_str().len(),
        Property::List(items) => items.iter().map(weigh_one).sum(),
        Property::Class(members) => weigh(members),
        _ => 0,
    };
    size_of::<Property>() + held
}
