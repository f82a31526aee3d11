use crate::scenes::{SceneId, Scenes};
use crate::{Host, Phase};
use njin_core::{Instant, Result};
use std::rc::Rc;
use std::time::Duration;
use tracing::level_filters::LevelFilter;

/// What makes a function run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It is a system of this phase.
    System(Phase),
    /// It decides whether a system of this phase runs.
    Condition(Phase),
    /// A scene is entered.
    EnterHook,
    /// A scene is left.
    ExitHook,
    /// An event is delivered.
    Listener,
}

/// A registered system, condition, hook or listener, and the time it has taken.
#[derive(Clone, Debug)]
pub struct SystemInfo {
    name: Rc<str>,
    module: Rc<str>,
    role: Role,
    scenes: Rc<[(SceneId, Rc<str>)]>,
    time: Duration,
    calls: u64,
}

impl SystemInfo {
    /// The name given by `named`, or else the name of the function's type.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The module that added it.
    pub fn module(&self) -> &str {
        &self.module
    }

    /// What makes it run.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The scenes it is tied to; none if it runs in all.
    pub fn scenes(&self) -> impl Iterator<Item = &str> {
        self.scenes.iter().map(|(_, name)| &**name)
    }

    /// The total length of the timed calls. It includes [`Host::after_system`], but not the
    /// listeners of triggered events, which have their own totals.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// How many calls were timed.
    pub fn calls(&self) -> u64 {
        self.calls
    }

    /// The same with only the time and calls added since `earlier` was cloned.
    #[must_use]
    pub fn since(&self, earlier: &Self) -> Self {
        Self {
            time: self.time.saturating_sub(earlier.time),
            calls: self.calls.saturating_sub(earlier.calls),
            ..self.clone()
        }
    }

    /// Out of line, so that a call that nobody watches stays small.
    #[inline(never)]
    fn watch(&mut self, timed: bool, call: impl FnOnce() -> Result) -> Result {
        let _span = tracing::debug_span!("system", name = &*self.name).entered();
        let start = timed.then(Instant::now);
        let outcome = call();
        if let Some(start) = start {
            self.time += start.elapsed();
            self.calls += 1;
        }
        outcome
    }
}

/// An index into the roster.
#[derive(Clone, Copy)]
pub(crate) struct SystemId(u32);

/// What systems, conditions, hooks and listeners have in common, and the one way to call them.
#[derive(Default)]
pub(crate) struct Roster {
    entries: Vec<SystemInfo>,
    pub(crate) scenes: Scenes,
    pub(crate) timed: bool,
}

impl Roster {
    pub(crate) fn enrol(
        &mut self,
        module: &Rc<str>,
        role: Role,
        name: &str,
        scenes: &[String],
    ) -> SystemId {
        let scenes = scenes.iter().map(|scene| self.scenes.declare(scene));
        self.entries.push(SystemInfo {
            name: name.into(),
            module: module.clone(),
            role,
            scenes: scenes.collect(),
            time: Duration::ZERO,
            calls: 0,
        });
        SystemId(self.entries.len() as u32 - 1)
    }

    pub(crate) fn entries(&self) -> &[SystemInfo] {
        &self.entries
    }

    #[inline]
    pub(crate) fn info(&self, id: SystemId) -> &SystemInfo {
        &self.entries[id.0 as usize]
    }

    pub(crate) fn is_hook_of(&self, id: SystemId, role: Role, scene: &str) -> bool {
        let info = self.info(id);
        info.role == role && info.scenes().eq([scene])
    }

    #[inline]
    pub(crate) fn is_in_scene(&self, id: SystemId, even_if_covered: bool) -> bool {
        let scenes = &self.info(id).scenes;
        let is_active = |(scene, _): &(SceneId, _)| self.scenes.is_active(*scene, even_if_covered);
        scenes.is_empty() || scenes.iter().any(is_active)
    }

    /// Calls `run` between the host's two callbacks, and puts the name on an error.
    #[inline]
    pub(crate) fn call<C: Host>(
        &mut self,
        id: SystemId,
        ctx: &mut C,
        run: impl FnOnce(&mut C) -> Result,
    ) -> Result {
        let info = &mut self.entries[id.0 as usize];
        ctx.before_system(id.0 + 1, &info.name);
        if self.scenes.any_running {
            ctx.set_running_below(self.scenes.running_below(&info.scenes));
        }
        let call = || run(ctx).and(ctx.after_system());
        let outcome = if self.timed || LevelFilter::current() >= LevelFilter::DEBUG {
            info.watch(self.timed, call)
        } else {
            call()
        };
        outcome.map_err(|error| error.context(&info.name))
    }

    pub(crate) fn reset_timings(&mut self) {
        for info in &mut self.entries {
            info.time = Duration::ZERO;
            info.calls = 0;
        }
    }
}

/// Tells the host that what follows is the work of the schedule's caller.
pub(crate) fn announce_caller(ctx: &mut impl Host) {
    ctx.before_system(0, "outside any system");
    ctx.set_running_below(None);
}
