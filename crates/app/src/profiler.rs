//! Where a frame's time goes.

use njin_core::Instant;
use njin_render::Adapter;
use njin_schedule::{Host, Phase, Role, Schedule, SystemInfo};
use std::{cell::Cell, rc::Rc, time::Duration};
use tracing::span::EnteredSpan;

/// Long enough to read the figures before they change.
const PERIOD: Duration = Duration::from_millis(250);
const RENDERING: &str = "rendering";

/// The total length and the number of some calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// Their total length.
    pub time: Duration,
    /// How many there were.
    pub calls: u64,
}

/// One thing that is timed: the period in progress, and the last whole one.
#[derive(Default)]
struct Meter {
    running: Rc<Cell<Timing>>,
    last: Timing,
}

fn count(total: &Cell<Timing>, took: Duration) {
    let Timing { time, calls } = total.get();
    total.set(Timing {
        time: time + took,
        calls: calls + 1,
    });
}

/// Times what happens until it is dropped. It borrows nothing; see [`Profiler::scope`].
#[must_use = "a scope ends when it is dropped, so bind it: `let _scope = …`"]
pub struct Scope {
    timed: Option<(Rc<Cell<Timing>>, Instant)>,
    _span: EnteredSpan,
}

impl Drop for Scope {
    fn drop(&mut self) {
        if let Some((total, start)) = &self.timed {
            count(total, start.elapsed());
        }
    }
}

/// Times phases, systems and a game's own scopes while it is enabled, as it is under the overlay.
///
/// Its figures are totals over the last whole period of 0.25 s. They differ from run to run, so a
/// game that acts on them will not replay.
#[derive(Default)]
pub struct Profiler {
    enabled: bool,
    /// While a period is in progress, whether the schedule was timed before the profiler began.
    timed_before: Option<bool>,
    phases: [Meter; Phase::ALL.len()],
    scopes: Vec<(&'static str, Meter)>,
    /// Each system's totals at the start of the period, in the schedule's order.
    starts: Vec<SystemInfo>,
    systems: Vec<SystemInfo>,
    /// Indices into `systems`, in running order.
    order: Vec<usize>,
    frames: Meter,
    periods: u64,
    adapter: Option<Adapter>,
    pub(crate) online_time: Duration,
}

impl Profiler {
    /// Times the code from here until the returned value is dropped, and makes it a `tracing` span.
    /// Scopes of one name add up. They may nest, and the outer one includes the inner.
    ///
    /// ```
    /// fn think(ctx: &mut njin_app::Context) {
    ///     let _scope = ctx.profiler.scope("pathfinding");
    ///     // …
    /// }
    /// ```
    pub fn scope(&mut self, name: &'static str) -> Scope {
        Scope {
            _span: tracing::debug_span!("scope", name).entered(),
            timed: self
                .is_timing()
                .then(|| (self.meter(name).running.clone(), Instant::now())),
        }
    }

    /// Whether it is asked to time.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// Starts or stops timing, from the next frame. Stopping keeps the last figures.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
    }

    /// The period that the figures cover: its length, and its frames as calls. Zero until the
    /// first one ends.
    pub fn period(&self) -> Timing {
        self.frames.last
    }

    /// How many periods have ended, for noticing that the figures changed.
    pub fn periods(&self) -> u64 {
        self.periods
    }

    /// What a phase took.
    pub fn phase(&self, phase: Phase) -> Timing {
        self.phases[phase as usize].last
    }

    /// Every system in running order, each followed by its conditions, then the scene hooks and
    /// the listeners. All are listed whether or not they are timed.
    pub fn systems(&self) -> impl ExactSizeIterator<Item = &SystemInfo> + Clone {
        self.order.iter().map(|&index| &self.systems[index])
    }

    /// Each scope that has been timed, in order of first use. The engine's own is `rendering`.
    pub fn scopes(&self) -> impl Iterator<Item = (&'static str, Timing)> {
        self.scopes.iter().map(|(name, meter)| (*name, meter.last))
    }

    /// The GPU that drew the last frame, if one has been drawn.
    pub fn adapter(&self) -> Option<&Adapter> {
        self.adapter.as_ref()
    }

    pub(crate) fn list_systems(&mut self, schedule: &Schedule<impl Host>) {
        self.systems = schedule.timings().cloned().collect();
        self.starts = self.systems.clone();
        self.order = (0..self.systems.len()).collect();
        self.order
            .sort_by_key(|&index| match self.systems[index].role() {
                Role::System(phase) | Role::Condition(phase) => phase as usize,
                Role::Listener => Phase::ALL.len() + 1,
                _ => Phase::ALL.len(),
            });
    }

    /// `length` is that of the frame that has just ended.
    pub(crate) fn begin_frame(&mut self, schedule: &mut Schedule<impl Host>, length: Duration) {
        match (self.enabled, self.timed_before) {
            (false, None) => {}
            (false, Some(timed)) => {
                schedule.set_timings_enabled(timed);
                self.timed_before = None;
            }
            (true, None) => {
                self.timed_before = Some(schedule.timings_enabled());
                schedule.set_timings_enabled(true);
                self.meters().for_each(|meter| _ = meter.running.take());
                self.mark_starts(schedule);
            }
            (true, Some(_)) => {
                count(&self.frames.running, length);
                if self.frames.running.get().time >= PERIOD {
                    self.end_period(schedule);
                }
            }
        }
    }

    /// The time now, if phases are being timed.
    pub(crate) fn begin_phase(&self) -> Option<Instant> {
        self.is_timing().then(Instant::now)
    }

    pub(crate) fn end_phase(&mut self, phase: Phase, start: Option<Instant>) {
        if let Some(start) = start {
            count(&self.phases[phase as usize].running, start.elapsed());
        }
    }

    /// For a display of the frame rate: the real time that an online match has run since the last call.
    /// There, `ctx.time` says one tick for each frame, however many run for one picture.
    pub fn take_online_time(&mut self) -> Duration {
        std::mem::take(&mut self.online_time)
    }

    pub(crate) fn rendered(&mut self, took: Duration, adapter: &Adapter) {
        if self.adapter.as_ref() != Some(adapter) {
            self.adapter = Some(adapter.clone());
        }
        if self.is_timing() {
            count(&self.meter(RENDERING).running, took);
        }
    }

    fn is_timing(&self) -> bool {
        self.timed_before.is_some()
    }

    fn end_period(&mut self, schedule: &Schedule<impl Host>) {
        self.periods += 1;
        self.meters()
            .for_each(|meter| meter.last = meter.running.take());
        let totals = schedule.timings().zip(&self.starts);
        for (system, (now, start)) in self.systems.iter_mut().zip(totals) {
            *system = now.since(start);
        }
        self.mark_starts(schedule);
    }

    fn mark_starts(&mut self, schedule: &Schedule<impl Host>) {
        self.starts.clear();
        self.starts.extend(schedule.timings().cloned());
    }

    fn meters(&mut self) -> impl Iterator<Item = &mut Meter> {
        let scopes = self.scopes.iter_mut().map(|(_, meter)| meter);
        scopes.chain(&mut self.phases).chain([&mut self.frames])
    }

    fn meter(&mut self, name: &'static str) -> &Meter {
        let known = self.scopes.iter().position(|(other, _)| *other == name);
        match known {
            Some(index) => &self.scopes[index].1,
            None => &self.scopes.push_mut((name, Meter::default())).1,
        }
    }
}
