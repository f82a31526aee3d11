//! Gives the layers of a level their components.

use crate::document::{Content, LayerData, LevelData};
use crate::loose::LooseTiles;
use crate::{Backdrop, Level, LevelOptions, Properties, Tilemap, Tileset};
use crate::{solids, tile_edits};
use njin_core::{Transform, Vec2};
use njin_ecs::{Component, Entity, Registry, bevy_ecs};
use njin_render::Sprite;

/// The distance between the draw layers of a level's layers.
const GAP: i64 = 10;

/// On each layer of a spawned level.
#[derive(Component, Clone, Debug)]
pub struct LevelLayer {
    pub(crate) name: String,
    pub(crate) level: String,
    pub(crate) class: String,
    pub(crate) draw_layer: i16,
    pub(crate) properties: Properties,
}

impl LevelLayer {
    /// As in the editor.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class in Tiled. It may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The name of the level that it is in.
    pub fn level(&self) -> &str {
        &self.level
    }

    /// The layer that it is drawn on. The nine above it are free for sprites.
    pub fn draw_layer(&self) -> i16 {
        self.draw_layer
    }

    /// Its properties, with those of the groups that it is in.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}

/// A layer of the file, with the options applied.
pub(crate) struct PlannedLayer<'a> {
    pub(crate) data: &'a LayerData,
    pub(crate) label: LevelLayer,
    /// Relative to the root.
    pub(crate) offset: Vec2,
    pub(crate) parallax: Vec2,
    pub(crate) parallax_origin: Vec2,
    y_sort: bool,
}

/// `place` is the level's position relative to the root.
pub(crate) fn plan<'a>(
    level: &'a LevelData,
    place: Vec2,
    options: &LevelOptions,
) -> Vec<PlannedLayer<'a>> {
    let objects = level
        .layers
        .iter()
        .rposition(|layer| matches!(layer.content, Content::Objects(_)));
    let main = objects.unwrap_or(level.layers.len()) as i64;
    let first = options.first_layer.map_or(-GAP * main, i64::from);
    let (uses_properties, mut planned) = (!options.picture_only, Vec::new());
    for (index, data) in (0..).zip(&level.layers) {
        if options.tiles_only && !matches!(data.content, Content::Tiles(_)) {
            continue;
        }
        let y_sort = uses_properties
            && (data.properties.is("y_sort") || options.y_sort.contains(&data.name));
        let usual = first + GAP * if y_sort { main } else { index };
        let draw_layer = data
            .properties
            .int("draw_layer")
            .filter(|_| uses_properties)
            .unwrap_or(usual);
        planned.push(PlannedLayer {
            label: LevelLayer {
                name: data.name.clone(),
                level: level.info.name.clone(),
                class: data.class.clone(),
                draw_layer: draw_layer.clamp(i16::MIN.into(), i16::MAX.into()) as i16,
                properties: data.properties.clone(),
            },
            offset: place + data.offset,
            parallax: if uses_properties {
                data.parallax
            } else {
                Vec2::ONE
            },
            parallax_origin: options.at + place + level.parallax_origin,
            data,
            y_sort,
        });
    }
    planned
}

/// A layer's components as the file gave them, to compare with what the game has made of them.
#[derive(Component, Clone, Default)]
pub(crate) struct AsLoaded {
    at: Transform,
    pub(crate) map: Option<Tilemap>,
    backdrop: Option<Backdrop>,
}

/// Gives an entity a map and its solids at once, or takes them away.
pub(crate) fn set_map(world: &mut Registry, entity: Entity, mut map: Option<Tilemap>) {
    world.remove::<Tilemap>(entity);
    solids::replace(world, entity, map.as_mut().and_then(Tilemap::solid_grid));
    if let Some(map) = map {
        world.insert(entity, map);
    }
}

/// Merges a component that the file or the game may have added or removed.
fn merge_optional<T: Clone>(
    live: Option<T>,
    old: &Option<T>,
    new: &Option<T>,
    merge: fn(T, &T, &T) -> T,
) -> Option<T> {
    match old {
        Some(old) => Some(merge(live?, old, new.as_ref()?)),
        None => new.clone().or(live),
    }
}

impl PlannedLayer<'_> {
    /// Brings `entity` up to date. If it was filled from the same file, the game's changes stay.
    pub(crate) fn fill(
        &self,
        world: &mut Registry,
        entity: Entity,
        (file, same_file): (&Level, bool),
        options: &LevelOptions,
    ) {
        let (old, new) = (world.remove::<AsLoaded>(entity), self.load(file, options));
        let mut at = world.get(entity).copied().unwrap_or_default();
        let (mut map, mut backdrop) = (world.remove(entity), world.remove(entity));
        match old.filter(|_| same_file) {
            Some(old) => {
                at = njin_data::merge(new.at, &old.at, &at);
                map = merge_optional(map, &old.map, &new.map, tile_edits::merge);
                backdrop = merge_optional(backdrop, &old.backdrop, &new.backdrop, Backdrop::merge);
            }
            None => AsLoaded { at, map, backdrop } = new.clone(),
        }
        set_map(world, entity, map);
        if let Some(backdrop) = backdrop {
            world.insert(entity, backdrop);
        }
        world.insert(entity, (at, self.label.clone(), new));
    }

    fn load(&self, file: &Level, options: &LevelOptions) -> AsLoaded {
        let (data, layer) = (self.data, self.label.draw_layer);
        let mut loaded = AsLoaded {
            at: Transform::from(self.offset).scale(Vec2::splat(data.scale)),
            ..AsLoaded::default()
        };
        match &data.content {
            Content::Tiles(tiles) => {
                let tileset = Tileset::of(&file.tilesets, tiles.tilesets.clone());
                let one_way = data.properties.is("one_way");
                let mut map = Tilemap::new(tileset, tiles.cell_size)
                    .grid(tiles.grid)
                    .render_order(tiles.order)
                    .solid(
                        one_way
                            || data.properties.is("solid")
                            || options.solid.contains(&data.name),
                    )
                    .layer(layer)
                    .tint(data.tint)
                    .blend(data.blend)
                    .parallax(self.parallax)
                    .y_sort(self.y_sort)
                    .visible(data.visible);
                (map.tiles.cells, map.tiles.loose) =
                    (tiles.cells.clone(), LooseTiles::new(&tiles.loose));
                (map.tiles.one_way, map.parallax_origin) = (one_way, self.parallax_origin);
                (map.picture_only, map.tiles.extent) = (options.picture_only, tiles.extent);
                loaded.map = Some(map);
            }
            Content::Image(image) => {
                let mut sprite = Sprite::new(image.picture.texture)
                    .layer(layer)
                    .tint(data.tint)
                    .blend(data.blend)
                    .visible(data.visible);
                (sprite.source, loaded.at.scale) = (image.source, image.scale);
                let mut backdrop = Backdrop::new(sprite)
                    .repeat_x(image.repeat_x)
                    .repeat_y(image.repeat_y);
                (backdrop.parallax, backdrop.parallax_origin) =
                    (self.parallax, self.parallax_origin);
                loaded.backdrop = Some(backdrop);
            }
            Content::Objects(_) => {}
        }
        loaded
    }
}
