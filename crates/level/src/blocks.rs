//! The batches that a tilemap is drawn from: built when they come into view, and freed after `FRAMES_KEPT` frames out of it.

use crate::document::LooseTile;
use crate::geometry::{corners, including};
use crate::overview::{self, Overview};
use crate::view::{Place, Sight, sights};
use crate::{
    Grid, RenderOrder, Tile, cells::MAX_CELL, grid::Layout, tiles::Tiles, tileset::TilePose,
};
use njin_core::{Color, IVec2, Rect, Transform, Vec2, ivec2};
use njin_render::{Batch, Blend, Draw, Graphics, Sprite};
use rustc_hash::FxHashMap;
use std::time::Duration;

/// The size of a block in cells, where tiles cannot overlap.
const SQUARE: IVec2 = ivec2(32, 32);
/// Where tiles can overlap or are sorted by y, blocks of one row keep the drawing order exact.
const STRIP: IVec2 = ivec2(64, 1);
const LOOSE_PER_BATCH: usize = 256;
pub(crate) const FRAMES_KEPT: u64 = 300;

/// Frees its batch when dropped.
struct OwnedBatch(Graphics, Batch);

impl Drop for OwnedBatch {
    fn drop(&mut self) {
        self.0.remove_batch(self.1);
    }
}

#[derive(Default)]
struct Block {
    batch: Option<OwnedBatch>,
    /// The game time at which it must be rebuilt. An edit sets this to zero.
    expires: Duration,
    last_seen: u64,
}

struct LooseRun {
    bounds: Rect,
    tiles: Vec<usize>,
    batch: Option<OwnedBatch>,
}

/// Empty until the map is first drawn, and in a clone.
#[derive(Default)]
pub(crate) struct Blocks(Option<Box<Cache>>);

impl Clone for Blocks {
    fn clone(&self) -> Self {
        Self(None)
    }
}

struct Cache {
    y_sort: bool,
    /// The size of a block, in the slots of [`Layout::slot`].
    shape: IVec2,
    reach: Rect,
    /// The first and the last cell of a box around all the tiles.
    extent: Option<(IVec2, IVec2)>,
    blocks: FxHashMap<IVec2, Block>,
    loose: Option<Vec<LooseRun>>,
    /// The loose tiles that have been removed since the last frame.
    removed: Vec<usize>,
    overview: Overview,
    frame: u64,
}

/// Kept between frames, so that drawing does not allocate.
#[derive(Default)]
pub(crate) struct Scratch {
    sights: Vec<Sight>,
    seen: Vec<Rect>,
    wanted: Vec<IVec2>,
    sprites: Vec<(Transform, Sprite)>,
}

impl Blocks {
    pub(crate) fn touch(&mut self, layout: Layout, cell: IVec2) {
        let Some(cache) = &mut self.0 else { return };
        cache.extent = Some(including(cache.extent, cell));
        cache.overview.touch(layout, cell);
        if let Some(block) = cache
            .blocks
            .get_mut(&layout.slot(cell).div_euclid(cache.shape))
        {
            block.expires = Duration::ZERO;
        }
    }

    /// Frees the blocks that have long been unseen.
    pub(crate) fn end_frame(&mut self) {
        if let Some(Cache {
            blocks,
            overview,
            frame,
            ..
        }) = self.0.as_deref_mut()
        {
            blocks.retain(|_, block| *frame - block.last_seen < FRAMES_KEPT);
            overview.end_frame(*frame);
            *frame += 1;
        }
    }

    pub(crate) fn touch_loose(&mut self, index: usize) {
        if let Some(cache) = &mut self.0 {
            cache.removed.push(index);
        }
    }

    pub(crate) fn draw(
        &mut self,
        tiles: &Tiles,
        draw: &mut Draw,
        style: &Style,
        now: Duration,
        scratch: &mut Scratch,
    ) {
        self.0.take_if(|cache| cache.y_sort != style.y_sort);
        let cache = (self.0).get_or_insert_with(|| Box::new(Cache::new(tiles, style.y_sort)));
        let mut sights_now = std::mem::take(&mut scratch.sights);
        sights_now.extend(sights(draw, style.layer, style.place));
        let is_far = |sight: &Sight| overview::is_needed(tiles, *sight);
        if sights_now.iter().any(is_far) {
            for sight in &sights_now {
                let place = Place {
                    view: Some(sight.view),
                    ..style.place
                };
                let style = &Style { place, ..*style };
                scratch.see([sight]);
                match is_far(sight) {
                    true => (cache.overview).draw(tiles, draw, style, *sight, cache.frame),
                    false => cache.draw_blocks(tiles, draw, style, now, scratch),
                }
            }
            scratch.see(&sights_now);
        } else {
            scratch.see(&sights_now);
            cache.draw_blocks(tiles, draw, style, now, scratch);
        }
        cache.draw_loose(tiles, draw, style, scratch);
        sights_now.clear();
        scratch.sights = sights_now;
    }
}

impl Scratch {
    fn see<'a>(&mut self, sights: impl IntoIterator<Item = &'a Sight>) {
        self.seen.clear();
        self.seen.extend(sights.into_iter().map(|it| it.area));
    }
}

pub(crate) struct Style {
    pub(crate) place: Place,
    pub(crate) tint: Color,
    pub(crate) blend: Blend,
    pub(crate) layer: i16,
    pub(crate) y_sort: bool,
}

impl Style {
    /// Every batch of a map has the same transform, so their edges meet exactly.
    fn draw(&self, draw: &mut Draw, owned: &OwnedBatch, sort_point: Vec2) {
        let at = self.place.at;
        let below = if self.y_sort {
            at.apply(sort_point).y - at.position.y
        } else {
            0.0
        };
        let call = draw
            .batch(owned.1, at)
            .color(self.tint)
            .blend(self.blend)
            .layer(self.layer)
            .y_offset(below);
        self.place.restrict(call);
    }
}

fn upload(
    batch: &mut Option<OwnedBatch>,
    graphics: &Graphics,
    sprites: &mut Vec<(Transform, Sprite)>,
) {
    if sprites.is_empty() {
        *batch = None;
    } else if batch.as_ref().is_none_or(|owned| {
        graphics
            .replace_batch(owned.1, sprites.iter().copied())
            .is_err()
    }) {
        *batch = Some(OwnedBatch(
            graphics.clone(),
            graphics.add_batch(sprites.iter().copied()),
        ));
    }
    sprites.clear();
}

fn union(a: (IVec2, IVec2), b: (IVec2, IVec2)) -> (IVec2, IVec2) {
    (a.0.min(b.0), a.1.max(b.1))
}

impl Cache {
    fn new(tiles: &Tiles, y_sort: bool) -> Self {
        let (layout, reach) = (tiles.layout, tiles.tileset.reach(tiles.layout));
        let shape = match layout.grid {
            Grid::Oblique(skew) if y_sort && skew.y != 0.0 => IVec2::ONE,
            Grid::Orthogonal if !y_sort && reach.size() == layout.size => SQUARE,
            _ => STRIP,
        };
        let extent = tiles.cells.areas().reduce(union);
        Self {
            y_sort,
            shape,
            reach,
            extent,
            blocks: FxHashMap::default(),
            loose: None,
            removed: Vec::new(),
            overview: Overview::default(),
            frame: 0,
        }
    }

    fn draw_blocks(
        &mut self,
        tiles: &Tiles,
        draw: &mut Draw,
        style: &Style,
        now: Duration,
        scratch: &mut Scratch,
    ) {
        self.choose_blocks(tiles, scratch);
        for &key in &scratch.wanted {
            let (block, first) = (self.blocks.entry(key).or_default(), key * self.shape);
            block.last_seen = self.frame;
            if block.expires <= now {
                block.expires = tiles.add_sprites(first, self.shape, now, &mut scratch.sprites);
                upload(&mut block.batch, draw.graphics(), &mut scratch.sprites);
            }
            if let Some(owned) = &block.batch {
                style.draw(draw, owned, tiles.sort_point(first));
            }
        }
    }

    fn draw_loose(&mut self, tiles: &Tiles, draw: &mut Draw, style: &Style, scratch: &mut Scratch) {
        self.removed.sort_unstable();
        let is_removed = |index: &usize| self.removed.binary_search(index).is_ok();
        for run in (self.loose).get_or_insert_with(|| tiles.loose_runs(style.y_sort)) {
            if !self.removed.is_empty() && run.tiles.iter().any(is_removed) {
                run.batch = None;
            }
            if scratch.seen.iter().any(|seen| seen.overlaps(run.bounds)) {
                if run.batch.is_none() {
                    let left = run.tiles.iter().filter_map(|&index| tiles.loose.get(index));
                    scratch.sprites.extend(left.map(loose_sprite));
                    upload(&mut run.batch, draw.graphics(), &mut scratch.sprites);
                }
                if let Some(owned) = &run.batch {
                    style.draw(draw, owned, run.bounds.max());
                }
            }
        }
        self.removed.clear();
    }

    /// Lists the blocks that may show, in drawing order.
    fn choose_blocks(&self, tiles: &Tiles, Scratch { seen, wanted, .. }: &mut Scratch) {
        wanted.clear();
        let Some(extent) = self.extent else { return };
        let layout = tiles.layout;
        // The first and the last block of a box around four cells.
        let span = |cells: [IVec2; 4], slack: i32| {
            let slots = cells.map(|cell| layout.slot(cell));
            let (min, max) = slots
                .iter()
                .fold((slots[0], slots[0]), |all, &one| union(all, (one, one)));
            (
                (min - slack).div_euclid(self.shape),
                (max + slack).div_euclid(self.shape),
            )
        };
        let span_of = |(a, b): (IVec2, IVec2)| span([a, ivec2(a.x, b.y), ivec2(b.x, a.y), b], 1);
        let shared = |a: (IVec2, IVec2), b: (IVec2, IVec2)| (a.0.max(b.0), a.1.min(b.1));
        let mut add = |(min, max): (IVec2, IVec2)| {
            wanted.extend((min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| ivec2(x, y))));
        };
        for area in seen {
            let feet =
                Rect::from_corners(area.min() - self.reach.max(), area.max() - self.reach.min());
            let limit = IVec2::splat(4 * MAX_CELL);
            let cells = corners(feet).map(|corner| layout.cell_at(corner).clamp(-limit, limit));
            let slack = if layout.grid == Grid::Orthogonal {
                1
            } else {
                2
            };
            let (min, max) = shared(span(cells, slack), span_of(extent));
            let count = (max - min + 1).max(IVec2::ZERO).as_vec2().element_product();
            // For a zoomed-out view of a sparse map, visiting the chunks is faster than visiting the view.
            if count > 256.0 * tiles.cells.areas().len() as f32 {
                tiles
                    .cells
                    .areas()
                    .for_each(|chunk| add(shared(span_of(chunk), (min, max))));
            } else {
                add((min, max));
            }
        }
        let direction = tiles.direction();
        wanted.sort_unstable_by_key(|key| (key.y * direction.y, key.x * direction.x));
        wanted.dedup();
    }
}

impl Tiles {
    /// The direction in which columns and rows are drawn.
    fn direction(&self) -> IVec2 {
        match (self.layout.grid, self.order) {
            (Grid::Orthogonal | Grid::Oblique(_), RenderOrder::RightUp) => ivec2(1, -1),
            (Grid::Orthogonal | Grid::Oblique(_), RenderOrder::LeftDown) => ivec2(-1, 1),
            (Grid::Orthogonal | Grid::Oblique(_), RenderOrder::LeftUp) => ivec2(-1, -1),
            _ => IVec2::ONE,
        }
    }

    /// What the tile in a slot is sorted by: the cell's bottom, or its centre where rows interlock.
    fn sort_point(&self, slot: IVec2) -> Vec2 {
        let cell = self.layout.cell_in(slot);
        match self.layout.grid {
            Grid::Orthogonal | Grid::Oblique(_) => self.layout.foot(cell),
            _ => self.layout.center(cell),
        }
    }

    /// Adds the sprites of a block, and returns when an animation next changes one of them.
    fn add_sprites(
        &self,
        first: IVec2,
        shape: IVec2,
        now: Duration,
        sprites: &mut Vec<(Transform, Sprite)>,
    ) -> Duration {
        let (mut expires, direction) = (Duration::MAX, self.direction());
        let start = first + (shape - 1) * (1 - direction) / 2;
        // Neighbours are often alike.
        let mut last = None;
        for step in (0..shape.y).flat_map(|y| (0..shape.x).map(move |x| ivec2(x, y))) {
            let cell = self.layout.cell_in(start + step * direction);
            let Some(tile) = self.cells.get(cell) else {
                continue;
            };
            let drawn = match last {
                Some((same, drawn)) if same == tile => drawn,
                _ => {
                    last.insert((tile, self.sprite_of(tile, now, &mut expires)))
                        .1
                }
            };
            if let Some((mut at, sprite)) = drawn {
                at.position += self.layout.foot(cell);
                sprites.push((at, sprite));
            }
        }
        expires
    }

    pub(crate) fn sprite_of(
        &self,
        tile: Tile,
        now: Duration,
        expires: &mut Duration,
    ) -> Option<(Transform, Sprite)> {
        let (part, id) = self.tileset.part(tile.id())?;
        let (id, until) = part.frame(id, now);
        *expires = until.min(*expires);
        let (picture, source) = part.art(id)?;
        let pose = TilePose::new(part, tile, source.size(), self.layout);
        Some((pose.at, Sprite::new(picture.texture).source(source)))
    }

    fn loose_runs(&self, y_sort: bool) -> Vec<LooseRun> {
        let area = |tile: &LooseTile| Rect::at(tile.position, tile.source.size());
        let row = |area: &Rect| if y_sort { area.max().y } else { 0.0 };
        let mut order: Vec<_> = (self.loose.indexed())
            .map(|(index, it)| (index, area(it)))
            .collect();
        order.sort_by(|a, b| row(&a.1).total_cmp(&row(&b.1)));
        let rows = order.chunk_by(|a, b| row(&a.1) == row(&b.1));
        let runs = rows
            .flat_map(|row| row.chunks(LOOSE_PER_BATCH))
            .map(|tiles| LooseRun {
                bounds: (tiles.iter().map(|it| it.1).reduce(Rect::union)).unwrap_or_default(),
                tiles: tiles.iter().map(|it| it.0).collect(),
                batch: None,
            });
        runs.collect()
    }
}

fn loose_sprite(tile: &LooseTile) -> (Transform, Sprite) {
    let sprite = Sprite::new(tile.picture.texture)
        .source(tile.source)
        .origin(Vec2::ZERO);
    let tint = Color::WHITE.alpha(tile.opacity);
    (
        tile.position.into(),
        sprite.flip_x(tile.flip_x).flip_y(tile.flip_y).tint(tint),
    )
}
