//! A grid of tiles, as a component.

use crate::geometry::{including, local_point};
use crate::{Grid, Properties, RenderOrder, Tile, Tileset};
use crate::{blocks::Blocks, cells::Cells, edits::Edits, grid::Layout, tiles::Tiles};
use njin_core::{Color, IVec2, Result, Transform, Vec2, ivec2, setters};
use njin_ecs::{Component, bevy_ecs};
use njin_render::Blend;

/// A sparse grid of tiles, drawn at its entity's `Transform`. Cells may be negative.
///
/// If any tile can be solid, the entity is given a `SolidGrid`, which follows edits.
#[derive(Component, Clone)]
#[require(Transform)]
pub struct Tilemap {
    /// Higher layers are drawn on top. Unless it is y-sorted, a map covers the sprites of its layer.
    pub layer: i16,
    /// Multiplies every texel. Its alpha is the opacity.
    pub tint: Color,
    /// How it combines with what is under it.
    pub blend: Blend,
    /// 1 moves with the world, and 0 with the camera. Colliders and conversions ignore it.
    pub parallax: Vec2,
    /// Sorts the map's layer by y, and each row of tiles among that layer's sprites.
    pub y_sort: bool,
    /// Whether it is drawn. A hidden map is still solid.
    pub visible: bool,
    pub(crate) parallax_origin: Vec2,
    /// Whether animations stay on their first frame, and nothing is solid.
    pub(crate) picture_only: bool,
    pub(crate) tiles: Tiles,
    pub(crate) blocks: Blocks,
    pub(crate) edits: Edits,
}

impl Tilemap {
    /// The furthest that a cell may be from (0, 0), on either axis.
    pub const MAX_CELL: i32 = crate::cells::MAX_CELL;
    /// The most cells in one [`fill`](Self::fill), counted in the whole chunks of 32×32 that it
    /// touches. They take 256 MiB.
    pub const MAX_FILL: u64 = crate::document::MAX_CELLS;

    /// An empty orthogonal map on layer -1, whose cells are `cell_size` pixels.
    pub fn new(tileset: Tileset, cell_size: Vec2) -> Self {
        Self {
            layer: -1,
            tint: Color::WHITE,
            blend: Blend::Alpha,
            parallax: Vec2::ONE,
            y_sort: false,
            visible: true,
            parallax_origin: Vec2::ZERO,
            picture_only: false,
            tiles: Tiles {
                tileset,
                layout: Layout {
                    grid: Grid::Orthogonal,
                    size: cell_size,
                },
                order: RenderOrder::default(),
                all_solid: false,
                one_way: false,
                extent: None,
                cells: Cells::default(),
                loose: Default::default(),
            },
            blocks: Blocks::default(),
            edits: Edits::default(),
        }
    }

    /// Fills cells from (0, 0), one for each character and a row for each line. `legend` gives the
    /// tile of a character; a space or a dot is otherwise empty, and anything else is an error.
    ///
    /// A line break at the very start, and the indentation that all rows share, are left out.
    pub fn text<T: Into<Tile> + Copy>(mut self, text: &str, legend: &[(char, T)]) -> Result<Self> {
        let skipped = usize::from(text.starts_with(['\n', '\r']));
        let lines = || text.lines().enumerate().skip(skipped);
        let indents = lines().filter_map(|(_, line)| line.find(|c| c != ' ' && c != '\t'));
        let indent = indents.min().unwrap_or(usize::MAX);
        for (y, (number, line)) in (0..).zip(lines()) {
            for (x, (column, symbol)) in (0..).zip(line.chars().enumerate().skip(indent)) {
                self.tiles.extent = Some(including(self.tiles.extent, ivec2(x, y)));
                match legend.iter().find(|(known, _)| *known == symbol) {
                    Some((_, tile)) => _ = self.set(ivec2(x, y), *tile),
                    None if matches!(symbol, ' ' | '.') => {}
                    None => {
                        let (line, column) = (number + 1, column + 1);
                        return Err(format!(
                            "line {line}, column {column}: {symbol:?} is not in the legend"
                        )
                        .into());
                    }
                }
            }
        }
        Ok(self)
    }

    setters! {
        layer: i16,
        tint: Color,
        blend: Blend,
        parallax: Vec2,
        y_sort: bool,
        visible: bool,
    }

    /// Sets how the cells are laid out.
    #[must_use]
    pub fn grid(mut self, grid: Grid) -> Self {
        self.change_all().layout.grid = grid;
        self
    }

    /// Sets which of two overlapping tiles is on top.
    #[must_use]
    pub fn render_order(mut self, order: RenderOrder) -> Self {
        self.change_all().order = order;
        self
    }

    /// Makes every tile solid. Those with a collider of their own keep it.
    #[must_use]
    pub fn solid(mut self, solid: bool) -> Self {
        self.set_solid(solid);
        self
    }

    /// Like [`solid`](Self::solid), for a map that has been spawned.
    pub fn set_solid(&mut self, solid: bool) {
        if std::mem::replace(&mut self.tiles.all_solid, solid) != solid {
            self.edits = Edits::default();
        }
    }

    /// What its tiles look like and mean.
    pub fn tileset(&self) -> &Tileset {
        &self.tiles.tileset
    }

    /// Keeps the cells, and changes what they look like and mean.
    pub fn set_tileset(&mut self, tileset: Tileset) {
        self.change_all().tileset = tileset;
    }

    /// In pixels.
    pub fn cell_size(&self) -> Vec2 {
        self.tiles.layout.size
    }

    /// The tile in a cell.
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.tiles.cells.get(cell)
    }

    /// The properties of the tile in a cell; none if it is empty.
    pub fn properties(&self, cell: IVec2) -> &Properties {
        self.tileset()
            .properties(self.get(cell).map_or(u32::MAX, Tile::id))
    }

    /// Puts a [`Tile`] or a tile's id in a cell, and returns what was there. An id that the tileset
    /// lacks draws nothing, and a cell past [`MAX_CELL`](Self::MAX_CELL) stays empty.
    pub fn set(&mut self, cell: IVec2, tile: impl Into<Tile>) -> Option<Tile> {
        self.put(cell, Some(tile.into()))
    }

    /// Empties a cell, and returns what was there. LDtk's stacked and automatic tiles there go too.
    pub fn remove(&mut self, cell: IVec2) -> Option<Tile> {
        self.tiles.remove_loose(cell, |index| {
            self.blocks.touch_loose(index);
            self.edits.note(cell);
        });
        self.put(cell, None)
    }

    /// Puts one tile in every cell from `first` to `last`, both included.
    ///
    /// # Panics
    /// If that is more than [`MAX_FILL`](Self::MAX_FILL) cells; see [`try_fill`](Self::try_fill).
    #[track_caller]
    pub fn fill(&mut self, first: IVec2, last: IVec2, tile: impl Into<Tile>) {
        self.try_fill(first, last, tile).unwrap();
    }

    /// Like [`fill`](Self::fill), but an area over the limit is an error, and changes nothing.
    pub fn try_fill(&mut self, first: IVec2, last: IVec2, tile: impl Into<Tile>) -> Result {
        let (tile, limit) = (tile.into(), IVec2::splat(Self::MAX_CELL));
        let (min, max) = (first.min(last).max(-limit), first.max(last).min(limit));
        if min.cmpgt(max).any() {
            return Ok(());
        }
        if Cells::stored_for(min, max) > Self::MAX_FILL {
            let most = Self::MAX_FILL;
            return Err(
                format!("a fill from {first} to {last} is over the limit of {most} cells").into(),
            );
        }
        for y in min.y..=max.y {
            for x in min.x..=max.x {
                self.put(ivec2(x, y), Some(tile));
            }
        }
        Ok(())
    }

    /// Empties every cell.
    pub fn clear(&mut self) {
        let tiles = self.change_all();
        (tiles.cells, tiles.loose) = Default::default();
    }

    /// Every cell that holds a tile, in an order that depends only on which cells those are.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.tiles.cells.iter()
    }

    /// The cell at a point of the world, for a map that is at `at`. For a level's layer, that is
    /// `ctx.world.global_transform(layer)`.
    pub fn world_to_cell(&self, at: Transform, point: Vec2) -> IVec2 {
        self.tiles.layout.cell_at(local_point(at, point))
    }

    /// The centre of a cell in the world, for a map that is at `at`.
    pub fn cell_to_world(&self, at: Transform, cell: IVec2) -> Vec2 {
        at.apply(self.tiles.layout.center(cell))
    }

    fn put(&mut self, cell: IVec2, tile: Option<Tile>) -> Option<Tile> {
        if cell.x.unsigned_abs().max(cell.y.unsigned_abs()) > Self::MAX_CELL as u32 {
            return None;
        }
        let old = self.tiles.cells.set(cell, tile);
        if old != tile {
            self.blocks.touch(self.tiles.layout, cell);
            self.edits.note(cell);
        }
        old
    }

    fn change_all(&mut self) -> &mut Tiles {
        (self.blocks, self.edits) = Default::default();
        &mut self.tiles
    }
}
