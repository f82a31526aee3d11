//! Finds the large tables whose sprites seldom change, and the rows of them that have.

use njin_core::Transform;
use njin_ecs::bevy_ecs::change_detection::{ContiguousRef, Tick};
use njin_ecs::{Entity, Spawned};
use njin_render::{Draw, Sprite, StillSprites};

/// A smaller table is quicker to draw whole than to keep track of.
pub(super) const FEWEST_ROWS: usize = 8192;
/// So many rows stand for a table. It is quiet in a frame that has changed at most an eighth of them.
const SAMPLES: usize = 64;
/// Longer than the frames between two ticks, when nothing moves either.
const QUIET_FRAMES: u32 = 16;
/// Rows are compared so many at a time, which vector instructions can do.
const STRIDE: usize = 32;

pub(super) struct Table<'a> {
    pub(super) entities: &'a [Entity],
    pub(super) places: ContiguousRef<'a, Transform>,
    pub(super) sprites: ContiguousRef<'a, Sprite>,
    pub(super) ages: &'a [Spawned],
}

/// What is known of the table that had one place among the large ones in the last frame. If another
/// has that place now, all its rows count as changed.
#[derive(Default)]
pub(super) struct Watched {
    quiet_frames: u32,
    /// Each row's entity, while the table is drawn as still.
    entities: Vec<Entity>,
    changed: Vec<u32>,
    sprites: StillSprites,
}

impl Watched {
    /// Returns false, and draws nothing, if the table changes too much. `may_have_moved` is whether
    /// any entity has changed rows since the last frame.
    pub(super) fn draw(&mut self, table: &Table, may_have_moved: bool, draw: &mut Draw) -> bool {
        let rows = table.entities.len();
        let written = [Written::of(&table.places), Written::of(&table.sprites)];
        let samples = (0..SAMPLES).map(|sample| sample * (rows / SAMPLES) + sample);
        let is_written = |row: &usize| written.iter().flatten().any(|it| it.has(*row));
        if samples.filter(is_written).count() > SAMPLES / 8 {
            *self = Self::default();
        }
        if self.quiet_frames < QUIET_FRAMES {
            self.quiet_frames += 1;
            return false;
        }
        self.changed.clear();
        if self.entities.is_empty() {
            self.entities.extend(table.entities);
        } else {
            (written.iter().flatten()).for_each(|it| it.list(&mut self.changed));
            if may_have_moved {
                self.follow_moves(table.entities);
            }
        }
        let (places, sprites, ages) = (&table.places[..], &table.sprites[..], table.ages);
        draw.still_sprite_table(&mut self.sprites, &self.changed, rows, move |row| {
            (places[row], &sprites[row], ages[row].order())
        });
        true
    }

    fn follow_moves(&mut self, now: &[Entity]) {
        self.entities.resize(now.len(), Entity::PLACEHOLDER);
        let parts = self.entities.chunks_mut(STRIDE).zip(now.chunks(STRIDE));
        for (first, (old, new)) in (0..).step_by(STRIDE).zip(parts) {
            let pairs = || old.iter().zip(new);
            if pairs().fold(0, |all, (old, new)| all | old.to_bits() ^ new.to_bits()) != 0 {
                let moved = (first..).zip(pairs()).filter(|(_, (old, new))| old != new);
                self.changed.extend(moved.map(|(row, _)| row));
                old.copy_from_slice(new);
            }
        }
    }
}

/// The change ticks of a column that has been written to since the last frame.
struct Written<'a> {
    ticks: &'a [Tick],
    now: u32,
    since: u32,
}

impl<'a> Written<'a> {
    fn of<T: Clone>(column: &ContiguousRef<'a, T>) -> Option<Self> {
        let (_, ticks) = ContiguousRef::split(column.clone());
        let now = column.this_run_tick().get();
        (ticks.summary_tick_is_changed() != Some(false)).then(|| Self {
            ticks: column.changed_ticks_slice(),
            since: now.wrapping_sub(column.last_run_tick().get()),
            now,
        })
    }

    #[inline]
    fn is_new(&self, tick: &Tick) -> bool {
        self.now.wrapping_sub(tick.get()) < self.since
    }

    fn has(&self, row: usize) -> bool {
        self.is_new(&self.ticks[row])
    }

    fn list(&self, rows: &mut Vec<u32>) {
        for (first, part) in (0..).step_by(STRIDE).zip(self.ticks.chunks(STRIDE)) {
            if part.iter().fold(false, |any, tick| any | self.is_new(tick)) {
                let written = (first..).zip(part).filter(|(_, tick)| self.is_new(tick));
                rows.extend(written.map(|(row, _)| row));
            }
        }
    }
}
