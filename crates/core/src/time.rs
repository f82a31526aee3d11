use std::time::Duration;

#[cfg(test)]
mod tests;

/// Time is counted in billionths of a tick, in which both ticks and nanoseconds are whole numbers.
const TICK: u128 = 1_000_000_000;
const MAX_TICKS_PER_FRAME: u128 = 8;
/// Keeps a game from leaping after a stall or a suspend.
const MAX_DELTA: Duration = Duration::from_millis(250);
/// Keeps scaled time within its integers.
const MAX_SCALE: f32 = 1e6;

/// How long a frame lasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameLength {
    /// Exactly one fixed tick, which a `Duration` cannot always express.
    Tick,
    /// So much real time.
    Real(Duration),
}

/// The clock and its fixed-step accumulator.
///
/// A game reads it and sets the scale and pause; its loop calls [`advance`](Self::advance) and
/// [`next_tick`](Self::next_tick).
#[derive(Clone, Debug)]
pub struct Time {
    tick_rate: u32,
    scale: f32,
    paused: bool,
    suspended: bool,
    frozen: bool,
    step_asked: bool,
    hit_stop: u128,
    elapsed: u128,
    elapsed_game: u128,
    accumulator: u128,
    frame: u64,
    tick: u64,
    current: Frame,
}

/// What [`Time::advance`] settled for one frame.
#[derive(Clone, Debug, Default)]
struct Frame {
    real: u128,
    game: u128,
    delta: f32,
    paused: bool,
    ticks_due: u128,
    in_tick: bool,
}

impl Default for Time {
    fn default() -> Self {
        Self::new(60)
    }
}

impl Time {
    /// A clock at zero, with N fixed ticks a second (at least 1).
    pub fn new(tick_rate: u32) -> Self {
        Self {
            tick_rate: tick_rate.max(1),
            scale: 1.0,
            paused: false,
            suspended: false,
            frozen: false,
            step_asked: false,
            hit_stop: 0,
            elapsed: 0,
            elapsed_game: 0,
            accumulator: 0,
            frame: 0,
            tick: 0,
            current: Frame::default(),
        }
    }

    /// Game seconds to move by: the last frame's length, capped at 0.25 s and scaled, or 0 while
    /// paused. Inside a fixed tick it is exactly one tick.
    ///
    /// ```
    /// # use njin_core::{FrameLength, Time};
    /// # let mut time = Time::new(60);
    /// # let frame = FrameLength::Real(std::time::Duration::from_millis(125));
    /// time.advance(frame); // 125 ms
    /// let step = 80.0 * time.delta();
    /// assert_eq!(step, 10.0);
    /// ```
    #[inline]
    pub fn delta(&self) -> f32 {
        if self.current.in_tick {
            self.fixed_delta()
        } else {
            self.current.delta
        }
    }

    /// The last frame's length in seconds, whatever the cap, scale and pause.
    ///
    /// ```
    /// # use njin_core::{FrameLength, Time};
    /// # let mut time = Time::new(60);
    /// # let frame = FrameLength::Real(std::time::Duration::from_millis(125));
    /// time.set_paused(true);
    /// time.advance(frame); // 125 ms
    /// assert_eq!((time.delta(), time.delta_real()), (0.0, 0.125));
    /// ```
    pub fn delta_real(&self) -> f32 {
        self.seconds(self.current.real) as f32
    }

    /// [`delta_real`](Self::delta_real) as a `Duration`. The sum over all frames does not drift.
    pub fn frame_duration(&self) -> Duration {
        self.duration_until(self.elapsed, self.current.real)
    }

    /// [`delta`](Self::delta) in whole nanoseconds, rounded so that a sum of them does not drift.
    pub fn delta_duration(&self) -> Duration {
        match self.current.in_tick {
            true => self.duration_until(u128::from(self.tick) * TICK, TICK),
            false => self.duration_until(self.elapsed_game, self.current.game),
        }
    }

    /// The length of one fixed tick in seconds.
    #[inline]
    pub fn fixed_delta(&self) -> f32 {
        1.0 / self.tick_rate as f32
    }

    /// Real seconds since the start, whatever the cap, scale and pause.
    ///
    /// ```
    /// # use njin_core::{FrameLength, Time};
    /// # let mut time = Time::new(60);
    /// # let frame = FrameLength::Real(std::time::Duration::from_millis(125));
    /// time.advance(frame); // 125 ms
    /// time.advance(frame);
    /// assert_eq!(time.elapsed(), 0.25);
    /// ```
    pub fn elapsed(&self) -> f64 {
        self.seconds(self.elapsed)
    }

    /// Game seconds since the start: the sum of every frame's [`delta`](Self::delta).
    pub fn elapsed_game(&self) -> f64 {
        self.seconds(self.elapsed_game)
    }

    /// The fraction of a tick left over after this frame's ticks, from 0 up to 1.
    pub fn alpha(&self) -> f32 {
        (self.accumulator as f32 / TICK as f32).min(1_f32.next_down())
    }

    /// How many frames have begun.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// How many fixed ticks have begun.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Whether a fixed tick is running.
    pub fn in_tick(&self) -> bool {
        self.current.in_tick
    }

    /// The speed of game time, as last set.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Sets the speed of game time from the next frame. Below 0, and NaN, count as 0.
    ///
    /// ```
    /// # use njin_core::{FrameLength, Time};
    /// # let mut time = Time::new(60);
    /// # let frame = FrameLength::Real(std::time::Duration::from_millis(125));
    /// time.set_scale(0.5);
    /// time.advance(frame); // 125 ms
    /// assert_eq!(time.delta(), 0.0625);
    /// ```
    pub fn set_scale(&mut self, scale: f32) {
        self.scale = if scale > 0.0 {
            scale.min(MAX_SCALE)
        } else {
            0.0
        };
    }

    /// What [`set_paused`](Self::set_paused) last set.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops or resumes game time, and with it the fixed ticks, from the next frame.
    ///
    /// ```
    /// # use njin_core::{FrameLength, Time};
    /// # let mut time = Time::new(60);
    /// # let frame = FrameLength::Real(std::time::Duration::from_millis(125));
    /// time.set_paused(true);
    /// time.advance(frame);
    /// assert!(!time.next_tick());
    /// ```
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Freezes game time for N real seconds, apart from pause. Of two requests the longer
    /// wins.
    ///
    /// ```
    /// # use njin_core::{FrameLength, Time};
    /// # let mut time = Time::new(60);
    /// # let frame = FrameLength::Real(std::time::Duration::from_millis(125));
    /// time.hit_stop(0.2);
    /// time.advance(frame); // 125 ms
    /// assert_eq!(time.delta(), 0.0);
    /// ```
    pub fn hit_stop(&mut self, seconds: f32) {
        // Rounded to microseconds, where `f32` stops being exact.
        let length = Duration::from_micros((f64::from(seconds) * 1e6).round() as u64);
        self.hit_stop = self.hit_stop.max(self.units(length));
    }

    /// For a loop of your own: a second pause that leaves the game's own alone, for a scene pushed on top.
    pub fn set_suspended(&mut self, suspended: bool) {
        self.suspended = suspended;
    }

    /// What [`set_frozen`](Self::set_frozen) last set.
    pub fn is_frozen(&self) -> bool {
        self.frozen
    }

    /// For debugging tools: a pause that leaves the game's own alone, from the next frame. A
    /// hit-stop waits meanwhile, and each [step](Self::step_once) takes one tick off it.
    pub fn set_frozen(&mut self, frozen: bool) {
        self.frozen = frozen;
    }

    /// Freezes the clock, and makes the next frame exactly one tick of game time, whatever its
    /// length, the scale and a hit-stop. A game that is paused or suspended stays so.
    pub fn step_once(&mut self) {
        (self.frozen, self.step_asked) = (true, true);
    }

    /// Whether this frame began paused, suspended or frozen.
    pub fn frame_is_paused(&self) -> bool {
        self.current.paused
    }

    /// For a loop of your own: begins a frame that follows one of this length.
    pub fn advance(&mut self, length: FrameLength) {
        let (real, cap) = match length {
            FrameLength::Tick => (TICK, TICK),
            FrameLength::Real(duration) => (self.units(duration), self.units(MAX_DELTA)),
        };
        let stepping = std::mem::take(&mut self.step_asked);
        let stopped = self.hit_stop.min(match (stepping, self.frozen) {
            (true, _) => TICK,
            (false, true) => 0,
            (false, false) => real,
        });
        self.hit_stop -= stopped;
        let paused = self.paused || self.suspended || (self.frozen && !stepping);
        let scale = if paused { 0.0 } else { f64::from(self.scale) };
        let game = if stepping && !paused {
            TICK
        } else {
            (real.saturating_sub(stopped).min(cap) as f64 * scale).round() as u128
        };

        self.frame += 1;
        self.elapsed += real;
        self.elapsed_game += game;
        self.accumulator += game;
        self.current = Frame {
            real,
            game,
            delta: self.seconds(game) as f32,
            paused,
            ticks_due: (self.accumulator / TICK).min(MAX_TICKS_PER_FRAME),
            in_tick: false,
        };
        self.accumulator %= TICK;
    }

    /// For a loop of your own: begins the frame's next fixed tick, or returns false if none is left.
    pub fn next_tick(&mut self) -> bool {
        let due = self.current.ticks_due > 0;
        self.current.ticks_due -= u128::from(due);
        self.tick += u64::from(due);
        self.current.in_tick = due;
        due
    }

    /// For a loop of your own: gives up this frame's remaining ticks.
    pub fn skip_ticks(&mut self) {
        (self.current.ticks_due, self.current.in_tick) = (0, false);
    }

    /// For a loop whose frames last one tick each: makes [`alpha`](Self::alpha) almost 1, so that what is
    /// interpolated is drawn where the last tick left it.
    pub fn show_latest_tick(&mut self) {
        self.accumulator = TICK - 1;
    }

    /// For the loop: takes game time and the count of ticks back to an earlier copy, between frames.
    pub fn rewind_to(&mut self, earlier: &Self) {
        (self.tick, self.elapsed_game) = (earlier.tick, earlier.elapsed_game);
        (self.hit_stop, self.current.game) = (0, 0);
    }

    fn duration_until(&self, end: u128, length: u128) -> Duration {
        let nanos = |units: u128| units / u128::from(self.tick_rate);
        Duration::from_nanos_u128(nanos(end) - nanos(end - length))
    }

    fn units(&self, duration: Duration) -> u128 {
        duration.as_nanos() * u128::from(self.tick_rate)
    }

    fn seconds(&self, units: u128) -> f64 {
        units as f64 / (TICK * u128::from(self.tick_rate)) as f64
    }
}
