//! Serde for [`SolidGrid`], which lists each distinct solid once.

use super::{Solid, SolidGrid, SolidPolygon};
use njin_core::{Vec2, ivec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Serialize, Deserialize)]
struct Form {
    cell_size: Vec2,
    solids: Vec<SolidForm>,
    /// The x, y and place in `solids` of each cell in turn.
    cells: Vec<i32>,
    #[serde(default)]
    areas: Vec<[Vec2; 4]>,
    #[serde(default)]
    tile_outline: Vec<Vec2>,
}

#[derive(Serialize, Deserialize)]
enum SolidForm {
    Empty,
    Full,
    OneWay,
    /// The corners of each, and whether it is one-way and see-through.
    Polygons(Vec<(Vec<Vec2>, bool, bool)>),
    SeeThrough,
}

impl Serialize for SolidGrid {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (mut solids, mut cells) = (Vec::new(), Vec::new());
        let mut places = std::collections::BTreeMap::new();
        for (cell, solid) in self.cells() {
            let place = *places.entry(super::fingerprint(solid)).or_insert_with(|| {
                solids.push(match solid {
                    Solid::Empty => SolidForm::Empty,
                    Solid::Full => SolidForm::Full,
                    Solid::SeeThrough => SolidForm::SeeThrough,
                    Solid::OneWay => SolidForm::OneWay,
                    Solid::Polygons(all) => SolidForm::Polygons(
                        (all.iter()
                            .map(|it| (it.points.clone(), it.one_way, it.see_through)))
                        .collect(),
                    ),
                });
                solids.len() as i32 - 1
            });
            cells.extend([cell.x, cell.y, place]);
        }
        let cell_size = self.cell_size();
        Form {
            cell_size,
            solids,
            cells,
            areas: self.areas.clone(),
            tile_outline: self.tile_outline.clone(),
        }
        .serialize(to)
    }
}

impl<'de> Deserialize<'de> for SolidGrid {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let form = Form::deserialize(from)?;
        let polygon = |(points, one_way, see_through)| SolidPolygon {
            points,
            one_way,
            see_through,
        };
        let solids = form.solids.into_iter().map(|solid| match solid {
            SolidForm::Empty => Solid::Empty,
            SolidForm::Full => Solid::Full,
            SolidForm::SeeThrough => Solid::SeeThrough,
            SolidForm::OneWay => Solid::OneWay,
            SolidForm::Polygons(all) => Solid::polygons(all.into_iter().map(polygon)),
        });
        let solids: Vec<_> = solids.collect();
        let mut grid = Self::new(form.cell_size);
        grid.set_areas(form.areas);
        grid.set_tile_outline(&form.tile_outline);
        for &[x, y, place] in form.cells.as_chunks().0 {
            let solid = solids.get(place as usize).cloned();
            let solid = solid.ok_or_else(|| de::Error::custom("a cell's solid is not listed"))?;
            grid.set(ivec2(x, y), solid);
        }
        Ok(grid)
    }
}
