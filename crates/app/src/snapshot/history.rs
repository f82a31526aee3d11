//! The snapshots of the last so many seconds, to rewind through.

use crate::{Snapshot, game::Game};
use njin_core::{Error, Result, Time};
use std::{collections::VecDeque, rc::Rc};

/// A game with larger snapshots gets one only every few ticks, so that copying stays cheap.
const BYTES_A_TICK: usize = 512 << 10;

/// The recent past of the game, as `ctx.history`. It keeps a snapshot of each frame that ran a tick,
/// unless the scene is changing or covered.
///
/// Going back takes effect at the start of the next frame. It leaves the input, real time, the pause
/// and the time scale as they are. The first tick that is played from there drops what came later.
///
/// ```
/// # use njin_app::{App, Config};
/// # let mut game = App::new(Config::new("doc")).headless()?;
/// game.context().history.set_seconds(10.0);
/// game.steps(90)?;
/// game.context().history.seek(30);
/// game.step()?;
/// assert_eq!(game.context().time.tick(), 31);
/// # Ok::<(), njin_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct History {
    seconds: f32,
    max_snapshots: usize,
    max_bytes: usize,
    /// Oldest first.
    snapshots: VecDeque<Rc<Snapshot>>,
    /// The one that was last taken or restored, or that is about to be.
    place: usize,
    is_seeking: bool,
    /// No snapshot is taken before this tick.
    next_tick: u64,
    error: Option<Rc<Error>>,
}

impl Default for History {
    fn default() -> Self {
        Self {
            seconds: 0.0,
            max_snapshots: 600,
            max_bytes: 128 << 20,
            snapshots: VecDeque::new(),
            place: 0,
            is_seeking: false,
            next_tick: 0,
            error: None,
        }
    }
}

impl History {
    /// Sets how much game time is kept. With 0, as at first, nothing is.
    pub fn set_seconds(&mut self, seconds: f32) {
        self.seconds = seconds.max(0.0);
        if self.seconds == 0.0 {
            self.clear();
        }
    }

    /// How much game time is kept.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Sets how many snapshots may be kept, and about how many bytes they may take;
    /// 600 and 128 MiB at first. Past either, the older ones are thinned out. Two are always kept.
    pub fn set_budget(&mut self, snapshots: usize, bytes: usize) {
        (self.max_snapshots, self.max_bytes) = (snapshots, bytes);
    }

    /// Forgets the past, so that the game cannot go back beyond this frame.
    pub fn clear(&mut self) {
        self.snapshots.clear();
        (self.place, self.is_seeking, self.next_tick, self.error) = (0, false, 0, None);
    }

    /// The ticks that the game can go to, oldest first.
    pub fn ticks(&self) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        self.snapshots.iter().map(|snapshot| snapshot.tick())
    }

    /// Goes to the last snapshot at or before `tick`, or else to the oldest.
    pub fn seek(&mut self, tick: u64) {
        let after = self.snapshots.partition_point(|it| it.tick() <= tick);
        self.go_to(after.saturating_sub(1));
    }

    /// Goes one snapshot back, or stays at the oldest.
    pub fn step_back(&mut self) {
        self.go_to(self.place.saturating_sub(1));
    }

    /// Goes one snapshot forward, and returns whether there was one.
    pub fn step_forward(&mut self) -> bool {
        let has_next = self.place + 1 < self.snapshots.len();
        if has_next {
            self.go_to(self.place + 1);
        }
        has_next
    }

    /// Why the last snapshot could not be taken, if so.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_deref()
    }

    fn go_to(&mut self, place: usize) {
        (self.place, self.is_seeking) = (place, !self.snapshots.is_empty());
    }

    fn add(&mut self, snapshot: Snapshot, time: &Time) {
        self.next_tick = time.tick() + 1 + (snapshot.bytes() / BYTES_A_TICK) as u64;
        self.snapshots.push_back(Rc::new(snapshot));
        let start = self.first_tick(time);
        while self.snapshots.get(1).is_some_and(|it| it.tick() <= start) {
            self.snapshots.pop_front();
        }
        let mut bytes: usize = self.snapshots.iter().map(|it| it.bytes()).sum();
        while self.snapshots.len() > self.max_snapshots.max(2)
            || self.snapshots.len() > 2 && bytes > self.max_bytes
        {
            let removed = self.snapshots.remove(self.least_missed(time.tick()));
            bytes -= removed.map_or(0, |it| it.bytes());
        }
        (self.place, self.error) = (self.snapshots.len() - 1, None);
    }

    fn fail(&mut self, error: Error, time: &Time) {
        let start = self.first_tick(time);
        self.snapshots.retain(|it| it.tick() >= start);
        self.place = self.snapshots.len().saturating_sub(1);
        self.error = Some(error.into());
    }

    fn first_tick(&self, time: &Time) -> u64 {
        let span = (self.seconds / time.fixed_delta()).round() as u64;
        time.tick().saturating_sub(span)
    }

    /// The snapshot that leaves the smallest gap for its age, and is neither the first nor the last.
    fn least_missed(&self, now: u64) -> usize {
        let tick = |place: usize| self.snapshots[place].tick();
        let loss = |place| (tick(place + 1) - tick(place - 1)) as f64 / (now - tick(place)) as f64;
        let inner = 1..self.snapshots.len() - 1;
        let least = inner.min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
        least.expect("there are more than two")
    }
}

impl Game {
    pub(crate) fn go_through_history(&mut self) -> Result {
        let history = &mut self.ctx.history;
        if !std::mem::take(&mut history.is_seeking) {
            return Ok(());
        }
        let snapshot = history.snapshots[history.place].clone();
        history.next_tick = snapshot.tick() + 1;
        self.restore_with(&snapshot, |game| game.ctx.time.rewind_to(&snapshot.time))
    }

    pub(crate) fn add_to_history(&mut self) {
        let (history, tick) = (&mut self.ctx.history, self.ctx.time.tick());
        if history.seconds == 0.0 || history.is_seeking || tick < history.next_tick {
            return;
        }
        // Going back to such a frame would change the scene again, or open a pause menu.
        let scenes = &self.ctx.scenes;
        if scenes.will_switch() || scenes.is_fading() || scenes.will_pause() {
            return;
        }
        history.snapshots.truncate(history.place + 1);
        let snapshot = self.copy();
        let ctx = &mut self.ctx;
        match snapshot {
            Ok(snapshot) => ctx.history.add(snapshot, &ctx.time),
            Err(error) => {
                // It will most likely fail again, after as much work.
                ctx.history.next_tick = tick + 60 + ctx.world.len() as u64 / 100;
                ctx.history.fail(error, &ctx.time);
            }
        }
    }
}
