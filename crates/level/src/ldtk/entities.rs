//! Entities and fields.

use super::json::{self, TileMode};
use super::{Importer, background::repeat, layers::within};
use crate::document::{Object, ObjectArt};
use crate::{Properties, Property, Tile};
use njin_core::glam::{IVec2, ivec2};
use njin_core::{Rect, Result, Vec2, uvec2, vec2};
use serde::Deserialize;
use serde_json::Value;

impl Importer<'_, '_> {
    pub(super) fn entities(&mut self, layer: &json::Layer) -> Result<Vec<Object>> {
        let each = layer.entity_instances.iter().map(|entity| {
            let (iid, class, [x, y]) = (&entity.iid, &entity.identifier, entity.px);
            let place = format_args!("object {iid} (`{class}` at {x}, {y})");
            self.inside(place, |this| {
                this.entity(entity, layer.grid_size.get().into())
            })
        });
        each.filter_map(Result::transpose).collect()
    }

    /// Like the editor, it drops an entity whose definition has been deleted.
    fn entity(&mut self, entity: &json::Entity, cell: f32) -> Result<Option<Object>> {
        let uid = entity.def_uid;
        let Some(def) = self.defs.entities.iter().find(|def| def.uid == uid) else {
            self.leftovers.note(format_args!(
                "there is no entity definition with the uid {uid}"
            ));
            return Ok(None);
        };
        let mut properties = self.fields(&entity.field_instances, cell)?;
        if !entity.tags.is_empty() && properties.get("tags").is_none() {
            let tags = entity.tags.iter().cloned().map(Property::Text);
            properties.insert("tags", Property::List(tags.collect()));
        }
        let mut object = Object {
            id: entity.iid.clone(),
            name: properties.text("name").unwrap_or_default().into(),
            class: entity.identifier.clone(),
            position: IVec2::from(entity.px).as_vec2(),
            size: uvec2(entity.width, entity.height).as_vec2(),
            pivot: entity.pivot.into(),
            properties,
            ..Object::default()
        };
        if let Some(tile) = &entity.tile
            && object.size.min_element() > 0.0
            && let Some(tileset) = self.tilesets.def(tile.tileset_uid, &mut self.leftovers)
            && let Some((tileset, sheet)) = self.tilesets.sheet(self.loader, tileset)?
            && let Some(source) = self.leftovers.or_note(within(rect(tile), &sheet))
        {
            let pieces = pieces(def, source, object.size, object.pivot)?;
            let whole = Rect::at(-object.pivot * object.size, object.size);
            let source = match pieces[..] {
                [(source, place)] if place == whole => source,
                _ => {
                    self.count_pieces(pieces.len())?;
                    object.pieces = pieces;
                    source
                }
            };
            object.art = Some(ObjectArt {
                tileset,
                tile: Tile::new(0),
                source: Some(source),
                opacity: def.tile_opacity.clamp(0.0, 1.0),
            });
        }
        Ok(Some(object))
    }

    /// `cell` is the side of the cells that points are counted in.
    pub(super) fn fields(&mut self, fields: &[json::Field], cell: f32) -> Result<Properties> {
        let each = fields.iter().map(|field| {
            let place = format_args!("field `{}`", field.identifier);
            let value = self.inside(place, |this| this.field(&field.kind, &field.value, cell))?;
            Ok((field.identifier.clone(), value))
        });
        each.collect()
    }

    fn field(&mut self, kind: &str, value: &Value, cell: f32) -> Result<Property> {
        if value.is_null() {
            return Ok(Property::Null);
        }
        if let Some(item) = kind
            .strip_prefix("Array<")
            .and_then(|rest| rest.strip_suffix('>'))
        {
            let items = value.as_array().ok_or("expected a list")?.iter();
            return Ok(Property::List(
                items
                    .map(|value| self.field(item, value, cell))
                    .collect::<Result<_>>()?,
            ));
        }
        Ok(match kind.split('.').next().unwrap_or(kind) {
            "Int" => Property::Int(Deserialize::deserialize(value)?),
            "Float" => Property::Float(Deserialize::deserialize(value)?),
            "Bool" => Property::Bool(Deserialize::deserialize(value)?),
            "Color" => Property::Color(Deserialize::deserialize(value)?),
            "String" | "Multilines" | "LocalEnum" | "ExternEnum" => {
                Property::Text(Deserialize::deserialize(value)?)
            }
            "FilePath" => Property::File(self.loader.sibling(String::deserialize(value)?)),
            "EntityRef" => Property::Object(json::Reference::deserialize(value)?.entity_iid),
            "Point" => {
                let json::GridPoint { cx, cy } = Deserialize::deserialize(value)?;
                Property::Point((ivec2(cx, cy).as_vec2() + 0.5) * cell)
            }
            "Tile" => self.tile_field(&Deserialize::deserialize(value)?),
            _ => return Err(format!("unknown type `{kind}`").into()),
        })
    }

    /// Its members are named as a sprite's, so that it can fill one.
    fn tile_field(&mut self, tile: &json::TileRect) -> Property {
        let Some(tileset) = self.tilesets.def(tile.tileset_uid, &mut self.leftovers) else {
            return Property::Null;
        };
        let path = tileset.rel_path.as_ref();
        let sides = [
            ("x", tile.x),
            ("y", tile.y),
            ("width", tile.w),
            ("height", tile.h),
        ];
        let source = sides.map(|(name, side)| (name.to_owned(), Property::Int(side.into())));
        let mut members = Properties::default();
        members.insert(
            "texture",
            path.map_or(Property::Null, |path| {
                Property::File(self.loader.sibling(path))
            }),
        );
        members.insert("source", Property::Class(source.into_iter().collect()));
        Property::Class(members)
    }
}

fn rect(tile: &json::TileRect) -> Rect {
    Rect::new(tile.x.into(), tile.y.into(), tile.w.into(), tile.h.into())
}

/// The parts of `source` that show, each with its place relative to the pivot.
fn pieces(
    def: &json::EntityDef,
    source: Rect,
    size: Vec2,
    pivot: Vec2,
) -> Result<Vec<(Rect, Rect)>> {
    let placed = |size: Vec2| Rect::at(-pivot * size, size);
    let cropped = |part: Vec2| {
        Rect::at(
            source.min() + ((source.size() - part) * pivot).floor(),
            part,
        )
    };
    let (area, ratio) = (placed(size), size / source.size());
    Ok(vec![match def.tile_render_mode {
        TileMode::Stretch => (source, area),
        TileMode::FitInside => (source, placed(source.size() * ratio.min_element())),
        TileMode::Cover => (
            cropped((size / ratio.max_element()).round().max(Vec2::ONE)),
            area,
        ),
        TileMode::FullSizeUncropped => (source, placed(source.size())),
        TileMode::FullSizeCropped => (
            cropped(size.min(source.size())),
            placed(size.min(source.size())),
        ),
        TileMode::Repeat => return repeat(source, area, area.min()),
        TileMode::NineSlice => return nine_slice(&def.nine_slice_borders, source, area),
    }])
}

/// The corners stay as they are, and the sides and the middle repeat.
fn nine_slice(borders: &[u16], source: Rect, area: Rect) -> Result<Vec<(Rect, Rect)>> {
    let &[top, right, bottom, left] = borders else {
        return Err(format!("`nineSliceBorders` has {} numbers, not 4", borders.len()).into());
    };
    let room = source.size().min(area.size());
    let near = vec2(left.into(), top.into()).min(room);
    let far = vec2(right.into(), bottom.into()).min(room - near);
    let slice = |whole: Rect, x: usize, y: usize| {
        let cuts = [
            whole.min(),
            whole.min() + near,
            whole.max() - far,
            whole.max(),
        ];
        Rect::new(
            cuts[x].x,
            cuts[y].y,
            cuts[x + 1].x - cuts[x].x,
            cuts[y + 1].y - cuts[y].y,
        )
    };
    let mut pieces = Vec::new();
    for (x, y) in (0..9).map(|index| (index % 3, index / 3)) {
        let place = slice(area, x, y);
        pieces.extend(repeat(slice(source, x, y), place, place.min())?);
    }
    Ok(pieces)
}
