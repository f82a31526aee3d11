//! Where a map's cells and objects are, for each orientation.

use super::model::{Axis, Map, Orientation, Parity};
use crate::{Grid, Stagger, document::MAX_TILE_SIDE, grid::Layout};
use njin_core::{
    IVec2, Rect, Result, Vec2,
    glam::{Affine2, Mat2},
    ivec2, uvec2, vec2,
};

#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub layout: Layout,
    /// Where the grid has its origin.
    pub origin: Vec2,
    /// From the coordinates of objects to pixels.
    pub objects: Affine2,
}

impl Projection {
    pub(super) fn of(map: &Map) -> Result<Self> {
        let size = tile_size(map.tilewidth, map.tileheight)?;
        let stagger = match (map.staggeraxis, map.staggerindex) {
            (Axis::Y, Parity::Odd) => Stagger::OddRows,
            (Axis::Y, Parity::Even) => Stagger::EvenRows,
            (Axis::X, Parity::Odd) => Stagger::OddColumns,
            (Axis::X, Parity::Even) => Stagger::EvenColumns,
        };
        let skew = ivec2(map.skewx, map.skewy).as_vec2();
        if skew.abs().max_element().max(map.hexsidelength as f32) > MAX_TILE_SIDE as f32 {
            return Err(
                format!("the skew or the hexagon's side is over {MAX_TILE_SIDE} pixels").into(),
            );
        }
        let (mut origin, mut objects) = (Vec2::ZERO, Affine2::IDENTITY);
        let grid = match map.orientation {
            Orientation::Orthogonal => Grid::Orthogonal,
            Orientation::Staggered => Grid::Staggered(stagger),
            Orientation::Hexagonal => Grid::Hexagonal(stagger, map.hexsidelength as f32),
            Orientation::Isometric => {
                objects = isometric(size, map.height);
                origin.x = objects.translation.x - size.x / 2.0;
                Grid::Isometric
            }
            Orientation::Oblique => {
                objects.matrix2 =
                    Mat2::from_cols(vec2(1.0, skew.y / size.x), vec2(skew.x / size.y, 1.0));
                Grid::Oblique(skew)
            }
        };
        Ok(Self {
            layout: Layout { grid, size },
            origin,
            objects,
        })
    }

    /// The box around the cells from `first` to `last`.
    pub(super) fn bounds(self, first: IVec2, last: IVec2) -> Rect {
        // On a staggered grid the outermost cell may be the one beside the corner.
        let edges = [first, (first + 1).min(last), (last - 1).max(first), last];
        let feet = edges
            .iter()
            .flat_map(|x| edges.map(|y| self.layout.foot(ivec2(x.x, y.y))));
        let outline = self.layout.outline();
        let corners = feet.flat_map(|foot| outline.iter().map(move |corner| foot + *corner));
        let (min, max) = corners.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| {
            (min.min(at), max.max(at))
        });
        Rect::from_corners((min + self.origin).floor(), (max + self.origin).floor())
    }
}

/// Tiled measures both axes of an isometric map in cell heights, from its top corner.
pub(super) fn isometric(cell: Vec2, rows: u32) -> Affine2 {
    let across = cell.x / cell.y / 2.0;
    let top = vec2((rows as f32 * cell.x / 2.0).floor(), 0.0);
    Affine2::from_cols(vec2(across, 0.5), vec2(-across, 0.5), top)
}

pub(super) fn tile_size(width: u32, height: u32) -> Result<Vec2> {
    match [width, height]
        .iter()
        .all(|side| (1..=MAX_TILE_SIDE).contains(side))
    {
        true => Ok(uvec2(width, height).as_vec2()),
        false => Err(format!(
            "tiles are {width}x{height} pixels, but a side must be from 1 to {MAX_TILE_SIDE}"
        )
        .into()),
    }
}
