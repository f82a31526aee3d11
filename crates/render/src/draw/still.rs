//! Large tables of sprites that seldom change, of which only those near the view are visited.

use super::{Draw, Space};
use crate::{Sprite, instance::Instance, textures::Textures};
use njin_core::{Rect, Transform, Vec2, jobs};
use std::borrow::Borrow;

/// Bounds are counted in cells of this share of the view's width when they were first worked out.
const CELLS_ACROSS: f32 = 64.0;
/// How far the copied sprites reach past the view, as a share of its width.
const MARGIN: f32 = 1.0 / 12.0;
/// If more than this many join them in one frame, they are all looked for again.
const MAX_JOINING: usize = 32;

/// What [`Draw::still_sprite_table`] remembers of one table: 8 bytes for each row, and a copy of the
/// sprites near the view.
#[derive(Default)]
pub struct StillSprites {
    cells_per_unit: f32,
    layout_version: u64,
    bounds: Vec<Bounds>,
    /// How many of `bounds` are not `Bounds::NONE`.
    drawable: usize,
    /// All that overlaps it is in `near`, unless `is_crowded`.
    area: Option<Rect>,
    /// Whether so many are near that copying them would gain nothing.
    is_crowded: bool,
    /// In order.
    near_rows: Vec<u32>,
    near: Vec<(Transform, Sprite, u64)>,
}

/// The least cell on each axis, and the complement of the greatest. All four then compare one way.
#[derive(Clone, Copy, PartialEq)]
struct Bounds([i16; 4]);

impl Bounds {
    const NONE: Self = Self([i16::MAX; 4]);

    /// The casts saturate, and keep the order of places.
    #[inline]
    fn new(first: Vec2, second: Vec2, scale: f32) -> Self {
        let [a, b] = [first, second].map(|corner| (corner * scale).to_array().map(|it| it as i16));
        Self([a[0], a[1], !b[0], !b[1]])
    }

    #[inline]
    fn of_sprite(at: &Transform, sprite: &Sprite, textures: &Textures, scale: f32) -> Self {
        let (true, Some(region)) = (sprite.visible, textures.region(sprite.texture)) else {
            return Self::NONE;
        };
        let instance = Instance::sprite(at, sprite, region);
        let (centre, reach) = (Vec2::from(instance.position), instance.reach());
        Self::new(centre - reach, centre + reach, scale)
    }

    /// Whether it overlaps the area whose corners, the greater first, made `limits`.
    #[inline]
    fn is_within(self, limits: Self) -> bool {
        (0..4).fold(true, |all, side| all & (self.0[side] <= limits.0[side]))
    }
}

impl StillSprites {
    fn limits(&self, area: Rect) -> Bounds {
        Bounds::new(area.max(), area.min(), self.cells_per_unit)
    }

    fn measure_all(&mut self, rows: usize, bounds_of: impl Fn(usize) -> Bounds + Sync) {
        self.bounds.resize(rows, Bounds::NONE);
        let parts = self.bounds.chunks_mut(jobs::ROWS_PER_JOB).enumerate();
        jobs::run(rows, parts, |(part, bounds)| {
            let rows = (part * jobs::ROWS_PER_JOB..).zip(bounds);
            rows.for_each(|(row, bounds)| *bounds = bounds_of(row));
        });
        self.drawable = self.bounds.iter().filter(|it| **it != Bounds::NONE).count();
        self.area = None;
    }

    fn resize(&mut self, rows: usize) {
        let gone = self.bounds.get(rows..).unwrap_or_default().iter();
        self.drawable -= gone.filter(|it| **it != Bounds::NONE).count();
        self.bounds.resize(rows, Bounds::NONE);
        let kept = self.near_rows.partition_point(|&row| (row as usize) < rows);
        self.near_rows.truncate(kept);
        self.near.truncate(kept);
    }

    /// Returns whether the row has joined the near ones.
    fn update(&mut self, row: u32, bounds: Bounds, copy: (Transform, Sprite, u64)) -> bool {
        let old = std::mem::replace(&mut self.bounds[row as usize], bounds);
        self.drawable += usize::from(bounds != Bounds::NONE);
        self.drawable -= usize::from(old != Bounds::NONE);
        let Some(area) = self.area.filter(|_| !self.is_crowded) else {
            return false;
        };
        match self.near_rows.binary_search(&row) {
            Ok(place) => self.near[place] = copy,
            Err(place) if bounds.is_within(self.limits(area)) => {
                self.near_rows.insert(place, row);
                self.near.insert(place, copy);
                return true;
            }
            Err(_) => {}
        }
        false
    }

    fn covers(&self, seen: Rect) -> bool {
        self.area.is_some_and(|area| {
            let holds = area.min().cmple(seen.min()) & area.max().cmpge(seen.max());
            holds.all() && area.width < 2.0 * seen.width
        })
    }

    fn find_near(&mut self, seen: Rect) {
        const STRIDE: usize = 16;
        let area = *self.area.insert(seen.grown(seen.width * MARGIN));
        let limits = self.limits(area);
        self.near_rows.clear();
        self.near.clear();
        for (first, part) in (0..).step_by(STRIDE).zip(self.bounds.chunks(STRIDE)) {
            // Most hold none, which vector instructions can tell.
            if (part.iter()).fold(false, |any, bounds| any | bounds.is_within(limits)) {
                let near = (first..).zip(part).filter(|(_, it)| it.is_within(limits));
                self.near_rows.extend(near.map(|(row, _)| row));
            }
        }
        self.is_crowded = self.near_rows.len() > self.bounds.len() / 4;
        if self.is_crowded {
            (self.near_rows, self.near) = Default::default();
        }
    }
}

impl Draw {
    /// Draws what [`sprite_table`](Self::sprite_table) would, but costs almost nothing for rows that are
    /// out of view and have not changed. Keep one [`StillSprites`] for each table.
    ///
    /// `changed` lists the rows that differ from the last call, or are new since. It is not read in the
    /// first call.
    ///
    /// # Panics
    /// If it lists a row past `rows`.
    pub fn still_sprite_table<S: Borrow<Sprite>>(
        &mut self,
        still: &mut StillSprites,
        changed: &[u32],
        rows: usize,
        row: impl Fn(usize) -> (Transform, S, u64) + Copy + Sync,
    ) {
        if cfg!(not(feature = "gpu")) {
            return;
        }
        let (seen, store) = (self.visible(), self.graphics.lock());
        let (textures, version) = (&store.textures, store.textures.layout_version);
        let is_new = still.bounds.is_empty() || still.layout_version != version;
        if is_new {
            (still.cells_per_unit, still.layout_version) = (CELLS_ACROSS / seen.width, version);
        }
        let scale = still.cells_per_unit;
        let bounds_of = |index| {
            let (at, sprite, _) = row(index);
            Bounds::of_sprite(&at, sprite.borrow(), textures, scale)
        };
        let copy = |index: u32| {
            let (at, sprite, sequence) = row(index as usize);
            (at, *sprite.borrow(), sequence)
        };
        if is_new {
            still.measure_all(rows, bounds_of);
        } else {
            still.resize(rows);
            let mut joined = 0;
            for &index in changed {
                joined += usize::from(still.update(index, bounds_of(index as usize), copy(index)));
                still.area.take_if(|_| joined > MAX_JOINING);
            }
        }
        drop(store);
        if !still.covers(seen) {
            still.find_near(seen);
            still.near.extend(still.near_rows.iter().copied().map(copy));
        }
        match still.is_crowded {
            true => self.sprite_table(rows, row),
            false => self.draw_near(still),
        }
    }

    fn draw_near(&mut self, still: &StillSprites) {
        let counted = |draw: &mut Self| {
            let list = draw.frame.list(Space::World);
            list.len() + list.culled()
        };
        let (before, near) = (counted(self), &still.near[..]);
        self.sprite_table(near.len(), |row| (near[row].0, &near[row].1, near[row].2));
        let visited = counted(self) - before;
        self.frame.culled_calls += still.drawable.saturating_sub(visited);
    }
}
